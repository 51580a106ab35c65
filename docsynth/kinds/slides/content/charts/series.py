"""Made-up data, drawn in a plot. Values are fractions of its width and height."""

import math
from itertools import accumulate

from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.space import clamp
from docsynth.layout.outlines import ellipse

_INSIDE = (0.03, 0.97)
_BAR_LENGTH = (0.12, 0.97)
_BINS = 24
_PEAK_PLACE = (0.25, 0.7)
_PEAK_WIDTH = (0.1, 0.3)
_DOTS = (25, 60)
_TREND = (-0.6, 0.6)
_MEAN = (0.35, 0.65)
_NOISE = 0.08
_CURVE_START = (0.4, 0.9)
_CURVE_DRIFT = (-0.6, 0.25)
_CURVE_JITTER = 0.3
_CURVE_POINTS = (12, 40)  # or one for each tick
_MARKED_CHANCE = 0.4
_MOST_MARKS = 14


def draw_series(c: Composer, plot: Box, colours: list[Colour], groups: int) -> None:
    kind = c.slide.chart.type
    points = c.pick([groups, *_CURVE_POINTS])
    marked = c.chance(_MARKED_CHANCE)
    for index, colour in enumerate(colours):
        if kind in ("columns", "bars"):
            for group in range(groups):
                start = (group + 0.15 + 0.7 * index / len(colours)) / groups
                end = start + 0.64 / len(colours) / groups
                value = c.between(_BAR_LENGTH)
                bar = (0, start, value, end) if kind == "bars" else (start, 1 - value, end, 1)
                c.draw(plot.part(*bar), colour)
        elif kind == "histogram":
            _histogram(c, plot, colour, lower=1 + index * 0.4)
        elif kind == "scatter":
            _cloud(c, plot, colour, len(colours))
        elif kind == "area":
            c.draw([*_curve(c, plot, points), *plot.corners[2:]], colour, opacity=0.7)
        else:
            curve = _curve(c, plot, points)
            c.line(curve, colour, 0.45)
            if marked and points <= _MOST_MARKS:
                for point in curve:
                    c.draw(ellipse(Box.centred(*point, 1.2, 1.2), 8), colour)


def _histogram(c: Composer, plot: Box, colour: Colour, lower: float) -> None:
    peak = c.between(_PEAK_PLACE)
    width = c.between(_PEAK_WIDTH)
    for step in range(_BINS):
        value = math.exp(-(((step / _BINS - peak) / width) ** 2)) * c.rng.uniform(0.7, 0.95) / lower
        c.draw(plot.part(step / _BINS, 0.99 - value, (step + 0.9) / _BINS, 1), colour)


def _cloud(c: Composer, plot: Box, colour: Colour, series: int) -> None:
    trend = c.between(_TREND)
    mean = c.between(_MEAN)
    for _ in range(c.randint(_DOTS) // series):
        x = c.between(_INSIDE)
        y = clamp(c.rng.gauss(mean + trend * (x - 0.5), _NOISE), *_INSIDE)
        c.draw(ellipse(Box.centred(*plot.point(x, y), 0.9, 0.9), 8), colour)


def _curve(c: Composer, plot: Box, points: int) -> list[Point]:
    """A random walk."""
    drift = c.between(_CURVE_DRIFT) / points
    jitter = _CURVE_JITTER / math.sqrt(points)
    start = c.between(_CURVE_START)
    walk = accumulate((c.rng.gauss(drift, jitter) for _ in range(points - 1)), initial=start)
    return [plot.point(i / (points - 1), clamp(y, *_INSIDE)) for i, y in enumerate(walk)]
