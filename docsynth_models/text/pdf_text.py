"""A slide's text from its PDF. The PDF knows the words and their places; the segmenter knows their roles."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.geometry.polygons import corners
from docsynth.io.pdf import UNKNOWN, PdfWord
from docsynth.labels import SLIDE_LINES
from docsynth.page import Line, Page, Word
from docsynth_models.decode import assign_lines
from docsynth_models.inputs import Scan
from docsynth_models.order import reading_order
from docsynth_models.text.markers import with_markers

_LEAST_CONTRAST = 16  # of 255; a word whose place is flatter than this is covered, or has its ground's colour
_INSIDE = 0.3  # the share of a word that lies in its line
_MOST_UNKNOWN = 0.3  # the share of a line's glyphs that may lack a character; with more, it is left to OCR
# Gaps between words, in heights of their type:
_TOUCHING = 0.1  # no space at all, as before a superscript
_WIDE = 0.4  # more than a space
_APART = 0.7  # ends a line if the segmenter agrees
_FAR = 1.4  # ends a line in any case
_FARTHEST_MARKER = 3.0
_WINGDINGS = "\uf06c\uf06e\uf071\uf076\uf0a7\uf0b7\uf0d8\uf0fc"  # as Office's bullets come out of a PDF
_BULLET = re.compile(f"[•‣⁃∙◦▪▫■□●○◆◇❖▶►▸▹➢➤➔✓✔{_WINGDINGS}]")
_LONGEST_MARKER = 5  # characters, as in "(iii)"


@dataclass(frozen=True, slots=True)
class _Placed:
    word: PdfWord
    line: Line | None
    """The segmenter's line that it lies in."""


def with_text_layer(page: Page, scan: Scan) -> Page:
    """The PDF's own lines take the place of those found. Lines in pictures stay, without a text."""
    grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
    if not (words := _uncovered([word for word in scan.words if _shows(word.ink, grey, scan.size)])):
        return page
    lines, replaced = [], set()
    for row in _rows(_placed(words, page.lines)):
        line = _line(row, scan.size)
        if _is_sound(line.text):
            lines.append(line)
            replaced |= {id(placed.line) for placed in row}
    lines += [line for line in page.lines if id(line) not in replaced]
    others = [region for region in page.regions if region.label not in SLIDE_LINES]  # such as pictures
    return with_markers(replace(page, regions=reading_order(assign_lines(lines, others))), grey)


def _is_sound(text: str) -> bool:
    """Right-to-left text is not: pdfium gives some programs' words backwards, and nothing tells which."""
    leftwards = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return not leftwards and text.count(UNKNOWN) <= _MOST_UNKNOWN * len(text)


def _shows(ink: Box, grey: Pixels, size: tuple[int, int]) -> bool:
    """Whether a word is on the page, and can be seen there."""
    if not (0 <= ink.centre[0] <= size[0] and 0 <= ink.centre[1] <= size[1]):
        return False
    tones = grey[ink.scaled(len(grey) / size[1]).inset(-1).window(*grey.shape[::-1])]
    # Letters vary both ways, and the edge of a panel that hides them only one way.
    return bool(tones.size) and all(np.ptp(tones, axis).max() >= _LEAST_CONTRAST for axis in (0, 1))


def _uncovered(words: list[PdfWord]) -> list[PdfWord]:
    """Of two like words in one place, the later is on top: the other is its shadow, or an animation's."""
    boxes = shapely.box(*np.reshape([word.ink for word in words], (-1, 4)).T)
    under, over = shapely.STRtree(boxes).query(boxes)
    shared = shapely.area(shapely.intersection(boxes[under], boxes[over]))
    larger = np.maximum(shapely.area(boxes[under]), shapely.area(boxes[over]))
    covered = set(under[(under < over) & (shared > larger / 2)].tolist())
    return [word for index, word in enumerate(words) if index not in covered]


def _placed(words: list[PdfWord], lines: list[Line]) -> list[_Placed]:
    if not lines:
        return [_Placed(word, None) for word in words]
    inks = np.array([word.ink for word in words])[:, None]
    boxes = np.array([Box.around(line.polygon) for line in lines])
    sides = np.minimum(inks[..., 2:], boxes[:, 2:]) - np.maximum(inks[..., :2], boxes[:, :2])
    shared = sides.clip(0).prod(2)
    return [
        _Placed(word, lines[own.argmax()] if own.max() > _INSIDE * word.ink.width * word.ink.height else None)
        for word, own in zip(words, shared, strict=True)
    ]


def _rows(words: list[_Placed]) -> list[list[_Placed]]:
    rows = [words[:1]]
    for word in words[1:]:
        if _continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _continues(row: list[_Placed], placed: _Placed) -> bool:
    last = row[-1]
    a, b, gap = last.word.cell, placed.word.cell, _gap(last.word, placed.word)
    abreast = abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) / 2
    if placed.word.starts_line and not (abreast and b.centre[0] > a.right):
        return False
    if len(row) == 1 and _is_marker(last, placed):
        return gap < _FARTHEST_MARKER
    if last.line is not None and last.line is placed.line:
        return gap < _FAR
    return gap < _APART and not _BULLET.fullmatch(placed.word.text)


def _gap(first: PdfWord, second: PdfWord) -> float:
    a, b = first.cell, second.cell
    gap = max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)
    return gap / max(a.height, b.height, 1)


def _is_marker(first: _Placed, second: _Placed) -> bool:
    """A symbol font's bullet reads as any letter, so other markers must stand before a found item."""
    text = first.word.text
    if _BULLET.fullmatch(text):
        return True
    before_item = second.line is not None and second.line.label == "bullet" and first.line is not second.line
    set_off = first.word.font != second.word.font or _gap(first.word, second.word) > _WIDE
    numbers = len(text) <= _LONGEST_MARKER and not text[-1].isalnum()
    return before_item and (numbers or (len(text) <= 2 and set_off))


def _line(row: list[_Placed], size: tuple[int, int]) -> Line:
    marker, row = (row[0].word, row[1:]) if len(row) > 1 and _is_marker(*row[:2]) else (None, row)
    words: list[Word] = []
    votes: Counter[str] = Counter()
    for index, placed in enumerate(row):
        word, outline = placed.word, _outline(placed.word.ink, size)
        if index and word.starts_line and _gap(row[index - 1].word, word) < _TOUCHING:
            last = words.pop()
            words.append(Word(last.text + word.text, corners(Box.around(last.polygon + outline))))
        else:
            words.append(Word(word.text, outline))
        if placed.line:
            votes[placed.line.label] += len(word.text)
    label = max(votes, key=votes.__getitem__, default="text")
    return Line(
        "bullet" if marker and label != "title" else label,
        " ".join(word.text for word in words),
        corners(Box.around(point for word in words for point in word.polygon)),
        words=words,
        marker=_outline(marker.ink, size) if marker else [],
        marker_text=marker.text if marker else "",
        score=min((placed.line.score for placed in row if placed.line), default=1.0),
    )


def _outline(ink: Box, size: tuple[int, int]) -> Polygon:
    return [[min(max(x, 0.0), size[0]), min(max(y, 0.0), size[1])] for x, y in ink.corners]
