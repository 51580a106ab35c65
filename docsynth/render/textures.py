"""Noise that is fixed to the page and not to its pixels, cut from banks that are made once a process."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

import cv2
import numpy as np

from docsynth.geometry import SHIFT, Array, Pixels, fixed_point
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.paint import resize

SIDE = 512
"""Of a bank, which repeats seamlessly."""
CLOUD = 3, 110, 1.55
"""The wavelengths and the slope of the bank of smooth noise. A billow is some 50 cells wide."""
_SHUFFLES = 16


@cache
def bank(finest: float, coarsest: float, slope: float = 1.0) -> Array:
    """Noise of mean 0 and deviation 1 between two wavelengths. A slope above 1 favours the coarse."""
    down, across = (axis.astype(np.float32) for axis in (np.fft.fftfreq(SIDE), np.fft.rfftfreq(SIDE)))
    squares = down[:, None] ** 2 + across**2  # of the frequencies
    gain = np.exp(-slope / 2 * np.log(squares + coarsest**-2) - squares * finest**2)
    gain[0, 0] = 0
    white = array_stream("bank", finest, coarsest).standard_normal((SIDE, SIDE))
    noise = np.fft.irfft2(np.fft.rfft2(white) * gain)
    return np.asarray(noise / noise.std(), np.float32)


def levels(field: Array, gain: float = 1.0, offset: float = 0.0) -> Pixels:
    """`field * gain + offset`, clipped to 8 bits."""
    return cv2.addWeighted(field, gain, field, 0, offset, dtype=cv2.CV_8U)


def patch(rng: np.random.Generator, across: int, down: int, size: tuple[int, int]) -> Array:
    """So many cells of cloud, as an array of this width and height. A billow is some 50 cells wide."""
    x, y = (int(rng.random() * (SIDE - cells)) for cells in (across, down))
    cut = bank(*CLOUD)[y : y + max(1, down), x : x + max(1, across)]
    return cv2.resize(cut[:: rng.choice((1, -1))], size)


def clouds(canvas: Canvas, rng: np.random.Generator, billows: float) -> Array:
    """Cloud in the tint's shape, with up to ten billows along the sheet's long side."""
    columns, rows = canvas.cells
    step = 50 * billows / max(columns, rows)
    return patch(rng, round(columns * step), round(rows * step), (columns, rows))


def wobble(rng: np.random.Generator, count: int, billows: float) -> Array:
    """Cloud along a line."""
    return np.asarray(patch(rng, round(50 * billows), 1, (count, 1))[0])


def blob(rng: np.random.Generator, roughness: float) -> Array:
    """The points of an uneven circle of radius 1 round the origin."""
    angles = np.linspace(0, math.tau, 40, endpoint=False)
    waves = np.arange(2, 9)[:, None]
    swell = (np.sin(waves * angles + rng.uniform(0, math.tau, waves.shape)) * rng.normal(0, 2 / waves)).sum(0)
    return np.asarray(
        np.stack([np.cos(angles), np.sin(angles)], 1) * np.exp(roughness * np.tanh(swell))[:, None]
    )


class Tiling:
    """An endless surface of a bank whose cells are `pitch` pixels, rolled anew at each repeat.

    Like an image, it is indexed by a window. Only that window is made.
    """

    def __init__(self, tile: Pixels, pitch: float, rng: np.random.Generator) -> None:
        self._span = max(SIDE * pitch, 2)
        side = math.ceil(self._span)
        self._tile = resize(tile, side, side)
        self._rolls = (rng.random((_SHUFFLES, _SHUFFLES, 2)) * side).astype(int)

    def __getitem__(self, window: tuple[slice, slice]) -> Pixels:
        rows, columns = window
        covered = np.empty((rows.stop - rows.start, columns.stop - columns.start), np.uint8)
        for row, column in product(self._repeats(rows), self._repeats(columns)):
            y, x = self._rolls[row % _SHUFFLES, column % _SHUFFLES].tolist()
            for down, across in product(self._pieces(rows, row, y), self._pieces(columns, column, x)):
                covered[down[0], across[0]] = self._tile[down[1], across[1]]
        return covered

    def over(self, pixels: Pixels) -> Pixels:
        """As much of it as covers these pixels."""
        return self[0 : pixels.shape[0], 0 : pixels.shape[1]]

    def _repeats(self, part: slice) -> range:
        return range(int(part.start / self._span), math.ceil(part.stop / self._span))

    def _pieces(self, part: slice, repeat: int, roll: int) -> Iterator[tuple[slice, slice]]:
        """Along one axis, where each piece of a rolled repeat lies in the part, and where in the tile."""
        side = len(self._tile)
        start, end = round(repeat * self._span), round((repeat + 1) * self._span)
        for origin in (start - roll, start - roll + side):
            first = max(start, part.start, origin)
            last = min(end, part.stop, origin + side)
            if first < last:
                yield slice(first - part.start, last - part.start), slice(first - origin, last - origin)


def stroke(pixels: Pixels, points: Array, width: float, tone: float = 255, closed: bool = False) -> None:
    """A smooth grey line. One that is thinner than OpenCV can draw is fainter instead."""
    thickness = max(1, round(width - 0.4))
    tone *= min(1, width / 1.3)
    cv2.polylines(pixels, [fixed_point(points)], closed, (tone,), thickness, cv2.LINE_AA, SHIFT)
