"""Many pages into a folder of results."""

import filecmp
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any

from docsynth.errors import DocsynthError, trying, unknown
from docsynth.formats import WRITERS, Options, outline, text, yolo
from docsynth.formats.common.format import Dialect, Entry, Task
from docsynth.formats.common.objects import Level
from docsynth.formats.labels import scheme_classes
from docsynth.masks import Scheme
from docsynth.page import Page
from docsynth_models.config import model_folder
from docsynth_models.decode import Targets
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.inputs import FilePage, Source
from docsynth_models.listing import OVERLAY, Inputs, list_pages, refuse_collisions, without_own_images
from docsynth_models.outputs import OutputFolder, encoded
from docsynth_models.parallel import Cores

_TEXTS = {"text": text.FORMAT, "outline": outline.FORMAT}
_OVERLAY_SIDE = 2000


@dataclass(slots=True)
class Report:
    pages: int = 0
    """How many have a result."""
    earlier: int = 0
    """How many of those an earlier run had done."""
    skipped: list[str] = field(default_factory=list)
    """The reason for each file or page that could not be read."""
    textless: list[str] = field(default_factory=list)
    """The pages on which lines were found, but no text."""


def segment_files(
    inputs: Inputs,
    out: str | Path,
    model: str | Path,
    *,
    to: str = "json",
    dialect: Dialect = "default",
    task: Task = "detect",
    split: str | None = None,
    images: bool = True,
    overlays: bool = False,
    device: str | None = None,
    workers: int | None = None,
    decoding: Mapping[str, Any] | None = None,
    progress: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Report:
    """What `docsynth-segment` does: `inputs` are images, PDFs, folders of them and generated datasets."""
    model_folder(model)  # a wrong name is told before a large folder is listed
    batch = Batch(inputs, out, to, split=split, images=images, overlays=overlays, on_skip=on_skip)
    cores = Cores.shared(workers, len(batch.pages))
    segmenter = Segmenter(model, device, decoding=decoding, threads=cores.threads)
    if to in _TEXTS and batch.pages:
        _refuse_without_text(list(batch.pages.values()), segmenter)
    options = options_for(segmenter.scheme) if to in ("coco", "yolo") else Options()
    return batch.run(segmenter.segment_source, cores, replace(options, task=task, dialect=dialect), progress)


def options_for(scheme: Scheme) -> Options:
    """COCO and YOLO hold a boxed scheme's lines, and any other's regions, with the ids of an export."""
    targets = Targets.of(scheme)
    level: Level = "lines" if targets.boxes or not targets.regions else "regions"
    return Options(scheme_classes(scheme, level), level)


def _refuse_without_text(pages: list[Source], segmenter: Segmenter) -> None:
    if segmenter.task.material != "slides":
        raise DocsynthError("only a model of slides takes text from a PDF; docsynth-ocr reads other pages")
    if not any(isinstance(page, FilePage) and page.is_pdf and _has_words(page) for page in pages):
        raise DocsynthError("these pages have no text layer; read them with docsynth-ocr --model slides")


def _has_words(page: Source) -> bool:
    with suppress(DocsynthError):  # which is told when the page's turn comes
        return bool(page.read(1, words=True).words)
    return False


class Batch:
    """The pages of some inputs, and the files that they will become."""

    def __init__(
        self,
        inputs: Inputs,
        out: str | Path,
        to: str,
        *,
        split: str | None,
        images: bool,
        overlays: bool = False,
        on_skip: Callable[[str], None] | None,
    ) -> None:
        if to not in (formats := WRITERS | _TEXTS):
            raise unknown("format", to, formats)
        self.folder, self.report = OutputFolder(Path(out).expanduser()), Report()
        self._to, self._format = to, formats[to].for_predictions()
        self._images, self._overlays, self._on_skip = images and to not in _TEXTS, overlays, on_skip
        self._image_folder = PurePosixPath(yolo.IMAGES if to == "yolo" else "")
        listed = list_pages(inputs, split, self._skip)
        listed = without_own_images(listed, self.folder.path / self._image_folder, self.folder)
        refuse_collisions(listed)
        self.pages: dict[str, Source] = dict(listed)
        """Those still to do, each under the relative name of its image."""
        if to == "outline":
            refuse_collisions((self.file_for(name), _document(page)) for name, page in listed)

    def file_for(self, name: str) -> str:
        """An outline is of a whole document, and so bears its name."""
        document = _document(self.pages[name])
        if self._to == "outline" and isinstance(document, FilePage):
            name = str(PurePosixPath(name).with_name(document.path.name))
        return self._format.file_for(name)

    def run(
        self,
        find: Callable[[Source], Page],
        cores: Cores,
        options: Options,
        progress: bool,
        done: Callable[[Path], None] = lambda file: None,
    ) -> Report:
        """`done` is told of each result that has all of its pages."""
        images = {name: str(self._image_folder / name) for name in self.pages if self._needs_image(name)}
        overlays = {n: str(PurePosixPath(n).with_suffix(OVERLAY)) for n in self.pages if self._overlays}
        results = [*map(self.file_for, self.pages), *self._format.files_for([])]
        self.folder.check([*results, *images.values(), *overlays.values()])
        incomplete = set()

        def work(name: str) -> Entry | DocsynthError:
            source = self.pages[name]
            try:
                page = find(source)
                files = {images[name]: source.image_file()} if name in images else {}
                files |= {overlays[name]: _overlay(source, page)} if name in overlays else {}
            except DocsynthError as error:
                incomplete.add(self.folder.path / self.file_for(name))
                return error
            for file, data in files.items():
                self.folder.write(file, data)
            return name, page

        def note(file: Path) -> None:
            self.folder.note(file)
            if file not in incomplete:
                done(file)

        entries = self._tallied(cores.map(work, list(self.pages), progress))
        with trying(f"write in {self.folder.path}"):
            # With no page at all there is no group, and an earlier result is left alone.
            for file, own in groupby(entries, lambda e: self.file_for(e[0]) if self._to == "outline" else ""):
                format = replace(self._format, single=file) if file else self._format
                format.write(own, self.folder.path, options, note)
        return self.report

    def _needs_image(self, name: str) -> bool:
        """Not if the file is there already, nor if JSON can state its path."""
        page, there = self.pages[name], self.folder.path / self._image_folder / name
        if not (self._images and isinstance(page, FilePage) and not page.number):
            return self._images
        return self._to != "json" and not (there.is_file() and filecmp.cmp(page.path, there))

    def _tallied(self, results: Iterable[Entry | DocsynthError]) -> Iterator[Entry]:
        for result in results:
            if isinstance(result, DocsynthError):
                self._skip(result)
                continue
            name, page = result
            self.report.pages += 1
            if self._to in _TEXTS and outline.is_textless(page):
                self.report.textless.append(str(self.pages[name]))
            yield result

    def _skip(self, error: DocsynthError) -> None:
        self.report.skipped.append(str(error))
        if self._on_skip:
            self._on_skip(str(error))


def _document(page: Source) -> Source:
    return FilePage(page.path) if isinstance(page, FilePage) else page


def _overlay(source: Source, page: Page) -> bytes:
    from docsynth.preview.overlay import draw_overlay  # loads the generator too

    pixels = source.read(_OVERLAY_SIDE**2).pixels
    return encoded(draw_overlay(pixels, page, min(max(pixels.shape), _OVERLAY_SIDE)), "JPEG")
