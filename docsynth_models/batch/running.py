"""A batch, from its inputs to its folder of results. Run again, it does only what is not done."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from docsynth.errors import plural
from docsynth.inputs.finding import Inputs, Videos, as_list
from docsynth.io.ledger import Method
from docsynth.io.omissions import Omissions
from docsynth.io.output import Names, OutputFolder, output_folder
from docsynth.io.pages import numbered
from docsynth.parallel import Pool, Threads, count_cores, map_pages
from docsynth_models.batch.finders import Cores, Finder
from docsynth_models.batch.gathering import Gathering, write_classes
from docsynth_models.batch.illustrations import earlier_illustrations
from docsynth_models.batch.jobs import Finished, Job, Output, PageWork
from docsynth_models.batch.videos import WatchedVideos
from docsynth_models.video.pages import VideoPage

_CLUSTER_BATCH = 16  # pages: about a second's work, beside which a task's overhead is small
LEAST_SURE = 5


@dataclass
class Report(Omissions):
    """What a batch did. `skipped` has the reason for each file or page that could not be read."""

    pages: int = 0
    """How many have a result."""
    earlier: int = 0
    """How many of those an earlier run had done."""
    gathered: list[str] = field(default_factory=list)
    """The names of the files that hold many pages, such as a deck's outline."""
    textless: list[str] = field(default_factory=list)
    """The pages on which this run found lines, but no text."""
    least_sure: dict[str, float] = field(default_factory=dict)
    """The five pages of this run whose lines have the lowest mean score, with it, from the lowest up."""

    def note_score(self, page: str, score: float) -> None:
        ranked = sorted([*self.least_sure.items(), (page, round(score, 3))], key=lambda item: item[1])
        self.least_sure = dict(ranked[:LEAST_SURE])


class Workers(NamedTuple):
    """Who does a batch's work: so many of this machine's cores, or a Dask cluster."""

    cores: int | None
    scheduler: str | None
    wait: float

    def cluster(self) -> Pool | None:
        if self.scheduler is None:
            count_cores(self.cores)  # which refuses a wrong number
            return None
        from docsynth.parallel.cluster import Cluster  # Dask is an extra

        return Cluster(self.scheduler, self.wait, self.cores)


def run_batch(
    inputs: Inputs,
    split: str | None,
    out: str | Path,
    finder: Finder,
    output: Output,
    workers: Workers,
    progress: bool,
    on_skip: Callable[[str], None] | None,
) -> Report:
    """Finds every page that has no current result, and writes it.

    The inputs are listed twice, so that nothing but their names is held: first to refuse whatever is in
    the way before any work is done, and then to feed the workers.
    """
    method = finder.method()  # a wrong model is told before a large folder is listed
    cluster = workers.cluster()
    report = Report(on_skip=on_skip)
    with output_folder(out, report) as folder:
        takes_videos = finder.config().task.material == "slides"
        all_cores = Cores.shared(workers.cores, 1)
        videos = WatchedVideos(finder, folder, all_cores, progress) if takes_videos else None
        batch = _Batch(as_list(inputs), split, finder, method, output, folder, report, videos)
        batch.plan()
        count = len(batch.waiting)
        cores = Cores(1, 1) if cluster else Cores.shared(workers.cores, count)
        work = PageWork(finder, method, output, cores)
        if count and not cluster:
            work.start()
        with cluster or Threads(cores.pages) as pool:
            batch.prepare_folder()
            size = _CLUSTER_BATCH if cluster else 1
            results = map_pages(
                pool, work, batch.waiting_jobs(), count, report, batch=size, progress=progress
            )
            batch.write(results)
    return report


