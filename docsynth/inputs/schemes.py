"""Choosing the mask scheme that fits real pages."""

from docsynth.errors import DocsynthError
from docsynth.formats.common.inventory import Inventory, line_labels, region_labels
from docsynth.formats.labels import PRINT_LINES, PRINT_REGIONS
from docsynth.labels import IGNORE
from docsynth.limits import MAX_CLASSES
from docsynth.masks import Scheme, named_scheme


def scheme_for(inventory: Inventory) -> Scheme:
    """The scheme of print or of slides if the labels suit it, and else one with a class for each label."""
    lines, regions = _labels(inventory)
    printed = named_scheme("historical-rich")
    slides = named_scheme("slides")
    if all(map(_is_plain, lines)) and suits(printed, inventory):
        return printed
    # In a flat list of objects, such as COCO's, a picture is as much a class to be found as a title.
    flat = all(sort.line in (sort.region, None) for sort in inventory)
    if suits(slides, inventory) and not (flat and regions):
        return slides
    return _a_class_each(lines, regions)


def suits(scheme: Scheme, inventory: Inventory) -> bool:
    """Whether the pages have baselines for a scheme of those, or else no label that the scheme lacks."""
    if scheme.paints("baseline"):
        return any(sort.has_baseline for sort in inventory)
    lines, regions = _labels(inventory)
    part, labels = ("core", lines) if lines else ("region", regions)
    return bool(labels) and labels <= scheme.painted_labels(part)


def _labels(inventory: Inventory) -> tuple[set[str], set[str]]:
    """The labels of the lines, and those of the regions that hold no lines."""
    without_lines = region_labels(sort for sort in inventory if sort.line is None)
    return line_labels(inventory) - {IGNORE}, without_lines - {IGNORE}


def _is_plain(label: str) -> bool:
    """Whether a line is no class of its own. SegmOnto's, such as `InterlinearLine:gloss`, are not."""
    return label in (*PRINT_LINES, *PRINT_REGIONS) or label.partition(":")[0].endswith("Line")


def _a_class_each(lines: set[str], regions: set[str]) -> Scheme:
    paint = [{"class": name, "part": "region", "labels": [name]} for name in [IGNORE, *sorted(regions)]]
    paint += [{"class": "border", "part": "line"}] if lines else []
    paint += [{"class": name, "part": "core", "labels": [name]} for name in sorted(lines)]
    classes = [*dict.fromkeys(["background", *sorted(regions | lines), *(["border"] if lines else [])])]
    if len(classes) > MAX_CLASSES:
        raise DocsynthError(f"the pages have {len(classes)} classes, and a mask holds at most {MAX_CLASSES}")
    return Scheme.model_validate({"layers": [{"name": "mask", "classes": classes, "paint": paint}]})
