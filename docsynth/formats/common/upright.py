"""A page as it lies before its reader, however it lay on the scanner."""

import math
from dataclasses import replace

import numpy as np

from docsynth.geometry import Array, Box, Polygon
from docsynth.page import Line, Page


def upright_turn(page: Page) -> tuple[Array, tuple[int, int]]:
    """The 2 x 3 matrix that undoes the page's `orientation`, and the size of the image that then holds it."""
    angle = math.radians(page.orientation)
    cos, sin = round(math.cos(angle), 12), round(math.sin(angle), 12)  # so that quarter turns are exact
    rotation = np.array([[cos, -sin], [sin, cos]])
    extent = Box.around(Box(0, 0, page.width, page.height).corners @ rotation.T)
    matrix = np.column_stack([rotation, (-extent.left, -extent.top)])
    return matrix, (math.ceil(extent.width), math.ceil(extent.height))


def upright(page: Page) -> Page:
    """The page turned by its `orientation`, without its words. An upright one is returned as it is."""
    if not page.orientation:
        return page
    matrix, size = upright_turn(page)
    (xx, xy, dx), (yx, yy, dy) = matrix.tolist()

    def turn(points: Polygon) -> Polygon:
        return [[xx * x + xy * y + dx, yx * x + yy * y + dy] for x, y in points]

    return replace(page.moved(turn, size, 1, words=False), orientation=0)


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
