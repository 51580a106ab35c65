"""The ways that a connector goes from one node to another."""

import math

from docsynth.geometry import Box, Point

_CURVE_STEPS = 10
_GAP = 0.3  # between a node and its connectors


def straight(a: Box, b: Box, round_ends: bool = False) -> list[Point]:
    return [leaving(a, b.centre, round_ends), leaving(b, a.centre, round_ends)]


def elbow(a: Box, b: Box) -> list[Point]:
    """Level and upright legs between the sides that face each other."""
    (ax, ay), (bx, by) = a.centre, b.centre
    if max(b.left - a.right, a.left - b.right) > 2 * max(b.top - a.bottom, a.top - b.bottom, 0):
        start, end = leaving(a, (bx, ay)), leaving(b, (ax, by))
        middle = (start[0] + end[0]) / 2
        return [start, (middle, ay), (middle, by), end]
    start, end = leaving(a, (ax, by)), leaving(b, (bx, ay))
    middle = (start[1] + end[1]) / 2
    return [start, (ax, middle), (bx, middle), end]


def flowing(a: Box, b: Box) -> list[Point]:
    """An elbow, smoothed into an S."""
    return bezier(elbow(a, b))


def bowed(a: Box, b: Box, bend: float, round_ends: bool = False) -> list[Point]:
    """An arc that swings to one side by this fraction of its length."""
    (ax, ay), (bx, by) = a.centre, b.centre
    pull = ((ax + bx) / 2 + (by - ay) * bend, (ay + by) / 2 - (bx - ax) * bend)
    return bezier([leaving(a, pull, round_ends), pull, leaving(b, pull, round_ends)])


def bezier(controls: list[Point]) -> list[Point]:
    degree = len(controls) - 1
    points = []
    for step in range(_CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        x = y = 0.0
        for index, (across, down) in enumerate(controls):
            weight = math.comb(degree, index) * t**index * (1 - t) ** (degree - index)
            x += weight * across
            y += weight * down
        points.append((x, y))
    return points


def leaving(box: Box, towards: Point, is_round: bool = False) -> Point:
    """Where a line from the centre of a box to a point crosses its edge, or that of the ellipse in it."""
    x, y = box.centre
    dx, dy = towards[0] - x, towards[1] - y
    across, down = abs(dx) / (box.width + 2 * _GAP), abs(dy) / (box.height + 2 * _GAP)
    fraction = 0.5 / max(math.hypot(across, down) if is_round else max(across, down), 0.5)
    return x + dx * fraction, y + dy * fraction
