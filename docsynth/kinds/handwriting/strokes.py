"""What a pen draws beside the words. None of it is labelled."""

import math
from collections.abc import Sequence

from docsynth.geometry import Box, Point
from docsynth.kinds.handwriting.notes import along, x_height_of
from docsynth.kinds.handwriting.pens import Pen
from docsynth.kinds.space import clamp
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import PenStroke, Run, TextLine, Typewriter

_WIDTH = (0.1, 0.2)  # x-heights
_WIDTHS = (0.05, 0.3)  # the least and the most, on the page
_KNOT_DISTANCE = 5  # x-heights between the points of a straight stroke
_TYPED_UNDERLINE = 0.45  # x-heights under the baseline
_TREMOR = 0.1  # x-heights


def stroke(t: Typesetter, pen: Pen, points: Sequence[Point], x_height: float, weight: float = 1) -> None:
    """Draws a smooth stroke that suits writing of this height."""
    width = clamp(x_height * t.between(_WIDTH), *_WIDTHS) * weight
    density = pen.hand.density if pen.hand else 1
    t.layout.ink.append(PenStroke(points, pen.ink, width, t.between((0.3, 0.9)), density))


def underline(t: Typesetter, pen: Pen, line: TextLine, runs: Sequence[Run] = ()) -> None:
    """Draws a stroke under some words of a line, or under all. A typewriter's is straight."""
    runs = runs or line.runs
    x_height = x_height_of(line)
    if isinstance(pen.hand, Typewriter):
        ends = [along(line, x, -_TYPED_UNDERLINE) for x in _span(runs)]
        t.layout.ink.append(PenStroke(ends, pen.ink, x_height * min(_WIDTH), 0, pen.hand.density))
    else:
        stroke(t, pen, _level(t, line, runs, -t.between((0.35, 0.8))), x_height)


def strike(t: Typesetter, pen: Pen, line: TextLine, runs: Sequence[Run] = ()) -> None:
    """Crosses out some words of a line, or all: with one stroke or more, or with a scribble."""
    runs = runs or line.runs
    x_height = x_height_of(line)
    if t.chance(0.75):
        for rise in t.pick([[0.5], [0.5], [0.5], [0.25, 0.75]]):
            stroke(t, pen, _level(t, line, runs, rise), x_height, t.between((0.9, 1.8)))
        return
    start, end = _span(runs)
    turns = max(3, round((end - start) / x_height * t.between((0.8, 1.6))))
    points = [
        along(line, start + (end - start) * turn / turns, t.jitter(turn % 2 * 1.2 - 0.1, 0.2))
        for turn in range(turns + 1)
    ]
    stroke(t, pen, points, x_height)


def caret(t: Typesetter, pen: Pen, line: TextLine, x: float) -> None:
    """Draws the mark that shows where an insertion belongs, so far from a line's origin."""
    x_height = x_height_of(line)
    tip = along(line, x, t.between((0.2, 1.2)))
    left, right = (along(line, x + side * x_height * t.between((0.3, 0.6)), -0.7) for side in (-1, 1))
    stroke(t, pen, [left, tip, tip, right], x_height)


def paraph(t: Typesetter, pen: Pen, box: Box, x_height: float) -> None:
    """Draws the flourish of a signature in a box: a lash, a zigzag that narrows, or a run of loops."""
    shape = t.pick(["lash", "zigzag", "loops"])
    if shape == "lash":
        fractions = [(1, 0), (0.85, 0.3), (0.4, t.between((0.2, 0.6))), (0, t.between((0.3, 1)))]
    elif shape == "zigzag":
        turns = t.randint((3, 7))
        fractions = [(0.5 + (-1) ** turn * 0.5 * 0.75**turn, turn / turns) for turn in range(turns + 1)]
    else:
        steps = 5 * t.randint((2, 6))
        radius = t.between((0.08, 0.25))
        fractions = [
            (
                radius + (1 - 2 * radius) * step / steps + radius * math.cos(step * math.tau / 5),
                0.5 + t.between((0.25, 0.5)) * math.sin(step * math.tau / 5),
            )
            for step in range(steps + 1)
        ]
    points = [box.point(t.jitter(across, 0.04), t.jitter(down, 0.06)) for across, down in fractions]
    stroke(t, pen, points, x_height, t.between((0.8, 1.5)))


def dash(t: Typesetter, pen: Pen, start: Point, end: Point, x_height: float) -> None:
    """Draws a stroke that is as straight as a free hand makes it."""
    stroke(t, pen, _trembling(t, start, end, x_height), x_height)


def _span(runs: Sequence[Run]) -> tuple[float, float]:
    return min(run.x for run in runs), max(run.x + run.width for run in runs)


def _level(t: Typesetter, line: TextLine, runs: Sequence[Run], rise: float) -> list[Point]:
    """The points of a stroke along some words, so many x-heights over their baseline."""
    start, end = (along(line, x, t.jitter(rise, _TREMOR)) for x in _span(runs))
    return _trembling(t, start, end, x_height_of(line))


def _trembling(t: Typesetter, start: Point, end: Point, x_height: float) -> list[Point]:
    steps = 2 + int(math.dist(start, end) / x_height / _KNOT_DISTANCE)
    (left, top), (right, bottom) = start, end
    tremor = _TREMOR * x_height
    return [
        (
            t.jitter(left + (right - left) * step / steps, tremor),
            t.jitter(top + (bottom - top) * step / steps, tremor),
        )
        for step in range(steps + 1)
    ]
