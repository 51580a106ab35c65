"""Code as it was typed. A slide has no spaces or blank lines, so they are counted from the words' places."""

from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from docsynth.formats.common.spacing import is_cjk
from docsynth.formats.outline.lines import box_of, text_of
from docsynth.formats.outline.slides import UNREAD
from docsynth.geometry import Box
from docsynth.page import Line

# In columns, each as wide as one character:
_BEARING = 0.08  # between a letter's ink and its column's edge
_BEARINGS = dict.fromkeys(".,:;'`!|", 0.33) | dict.fromkeys('()[]{}"-', 0.2)
_OFF_PITCH = 0.3  # by which a word's width in a monospaced face strays from the expected, on average
_TOUCHING = 0.25  # less than any face's space
_DOUBLE_SPACED = 3.6  # rows that are further apart have a blank line between them

_IN_PHASE = 0.6  # how well the edges of words must agree on a pitch, from 0 to 1
_ENOUGH = 3  # words, to tell that a face is monospaced
_PITCHES = np.linspace(0.94, 1.06, 241)  # the multiples of a rough pitch that are tried
_NEXT_ROW = 1.5  # times the least step between rows, within which a step is an ordinary one
_MOST_SPACES = 200


class _Token(NamedTuple):
    text: str
    ink: Box

    @property
    def columns(self) -> int:
        return sum(2 if is_cjk(character) else 1 for character in self.text)

    @property
    def bearings(self) -> tuple[float, float]:
        return _BEARINGS.get(self.text[0], _BEARING), _BEARINGS.get(self.text[-1], _BEARING)

    @property
    def inked_columns(self) -> float:
        return self.columns - sum(self.bearings)

    def edges(self, pitch: float) -> tuple[float, float]:
        """Where its columns begin and end."""
        before, after = self.bearings
        return self.ink.left - before * pitch, self.ink.right + after * pitch


def listing_of(lines: list[Line]) -> str:
    """The lines of one listing, with their indentation, spaces and blank lines."""
    rows = _rows(lines)
    tokens = [sorted((t for line in row for t in _tokens(line)), key=lambda t: t.ink.left) for row in rows]
    pitch, is_monospaced = _pitch([token for row in tokens for token in row])
    margin = min(row[0].edges(pitch)[0] for row in tokens)
    texts = [_typed(row, margin, pitch, is_monospaced) for row in tokens]
    breaks = ["\n" * count for count in _line_feeds(rows, pitch)]
    return "".join(before + text for before, text in zip(["", *breaks], texts, strict=True))


def _rows(lines: list[Line]) -> list[list[Line]]:
    """From the top down, the lines that stand side by side."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: box_of(line).centre[1]):
        if rows and all(_are_abreast(box_of(line), box_of(other)) for other in rows[-1]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _are_abreast(a: Box, b: Box) -> bool:
    low, high = sorted([a, b], key=lambda box: box.height)
    slack = high.height / 4  # an underscore lies below a digit
    is_apart = not a.left < b.centre[0] < a.right and not b.left < a.centre[0] < b.right
    return is_apart and high.top - slack <= low.centre[1] <= high.bottom + slack


def _tokens(line: Line) -> list[_Token]:
    """Its words, and what was taken for its marker."""
    words = [_Token(word.text, Box.around(word.polygon)) for word in line.words if word.polygon and word.text]
    is_whole = bool(words) and "".join(word.text for word in words) == "".join(line.text.split())
    marker = [_Token(line.marker_text, Box.around(line.marker))] if line.marker and line.marker_text else []
    return marker + (words if is_whole else [_Token(text_of(line), box_of(line))])


def _pitch(tokens: list[_Token]) -> tuple[float, bool]:
    """The width of a column, and whether every character takes just that."""
    words = [token for token in tokens if token.text != UNREAD] or tokens
    rough = sum(word.ink.width for word in words) / sum(word.inked_columns for word in words) or 1
    strays = [abs(word.ink.width / rough - word.inked_columns) for word in words]
    if len(words) < _ENOUGH or fmean(strays) > _OFF_PITCH:
        return rough, False
    # Over a long indent a small error adds up. At the true pitch, the edges of all words are in phase.
    edges = np.ravel([word.edges(rough) for word in words])
    agreement = np.abs(np.exp(2j * np.pi * edges / (rough * _PITCHES[:, None])).mean(1))
    if agreement.max() < _IN_PHASE:
        return rough, False
    return rough * float(_PITCHES[agreement.argmax()]), True


def _typed(row: list[_Token], margin: float, pitch: float, is_monospaced: bool) -> str:
    text = ""
    position = margin
    for token in row:
        start, end = token.edges(pitch)
        # A PDF may break a word where its colour changes. Only even columns show that there is no space.
        is_unbroken = is_monospaced and start - position < _TOUCHING * pitch
        least = 1 if text and not is_unbroken else 0
        spaces = min(max(round((start - position) / pitch), least), _MOST_SPACES)
        text += " " * spaces + token.text
        position = end
    return text


def _line_feeds(rows: list[list[Line]], pitch: float) -> list[int]:
    """How many lines each row lies below the one before."""
    boxes = [Box.union(map(box_of, row)) for row in rows]
    steps = [below.centre[1] - above.centre[1] for above, below in pairwise(boxes)]
    if not steps:
        return []
    least = max(min(steps), median(box.height for box in boxes), 1)
    leading = median([step for step in steps if step < _NEXT_ROW * least] or [least]) or 1
    if leading > _DOUBLE_SPACED * pitch:
        leading /= 2
    return [min(max(round(step / leading), 1), _MOST_SPACES) for step in steps]
