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
from docsynth.render.writing.motion import Motion, Words, straight_boxes
from docsynth.render.writing.ribbons import Ribbon

_RESAMPLING = 0.5  # the deviation of the blur that rasterising and resampling come to, in pixels
_HAIRLINE = 0.45  # of a usual stroke's darkness when blurred; a fainter stroke stays faint
_FINEST = 0.7  # pixels; a finer stroke that is pale as well could not be read
_TRACE = 18  # coverage out of 255; less is left out, so that all ink lies in the words' boxes
_LANES = 16  # pixels that OpenCV resamples at once; what is left over of a row takes it far longer
_STEPS = 50  # into which the width of the font's strokes is divided
_TOOTH = 128, 640  # rows and columns after which the paper's grain repeats


class Inked(NamedTuple):
    """Images of one size, whose first row is the mesh's."""

    coverages: dict[Colour, Pixels]
    density: Pixels
    palest: float
    """How dark the faintest words look, from 0 to 1."""


def ink_ribbon(ribbon: Ribbon, motion: Motion, words: Words) -> Inked:
    """The coverage of each colour, and the density of all."""
    boxes = straight_boxes(ribbon, motion.additions)
    top = boxes[:, 1].min()
    x = _enlarged(motion.x - np.float32(0.5), ribbon)
    y = _enlarged(motion.y - np.float32(top + 0.5), ribbon)

    coverages = {}
    colours = [run.style.colour for run in ribbon.glyphs.runs]
    for colour in dict.fromkeys(colours):
        is_chosen = np.array([other == colour for other in colours])
        straight = _straight(ribbon, motion, is_chosen, top, boxes[:, 3].max())
        moved = _resampled(straight, x, y, words.reaches[np.unique(words.of_runs[is_chosen])])
        coverages[colour] = _restroked(moved, ribbon, motion)

    density = _enlarged(cv2.convertScaleAbs(motion.density, alpha=255), ribbon)
    if motion.grain:
        multiply(density, _grain(density.shape, motion.grain), density)
    return Inked(coverages, density, _palest(motion))


