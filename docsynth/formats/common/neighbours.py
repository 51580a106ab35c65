"""Erasing the strokes of neighbouring lines from the straightened strip round a line."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels

# In x-heights:
_TALLEST_MARK = 0.8
_WIDEST_GAP = 1.2  # between a mark and its letter; in handwriting, accents float high
_MARKS_REACH = 0.9  # from a letter to the far side of its mark


@dataclass(frozen=True, slots=True)
class StripLayout:
    """Where a line lies in its strip, in the strip's pixels."""

    inside: Pixels
    """A mask of its outline."""
    has_marks: bool
    """Whether its text has accents, dots or other parts that float above or below the letters."""
    marked_words: Pixels | None
    """A mask of the words that have them, if the words' outlines are known."""
    waist: int
    """The row through its small letters."""
    x_height: float
    slack: int
    """How far a stroke's pale edge reaches."""


class _Strokes:
    """The connected components of a strip's ink. A choice of them is an array with a bool for each."""

    def __init__(self, ink: Pixels) -> None:
        self.count, self.numbers = cv2.connectedComponents(ink.view(np.uint8))
        self._inked = np.flatnonzero(ink)
        self._owners = self.numbers.take(self._inked).astype(np.intp)

    def areas(self, mask: Pixels | None = None) -> Array:
        """How many pixels each has, or has in the mask."""
        return np.bincount(self._owners, None if mask is None else mask.take(self._inked), self.count)

    def heights(self) -> Array:
        rows = (self._inked // self.numbers.shape[1]).astype(float)
        return np.asarray(1 - self._least(-rows) - self._least(rows))

    def distances(self, chosen: Array) -> Array:
        """How near each comes to the chosen ones."""
        distances = cv2.distanceTransform(1 - self.mask(chosen), cv2.DIST_L2, 3)
        return self._least(distances.take(self._inked).astype(float))

    def mask(self, chosen: Array) -> Pixels:
        mask = np.zeros(self.numbers.shape, np.uint8)
        mask.put(self._inked[chosen[self._owners]], 1)
        return mask

    def _least(self, values: Array) -> Array:
        least = np.full(self.count, np.inf)
        np.minimum.at(least, self._owners, values)
        return least


def without_neighbours(strip: Pixels, layout: StripLayout) -> Pixels:
    """The strip, dark on light, with all but the line's own strokes covered by the tone of its paper."""
    inside = layout.inside
    near = _grown(inside, layout.slack)
    around = _tones(strip, _grown(near, layout.slack))
    if not around[-1]:
        return strip
    # Paper is the commonest tone around the line, and ink the far end of the tones inside it.
    paper = int(np.searchsorted(around, around[-1] / 2))
    tones = _tones(strip, inside)
    darkest, lightest = np.searchsorted(tones, (0.02 * tones[-1], 0.98 * tones[-1])).tolist()
    if lightest - paper > paper - darkest:
        strip = 255 - strip
        paper = 255 - paper
        darkest = 255 - lightest
    strokes = _Strokes(strip < math.ceil((paper + darkest) / 2))

    # A stroke that misses the waist is a neighbour's if it leaves the outline, or mostly lies along it.
    areas = strokes.areas()
    letters = np.zeros(strokes.count, bool)
    letters[strokes.numbers[layout.waist][inside[layout.waist].view(bool)]] = True
    letters[0] = False  # the paper
    foreign = ~letters & ((strokes.areas(inside) < 0.5 * areas) | (strokes.areas(near) < 0.9 * areas))
    # A stroke's pale edge goes with it, but not at the cost of a stroke of ours.
    covered = _grown(strokes.mask(foreign), layout.slack) > strokes.mask(~foreign)
    kept = (near > covered).view(np.uint8)
    if layout.has_marks and letters.any() and foreign.any():
        kept |= _marks(strokes, letters, foreign, layout)
    return cv2.copyTo(strip, kept, np.full_like(strip, paper))


def _marks(strokes: _Strokes, letters: Array, foreign: Array, layout: StripLayout) -> Pixels:
    """A mask of where marks may be. To leave a neighbour's stub does less harm than to erase one."""
    if layout.marked_words is not None:
        return _grown(layout.marked_words, 1)
    heights = strokes.heights()
    # A loose outline makes the estimated x-height too large.
    x_height = min(layout.x_height, float(np.median(heights[letters])))
    # A mark that touches a neighbour is one stroke with it.
    marks = layout.inside & _grown(strokes.mask(letters), layout.slack, math.ceil(_MARKS_REACH * x_height))
    # A mark outside the outline belongs to the letters that it is nearest to.
    small = heights < _TALLEST_MARK * x_height
    if (foreign & small).any():
        limit = np.minimum(strokes.distances(foreign & ~small), _WIDEST_GAP * layout.x_height)
        stray = foreign & small & (strokes.distances(letters) < limit)
        marks |= _grown(strokes.mask(stray), layout.slack)
    return marks


def _grown(mask: Pixels, across: int, down: int | None = None) -> Pixels:
    down = across if down is None else down
    return cv2.dilate(mask, np.ones((2 * down + 1, 2 * across + 1), np.uint8))


def _tones(strip: Pixels, mask: Pixels) -> Array:
    """How many of the masked pixels are as dark as each tone, or darker."""
    return cv2.calcHist([strip], [0], mask, [256], [0, 256]).cumsum(dtype=float)
