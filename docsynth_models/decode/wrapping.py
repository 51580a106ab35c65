"""Which lines go on with the paragraph of the line above, from a layer that was painted with `wrapped`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from docsynth.geometry import Array, Box
from docsynth.page import Line
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Target

NO_LINE = -1
_ALONG = np.linspace(0.05, 0.95, 9)  # the fractions of a line at which it is looked up
_LIKELY = 0.5
_FARTHEST = 1.5  # line heights between a wrapped line and the one above


def with_wrapping(lines: list[Line], layers: Layers, targets: Sequence[Target]) -> list[Line]:
    """The lines, with `wrapped` set on those that the network takes for such and that have a line above."""
    if not (lines and targets):
        return lines
    corners = np.array([line.polygon for line in lines])
    starts, ends = corners[:, [0, 3]].mean(1), corners[:, [1, 2]].mean(1)
    points = starts[:, None] + _ALONG[:, None] * (ends - starts)[:, None]
    found = layers.at(targets[0].layer, points.reshape(-1, 2))[[target.channel for target in targets]]
    likely = found.sum(0).reshape(len(lines), -1).mean(1) > _LIKELY
    wrapped = likely & (lines_above(lines) != NO_LINE)
    return [replace(line, wrapped=flag) for line, flag in zip(lines, wrapped.tolist(), strict=True)]


def lines_above(lines: Sequence[Line]) -> Array:
    """For each line, the index of the nearest one that stands right over it, or NO_LINE."""
    boxes = np.array([Box.around(line.polygon) for line in lines])
    left, top, right, bottom = boxes.T
    middles = (top + bottom) / 2
    reaches = shapely.box(left, top - _FARTHEST * (bottom - top), right, top)
    below, above = shapely.STRtree(shapely.box(*boxes.T)).query(reaches)
    pairs = np.flatnonzero(middles[above] < top[below])
    pairs = pairs[bottom[above[pairs]].argsort()]
    nearest = np.full(len(lines), NO_LINE)
    nearest[below[pairs]] = above[pairs]  # the lowest comes last, and stays
    return nearest
