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
from docsynth.io.pages import Scan
from docsynth.io.pdf import UNKNOWN, PdfWord
from docsynth.labels import BULLET, SLIDE_LINES, TEXT, TITLE
from docsynth.page import Direction, Line, Page, Word
from docsynth_models.decode import assign_lines, with_cells
from docsynth_models.decode.blocks import BLOCK_OF_LINES
from docsynth_models.text.markers import with_markers

_LEAST_CONTRAST = 16  # of 255; a word whose place is flatter than this is covered, or has its ground's colour
_INSIDE = 0.3  # the fraction of a word that lies in its line
_MOST_UNKNOWN = 0.3  # the fraction of a line's glyphs that may lack a character; with more, it is left to OCR
# Gaps between words, in heights of their type:
_TOUCHING = 0.1  # no space at all, as before a superscript
_WIDE = 0.4  # more than a space
_APART = 0.7  # ends a line if the segmenter agrees
_FAR = 1.4  # ends a line in any case
_FARTHEST_MARKER = 3.0
_WINGDINGS = "\uf06c\uf06e\uf071\uf076\uf0a7\uf0b7\uf0d8\uf0fc"  # as Office's bullets come out of a PDF
_BULLET_SIGN = re.compile(f"[•‣⁃∙◦▪▫■□●○◆◇❖▶►▸▹➢➤➔✓✔{_WINGDINGS}]")
_LONGEST_MARKER = 5  # characters, as in "(iii)"
_LONGEST_SYMBOL = 2  # likewise


@dataclass(frozen=True, slots=True)
class _Placed:
    """A word of the PDF on the segmented page."""

    word: PdfWord
    line: Line | None
    """The segmenter's line that it lies in."""


def with_text_layer(page: Page, scan: Scan) -> Page:
    """The page with the PDF's own lines in place of those found, not yet in reading order.

    Lines in pictures stay, without a text. So do those whose text is unusable, and they take its direction.
    """
    grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
    words = _uncovered([word for word in scan.words if _shows(word.ink, grey, scan.size)])
    if not words:
        return page
    lines = []
    replaced = set()
    directions: dict[int, Direction] = {}
    for row in _rows(_placed(words, page.lines)):
        line = _line(row, scan.size)
        found = {id(placed.line) for placed in row}
        if _is_usable(line.text):
            lines.append(line)
            replaced |= found
        else:
            directions |= dict.fromkeys(found, line.direction)
    for line in page.lines:
        if id(line) not in replaced:
            lines.append(replace(line, direction=directions.get(id(line), line.direction)))
    made_anew = {*SLIDE_LINES, *BLOCK_OF_LINES.values()}
    regions = assign_lines(lines, [region for region in page.regions if region.label not in made_anew])
    return with_markers(replace(page, regions=with_cells(regions, (page.height, page.width))), grey)


def _is_usable(text: str) -> bool:
    """Whether a line's text can be trusted: its glyphs have characters, and none reads from right to left."""
    # pdfium gives some programs' right-to-left words backwards, and nothing tells which.
    return _direction(text) != "rtl" and text.count(UNKNOWN) <= _MOST_UNKNOWN * len(text)


def _direction(text: str) -> Direction:
    """Right to left if any letter is, and unknown if there are no letters."""
    classes = {unicodedata.bidirectional(character) for character in text}
    if classes & {"R", "AL"}:
        return "rtl"
    return "ltr" if "L" in classes else ""


def _shows(ink: Box, grey: Pixels, size: tuple[int, int]) -> bool:
    """Whether a word is on the page, and can be seen there."""
    if not (0 <= ink.centre[0] <= size[0] and 0 <= ink.centre[1] <= size[1]):
        return False
    tones = grey[ink.scaled(len(grey) / size[1]).inset(-1).window(*grey.shape[::-1])]
    # Letters vary both ways, and the edge of a panel that hides them only one way.
    return bool(tones.size) and all(np.ptp(tones, axis).max() >= _LEAST_CONTRAST for axis in (0, 1))


