"""What an export holds by default, and the order that gives its classes their ids."""

from collections.abc import Collection, Sequence

from docsynth.formats.labels import GRAPHICS, SLIDE_LINES, SLIDE_REGIONS, TEXT_BLOCKS
from docsynth.formats.objects import Level
from docsynth.masks import Scheme, named_scheme
from docsynth.page import IGNORE
from docsynth.page_set import PageSet

_PRINT_REGIONS = (*TEXT_BLOCKS, *GRAPHICS)


def usual_level(data: PageSet) -> Level:
    """Regions, unless the lines are what the pages tell apart, as on slides."""
    if data.real:
        pages = [item.labels for item in data.real]
        lines = {line.label for page in pages for line in page.lines}
        regions = {region.label for page in pages for region in page.regions} - {IGNORE}
        return "lines" if lines and (regions <= lines or "title" in lines or "bullet" in lines) else "regions"
    parts = {paint.part for layer in data.scheme.layers for paint in layer.paint}
    return "lines" if parts & {"line", "core"} else "regions"


def class_table(
    data: PageSet, level: Level, found: Collection[str], first: Sequence[str] = ()
) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*(first or _known(data, level, found)), *sorted(found)]))


def _known(data: PageSet, level: Level, found: Collection[str]) -> tuple[str, ...]:
    """All that such pages can have, so that splits, and real and generated pages, agree on the ids."""
    if data.real:
        tables = (_PRINT_REGIONS, SLIDE_REGIONS) if level == "regions" else (("text",), SLIDE_LINES)
        return next((table for table in tables if {*found} <= {*table}), ())
    return scheme_classes(data.scheme, level)


def scheme_classes(scheme: Scheme, level: Level) -> tuple[str, ...]:
    """Those of the pages that have this scheme, be they generated or predicted."""
    paints = [paint for layer in scheme.layers for paint in layer.paint]
    if scheme.layers == named_scheme("slides").layers:
        return SLIDE_REGIONS if level == "regions" else SLIDE_LINES
    if any(paint.part == "baseline" for paint in paints):
        return _PRINT_REGIONS if level == "regions" else ("text",)
    own = (paint for paint in paints if (paint.part == "region") == (level == "regions"))
    return tuple(dict.fromkeys(label for paint in own for label in paint.labels if label != IGNORE))
