"""Finding lines of print on a background, where they would be text without labels.

A line is a long, level row of unlike marks on a calm ground. Lengths are in pixels of a working copy.
"""

import cv2
import numpy as np

from docsynth.geometry import Pixels

WORKING_SIDE = 1200
_SHRINKINGS = (1, 2, 4)  # larger type is found in smaller copies
_STROKE = np.ones((9, 9), np.uint8)  # wider than a stroke
_WORD_SPACE = np.ones((1, 11), np.uint8)
_FAINTEST = 40  # grey levels between ink and its ground
_LOWEST, _TALLEST = 5, 30
_SHORTEST = 4  # a line's length, in its heights
_FEWEST_STROKES, _MOST_STROKES = 1.2, 5.0  # that cross a line's body, in each height of its length
_GAP = 2  # between a line and the rows that show its ground
_CALM = 0.2  # the tone of those rows, as a share of the ink's
_REPEATING = 0.6  # the correlation with itself, shifted, from which a row of marks is a pattern
_ENOUGH = 20  # the length of all lines, in their heights: about seven words


def holds_print(pixels: Pixels) -> bool:
    """Of RGB or RGBA pixels no larger than `WORKING_SIDE`. The print may be dark or light."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if pixels.shape[2] == 4:  # as it shows on white
        grey = 255 - cv2.multiply(255 - grey, pixels[..., 3], scale=1 / 255)
    copies = (
        cv2.resize(grey, None, fx=1 / shrinking, fy=1 / shrinking, interpolation=cv2.INTER_AREA)
        for shrinking in _SHRINKINGS
        if min(grey.shape) > shrinking * _LOWEST
    )
    return any(
        _length_of_lines(cv2.morphologyEx(copy, polarity, _STROKE)) >= _ENOUGH
        for copy in copies
        for polarity in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )


def _length_of_lines(marks: Pixels) -> float:
    """`marks` is how far each pixel of a thin stroke stands out from its ground."""
    marks = np.pad(marks, _GAP)
    ink = ((marks >= _FAINTEST) & (marks > cv2.dilate(marks, _STROKE) // 2)).astype(np.uint8)
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _WORD_SPACE))
    length = 0.0
    for left, top, width, height, _ in boxes[1:].tolist():
        if _LOWEST <= height <= _TALLEST and width >= _SHORTEST * height:
            window = slice(top - _GAP, top + height + _GAP), slice(left, left + width)
            length += width / height * _is_line(marks[window], ink[window])
    return length


def _is_line(marks: Pixels, ink: Pixels) -> bool:
    """Of a row of marks with the gaps above and below it."""
    row, own = marks[_GAP:-_GAP].astype(np.float32), ink[_GAP:-_GAP]
    height, width = row.shape
    body = max(3, height // 3)  # the rows that most strokes cross
    strokes = np.sort((own[:, 1:] > own[:, :-1]).sum(1))[-body] * height / width
    if not _FEWEST_STROKES <= strokes <= _MOST_STROKES:
        return False
    if max(marks[0].mean(), marks[-1].mean()) > _CALM * row[own > 0].mean():
        return False
    row -= row.mean(1, keepdims=True)
    likeness = cv2.matchTemplate(row[:, height // 2 :], row[:, : width // 2], cv2.TM_CCOEFF_NORMED)
    return bool(likeness.max() < _REPEATING)
