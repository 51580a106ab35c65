"""Spreads: images of two facing pages, each of which is read to its end before the other."""

from dataclasses import replace
from itertools import pairwise

from docsynth.labels import LABELS
from docsynth.page import Page
from docsynth_models.order.units import Unit, X, bounds, line_height, split, units_of

_NARROWEST = 1.05  # an image's width over its height
_MIDDLE = 0.38, 0.62  # of the image's width: where the fold may lie
_INNER_MARGINS = 1.5  # the least that both have together, in line heights; most columns stand closer


def leaves_of(page: Page, leftwards: bool) -> list[Page]:
    """The two pages of an upright spread in reading order, or else the one page."""
    if page.width < _NARROWEST * page.height or not _may_be_a_book(page):
        return [page]
    units = units_of(page)
    without_notes = [unit for unit in units if unit.label.place != "margin"]  # which may reach the fold
    fold = _fold(units, page.width) or _fold(without_notes, page.width)
    if fold is None:
        return [page]
    left = [unit.regions[0] for unit in units if unit.box.centre[0] < fold]
    right = [unit.regions[0] for unit in units if unit.box.centre[0] >= fold]
    return [replace(page, regions=leaf) for leaf in ((right, left) if leftwards else (left, right))]


def _may_be_a_book(page: Page) -> bool:
    """Whether it has no label of slides, which are as wide."""
    labels = (LABELS[region.label] for region in page.regions if region.label in LABELS)
    return all("print" in label.found_on or not label.scored for label in labels)


def _fold(units: list[Unit], width: int) -> float | None:
    """The middle of the widest clear strip down the middle of the image, if it parts two pages."""
    # The fold's shadow passes for a rule, and a stamp may lie across it.
    solid = [unit for unit in units if unit.line_count or unit.label.place == "float"]
    if not any(unit.line_count for unit in solid):
        return None
    columns = [bounds(column) for column in split(solid, X, 0)]
    gaps = [(before.right, after.left) for before, after in pairwise(columns)]
    low, high = (fraction * width for fraction in _MIDDLE)
    central = [(start, end) for start, end in gaps if start < high and end > low]
    start, end = max(central, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    fold = (start + end) / 2
    headed = {unit.box.centre[0] < fold for unit in units if unit.label.place == "head"}
    return fold if len(headed) == 2 or end - start > _INNER_MARGINS * line_height(units) else None
