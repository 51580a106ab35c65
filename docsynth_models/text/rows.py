"""The words of a text layer, joined into lines. A PDF may draw a line's links or tokens in any order."""

import re
from dataclasses import dataclass

import numpy as np
import shapely

from docsynth.geometry import Box
from docsynth.io.pdf import BULLET_SIGNS, PdfWord
from docsynth.labels import BULLET
from docsynth.page import Line
from docsynth_models.text.markers import EMOJI

_INSIDE = 0.3  # the fraction of a word that lies in its line
# Gaps between words, in heights of their type:
_OVERLAPPING = -0.25
_WIDE = 0.4  # more than a space
_APART = 0.56  # more than a monospaced one: ends a line if the segmenter does too
_UNSEEN_APART = 0.7  # ends a line that the segmenter has missed
_FAR = 1.4  # ends a line in any case
_FARTHEST_MARKER = 3.0

_ALIKE = 1.6  # the most by which the type of one line differs in height, unless the segmenter joins it
_USUAL_MARKER = re.compile(r"[-\N{EN DASH}\N{EM DASH}·・]|\(?(\d{1,2}|[a-z])[.)]")
_OPENING = "…“‘«([\"'"  # signs that begin a text
_LONGEST_MARKER = 5  # characters, as in "(iii)"
_LONGEST_SYMBOL = 2  # likewise


@dataclass(frozen=True, slots=True)
class Placed:
    """A word of the PDF on the segmented page."""

    word: PdfWord
    line: Line | None
    """The segmenter's line that it lies in."""
    rank: int
    """Its place in the order of drawing."""


Row = list[Placed]
"""The words of one line."""


def rows_of(words: list[PdfWord], lines: list[Line]) -> list[Row]:
    """The words of each line, with the help of the lines that a segmenter has found."""
    placed = _placed(words, lines)
    rows = [placed[:1]]
    for word in placed[1:]:
        if _is_next(rows[-1][-1].word, word.word) and _continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return _spliced(rows)


def gap(first: PdfWord, second: PdfWord) -> float:
    """The distance between two words, in heights of their type."""
    a, b = first.cell, second.cell
    distance = max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)
    return distance / max(a.height, b.height, 1)


def is_marker(first: Placed, second: Placed) -> bool:
    """Whether the first word is a list marker: a bullet sign, or a number or symbol before a found item."""
    text = first.word.text
    if text in BULLET_SIGNS:
        return True
    if second.line is None or second.line.label != BULLET or EMOJI.match(text):
        return False
    if first.line is second.line:
        return bool(_USUAL_MARKER.fullmatch(text)) and not second.line.wrapped
    set_off = first.word.font != second.word.font or gap(first.word, second.word) > _WIDE
    is_number = len(text) <= _LONGEST_MARKER and not text[-1].isalnum() and any(map(str.isalnum, text))
    is_sign = len(text) == 1 and not text.isalnum() and text not in _OPENING
    is_symbol = len(text) <= _LONGEST_SYMBOL and set_off  # a symbol font's bullet reads as any letter
    return is_number or is_sign or is_symbol


def _placed(words: list[PdfWord], lines: list[Line]) -> list[Placed]:
    """Each word with the line that it lies in the most."""
    if not lines:
        return [Placed(word, None, rank) for rank, word in enumerate(words)]
    inks = np.array([word.ink for word in words])[:, None]
    boxes = np.array([Box.around(line.polygon) for line in lines])
    sides = np.minimum(inks[..., 2:], boxes[:, 2:]) - np.maximum(inks[..., :2], boxes[:, :2])
    shared = sides.clip(0).prod(2)
    placed = []
    for rank, (word, areas) in enumerate(zip(words, shared, strict=True)):
        is_inside = areas.max() > _INSIDE * word.ink.width * word.ink.height
        placed.append(Placed(word, lines[areas.argmax()] if is_inside else None, rank))
    return placed


def _is_next(last: PdfWord, word: PdfWord) -> bool:
    """Whether a word that is drawn after another stands in its row."""
    if not (last.is_level and word.is_level):
        return not word.starts_line
    # A superscript may stand over the subscript before it.
    is_further = word.cell.left > max(last.cell.left, last.cell.right - last.cell.height)
    return _are_abreast(last, word) and (is_further or not word.starts_line)


def _are_abreast(first: PdfWord, second: PdfWord) -> bool:
    a, b = first.cell, second.cell
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) / 2


def _continues(row: Row, placed: Placed) -> bool:
    """Whether a word in the row is near enough to be the next of this line."""
    last = row[-1]
    distance = gap(last.word, placed.word)
    if len(row) == 1 and is_marker(last, placed):
        return distance < _FARTHEST_MARKER
    if last.line is not None and last.line is placed.line:
        return distance < _FAR
    apart = _APART if last.line and placed.line else _UNSEEN_APART
    return distance < apart and placed.word.text not in BULLET_SIGNS


def _spliced(rows: list[Row]) -> list[Row]:
    """Joins the parts of each line that are drawn apart, the nearest first."""
    words = [placed for row in rows for placed in row if placed.word.is_level]
    row_of = {placed.rank: row for row in rows for placed in row}
    cells = [placed.word.cell for placed in words]
    reaches = [
        Box.centred(*cell.centre, cell.width, 0).trim(right=-_FARTHEST_MARKER * cell.height) for cell in cells
    ]
    tree = shapely.STRtree(shapely.box(*np.reshape(cells, (-1, 4)).T))
    near = tree.query(shapely.box(*np.reshape(reaches, (-1, 4)).T)).T.tolist()
    pairs = [(words[a], words[b]) for a, b in near if row_of[words[a].rank] is not row_of[words[b].rank]]
    for left, right in sorted(pairs, key=lambda pair: gap(pair[0].word, pair[1].word)):
        row, other = row_of[left.rank], row_of[right.rank]
        if row is not other and _belong_together(row, left, right) and not _collide(row, other):
            row_of |= {placed.rank: row for placed in other}
            row[:] = sorted(row + other, key=lambda placed: placed.word.cell.centre[0])
            other.clear()
    return [row for row in rows if row]


def _belong_together(row: Row, left: Placed, right: Placed) -> bool:
    a, b = left.word, right.word
    if not (
        _are_abreast(a, b)
        and b.cell.centre[0] > a.cell.right
        and _continues(row[: row.index(left) + 1], right)
    ):
        return False
    is_found_as_one = left.line is not None and left.line is right.line
    is_alike = max(a.cell.height, b.cell.height) < _ALIKE * min(a.cell.height, b.cell.height)
    return is_found_as_one or (len(row) == 1 and is_marker(left, right)) or (is_alike and gap(a, b) < _WIDE)


def _collide(row: Row, other: Row) -> bool:
    """Whether some of their words lie above or upon each other."""
    return any(
        max(b.left - a.right, a.left - b.right) < _OVERLAPPING * max(a.height, b.height)
        for a in (placed.word.cell for placed in row)
        for b in (placed.word.cell for placed in other)
    )
