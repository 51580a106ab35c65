"""Finding lines of print in a picture, even among the details of a photograph.

A line is a level or upright row of unlike marks on a calmer ground. Lengths are in pixels of a working copy.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels

_SHRINKINGS = (1, 2, 4)  # larger type is found in smaller copies
_STROKE = np.ones((9, 9), np.uint8)  # wider than a stroke
_WORD_SPACE = np.ones((1, 11), np.uint8)
_FAINTEST = 40  # grey levels between ink and its ground
_LOWEST = 5
_TALLEST = 30
_SHORTEST = 2.2  # a line's length, in its heights
_FEWEST_STROKES = 1.2  # that cross a line's body, in each height of its length
_MOST_STROKES = 5.0
_WIDEST_GAP = 3  # between words of a line, in its heights
_GAP = 2  # between a line and the rows that show its ground
_CALM = 0.2  # the tone of those rows, as a fraction of the ink's
_REPEATING = 0.6  # the correlation with itself, shifted, from which a long row of marks is a pattern
LONG_LINE = 4
"""The length, in its heights, from which a line is hardly ever a chance likeness."""


def lines_of_print(grey: Pixels) -> list[Box]:
    """The boxes of lines, be they dark or light. One line may be found at several sizes."""
    level = list(_level_lines(grey))
    turned = _level_lines(cv2.transpose(grey))
    return level + [Box(top, left, bottom, right) for left, top, right, bottom in turned]


def _level_lines(grey: Pixels) -> Iterator[Box]:
    for shrinking in _SHRINKINGS:
        if min(grey.shape) <= shrinking * _LOWEST:
            return
        copy = cv2.resize(grey, None, fx=1 / shrinking, fy=1 / shrinking, interpolation=cv2.INTER_AREA)
        for polarity in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
            for box in _joined(_lines(cv2.morphologyEx(copy, polarity, _STROKE))):
                yield box.scaled(shrinking)


def _joined(words: Iterator[Box]) -> list[Box]:
    """Joins neighbours in a row, so that a word between them which is too short to be found is covered."""
    lines: list[Box] = []
    for word in sorted(words):
        for number, line in enumerate(lines):
            if line.top < word.centre[1] < line.bottom and word.left - line.right < _WIDEST_GAP * word.height:
                lines[number] = Box.union([line, word])
                break
        else:
            lines.append(word)
    return lines


def _lines(strokes: Pixels) -> Iterator[Box]:
    """The lines in an image of how far each pixel of a thin stroke stands out from its ground."""
    strokes = np.pad(strokes, _GAP)
    ink = ((strokes >= _FAINTEST) & (strokes > cv2.dilate(strokes, _STROKE) // 2)).astype(np.uint8)
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _WORD_SPACE))
    for left, top, width, height, _ in boxes[1:].tolist():
        if _LOWEST <= height <= _TALLEST and width >= _SHORTEST * height:
            window = slice(top - _GAP, top + height + _GAP), slice(left, left + width)
            if _is_line(strokes[window], ink[window]):
                yield Box.at(left - _GAP, top - _GAP, width, height)


def _is_line(strokes: Pixels, ink: Pixels) -> bool:
    """Whether a row of marks, given with the gaps above and below it, looks like print."""
    row = strokes[_GAP:-_GAP].astype(np.float32)
    inked = ink[_GAP:-_GAP]
    height, width = row.shape
    body = max(3, height // 3)  # the rows that most strokes cross
    crossings = np.sort((inked[:, 1:] > inked[:, :-1]).sum(1))[-body] * height / width
    if not _FEWEST_STROKES <= crossings <= _MOST_STROKES:
        return False
    if max(strokes[0].mean(), strokes[-1].mean()) > _CALM * row[inked > 0].mean():
        return False
    if width < LONG_LINE * height:
        return True
    row -= row.mean(1, keepdims=True)
    likeness = cv2.matchTemplate(row[:, height // 2 :], row[:, : width // 2], cv2.TM_CCOEFF_NORMED)
    return bool(likeness.max() < _REPEATING)