@dataclass
class _Batch:
    inputs: list[str | Path]
    split: str | None
    finder: Finder
    method: Method
    output: Output
    folder: OutputFolder
    report: Report
    videos: Videos | None
    names: Names = field(default_factory=Names)
    waiting: set[str] = field(default_factory=set)
    """The names of the pages that are still to do."""
    gatherings: dict[str, Gathering] = field(default_factory=dict)
    gathered_names: Names = field(default_factory=Names)
    stale: list[str] = field(default_factory=list)

    def plan(self) -> None:
        """Sorts the pages into done and waiting, and refuses what is in the way. It changes no result."""
        for job in self._jobs(self.report):
            self.names.add(job.page.name, job.page)
            self.folder.meet(job.origin)
            done = self._plan_page(job)
            if job.gathered_in:
                self._gathering_for(job).add(job, done)
        self.stale += self.folder.stale()
        self.report.gathered = list(self.gatherings)
        stale = set(self.stale)
        for gathering in self.gatherings.values():
            gathering.check(stale)

    def _gathering_for(self, job: Job) -> Gathering:
        known = self.gatherings.get(job.gathered_in)
        document = self.output.document_of(job)
        if known is None or (known.origin and known.origin.document != document):
            self.gathered_names.add(job.gathered_in, document)  # which refuses a second document
            figures = self._illustrations.get(job.gathered_in, {})
            self.gatherings[job.gathered_in] = Gathering(job, self.method, self.output, self.folder, figures)
        return self.gatherings[job.gathered_in]

    @cached_property
    def _illustrations(self) -> dict[str, dict[str, Method]]:
        return earlier_illustrations(self.folder)

    def _plan_page(self, job: Job) -> bool:
        """Whether the page is done."""
        folder = self.folder
        unasked = job.methods.keys() - job.files
        self.stale += [name for name in unasked if folder.is_outdated(name, job.origin, job.methods[name])]
        job = job.undone(folder)
        if not job.files:
            self.report.pages += 1
            self.report.earlier += 1
            return True
        for name in job.files:
            folder.check(name, job.origin, job.methods[name], job.gathered_in if name == job.result else "")
        self.waiting.add(job.page.name)
        return False

    def prepare_folder(self) -> None:
        if self.waiting or self.report.pages:
            write_classes(self.output, self.folder, self.names)

    def waiting_jobs(self) -> Iterator[Job]:
        """Lists the inputs again. A file that has appeared among them since `plan` is no part of this run."""
        for job in self._jobs(Omissions()) if self.waiting else ():
            if job.page.name in self.waiting:
                self.waiting.remove(job.page.name)
                yield job.undone(self.folder)

    def write(self, results: Iterator[tuple[Job, Finished]]) -> None:
        """Writes each page as it comes, and each gathered file when its last page has come."""
        for gathered_in, group in groupby(results, lambda result: result[0].gathered_in):
            for job, finished in group:
                self._write_page(job, finished)
            if gathered_in and not self.gatherings[gathered_in].is_waiting:
                self.gatherings.pop(gathered_in).write(self.report)
        for gathering in self.gatherings.values():
            gathering.write(self.report)
        self.folder.remove(self.stale)
        if self.waiting:
            missing = plural(len(self.waiting), "page")
            self.report.skip(f"{missing} went missing during the run, such as {min(self.waiting)}")

    def _write_page(self, job: Job, finished: Finished) -> None:
        for name, data in finished.files.items():
            self.folder.write(name, data, job.origin, job.methods[name], finished.content)
        if job.gathered_in:
            self.gatherings[job.gathered_in].finish(job)
        self.report.pages += 1
        for phrase, count in finished.losses.items():
            self.report.count(phrase, count)
        if finished.score is not None and finished.score < 1:  # lines that were given have no doubt
            self.report.note_score(str(job), finished.score)
        if finished.textless:
            self.report.textless.append(str(job))

    def _jobs(self, omissions: Omissions) -> Iterator[Job]:
        pages = self.finder.pages(self.inputs, omissions, self.split, self.folder, self.videos)
        for item in numbered(pages):
            if self.output.format.needs_video and not isinstance(item.page, VideoPage):
                omissions.count(f"pages passed over, as only a video has {self.output.to}")
                continue
            with omissions.skipping():
                method = self.finder.method_for(item.page, self.method)
                yield self.output.job(item.page, item.position, method, self.folder)
