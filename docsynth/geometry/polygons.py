"""Measuring and converting polygons."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from docsynth.geometry import Box, Polygon, upright_box


def area(polygon: Polygon) -> float:
    return cv2.contourArea(np.array(polygon, np.float32)) if len(polygon) > 2 else 0.0


def length(path: Polygon) -> float:
    return sum(map(math.dist, path, path[1:]))


def corners(box: Box) -> Polygon:
    return [[float(x), float(y)] for x, y in box.corners]


def rings(shape: shapely.Geometry) -> list[Polygon]:
    """The outline and then the holes of a shape's largest polygon; nothing if it has no area."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    if not shapely.area(parts).any():
        return []
    largest = parts[shapely.area(parts).argmax()]
    return [shapely.get_coordinates(ring)[:-1].tolist() for ring in (largest.exterior, *largest.interiors)]


def is_simple(outline: Sequence[Sequence[float]]) -> bool:
    """Whether it has an area and never touches itself."""
    if box := upright_box(outline):
        return bool(box.width and box.height)
    return len(outline) > 2 and bool(shapely.is_valid(shapely.polygons(outline)))


def one_ring(polygon: Polygon, holes: list[Polygon]) -> Polygon:
    """For formats without holes: each hangs on a slit from the nearest corner."""
    points = list(polygon)
    for hole in holes:
        if shapely.LinearRing(hole).is_ccw == shapely.LinearRing(polygon).is_ccw:
            hole = hole[::-1]
        distances = np.linalg.norm(np.array(points)[:, None] - np.array(hole), axis=2)
        outer, inner = np.unravel_index(distances.argmin(), distances.shape)
        points[outer:outer] = [points[outer], *hole[inner:], *hole[: inner + 1]]
    return points


def quadrilateral(polygon: Polygon, baseline: Polygon) -> Polygon:
    """The four corners of the tightest rectangle, clockwise from the top left as the text reads."""
    if baseline and baseline[0] != baseline[-1]:
        dx, dy = baseline[-1][0] - baseline[0][0], baseline[-1][1] - baseline[0][1]
    elif upright_box(polygon):
        dx, dy = 1, 0
    else:
        angle = math.radians((cv2.minAreaRect(np.array(polygon, np.float32))[2] + 45) % 90 - 45)
        dx, dy = math.cos(angle), math.sin(angle)
    cos, sin = dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)
    level = Box.around([(x * cos + y * sin, y * cos - x * sin) for x, y in polygon])
    return [[x * cos - y * sin, x * sin + y * cos] for x, y in level.corners]
