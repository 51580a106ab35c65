"""Bounds on what a label file can make scoring cost: one mistyped number may be in the billions."""

from docsynth.formats.shapes import resized
from docsynth.geometry import Polygon
from docsynth.page import Page

_LONGEST_MASK_SIDE = 8000


def near_the_page(page: Page) -> Page:
    """A copy in which no point lies more than the page's own size beyond an edge. It has no words."""
    width, height = page.width, page.height

    def drawn_in(points: Polygon) -> Polygon:
        return [[min(max(x, -width), 2 * width), min(max(y, -height), 2 * height)] for x, y in points]

    page = page.moved(drawn_in, (width, height), zoom=1, words=False)
    for line in page.lines:
        line.x_height = min(max(line.x_height, 0), height)
    return page


def drawable(page: Page) -> Page:
    """The page at a size whose masks fit in ordinary memory."""
    return resized(page, min(page.width, _LONGEST_MASK_SIDE), min(page.height, _LONGEST_MASK_SIDE))
