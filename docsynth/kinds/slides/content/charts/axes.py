"""A plot's axes, with their grid, ticks and titles. They run rightwards and upwards in every script."""

from docsynth.colour import WHITE
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.charts.series import FIELDS, draw_series
from docsynth.kinds.slides.content.drawing import anywhere
from docsynth.kinds.slides.content.parts import dashed
from docsynth.layout.outlines import arrow

_SCALES = (
    (1, "{}"),
    (2, "{}"),
    (5, "{}"),
    (20, "{}"),
    (250, "{}"),
    (0.2, "{:.1f}"),
    (0.05, "{:.2f}"),
    (10, "{}%"),
)
_LOG_CHANCE = 0.12
_MOST_DECADES = 5
_TICKS_UP = (4, 8)
_TICKS_ALONG = (4, 9)
_FIRST_YEAR = (1990, 2024)
_CATEGORIES_CHANCE = 0.25
_NAMED_CHANCE = 0.6  # categories that are not named are years
_REMARK_CHANCE = 0.2
_GROUPED = ("columns", "boxes")

# In ems
_NUMBERS_GUTTER = 3.2
_NAMES_GUTTER = 6.5
_TITLE_GUTTER = 1.6
_LEAST_PLOT = 3
_ROOM_FOR_TITLES = 12
_LEAST_STEP_UP = 2.2
_LEAST_STEP_ALONG = 4.8
_TICK_MARK = 0.3


def draw_plot(chart: Chart, area: Box, left_axis: bool, foot_axis: bool) -> Box:
    """Draws a panel, with the ticks and titles of the axes that it does not share. Returns its plot's box."""
    c = chart.c
    decision = c.slide.chart
    em = c.size
    sideways = decision.type == "bars"
    left_axis = left_axis and not decision.cropped
    foot_axis = foot_axis and not decision.cropped
    titled = min(area.width, area.height) > _ROOM_FOR_TITLES * em and decision.titles
    gutter = (_NAMES_GUTTER if sideways else _NUMBERS_GUTTER) * em
    plot = area
    if not decision.cropped:
        title_gutter = titled * _TITLE_GUTTER * em
        plot = area.trim(left_axis * (gutter + title_gutter), 0.7 * em, 1.2 * em, 1.8 * em + title_gutter)
    if min(plot.width, plot.height) < _LEAST_PLOT * em:
        plot, left_axis, foot_axis = area, False, False
    up = min(c.randint(_TICKS_UP), max(2, int(plot.height / (_LEAST_STEP_UP * em))))
    along = min(c.randint(_TICKS_ALONG), max(2, int(plot.width / (_LEAST_STEP_ALONG * em))))
    ys = [plot.bottom - plot.height * fraction for fraction in _spaced(up, sideways)]
    xs = [plot.left + plot.width * fraction for fraction in _spaced(along, decision.type in _GROUPED)]

    _grid(chart, plot, xs, ys)
    draw_series(chart, plot, up if sideways else along)
    _spines(chart, plot, xs, ys)
    if left_axis:
        names = [c.capitalised_text("word") for _ in ys] if sideways else _scale(c, up)
        for y, text in zip(ys[::-1], names[::-1], strict=True):
            chart.tag(text, (plot.left - 0.6 * em, y), (1, 0.5), widest=gutter - 0.6 * em)
    if foot_axis:
        for x, text in zip(xs, _names_along(c, along), strict=True):
            chart.tag(text, (x, plot.bottom + 0.5 * em), (0.5, 0))
    if titled and foot_axis:
        chart.tag(c.capitalised_text("axis"), (plot.centre[0], area.bottom), (0.5, 1), widest=plot.width)
    if titled and left_axis:
        chart.tag(
            c.capitalised_text("axis"),
            (area.left, plot.centre[1]),
            (0, 0.5),
            upwards=True,
            widest=plot.height,
        )
    if foot_axis and c.chance(_REMARK_CHANCE):
        _remark(chart, plot)
    return plot


def _spaced(count: int, groups: bool) -> list[float]:
    """Fractions of an axis: the middles of groups, or ticks from end to end."""
    return [(i + 0.5) / count if groups else i / (count - 1) for i in range(count)]


def _grid(chart: Chart, plot: Box, xs: list[float], ys: list[float]) -> None:
    c = chart.c
    kind = c.slide.chart.type
    shade = chart.look.shade
    colour = WHITE if shade else c.theme.tint(c.theme.text, 0.18)
    if shade:
        c.draw(plot, shade)
    if not chart.gridded or kind in FIELDS:
        return
    if kind != "bars":
        c.repeat([(plot.left, 0), (plot.right, 0)], [(0, y) for y in ys], stroke=colour)
    if kind == "bars" or chart.look.axes != "foot":
        c.repeat([(0, plot.top), (0, plot.bottom)], [(x, 0) for x in xs], stroke=colour)


def _spines(chart: Chart, plot: Box, xs: list[float], ys: list[float]) -> None:
    c = chart.c
    axes = chart.look.axes
    ink = c.theme.text
    top_left, _, bottom_right, origin = plot.corners
    if axes == "foot":
        c.line([origin, bottom_right], c.theme.muted)
    elif axes == "box":
        c.draw(plot, stroke=ink)
    elif axes != "none":
        for end in (top_left, bottom_right):
            c.line([origin, end], ink, 0.3)
            if axes == "arrows":
                c.draw(arrow(origin, end, 0, 0.45 * c.size)[2:5], ink)
    if axes in ("box", "corner"):
        mark = _TICK_MARK * c.size
        c.repeat([(-mark, 0), (0, 0)], [(plot.left, y) for y in ys], stroke=ink)
        c.repeat([(0, 0), (0, mark)], [(x, plot.bottom) for x in xs], stroke=ink)


def _remark(chart: Chart, plot: Box) -> None:
    """A few words in the plot, by a broken line that marks a threshold."""
    c = chart.c
    x, y = anywhere(c, plot.part(0.15, 0.08, 0.55, 0.4))
    colour = c.theme.readable(c.pick(chart.colours))
    threshold = [(x, plot.top), (x, plot.bottom)]
    if chart.is_open([(x, plot.top + 1), (x, plot.bottom - 1)]):
        dashed(c, threshold, colour)
    backing = chart.look.shade or c.theme.ground
    chart.tag(c.text("term"), (x + 1, y), (0, 0), c.style(colour=colour), backing, widest=plot.right - x - 2)


def _scale(c: Composer, count: int) -> list[str]:
    if count <= _MOST_DECADES and c.chance(_LOG_CHANCE):
        return [f"{10.0 ** (index - 1):g}" for index in range(count)]
    step, form = c.pick(_SCALES)
    first = c.pick([0, 0, 0, 1, -2])
    return [form.format(step * index) for index in range(first, first + count)]


def _names_along(c: Composer, count: int) -> list[str]:
    kind = c.slide.chart.type
    if kind == "bars" or (kind not in _GROUPED and not c.chance(_CATEGORIES_CHANCE)):
        return _scale(c, count)
    if c.chance(_NAMED_CHANCE):
        what = c.pick(["short", "word"])
        return [c.capitalised_text(what) for _ in range(count)]
    year = c.randint(_FIRST_YEAR)
    return [str(year + index) for index in range(count)]
