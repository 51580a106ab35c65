"""The files that one page becomes, and the work that makes them on any worker."""

import filecmp
import io
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from docsynth.errors import DocsynthError
from docsynth.formats import Format, Options
from docsynth.formats.outline import is_textless
from docsynth.io.documents import DocumentPage
from docsynth.io.encoding import encode_jpeg
from docsynth.io.ledger import Method
from docsynth.io.listing import OVERLAY
from docsynth.io.omissions import UnskippableError
from docsynth.io.output import OutputFolder
from docsynth.io.pages import Origin, PageRef
from docsynth.page import Page
from docsynth_models.batch.finders import Cores, Finder, digest
from docsynth_models.video.pages import VideoPage

_HELD = ".docsynth-pages"
_OVERLAY_SIDE = 2000
_OVERLAY_QUALITY = 90
_STARTING = Lock()


class Job(NamedTuple):
    """A page, and the names of the files to write for it. Those that it does without are empty."""

    page: PageRef
    position: int
    """Its place among the pages of its folder."""
    origin: Origin
    methods: dict[str, Method]
    """How each file that the page can have is made, by its name."""
    result: str
    """If the format gathers many pages in one file, a hidden JSON file holds this page until then."""
    gathered_in: str
    image: str
    overlay: str

    def __str__(self) -> str:
        return str(self.page)

    @property
    def files(self) -> list[str]:
        return [name for name in (self.result, self.image, self.overlay) if name]

    def undone(self, folder: OutputFolder) -> "Job":
        """The job without the files that are done."""
        result, image, overlay = (
            "" if name and folder.is_done(name, self.origin, self.methods[name]) else name
            for name in (self.result, self.image, self.overlay)
        )
        return self._replace(result=result, image=image, overlay=overlay)


@dataclass(frozen=True)
class Output:
    """What a batch is asked to write."""

    to: str
    """The name of the format."""
    format: Format
    options: Options
    images: bool
    overlays: bool = False

    def job(self, page: PageRef, position: int, method: Method, folder: OutputFolder) -> Job:
        """Names the files of a page, which is to be found by this method."""
        image = posixpath.join(self.format.image_folder, page.copy_name)
        overlay = page.name + OVERLAY
        # Another model may choose another frame of a video's slide.
        moment = digest(page.shown.moment) if isinstance(page, VideoPage) else ""
        methods = {image: Method("copy of the scan", moment), overlay: Method("overlay", method.digest)}
        if gathered_in := self._gathered_in(page):
            result = held_page(gathered_in, page.name)
            methods[result] = method
        else:
            result = self.format.file_for(page.copy_name)
            methods[result] = self.written(method)
        image = image if self._needs_image(page, image, folder) else ""
        overlay = overlay if self.overlays else ""
        return Job(page, position, page.origin, methods, result, gathered_in, image, overlay)

    def written(self, method: Method) -> Method:
        """The method of a file in this format, whose pages are found by `method`."""
        linked = [self.images] if self.format.illustrate else []
        return method._replace(digest=digest(method.digest, self.to, self.options, *linked))

    def _gathered_in(self, page: PageRef) -> str:
        if not self.format.per_document:
            return self.format.single
        return self.format.document_file(page.name, isinstance(page, DocumentPage) and bool(page.number))

    def document_of(self, job: Job) -> str:
        """What the file that gathers this page is the result of: its own file, or its folder."""
        is_loose = bool(self.format.folder_document) and not job.origin.number
        return str(Path(job.origin.document).parent) if is_loose else job.origin.document

    def _needs_image(self, page: PageRef, name: str, folder: OutputFolder) -> bool:
        """Not if the user's file is there already, nor if the format can state its path."""
        if not self.images or self.format.holds == "text":
            return False
        if page.image_path is None:
            return True
        # A name that is not UTF-8 cannot be stated.
        if self.format.names_source and Path(page.source).exists():
            return False
        there = folder.path / name
        if not there.is_file():
            return True
        if there.samefile(page.image_path):
            return False
        return bool(folder.ledger.latest(name)) or not filecmp.cmp(page.image_path, there, shallow=False)


def held_page(gathered_in: str, name: str) -> str:
    """The hidden file that holds a page of a gathered file."""
    return f"{_HELD}/.{digest(gathered_in, name)}"


class Finished(NamedTuple):
    """What a worker sends back."""

    files: dict[str, bytes]
    """The result comes last, so that a page that has one has its images too."""
    content: str
    """The hash of the page's document."""
    textless: bool = False
    losses: Mapping[str, int] = {}
    score: float | None = None
    """The mean score of its lines, if it has any."""


class PageWork:
    """Turns a job into files. A copy that is sent to a cluster's worker starts a model of its own."""

    def __init__(self, finder: Finder, method: Method, output: Output, cores: Cores) -> None:
        self._finder = finder
        self._method = method
        self._output = output
        self._cores = cores
        self._find: Callable[[PageRef], Page] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return PageWork, (self._finder, self._method, self._output, self._cores)

    def start(self) -> Callable[[PageRef], Page]:
        """Loads the model, unless it is loaded."""
        with _STARTING:
            try:
                if self._find is None and self._finder.method() != self._method:
                    raise DocsynthError(
                        "its model or its language files are not those that the run began with"
                    )
                self._find = self._find or self._finder.start(self._cores)
            except DocsynthError as error:
                raise UnskippableError(str(error)) from None
        return self._find

    def __call__(self, job: Job) -> Finished:
        files = {job.image: job.page.copy()} if job.image else {}
        if not (job.result or job.overlay):
            return Finished(files, job.origin.content())
        found = self.start()(job.page)
        if job.overlay:
            files[job.overlay] = _overlay(job.page, found)
        if not job.result:
            return Finished(files, job.origin.content())
        format = self._output.format
        options = replace(self._output.options, position=job.position)
        if job.gathered_in:
            files[job.result] = found.to_json()
        else:
            file = io.BytesIO()
            format.dump([(job.page.copy_name, found)], file, options)
            files[job.result] = file.getvalue()
        textless = format.holds == "text" and is_textless(found)
        losses = format.losses(found, options) if format.losses else {}
        return Finished(files, job.origin.content(), textless, losses, found.score)


def _overlay(page: PageRef, found: Page) -> bytes:
    from docsynth.preview.overlay import draw_overlay  # loads the generator too

    pixels = page.scan(_OVERLAY_SIDE**2).pixels
    return encode_jpeg(draw_overlay(pixels, found, min(max(pixels.shape), _OVERLAY_SIDE)), _OVERLAY_QUALITY)
