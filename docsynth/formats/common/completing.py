"""What masks need, and PAGE and ALTO files leave unsaid."""

import statistics

import shapely

from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import area, corners, length, rings
from docsynth.page import Line, Page, Region

_X_HEIGHT = 0.45  # of the mean height of a line's outline
_LEAST_FILLED = 0.4  # of the box round a region's lines, for them to be one block


def completed(page: Page) -> Page:
    page.regions = [own for region in page.regions for own in _outlined(region)]
    _hollow_frames(page)
    estimate_x_heights(page)
    return page


def _outlined(region: Region) -> list[Region]:
    """eScriptorium keeps all lines that are in no region in one without an outline, however far apart."""
    if len(region.polygon) > 2:
        return [region]
    points = region.polygon + [point for line in region.lines for point in _points(line)]
    if not points:
        return []
    box, lines = Box.around(points), region.lines
    filled = sum(area(line.polygon) for line in lines)
    if filled and filled < _LEAST_FILLED * box.width * box.height and all(map(_points, lines)):
        return [Region(region.label, corners(Box.around(_points(line))), [line]) for line in lines]
    region.polygon = corners(box)
    return [region]


def _points(line: Line) -> Polygon:
    return line.polygon + line.baseline


def _hollow_frames(page: Page) -> None:
    """Only a frame's outer edge is stored. Without a hole, the text inside would be labelled as frame."""
    for frame in (region for region in page.regions if region.label == "frame"):
        outer = shapely.make_valid(shapely.Polygon(frame.polygon))
        others = (shapely.MultiPoint(r.polygon).convex_hull for r in page.regions if r is not frame)
        inside = [o for o in others if o.area < outer.area and (o & outer).area > 0.8 * o.area]
        if inside:
            hole = shapely.oriented_envelope(shapely.union_all(inside)) & outer.buffer(-2)
            frame.holes = rings(hole)[:1]


def estimate_x_heights(page: Page) -> None:
    """Few files state x-heights. A line without an outline to go by gets the page's median."""
    lines = [line for line in page.lines if line.baseline]
    for line in lines:
        if not line.x_height and len(line.polygon) > 2:
            span = max(length(line.baseline), Box.around(line.polygon).width, 1)
            line.x_height = round(_X_HEIGHT * area(line.polygon) / span, 2)
    usual = statistics.median([line.x_height for line in lines if line.x_height] or [0.0])
    for line in lines:
        line.x_height = line.x_height or usual
