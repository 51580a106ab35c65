"""A plot's axes, with their grid, ticks and titles. They run rightwards and upwards in every script."""

from docsynth.colour import WHITE, Colour, grey
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content.charts.series import draw_series
from docsynth.layout.elements import UPWARDS, Style, TextLine
from docsynth.layout.typesetting import Align, turn

_SCALES = ((1, "{}"), (2, "{}"), (5, "{}"), (20, "{}"), (250, "{}"), (0.2, "{:.1f}"), (10, "{}%"))
_TICKS_UP = (4, 7)
_TICKS_ALONG = (4, 9)
_FIRST_YEAR = (1990, 2024)
_CATEGORIES_CHANCE = 0.3
_NAMED_CHANCE = 0.5  # categories that are not named are years
_FRAMED_GRID_CHANCE = 0.3
_SHADE = grey(234)

# In ems of the chart's type
_MIDDLE = 0.34  # of a figure, above its baseline
_NUMBERS_GUTTER = 3.2
_NAMES_GUTTER = 6.5
_LEAST_PLOT = 3
_ROOM_FOR_TITLES = 14
_LEAST_STEP_UP = 1.8
_LEAST_STEP_ALONG = 4.5
_TICK_MARK = 0.3


def label(
    c: Composer, text: str, style: Style, left: float, right: float, middle: float, align: Align
) -> list[TextLine]:
    """One line, centred on a height."""
    return c.one_line(text, style, left, right, middle + _MIDDLE * style.size, align)


def add_plot(c: Composer, area: Box, colours: list[Colour], style: Style) -> list[TextLine]:
    decision = c.slide.chart
    em = style.size
    sideways = decision.type == "bars"
    grouped = decision.type == "columns"
    titled = not decision.cropped and min(area.width, area.height) > _ROOM_FOR_TITLES * em and decision.titles
    gutter = (_NAMES_GUTTER if sideways else _NUMBERS_GUTTER) * em
    plot = area if decision.cropped else area.trim(gutter, 0.7 * em, 1.6 * em, 1.7 * em)
    if titled:
        plot = plot.trim(left=1.6 * em, bottom=1.5 * em)
    if min(plot.width, plot.height) < _LEAST_PLOT * em:
        return []
    up = min(c.randint(_TICKS_UP), max(2, int(plot.height / (_LEAST_STEP_UP * em))))
    along = min(c.randint(_TICKS_ALONG), max(2, int(plot.width / (_LEAST_STEP_ALONG * em))))
    ys = [plot.bottom - plot.height * fraction for fraction in _spaced(up, sideways)]
    xs = [plot.left + plot.width * fraction for fraction in _spaced(along, grouped)]

    _grid(c, plot, xs, ys)
    draw_series(c, plot, colours, up if sideways else along)
    if decision.look == "framed":
        c.draw(plot, stroke=c.theme.text)
    elif decision.look == "theme":
        c.line(plot.corners[2:], c.theme.muted)
    if decision.cropped:
        return []

    lines = []
    names = [c.capitalised_text("word") for _ in ys] if sideways else _scale(c, up)
    for y, text in zip(ys[::-1], names[::-1], strict=True):
        lines += label(c, text, style, plot.left - gutter, plot.left - 0.6 * em, y, "right")
        if decision.look == "framed":
            c.line([(plot.left - _TICK_MARK * em, y), (plot.left, y)], c.theme.text)
    half = plot.width / along / 2 - 0.3 * em
    half = half if grouped else min(half, 1.6 * em)
    for x, text in zip(xs, _names_along(c, along), strict=True):
        lines += label(c, text, style, x - half, x + half, plot.bottom + em, "centre")
        if decision.look == "framed":
            c.line([(x, plot.bottom), (x, plot.bottom + _TICK_MARK * em)], c.theme.text)
    return lines + _titles(c, area, plot, style) if titled else lines


def _spaced(count: int, groups: bool) -> list[float]:
    """Fractions of an axis: the middles of groups, or ticks from end to end."""
    return [(i + 0.5) / count if groups else i / (count - 1) for i in range(count)]


def _grid(c: Composer, plot: Box, xs: list[float], ys: list[float]) -> None:
    look = c.slide.chart.look
    sideways = c.slide.chart.type == "bars"
    colour = WHITE if look == "shaded" else c.theme.tint(c.theme.text, 0.18)
    if look == "shaded":
        c.draw(plot, _SHADE)
    if look == "framed" and not c.chance(_FRAMED_GRID_CHANCE):
        return
    if not sideways:
        for y in ys:
            c.line([(plot.left, y), (plot.right, y)], colour)
    if sideways or look == "shaded":
        for x in xs:
            c.line([(x, plot.top), (x, plot.bottom)], colour)


def _scale(c: Composer, count: int) -> list[str]:
    step, form = c.pick(_SCALES)
    return [form.format(step * index) for index in range(count)]


def _names_along(c: Composer, count: int) -> list[str]:
    kind = c.slide.chart.type
    year = c.randint(_FIRST_YEAR)
    numbers = _scale(c, count)
    if kind == "bars" or (kind != "columns" and not c.chance(_CATEGORIES_CHANCE)):
        return numbers
    if c.chance(_NAMED_CHANCE):
        return [c.capitalised_text("short") for _ in range(count)]
    return [str(year + index) for index in range(count)]


def _titles(c: Composer, area: Box, plot: Box, style: Style) -> list[TextLine]:
    half_line = LINE * style.size / 2
    along = label(
        c, c.capitalised_text("axis"), style, plot.left, plot.right, area.bottom - half_line, "centre"
    )
    x, y = area.left + half_line, plot.centre[1]
    upwards = label(
        c, c.capitalised_text("axis"), style, x - plot.height / 2, x + plot.height / 2, y, "centre"
    )
    turn(upwards, UPWARDS, x, y)
    return along + upwards
