"""How well a reading order agrees with the true one, by Kendall's tau (1938) over matched lines."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from docsynth.geometry import Array
from docsynth.labels import label_of
from docsynth.page import Page, Region
from docsynth_models.metrics.matching import areas, boxes_around, greedy_pairs

_MIN_IOU = 0.3  # low, since tools differ in how high they draw a line's outline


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
    of_lines = bool(truth.lines)
    true_boxes = _boxes_in_order(truth, of_lines)
    pairs = _matches(true_boxes, _boxes_in_order(found, of_lines))
    if len(pairs) < 2:
        return None
    ranks = [found_rank for _, found_rank in sorted(pairs)]
    return Agreement(kendall_tau(ranks), len(pairs), len(true_boxes))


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


def _boxes_in_order(page: Page, of_lines: bool) -> Array:
    regions = list(_read_regions(page))
    if of_lines:
        return boxes_around(line.polygon or line.baseline for region in regions for line in region.lines)
    return boxes_around(region.polygon for region in regions)


def _read_regions(page: Page) -> Iterable[Region]:
    """The regions whose place in the order matters."""
    for region in page.regions:
        label = label_of(region.label)
        if label.scored and (region.lines or not label.is_separator):
            yield region


def _matches(truth: Array, found: Array) -> list[tuple[int, int]]:
    """Pairs of a true and a found box, one to one, by their IoU."""
    # A pixel's margin gives an area to the box of a bare baseline.
    truth, found = (np.add(boxes, (-1, -1, 1, 1)) for boxes in (truth, found))
    found_shapes: Array = np.asarray(shapely.box(*found.T))
    rows, columns = shapely.STRtree(found_shapes).query(shapely.box(*truth.T))
    a, b = truth[rows], found[columns]
    shared = areas(np.hstack([np.maximum(a[:, :2], b[:, :2]), np.minimum(a[:, 2:], b[:, 2:])]))
    ious = shared / (areas(a) + areas(b) - shared)
    close = ious >= _MIN_IOU
    return greedy_pairs(rows[close], columns[close], ious[close])
