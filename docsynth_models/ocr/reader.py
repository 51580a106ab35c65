"""Pages with their text."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import joblib
import numpy as np
from PIL import Image

from docsynth.errors import DocsynthError
from docsynth.formats.shapes import resized
from docsynth.geometry import Pixels
from docsynth.page import Line, Page, Word
from docsynth_models.inputs import Scan, Source, pages_of
from docsynth_models.ocr.engine import Engine
from docsynth_models.ocr.faint import deepened
from docsynth_models.ocr.markers import find_marker
from docsynth_models.ocr.preparing import prepare
from docsynth_models.segmenter import Segmenter, as_scan

_AREA = 25e6  # pixels that keep the small type of a broadsheet legible; far larger scans are reduced
_MORE_LINES = 1.1  # a faint page is read again if deeper ink shows this many times the lines
_SURE = 0.6  # print is mostly read with more confidence, and mirrored show-through with less


class Reader:
    """`lang` is what `tesseract -l` takes. `model` is a Segmenter, a bundled name or a training run.

    A line read with less than `min_confidence` keeps its outline and gets no text. `threads` is how many
    cores one page may use; 0 means all. Several threads can share a Reader.
    """

    def __init__(
        self,
        lang: str,
        model: Segmenter | str | Path = "historical",
        *,
        binarise: bool = False,
        min_confidence: float = 0.15,
        threads: int = 0,
    ) -> None:
        self.engine = Engine(lang)
        self.segmenter = model if isinstance(model, Segmenter) else Segmenter(model, threads=threads)
        self.binarise, self.min_confidence = binarise, min_confidence
        self._threads = threads or joblib.cpu_count()

    def read(self, image: str | Path | Source | Pixels | Image.Image, lines: Page | None = None) -> Page:
        """The Page of an image file or of pixels. Given `lines`, it reads those and finds none itself."""
        if isinstance(image, str | Path):
            sources = pages_of(Path(image).expanduser())
            if len(sources) != 1:
                raise DocsynthError(f"{image} has {len(sources)} pages; read_pages() goes through them")
            image = sources[0]
        scan = image.read(_AREA) if isinstance(image, Source) else as_scan(image)
        grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
        page = self._transcribed(grey, lines or self.segmenter.segment(scan))
        if not lines and (deep := deepened(grey)) is not None:
            found = self.segmenter.segment(Scan(cv2.cvtColor(deep, cv2.COLOR_GRAY2RGB), scan.size))
            if len(found.lines) > _MORE_LINES * len(page.lines):
                other = self._transcribed(grey, found)
                page = other if _sense(other) > max(_sense(page), 0) else page
        return replace(page, source=image.origin, number=image.number) if isinstance(image, Source) else page

    def read_pages(self, path: str | Path) -> Iterator[Page]:
        """The Page of each page of a PDF, a TIFF or any other image file."""
        return map(self.read, pages_of(Path(path).expanduser()))

    def _transcribed(self, grey: Pixels, page: Page) -> Page:
        scaled = resized(page, grey.shape[1], grey.shape[0])
        with ThreadPoolExecutor(self._threads) as pool:
            read = pool.map(partial(self._read_line, grey), scaled.lines)
            regions = [replace(r, lines=[next(read) for _ in r.lines]) for r in scaled.regions]
        return resized(replace(scaled, regions=regions), page.width, page.height)

    def _read_line(self, grey: Pixels, line: Line) -> Line:
        cut = prepare(grey, line, self.binarise)
        if not (cut and (tokens := self.engine.read(cut.pixels))):
            return replace(line, text="", words=[])
        confidence = np.average([t.confidence for t in tokens], weights=[len(t.text) for t in tokens])
        if confidence < self.min_confidence:
            return replace(line, text="", words=[])
        words = []
        for text, box, score in tokens:
            outline = np.clip(cut.to_page(box.corners), 0, grey.shape[::-1])
            words.append(Word(text, outline.tolist(), round(score, 3)))
        if line.label == "bullet" and line.polygon and not line.marker:
            line = replace(line, marker=find_marker(grey, line.polygon))
        return replace(line, text=" ".join(word.text for word in words), words=words)


def _sense(page: Page) -> float:
    """Grows with each word that is surely read, and shrinks with each other one."""
    return sum(len(word.text) * (word.score - _SURE) for line in page.lines for word in line.words)
