"""Made-up data, drawn in a plot. Values are fractions of its width and height."""

import math
from collections.abc import Callable
from itertools import accumulate

from docsynth.colour import Colour, hsl, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.drawing import anywhere
from docsynth.kinds.slides.content.parts import dot
from docsynth.kinds.space import clamp
from docsynth.layout.elements import Picture
from docsynth.layout.outlines import diamond
from docsynth.render.synthetic import Field

FIELDS = ("heatmap", "contours")
_INSIDE = (0.03, 0.97)
_BAR_LENGTH = (0.1, 0.9)
_MOST_VALUES = 12
_BINS = (10, 32)
_DOTS = (20, 160)
_WALK_POINTS = (8, 14, 40)
_SIGNAL_POINTS = 110
_CURVE_POINTS = 36
_MOST_MARKS = 14


def draw_series(chart: Chart, plot: Box, groups: int) -> None:
    c = chart.c
    kind = c.slide.chart.type
    if kind in ("columns", "bars"):
        _bars(chart, plot, groups)
    elif kind == "boxes":
        _boxes(chart, plot, groups)
    elif kind in FIELDS:
        blocky = kind == "heatmap" and chart.marked
        cells = (c.rng.randint(5, 30), c.rng.randint(5, 20)) if blocky else (c.rng.randint(20, 90), 40)
        field = Field(chart.scale, cells, c.rng.getrandbits(16), 256 if kind == "heatmap" else 9, blocky)
        c.layout.ground.append(Picture(field, plot))
    else:
        for index, colour in enumerate(chart.colours):
            _SERIES[kind](chart, plot, colour, index)


def draw_sparkline(chart: Chart, plot: Box) -> None:
    """A small chart with no axes."""
    series = chart.c.pick([_lines, _signal, _area, _histogram])
    for index, colour in enumerate(chart.colours):
        series(chart, plot, colour, index)


def draw_map(chart: Chart, area: Box) -> None:
    """Made-up land and sea, with places and a route on it."""
    c = chart.c
    sea = c.pick([hsl(205, 0.6, 0.8), hsl(215, 0.6, 0.35), c.theme.tint(c.theme.text, 0.06)])
    land = chart.scale[1:] if chart.marked else [hsl(95, 0.35, 0.6), hsl(60, 0.4, 0.72), hsl(30, 0.35, 0.55)]
    colours = [*[sea] * len(land), *land]
    c.layout.ground.append(Picture(Field(colours, (220, 150), c.rng.getrandbits(16), len(colours)), area))
    places = sorted(anywhere(c, area.part(0.05, 0.05, 0.95, 0.95)) for _ in range(c.rng.randint(2, 12)))
    if chart.stacked:
        chart.stroke(places, chart.colours[0], chart.pen)
    c.repeat(dot((0, 0), 1.4), places, chart.colours[-1], c.theme.text)
    for x, y in () if c.slide.chart.cropped else places[:: c.pick([2, 3, len(places)])]:
        chart.tag(c.capitalised_text("word"), (x + 1.5, y), (0, 0.5), backing=c.theme.ground)


def _bars(chart: Chart, plot: Box, groups: int) -> None:
    c = chart.c
    sideways = c.slide.chart.type == "bars"
    series = len(chart.colours)
    breadth = c.rng.uniform(0.5, 0.85) / groups / (1 if chart.stacked else series)
    tops = []
    for group in range(groups):
        low = 0.0
        for index, colour in enumerate(chart.colours):
            start = (group + 0.5) / groups + breadth * (-0.5 if chart.stacked else index - series / 2)
            high = low + c.between(_BAR_LENGTH) / (series if chart.stacked else 1)
            bar = (
                plot.part(low, start, high, start + breadth)
                if sideways
                else plot.part(start, 1 - high, start + breadth, 1 - low)
            )
            c.draw(bar, colour, c.theme.text if chart.look.axes == "arrows" else None)
            chart.taken.append(bar)
            low = high if chart.stacked else 0
            if not chart.stacked or index == series - 1:
                tops.append(bar.point(1, 0.5) if sideways else bar.point(0.5, 0))
    if chart.uncertain and not sideways:
        _error_bars(c, tops, plot.height * 0.04, c.theme.text)
    elif chart.valued and len(tops) <= _MOST_VALUES and not c.slide.chart.cropped:
        backing = (chart.look.shade or c.theme.ground) if chart.gridded else None
        for x, y in tops:
            at, anchor = ((x + 0.6, y), (0.0, 0.5)) if sideways else ((x, y - 0.6), (0.5, 1.0))
            if at[1] - 1.3 * c.size > plot.top and at[0] + 2 * c.size < plot.right:
                chart.tag(str(c.rng.randint(1, 99)), at, anchor, backing=backing)


def _error_bars(c: Composer, points: list[Point], reach: float, colour: Colour) -> None:
    c.repeat([(0, -reach), (0, reach)], points, stroke=colour)
    c.repeat(
        [(-0.6, 0), (0.6, 0)], [(x, y + side) for x, y in points for side in (-reach, reach)], stroke=colour
    )


