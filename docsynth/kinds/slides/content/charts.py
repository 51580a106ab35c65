"""Charts, with every tick, title and legend entry labelled."""

import math
from dataclasses import replace
from itertools import accumulate, pairwise

from docsynth.colour import WHITE, Colour, grey
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.layout.elements import UPWARDS, Style, TextLine
from docsynth.layout.outlines import arc, ellipse
from docsynth.layout.typesetting import Align, Galley, turn

_SCALES = ((1, "{}"), (2, "{}"), (5, "{}"), (20, "{}"), (250, "{}"), (0.2, "{:.1f}"), (10, "{}%"))
_PLOTTING_COLOURS = ((40, 115, 185), (245, 130, 30), (50, 160, 60), (210, 50, 50), (145, 105, 190))


def add_chart(c: Composer, box: Box) -> float:
    decision, rng = c.slide.chart, c.rng
    box = box.fit(min(max(box.width / box.height, 0.9), rng.uniform(1.4, 2.4)), down=0)
    if decision.look != "theme":
        c.draw(box, WHITE)
        c = c.on(WHITE)
        c = replace(
            c, theme=replace(c.theme, body=c.assets.fonts.pick(rng, "office"), accents=_PLOTTING_COLOURS)
        )
    style = c.style(min(c.size * 0.7, min(box.width, box.height) * rng.uniform(0.04, 0.06), 3.4))
    count = rng.randint(3, 5) if decision.type == "pie" else decision.series
    colours = [c.theme.accents[index % len(c.theme.accents)] for index in range(count)]
    area, lines = box.inset(1), list[TextLine]()
    if decision.titles and not decision.cropped:
        band = area.above(area.top + style.size * 2)
        lines += c.fit(c.say("heading"), c.style(style.size * 1.25, bold=c.chance(0.4)), band, anchor=0)
        area = area.below(band.bottom)
    legend: list[TextLine] = []
    if decision.legend and not decision.cropped:
        area = _legend(c, area, colours, style, legend)
    if decision.type == "pie":
        _pie(c, area.fit(1).inset(1), colours, style, lines)
    else:
        _plot(c, area, colours, style, lines)
    c.add("chart", lines + legend, box)
    return box.bottom


def _label(text: str, style: Style, left: float, right: float, middle: float, align: Align) -> list[TextLine]:
    """One line, centred on a height."""
    line = Galley([(text, style)]).take(left, right, middle + 0.34 * style.size, align, "text")
    return [line] if line else []


def _legend(c: Composer, area: Box, colours: list[Colour], style: Style, lines: list[TextLine]) -> Box:
    size = style.size
    if area.width > 26 * size and area.height > 1.6 * size * len(colours) and c.chance(0.5):
        side = area.trim(left=area.width - 8 * size)
        slots = Box.centred(*side.centre, side.width, 1.6 * size * len(colours)).rows(len(colours))
        area = area.trim(right=side.width + size)
    else:
        strip = area.below(area.bottom - 1.6 * size)
        slots = Box.centred(*strip.centre, min(strip.width, 8 * size * len(colours)), strip.height).columns(
            len(colours)
        )
        area = area.above(strip.top - 0.3 * size)
    for slot, colour in zip(slots, colours, strict=True):
        y, thin = slot.centre[1], c.slide.chart.type == "lines"
        c.draw(
            Box.centred(
                slot.left + 0.6 * size, y, size * (1.2 if thin else 0.65), size * (0.18 if thin else 0.65)
            ),
            colour,
        )
        lines += _label(c.say("word"), style, slot.left + 1.5 * size, slot.right - 0.3 * size, y, "left")
    return area


def _pie(c: Composer, box: Box, colours: list[Colour], style: Style, lines: list[TextLine]) -> None:
    weights, ring = [c.rng.uniform(1, 4) for _ in colours], c.chance(0.35)
    edges = [total / sum(weights) - 0.25 for total in accumulate(weights, initial=0)]
    (x, y), reach = box.centre, box.width * (0.38 if ring else 0.31)
    for (start, end), colour in zip(pairwise(edges), colours, strict=True):
        inner = arc(box.inset(box.width * 0.24), end, start) if ring else [box.centre]
        c.draw([*arc(box, start, end), *inner], colour, c.theme.ground)
        if (end - start) * math.tau * reach > 3.4 * style.size and box.width > (
            12 if ring else 8
        ) * style.size:
            angle = (start + end) * math.pi
            at, own = x + reach * math.cos(angle), replace(style, colour=c.theme.on(colour).text)
            lines += _label(f"{end - start:.0%}", own, at - 9, at + 9, y + reach * math.sin(angle), "centre")


def _ticks(c: Composer, count: int) -> list[str]:
    step, form = c.rng.choice(_SCALES)
    return [form.format(step * index) for index in range(count)]


