"""A ribbon's ink: moved through its mesh, and given the widths and the density of its strokes."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.colour import Colour
from docsynth.geometry import Array, Pixels
from docsynth.randomness import array_stream
from docsynth.render.paint import multiply, overlap
from docsynth.render.writing.motion import Motion
from docsynth.render.writing.ribbons import Ribbon

_RESAMPLING = 0.5  # the deviation of the blur that rasterising and resampling come to, in pixels
_HAIRLINE = 0.6  # of a usual stroke's darkness when blurred; a fainter stroke stays faint
_FINEST = 0.7  # pixels; a finer stroke that is pale as well could not be read
_STEPS = 50  # into which the width of the font's strokes is divided
_TOOTH = 128  # pixels after which the paper's grain repeats


class Inked(NamedTuple):
    """Images of one size, whose first row is the mesh's."""

    coverages: dict[Colour, Pixels]
    density: Pixels
    palest: float
    """The density of the palest words, from 0 to 1."""
    top: float
    """Of the first row, down from the ribbon's baseline."""


def ink_ribbon(ribbon: Ribbon, motion: Motion) -> Inked:
    """The coverage of each colour, and the density of all."""
    glyphs = ribbon.glyphs
    top = min([glyphs.line_boxes[:, 1].min(), *(addition.top for addition in motion.additions)])
    ends = (addition.top + len(addition.coverage) for addition in motion.additions)
    height = max([glyphs.line_boxes[:, 3].max(), *ends]) - top
    x = _enlarged(motion.x - np.float32(0.5), ribbon)
    y = _enlarged(motion.y - np.float32(top + 0.5), ribbon)

    coverages = {}
    colours = [run.style.colour for run in glyphs.runs]
    for colour in dict.fromkeys(colours):
        is_chosen = np.array([other == colour for other in colours])
        straight = glyphs.stamp(np.flatnonzero(is_chosen[glyphs.run_of]), 0, top, ribbon.edges[-1], height)
        for addition in motion.additions:
            if is_chosen[addition.run]:
                under, over = overlap(straight, addition.coverage, addition.left, addition.top - top)
                np.maximum(under, over, out=under)
        coverages[colour] = _restroked(cv2.remap(straight, x, y, cv2.INTER_LINEAR), ribbon, motion)

    density = _enlarged(cv2.convertScaleAbs(motion.density, alpha=255), ribbon)
    if motion.grain:
        multiply(density, _grain(density.shape, motion.grain), density)
    palest = np.quantile(motion.density[len(motion.rows) // 2], 0.05) * (1 - 0.25 * motion.grain)
    return Inked(coverages, density, float(palest), motion.rows[0] * ribbon.cell)


def _enlarged(mesh: Array, ribbon: Ribbon) -> Array:
    """Values at the nodes, as values at the pixels."""
    cell = max(ribbon.cell, 1e-3)
    return cv2.resize(mesh, None, fx=cell, fy=cell)


def _restroked(coverage: Pixels, ribbon: Ribbon, motion: Motion) -> Pixels:
    """Draws each stroke anew about its ridge, so that however thin it is made, it never breaks.

    The strokes are blurred, and their new edges lie where the blur has fallen to a fraction of the ridge's.
    """
    across, down = motion.rounding
    size = 2 * math.ceil(1.7 * across) + 1, 2 * math.ceil(1.7 * down) + 1
    soft = cv2.GaussianBlur(coverage, size, across, sigmaY=down)
    deviation = math.hypot((across + down) / 2, _RESAMPLING)
    own = ribbon.stroke
    faintest = 255 * _HAIRLINE * math.erf(own / deviation / math.sqrt(8))
    ridge = cv2.max(cv2.dilate(soft, np.ones(size[::-1], np.uint8)), (max(faintest, 1),))

    steepness = max(1.6, 1.9 * deviation)
    starts, widths = _widths_by_start(own, deviation, steepness)
    table = np.interp(np.hypot(np.arange(256) / _STEPS * own, _FINEST), widths, 255 * starts).astype(np.uint8)
    start = cv2.LUT(cv2.convertScaleAbs(motion.widths, alpha=_STEPS / own), table)
    share = cv2.divide(soft, ridge, scale=255)
    cv2.subtract(share, _enlarged(start, ribbon), share)
    ink = cv2.convertScaleAbs(share, share, steepness)
    return cv2.GaussianBlur(ink, (0, 0), motion.blur) if motion.blur > 0.3 else ink


def _widths_by_start(own: float, deviation: float, steepness: float) -> tuple[Array, Array]:
    """Fractions of the ridge at which ink may begin, and the rising widths that they give a stroke."""
    step = (own / 2 + 3 * deviation) / 20
    reaches = (np.arange(20) + 0.5) * step
    spread = deviation * math.sqrt(2)
    profile = np.array([math.erf((own / 2 - x) / spread) + math.erf((own / 2 + x) / spread) for x in reaches])
    starts = np.linspace(1 - 0.7 / steepness, 0.04, 12)
    ink = np.clip((profile / profile[0] - starts[:, None]) * steepness, 0, 1)
    return starts, 2 * step * ink.sum(1)


@cache
def _tooth() -> Pixels:
    noise = cv2.GaussianBlur(array_stream("tooth").standard_normal((_TOOTH, 5 * _TOOTH)), (0, 0), 0.6)
    return np.asarray(np.clip(90 + 80 * noise / noise.std(), 0, 255), np.uint8)


def _grain(shape: tuple[int, ...], amount: float) -> Pixels:
    """The share of the ink that the paper takes at each pixel."""
    taken = cv2.convertScaleAbs(_tooth(), alpha=-0.7 * amount, beta=255)
    repeats = shape[0] // taken.shape[0] + 1, shape[1] // taken.shape[1] + 1
    return np.tile(taken[: shape[0]], repeats)[: shape[0], : shape[1]]
