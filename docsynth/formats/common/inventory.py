"""The sorts of label that pages have. A set's scheme and classes follow from them, without its pages."""

from collections.abc import Iterable
from typing import NamedTuple

from docsynth.page import Page, Region


class Sort(NamedTuple):
    """A line of some label in a region of some label, or such a region without lines."""

    region: str
    line: str | None = None
    has_baseline: bool = False
    is_whole_region: bool = False
    """Whether the line and its region are one object."""


Inventory = frozenset[Sort]


def inventory_of(pages: Iterable[Page]) -> Inventory:
    """The sorts that occur on these pages."""
    sorts = set()
    for region in (region for page in pages for region in page.regions):
        is_whole = is_one_line(region)
        for label, has_baseline in {(line.label, bool(line.baseline)) for line in region.lines}:
            sorts.add(Sort(region.label, label, has_baseline, is_whole))
        if not region.lines:
            sorts.add(Sort(region.label))
    return frozenset(sorts)


def is_one_line(region: Region) -> bool:
    """Whether the region and its line are one object, as in files that do not tell the two apart."""
    lines = region.lines
    return len(lines) == 1 and lines[0].label == region.label and lines[0].polygon == region.polygon


def line_labels(sorts: Iterable[Sort]) -> set[str]:
    return {sort.line for sort in sorts if sort.line is not None}


def region_labels(sorts: Iterable[Sort]) -> set[str]:
    return {sort.region for sort in sorts}
