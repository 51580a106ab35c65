"""Reading order, left to right: the page is cut into bands and columns until every block stands alone."""

import math

import numpy as np

from docsynth.geometry import Array, Polygon
from docsynth.page import Line, Region


def reading_order(regions: list[Region]) -> list[Region]:
    if not regions:
        return []
    boxes = level_boxes([r.polygon for r in regions], skew([line for r in regions for line in r.lines]))
    return [regions[i] for i in np.lexsort((boxes[:, 0], boxes[:, 1]))]


def skew(lines: list[Line]) -> float:
    """The angle of most of the text, in radians."""
    runs = np.array([np.subtract(line.baseline[-1], line.baseline[0]) for line in lines if line.baseline])
    if not len(runs) or not len(runs := runs[runs[:, 0] > np.abs(runs[:, 1])]):
        return 0.0
    return float(np.quantile(np.arctan2(*runs.T[::-1]), 0.5, weights=runs[:, 0], method="inverted_cdf"))


def level_boxes(polygons: list[Polygon], angle: float) -> Array:
    """Left, top, right and bottom of each polygon, once the page is turned back by this angle."""
    if not polygons:
        return np.zeros((0, 4))
    cos, sin = math.cos(angle), math.sin(angle)
    points = np.array([point for polygon in polygons for point in polygon]) @ [[cos, -sin], [sin, cos]]
    starts = np.cumsum([0, *map(len, polygons[:-1])])
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
