"""Reading many pages into a folder of results."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from docsynth.errors import trying, unknown
from docsynth.files import sha256
from docsynth.formats.common.format import Dialect, Options
from docsynth.inputs.finding import Inputs, Videos
from docsynth.io.ledger import Method
from docsynth.io.omissions import Omissions
from docsynth.io.output import TRANSCRIPTION, OutputFolder
from docsynth.io.pages import PageRef
from docsynth.page import Page
from docsynth_models.batch import RESULT_FORMATS
from docsynth_models.batch.finders import Cores, Finder, digest
from docsynth_models.batch.jobs import Output
from docsynth_models.batch.running import Report, Workers, run_batch
from docsynth_models.ocr.corrected import CorrectedScan, find_scans
from docsynth_models.ocr.languages import find_languages
from docsynth_models.ocr.reader import MIN_CONFIDENCE, Reader
from docsynth_models.video.pages import VideoPage

_FORMATS = {name: format for name, format in RESULT_FORMATS.items() if format.holds != "shapes"}


@dataclass(frozen=True, kw_only=True)
class TextFinder(Finder):
    """Finds pages by segmenting them, and reads their lines."""

    product: ClassVar[str] = TRANSCRIPTION
    lang: str
    binarise: bool = False
    min_confidence: float = MIN_CONFIDENCE
    text_layer: bool = True
    label_files: bool = False
    """Whether the PAGE and ALTO files in folders give their images' lines, as those that are named do."""

    def pages(
        self,
        inputs: list[str | Path],
        omissions: Omissions,
        split: str | None,
        out: OutputFolder,
        videos: Videos | None,
    ) -> Iterator[PageRef]:
        if split is not None:
            return super().pages(inputs, omissions, split, out, videos)
        return find_scans(inputs, omissions, out, self.label_files, videos)

    def method_for(self, page: PageRef, method: Method) -> Method:
        if not isinstance(page, CorrectedScan):
            return super().method_for(page, method)
        with trying(f"read {page.labels}"):
            return method._replace(digest=digest(method.digest, sha256(page.labels)))

    def start(self, cores: Cores) -> Callable[[PageRef], Page]:
        reader = Reader(
            self.lang,
            self.segmenter(cores),
            binarise=self.binarise,
            min_confidence=self.min_confidence,
            text_layer=self.text_layer,
            threads=cores.for_page,
        )
        return lambda page: reader.read(
            page, page.lines if isinstance(page, CorrectedScan | VideoPage) else None
        )

    def _ingredients(self) -> list[object]:
        languages = [sha256(file) for file in find_languages(self.lang).files]
        return [*super()._ingredients(), languages, self.binarise, self.min_confidence, self.text_layer]


def read_files(
    inputs: Inputs,
    out: str | Path,
    lang: str,
    model: str | Path | None = None,
    *,
    to: str = "text",
    dialect: Dialect = "default",
    binarise: bool = False,
    min_confidence: float = MIN_CONFIDENCE,
    text_layer: bool = True,
    split: str | None = None,
    images: bool = True,
    device: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    wait: float = 300,
    decoding: Mapping[str, Any] | None = None,
    progress: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Report:
    """Reads many pages into a folder, as `docsynth-ocr` does. Called again, it resumes.

    `lang`, `binarise`, `min_confidence` and `text_layer` are as for `Reader`, and the other arguments as for
    `segment_files`. A PAGE or ALTO file among the inputs gives the lines of its image. So does one in a
    folder, unless a `model` is named. That of all other pages is `historical` by default.
    """
    if to not in _FORMATS:
        raise unknown("format", to, _FORMATS)
    finder = TextFinder(
        model or "historical",
        device,
        dict(decoding or {}),
        lang=lang,
        binarise=binarise,
        min_confidence=min_confidence,
        text_layer=text_layer,
        label_files=model is None,
    )
    output = Output(to, _FORMATS[to], Options(dialect=dialect), images)
    return run_batch(inputs, split, out, finder, output, Workers(workers, scheduler, wait), progress, on_skip)
