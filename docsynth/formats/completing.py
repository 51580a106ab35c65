"""What masks need, and PAGE and ALTO files leave unsaid."""

import statistics

import shapely

from docsynth.formats.shapes import corners, rings
from docsynth.geometry import Box, Polygon
from docsynth.page import Page, Region

_X_HEIGHT = 0.45  # of the mean height of a line's outline


def completed(page: Page) -> Page:
    for region in page.regions:
        region.polygon = _outline(region)
    page.regions = [region for region in page.regions if region.polygon]
    _hollow_frames(page)
    _estimate_x_heights(page)
    return page


def _outline(region: Region) -> Polygon:
    if len(region.polygon) > 2:
        return region.polygon
    points = region.polygon + [point for line in region.lines for point in line.polygon + line.baseline]
    return corners(Box.around(points)) if points else []


def _hollow_frames(page: Page) -> None:
    """Only a frame's outer edge is stored. Without a hole, the text inside would be labelled as frame."""
    for frame in (region for region in page.regions if region.label == "frame"):
        outer = shapely.make_valid(shapely.Polygon(frame.polygon))
        others = (shapely.MultiPoint(r.polygon).convex_hull for r in page.regions if r is not frame)
        inside = [o for o in others if o.area < outer.area and (o & outer).area > 0.8 * o.area]
        if inside:
            hole = shapely.oriented_envelope(shapely.union_all(inside)) & outer.buffer(-2)
            frame.holes = rings(hole)[:1]


def _estimate_x_heights(page: Page) -> None:
    """Few files state x-heights. A line without an outline to go by gets the page's median."""
    lines = [line for line in page.lines if line.baseline]
    for line in lines:
        if not line.x_height and len(line.polygon) > 2:
            span = max(shapely.LineString(line.baseline).length, Box.around(line.polygon).width, 1)
            line.x_height = round(_X_HEIGHT * shapely.Polygon(line.polygon).area / span, 2)
    usual = statistics.median([line.x_height for line in lines if line.x_height] or [0.0])
    for line in lines:
        line.x_height = line.x_height or usual
