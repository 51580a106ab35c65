"""How well a reading order agrees with the true one, by Kendall's tau (1938) over matched lines."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from docsynth.comparing.matching import boxes_around, matched_boxes, matched_lines
from docsynth.deskew import deskewed_boxes
from docsynth.formats.common.upright import upright
from docsynth.labels import label_of
from docsynth.page import Page, Region
from docsynth_models.order.units import region_outline

_COLUMN_LINES = 3  # the fewest that make a block count as a column


class Agreement(NamedTuple):
    """The score of one page's order."""

    tau: float
    """1 if every pair is in its true order, about 0 for a random order and -1 for the reverse."""
    matched: int
    """How many true lines, or regions, it was measured on."""
    true: int


def order_agreement(truth: Page, found: Page) -> Agreement | None:
    """Compares the order of the lines, or of the regions if the true page has no lines.

    Returns None if the true page has no order, or if fewer than two of its shapes were found.
    """
    if not has_order(truth):
        return None
    true, predicted = (list(_read_regions(page)) for page in (truth, found))
    if truth.lines:
        true_lines, found_lines = (
            [line for r in regions for line in r.lines] for regions in (true, predicted)
        )
        pairs, count = matched_lines(true_lines, found_lines), len(true_lines)
    else:
        true_boxes, found_boxes = (boxes_around(r.polygon for r in regions) for regions in (true, predicted))
        pairs, count = matched_boxes(true_boxes, found_boxes), len(true_boxes)
    if len(pairs) < 2:
        return None
    ranks = [found_rank for _, found_rank in sorted(pairs)]
    return Agreement(kendall_tau(ranks), len(pairs), count)


def has_order(page: Page) -> bool:
    """Whether the page is more than a flat list of nameless boxes, such as COCO, YOLO and ICDAR give."""
    return bool(page.decision) or any(region.id or len(region.lines) > 1 for region in page.regions)


def kendall_tau(ranks: list[int]) -> float:
    """The fraction of pairs that rise, less the fraction that fall, among two or more distinct ranks."""
    earlier: list[int] = []
    rising = 0
    for rank in ranks:
        lower = bisect(earlier, rank)
        earlier.insert(lower, rank)
        rising += lower
    pairs = len(ranks) * (len(ranks) - 1) // 2
    return 2 * rising / pairs - 1


def has_columns(page: Page) -> bool:
    """Whether two blocks of its body's text stand side by side."""
    page = upright(page)
    blocks = [r for r in page.regions if label_of(r.label).place == "body" and len(r.lines) >= _COLUMN_LINES]
    left, top, right, bottom = deskewed_boxes([*map(region_outline, blocks)], page.lines).T
    shared = np.minimum(bottom, bottom[:, None]) - np.maximum(top, top[:, None])
    is_level = shared > np.minimum(bottom - top, (bottom - top)[:, None]) / 2
    return bool((is_level & (right[:, None] <= left)).any())


def _read_regions(page: Page) -> Iterable[Region]:
    """The regions whose place in the order matters."""
    for region in page.regions:
        label = label_of(region.label)
        if label.scored and (region.lines or not label.is_separator):
            yield region
