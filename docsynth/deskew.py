"""Deskewing and dewarping of boxes: where they would lie if the page were neither turned nor curled."""

import math
from enum import Enum

import numpy as np
from numpy.polynomial.polynomial import polyvander2d

from docsynth.geometry import Array, Polygon, subdivide
from docsynth.page import Line

# The degrees in x and in y of the polynomial that gives the text's slope at any point.
_X_DEGREE = 4
_Y_DEGREE = 2
_RIDGE = 1e-3  # keeps the slope flat where there is no text
_LONGEST_STEP = 0.1  # of half the content's long side: baselines are sampled at least this often
SLANTED = math.radians(20)
"""A line that strays further from the others is a note on its own slant, and no sign of a curled page."""


class Run(Enum):
    """The way in which a line's letters follow each other on the page."""

    HORIZONTAL = "horizontal"
    DOWNWARDS = "downwards"
    UPWARDS = "upwards"


def run_of(line: Line) -> Run:
    """The way in which a line runs, by its stated direction or else by its baseline."""
    if line.direction == "ttb":
        return Run.DOWNWARDS
    if not line.baseline:
        return Run.HORIZONTAL
    (x0, y0), (x1, y1) = line.baseline[0], line.baseline[-1]
    if abs(x1 - x0) >= abs(y1 - y0):
        return Run.HORIZONTAL
    return Run.DOWNWARDS if y1 > y0 else Run.UPWARDS


def deskewed_boxes(polygons: list[Polygon], lines: list[Line]) -> Array:
    """Left, top, right and bottom of each polygon, on a page bent so that these lines are horizontal."""
    if not polygons:
        return np.zeros((0, 4))
    points = np.array([point for polygon in polygons for point in polygon], float)
    starts = np.cumsum([0, *map(len, polygons[:-1])])
    baselines = [line.baseline for line in lines if line.baseline and run_of(line) is Run.HORIZONTAL]
    if baselines:
        points = _dewarped(points, baselines)
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def _dewarped(points: Array, baselines: list[Polygon]) -> Array:
    """Turns the points by the baselines' mean angle, and takes out the sag that their slopes add up to."""
    everything = np.vstack([points, *baselines])  # which bounds the steps of a baseline that strays far
    centre = (everything.min(0) + everything.max(0)) / 2
    radius = max(np.ptp(everything, axis=0).max() / 2, 1)
    middles, steps = _steps(baselines, centre, radius)
    if not len(steps):
        return points
    angles = np.arctan2(steps[:, 1], steps[:, 0])
    usual = np.quantile(angles, 0.5, weights=steps[:, 0], method="inverted_cdf")
    weights = steps[:, 0] * (np.abs(angles - usual) < SLANTED)
    skew = float(np.average(angles, weights=weights))
    rotation = np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])

    terms = _terms(middles @ rotation)
    normal = (terms.T * weights) @ terms + _RIDGE * np.eye(terms.shape[1])
    slope = np.linalg.solve(normal, (terms.T * weights) @ (angles - skew))
    integral = slope / np.repeat(np.arange(1, _X_DEGREE + 2), _Y_DEGREE + 1)

    deskewed = (points - centre) / radius @ rotation
    deskewed[:, 1] -= deskewed[:, 0] * (_terms(deskewed) @ integral)
    return np.asarray(deskewed * radius + centre)


def _steps(baselines: list[Polygon], centre: Array, radius: float) -> tuple[Array, Array]:
    """The middle and the rightward vector of each short stretch of baseline, in radii from the centre."""
    paths = (np.array([point for baseline in baselines for point in baseline]) - centre) / radius
    counts = np.array([len(baseline) for baseline in baselines])
    paths, counts = subdivide(paths, counts, np.zeros(len(counts), bool), _LONGEST_STEP)
    middles = (paths[1:] + paths[:-1]) / 2
    steps = np.diff(paths, axis=0)
    steps[steps[:, 0] < 0] *= -1  # some tools draw the baselines of right-to-left text that way
    usable = steps[:, 0] > np.abs(steps[:, 1])
    usable[counts.cumsum()[:-1] - 1] = False  # the step from one line to the next
    return middles[usable], steps[usable]


def _terms(points: Array) -> Array:
    return np.asarray(polyvander2d(points[:, 0], points[:, 1], [_X_DEGREE, _Y_DEGREE]))
