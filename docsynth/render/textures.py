"""Noise that is fixed to the page and not to its pixels, cut from banks that are made once a process."""

import math
from functools import cache

import cv2
import numpy as np

from docsynth.geometry import SHIFT, Array, Pixels, fixed_point
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.paint import resize

SIDE = 512
"""Of a bank, which repeats seamlessly."""
_SHUFFLES = 16


@cache
def bank(finest: float, coarsest: float, slope: float = 1.0) -> Array:
    """Noise of mean 0 and deviation 1 between two wavelengths. A slope above 1 favours the coarse."""
    frequency = np.hypot(np.fft.fftfreq(SIDE)[:, None], np.fft.rfftfreq(SIDE))
    gain = np.hypot(frequency, 1 / coarsest) ** -slope * np.exp(-((frequency * finest) ** 2))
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
    cut = bank(3, 110, 1.55)[y : y + max(1, down), x : x + max(1, across)]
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


def tiled(tile: Pixels, size: tuple[int, int], pitch: float, rng: np.random.Generator) -> Pixels:
    """Cover a width and height with a bank whose cells are `pitch` pixels, rolled anew at each repeat."""
    span = max(SIDE * pitch, 2)
    side = math.ceil(span)
    doubled = np.tile(resize(tile, side, side), (2, 2))
    rolls = (rng.random((_SHUFFLES, _SHUFFLES, 2)) * side).astype(int)
    covered = np.empty(size[::-1], np.uint8)
    for row in range(math.ceil(size[1] / span)):
        for column in range(math.ceil(size[0] / span)):
            top = round(row * span)
            left = round(column * span)
            y, x = rolls[row % _SHUFFLES, column % _SHUFFLES]
            part = covered[top : top + side, left : left + side]
            part[:] = doubled[y : y + part.shape[0], x : x + part.shape[1]]
    return covered


def stroke(pixels: Pixels, points: Array, width: float, tone: float = 255, closed: bool = False) -> None:
    """A smooth grey line. One that is thinner than OpenCV can draw is fainter instead."""
    thickness = max(1, round(width - 0.4))
    tone *= min(1, width / 1.3)
    cv2.polylines(pixels, [fixed_point(points)], closed, (tone,), thickness, cv2.LINE_AA, SHIFT)
