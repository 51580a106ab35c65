"""Geometry that readers and writers share."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np
import shapely

from docsynth.geometry import Box, Polygon, upright_box
from docsynth.page import Line, Page, Region, Word

Whole = list[tuple[int, int]]
_SHORTEST_BASELINE = 5  # pixels; kraken refuses shorter ones


def resized(page: Page, width: int, height: int) -> Page:
    """The same annotation, for a copy of the image of another size."""
    if (width, height) == (page.width, page.height):
        return page
    across, down = width / page.width, height / page.height

    def move(points: Polygon) -> Polygon:
        return [[round(x * across, 2), round(y * down, 2)] for x, y in points]

    return moved(page, move, (width, height), down)


def moved(
    page: Page, move: Callable[[Polygon], Polygon], size: tuple[int, int], zoom: float, words: bool = True
) -> Page:
    """With every point moved into an image of this size, in which the type is `zoom` times as high."""

    def move_line(line: Line) -> Line:
        return replace(
            line,
            polygon=move(line.polygon),
            baseline=move(line.baseline),
            words=[Word(word.text, move(word.polygon), word.score) for word in line.words] if words else [],
            x_height=round(line.x_height * zoom, 2),
            marker=move(line.marker),
        )

    regions = [
        Region(r.label, move(r.polygon), [*map(move_line, r.lines)], [*map(move, r.holes)], r.score)
        for r in page.regions
    ]
    return replace(page, width=size[0], height=size[1], regions=regions)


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


def whole_path(points: Polygon, page: Page) -> Whole:
    """Integer points strictly inside the image, none the same as the one before."""
    right, bottom = page.width - 1, page.height - 1
    path = [(round(x), round(y)) for x, y in points]
    if not all(0 <= x <= right and 0 <= y <= bottom for x, y in path):
        path = [(min(max(x, 0), right), min(max(y, 0), bottom)) for x, y in path]
    return [point for point, _ in groupby(path)]


def whole_outline(points: Polygon, page: Page) -> Whole:
    """A simple polygon of integer points. Rounding can fold a thin outline onto itself."""
    path = whole_path(points, page)
    if len(path) > 1 and path[0] == path[-1]:
        path = path[:-1]
    if is_simple(path):
        return path
    hull = shapely.MultiPoint(path).convex_hull
    if hull.area:
        # A pixel's margin reopens the folds; where even that fails, the hull is always simple.
        [fat, *_] = rings(shapely.LinearRing(path).buffer(1, join_style="bevel")) or rings(hull)
        path = whole_path(fat, page)
        return path if is_simple(path) else whole_path(rings(hull)[0], page)
    low = np.minimum(np.min(path, 0), (page.width - 2, page.height - 2)).clip(0)
    return [(int(x), int(y)) for x, y in Box(*low, *np.maximum(np.max(path, 0), low + 1)).corners]


def is_simple(outline: Polygon | Whole) -> bool:
    """Whether it has an area and never touches itself."""
    if box := upright_box(outline):
        return bool(box.width and box.height)
    return len(outline) > 2 and bool(shapely.is_valid(shapely.polygons(outline)))


def whole_baseline(baseline: Polygon, page: Page) -> Whole:
    """One that is too short is drawn out from its middle, in its main direction."""
    path = whole_path(baseline, page)
    if math.dist(path[0], path[-1]) >= _SHORTEST_BASELINE:
        return path
    run = np.subtract(baseline[-1], baseline[0])
    axis = np.abs(run).argmax()
    step = np.eye(2, dtype=int)[axis] * _SHORTEST_BASELINE
    last = (page.width - 1, page.height - 1) - step
    start = np.minimum(np.rint(np.mean(path, 0) - step / 2), last).clip(0)
    return [(int(x), int(y)) for x, y in (start, start + step)][:: -1 if run[axis] < 0 else 1]


def whole_box(points: Polygon, page: Page) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, on the image and at least a pixel apart."""
    xs, ys = zip(*points, strict=True)
    left, top = min(max(round(min(xs)), 0), page.width - 1), min(max(round(min(ys)), 0), page.height - 1)
    right, bottom = min(round(max(xs)), page.width), min(round(max(ys)), page.height)
    return left, top, max(right, left + 1), max(bottom, top + 1)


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
