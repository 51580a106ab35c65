"""Files that speak for many pages: COCO's annotations, a book, a deck's outline and YOLO's list of classes.

The pages of such a file are held one by one in hidden files, so that a killed run resumes.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.formats import Renaming
from docsynth.formats.common.format import DATASET_FILE, FIGURE_AREA, Entry, Illustrate
from docsynth.geometry import Pixels
from docsynth.io.ledger import Method
from docsynth.io.listing import walk
from docsynth.io.omissions import Omissions
from docsynth.io.output import ALL_PAGES, Names, OutputFolder
from docsynth.io.pages import PageRef
from docsynth.page import Page
from docsynth_models.batch.finders import digest
from docsynth_models.batch.illustrations import Illustrations
from docsynth_models.batch.jobs import Job, Output, held_page
from docsynth_models.video.pages import VideoPage


class Gathering:
    """One file that holds many pages."""

    def __init__(
        self, first: Job, method: Method, output: Output, folder: OutputFolder, figures: Mapping[str, Method]
    ) -> None:
        self.name = first.gathered_in
        whole = first.origin._replace(document=output.document_of(first), number=ALL_PAGES)
        self.origin = whole if output.format.per_document else None
        self._product = method.product
        self._output = output
        self._duration = first.page.duration if isinstance(first.page, VideoPage) else 0.0
        self._folder = folder
        self._images: dict[str, str] = {}  # each page's image, by the page's name
        self._waiting: set[str] = set()
        self._pages: dict[str, PageRef] = {}  # kept only to cut figures from
        self._illustrations = Illustrations(self.name, self.origin, folder, figures)

    def add(self, job: Job, done: bool) -> None:
        self._images[job.page.name] = job.page.copy_name
        if self._output.format.illustrate:
            self._pages[job.page.name] = job.page
        if self.origin and self.origin.document != job.origin.document:  # a folder changes with its pages
            self.origin = self.origin._replace(
                stamp=digest(self.origin.stamp, job.page.name, job.origin.stamp)
            )
        if not done:
            self._waiting.add(job.page.name)

    def finish(self, job: Job) -> None:
        self._waiting.discard(job.page.name)

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def check(self, stale: Collection[str]) -> None:
        """Refuses to replace someone else's file, or one that holds pages of other inputs."""
        if not self._waiting and self._is_done():
            return
        self._folder.check(self.name, self.origin, Method(self._product))
        self._illustrations.check()
        path = self._folder.path / self.name
        read = self._output.format.read
        for page in (read(path, Renaming({})) or ()) if read and path.exists() else ():
            if page.name not in self._images and held_page(self.name, page.name) not in stale:
                raise DocsynthError(
                    f"{path} holds results of other inputs, such as {page.labels.source}; "
                    "give those inputs too, delete it, or write to another folder"
                )

    def write(self, omissions: Omissions) -> None:
        """Writes the pages that could be read. With none at all, an earlier file is left alone."""
        format = self._output.format
        if not self._ready():
            return
        if format.illustrate:
            if not (self._is_done() and self._illustrations.are_done(self._method())):
                self._write_illustrated(format.illustrate, omissions)
        elif not self._is_done():
            options = replace(self._output.options, duration=self._duration)
            self._folder.dump(
                self.name,
                lambda file: format.dump(self._entries(), file, options),
                self.origin,
                self._method(),
            )

    def _write_illustrated(self, illustrate: Illustrate, omissions: Omissions) -> None:
        """The images come first, so that a file that is done has them all."""
        names = self._ready()
        method = self._method()

        def image_of(index: int) -> Pixels:
            return self._pages[names[index]].scan(FIGURE_AREA).pixels

        pages = [page for _, page in self._entries()]
        made = illustrate(self.name, pages, image_of if self._output.images else None)
        self._illustrations.write(made.images, method)
        if not self._is_done():
            self._folder.write(self.name, made.content, self.origin, method)
        omissions.counts.update(made.losses)

    def _ready(self) -> list[str]:
        return [name for name in self._images if name not in self._waiting]

    def _entries(self) -> Iterator[Entry]:
        for name in self._ready():
            yield (
                self._images[name],
                Page.from_json(read_text(self._folder.path / held_page(self.name, name))),
            )

    def _method(self) -> Method:
        held = [self._folder.ledger.version_of(held_page(self.name, name)) for name in self._ready()]
        pages = digest(self._ready(), [version and version.sha256 for version in held])
        return self._output.written(Method(self._product, pages))

    def _is_done(self) -> bool:
        return self._folder.is_done(self.name, self.origin, self._method())


def write_classes(output: Output, folder: OutputFolder, names: Names) -> None:
    """Writes the file that names the classes, unless that would change the meaning of other results' ids."""
    if output.format.describe is None:
        return
    description = output.format.describe(output.options)
    method = Method("list of classes", digest(description))
    if folder.is_done(DATASET_FILE, None, method):
        return
    folder.check(DATASET_FILE, None, method)
    path = folder.path / DATASET_FILE
    results = folder.path / output.format.folder
    if path.exists() and path.read_bytes() != description:
        for file in walk(results, Omissions()):
            if file.relative_to(results).with_suffix("").as_posix() not in names:
                raise DocsynthError(f"{file} has the class ids of another model; write to another folder")
    folder.write(DATASET_FILE, description, None, method)
