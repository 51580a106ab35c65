"""A Page's shapes as label files need them: scaled to an image, and in integer pixels."""

import math
from itertools import groupby

import numpy as np
import shapely

from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import is_simple, rings
from docsynth.page import Page

IntPoints = list[tuple[int, int]]
_SHORTEST_BASELINE = 5  # pixels; kraken refuses shorter ones


def resized(page: Page, width: int, height: int) -> Page:
    """The same annotation, for a copy of the image of another size."""
    if (width, height) == (page.width, page.height):
        return page
    across = width / page.width
    down = height / page.height

    def move(points: Polygon) -> Polygon:
        return [[round(x * across, 2), round(y * down, 2)] for x, y in points]

    return page.moved(move, (width, height), down)


def on_page(points: Polygon, page: Page) -> Polygon:
    """The points, with those beyond the page moved onto its edge."""
    if all(0 <= x <= page.width and 0 <= y <= page.height for x, y in points):
        return points
    return [[min(max(x, 0), page.width), min(max(y, 0), page.height)] for x, y in points]


def int_path(points: Polygon, page: Page) -> IntPoints:
    """Integer points strictly inside the image, none the same as the one before."""
    right = page.width - 1
    bottom = page.height - 1
    path = [(round(x), round(y)) for x, y in points]
    if not all(0 <= x <= right and 0 <= y <= bottom for x, y in path):
        path = [(min(max(x, 0), right), min(max(y, 0), bottom)) for x, y in path]
    return [point for point, _ in groupby(path)]


def int_outline(points: Polygon, page: Page) -> IntPoints:
    """A simple polygon of integer points. Rounding can fold a thin outline onto itself."""
    path = int_path(points, page)
    if len(path) > 1 and path[0] == path[-1]:
        path = path[:-1]
    if is_simple(path):
        return path
    hull = shapely.MultiPoint(path).convex_hull
    if hull.area:
        # A pixel's margin reopens the folds; where even that fails, the hull is always simple.
        [fat, *_] = rings(shapely.LinearRing(path).buffer(1, join_style="bevel")) or rings(hull)
        path = int_path(fat, page)
        return path if is_simple(path) else int_path(rings(hull)[0], page)
    low = np.minimum(np.min(path, 0), (page.width - 2, page.height - 2)).clip(0)
    return [(int(x), int(y)) for x, y in Box(*low, *np.maximum(np.max(path, 0), low + 1)).corners]


def int_baseline(baseline: Polygon, page: Page) -> IntPoints:
    """A baseline of integer points. One that is too short is drawn out from its middle."""
    path = int_path(baseline, page)
    if math.dist(path[0], path[-1]) >= _SHORTEST_BASELINE:
        return path
    run = np.subtract(baseline[-1], baseline[0])
    axis = np.abs(run).argmax()
    step = np.eye(2, dtype=int)[axis] * _SHORTEST_BASELINE
    last = (page.width - 1, page.height - 1) - step
    start = np.minimum(np.rint(np.mean(path, 0) - step / 2), last).clip(0)
    ends = [(int(x), int(y)) for x, y in (start, start + step)]
    return ends[::-1] if run[axis] < 0 else ends


def int_box(points: Polygon, page: Page) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, on the image and at least a pixel apart."""
    xs, ys = zip(*points, strict=True)
    left = min(max(round(min(xs)), 0), page.width - 1)
    top = min(max(round(min(ys)), 0), page.height - 1)
    right = min(round(max(xs)), page.width)
    bottom = min(round(max(ys)), page.height)
    return left, top, max(right, left + 1), max(bottom, top + 1)
