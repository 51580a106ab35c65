"""Geometry that readers and writers share."""

from dataclasses import replace

import numpy as np
import shapely

from docsynth.geometry import Array, Box, Polygon
from docsynth.page import Line, Page, Region, Word


def resized(page: Page, width: int, height: int) -> Page:
    """The same annotation, for a copy of the image of another size."""
    if (width, height) == (page.width, page.height):
        return page
    across, down = width / page.width, height / page.height

    def move(points: Polygon) -> Polygon:
        return [[round(x * across, 2), round(y * down, 2)] for x, y in points]

    def move_line(line: Line) -> Line:
        return replace(
            line,
            polygon=move(line.polygon),
            baseline=move(line.baseline),
            words=[Word(word.text, move(word.polygon)) for word in line.words],
            x_height=round(line.x_height * down, 2),
            marker=move(line.marker),
        )

    regions = [
        Region(r.label, move(r.polygon), [*map(move_line, r.lines)], [*map(move, r.holes)], r.score)
        for r in page.regions
    ]
    return replace(page, width=width, height=height, regions=regions)


def corners(box: Box) -> Polygon:
    return [[float(x), float(y)] for x, y in box.corners]


def rings(shape: shapely.Geometry) -> list[Polygon]:
    """The outline and then the holes of a shape's largest polygon; nothing if it has no area."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    if not shapely.area(parts).any():
        return []
    largest = parts[shapely.area(parts).argmax()]
    return [shapely.get_coordinates(ring)[:-1].tolist() for ring in (largest.exterior, *largest.interiors)]


def whole_path(points: Polygon, page: Page) -> Array:
    """Integer points strictly inside the image, none the same as the one before."""
    path = np.clip(np.rint(points), 0, (page.width - 1, page.height - 1)).astype(int)
    return np.asarray(path[np.r_[True, np.diff(path, axis=0).any(1)]])


def whole_outline(points: Polygon, page: Page) -> Array:
    """A simple polygon of integer points. Rounding can fold a thin outline onto itself."""
    path = whole_path(points, page)
    if len(path) > 1 and (path[0] == path[-1]).all():
        path = path[:-1]
    if len(path) > 2 and shapely.Polygon(path).is_valid:
        return path
    hull = shapely.MultiPoint(path).convex_hull
    if hull.area:
        # A pixel's margin reopens the folds; where even that fails, the hull is always simple.
        [fat, *_] = rings(shapely.LinearRing(path).buffer(1, join_style="bevel")) or rings(hull)
        path = whole_path(fat, page)
        if len(path) > 2 and shapely.Polygon(path).is_valid:
            return path
        return np.array(rings(hull)[0], int)
    low = np.minimum(path.min(0), (page.width - 2, page.height - 2)).clip(0)
    return np.array(Box(*low, *np.maximum(path.max(0), low + 1)).corners, int)
