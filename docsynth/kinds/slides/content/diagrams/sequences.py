"""Diagrams of one thing after another."""

from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.layout.outlines import arrow, ellipse, rounded

_FLOW_ASPECT = 1.2  # in a wider box, a flow runs across
_THICK_ARROWS_CHANCE = 0.4
_REMARKS_CHANCE = 0.5
_CHEVRON = ((0, 0), (0.85, 0), (1, 0.5), (0.85, 1), (0, 1), (0.15, 0.5))
_FIRST_YEAR = (1950, 2020)
_MOST_STEPS = 6
_STEPS_INSET = (0, 0.15)
_POINTED_CHANCE = 0.5

# In ems: the least room for each part, and the most that some take
_STAGE_WIDTH = 9
_STAGE_HEIGHT = 4
_CHEVRON_WIDTH = 8
_EVENT_WIDTH = 7
_STEP_HEIGHT = 3.2
_TALLEST_CHEVRON = 6
_TALLEST_STEP = 2.8
_TALLEST_REMARK = 7
_SPECTRUM_HEIGHT = (2.4, 4.5)
_STOP_WIDTH = 9


def flow(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    wide = box.width > box.height * _FLOW_ASPECT
    thick = c.chance(_THICK_ARROWS_CHANCE)
    if wide:
        rows = box.rows(d.fitting(c.pick([1, 2, 3]), box.height, _TALLEST_REMARK + _STAGE_HEIGHT, 1))
        across = d.fitting(count, box.width, _STAGE_WIDTH)
        cells = [cell for index, row in enumerate(rows) for cell in c.columns(row, across)[:: (-1) ** index]]
    else:
        cells = box.rows(d.fitting(count, box.height, _STAGE_HEIGHT))
    nodes = [d.node_in(cell, 0.68, 0.62) for cell in cells]
    if wide and c.chance(_REMARKS_CHANCE):
        for cell, node in zip(cells, nodes, strict=True):
            d.remark(cell.below(node.bottom + 1.5).inset(1, 0))
    for a, b in pairwise(nodes):
        d.connect(a, b, "thick" if thick else "straight")


def chevrons(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    height = min(box.height * 0.4, d.c.size * _TALLEST_CHEVRON)
    for cell in c.columns(box.trim(top=box.height * 0.2), d.fitting(count, box.width, _CHEVRON_WIDTH)):
        head = cell.above(cell.top + height)
        d.shape([c.point(head, *corner) for corner in _CHEVRON], head.part(0.17, 0.1, 0.85, 0.9))
        bottom = min(cell.bottom, head.bottom + c.size * _TALLEST_REMARK)
        d.remark(cell.below(head.bottom + 2).above(bottom).inset(1.5, 0))


def timeline(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    y = box.centre[1]
    year = d.c.randint(_FIRST_YEAR)
    c.draw(arrow(c.point(box, 0, 0.5), c.point(box, 1, 0.5), 0.5, 2.4), c.theme.muted)
    for index, cell in enumerate(c.columns(box.inset(2, 0), d.fitting(count, box.width, _EVENT_WIDTH), 1)):
        c.draw(ellipse(Box.centred(cell.centre[0], y, 2.6, 2.6), 3), c.theme.accent_for(index, d.colourful))
        d.write(
            c, str(year + 2 * index), cell.above(y - 2.5).below(max(cell.top, y - 2.5 - 2 * c.size)), anchor=1
        )
        d.remark(cell.below(y + 3).above(min(cell.bottom, y + c.size * _TALLEST_REMARK)))


def spectrum(d: Diagram, box: Box, count: int) -> None:
    """A low band with an arrow's head at each end, or of many colours, and named stops along it."""
    c = d.c
    band = Box.centred(*box.centre, box.width, min(box.height / 2, c.size * c.between(_SPECTRUM_HEIGHT)))
    cells = c.columns(
        band.inset(min(band.height, band.width / 8), 0), d.fitting(count, box.width, _STOP_WIDTH)
    )
    if c.chance(0.6):
        colour = c.theme.tint(c.pick([c.theme.text, c.theme.accent]), c.rng.uniform(0.2, 0.6))
        for end in (0, 1):
            c.draw(arrow(band.centre, band.point(end, 0.5), band.height * 0.55, band.height), colour)
    else:
        for index, cell in enumerate(c.columns(band.part(0, 0.3, 1, 0.7), len(cells))):
            c.draw(cell, c.theme.accent_for(index))
    lift = c.pick([0, 0, band.height / 2])
    for index, cell in enumerate(cells):
        if index in (0, len(cells) - 1) or c.chance(0.6):
            d.node_in(cell.shifted(0, -lift), 0.8, 0.8)


def steps(d: Diagram, box: Box, count: int) -> None:
    """Numbered bars or arrows. They are no list, so each number is a word of its line."""
    c = d.c
    pointed = d.c.chance(_POINTED_CHANCE)
    box = box.inset(box.width * c.between(_STEPS_INSET), 0)
    rows = box.rows(d.fitting(min(count, _MOST_STEPS), box.height, _STEP_HEIGHT), c.size * 0.5)
    for number, row in enumerate(rows, 1):
        bar = Box.centred(*row.centre, row.width, min(row.height * 0.72, c.size * _TALLEST_STEP))
        head = min(row.height, bar.height * 1.4)
        fill, stroke = d.colours()
        pointer = arrow(c.point(row, 0, 0.5), c.point(row, 1, 0.5), bar.height, head)
        c.draw(pointer if pointed else rounded(bar, 1), fill, stroke)
        inside = c.on(fill)
        text = f"{number}. {c.capitalised_text('phrase')}"
        d.lines += inside.wrap([(text, inside.style())], c.trim(bar, c.size, head), anchor=0.5).lines
        d.taken.append(bar)
