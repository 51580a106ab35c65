"""The outlines of the nodes of flow charts, and the room for text in each."""

import math
from collections.abc import Callable
from typing import NamedTuple

from docsynth.geometry import Box, Point
from docsynth.layout.outlines import arc, diamond, ellipse, rounded, within

_RADIUS = 1.4
_CLOUD_PUFFS = 9
_CLOUD_STEPS = 54
_LID = 0.24  # of a cylinder's height


class Symbol(NamedTuple):
    outline: Callable[[Box], list[Point]]
    inside: Box
    """The room for text, in fractions of the node."""


def _cylinder(box: Box) -> list[Point]:
    lid = box.part(0, 0, 1, _LID)
    return [*arc(lid, 0.5, 1), *arc(box.part(0, 1 - _LID, 1, 1), 0, 0.5)]


def lid_of(box: Box) -> list[Point]:
    """The near rim of a cylinder's top."""
    return arc(box.part(0, 0, 1, _LID), 0, 0.5)


def _cloud(box: Box) -> list[Point]:
    angles = [index * math.tau / _CLOUD_STEPS for index in range(_CLOUD_STEPS)]
    radii = [0.42 + 0.08 * abs(math.sin(_CLOUD_PUFFS * angle / 2)) for angle in angles]
    return [
        box.point(0.5 + r * math.cos(a), 0.5 + r * math.sin(a)) for a, r in zip(angles, radii, strict=True)
    ]


def _polygon(*corners: Point) -> Callable[[Box], list[Point]]:
    return lambda box: within(box, *corners)


_NEARLY_ALL = Box(0.05, 0.06, 0.95, 0.94)
_WAISTED = Box(0.15, 0.08, 0.85, 0.92)
SYMBOLS = {
    "box": Symbol(lambda box: box.corners, _NEARLY_ALL),
    "rounded": Symbol(lambda box: rounded(box, _RADIUS), _NEARLY_ALL),
    "ellipse": Symbol(lambda box: ellipse(box, 1 if box.width > 12 else 2), Box(0.15, 0.16, 0.85, 0.84)),
    "diamond": Symbol(diamond, Box(0.24, 0.28, 0.76, 0.72)),
    "cylinder": Symbol(_cylinder, Box(0.06, 0.3, 0.94, 0.88)),
    "cloud": Symbol(_cloud, Box(0.2, 0.24, 0.8, 0.76)),
    "hexagon": Symbol(_polygon((0.13, 0), (0.87, 0), (1, 0.5), (0.87, 1), (0.13, 1), (0, 0.5)), _WAISTED),
    "slanted": Symbol(_polygon((0.13, 0), (1, 0), (0.87, 1), (0, 1)), _WAISTED),
    "note": Symbol(_polygon((0, 0), (0.87, 0), (1, 0.25), (1, 1), (0, 1)), Box(0.05, 0.1, 0.87, 0.94)),
}
