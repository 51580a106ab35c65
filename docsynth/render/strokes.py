"""Strokes of a pen: smooth paths whose width varies."""

import math
from collections.abc import Sequence

import numpy as np

from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.layout.elements import PenStroke

_STEP = 0.7  # pixels between the dabs that make a stroke
_FINEST = 0.55  # pixels; a finer stroke would vanish
_JOIN = 0.45  # the width of a stroke that runs along the nib's edge, against one that runs across it
_NIB = np.array([math.sin(0.6), math.cos(0.6)])  # the direction in which the nib leaves its broadest mark
_CATMULL_ROM = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
_PIECES = 16  # of a spline, between two of its points
_WEIGHTS = (np.vander(np.arange(_PIECES) / _PIECES, 4, increasing=True) @ _CATMULL_ROM).T


def stroke_box(stroke: PenStroke) -> Box:
    """The box round a stroke's ink, in the layout's units."""
    xs, ys = _spline(stroke.points)
    return Box(xs.min(), ys.min(), xs.max(), ys.max()).inset(-stroke.width)


def draw_stroke(coverage: Pixels, stroke: PenStroke, scale: float, origin: Point) -> None:
    """Adds a stroke to a window whose top left corner lies at `origin` on the sheet."""
    path = _spline(stroke.points) * scale - np.array(origin)[:, None]
    steps = np.diff(path)
    lengths = np.hypot(*steps) + 1e-9
    distances = np.concatenate([[0], lengths.cumsum()])
    broadest = stroke.width * scale
    along = np.linspace(0, distances[-1], int(distances[-1] / max(_STEP, broadest / 4)) + 2)
    xs, ys = (np.interp(along, distances, coordinate) for coordinate in path)

    across_nib = np.interp(along, distances[1:] - lengths / 2, np.abs(_NIB @ steps) / lengths)
    swell = np.sin(0.45 + 2.65 * along / distances[-1]) ** 0.6  # a pen lands more bluntly than it lifts
    fullness = swell * (_JOIN + (1 - _JOIN) * across_nib)
    _dab(coverage, xs, ys, broadest * (1 - stroke.taper * (1 - fullness)), stroke.density)


def _spline(points: Sequence[Point]) -> Array:
    """The xs and the ys of many points on a smooth path through the given ones."""
    knots = np.array([points[0], *points, points[-1], points[-1]], float).T
    neighbours = knots[:, np.arange(len(points))[:, None] + np.arange(4)]
    return np.asarray((neighbours @ _WEIGHTS).reshape(2, -1)[:, : max(2, 1 + _PIECES * (len(points) - 1))])


def _dab(coverage: Pixels, xs: Array, ys: Array, widths: Array, density: float) -> None:
    """Adds a round dot of ink of each width at each point."""
    height, width = coverage.shape
    widths = np.maximum(widths, _FINEST, dtype=np.float32)
    side = math.ceil(widths.max()) + 1
    offsets = np.arange(side)[:, None]
    columns, rows = (np.rint(centres - side / 2).astype(np.intp) + offsets for centres in (xs, ys))
    across = np.where((columns >= 0) & (columns < width), columns + 0.5 - xs, side).astype(np.float32)
    down = np.where((rows >= 0) & (rows < height), rows + 0.5 - ys, side).astype(np.float32)
    distances = np.sqrt(np.square(down)[:, None] + np.square(across))
    ink = np.minimum(np.maximum((widths + 1) / 2 - distances, 0), np.minimum(widths, 1)) * (255 * density)
    places = (rows.clip(0, height - 1) * width)[:, None] + columns.clip(0, width - 1)
    np.maximum.at(coverage.reshape(-1), places.ravel(), ink.astype(np.uint8).ravel())
