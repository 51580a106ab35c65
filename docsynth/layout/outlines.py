"""The points of common shapes."""

import math
from collections.abc import Iterable
from random import Random

from docsynth.geometry import Box, Point

_STEPS = 48  # round a whole circle
_QUARTER = _STEPS // 4
_WAVE_STEPS = 32
_CIRCLE = [(math.cos(i * math.tau / _STEPS), math.sin(i * math.tau / _STEPS)) for i in range(_STEPS + 1)]


def ellipse(box: Box, step: int = 1) -> list[Point]:
    """The points of the ellipse that fills a `box`. A larger `step` gives fewer, enough for a dot."""
    x, y = box.centre
    across = box.width / 2
    down = box.height / 2
    return [(x + across * c, y + down * s) for c, s in _CIRCLE[:_STEPS:step]]


def arc(box: Box, start: float, end: float) -> list[Point]:
    """Part of an ellipse, in turns clockwise from three o'clock."""
    x, y = box.centre
    steps = max(2, round(abs(end - start) * _STEPS))
    angles = ((start + (end - start) * i / steps) * math.tau for i in range(steps + 1))
    return [(x + box.width / 2 * math.cos(a), y + box.height / 2 * math.sin(a)) for a in angles]


def blob(box: Box, rng: Random, roughness: float) -> list[Point]:
    """An uneven oval that touches the four sides of a `box`."""
    waves = [(turns, rng.uniform(0, math.tau), rng.uniform(0, 2 * roughness / turns)) for turns in (2, 3, 5)]
    points = []
    for index in range(0, _STEPS, 2 if box.width < 30 else 1):
        angle = index * math.tau / _STEPS
        radius = 1 + sum(swell * math.sin(turns * angle + phase) for turns, phase, swell in waves)
        points.append((radius * _CIRCLE[index][0], radius * _CIRCLE[index][1]))
    own = Box.around(points)
    return [box.point((x - own.left) / own.width, (y - own.top) / own.height) for x, y in points]


def rounded(box: Box, radius: float) -> list[Point]:
    """The points of a `box` whose corners are rounded to this `radius`."""
    radius = min(radius, box.width / 2, box.height / 2)
    if radius <= 0:
        return box.corners
    top_left, top_right, bottom_right, bottom_left = box.inset(radius).corners
    return [
        (x + radius * c, y + radius * s)
        for quarter, (x, y) in enumerate((bottom_right, bottom_left, top_left, top_right))
        for c, s in _CIRCLE[quarter * _QUARTER : (quarter + 1) * _QUARTER + 1 : 3]
    ]


def within(box: Box, *fractions: Point) -> list[Point]:
    """The points at these fractions of a box."""
    return [box.point(across, down) for across, down in fractions]


def polar(box: Box, turns: float, reach: float) -> Point:
    """The point at this fraction of a box's side from its centre, in turns clockwise from three o'clock."""
    return box.point(0.5 + reach * math.cos(turns * math.tau), 0.5 + reach * math.sin(turns * math.tau))


def turned(points: Iterable[Point], radians: float) -> list[Point]:
    """The points, turned clockwise about the origin."""
    cos = math.cos(radians)
    sin = math.sin(radians)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def diamond(box: Box) -> list[Point]:
    """The middles of a box's sides."""
    return within(box, (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))


def star(box: Box, points: int, inner: float) -> list[Point]:
    """A star whose notches are at this fraction of its radius. With `inner` near 1, it is a polygon."""
    reach = [(i * math.pi / points, 0.5 if i % 2 == 0 else 0.5 * inner) for i in range(2 * points)]
    return [box.point(0.5 + r * math.sin(a), 0.5 - r * math.cos(a)) for a, r in reach]


def arrow(start: Point, end: Point, shaft: float, head: float) -> list[Point]:
    """A filled arrow with a shaft and a head of these widths."""
    length = math.dist(start, end) or 1.0
    dx = (end[0] - start[0]) / length
    dy = (end[1] - start[1]) / length
    neck = max(0.0, length - head * (0.6 if shaft > head / 3 else 1.0))
    side = [(0.0, shaft / 2), (neck, shaft / 2), (neck, head / 2)]
    outline = [*side, (length, 0.0), *((along, -off) for along, off in reversed(side))]
    return [(start[0] + dx * along - dy * off, start[1] + dy * along + dx * off) for along, off in outline]


def wave(left: float, right: float, y: float, height: float, turns: float, phase: float) -> list[Point]:
    """A sine wave along the height `y`."""
    fractions = [i / _WAVE_STEPS for i in range(_WAVE_STEPS + 1)]
    return [
        (left + (right - left) * t, y + height * math.sin((phase + turns * t) * math.tau)) for t in fractions
    ]
