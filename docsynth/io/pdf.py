"""The pages of a PDF: their pixels and their text layer. Every call of pdfium is in here."""

import ctypes
import logging
import math
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from docsynth.errors import DocsynthError, trying
from docsynth.geometry import Array, Box, Pixels
from docsynth.limits import MAX_PDF_PIXELS

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
"""Stands for a glyph whose font does not say which character it is."""
_DPI = 300
_POINTS_PER_INCH = 72
_PDFIUM = Lock()  # no two threads may be in pdfium at once, not even for different documents
_LAST_HYPHEN = "\x02"  # what pdfium makes of a hyphen that ends a line
_WORD = re.compile(rf"[^\s{_LAST_HYPHEN}]+{_LAST_HYPHEN}?")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class PdfWord:
    text: str
    ink: Box
    cell: Box
    """The room that its type takes, which is as high for `a` as for `Ég`."""
    font: tuple[int, float]
    """Equal for words in the same face and size."""
    starts_line: bool
    """As pdfium sees it, which takes a superscript for a line."""


class RenderedPage(NamedTuple):
    pixels: Pixels
    size: tuple[int, int]
    """What coordinates refer to."""
    words: list[PdfWord]


def count_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def read_page(path: Path, number: int, area: float, words: bool) -> RenderedPage:
    """Renders a page with no more pixels than `area`. Parsing is slow, so `words` are read on this visit."""
    with _opened(path) as document:
        document.init_forms()  # or the fields of a form would be blank
        page = document[number - 1]
        size = _size(page, _user_units(path, path.stat().st_mtime_ns).get(number, 1))
        return RenderedPage(_rendered(page, size, area), size, _words(page, size) if words else [])


@contextmanager
def _opened(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    """Opens a PDF under the lock. It closes the pages too, which the collector would do outside it."""
    with trying(f"read {path}"):
        path.open("rb").close()  # pdfium does not say why a file cannot be opened
    with _PDFIUM:
        # Given a path, pypdfium2 refuses a PDF without pages with the error of some earlier file.
        if not (handle := raw.FPDF_LoadDocument(os.fsencode(path) + b"\0", None)):
            locked = raw.FPDF_GetLastError() == raw.FPDF_ERR_PASSWORD
            cause = "needs a password; save a copy without one" if locked else "is damaged, or is no PDF"
            raise DocsynthError(f"{path} {cause}")
        try:
            with closing(pypdfium2.PdfDocument(handle)) as document:
                if not len(document):
                    raise DocsynthError(f"{path} has no pages")
                yield document
        except pypdfium2.PdfiumError:
            raise DocsynthError(f"{path} is damaged") from None


@lru_cache(maxsize=8)
def _user_units(path: Path, modified: int) -> dict[int, float]:
    """The points in a unit of each page, by its number. pdfium ignores them, and cannot tell them."""
    import pypdf  # slow to import

    log = logging.getLogger("pypdf")
    units = {}
    level = log.level
    log.setLevel(logging.CRITICAL)  # it remarks on faults that pdfium has coped with
    with suppress(Exception), path.open("rb") as file:  # a file that only pdfium can parse has the usual unit
        units = {number: float(page.user_unit) for number, page in enumerate(pypdf.PdfReader(file).pages, 1)}
    log.setLevel(level)
    return {number: unit for number, unit in units.items() if unit > 0}


def _size(page: pypdfium2.PdfPage, unit: float) -> tuple[int, int]:
    width, height = (side * unit for side in page.get_size())
    scale = min(_DPI / _POINTS_PER_INCH, math.sqrt(MAX_PDF_PIXELS / max(width * height, 1)))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _rendered(page: pypdfium2.PdfPage, size: tuple[int, int], area: float) -> Pixels:
    """Renders into memory that numpy owns, so that nothing is left for pdfium to free outside the lock."""
    width, height = size
    scale = min(1, math.sqrt(area / (width * height)))
    columns, rows = math.ceil(scale * width), math.ceil(scale * height)
    pixels = np.full((rows, columns, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(columns, rows, raw.FPDFBitmap_BGR, pixels.ctypes.data, 3 * columns)
    flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, columns, rows, 0, flags)
    if page.formenv:
        raw.FPDF_RemoveFormFieldHighlight(page.formenv)
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, 0, 0, columns, rows, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels


def _words(page: pypdfium2.PdfPage, size: tuple[int, int]) -> list[PdfWord]:
    """The words that the page draws. An earlier OCR's invisible text is not among them."""
    layer = page.get_textpage()
    to_pixels = _to_pixels(page, size)
    text = "".join(_character(layer, index) for index in range(layer.count_chars()))
    words = []
    end = 0
    for match in _WORD.finditer(text):
        starts_line = end == match.start() or "\n" in text[end : match.start()]
        start, end = match.span()
        drawn = raw.FPDFText_GetTextObject(layer, start)
        if raw.FPDFTextObj_GetTextRenderMode(drawn) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            ink = _box([layer.get_charbox(index) for index in range(start, end)], to_pixels)
            cell = _box([layer.get_charbox(index, loose=True) for index in {start, end - 1}], to_pixels)
            face = ctypes.cast(raw.FPDFTextObj_GetFont(drawn), ctypes.c_void_p).value or 0
            font = face, raw.FPDFText_GetFontSize(layer, start)
            words.append(PdfWord(_spelt(match[0]), ink, cell, font, starts_line))
    return words


def _to_pixels(page: pypdfium2.PdfPage, size: tuple[int, int]) -> Array:
    """The 3 x 2 matrix from points to pixels, with the page's rotation and crop as pdfium renders them."""
    width, height = size
    corners = [(0, 0), (width, 0), (0, height)]
    points = []
    for corner in corners:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, width, height, 0, *corner, x, y)
        points.append((x.value, y.value, 1))
    return np.linalg.solve(points, corners)


def _character(layer: pypdfium2.PdfTextPage, index: int) -> str:
    code = raw.FPDFText_GetUnicode(layer, index)
    return UNKNOWN if raw.FPDFText_HasUnicodeMapError(layer, index) or code > 0x10FFFF else chr(code)


def _spelt(word: str) -> str:
    """pdfium gives a character past U+FFFF as two halves."""
    whole = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _UNPRINTABLE.sub(UNKNOWN, whole.replace(_LAST_HYPHEN, "-"))


def _box(characters: list[tuple[float, ...]], to_pixels: Array) -> Box:
    left, bottom, right, top = Box.union(characters)
    return Box.around(([(left, bottom, 1), (right, top, 1)] @ to_pixels).round(2).tolist())
