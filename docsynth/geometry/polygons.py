"""Measuring and converting polygons."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from docsynth.geometry import Array, Box, Polygon, upright_box


def area(polygon: Polygon) -> float:
    """In square pixels."""
    return cv2.contourArea(np.array(polygon, np.float32)) if len(polygon) > 2 else 0.0


def length(path: Polygon) -> float:
    return sum(map(math.dist, path, path[1:]))


def corners(box: Box) -> Polygon:
    """A box as a polygon, clockwise from the top left."""
    return [[float(x), float(y)] for x, y in box.corners]


def shape_of(outline: Polygon, holes: Sequence[Polygon] = ()) -> BaseGeometry:
    """The area that an outline encloses, even if it crosses itself or has slits and bridges."""
    if len(outline) < 3:
        return shapely.Polygon()
    polygon = shapely.Polygon(outline, [hole for hole in holes if len(hole) > 2])
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def mitred(shape: BaseGeometry, distance: float, limit: float = 5) -> BaseGeometry:
    """A shape grown or shrunk with sharp corners. Mitres can cross, and no overlay takes such a shape."""
    moved = shapely.buffer(shape, distance, join_style="mitre", mitre_limit=limit)
    return moved if moved.is_valid else shapely.make_valid(moved, method="structure", keep_collapsed=False)


def parts_of(shape: shapely.Geometry) -> list[list[Polygon]]:
    """The outline and then the holes of each polygon in a shape, from the largest down."""
    parts = [shape] if isinstance(shape, shapely.Polygon) else shapely.get_parts(shapely.get_parts(shape))
    polygons = [part for part in parts if part.area]
    polygons.sort(key=shapely.area, reverse=True)
    return [
        [shapely.get_coordinates(ring)[:-1].tolist() for ring in (part.exterior, *part.interiors)]
        for part in polygons
    ]


def rings(shape: shapely.Geometry) -> list[Polygon]:
    """The outline and then the holes of a shape's largest polygon; nothing if it has no area."""
    return next(iter(parts_of(shape)), [])


def single_outline(shape: shapely.Geometry) -> tuple[Polygon, list[Polygon]]:
    """A shape as one outline and its holes. Several parts are joined by bridges that have no width."""
    parts = parts_of(shapely.orient_polygons(shape))
    if not parts:
        return [], []
    if len(parts) == 1:
        return parts[0][0], parts[0][1:]
    first, *others = (one_ring(outline, holes) for outline, *holes in parts)
    return _linked(first, others), []


def is_simple(outline: Sequence[Sequence[float]]) -> bool:
    """Whether it has an area and never touches itself."""
    if box := upright_box(outline):
        return bool(box.width and box.height)
    return len(outline) > 2 and bool(shapely.is_valid(shapely.polygons(outline)))


def one_ring(polygon: Polygon, holes: list[Polygon]) -> Polygon:
    """An outline that runs round its holes too, each on a slit from a corner near it."""
    if not holes:
        return polygon
    turning = shapely.LinearRing(polygon).is_ccw
    opposed = [hole[::-1] if shapely.LinearRing(hole).is_ccw == turning else hole for hole in holes]
    return _linked(polygon, opposed)


def _linked(first: Polygon, others: list[Polygon]) -> Polygon:
    """One ring that leaves the first for each of the others, and comes back the same way."""

    def nearest(points: Array, point: Array) -> int:
        return int(np.square(points - point).sum(1).argmin())

    linked = np.array(first, float)
    for other in map(np.array, others):
        # Comparing all pairs would take gigabytes for the outlines of a mask.
        arrival = nearest(other, linked[nearest(linked, other[0])])
        departure = nearest(linked, other[arrival])
        pieces = [linked[: departure + 1], other[arrival:], other[: arrival + 1], linked[departure:]]
        linked = np.concatenate(pieces)
    return list(linked.tolist())


def quadrilateral(polygon: Polygon, baseline: Polygon) -> Polygon:
    """The four corners of the tightest rectangle, clockwise from the top left as the text reads."""
    if baseline and baseline[0] != baseline[-1]:
        (x0, y0), (x1, y1) = baseline[0], baseline[-1]
        dx, dy = x1 - x0, y1 - y0
    elif upright_box(polygon):
        dx, dy = 1, 0
    else:
        angle = math.radians((cv2.minAreaRect(np.array(polygon, np.float32))[2] + 45) % 90 - 45)
        dx, dy = math.cos(angle), math.sin(angle)
    cos, sin = dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)
    upright = Box.around([(x * cos + y * sin, y * cos - x * sin) for x, y in polygon])
    return [[x * cos - y * sin, x * sin + y * cos] for x, y in upright.corners]
