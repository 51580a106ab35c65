"""Where the slides lie in an image that shows more than a slide, from a layer painted with `surroundings`."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from docsynth.geometry import SHIFT, Array, Box, fixed_point
from docsynth.geometry.polygons import shape_of
from docsynth.labels import SLIDE
from docsynth.page import Line, Region
from docsynth_models.decode.components import Component, as_score, components
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Target, pooled

# Probabilities of being a slide:
_LIKELY = 0.5
_SURE = 0.7  # the paper between a handout's slides has less
_DOUBT = (
    0.2  # surroundings that have more on average may be a slide's own art, and to cut it off would lose text
)
# Fractions of the image:
_PLAIN = 0.96  # a slide that covers more has no surroundings
_SMALLEST = 0.015
_ALIKE = 0.85  # the least area of a handout's further slides, against the largest
_OVERHANG = 0.1  # the cost of a pixel beyond the image, without which a corner may wander far for nothing
_OUTSIDE = 0.25  # the most of the lines' area that lies outside true slides
_FIRST_STEP = 0.25  # of a slide's short side
_LAST_STEP = 0.25  # pixels of the map
_MOVES = [
    np.outer(np.isin(range(4), moved), way)
    for moved in [[0, 1], [1, 2], [2, 3], [3, 0], [0], [1], [2], [3]]
    for way in np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
]
"""Each side and each corner, a step to either side or up or down."""


def find_slides(layers: Layers, targets: Sequence[Target], size: tuple[int, int]) -> list[Region]:
    """A region of four corners for each slide in an image of this size.

    There is none if the image is all slide, or shows no slide.
    """
    if not targets:
        return []
    on_slide = 1 - pooled(layers.maps, targets)
    is_slide = on_slide > _LIKELY
    if is_slide.mean() > _PLAIN or on_slide[~is_slide].mean() > _DOUBT:
        return []
    found = [part for part in components(on_slide > _SURE) if part.area >= _SMALLEST * on_slide.size]
    largest = max((part.area for part in found), default=0)
    scale = layers.stride(targets[0].layer) * np.divide(size, layers.shape[::-1])
    return [
        Region(
            SLIDE, (_corners(part, on_slide) * scale).round(2).tolist(), score=as_score(part.mean(on_slide))
        )
        for part in found
        if part.area >= _ALIKE * largest
    ]


def hold_the_text(slides: Sequence[Region], lines: Sequence[Line]) -> bool:
    """Whether few of the lines that were seen in the whole image lie outside these slides.

    A network learns to pass over a room's lettering. If it reads on outside, it took a panel for the slide.
    """
    outlines = [shape_of(line.polygon) for line in lines]
    areas = shapely.area(outlines)
    inside = shapely.intersects(shapely.union_all([shape_of(slide.polygon) for slide in slides]), outlines)
    return bool(areas[~inside].sum() <= _OUTSIDE * areas.sum())


def _corners(component: Component, on_slide: Array) -> Array:
    """The quadrilateral that holds the most slide and the least else, by a pattern search from the box.

    A hull would be spoilt by every lamp that passes for a slide. Corners go clockwise from the top left.
    """
    rows, columns = component.window
    gains = np.full_like(on_slide, -_LIKELY)
    gains[rows, columns] = on_slide[rows, columns] - _LIKELY

    def gain(corners: Array) -> float:
        if not cv2.isContourConvex(corners.astype(np.float32)):
            return -math.inf
        inside = np.zeros(gains.shape, np.uint8)
        cv2.fillConvexPoly(inside, fixed_point(corners), (1,), shift=SHIFT)
        overhang = cv2.contourArea(corners.astype(np.float32)) - cv2.countNonZero(inside)
        return float(cv2.sumElems(cv2.copyTo(gains, inside))[0]) - _OVERHANG * max(overhang, 0)

    corners = np.array(Box(columns.start, rows.start, columns.stop, rows.stop).corners, float)
    best = gain(corners)
    step = _FIRST_STEP * min(component.mask.shape)
    while step >= _LAST_STEP:
        before = best
        for move in _MOVES:
            if (tried := gain(corners + step * move)) > best:
                corners, best = corners + step * move, tried
        if best == before:
            step /= 2
    return corners
