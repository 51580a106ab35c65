"""Legends and colour bars."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.parts import label
from docsynth.layout.elements import Gradient

_PLACES = weighted({"side": 4, "foot": 4, "head": 2})
_LINED = ("lines", "curves", "signal", "radar")

# In ems
_ENTRY_WIDTH = 8
_ENTRY_HEIGHT = 1.5
_ROOM_FOR_A_SIDE_LEGEND = 26
_LINE_KEY = (1.2, 0.18)
_SQUARE_KEY = (0.65, 0.65)
_BAR_ROOM = 4.5


def draw_legend_beside(chart: Chart, area: Box) -> Box:
    """Draws a legend along one edge of an area, and returns what it leaves."""
    c = chart.c
    count = len(chart.colours)
    width = _ENTRY_WIDTH * c.size
    height = _ENTRY_HEIGHT * c.size
    place = c.pick(_PLACES)
    if place == "side" and area.width > _ROOM_FOR_A_SIDE_LEGEND * c.size and area.height > height * count:
        side = c.trim(area, start=area.width - width)
        _entries(chart, Box.centred(*side.centre, width, height * count).rows(count))
        return c.trim(area, end=width + c.size)
    strip = area.above(area.top + height) if place == "head" else area.below(area.bottom - height)
    _entries(chart, c.columns(Box.centred(*strip.centre, min(strip.width, width * count), height), count))
    return area.trim(top=height * 1.2) if place == "head" else area.trim(bottom=height * 1.2)


def draw_legend_within(chart: Chart, plot: Box) -> None:
    """Draws a legend over a corner of a plot, if it hides no lettering there."""
    c = chart.c
    width = (_ENTRY_WIDTH + 1) * c.size
    height = (_ENTRY_HEIGHT * len(chart.colours) + 0.5) * c.size
    if width > plot.width * 0.6 or height > plot.height * 0.6:
        return
    corner = plot.inset(1 + width / 2, 1 + height / 2).point(*c.pick([(0, 0), (1, 0), (1, 0), (1, 1)]))
    box = Box.centred(*corner, width, height)
    if chart.is_clear(box, of_strokes=False):
        c.draw(box, c.theme.ground, c.theme.tint(c.theme.text, c.pick([0, 0.3, 0.8])))
        _entries(chart, box.inset(0.4 * c.size, 0.25 * c.size).rows(len(chart.colours)))
        chart.taken.append(box)


def _entries(chart: Chart, slots: list[Box]) -> None:
    c = chart.c
    em = c.size
    width, height = _LINE_KEY if c.slide.chart.type in _LINED else _SQUARE_KEY
    for slot, colour in zip(slots, chart.colours, strict=True):
        y = slot.centre[1]
        c.draw(c.mirrored(Box.centred(slot.left + 0.6 * em, y, width * em, height * em), slot), colour)
        room = c.trim(slot, 1.6 * em, 0.3 * em)
        chart.lines += label(c, c.capitalised_text("word"), c.style(), room.left, room.right, y, "start")
        chart.taken.append(slot)


def draw_colour_bar(chart: Chart, area: Box) -> Box:
    """Draws the scale of colours down the right of an area, and returns what it leaves."""
    c = chart.c
    if area.width < 4 * _BAR_ROOM * c.size:
        return area
    left = area.right - (_BAR_ROOM - 1) * c.size
    bar = Box(left, area.top, left + c.size, area.bottom).part(0, 0.12, 1, 0.85)
    c.draw(bar, Gradient([[colour] for colour in reversed(chart.scale)]))
    step = c.pick([1, 5, 20])
    for index in range(4):
        chart.tag(str(index * step), (bar.right + 0.6, bar.bottom - bar.height * index / 3), (0, 0.5))
    return area.trim(right=_BAR_ROOM * c.size)
