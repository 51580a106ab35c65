"""Every measure, summed over pages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import cv2
import numpy as np

from docsynth.comparing.matching import boxes_around, harmonic
from docsynth.formats.shapes import resized
from docsynth.geometry import Array, Box, Polygon
from docsynth.labels import IGNORE, label_of
from docsynth.masks import Scheme, draw_mask, fill, with_stand_ins
from docsynth.page import Line, Page, Region
from docsynth_models.decode import Target, Targets
from docsynth_models.metrics.bounding import drawable, near_the_page
from docsynth_models.metrics.cbad import cbad
from docsynth_models.metrics.detection import THRESHOLDS, BoxMatches, Item
from docsynth_models.metrics.deteval import Credit, deteval
from docsynth_models.metrics.order import Agreement, has_columns, order_agreement
from docsynth_models.metrics.pixels import Confusion
from docsynth_models.metrics.roles import RoleScores
from docsynth_models.metrics.text import TextScores

ALL = "all"
"""The DetEval row of every line, whatever its label."""
_LINES_WEIGHT = 2  # in the headline, against 1 for the regions


@dataclass(slots=True)
class _Overlap:
    """The pixels of one class of regions, summed over pages."""

    intersection: int = 0
    union: int = 0
    true: int = 0

    @property
    def iou(self) -> float:
        return self.intersection / self.union


class Scores:
    """The scores of predicted pages against true ones, summed as pages are added.

    Args:
        scheme: The mask scheme, whose classes decide which measures apply.
        icdar: Whether DetEval follows the ICDAR competitions' rules.
    """

    def __init__(self, scheme: Scheme, icdar: bool = False) -> None:
        self._scheme = scheme
        self._targets = Targets.of(scheme)
        self._icdar = icdar
        self._pages = 0
        self._credits: dict[str, Credit] = defaultdict(Credit)
        self._baselines: list[tuple[float, float]] = []
        self._confusions = {layer.name: Confusion(layer.classes) for layer in scheme.layers}
        self._overlaps: dict[str, _Overlap] = defaultdict(_Overlap)
        self._orders: list[Agreement] = []
        self._orders_in_columns: list[Agreement] = []
        self._roles = RoleScores()
        self._text = TextScores()
        self._box_matches = BoxMatches()

    def add(self, truth: Page, found: Page) -> float:
        """Counts one page, and returns its own score from 0 to 1, by which pages can be ranked.

        Args:
            truth: The page's true labels.
            found: What was predicted for it, at any scale.
        """
        truth = near_the_page(truth)
        found = resized(near_the_page(found), truth.width, truth.height)
        if not self._targets.boxes:  # the lines of a slide have its roles
            self._roles.add(truth, found)
        self._text.add(truth, found)
        truth = with_stand_ins(truth, self._scheme)
        self._pages += 1
        self._box_matches.add(self._items(truth), self._items(found))
        if agreement := order_agreement(truth, found):
            self._orders.append(agreement)
            self._orders_in_columns += [agreement] if has_columns(truth) else []

        drawn_truth, drawn_found = drawable(truth), drawable(found)
        unscored = (region.polygon for region in drawn_truth.regions if not label_of(region.label).scored)
        scored = 1 - _filled(drawn_truth, unscored)
        self._add_pixels(drawn_truth, drawn_found)
        line_scores = self._add_boxes(truth, found) + self._add_baselines(truth, found, scored)
        return _overall(line_scores, self._add_regions(drawn_truth, drawn_found, scored))

    def headline(self) -> float:
        """The mean H, or the baseline F, and at half that weight the mean IoU of the regions."""
        line_scores = [harmonic(c.recall, c.precision) for c in self._credits.values() if c.true]
        if self._baselines:
            line_scores.append(self._baseline_row()["F"])
        solid = {target.name for target in self._targets.regions if _is_solid(target)}
        ious = [self._overlaps[name].iou for name in self.true_regions() if name in solid]
        return _overall(line_scores, ious) if line_scores or ious else 0.0

    def true_regions(self) -> list[str]:
        """The classes of regions that the true pages have."""
        return [name for name, overlap in self._overlaps.items() if overlap.true]

    def result(self) -> dict[str, Any]:
        """Every measure that applies, as `docsynth-eval --json` prints it."""
        result: dict[str, Any] = {"pages": self._pages, "headline": self.headline()}
        if self._credits:
            result["deteval"] = {name: _deteval_row(credit) for name, credit in self._credits.items()}
        if self._baselines:
            result["baseline"] = self._baseline_row()
        if self._orders:
            result["order"] = _order_row(self._orders)
        if self._orders_in_columns:
            result["order_in_columns"] = _order_row(self._orders_in_columns)
        if roles := self._roles.result():
            result["roles"] = roles
        if text := self._text.result():
            result["text"] = text
        if self._overlaps:
            result["regions"] = {name: {"IoU": o.iou} for name, o in self._overlaps.items() if o.union}
        result["pixels"] = {name: confusion.result() for name, confusion in self._confusions.items()}
        if classes := self._box_matches.average_precisions():
            means = {f"mAP{key}": fmean(row[f"AP{key}"] for row in classes.values()) for key in THRESHOLDS}
            result["boxes"] = {**means, "classes": classes}
        return {key: rounded(value) for key, value in result.items()}

    def _add_boxes(self, truth: Page, found: Page) -> list[float]:
        """Counts boxed lines, and returns the page's H for each class that it has."""
        if not self._targets.boxes:
            return []
        ignored = boxes_around(region.polygon for region in truth.regions if region.label == IGNORE)
        rows = {ALL: self._targets.boxes} | {target.name: (target,) for target in self._targets.boxes}
        page_scores = []
        for name, targets in rows.items():
            credit = deteval(_line_boxes(truth, targets), _line_boxes(found, targets), ignored, self._icdar)
            self._credits[name] += credit
            if credit.true or credit.found:
                page_scores.append(harmonic(credit.recall, credit.precision))
        return page_scores

    def _add_baselines(self, truth: Page, found: Page, scored: Array) -> list[float]:
        """Counts baselines, and returns the page's F unless its text has no true baselines."""
        true = _scored_baselines(truth)
        has_text = any(region.lines or label_of(region.label).is_text_block for region in truth.regions)
        if not self._targets.baselines or (has_text and not true):
            return []
        mask_size = np.array(scored.shape[::-1])
        to_mask = mask_size / (truth.width, truth.height)
        counted = []
        for baseline in _scored_baselines(found):
            x, y = (np.mean(baseline, axis=0) * to_mask).clip(0, mask_size - 1).astype(int)
            if scored[y, x]:
                counted.append(baseline)
        recall, precision = cbad(true, counted)
        self._baselines.append((recall, precision))
        return [harmonic(recall, precision)]

    def _baseline_row(self) -> dict[str, float]:
        recall, precision = np.mean(self._baselines, axis=0).tolist()
        return {"R": recall, "P": precision, "F": harmonic(recall, precision), "pages": len(self._baselines)}

    def _add_regions(self, truth: Page, found: Page, scored: Array) -> list[float]:
        """Counts regions, and returns the page's IoU for each solid class that it has.

        They are compared as filled outlines, so neither holes nor how text is divided matter.
        """
        ious = []
        for target in self._targets.regions:
            true, predicted = (
                _filled(page, (region.polygon for region in page.regions if target.takes(region.label)))
                for page in (truth, found)
            )
            # A class that is painted for initials is scored in them.
            if all(label_of(label).scored for label in target.labels):
                true &= scored
                predicted &= scored
            intersection = cv2.countNonZero(cv2.bitwise_and(true, predicted))
            union = cv2.countNonZero(cv2.bitwise_or(true, predicted))
            overlap = self._overlaps[target.name]
            overlap.intersection += intersection
            overlap.union += union
            overlap.true += cv2.countNonZero(true)
            if union and _is_solid(target):
                ious.append(intersection / union)
        return ious

    def _add_pixels(self, truth: Page, found: Page) -> None:
        for name, confusion in self._confusions.items():
            confusion.add(draw_mask(truth, self._scheme, name), draw_mask(found, self._scheme, name))

    def _items(self, page: Page) -> list[Item]:
        """The boxes of the latest page, for average precision. Each class has the ignored areas as crowds."""
        ignored = [Box.around(r.polygon) for r in page.regions if r.label == IGNORE and r.polygon]
        items = []
        for target in (*self._targets.boxes, *self._targets.regions):
            shapes: Sequence[Line | Region] = page.regions if target.part == "region" else page.lines
            for shape in shapes:
                if target.takes(shape.label) and shape.polygon:
                    items.append(Item(self._pages, target.name, Box.around(shape.polygon), shape.score))
            items += [Item(self._pages, target.name, box, score=0, crowd=True) for box in ignored]
        return items


