"""Reading order, from the regions' roles where they have them and from their shapes where not."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Literal

from docsynth.geometry import Box, Polygon
from docsynth.limits import MAX_ORDERED_REGIONS
from docsynth.page import Line, Page, Region
from docsynth_models.order.deskew import Run, deskewed_boxes, run_of
from docsynth_models.order.lines import ordered_lines, reads_leftwards
from docsynth_models.order.places import order_units
from docsynth_models.order.units import Unit, line_height, mirrored

__all__ = ["Orderer", "order_page"]

Orderer = Callable[[Page], Page]
"""A stage that returns the page with its regions, and their lines, in reading order."""
_LINES_TO_A_PAGE = 50  # gives the scale of a page that has no lines to measure


def order_page(page: Page, direction: Literal["ltr", "rtl"] = "ltr") -> Page:
    """A copy of the page with its regions, and the lines in each, in reading order.

    Args:
        page: A page in any order, which is left as it is.
        direction: The way in which columns and rows are read, unless the lines state their own.
    """
    leftwards = reads_leftwards(page.lines, by_default=direction == "rtl")
    units = _units(page, leftwards)
    if len(units) > MAX_ORDERED_REGIONS:
        units.sort(key=lambda unit: unit.box.top)
    else:
        em = line_height(units) if page.lines else page.height / _LINES_TO_A_PAGE
        units = order_units(units, em)
    return replace(page, regions=[region for unit in units for region in unit.regions])


def _units(page: Page, leftwards: bool) -> list[Unit]:
    """A unit for each region, with its lines in order."""
    lines = page.lines
    outlines = [*map(_region_outline, page.regions), *map(_line_outline, lines)]
    boxes = [Box(*edges) for edges in deskewed_boxes(outlines, lines).tolist()]
    line_boxes = iter(boxes[len(page.regions) :])
    # Downward lines follow each other to the left, and upward ones to the right.
    backwards = Run.UPWARDS if leftwards else Run.DOWNWARDS
    units = []
    for region, box in zip(page.regions, boxes, strict=False):
        in_order = ordered_lines(region, [*islice(line_boxes, len(region.lines))], leftwards)
        unit = Unit(
            mirrored(box) if leftwards else box,
            [replace(region, lines=in_order)],
            is_backwards=all(run_of(line) is backwards for line in in_order),
        )
        units.append(unit)
    return units


def _line_outline(line: Line) -> Polygon:
    return line.polygon or line.baseline or [[0, 0]]


def _region_outline(region: Region) -> Polygon:
    return region.polygon or [point for line in region.lines for point in _line_outline(line)] or [[0, 0]]