def _uncovered(words: list[PdfWord]) -> list[PdfWord]:
    """Drops the earlier of two like words in one place, which is the other's shadow or an animation's."""
    boxes = shapely.box(*np.reshape([word.ink for word in words], (-1, 4)).T)
    under, over = shapely.STRtree(boxes).query(boxes)
    shared = shapely.area(shapely.intersection(boxes[under], boxes[over]))
    larger = np.maximum(shapely.area(boxes[under]), shapely.area(boxes[over]))
    covered = set(under[(under < over) & (shared > larger / 2)].tolist())
    return [word for index, word in enumerate(words) if index not in covered]


def _placed(words: list[PdfWord], lines: list[Line]) -> list[_Placed]:
    """Each word with the line that it lies in the most."""
    if not lines:
        return [_Placed(word, None) for word in words]
    inks = np.array([word.ink for word in words])[:, None]
    boxes = np.array([Box.around(line.polygon) for line in lines])
    sides = np.minimum(inks[..., 2:], boxes[:, 2:]) - np.maximum(inks[..., :2], boxes[:, :2])
    shared = sides.clip(0).prod(2)
    placed = []
    for word, areas in zip(words, shared, strict=True):
        is_inside = areas.max() > _INSIDE * word.ink.width * word.ink.height
        placed.append(_Placed(word, lines[areas.argmax()] if is_inside else None))
    return placed


def _rows(words: list[_Placed]) -> list[list[_Placed]]:
    """The words of each line."""
    rows = [words[:1]]
    for word in words[1:]:
        if _continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _continues(row: list[_Placed], placed: _Placed) -> bool:
    """Whether a word is the next of this line."""
    last = row[-1]
    a, b = last.word.cell, placed.word.cell
    gap = _gap(last.word, placed.word)
    abreast = abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) / 2
    if placed.word.starts_line and not (abreast and b.centre[0] > a.right):
        return False
    if len(row) == 1 and _is_marker(last, placed):
        return gap < _FARTHEST_MARKER
    if last.line is not None and last.line is placed.line:
        return gap < _FAR
    return gap < _APART and not _BULLET_SIGN.fullmatch(placed.word.text)


def _gap(first: PdfWord, second: PdfWord) -> float:
    """The distance between two words, in heights of their type."""
    a, b = first.cell, second.cell
    gap = max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)
    return gap / max(a.height, b.height, 1)


def _is_marker(first: _Placed, second: _Placed) -> bool:
    """Whether the first word is a list marker: a bullet sign, or a number or symbol before a found item."""
    text = first.word.text
    if _BULLET_SIGN.fullmatch(text):
        return True
    before_item = second.line is not None and second.line.label == BULLET and first.line is not second.line
    set_off = first.word.font != second.word.font or _gap(first.word, second.word) > _WIDE
    is_number = len(text) <= _LONGEST_MARKER and not text[-1].isalnum()
    is_symbol = len(text) <= _LONGEST_SYMBOL and set_off  # a symbol font's bullet reads as any letter
    return before_item and (is_number or is_symbol)


def _line(row: list[_Placed], size: tuple[int, int]) -> Line:
    """The line of these words, with the label that most of their letters were found under."""
    marker = None
    if len(row) > 1 and _is_marker(row[0], row[1]):
        marker = row[0].word
        row = row[1:]
    words: list[Word] = []
    votes: Counter[str] = Counter()
    for index, placed in enumerate(row):
        word = placed.word
        outline = _outline(word.ink, size)
        if index and word.starts_line and _gap(row[index - 1].word, word) < _TOUCHING:
            last = words.pop()
            words.append(Word(last.text + word.text, corners(Box.around(last.polygon + outline))))
        else:
            words.append(Word(word.text, outline))
        if placed.line:
            votes[placed.line.label] += len(word.text)
    label = max(votes, key=votes.__getitem__, default=TEXT)
    text = " ".join(word.text for word in words)
    return Line(
        BULLET if marker and label != TITLE else label,
        text,
        corners(Box.around(point for word in words for point in word.polygon)),
        words=words,
        marker=_outline(marker.ink, size) if marker else [],
        marker_text=marker.text if marker else "",
        score=min((placed.line.score for placed in row if placed.line), default=1.0),
        direction=_direction(text),
        wrapped=not marker and row[0].line is not None and row[0].line.wrapped,
    )


def _outline(ink: Box, size: tuple[int, int]) -> Polygon:
    """The corners of a box, clipped to the page."""
    return [[min(max(x, 0.0), size[0]), min(max(y, 0.0), size[1])] for x, y in ink.corners]
