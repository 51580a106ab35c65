"""The details of a photograph that may be lettering or a logo.

A letter or two cannot be told from other details by their shape. But whatever was put there to be read has
crisp, bold edges, so those are held in doubt. Lengths are in pixels of a working copy.
"""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels

_CRISP = 60  # the change of colour across three pixels, out of 255, from which an edge may be a letter's
_BOLDER = (_CRISP, 100, 140, 180)  # among crisp details, lettering stands alone at one of these
_REACH = np.ones((11, 11), np.uint8)  # what is in doubt with an edge
_LARGEST_HOLE = 200 * 200  # such as the inside of a logo
_TILE = 100
_LETTER = (24, 170)  # the height, with the reach, of one that outlasts engraving
_LONGEST_WORD = 4  # heights
_SOLID = 0.4  # of its box, at least


def crisp_details(pixels: Pixels, where: Array) -> Iterator[Array]:
    """Convex outlines that cover all crisp edges within a mask, and the small areas that they enclose."""
    mask = cv2.dilate(((_steps(pixels) >= _CRISP) & where).astype(np.uint8), _REACH)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(1 - mask)
    mask = np.maximum(mask, (stats[:, cv2.CC_STAT_AREA] < _LARGEST_HOLE).take(labels.astype(np.intp)))
    height, width = mask.shape
    for top, left in product(range(0, height, _TILE), range(0, width, _TILE)):  # or hulls would be too wide
        tile = mask[top : top + _TILE + 1, left : left + _TILE + 1]
        contours, _ = cv2.findContours(tile, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))
        hulls = map(cv2.convexHull, contours)
        yield from (hull[:, 0] for hull in hulls if cv2.contourArea(hull) >= _REACH.size / 4)


def lone_shapes(pixels: Pixels) -> Iterator[Box]:
    """The boxes of crisp shapes that are as large as a letter or a short word, and touch no others."""
    steps = _steps(pixels)
    lowest, tallest = _LETTER
    for step in _BOLDER:
        _, _, stats, _ = cv2.connectedComponentsWithStats(
            cv2.dilate((steps >= step).astype(np.uint8), _REACH)
        )
        for left, top, width, height, area in stats[1:].tolist():
            is_word_sized = lowest <= height <= tallest and width <= _LONGEST_WORD * height
            if is_word_sized and area >= _SOLID * width * height:
                yield Box.at(left, top, width, height)


def _steps(pixels: Pixels) -> Pixels:
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    return cv2.max(red, cv2.max(green, blue))