def _palest(motion: Motion) -> float:
    """How dark the faintest words look. Strokes that are fine or blurred look paler than their ink."""
    row = len(motion.rows) // 2
    blur = math.hypot(motion.blur, _RESAMPLING)
    fullness = np.clip(np.hypot(motion.widths[row], _FINEST) / (2.8 * blur), 0, 1)
    darkness = np.sort(motion.density[row] * fullness)
    return float(darkness[len(darkness) // 20]) * (1 - 0.25 * motion.grain)


def _enlarged(mesh: Array, ribbon: Ribbon) -> Array:
    """Values at the nodes, as values at the pixels."""
    return cv2.resize(mesh, None, fx=ribbon.cell, fy=ribbon.cell)


def _straight(ribbon: Ribbon, motion: Motion, is_chosen: Array, top: int, bottom: int) -> Pixels:
    """The coverage of the chosen runs before they are moved."""
    glyphs = ribbon.glyphs
    coverage = glyphs.stamp(np.flatnonzero(is_chosen[glyphs.run_of]), 0, top, ribbon.edges[-1], bottom - top)
    for addition in motion.additions:
        if is_chosen[addition.run]:
            under, over = overlap(coverage, addition.coverage, addition.left, addition.top - top)
            np.maximum(under, over, out=under)
    return coverage


def _resampled(straight: Pixels, x: Array, y: Array, boxes: Array) -> Pixels:
    """The ink at these places. Most of a ribbon is blank, so it is looked for only in the boxes."""
    moved = np.zeros(x.shape, np.uint8)
    for left, top, right, bottom in boxes.tolist():
        window = slice(top, bottom), slice(left, right + (left - right) % _LANES)
        cv2.remap(straight, x[window], y[window], cv2.INTER_LINEAR, moved[window])
    return moved


def _restroked(coverage: Pixels, ribbon: Ribbon, motion: Motion) -> Pixels:
    """Draws each stroke anew about its ridge, so that it stays a stroke however thin it is made.

    The strokes are blurred, and their new edges lie where the blur has fallen to a fraction of the ridge's.
    """
    size = 2 * math.ceil(1.5 * motion.rounding) + 1
    soft = cv2.GaussianBlur(coverage, (size, size), motion.rounding)
    deviation = math.hypot(motion.rounding, _RESAMPLING)
    own = ribbon.stroke
    faintest = math.ceil(255 * _HAIRLINE * math.erf(own / deviation / math.sqrt(8)))
    ridge = cv2.dilate(soft, np.ones((size, size), np.uint8))
    cv2.max(ridge, np.full_like(ridge, faintest), ridge)
    steepness = max(2, 2.2 * deviation)
    sinking = 0.65 * motion.nib / steepness  # of the joins, under the ridge of the downstrokes
    if motion.nib:
        downstrokes = cv2.erode(soft, _downstroke(ribbon.x_height, motion.slant))
        cv2.addWeighted(soft, 1 - sinking, downstrokes, sinking, 0, soft)

    latest = 1 - max(0.9 / steepness, sinking + 0.5 / steepness)  # any later, and strokes would vanish
    starts = np.linspace(latest, 0.04, 12)
    widths = _widths(own, deviation, steepness, starts)
    table = np.interp(np.hypot(np.arange(256) / _STEPS * own, _FINEST), widths, 255 * starts).astype(np.uint8)
    start = cv2.LUT(cv2.convertScaleAbs(motion.widths, alpha=_STEPS / own), table)
    share = cv2.divide(soft, ridge, soft, 255)
    cv2.subtract(share, _enlarged(start, ribbon), share)
    ink = cv2.convertScaleAbs(share, share, steepness)
    cv2.max(ink, _crossbars(coverage, own), ink)
    if motion.blur > 0.3:
        cv2.GaussianBlur(ink, (0, 0), motion.blur, ink)
    return cv2.threshold(ink, _TRACE, 0, cv2.THRESH_TOZERO, ink)[1]


def _crossbars(coverage: Pixels, stroke: float) -> Pixels:
    """A trace of the fine level strokes. Beside a broad one they have no ridge, and an e would become a c."""
    thicker = np.ones((2 * max(1, round(stroke / 3)) + 1, 1), np.uint8)
    bars = cv2.morphologyEx(coverage, cv2.MORPH_TOPHAT, thicker)
    return cv2.convertScaleAbs(bars, bars, 0.7)


def _downstroke(x_height: float, slant: float) -> Pixels:
    """A kernel that fits into a stroke only if that runs as the stems do."""
    reach = max(1, round(0.13 * x_height))
    across = round(reach * min(max(slant, -1), 1))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
    kernel[reach, reach] = kernel[0, reach + across] = kernel[-1, reach - across] = 1
    return kernel


def _widths(own: float, deviation: float, steepness: float, starts: Array) -> Array:
    """The widths of a blurred stroke whose ink begins at these fractions of its ridge."""
    step = (own / 2 + 3 * deviation) / 20
    reaches = [(number + 0.5) * step for number in range(20)]
    spread = deviation * math.sqrt(2)
    profile = np.array([math.erf((own / 2 - x) / spread) + math.erf((own / 2 + x) / spread) for x in reaches])
    ink = np.clip((profile / profile[0] - starts[:, None]) * steepness, 0, 1)
    return np.asarray(2 * step * ink.sum(1))


@cache
def _tooth() -> Pixels:
    noise = cv2.GaussianBlur(array_stream("tooth").standard_normal(_TOOTH), (0, 0), 0.6)
    return np.asarray(np.clip(90 + 80 * noise / noise.std(), 0, 255), np.uint8)


def _grain(shape: tuple[int, ...], amount: float) -> Pixels:
    """The share of the ink that the paper takes at each pixel."""
    height, width = shape
    taken = cv2.convertScaleAbs(_tooth()[:height], alpha=-0.7 * amount, beta=255)
    return np.tile(taken, (math.ceil(height / len(taken)), math.ceil(width / _TOOTH[1])))[:height, :width]
