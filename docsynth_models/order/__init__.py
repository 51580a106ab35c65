"""Reading order, from the regions' roles where they have them and from their shapes where not."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Literal

from docsynth.deskew import Run, deskewed_boxes, run_of
from docsynth.formats.common.initials import is_initial, opened_line
from docsynth.formats.common.straightening import by_slide, straightened
from docsynth.formats.common.upright import upright
from docsynth.geometry import Box
from docsynth.labels import SLIDE, label_of
from docsynth.limits import MAX_ORDERED_REGIONS
from docsynth.page import Line, Page, Region
from docsynth_models.order.lines import ordered_lines, reads_leftwards
from docsynth_models.order.places import order_units
from docsynth_models.order.spreads import leaves_of
from docsynth_models.order.units import Unit, line_height, region_outline

__all__ = ["Orderer", "order_page"]

Orderer = Callable[[Page], Page]
"""A stage that returns the page with its regions, and their lines, in reading order."""
_LINES_TO_A_PAGE = 50  # gives the scale of a page that has no lines to measure


def order_page(page: Page, direction: Literal["ltr", "rtl"] = "ltr") -> Page:
    """A copy of the page with its regions, and the lines in each, in reading order.

    Args:
        page: A page in any order, which is left as it is. It is read as its `orientation` turns it.
        direction: The way in which columns and rows are read, unless the lines state their own.
    """
    leftwards = reads_leftwards(page.lines, by_default=direction == "rtl")
    return replace(page, regions=[region for part in by_slide(page) for region in _ordered(part, leftwards)])


def _ordered(page: Page, leftwards: bool) -> list[Region]:
    """The regions of a scan, or of one slide, in order."""
    turned = straightened(upright(page))
    regions = {id(copy): region for copy, region in zip(turned.regions, page.regions, strict=True)}
    lines = {id(copy): line for copy, line in zip(turned.lines, page.lines, strict=True)}
    ordered = [
        replace(regions[id(region)], lines=[lines[id(line)] for line in its_lines])
        for leaf in leaves_of(turned, leftwards)
        for region, its_lines in _order_leaf(leaf, leftwards)
    ]
    # An overlay comes after both pages of a spread.
    return sorted(
        ordered, key=lambda region: (region.label != SLIDE, label_of(region.label).place == "overlay")
    )


def _order_leaf(leaf: Page, leftwards: bool) -> list[tuple[Region, list[Line]]]:
    """The regions of one upright page in order, each with its lines in order."""
    lines = leaf.lines
    outlines = [*map(region_outline, leaf.regions), *(line.outline for line in lines)]
    boxes = [Box(*edges) for edges in deskewed_boxes(outlines, lines).tolist()]
    line_boxes = iter(boxes[len(leaf.regions) :])
    in_order = {
        id(region): ordered_lines(region, [*islice(line_boxes, len(region.lines))], leftwards)
        for region in leaf.regions
    }
    units = [_unit(region, box, leftwards) for region, box in zip(leaf.regions, boxes, strict=False)]
    if len(units) > MAX_ORDERED_REGIONS:
        regions = [unit.regions[0] for unit in sorted(units, key=lambda unit: unit.box.top)]
    else:
        em = line_height(units) if lines else leaf.height / _LINES_TO_A_PAGE
        regions = _order_regions(units, em)
    return [(region, in_order[id(region)]) for region in regions]


def _unit(region: Region, box: Box, leftwards: bool) -> Unit:
    # Downward lines follow each other to the left, and upward ones to the right.
    backwards = Run.UPWARDS if leftwards else Run.DOWNWARDS
    is_backwards = all(run_of(line) is backwards for line in region.lines)
    return Unit(box.mirrored() if leftwards else box, [region], is_backwards=is_backwards)


def _order_regions(units: list[Unit], em: float) -> list[Region]:
    """Orders all but the initials, and puts each of those before the region that it opens."""
    regions = [unit.regions[0] for unit in units]
    owners = {id(line): region for region in regions for line in region.lines}
    initials: dict[int, list[Region]] = defaultdict(list)
    others = []
    for unit in sorted(units, key=lambda unit: unit.box.top):
        [region] = unit.regions
        if is_initial(region) and (line := opened_line(region, regions)):
            initials[id(owners[id(line)])].append(region)
        else:
            others.append(unit)
    ordered = (region for unit in order_units(others, em) for region in unit.regions)
    return [each for region in ordered for each in (*initials[id(region)], region)]
