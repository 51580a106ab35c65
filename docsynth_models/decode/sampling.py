"""The points at which a line is looked up in maps and outlines."""

from collections.abc import Sequence

import numpy as np
import shapely

from docsynth.geometry import Array
from docsynth.page import Line

_ALONG = np.linspace(0.1, 0.9, 7)  # fractions of a baseline
_LIFT = 0.5  # x-heights


def body_points(lines: Sequence[Line]) -> Array:
    """Points spread along the middle of each line's letters, as lines x points x 2.

    A line without a baseline has its centre for all of them.
    """
    points = np.empty((len(lines), len(_ALONG), 2))
    for row, line in zip(points, lines, strict=True):
        if len(line.baseline) < 2:
            row[:] = shapely.Polygon(line.polygon).centroid.coords[0]
            continue
        xs, ys = np.transpose(line.baseline)
        along = np.r_[0, np.hypot(np.diff(xs), np.diff(ys)).cumsum()]
        lift = _LIFT * line.x_height / max(along[-1], 1)
        row[:, 0] = np.interp(_ALONG * along[-1], along, xs) + lift * (ys[-1] - ys[0])
        row[:, 1] = np.interp(_ALONG * along[-1], along, ys) - lift * (xs[-1] - xs[0])
    return points
