"""Which words of a text layer can be seen. A word can if the page looks different without it."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
import pypdfium2
import shapely
from pypdfium2 import raw

from docsynth.geometry import Array, Box, Pixels
from docsynth.io.pdf.rendering import reduced, rendered
from docsynth.io.pdf.words import DrawnWord, PdfWord, drawn_words

_LEAST_AREA = 1e6  # pixels at which small print shows
_LEAST_CONTRAST = 12  # of 255
_LEAST_SHOWN = 1 / 3  # of a word's width and of its height
_SAME_PLACE = 0.5  # the fraction of a word's box that it shares with its shadow
_UNDER = 0.2  # likewise, with the words over it


def visible_words(page: pypdfium2.PdfPage, size: tuple[int, int], pixels: Pixels) -> list[PdfWord]:
    """The words that are on the page, and neither covered, clipped, shadows, nor in their ground's colour."""
    words = [drawn for drawn in drawn_words(page, size) if _is_on_page(drawn.word.ink, size)]
    if not words:
        return []
    area = pixels.shape[0] * pixels.shape[1]
    if area < min(_LEAST_AREA, size[0] * size[1]):
        pixels = rendered(page, *reduced(size, _LEAST_AREA))

    def showing(tried: list[DrawnWord]) -> list[DrawnWord]:
        with _hidden(tried):
            change = cv2.absdiff(pixels, rendered(page, *pixels.shape[1::-1]))
        return [drawn for drawn in tried if _shows(drawn, pixels, change, len(pixels) / size[1])]

    words = showing(words)
    shadows, under = _overdrawn(words)
    # What has changed in the place of these may be only the text over them.
    doubtful = [words[index] for index in under - shadows]
    covered = {*map(id, doubtful)} - {*map(id, showing(doubtful) if doubtful else ())}
    return [drawn.word for index, drawn in enumerate(words) if not (index in shadows or id(drawn) in covered)]


def _is_on_page(ink: Box, size: tuple[int, int]) -> bool:
    return 0 <= ink.centre[0] <= size[0] and 0 <= ink.centre[1] <= size[1]


@contextmanager
def _hidden(words: list[DrawnWord]) -> Iterator[None]:
    objects = [text_object for drawn in words for text_object in drawn.text_objects]
    modes = [*map(raw.FPDFTextObj_GetTextRenderMode, objects)]
    for text_object in objects:
        raw.FPDFTextObj_SetTextRenderMode(text_object, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    yield
    for text_object, mode in zip(objects, modes, strict=True):
        raw.FPDFTextObj_SetTextRenderMode(text_object, mode)


def _shows(drawn: DrawnWord, pixels: Pixels, change: Pixels, scale: float) -> bool:
    ink = drawn.word.ink.scaled(scale)
    window = ink.inset(-1).window(*pixels.shape[1::-1])
    if not pixels[window].size:
        return False
    if _leaves_no_ink(drawn):
        # Letters vary both ways, and the edge of a panel only one way.
        return all(np.ptp(pixels[window], axis).max() >= _LEAST_CONTRAST for axis in (0, 1))
    rows, columns, _ = np.nonzero(change[window] >= _LEAST_CONTRAST)
    return bool(rows.size) and _spans(rows, ink.height) and _spans(columns, ink.width)


def _spans(places: Array, whole: float) -> bool:
    return bool(np.ptp(places) + 1 >= _LEAST_SHOWN * whole)


def _leaves_no_ink(drawn: DrawnWord) -> bool:
    """Whether the word is clear, or a clip. Lettering with effects is exported so, with a picture of it."""
    mode = raw.FPDFTextObj_GetTextRenderMode(drawn.text_objects[0])
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    is_known = raw.FPDFPageObj_GetFillColor(drawn.text_objects[0], red, green, blue, alpha)
    return bool(mode == raw.FPDF_TEXTRENDERMODE_CLIP or (is_known and alpha.value == 0))


def _overdrawn(words: list[DrawnWord]) -> tuple[set[int], set[int]]:
    """The places of the words that are drawn again later, and of all that later ones lie over."""
    boxes = shapely.box(*np.reshape([drawn.word.ink for drawn in words], (-1, 4)).T)
    under, over = shapely.STRtree(boxes).query(boxes)
    under, over = under[under < over], over[under < over]
    shared = shapely.area(shapely.intersection(boxes[under], boxes[over]))
    fractions = shared / np.maximum(shapely.area(boxes[under]), 1)
    shadows = {
        int(first)
        for first, second, fraction in zip(under, over, fractions, strict=True)
        if fraction > _SAME_PLACE and words[first].word.text == words[second].word.text
    }
    return shadows, set(np.flatnonzero(np.bincount(under, fractions) > _UNDER).tolist())
