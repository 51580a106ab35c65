"""Pages with their text."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import joblib
import numpy as np
from PIL import Image

from docsynth.formats.shapes import resized
from docsynth.geometry import Pixels
from docsynth.page import Line, Page, Word
from docsynth_models.inputs import Scan, Source, as_scan, only_page, pages_of
from docsynth_models.markers import with_markers
from docsynth_models.ocr.engine import Engine
from docsynth_models.ocr.faint import deepened
from docsynth_models.ocr.preparing import prepare
from docsynth_models.segmenter import Segmenter

MIN_CONFIDENCE = 0.15
_AREA = 25e6  # pixels that keep the small type of a broadsheet legible; far larger scans are reduced
_MORE_LINES = 1.1  # a faint page is read again if deeper ink shows this many times the lines
_SURE = 0.6  # print is mostly read with more confidence, and mirrored show-through with less


class Reader:
    """`lang` is what `tesseract -l` takes. `model` is a Segmenter, a bundled name or a training run.

    A line read with less than `min_confidence` keeps its outline and gets no text. With `text_layer`, a
    slide's text comes from its PDF where that has it. `threads` is how many cores one page may use; 0 means
    all. Several threads can share a Reader.
    """

    def __init__(
        self,
        lang: str,
        model: Segmenter | str | Path = "historical",
        *,
        binarise: bool = False,
        min_confidence: float = MIN_CONFIDENCE,
        text_layer: bool = True,
        threads: int = 0,
    ) -> None:
        self.engine = Engine(lang)
        self.segmenter = model if isinstance(model, Segmenter) else Segmenter(model, threads=threads)
        self.binarise, self.min_confidence = binarise, min_confidence
        self._text_layer = text_layer and self.segmenter.is_for_slides
        self._threads = threads or joblib.cpu_count()

    def read(self, image: str | Path | Pixels | Image.Image | Scan, lines: Page | None = None) -> Page:
        """The Page of an image file or of pixels. Given `lines`, it reads those and finds none itself."""
        if isinstance(image, str | Path):
            return self.read_source(only_page(image, "read_pages()"), lines)
        scan = as_scan(image)
        grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
        if lines:
            return self._transcribed(grey, lines, afresh=True)
        page = self._transcribed(grey, self.segmenter.segment(scan))
        if not scan.words and (deep := deepened(grey)) is not None:
            found = self.segmenter.segment(replace(scan, pixels=cv2.cvtColor(deep, cv2.COLOR_GRAY2RGB)))
            if len(found.lines) > _MORE_LINES * len(page.lines):
                other = self._transcribed(grey, found)
                page = other if _sense(other) > max(_sense(page), 0) else page
        return page

    def read_pages(self, path: str | Path) -> Iterator[Page]:
        """The Page of each page of a PDF, a TIFF or any other image file."""
        return map(self.read_source, pages_of(path))

    def read_source(self, source: Source, lines: Page | None = None) -> Page:
        scan = source.read(_AREA, words=self._text_layer)
        return replace(self.read(scan, lines), source=scan.source, number=scan.number)

    def _transcribed(self, grey: Pixels, page: Page, afresh: bool = False) -> Page:
        scaled = resized(page, grey.shape[1], grey.shape[0])
        with ThreadPoolExecutor(self._threads) as pool:
            read = pool.map(
                lambda li: self._read_line(grey, li) if afresh or not li.text else li, scaled.lines
            )
            regions = [replace(r, lines=[next(read) for _ in r.lines]) for r in scaled.regions]
        return resized(with_markers(replace(scaled, regions=regions), grey), page.width, page.height)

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
        return replace(line, text=" ".join(word.text for word in words), words=words)


def _sense(page: Page) -> float:
    """Grows with each word that is surely read, and shrinks with each other one."""
    return sum(len(word.text) * (word.score - _SURE) for line in page.lines for word in line.words)
