"""Labels as the classes of formats that number them. The order gives the ids, and so never changes."""

from docsynth.formats.common.objects import Level
from docsynth.labels import IGNORE, INITIAL, INTERLINEAR, SLIDE, SLIDE_LINES, TEXT, labels_on
from docsynth.masks import Scheme, named_scheme

TEXT_BLOCKS = labels_on("print", "text")
PRINT_REGIONS = labels_on("print")
PRINT_LINES = (TEXT, *TEXT_BLOCKS, INITIAL, INTERLINEAR)
"""A generated line has its region's label."""
SLIDE_REGIONS = (
    *("title", "subtitle", "heading", "paragraph", "list", "code", "formula", "caption"),
    *("table", "chart", "diagram", "screenshot", "picture", "icon"),
    *("header", "footer", "slide-number", "logo", SLIDE),
)


def scheme_classes(scheme: Scheme, level: Level) -> tuple[str, ...]:
    """The classes of the pages that have this scheme, be they generated or predicted."""
    of_regions = level == "regions"
    if any(scheme.layers == named_scheme(name).layers for name in ("slides", "slides-layout")):
        return SLIDE_REGIONS if of_regions else SLIDE_LINES
    if scheme.paints("baseline"):
        return PRINT_REGIONS if of_regions else PRINT_LINES
    paints = (paint for layer in scheme.layers for paint in layer.paint)
    of_level = (paint for paint in paints if (paint.part == "region") == of_regions)
    return tuple(dict.fromkeys(label for paint in of_level for label in paint.labels if label != IGNORE))