def _is_solid(target: Target) -> bool:
    """Whether a class counts in the headline. A pixel's shift halves the IoU of a frame or a rule."""
    return not label_of(target.label).is_separator


def _line_boxes(page: Page, targets: Sequence[Target]) -> Array:
    lines = (line for line in page.lines if any(target.takes(line.label) for target in targets))
    return boxes_around(line.polygon for line in lines)


def _scored_baselines(page: Page) -> list[Polygon]:
    regions = (region for region in page.regions if label_of(region.label).scored)
    return [line.baseline for region in regions for line in region.lines if line.baseline]


def _overall(line_scores: list[float], ious: list[float]) -> float:
    """The weighted mean of the two means. A page that rightly has neither is perfect."""
    if line_scores and ious:
        return fmean([fmean(line_scores), fmean(ious)], [_LINES_WEIGHT, 1])
    return fmean(line_scores or ious or [1.0])


def _filled(page: Page, polygons: Iterable[Polygon]) -> Array:
    mask = np.zeros((page.height, page.width), np.uint8)
    for polygon in polygons:
        fill(mask, polygon, 1)
    return mask


def _deteval_row(credit: Credit) -> dict[str, float]:
    recall, precision = credit.recall, credit.precision
    counts = {name: getattr(credit, name) for name in ("true", "found", "splits", "merges")}
    return {"R": recall, "P": precision, "H": harmonic(recall, precision), **counts}


def _order_row(pages: list[Agreement]) -> dict[str, float]:
    return {
        "tau": fmean(page.tau for page in pages),
        "exact": fmean(page.tau == 1 for page in pages),
        "matched": sum(page.matched for page in pages) / sum(page.true for page in pages),
        "pages": len(pages),
    }


def rounded(value: Any) -> Any:
    """A result with its figures to four places."""
    if isinstance(value, dict):
        return {key: rounded(inner) for key, inner in value.items()}
    return round(float(value), 4) if isinstance(value, float) else value
