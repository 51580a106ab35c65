"""The words of a page's text layer."""

import ctypes
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from docsynth.geometry import Array, Box

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
"""Stands for a glyph whose font does not say which character it is."""
_WINGDINGS = "\uf06c\uf06e\uf071\uf076\uf09f\uf0a7\uf0b7\uf0d8\uf0fc"  # as Office's bullets come out of a PDF
_SIGNS = f"•‣⁃∙◦▪▫■□●○◆◇❖▶►▸▹➢➤➔✓✔{_WINGDINGS}"
BULLET_SIGNS = frozenset(_SIGNS)
_LAST_HYPHEN = "\x02"  # what pdfium makes of a hyphen that ends a line
_WORD = re.compile(rf"^[{_SIGNS}](?=\w)|[^\s{_LAST_HYPHEN}]+{_LAST_HYPHEN}?", re.MULTILINE)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_LEVEL = 0.05  # the slope of a word that is not turned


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
    is_level: bool = True
    """Whether it runs from left to right as the page is shown."""


class DrawnWord(NamedTuple):
    word: PdfWord
    text_objects: list[Any]
    """pdfium's handles of what draws each of its characters."""


def drawn_words(page: pypdfium2.PdfPage, size: tuple[int, int]) -> list[DrawnWord]:
    """The words in the order of drawing. An earlier OCR's invisible text is not among them."""
    layer = page.get_textpage()
    to_pixels = _to_pixels(page, size)
    text = "".join(_character(layer, index) for index in range(layer.count_chars()))
    words: list[DrawnWord] = []
    end = 0
    for match in _WORD.finditer(text):
        before = text[max(end - 1, 0) : match.start()]
        starts_line = not words or "\n" in before or _LAST_HYPHEN in before
        start, end = match.span()
        drawn = [raw.FPDFText_GetTextObject(layer, index) for index in range(start, end)]
        if raw.FPDFTextObj_GetTextRenderMode(drawn[0]) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            ink = _box([layer.get_charbox(index) for index in range(start, end)], to_pixels)
            cell = _box([layer.get_charbox(index, loose=True) for index in {start, end - 1}], to_pixels)
            face = ctypes.cast(raw.FPDFTextObj_GetFont(drawn[0]), ctypes.c_void_p).value or 0
            font = face, raw.FPDFText_GetFontSize(layer, start)
            is_level = _is_level(layer, start, to_pixels)
            words.append(DrawnWord(PdfWord(_spelt(match[0]), ink, cell, font, starts_line, is_level), drawn))
    return words


def _is_level(layer: pypdfium2.PdfTextPage, index: int, to_pixels: Array) -> bool:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    across, down = (matrix.a, matrix.b) @ to_pixels[:2]
    return bool(abs(down) < _LEVEL * across)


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
