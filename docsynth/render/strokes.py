"""Strokes of a pen: smooth paths whose width varies."""

import math
from collections.abc import Sequence

import numpy as np

from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.layout.elements import PenStroke

_STEP = 0.6  # pixels between the dabs that make a stroke
_FINEST = 0.55  # pixels; a finer stroke would vanish
_JOIN = 0.45  # the width of a stroke that runs along the nib's edge, against one that runs across it
_NIB = np.array([math.sin(0.6), math.cos(0.6)])  # the direction in which the nib leaves its broadest mark
_CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


def stroke_box(stroke: PenStroke) -> Box:
    """The box round a stroke's ink, in the layout's units."""
    path = smooth_path(stroke.points, stroke.width)
    return Box(*path.min(0), *path.max(0)).inset(-stroke.width)


def draw_stroke(coverage: Pixels, stroke: PenStroke, scale: float, origin: Point) -> None:
    """Adds a stroke to a window whose top left corner lies at `origin` on the sheet."""
    path = smooth_path(np.multiply(stroke.points, scale) - origin, _STEP)
    heading = np.gradient(path, axis=0)
    across_nib = np.abs(heading @ _NIB) / np.maximum(np.hypot(*heading.T), 1e-9)
    swell = np.sin(np.linspace(0.45, 3.1, len(path))) ** 0.6  # a pen lands more bluntly than it lifts
    fullness = swell * (_JOIN + (1 - _JOIN) * across_nib)
    widths = stroke.width * scale * (1 - stroke.taper * (1 - fullness))
    dab(coverage, path, widths, stroke.density)


def smooth_path(points: Sequence[Point] | Array, step: float) -> Array:
    """Points about a step apart on a spline through the given ones."""
    knots = np.asarray(points, float)
    knots = np.concatenate([knots[:1], knots, knots[-1:], knots[-1:]])
    lengths = np.hypot(*np.diff(knots[1:-1], axis=0).T)
    distances = np.concatenate([[0], lengths[:-1].cumsum()])
    along = np.linspace(0, distances[-1], int(1.2 * distances[-1] / step) + 2)
    piece, fraction = np.divmod(np.interp(along, distances, np.arange(len(distances))), 1)
    weights = fraction[:, None] ** np.arange(4) @ _CATMULL_ROM
    neighbours = knots[piece.astype(np.intp)[:, None] + np.arange(4)]
    return np.asarray(np.einsum("nk,nkd->nd", weights, neighbours))


def dab(coverage: Pixels, centres: Array, widths: Array, density: float = 1.0) -> None:
    """Adds a round dot of ink of each width at each centre."""
    widths = np.maximum(widths, _FINEST).astype(np.float32)[:, None, None]
    reach = math.ceil(widths.max() / 2)
    pixels = np.floor(centres).astype(np.intp)[..., None] + np.arange(-reach, reach + 1)
    squares = np.square(pixels + 0.5 - centres[..., None], dtype=np.float32)
    distances = np.sqrt(squares[:, 0, None, :] + squares[:, 1, :, None])
    ink = np.minimum(widths / 2 + 0.5 - distances, np.minimum(widths, 1))
    dot, row, column = np.nonzero(ink > 0)
    xs = pixels[dot, 0, column]
    ys = pixels[dot, 1, row]
    inside = (xs >= 0) & (xs < coverage.shape[1]) & (ys >= 0) & (ys < coverage.shape[0])
    levels = (ink[dot, row, column] * (255 * density)).astype(np.uint8)
    np.maximum.at(coverage, (ys[inside], xs[inside]), levels[inside])
