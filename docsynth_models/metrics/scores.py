"""Every measure, summed over pages."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any

import cv2
import numpy as np

from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.formats.shapes import resized
from docsynth.geometry import Array, Box, Polygon
from docsynth.labels import IGNORE
from docsynth.masks import Scheme, draw_mask, fill
from docsynth.page import Page
from docsynth_models.decode import Targets
from docsynth_models.metrics.cbad import cbad
from docsynth_models.metrics.detection import THRESHOLDS, Item, average_precisions
from docsynth_models.metrics.deteval import Credit, deteval
from docsynth_models.metrics.pixels import Confusion

ALL = "all"
"""The DetEval row of every line, whatever its label."""
_UNSCORED = (IGNORE, "initial")  # sources disagree on whether an initial is a line, a picture or neither
_THIN = ("frame", "rule")  # a pixel's shift halves their IoU, so it says little about a model


class Scores:
    def __init__(self, scheme: Scheme, icdar: bool = False) -> None:
        self._scheme, self._targets, self._icdar = scheme, Targets.of(scheme), icdar
        self._pages = 0
        self._credits: dict[str, Credit] = defaultdict(Credit)
        self._baselines: list[tuple[float, float]] = []
        self._confusions = {layer.name: Confusion(layer.classes) for layer in scheme.layers}
        self._areas: dict[str, Array] = defaultdict(lambda: np.zeros(3))
        self._true_items: list[Item] = []
        self._found_items: list[Item] = []

    def add(self, truth: Page, found: Page) -> float:
        """Counts one page, and returns its own score from 0 to 1, by which pages can be ranked."""
        found = resized(found, truth.width, truth.height)
        self._pages += 1
        self._add_pixels(truth, found)
        self._true_items += self._items(truth)
        self._found_items += self._items(found)
        scored = 1 - _filled(truth, (r.polygon for r in truth.regions if r.label in _UNSCORED))
        own = [*self._add_boxes(truth, found), *self._add_baselines(truth, found, scored)]
        return _overall(own, self._add_areas(truth, found, scored))

    def headline(self) -> float:
        """The mean H, or the baseline F, and at half that weight the mean IoU of the regions."""
        lines = [_harmonic(c.recall, c.precision) for c in self._credits.values() if c.true]
        lines += [self._baseline_scores()["F"]] if self._baselines else []
        areas = [both / either for both, either, true in self._solid_areas().values() if true]
        return _overall(lines, areas) if lines or areas else 0.0

    def result(self) -> dict[str, Any]:
        result: dict[str, Any] = {"pages": self._pages, "headline": self.headline()}
        if self._credits:
            result["deteval"] = {name: _deteval_row(credit) for name, credit in self._credits.items()}
        if self._baselines:
            result["baseline"] = self._baseline_scores()
        if self._areas:
            result["regions"] = {name: {"IoU": a[0] / a[1]} for name, a in self._areas.items() if a[1]}
        result["pixels"] = {name: confusion.result() for name, confusion in self._confusions.items()}
        if classes := average_precisions(self._true_items, self._found_items):
            means = {f"mAP{key}": fmean(own[f"AP{key}"] for own in classes.values()) for key in THRESHOLDS}
            result["boxes"] = {**means, "classes": classes}
        return {key: _rounded(value) for key, value in result.items()}

    def _add_boxes(self, truth: Page, found: Page) -> list[float]:
        if not self._targets.boxes:
            return []
        ignored = _boxes(region.polygon for region in truth.regions if region.label == IGNORE)
        rows = {ALL: self._targets.boxes} | {target.name: (target,) for target in self._targets.boxes}
        own = []
        for name, targets in rows.items():
            true, guessed = (
                _boxes(line.polygon for line in page.lines if any(t.takes(line.label) for t in targets))
                for page in (truth, found)
            )
            credit = deteval(true, guessed, ignored, self._icdar)
            self._credits[name] += credit
            if credit.true or credit.found:
                own.append(_harmonic(credit.recall, credit.precision))
        return own

    def _add_baselines(self, truth: Page, found: Page, scored: Array) -> list[float]:
        true, guessed = (
            [
                line.baseline
                for r in page.regions
                if r.label not in _UNSCORED
                for line in r.lines
                if line.baseline
            ]
            for page in (truth, found)
        )
        unknown = not true and any(region.lines or region.label in TEXT_BLOCKS for region in truth.regions)
        if not self._targets.baselines or unknown:
            return []
        limit = truth.width - 1, truth.height - 1
        middles = (np.mean(baseline, axis=0).clip(0, limit).astype(int) for baseline in guessed)
        guessed = [baseline for baseline, (x, y) in zip(guessed, middles, strict=True) if scored[y, x]]
        self._baselines.append(cbad(true, guessed))
        return [_harmonic(*self._baselines[-1])]

    def _baseline_scores(self) -> dict[str, float]:
        recall, precision = np.mean(self._baselines, axis=0).tolist()
        return {"R": recall, "P": precision, "F": _harmonic(recall, precision), "pages": len(self._baselines)}

    def _add_areas(self, truth: Page, found: Page, scored: Array) -> list[float]:
        """Regions are compared as filled outlines, so neither holes nor how text is divided matter."""
        own = []
        for target in self._targets.regions:
            true, guessed = (
                _filled(page, (r.polygon for r in page.regions if target.takes(r.label)))
                & (1 if "initial" in target.labels else scored)
                for page in (truth, found)
            )
            counts = [cv2.countNonZero(mask) for mask in (true & guessed, true | guessed, true)]
            self._areas[target.name] += counts
            if counts[1] and target.label not in _THIN:
                own.append(counts[0] / counts[1])
        return own

    def _solid_areas(self) -> dict[str, Array]:
        return {t.name: self._areas[t.name] for t in self._targets.regions if t.label not in _THIN}

    def _add_pixels(self, truth: Page, found: Page) -> None:
        for name, confusion in self._confusions.items():
            confusion.add(*(draw_mask(page, self._scheme, name) for page in (truth, found)))

    def _items(self, page: Page) -> list[Item]:
        items = []
        for targets, shapes in ((self._targets.boxes, page.lines), (self._targets.regions, page.regions)):
            ignored = [region for region in page.regions if region.label == IGNORE and region.polygon]
            for target in targets:
                own = [shape for shape in shapes if target.takes(shape.label) and shape.polygon]
                items += [Item(self._pages, target.name, Box.around(s.polygon), s.score) for s in own]
                items += [Item(self._pages, target.name, Box.around(r.polygon), 0, True) for r in ignored]
        return items


def _harmonic(recall: float, precision: float) -> float:
    return 2 * recall * precision / (recall + precision) if recall + precision else 0.0


def _overall(lines: list[float], areas: list[float]) -> float:
    parts = [(fmean(own), weight) for own, weight in ((lines, 2), (areas, 1)) if own]
    return fmean(*zip(*parts, strict=True)) if parts else 1.0


def _boxes(polygons: Iterable[Polygon]) -> Array:
    return np.array([Box.around(polygon) for polygon in polygons if polygon], float).reshape(-1, 4)


def _filled(page: Page, polygons: Iterable[Polygon]) -> Array:
    mask = np.zeros((page.height, page.width), np.uint8)
    for polygon in polygons:
        fill(mask, polygon, 1)
    return mask


def _deteval_row(credit: Credit) -> dict[str, float]:
    recall, precision = credit.recall, credit.precision
    counts = {name: getattr(credit, name) for name in ("true", "found", "splits", "merges")}
    return {"R": recall, "P": precision, "H": _harmonic(recall, precision), **counts}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(own) for key, own in value.items()}
    return round(float(value), 4) if isinstance(value, float) else value
