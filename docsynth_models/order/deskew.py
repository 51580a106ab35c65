"""Boxes as they would lie if the page were neither skewed nor curled."""

import math

import numpy as np
from numpy.polynomial.polynomial import polyvander2d

from docsynth.geometry import Array, Polygon, subdivide
from docsynth.page import Line

_ACROSS, _DOWN = 4, 2  # the degrees of the polynomial that gives the text's slope at any point
_STIFFNESS = 1e-3


def level_boxes(polygons: list[Polygon], lines: list[Line]) -> Array:
    """Left, top, right and bottom of each polygon, on a page bent so that these baselines are level."""
    if not polygons:
        return np.zeros((0, 4))
    points = np.array([point for polygon in polygons for point in polygon], float)
    starts = np.cumsum([0, *map(len, polygons[:-1])])
    if baselines := [line.baseline for line in lines if line.baseline and not turn_of(line)]:
        points = _levelled(points, baselines)
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def turn_of(line: Line) -> int:
    """0 for level text, 1 for text that runs downwards, -1 upwards."""
    if not line.baseline:
        return 0
    (x0, y0), (x1, y1) = line.baseline[0], line.baseline[-1]
    return 0 if abs(x1 - x0) >= abs(y1 - y0) else 1 if y1 > y0 else -1


def _levelled(points: Array, baselines: list[Polygon]) -> Array:
    centre, radius = (points.min(0) + points.max(0)) / 2, max(np.ptp(points, axis=0).max() / 2, 1)
    paths = (np.array([point for baseline in baselines for point in baseline]) - centre) / radius
    counts = np.array([*map(len, baselines)])
    paths, counts = subdivide(paths, counts, np.zeros(len(counts), bool), 0.1)
    steps, middles = np.diff(paths, axis=0), (paths[1:] + paths[:-1]) / 2
    along = steps[:, 0] > np.abs(steps[:, 1])
    along[counts.cumsum()[:-1] - 1] = False  # the step from one line to the next
    if not along.any():
        return points
    steps, middles = steps[along], middles[along]
    angles, weights = np.arctan2(steps[:, 1], steps[:, 0]), steps[:, 0]
    skew = float(np.average(angles, weights=weights))
    turn = np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])
    xs, ys = (middles @ turn).T
    terms = polyvander2d(xs, ys, [_ACROSS, _DOWN])
    normal = (terms.T * weights) @ terms + _STIFFNESS * np.eye(terms.shape[1])
    slope = np.linalg.solve(normal, (terms.T * weights) @ (angles - skew))
    xs, ys = ((points - centre) / radius @ turn).T
    integral = slope / np.repeat(np.arange(1, _ACROSS + 2), _DOWN + 1)
    sag = xs * (polyvander2d(xs, ys, [_ACROSS, _DOWN]) @ integral)
    return np.asarray(np.stack([xs, ys - sag], axis=1) * radius + centre)
