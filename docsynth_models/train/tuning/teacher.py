"""The model that a run starts from, as the teacher of what a user's pages do not label."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from cachetools import LRUCache
from shapely.geometry.base import BaseGeometry

from docsynth.geometry import Array, Pixels
from docsynth.geometry.polygons import parts_of, shape_of
from docsynth.io.pages import LabelledRef, Scan
from docsynth.labels import IGNORE, label_of
from docsynth.page import Page, Region
from docsynth_models.config import ModelConfig
from docsynth_models.decode import decode
from docsynth_models.inference import runtime
from docsynth_models.inference.pose import Pose
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.train.tuning.completing import Unlabelled

_SCALES = (0.75, 1.33)  # besides its own, at which a bare scan is seen
_SURE = 0.8  # the score from which a predicted line is taught
_HINTS = {"threshold": 0.25, "min_score": 0, "min_short_score": 0}
"""The decoding that also shows what the model only suspects."""
_EXPLAINED = 0.6  # a suspected line or rule that sure ones cover this much of is no doubt
_REMEMBERED = 2000  # pages


class Lesson(NamedTuple):
    """A page as it is learnt."""

    image: Pixels
    page: Page
    zoom: float = 1.0
    """The area at which the model reads it best, as a multiple of the working area."""


@dataclass
class Teacher:
    """Predicts each page once, when it is first drawn, in whichever process draws it."""

    folder: Path
    unlabelled: Unlabelled | None
    """What the pages' labels lack. With None they are bare scans."""

    def lesson(self, ref: LabelledRef, image: Pixels, page: Page) -> Lesson:
        """A page, whose labels are completed or else made."""
        if ref.origin not in self._seen:
            self._seen[ref.origin] = self._predicted(Scan.of(image))
        predicted, pose = self._seen[ref.origin]
        if self.unlabelled is None:
            return Lesson(pose.view(image), predicted, pose.zoom)
        predicted = pose.in_scan(predicted, (page.width, page.height))
        return Lesson(image, self.unlabelled.completed(page, predicted), pose.zoom)

    @cached_property
    def _seen(self) -> LRUCache[object, tuple[Page, Pose]]:
        return LRUCache(_REMEMBERED)

    @cached_property
    def _config(self) -> ModelConfig:
        return ModelConfig.read(self.folder)

    @cached_property
    def _network(self) -> runtime.Predictor:
        return runtime.load(self.folder, self._config, "cpu", threads=1)

    def _predicted(self, scan: Scan) -> tuple[Page, Pose]:
        """What the model finds on the upright page, and how it has set that upright."""
        config = self._config
        predictor = self._network if self.unlabelled else self._over_scales
        page, maps, pose = Segmenter(config, predictor=predictor).best_pass(scan)
        hints = decode(maps, config.scheme, config.decoding.changed(_HINTS), (page.width, page.height))
        if self.unlabelled is None:
            return without_doubts(without_doubtful_rules(page, hints), hints), pose
        unlabelled = [region for region in hints.regions if region.label in self.unlabelled.regions]
        return without_doubtful_rules(page, replace(hints, regions=unlabelled)), pose

    def _over_scales(self, images: Pixels) -> dict[str, Array]:
        """The mean of the network's maps at several scales, which errs less than it does at any one."""
        [image] = images
        sums = {name: maps[0] for name, maps in self._network(images).items()}
        for scale in _SCALES:
            method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
            scaled = cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)
            for name, [maps] in self._network(scaled[None]).items():
                sums[name] += np.stack([cv2.resize(channel, sums[name].shape[:0:-1]) for channel in maps])
        return {name: total[None] / (1 + len(_SCALES)) for name, total in sums.items()}


def without_doubts(page: Page, hints: Page) -> Page:
    """A predicted page with only its sure lines, and with `ignore` over the others and over the `hints`."""
    regions = [replace(r, lines=[line for line in r.lines if line.score >= _SURE]) for r in page.regions]
    sure = [shape_of(line.polygon) for region in regions for line in region.lines]
    suspected = [shape_of(line.polygon) for line in (*page.lines, *hints.lines)]
    return replace(page, regions=regions + _ignored(suspected, sure))


def without_doubtful_rules(page: Page, hints: Page) -> Page:
    """A predicted page with `ignore` over the rules and frames that only the `hints` show.

    A form's heavy border is one. Taught as bare paper on every page, it would make a model blind to frames.
    """
    sure, suspected = (
        [shape_of(r.polygon, r.holes) for r in found.regions if label_of(r.label).is_separator]
        for found in (page, hints)
    )
    return replace(page, regions=page.regions + _ignored(suspected, sure))


def _ignored(suspected: list[BaseGeometry], sure: list[BaseGeometry]) -> list[Region]:
    """Regions over what the sure outlines leave of the suspected ones, unless that is little."""
    explained = shapely.union_all(sure)
    regions = []
    for shape in suspected:
        rest = shape.difference(explained)
        if rest.area > (1 - _EXPLAINED) * shape.area:
            regions += [Region(IGNORE, outline, holes=holes) for outline, *holes in parts_of(rest)]
    return regions
