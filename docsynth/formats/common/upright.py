"""A page as it lies before its reader, however it lay on the scanner."""

import math
from dataclasses import replace

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.page import Line, Page


def upright(page: Page) -> Page:
    """The page turned by its `orientation`, without its words. An upright one is returned as it is."""
    if not page.orientation:
        return page
    cos, sin = math.cos(math.radians(page.orientation)), math.sin(math.radians(page.orientation))
    corners = Box(0, 0, page.width, page.height).corners
    extent = Box.around((x * cos - y * sin, x * sin + y * cos) for x, y in corners)

    def turn(points: Polygon) -> Polygon:
        return [[x * cos - y * sin - extent.left, x * sin + y * cos - extent.top] for x, y in points]

    size = round(extent.width), round(extent.height)
    return replace(page.moved(turn, size, 1, words=False), orientation=0)


def straight_copy(image: Pixels, rectangle: Polygon) -> Pixels | None:
    """The pixels in a turned rectangle, whose corners go clockwise from the top left; None if it is empty."""
    top_left, top_right, _, bottom_left = np.array(rectangle)
    across, down = top_right - top_left, bottom_left - top_left
    width, height = math.hypot(*across), math.hypot(*down)
    if min(width, height) < 1:
        return None
    axes = np.column_stack([across / width, down / height])
    # From a whole pixel, so that an upright or quarter-turned copy is exact.
    to_image = np.column_stack([axes, top_left.round() + axes @ (0.5, 0.5) - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, to_image, (round(width), round(height)), None, flags, cv2.BORDER_REPLICATE)


def seen_from(line: Line, points: Polygon) -> Box:
    """The box round some points, in x-heights along a line from its first letter, and down from its feet."""
    (x0, y0), (x1, y1) = _feet(line)
    span = math.hypot(x1 - x0, y1 - y0)
    cos, sin = ((x1 - x0) / span, (y1 - y0) / span) if span else (1, 0)
    box = Box.around(((x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin) for x, y in points)
    if line.direction == "rtl":
        box = box.mirrored().shifted(span, 0)
    return box.scaled(1 / x_height_of(line))


def span_of(line: Line) -> float:
    """A line's length from end to end."""
    return math.dist(*_feet(line))


def x_height_of(line: Line) -> float:
    """As stated, or else by its outline. It is never 0."""
    return line.x_height or Box.around(line.polygon or [(0, 0)]).height / 2 or 1


def _feet(line: Line) -> Polygon:
    """The ends of its baseline, or else of its outline's lower edge."""
    if line.baseline:
        return [line.baseline[0], line.baseline[-1]]
    box = Box.around(line.polygon or [(0, 0)])
    return [[box.left, box.bottom], [box.right, box.bottom]]
