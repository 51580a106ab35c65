"""The videos among a batch's inputs, whose pages are known only once they have been watched."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.io.documents import DocumentPage, name_of
from docsynth.io.ledger import Method
from docsynth.io.omissions import Omissions, UnskippableError
from docsynth.io.output import ALL_PAGES, OutputFolder
from docsynth_models.batch.finders import Cores, Finder
from docsynth_models.batch.jobs import held_page
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.video.pages import Talk, VideoPage


class WatchedVideos:
    """Gives the pages of videos. Each is watched once, and a hidden file keeps its slides for later runs."""

    def __init__(self, finder: Finder, folder: OutputFolder, cores: Cores, progress: bool) -> None:
        self._finder = Finder(finder.model, finder.device, finder.decoding)  # OCR changes no slide
        self._folder = folder
        self._cores = cores
        self._progress = progress

    def __call__(self, file: Path, folder: str, omissions: Omissions) -> list[VideoPage]:
        name = name_of(file, folder)
        origin = DocumentPage(name, file.absolute(), str(file)).origin._replace(number=ALL_PAGES)
        held = held_page(name, file.suffix)
        if self._folder.is_done(held, origin, self._method):
            talk = Talk.from_json(read_text(self._folder.path / held))
        else:
            with _stopping():
                self._folder.check(held, origin, self._method, shown=f"{name}-*")
            talk = self._watch(file)
            with _stopping():
                self._folder.write(held, talk.to_json(), origin, self._method)
        self._folder.meet(origin)  # so that earlier results are stale even if it now shows no slide
        return talk.pages(file, folder, omissions)

    def _watch(self, file: Path) -> Talk:
        from docsynth_models.video.watching import watch  # FFmpeg is slow to load

        with _stopping():
            segmenter = self._segmenter
        return watch(file, segmenter.segment, self._cores.total, self._progress)

    @cached_property
    def _method(self) -> Method:
        return self._finder.method()._replace(product="list of slides")

    @cached_property
    def _segmenter(self) -> Segmenter:
        return self._finder.segmenter(self._cores)


@contextmanager
def _stopping() -> Iterator[None]:
    """What goes wrong in the block is not the video's fault, so it stops the command."""
    try:
        yield
    except DocsynthError as error:
        raise UnskippableError(str(error)) from None
