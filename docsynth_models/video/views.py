"""A still as it is compared: in grey, with masks of what the segmenter finds on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Polygon
from docsynth.labels import SLIDE, TITLE
from docsynth.page import Page
from docsynth_models.video.aligning import Features, Landmarks, relief
from docsynth_models.video.cells import by_pixel
from docsynth_models.video.stills import Still

Segment = Callable[[Pixels], Page]
MARGIN = np.ones((13, 13), np.uint8)
"""Grows a mask by what a comparison's window reaches."""
_AREA = 640 * 360
_LARGER = 0.2  # the power of its size by which a larger view of a slide is the better one


@dataclass(eq=False)
class View:
    """Each of its parts is worked out when it is first asked for."""

    still: Still
    segment: Segment
    size: float = 1.0
    """How many times as large as at first it shows its slide."""

    @cached_property
    def page(self) -> Page:
        return self.segment(self.still.frame.pixels)

    @property
    def is_empty(self) -> bool:
        """Whether it shows no slide, or a blank one."""
        return all(region.label == SLIDE for region in self.page.regions)

    @property
    def fullness(self) -> float:
        """The length of its lettering in line heights, which every view of it has alike."""
        boxes = ((Box.around(line.polygon), line.score) for line in self.page.lines if line.polygon)
        return float(sum(score * box.width / max(box.height, 1) for box, score in boxes) * self.size**_LARGER)

    @property
    def grey(self) -> Pixels:
        return self.still.frame.luma(_AREA)

    @cached_property
    def relief(self) -> Pixels:
        return relief(self.grey)

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.relief)

    @cached_property
    def features(self) -> Features:
        """Those on and near the lines and figures of the slide."""
        content = self._mask(region.polygon for region in self.page.regions if region.label != SLIDE)
        return Features.of(
            self.grey, cv2.dilate((content | self.lettering).view(np.uint8), MARGIN, iterations=2)
        )

    @cached_property
    def steady(self) -> Array:
        """Where nothing moves."""
        moving = by_pixel(self.still.restless | self.still.unsettled, self.grey)
        return ~cv2.dilate(moving, MARGIN).view(bool)

    @cached_property
    def slide(self) -> Array:
        """Where the slide lies. Without a region of its own, it fills the frame."""
        corners = [region.polygon for region in self.page.regions if region.label == SLIDE]
        return self._mask(corners) if corners else np.ones_like(self.grey, bool)

    @cached_property
    def lettering(self) -> Array:
        return self._mask(line.polygon for line in self.page.lines)

    @cached_property
    def title(self) -> Array:
        return self._mask(line.polygon for line in self.page.lines if line.label == TITLE)

    def _mask(self, polygons: Iterable[Polygon]) -> Array:
        mask = np.zeros_like(self.grey)
        for polygon in filter(None, polygons):
            corners = np.array(polygon) * len(mask) / self.page.height
            cv2.fillPoly(mask, [np.rint(corners).astype(np.int32)], 1)
        return mask.view(bool)
