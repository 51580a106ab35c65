"""What an export holds by default, and the order that gives its classes their ids."""

from collections.abc import Collection, Sequence

from docsynth.formats.common.losses import is_one_line
from docsynth.formats.common.objects import Level
from docsynth.formats.labels import PRINT_LINES, PRINT_REGIONS, SLIDE_REGIONS, scheme_classes
from docsynth.labels import BULLET, IGNORE, SLIDE_LINES, TEXT, TITLE
from docsynth.page_set import PageSet


def usual_level(data: PageSet) -> Level:
    """Regions, unless the lines are what the pages tell apart, as on slides."""
    if not data.real:
        return "lines" if data.scheme.paints("line") or data.scheme.paints("core") else "regions"
    regions = [region for item in data.real for region in item.labels.regions if region.label != IGNORE]
    if all(is_one_line(region) or not region.lines for region in regions):
        # In a flat list of objects, such as COCO's, each is a region, and only some may be lines too.
        return "lines" if regions and all(region.lines for region in regions) else "regions"
    line_labels = {line.label for region in regions for line in region.lines}
    region_labels = {region.label for region in regions}
    on_slides = TITLE in line_labels or BULLET in line_labels
    return "lines" if on_slides or region_labels <= line_labels else "regions"


def class_table(
    data: PageSet, level: Level, found: Collection[str], first: Sequence[str] = ()
) -> tuple[str, ...]:
    """The classes in the order of their ids: `first`, or those that such pages can have, then the rest."""
    return tuple(dict.fromkeys([*(first or _known(data, level, found)), *sorted(found)]))


def _known(data: PageSet, level: Level, found: Collection[str]) -> tuple[str, ...]:
    """All that such pages can have, so that splits, and real and generated pages, agree on the ids."""
    if data.real:
        of_lines = (TEXT,), SLIDE_LINES, PRINT_LINES
        tables = (PRINT_REGIONS, SLIDE_REGIONS) if level == "regions" else of_lines
        return next((table for table in tables if {*found} <= {*table}), ())
    return scheme_classes(data.scheme, level)