def _plot(c: Composer, area: Box, colours: list[Colour], style: Style, lines: list[TextLine]) -> None:
    decision, rng, size = c.slide.chart, c.rng, style.size
    sideways, plot = decision.type == "bars", area
    if not decision.cropped:
        titled = decision.titles and min(area.width, area.height) > 14 * size
        gutter = (6.5 if sideways else 3.2) * size
        plot = area.trim(gutter + 1.6 * size * titled, 0.7 * size, 1.6 * size, (1.7 + 1.5 * titled) * size)
    if min(plot.width, plot.height) < 3 * size:
        return
    downs = min(rng.randint(4, 7), max(2, int(plot.height / (1.8 * size))))
    alongs = min(rng.randint(4, 9), max(2, int(plot.width / (4.5 * size))))
    grouped = decision.type == "columns"
    ys = [
        plot.bottom - plot.height * ((i + 0.5) / downs if sideways else i / (downs - 1)) for i in range(downs)
    ]
    xs = [
        plot.left + plot.width * ((i + 0.5) / alongs if grouped else i / (alongs - 1)) for i in range(alongs)
    ]

    grid = WHITE if decision.look == "shaded" else c.theme.tint(c.theme.text, 0.18)
    if decision.look == "shaded":
        c.draw(plot, grey(234))
    if decision.look != "framed" or c.chance(0.3):
        for y in ys * (not sideways):
            c.line([(plot.left, y), (plot.right, y)], grid)
        for x in xs * (sideways or decision.look == "shaded"):
            c.line([(x, plot.top), (x, plot.bottom)], grid)
    _series(c, plot, colours, downs if sideways else alongs)
    if decision.look == "framed":
        c.draw(plot, stroke=c.theme.text)
    elif decision.look == "theme":
        c.line(plot.corners[2:], c.theme.muted)
    if decision.cropped:
        return

    names = [c.say("word") for _ in ys] if sideways else _ticks(c, downs)
    for y, text in reversed(list(zip(ys, names, strict=True))):
        lines += _label(text, style, plot.left - gutter, plot.left - 0.6 * size, y, "right")
        if decision.look == "framed":
            c.line([(plot.left - 0.3 * size, y), (plot.left, y)], c.theme.text)
    year = rng.randint(1990, 2024)
    names = _ticks(c, alongs)
    if grouped or (not sideways and c.chance(0.3)):
        names = [c.say("short") for _ in xs] if c.chance(0.5) else [str(year + i) for i in range(alongs)]
    half = min(plot.width / alongs / 2 - 0.3 * size, 99 if grouped else 1.6 * size)
    for x, text in zip(xs, names, strict=True):
        lines += _label(text, style, x - half, x + half, plot.bottom + size, "centre")
        if decision.look == "framed":
            c.line([(x, plot.bottom), (x, plot.bottom + 0.3 * size)], c.theme.text)
    if titled:
        lines += _label(c.say("axis"), style, plot.left, plot.right, area.bottom - LINE * size / 2, "centre")
        x, y = area.left + LINE * size / 2, plot.centre[1]
        upright = _label(c.say("axis"), style, x - plot.height / 2, x + plot.height / 2, y, "centre")
        turn(upright, UPWARDS, x, y)
        lines += upright


def _series(c: Composer, plot: Box, colours: list[Colour], groups: int) -> None:
    kind, rng = c.slide.chart.type, c.rng
    points, marked = rng.choice([groups, 12, 40]), c.chance(0.4)
    for index, colour in enumerate(colours):
        if kind in ("columns", "bars"):
            for group in range(groups):
                start = (group + 0.15 + 0.7 * index / len(colours)) / groups
                end, value = start + 0.64 / len(colours) / groups, rng.uniform(0.12, 0.97)
                c.draw(
                    plot.part(0, start, value, end)
                    if kind == "bars"
                    else plot.part(start, 1 - value, end, 1),
                    colour,
                )
        elif kind == "histogram":
            centre, width = rng.uniform(0.25, 0.7), rng.uniform(0.1, 0.3)
            for step in range(24):
                value = (
                    math.exp(-(((step / 24 - centre) / width) ** 2))
                    * rng.uniform(0.7, 0.95)
                    / (1 + index * 0.4)
                )
                c.draw(plot.part(step / 24, 0.99 - value, (step + 0.9) / 24, 1), colour)
        elif kind == "scatter":
            slope, level = rng.uniform(-0.6, 0.6), rng.uniform(0.35, 0.65)
            for _ in range(rng.randint(25, 60) // len(colours)):
                x = rng.uniform(0.03, 0.97)
                y = min(0.97, max(0.03, rng.gauss(level + slope * (x - 0.5), 0.08)))
                c.draw(ellipse(Box.centred(*plot.point(x, y), 0.9, 0.9), 8), colour)
        else:
            drift, jitter = rng.uniform(-0.6, 0.25) / points, 0.3 / math.sqrt(points)
            walk = accumulate(
                (rng.gauss(drift, jitter) for _ in range(points - 1)), initial=rng.uniform(0.4, 0.9)
            )
            curve = [plot.point(i / (points - 1), min(0.97, max(0.03, y))) for i, y in enumerate(walk)]
            if kind == "area":
                c.draw([*curve, *plot.corners[2:]], colour, opacity=0.7)
                continue
            c.line(curve, colour, 0.45)
            for point in curve * (marked and points < 15):
                c.draw(ellipse(Box.centred(*point, 1.2, 1.2), 8), colour)
