"""A page's annotation drawn over its image. Outlines lie just outside the ink, so text stays readable."""

from collections import defaultdict
from typing import Literal, NamedTuple

import cv2
import numpy as np
import shapely

from docsynth.colour import Colour
from docsynth.geometry import SHIFT, Array, Pixels, Polygon, fixed_point
from docsynth.labels import IGNORE
from docsynth.page import Page
from docsynth.preview.palette import Palette
from docsynth.render.paint import resize, wash

Part = Literal["line", "marker", "baseline", "region"]
_TINT = 0.14
_HATCH = 0.6
_DASH = 7  # in stroke widths
_SMALL = 11  # stroke widths: a lower line has no room for both an outline and a baseline
_ORDER = ("region", "line", "marker", "baseline")


class Mark(NamedTuple):
    """One entry of a legend."""

    part: Part
    label: str


_BASELINE = Mark("baseline", "baseline")
Shapes = dict[Mark, list[list[Polygon]]]
"""Each shape is an outline followed by its holes, or one baseline."""


def draw_overlay(image: Pixels, page: Page, longest: int | None = None, *, baselines: bool = True) -> Pixels:
    """A copy of an RGB image with its annotation drawn on, scaled to the long side `longest` if given."""
    pixels = image.copy() if longest is None else resized(image, longest / max(image.shape[:2]))
    draw_shapes(pixels, shapes_of(page, baselines), (page.width, page.height), Palette())
    return pixels


def resized(image: Pixels, scale: float) -> Pixels:
    width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
    if scale < 1:
        return resize(image, width, height)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_CUBIC)


def shapes_of(page: Page, baselines: bool = True) -> Shapes:
    shapes: Shapes = defaultdict(list)
    for region in page.regions:
        if len(region.polygon) > 2:
            holes = [hole for hole in region.holes if len(hole) > 2]
            shapes[Mark("region", region.label)].append([region.polygon, *holes])
    for line in page.lines:
        if len(line.polygon) > 2:
            shapes[Mark("line", line.label)].append([line.polygon])
        if len(line.marker) > 2:
            shapes[Mark("marker", "marker")].append([line.marker])
        if baselines and len(line.baseline) > 1:
            shapes[_BASELINE].append([line.baseline])
    return dict(shapes)


def draw_shapes(
    pixels: Pixels, shapes: Shapes, size: tuple[int, int], palette: Palette, stroke: int = 1
) -> None:
    """Draw in place. `size` is the width and height that the shapes' coordinates refer to."""
    scale = np.divide(pixels.shape[1::-1], size)
    stroke = max(stroke, round(max(pixels.shape[:2]) / 1100))
    for mark in sorted(shapes, key=lambda mark: (_ORDER.index(mark.part), mark.label)):
        colour = palette[mark.label]
        scaled = [[np.multiply(path, scale) for path in shape] for shape in shapes[mark]]
        if mark.part == "baseline":
            paths = [shape[0] + (0, stroke / 2) for shape in scaled]  # under the letters' feet
        elif mark.part == "region":
            if mark.label == IGNORE:
                _tint(pixels, scaled, colour, _HATCH, stripe=stroke)
            rings = [ring for shape in scaled for ring in _grown(shape, 3.5 * stroke)]
            paths = [dash for ring in rings for dash in _dashes(ring, _DASH * stroke)]
        else:
            _tint(pixels, scaled, colour, _TINT)
            crowded = mark.part == "line" and _BASELINE in shapes
            if crowded and np.median([_height(shape[0]) for shape in scaled]) < _SMALL * stroke:
                continue
            paths = [ring for shape in scaled for ring in _grown(shape, 1.5 * stroke)]
        cv2.polylines(pixels, [*map(fixed_point, paths)], False, colour, stroke, cv2.LINE_AA, SHIFT)


def _height(outline: Array) -> float:
    """The rough height of a long line, which may be curved."""
    polygon = shapely.Polygon(outline)
    return 2 * polygon.area / (polygon.length or 1)


def _grown(shape: list[Array], distance: float) -> list[Array]:
    """The closed rings that run this far outside a shape."""
    area = shapely.make_valid(shapely.Polygon(shape[0], shape[1:])).buffer(distance, join_style="mitre")
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(area))]


def _dashes(ring: Array, period: float) -> Array:
    along = np.append(0, np.hypot(*np.diff(ring, axis=0).T).cumsum())
    stops = np.arange(0, along[-1], period)[:, None] + np.linspace(0, 0.5 * period, 3)
    return np.stack([np.interp(stops, along, axis) for axis in ring.T], axis=-1)


def _tint(pixels: Pixels, shapes: list[list[Array]], colour: Colour, opacity: float, stripe: int = 0) -> None:
    """Colour the insides of the shapes: evenly, or in slanting stripes of this width."""
    inside = np.zeros(pixels.shape[:2], np.uint8)
    for shape in shapes:  # one at a time, or overlaps would cancel out as holes do
        cv2.fillPoly(inside, [fixed_point(ring) for ring in shape], (1,), shift=SHIFT)
    left, top, width, height = cv2.boundingRect(inside)
    if not width:
        return
    under, inside = (array[top : top + height, left : left + width] for array in (pixels, inside))
    if stripe:
        inside[np.add.outer(np.arange(height) + top, np.arange(width) + left) // stripe % 8 >= 2] = 0
    tinted = under.copy()
    wash(tinted, colour, opacity)
    cv2.copyTo(tinted, inside, under)
