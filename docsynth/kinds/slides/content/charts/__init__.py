"""Charts, with every tick, title and legend entry labelled."""

import math
from dataclasses import replace
from itertools import accumulate, pairwise

from docsynth.colour import WHITE, Colour
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.charts.axes import add_plot, label
from docsynth.kinds.space import proportioned
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.outlines import arc

_NARROWEST = 0.9  # width over height
_WIDEST = (1.4, 2.4)  # width over height
_PLOTTING_COLOURS = ((40, 115, 185), (245, 130, 30), (50, 160, 60), (210, 50, 50), (145, 105, 190))
_TYPE_FRACTION = (0.04, 0.06)  # of the shorter side
_LARGEST_SCALE = 0.7
_LARGEST_TYPE = 3.4
_STROKE = 0.25  # how far ink reaches past a shape's points
_BOLD_TITLE_CHANCE = 0.4
_SIDE_LEGEND_CHANCE = 0.5
_SLICES = (3, 5)
_SLICE_WEIGHT = (1, 4)
_RING_CHANCE = 0.35

# In ems of the chart's type
_TITLE_SIZE = 1.25
_TITLE_HEIGHT = 2
_ENTRY_WIDTH = 8
_ENTRY_HEIGHT = 1.6
_ROOM_FOR_A_SIDE_LEGEND = 26
_LINE_KEY = (1.2, 0.18)
_SQUARE_KEY = (0.65, 0.65)
_LEAST_PIE = 8  # for percentages to be written in it
_LEAST_RING = 12
_LEAST_SLICE = 3.4


def add_chart(c: Composer, box: Box) -> float:
    decision = c.slide.chart
    box = proportioned(box, _NARROWEST, c.between(_WIDEST), down=0)
    panel_shows = decision.look != "theme" and c.theme.ground != WHITE
    if decision.look != "theme":  # pasted from a plotting program
        c.draw(box, WHITE)
        c = replace(c, theme=replace(c.theme.on(WHITE), accents=_PLOTTING_COLOURS)).in_font("office")
    size = min(box.width, box.height) * c.between(_TYPE_FRACTION)
    style = c.style(min(size, c.size * _LARGEST_SCALE, _LARGEST_TYPE))
    count = c.randint(_SLICES) if decision.type == "pie" else decision.series
    colours = [c.theme.accent_for(index) for index in range(count)]
    drawn = len(c.layout.ground)
    area = box.inset(1)
    title = list[TextLine]()
    legend = list[TextLine]()
    if not decision.cropped and decision.titles:
        band = area.above(area.top + style.size * _TITLE_HEIGHT)
        text = c.capitalised_text("heading")
        large = c.style(style.size * _TITLE_SIZE, bold=c.chance(_BOLD_TITLE_CHANCE))
        title = c.fit(text, large, band, anchor=0)
        area = area.below(band.bottom)
    if not decision.cropped and decision.legend:
        area, slots = _legend_slots(c, area, count, style.size)
        for slot, colour in zip(slots, colours, strict=True):
            legend += _legend_entry(c, slot, colour, style)
    labels = (_add_pie if decision.type == "pie" else add_plot)(c, area, colours, style)
    parts = [box] if panel_shows else [part.inset(-_STROKE) for part in c.drawn_since(drawn)]
    c.add("chart", title + labels + legend, Box.union(parts) if parts else None)  # it grows to hold its lines
    return box.bottom


def _legend_slots(c: Composer, area: Box, count: int, em: float) -> tuple[Box, list[Box]]:
    """What a legend leaves of the area, and the places of its entries: down one side, or along the foot."""
    width = _ENTRY_WIDTH * em
    height = _ENTRY_HEIGHT * em
    roomy = area.width > _ROOM_FOR_A_SIDE_LEGEND * em and area.height > height * count
    if roomy and c.chance(_SIDE_LEGEND_CHANCE):
        side = c.trim(area, start=area.width - width)
        return c.trim(area, end=width + em), Box.centred(*side.centre, width, height * count).rows(count)
    strip = area.below(area.bottom - height)
    row = Box.centred(*strip.centre, min(strip.width, width * count), height)
    return area.above(strip.top - 0.3 * em), c.columns(row, count)


def _legend_entry(c: Composer, slot: Box, colour: Colour, style: Style) -> list[TextLine]:
    em = style.size
    y = slot.centre[1]
    width, height = _LINE_KEY if c.slide.chart.type == "lines" else _SQUARE_KEY
    c.draw(c.mirrored(Box.centred(slot.left + 0.6 * em, y, width * em, height * em), slot), colour)
    room = c.trim(slot, 1.5 * em, 0.3 * em)
    return label(c, c.capitalised_text("word"), style, room.left, room.right, y, "start")


def _add_pie(c: Composer, area: Box, colours: list[Colour], style: Style) -> list[TextLine]:
    weights = [c.between(_SLICE_WEIGHT) for _ in colours]
    ring = c.chance(_RING_CHANCE)
    edges = [total / sum(weights) - 0.25 for total in accumulate(weights, initial=0)]
    box = area.fit(1).inset(1)
    lines = []
    x, y = box.centre
    reach = box.width * (0.38 if ring else 0.31)
    roomy = box.width > (_LEAST_RING if ring else _LEAST_PIE) * style.size
    for (start, end), colour in zip(pairwise(edges), colours, strict=True):
        inner = arc(box.inset(box.width * 0.24), end, start) if ring else [box.centre]
        c.draw([*arc(box, start, end), *inner], colour, c.theme.ground)
        if roomy and (end - start) * math.tau * reach > _LEAST_SLICE * style.size:
            angle = (start + end) * math.pi
            on_slice = replace(style, colour=c.theme.on(colour).text)
            across = x + reach * math.cos(angle)
            down = y + reach * math.sin(angle)
            lines += label(c, f"{end - start:.0%}", on_slice, across - 9, across + 9, down, "centre")
    return lines
