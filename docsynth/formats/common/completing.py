"""What masks and other tools need, and label files leave unsaid."""

import statistics
from collections import Counter
from dataclasses import replace
from itertools import chain

import shapely

from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import area, corners, length, quadrilateral, rings
from docsynth.labels import label_of
from docsynth.page import Line, Page, Region

PLACELESS = "regions without a place left out"
_X_HEIGHT = 0.45  # of the mean height of a line's outline
_BELOW_BASELINE = 0.2  # likewise
ASCENT = 1.9
DESCENT = 0.7
"""How far a line without an outline is taken to reach above and below its baseline, in x-heights."""
_LEAST_FILLED = 0.4  # of the box round a region's lines, for them to be one block
_INSIDE = 0.8  # of a region's area, for it to be inside a frame


def completed(page: Page, losses: Counter[str]) -> Page:
    """The page with an outline for each region, a hole in each frame, and x-heights."""
    for line in page.lines:
        if not line.polygon and (points := [point for word in line.words for point in word.polygon]):
            line.polygon = corners(Box.around(points))
    estimate_x_heights(page)
    placed = [outlined(region) for region in page.regions]
    losses[PLACELESS] += placed.count([])
    page = page.with_regions(chain.from_iterable(placed))
    _hollow_frames(page)
    return page


def outlined(region: Region) -> list[Region]:
    """The region with an outline; nothing if it has no place at all.

    eScriptorium keeps all lines that are in no region in one without an outline, however far apart.
    Each of those becomes a region.
    """
    if len(region.polygon) > 2:
        return [region]
    points = region.polygon + [point for line in region.lines for point in _points(line)]
    points += [point for cell in region.cells for point in cell.polygon]
    if not points:
        return []
    box = Box.around(points)
    filled = sum(area(line.polygon) for line in region.lines)
    scattered = 0 < filled < _LEAST_FILLED * box.width * box.height
    if not scattered or region.cells or not all(map(_points, region.lines)):
        return [replace(region, polygon=corners(box))]
    first, *others = (
        replace(region, polygon=corners(Box.around(_points(line))), lines=[line]) for line in region.lines
    )
    return [first, *(replace(other, id="") for other in others)]


def _points(line: Line) -> Polygon:
    return (outline_of(line) or line.polygon) + line.baseline


def _hollow_frames(page: Page) -> None:
    """Gives each frame a hole, without which the text inside would be labelled as frame."""
    for frame in page.regions:
        if label_of(frame.label).content != "frame":
            continue
        outer = shapely.make_valid(shapely.Polygon(frame.polygon))
        hulls = (
            shapely.MultiPoint(other.polygon).convex_hull for other in page.regions if other is not frame
        )
        inside = [
            hull for hull in hulls if _INSIDE * hull.area < (hull & outer).area and hull.area < outer.area
        ]
        if inside:
            hole = shapely.oriented_envelope(shapely.union_all(inside)) & outer.buffer(-2)
            frame.holes = rings(hole)[:1]


def estimate_x_heights(page: Page) -> None:
    """Gives each line with a baseline an x-height: by its outline, or else the page's median."""
    lines = [line for line in page.lines if line.baseline]
    for line in lines:
        if not line.x_height and len(line.polygon) > 2:
            span = max(length(line.baseline), Box.around(line.polygon).width, 1)
            line.x_height = round(_X_HEIGHT * area(line.polygon) / span, 2)
    usual = statistics.median([line.x_height for line in lines if line.x_height] or [0.0])
    for line in lines:
        line.x_height = line.x_height or usual


def estimated_baseline(line: Line) -> Polygon:
    """A baseline for a line that has only an outline, since kraken drops a line without one."""
    top_left, top_right, bottom_right, bottom_left = quadrilateral(line.polygon, [])
    if line.direction == "ttb":
        return [_between(top_left, top_right, 0.5), _between(bottom_left, bottom_right, 0.5)]
    left = _between(bottom_left, top_left, _BELOW_BASELINE)
    right = _between(bottom_right, top_right, _BELOW_BASELINE)
    return [left, right]


def outline_of(line: Line) -> Polygon:
    """The line's outline, or else a band along its baseline; nothing if its height is unknown."""
    if len(line.polygon) > 2:
        return line.polygon
    if not (line.x_height and length(line.baseline)):
        return []
    path = shapely.LineString(line.baseline)
    # With y pointing down, a negative distance lies above the text's way.
    sides = [path.buffer(reach * line.x_height, single_sided=True) for reach in (-ASCENT, DESCENT)]
    band = shapely.set_precision(shapely.union_all(sides), 0.01).simplify(0.1)
    return next(iter(rings(band)), [])


def _between(start: list[float], end: list[float], fraction: float) -> list[float]:
    return [low + fraction * (high - low) for low, high in zip(start, end, strict=True)]
