"""A few lines in one pen, at any angle."""

import math
from collections.abc import Iterable, Sequence

from docsynth.geometry import Box, Point
from docsynth.kinds.handwriting.pens import Pen, x_height_in
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import UPRIGHT, TextLine
from docsynth.layout.outlines import turned
from docsynth.layout.typesetting import rotate, shift

_PITCH = (2.6, 3.8)  # x-heights, like the next two
_RISE = 2.0
_DROP = 1.0


def note(
    t: Typesetter, pen: Pen, text: str, x_height: float, centre: Point, width: float, angle: float = 0
) -> list[TextLine]:
    """Lines of at most this width about a centre, turned by so many degrees clockwise.

    There are none if a word is too wide.
    """
    galley = pen.take_up(t.galley((text, pen.style(x_height))), t.rng)
    pitch = x_height * t.between(_PITCH)
    lines: list[TextLine] = []
    while line := galley.take(0, width, len(lines) * pitch, "start", "marginal-note"):
        lines.append(line)
    if galley.too_wide or not lines:
        return []
    middle_x, middle_y = Box.union(room_of(line) for line in lines).centre
    x, y = centre
    shift(lines, x - middle_x, y - middle_y)
    rotate(lines, angle, x, y)
    return lines


def x_height_of(line: TextLine) -> float:
    """The height of a line's small letters."""
    return x_height_in(line.runs[0].style, line.hand)


def along(line: TextLine, x: float, rise: float = 0) -> Point:
    """The point of the page that is `x` from a line's origin, and so many x-heights over its baseline."""
    [(across, down)] = turned([(x, x * line.slope - rise * x_height_of(line))], math.radians(line.angle))
    xx, yx, xy, yy = line.axes
    return line.x + across * xx + down * xy, line.y + across * yx + down * yy


def room_of(line: TextLine) -> Box:
    """The box that a line takes on the page, but for its longest loops."""
    ends = line.left - line.x, line.right - line.x
    if line.angle or line.axes != UPRIGHT:
        return Box.around(along(line, x, rise) for x in ends for rise in (_RISE, -_DROP))
    x_height = x_height_of(line)
    left, right = ends
    high, low = sorted([line.y + left * line.slope, line.y + right * line.slope])
    return Box(line.x + left, high - _RISE * x_height, line.x + right, low + _DROP * x_height)


def is_clear(boxes: Iterable[Box], taken: Sequence[Box], within: Box) -> bool:
    """Whether boxes lie within another, and overlap none that are taken."""
    return all(Box.union([box, within]) == within and not any(map(box.overlaps, taken)) for box in boxes)
