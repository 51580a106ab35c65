"""A picture before it is cut: tones, contours and the run of the hatching. Lengths are in its own pixels."""

import math
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.randomness import array_stream

_NOISE_SIDE = 512
_NOISE_GRAIN = 8


class Piece(NamedTuple):
    """One thing in a drawing, as planes of one size."""

    mask: Pixels
    tone: Pixels
    contours: Pixels


@dataclass(slots=True)
class Drawing:
    """Three planes of one size, which does not depend on the page's resolution."""

    tone: Pixels
    """0 for bare paper, 255 for black."""
    contours: Pixels
    phase: Array
    """Distance across the hatching."""
    crop: Box | None = None
    """If it shows a photograph, which part, in fractions of it."""

    @staticmethod
    def blank(width: int, height: int) -> "Drawing":
        """Bare paper."""
        tone, contours = np.zeros((2, height, width), np.uint8)
        return Drawing(tone, contours, np.zeros((height, width), np.float32))

    def lay(self, piece: Piece, left: int, top: int, angle: float, relief: float) -> None:
        """Covers what is behind with a piece of its own hatching, which its shading bends by `relief`."""
        height, width = self.tone.shape
        rows = slice(max(top, 0), min(top + piece.mask.shape[0], height))
        columns = slice(max(left, 0), min(left + piece.mask.shape[1], width))
        if rows.stop <= rows.start or columns.stop <= columns.start:
            return
        visible = slice(rows.start - top, rows.stop - top), slice(columns.start - left, columns.stop - left)
        mask, tone, contours = (plane[visible] for plane in piece)
        down, across = (np.arange(side, dtype=np.float32) for side in mask.shape)
        phase = cv2.blur(tone, (9, 9)) * np.float32(relief / 255)
        phase += down[:, None] * math.cos(angle)
        phase += across * math.sin(angle)
        for plane, values in ((self.tone, tone), (self.contours, contours), (self.phase, phase)):
            cv2.copyTo(values, mask, plane[rows, columns])

    def keep(self, mask: Pixels) -> None:
        """Erases what is outside a mask."""
        self.tone = cv2.min(self.tone, mask)
        self.contours = cv2.min(self.contours, mask)


@cache
def _noise() -> Pixels:
    coarse = array_stream("folds").random((_NOISE_SIDE // _NOISE_GRAIN,) * 2, np.float32)
    noise = cv2.resize(coarse, (_NOISE_SIDE, _NOISE_SIDE), interpolation=cv2.INTER_CUBIC)
    return np.asarray(np.clip(noise * 255, 0, 255), np.uint8)


def mottle(rng: Random, width: int, height: int, across: float, down: float) -> Pixels:
    """Smooth noise with features of about this size, for drapery, bark, clouds and furrows."""
    columns, rows = (min(500, max(4, int(_NOISE_GRAIN * n))) for n in (width / across, height / down))
    x, y = rng.randrange(_NOISE_SIDE - columns), rng.randrange(_NOISE_SIDE - rows)
    return cv2.resize(_noise()[y : y + rows, x : x + columns], (width, height))


def graded(values: Pixels, gain: float, offset: float) -> Pixels:
    """The values times `gain` plus `offset`, kept within 0 and 255."""
    return cv2.addWeighted(values, gain, values, 0, offset)


def over(values: Pixels, threshold: int) -> Pixels:
    """255 where the values are over a threshold, and else 0."""
    return cv2.threshold(values, threshold, 255, cv2.THRESH_BINARY)[1]


def edges(tone: Pixels, threshold: int) -> Pixels:
    """The contours of a picture."""
    return cv2.Canny(tone, threshold, 2.5 * threshold)


def square(side: int) -> Pixels:
    """A kernel for eroding and dilating."""
    return np.ones((side, side), np.uint8)
