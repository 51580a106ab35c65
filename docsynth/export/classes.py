"""What an export holds by default, and the order that gives its classes their ids."""

from collections.abc import Collection, Sequence

from docsynth.formats.common.inventory import line_labels, region_labels
from docsynth.formats.common.objects import Level
from docsynth.formats.labels import PRINT_LINES, PRINT_REGIONS, SLIDE_REGIONS, scheme_classes
from docsynth.labels import BULLET, IGNORE, SLIDE_LINES, TEXT, TITLE
from docsynth.page_set import PageSet


def usual_level(data: PageSet) -> Level:
    """Regions, unless the lines are what the pages tell apart, as on slides."""
    if not data.real:
        return "lines" if data.scheme.paints("line") or data.scheme.paints("core") else "regions"
    sorts = [sort for sort in data.inventory if sort.region != IGNORE]
    if all(sort.is_whole_region or sort.line is None for sort in sorts):
        # In a flat list of objects, such as COCO's, each is a region, and only some may be lines too.
        return "lines" if sorts and all(sort.is_whole_region for sort in sorts) else "regions"
    lines = line_labels(sorts)
    on_slides = TITLE in lines or BULLET in lines
    return "lines" if on_slides or region_labels(sorts) <= lines else "regions"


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
