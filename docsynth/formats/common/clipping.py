"""Cutting back the shapes that reach far off their page, which would cost time and memory without end."""

import math
from collections import Counter
from dataclasses import replace
from itertools import chain

import numpy as np
import shapely

from docsynth.formats.common.completing import PLACELESS
from docsynth.formats.common.labelled import LabelledPage
from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import shape_of, single_outline
from docsynth.page import Page, Region

_OVERHANG = 0.1  # of the page's longer side; people's outlines often reach a little past the edge
_FARTHEST = 1e9  # areas of larger numbers lose a page's pixels in rounding


def clipped(page: Page, losses: Counter[str]) -> Page:
    """The page with its far-reaching shapes cut at its edge. What has no place left is left out."""
    side = max(page.width, page.height)

    def is_near(points: Polygon) -> bool:
        values = [0.0, *chain.from_iterable(points)]
        return -_OVERHANG * side <= min(values) and max(values) <= (1 + _OVERHANG) * side

    def clip(points: Polygon, closed: bool = True) -> Polygon:
        if is_near(points):
            return points
        losses["far-off shapes cut at the edge of their page"] += 1
        return _cut(points, closed, Box(0, 0, page.width, page.height))

    for line in page.lines:
        line.x_height = min(max(line.x_height, 0), side)
    if is_near([*chain.from_iterable(shape for region in page.regions for shape in _shapes(region))]):
        return page
    for region in page.regions:
        region.polygon = clip(region.polygon)
        region.holes = [hole for hole in map(clip, region.holes) if hole]
        for cell in region.cells:
            cell.polygon = clip(cell.polygon)
        for line in region.lines:
            line.polygon = clip(line.polygon)
            line.baseline = clip(line.baseline, closed=False)
            line.marker = clip(line.marker)
            for word in line.words:
                word.polygon = clip(word.polygon)
    kept = [region for region in page.regions if any(_shapes(region))]
    losses[PLACELESS] += len(page.regions) - len(kept)
    return page.with_regions(kept)


def _shapes(region: Region) -> list[Polygon]:
    shapes = [region.polygon, *region.holes, *(cell.polygon for cell in region.cells)]
    for line in region.lines:
        shapes += [line.polygon, line.baseline, line.marker, *(word.polygon for word in line.words)]
    return shapes


def _cut(points: Polygon, closed: bool, box: Box) -> Polygon:
    """The part of an outline inside the box, or the longest part of a path."""
    points = np.clip(points, -_FARTHEST, _FARTHEST).tolist()
    if closed:
        return single_outline(shape_of(points) & shapely.box(*box))[0]
    if len(points) < 2:
        return []
    parts = shapely.get_parts(shapely.clip_by_rect(shapely.LineString(points), *box))
    return list(shapely.get_coordinates(max(parts, key=shapely.length)).tolist()) if len(parts) else []


def extent(regions: list[Region]) -> tuple[int, int]:
    """The smallest page that has room for these regions."""
    points = [point for region in regions for shape in _shapes(region) for point in shape]
    box = Box.around([[1, 1], *points])
    return math.ceil(box.right), math.ceil(box.bottom)


def sized_by_image(item: LabelledPage, losses: Counter[str]) -> LabelledPage:
    """A page whose file states no size, with the size of its image if that is at hand."""
    if item.image_path is None:
        return replace(item, held=clipped(item.labels, losses))
    return replace(item, held=clipped(item.page, losses), sized=True)
