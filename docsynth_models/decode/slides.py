"""Where the slides lie in an image that shows more than a slide, from a layer painted with `surroundings`."""

from collections.abc import Sequence

import cv2
import numpy as np

from docsynth.geometry import Array, Box
from docsynth.labels import SLIDE
from docsynth.page import Region
from docsynth_models.decode.components import Component, as_score, components
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Target, pooled

_LIKELY = 0.5
# Fractions of the image:
_PLAIN = 0.96  # a slide that covers more has no surroundings
_SMALLEST = 0.015
_ALIKE = 0.85  # the least area of a handout's further slides, against the largest


def find_slides(layers: Layers, targets: Sequence[Target], size: tuple[int, int]) -> list[Region]:
    """A region of four corners for each slide in an image of this size.

    There is none if the image is all slide, or shows no slide.
    """
    if not targets:
        return []
    on_slide = 1 - pooled(layers.maps, targets)
    found = [part for part in components(on_slide > _LIKELY) if part.area >= _SMALLEST * on_slide.size]
    largest = max((part.area for part in found), default=0)
    if largest > _PLAIN * on_slide.size:
        return []
    scale = layers.stride(targets[0].layer) * np.divide(size, layers.shape[::-1])
    return [
        Region(SLIDE, (_corners(part) * scale).round(2).tolist(), score=as_score(part.mean(on_slide)))
        for part in found
        if part.area >= _ALIKE * largest
    ]


def _corners(component: Component) -> Array:
    """The quadrilateral round a component, clockwise from the top left. A corner may lie beyond the map."""
    rows, columns = np.nonzero(component.mask)
    pixels = np.c_[columns + component.left, rows + component.top]
    points = (pixels[:, None] + np.array(Box(0, 0, 1, 1).corners)).reshape(-1, 2).astype(np.float32)
    corners = cv2.approxPolyN(cv2.convexHull(points), 4).reshape(4, 2).astype(float)
    across, down = (corners - corners.mean(0)).T
    corners = corners[np.arctan2(down, across).argsort()]
    top = (np.roll(corners, -1, axis=0) - corners)[:, 0].argmax()  # the side that runs furthest rightwards
    return np.asarray(np.roll(corners, -top, axis=0))
