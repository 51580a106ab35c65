"""What an export holds by default, and the order that gives its classes their ids."""

from collections.abc import Collection, Sequence

from docsynth.formats.common.objects import Level
from docsynth.formats.labels import PRINT_LINES, PRINT_REGIONS, SLIDE_REGIONS, scheme_classes
from docsynth.labels import IGNORE, SLIDE_LINES
from docsynth.page_set import PageSet


def usual_level(data: PageSet) -> Level:
    """Regions, unless the lines are what the pages tell apart, as on slides."""
    if data.real:
        pages = [item.labels for item in data.real]
        lines = {line.label for page in pages for line in page.lines}
        regions = {region.label for page in pages for region in page.regions} - {IGNORE}
        return "lines" if lines and (regions <= lines or "title" in lines or "bullet" in lines) else "regions"
    return "lines" if data.scheme.paints("line") or data.scheme.paints("core") else "regions"


def class_table(
    data: PageSet, level: Level, found: Collection[str], first: Sequence[str] = ()
) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*(first or _known(data, level, found)), *sorted(found)]))


def _known(data: PageSet, level: Level, found: Collection[str]) -> tuple[str, ...]:
    """All that such pages can have, so that splits, and real and generated pages, agree on the ids."""
    if data.real:
        of_lines = ("text",), SLIDE_LINES, PRINT_LINES
        tables = (PRINT_REGIONS, SLIDE_REGIONS) if level == "regions" else of_lines
        return next((table for table in tables if {*found} <= {*table}), ())
    return scheme_classes(data.scheme, level)
