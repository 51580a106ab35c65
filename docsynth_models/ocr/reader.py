"""Pages with their text."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import regex
from PIL import Image

from docsynth.assets.text.unicode import COMMON, is_right_to_left, main_script, script_tag
from docsynth.formats.common.initials import is_initial, opened_line
from docsynth.formats.shapes import resized
from docsynth.geometry import Box, Pixels
from docsynth.geometry.polygons import quadrilateral
from docsynth.io.documents import only_page, pages_of
from docsynth.io.pages import PageRef, Scan
from docsynth.page import Line, Page, Region, Word
from docsynth.parallel import count_cores, stop_if_cancelled
from docsynth_models.inference.contrast import stretch_contrast
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.ocr.engine import Engine
from docsynth_models.ocr.initials import read_initial, words_of
from docsynth_models.ocr.numbers import with_number
from docsynth_models.ocr.preparing import prepare
from docsynth_models.order import order_page
from docsynth_models.order.lines import reads_leftwards
from docsynth_models.text.markers import with_markers

MIN_CONFIDENCE = 0.15
_AREA = 8.5e6  # pixels: about A4 at 300 dpi. Scans of many times more are reduced as they are read
_SMALL_TYPE_AREA = 25e6  # keeps the small type of a broadsheet legible
_LEGIBLE = 15  # pixels of x-height, as a line has when Tesseract gets it
_SMALLEST = 5  # a percentile of the lines' x-heights
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_SURE = 0.6  # print is mostly read with more confidence, and mirrored show-through with less


class Reader:
    """Reads the text of pages: a segmenter finds the lines for Tesseract. Several threads can share one.

    Args:
        lang: What `tesseract -l` takes, such as `Fraktur` or `deu+lat`.
        model: A Segmenter, a bundled model's name or a training run's folder.
        binarise: Whether each line is binarised, or stays grey.
        min_confidence: A line that is read with less keeps its outline and gets no text.
        text_layer: Whether a slide's text comes from its PDF, where that has it.
        threads: How many cores one page may use; 0 means all.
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
        self.binarise = binarise
        self.min_confidence = min_confidence
        self._text_layer = text_layer and self.segmenter.task.material == "slides"
        self._threads = count_cores(threads or None)

    def read(
        self, image: str | Path | Pixels | Image.Image | Scan | PageRef, lines: Page | None = None
    ) -> Page:
        """Reads an image file of one page, or pixels. Given `lines`, it reads those and finds none itself."""
        if isinstance(image, str | Path):
            image = only_page(image, "read_pages()")
        ref = image if isinstance(image, PageRef) else None
        scan = (
            image.scan(_AREA, self._text_layer and not lines)
            if isinstance(image, PageRef)
            else Scan.of(image)
        )
        square = scan.squared()
        page = lines or self.segmenter.segment(square)
        if ref and len(scan.pixels) < scan.size[1] and _has_small_type(page, len(square.pixels)):
            square = replace(square, pixels=ref.scan(_SMALL_TYPE_AREA).squared().pixels)
        page = self._read(square, page, given=bool(lines))
        page = page if lines else resized(page, *scan.size)
        return replace(page, source=scan.source, number=scan.number) if ref else page

    def read_pages(self, path: str | Path) -> Iterator[Page]:
        """Reads each page of a PDF, a TIFF or any other image file, as it is asked for."""
        return map(self.read, pages_of(path))

    def _read(self, scan: Scan, found: Page, given: bool) -> Page:
        grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
        page = self._transcribed(grey, found, afresh=given)
        if given:
            return page
        if not scan.words and (stretched := self.segmenter.segment_stretched(scan, page)):
            faint = self._transcribed(grey, stretched)
            if _sense(faint) > max(_sense(page), 0):
                found, page = stretched, faint
        if _sense(page) < 0 and self._is_show_through(scan, found):
            return replace(page, regions=[])
        # The letters that were read tell a page's direction more surely than their look does.
        was_leftwards = reads_leftwards(found.lines, by_default=self.segmenter.task.direction == "rtl")
        is_reversed = reads_leftwards(page.lines, by_default=was_leftwards) != was_leftwards
        return order_page(page).with_ids() if is_reversed else page

    def _is_show_through(self, scan: Scan, found: Page) -> bool:
        """Whether the lines are faint, and read well in a mirror."""
        if stretch_contrast(scan.pixels) is None:
            return False
        # A baseline runs from its letters' left, so its points change their order too.
        mirrored = found.moved(lambda points: [[found.width - x, y] for x, y in points[::-1]], scan.size, 1)
        return _sense(self._transcribed(cv2.cvtColor(scan.pixels[:, ::-1], cv2.COLOR_RGB2GRAY), mirrored)) > 0

    def _transcribed(self, grey: Pixels, page: Page, afresh: bool = False) -> Page:
        """The page with a text for each line that has none, or for every line."""

        def transcribe(line: Line) -> Line:
            if line.text and not afresh:
                return line
            read = self._read_line(grey, line)
            # The PDF has told its script, so a language of another one can only invent its words.
            is_told = self._text_layer and not afresh and line.direction == "rtl"
            return line if is_told and not _RIGHT_TO_LEFT.search(read.text) else read

        scaled = resized(page, grey.shape[1], grey.shape[0])
        lines = iter(self._on_threads(transcribe, scaled.lines))
        regions = [replace(region, lines=[next(lines) for _ in region.lines]) for region in scaled.regions]
        regions = self._with_initials(grey, regions)
        marked = with_markers(replace(scaled, regions=regions), grey)
        read = partial(self._read_line, grey)
        regions = [replace(r, lines=[with_number(line, read) for line in r.lines]) for r in marked.regions]
        return resized(replace(marked, regions=regions), page.width, page.height)

    def _with_initials(self, grey: Pixels, regions: list[Region]) -> list[Region]:
        """The regions, in which each initial that can be read has one line with its letter."""
        known = {word for region in regions for line in region.lines for word in words_of(line.text)}

        def lettered(initial: Region) -> Region:
            opened = opened_line(initial, regions)
            letter = (
                read_initial(self.engine, grey, initial, opened, known) if opened and opened.text else None
            )
            if not (opened and letter) or letter.confidence < self.min_confidence:
                return initial
            outline = quadrilateral(initial.polygon, opened.baseline)
            [line] = initial.lines or [Line(initial.label, "", initial.polygon, outline[:1:-1])]
            word = Word(letter.text, line.polygon, round(letter.confidence, 3))
            return replace(initial, lines=[_with_words(line, [word])])

        return [
            lettered(region) if is_initial(region) and len(region.lines) < 2 else region for region in regions
        ]

    def _on_threads(self, work: Callable[[Line], Line], lines: list[Line]) -> list[Line]:
        threads = ThreadPoolExecutor(self._threads)
        done = []
        try:
            for line in threads.map(work, lines):
                stop_if_cancelled()  # a newspaper takes many seconds, which Ctrl-C should not wait for
                done.append(line)
        finally:
            threads.shutdown(cancel_futures=True)
        return done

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
        return _with_words(line, words)


def _with_words(line: Line, words: list[Word]) -> Line:
    """The line with its text, that text's direction and, unless it states a language, its script."""
    text = " ".join(word.text for word in words)
    line = replace(line, text=text, words=words)
    script = main_script(Counter(text))
    if script == COMMON:
        return line
    # Tesseract's model does not tell the language: `Fraktur` reads many, and `deu` reads Latin too.
    language = line.language or script_tag(script, text)
    if line.direction == "ttb":
        return replace(line, language=language)
    return replace(line, language=language, direction="rtl" if is_right_to_left(text) else "ltr")


def _has_small_type(page: Page, rows: int) -> bool:
    """Whether some lines would be read better from an image of more rows than this."""
    sizes = [line.x_height or Box.around(line.polygon or [(0, 0)]).height / 2 for line in page.lines]
    return bool(sizes and np.percentile(sizes, _SMALLEST) * rows / page.height < _LEGIBLE)


def _sense(page: Page) -> float:
    """How well a page reads: more for each word that is surely read, and less for each other one."""
    return sum(len(word.text) * (word.score - _SURE) for line in page.lines for word in line.words)
