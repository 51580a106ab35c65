"""Counting what a format cannot hold. Each function gives counts under phrases that say what was done."""

from collections import Counter
from collections.abc import Callable, Iterable

from docsynth.formats.common.blocks import has_place
from docsynth.formats.common.completing import outline_of
from docsynth.formats.common.inventory import is_one_line
from docsynth.formats.common.markup import printed_words
from docsynth.formats.common.objects import Level, Object
from docsynth.geometry import Box, upright_box
from docsynth.geometry.polygons import area, is_simple, parts_of, shape_of
from docsynth.labels import IGNORE
from docsynth.page import Line, Page

_SAME_AREA = 0.98  # of the area of a simpler shape, for an outline to be that shape already


def counted(phrase: str, count: int) -> Counter[str]:
    """The count under its phrase; nothing for 0."""
    return Counter({phrase: count} if count else {})


def holes(page: Page) -> Counter[str]:
    return counted("holes in regions filled", sum(len(region.holes) for region in page.regions))


def parts(page: Page) -> Counter[str]:
    knotted = (region.polygon for region in page.regions if not is_simple(region.polygon))
    count = sum(len(parts_of(shape_of(outline))) > 1 for outline in knotted)
    return counted("regions in several parts joined by thin bridges", count)


def markers(page: Page) -> Counter[str]:
    return counted("list markers left out", sum(bool(line.marker) for line in page.lines))


def cells(page: Page) -> Counter[str]:
    return counted("table cells left out", sum(len(region.cells) for region in page.regions))


def parents(page: Page) -> Counter[str]:
    return counted("links between regions left out", sum(bool(region.parent) for region in page.regions))


def baselines(page: Page) -> Counter[str]:
    return counted("baselines left out", sum(bool(line.baseline) for line in page.lines))


def texts(page: Page) -> Counter[str]:
    return counted("transcriptions left out", sum(bool(line.text) for line in page.lines))


def placeless(page: Page) -> Counter[str]:
    lines = sum(not has_place(line) for line in page.lines)
    regions = sum(not region.polygon and not any(map(has_place, region.lines)) for region in page.regions)
    return counted("regions or lines without a place left out", lines + regions)


def of_blocks(page: Page, dialect: str) -> Counter[str]:
    """What PAGE and ALTO both lose."""
    lines = [line for line in page.lines if has_place(line)]
    estimated = sum(len(line.baseline) < 2 for line in lines)
    merged = sum(len(printed_words(line)) < len(line.words) or _misspelt(line) for line in lines)
    losses = holes(page) + parts(page) + markers(page) + placeless(page)
    losses += counted("lines given an estimated baseline", estimated)
    losses += counted("lines whose words are joined, to agree with the spaces in their text", merged)
    return losses + cells(page) if dialect == "segmonto" else losses


def _misspelt(line: Line) -> bool:
    return len(line.words) == 1 and bool(line.text) and line.words[0].text != line.text.strip()


def of_objects(page: Page, level: Level) -> Counter[str]:
    """What a flat list of objects loses: all that is not of its level, or has no outline."""
    regions = [region for region in page.regions if region.label != IGNORE]
    losses = cells(page) + parents(page)
    if level == "regions":
        lines = sum(bool(line.text) or not is_one_line(region) for region in regions for line in region.lines)
        losses += counted("lines left out, as the level is regions", lines)
        unoutlined = sum(len(region.polygon) < 3 for region in regions)
        return losses + counted("regions without an outline left out", unoutlined)
    others = sum(not is_one_line(region) for region in regions)
    losses += counted(f"regions left out, as the level is {level}", others)
    if level == "lines":
        words = sum(len(line.words) for line in page.lines)
        losses += counted("words left out, as the level is lines", words)
    bare = [line for line in page.lines if len(line.polygon) < 3]
    estimated = sum(bool(outline_of(line)) for line in bare)
    losses += counted("lines given an estimated outline", estimated)
    return losses + counted("lines without an outline left out", len(bare) - estimated)


def simplified(items: Iterable[Object], simpler_area: Callable[[Object], float]) -> int:
    """How many objects are noticeably smaller than the simpler shapes that stand for them."""
    count = 0
    for item in items:
        if upright_box(item.polygon) and not item.holes:
            continue
        true_area = area(item.polygon) - sum(map(area, item.holes))
        count += true_area < _SAME_AREA * simpler_area(item)
    return count


def boxed(items: Iterable[Object]) -> Counter[str]:
    def box_area(item: Object) -> float:
        box = Box.around(item.polygon)
        return box.width * box.height

    return counted("outlines made boxes", simplified(items, box_area))


def squared(items: Iterable[Object]) -> Counter[str]:
    count = simplified(items, lambda item: area(item.quadrilateral))
    return counted("outlines made turned boxes", count)