def _boxes(chart: Chart, plot: Box, groups: int) -> None:
    c = chart.c
    for index, cell in enumerate(plot.columns(groups)):
        middle = c.rng.uniform(0.3, 0.7)
        spread = c.rng.uniform(0.04, 0.14)
        _error_bars(c, [cell.point(0.5, middle)], 2 * spread * cell.height, c.theme.text)
        box = cell.part(0.22, middle - spread, 0.78, middle + spread)
        c.draw(box, mix(chart.colours[index % len(chart.colours)], c.theme.ground, 0.3), c.theme.text)
        c.line([box.point(0, 0.45), box.point(1, 0.45)], c.theme.text, 0.4)


def _histogram(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    c = chart.c
    bins = c.randint(_BINS)
    peak = c.rng.uniform(0.2, 0.7)
    width = c.rng.uniform(0.1, 0.5)
    for step in range(bins):
        value = (
            math.exp(-(((step / bins - peak) / width) ** 2)) * c.rng.uniform(0.7, 0.95) / (1 + index * 0.4)
        )
        if value > _INSIDE[0]:
            c.draw(
                plot.part(step / bins, 1 - value, (step + 1) / bins, 1),
                colour,
                c.theme.ground if chart.marked else None,
            )


def _scatter(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    c = chart.c
    trend = c.jitter(0, 0.6)
    x0, y0 = c.jitter(0.5, 0.25), c.jitter(0.5, 0.2)
    across = c.rng.uniform(0.07, 0.25)
    xs = [c.rng.gauss(x0, across) for _ in range(c.randint(_DOTS) // len(chart.colours))]
    points = [(x, c.rng.gauss(y0 + trend * (x - x0), 0.08)) for x in xs]
    shown = [plot.point(x, y) for x, y in points if _INSIDE[0] < min(x, y) and max(x, y) < _INSIDE[1]]
    _marks(chart, shown, colour, index)
    if chart.uncertain:
        c.line([plot.point(x, clamp(y0 + trend * (x - x0), *_INSIDE)) for x in _INSIDE], colour, chart.pen)


def _marks(chart: Chart, points: list[Point], colour: Colour, index: int) -> None:
    box = Box.centred(0, 0, 0.5 + 1.5 * chart.pen, 0.5 + 1.5 * chart.pen)
    outline = (dot((0, 0), box.width), box.corners, diamond(box))[index % 3]
    chart.c.repeat(outline, points, *((None, colour) if chart.stacked else (colour, None)))


def _lines(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    c = chart.c
    points = _walk(c, plot, c.pick(_WALK_POINTS[:2] if chart.marked else _WALK_POINTS), 0)
    if chart.uncertain and len(points) > _MOST_MARKS:
        band = [
            (x, clamp(y + side * plot.height * 0.05, plot.top, plot.bottom))
            for side in (1, -1)
            for x, y in points[::side]
        ]
        c.draw(band, mix(colour, c.theme.ground, 0.75))
    elif chart.uncertain:
        _error_bars(c, points[1:-1], plot.height * _INSIDE[0], colour)
    c.line(points, colour, chart.pen)
    if chart.marked:
        _marks(chart, points[1:-1], colour, index)


def _signal(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    chart.c.line(_walk(chart.c, plot, _SIGNAL_POINTS, chart.c.rng.uniform(0.005, 0.06)), colour, 0.15)


def _area(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    c = chart.c
    lower = plot.part(0, index / len(chart.colours), 1, 1)
    c.draw(
        [*_walk(c, lower, c.pick(_WALK_POINTS), 0.02), *plot.corners[2:]], mix(colour, c.theme.ground, 0.25)
    )


def _curves(chart: Chart, plot: Box, colour: Colour, index: int) -> None:
    """Graphs of functions: bells, steps, decays and waves."""
    c = chart.c
    middle = c.rng.uniform(0.2, 0.7)
    rate = c.rng.uniform(3, 9)
    top = c.rng.uniform(0.5, 0.92)
    function = _FUNCTIONS[(chart.marked + 2 * chart.valued + index * chart.stacked) % len(_FUNCTIONS)]
    xs = [step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1)]
    c.line(
        [plot.point(x, _INSIDE[1] - top * function(x * rate, middle * rate)) for x in xs], colour, chart.pen
    )


def _walk(c: Composer, plot: Box, points: int, noise: float) -> list[Point]:
    """A random walk from side to side."""
    drift = c.rng.uniform(-0.6, 0.4) / points
    steps = (c.rng.gauss(drift, 0.25 / math.sqrt(points)) for _ in range(points - 1))
    walk = accumulate(steps, initial=0.5 - drift * points * 0.7)
    return [plot.point(i / (points - 1), clamp(c.jitter(y, 2 * noise), *_INSIDE)) for i, y in enumerate(walk)]


_FUNCTIONS: tuple[Callable[[float, float], float], ...] = (
    lambda x, middle: math.exp(-((x - middle) ** 2)),
    lambda x, middle: 1 - math.exp(-x),
    lambda x, middle: 1 / (1 + math.exp(2 * (middle - x))),
    lambda x, middle: 0.5 + 0.5 * math.cos(3 * x) * math.exp(-x / middle),
)
_SERIES = {
    "histogram": _histogram,
    "scatter": _scatter,
    "lines": _lines,
    "signal": _signal,
    "area": _area,
    "curves": _curves,
}
