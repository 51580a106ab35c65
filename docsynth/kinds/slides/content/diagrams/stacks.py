"""Diagrams of shapes that touch or overlap."""

import math

from docsynth.colour import BLACK, WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.drawing import name
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import ellipse, rounded, within

_PYRAMID_CHANCE = 0.3
_PYRAMID_SLOPE = 0.36
_MOST_LAYERS = 10
_MOST_BRICKS = 4  # in a layer
_LAYERS_WIDEST = (0.35, 0.7, 2.2, 2.2, 2.2)  # its aspect
_JOINT = 0.9
_LAYER_HEIGHT = 2.6  # at least, in ems
_BRICK_WIDTH = 7  # at least, in ems

_CELL_SIDE = (1.8, 3)  # ems
_CELL_ROWS = (1, 1, 3, 4, 6)
_MOST_DIGITS = 24
_FILLED_CELLS = (0, 0.3, 1, 1)  # the fraction that hold a digit
_CELL_TINTS = weighted({0: 3, 0.25: 1, 0.9: 1})
_SOLID_WIDTH = 7  # at least, in ems
_NESTED_CHANCE = 0.3


def layers(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    pyramid = c.chance(_PYRAMID_CHANCE)
    funnel = c.chance(0.3)
    most = c.pick([1, _MOST_BRICKS, _MOST_BRICKS])
    box = proportioned(box, 0, c.pick(_LAYERS_WIDEST))
    count = count * 2 if box.width < box.height else count
    rows = box.rows(d.fitting(min(count, _MOST_LAYERS), box.height, _LAYER_HEIGHT), _JOINT)
    for index, row in enumerate(rows):
        if pyramid:
            depths = [i / len(rows) for i in (index, index + 1)]
            top, bottom = (_PYRAMID_SLOPE * (depth if funnel else 1 - depth) for depth in depths)
            tier = within(row, (top, 0), (1 - top, 0), (1 - bottom, 1), (bottom, 1))
            d.shape(tier, row.part(max(top, bottom), 0.06, 1 - max(top, bottom), 0.94))
        else:
            bricks = c.rng.randint(1, d.fitting(most, row.width, _BRICK_WIDTH, 1))
            for brick in c.columns(row, bricks, _JOINT):
                d.shape(rounded(brick, 0 if c.slide.diagram.shape == "box" else 1.2), brick.inset(0.4))


def cells(d: Diagram, box: Box, count: int) -> None:
    """Arrays, matrices and memory: grids of small boxes, with arrows from one grid to the next."""
    c = d.c
    side = min(c.size * c.between(_CELL_SIDE), box.height / 4, box.width / 4)
    down = c.pick(_CELL_ROWS)
    if down == 1:
        rooms = box.rows(max(1, min(3, int(box.height / side / 3.5))))
    else:
        rooms = c.columns(box, max(1, min(c.pick([2, 3]), int(box.width / side / 6))), 2 * side)
    grids: list[Box] = []
    for room in rooms:
        across = max(2, min(c.rng.randint(count, 2 * count + 2), int(room.width / side)))
        rows = max(1, min(down, int(room.height / side) - 2))
        grid = Box.centred(room.centre[0], room.centre[1] + side / 2, across * side, rows * side)
        heading = grid.above(grid.top - 0.5).below(grid.top - 0.5 - min(side, 1.3 * c.size))
        d.write(c, c.capitalised_text("word"), heading, "left")
        filled = min(c.pick(_FILLED_CELLS), _MOST_DIGITS / (across * rows))
        for cell in c.cells(grid, rows, across):
            fill = c.theme.tint(c.pick(c.theme.accents[:2]), c.pick(_CELL_TINTS))
            c.draw(cell, fill, d.ink)
            if c.chance(filled):
                d.write(c.on(fill), c.text("digit"), cell.inset(0.4))
        d.taken.append(grid)
        if grids:
            d.connect(grids[-1], grid, "straight")
        grids.append(grid)


def solids(d: Diagram, box: Box, count: int) -> None:
    """Blocks and piles of sheets in perspective, as tensors and tiers of servers are drawn."""
    c = d.c
    foot = min(2 * c.size, box.height / 4)
    previous = None
    for cell in c.columns(box, d.fitting(count, box.width, _SOLID_WIDTH, 1)):
        room = cell.trim(bottom=foot).part(0.12, 0, 0.88, 1)
        solid = Box.centred(
            *room.centre, room.width, min(room.height, 2.5 * room.width) * c.rng.uniform(0.5, 1)
        )
        c.pick([_block, _sheets, _slabs])(d, solid)
        label = cell.below(solid.bottom + 0.5).above(solid.bottom + foot).inset(0.5, 0)
        d.write(c, name(c, label), label)
        if previous:
            d.connect(previous, solid, "straight")
        previous = solid


def _block(d: Diagram, box: Box) -> None:
    fill, stroke = d.colours()
    across = d.c.rng.uniform(0.3, 0.75)
    down = min(0.4, (1 - across) * box.width / box.height * 0.8)
    d.draw(within(box, (0, down), (1 - across, 0), (1, 0), (across, down)), mix(fill, WHITE, 0.3), stroke)
    d.draw(within(box, (across, down), (1, 0), (1, 1 - down), (across, 1)), mix(fill, BLACK, 0.25), stroke)
    d.draw(box.part(0, down, across, 1).corners, fill, stroke)


def _sheets(d: Diagram, box: Box) -> None:
    fill, stroke = d.colours()
    count = d.c.rng.randint(3, 7)
    steps = [(-box.width * 0.35 * i / (count - 1), box.height * 0.35 * i / (count - 1)) for i in range(count)]
    d.c.repeat(box.part(0.35, 0, 1, 0.65), steps, fill, stroke or d.ink)


def _slabs(d: Diagram, box: Box) -> None:
    count = d.c.rng.randint(2, 5)
    for index in reversed(range(count)):
        fill, stroke = d.colours()
        slab = box.part(0, 0.55 * index / (count - 1), 1, 0.45 + 0.55 * index / (count - 1))
        d.draw(within(slab, (0, 0.4), (1, 0.4), (1, 0.6), (0.5, 1), (0, 0.6)), mix(fill, BLACK, 0.3), stroke)
        d.draw(within(slab, (0, 0.4), (0.5, 0), (1, 0.4), (0.5, 0.8)), fill, stroke)


def venn(d: Diagram, box: Box, count: int) -> None:
    """Sets that overlap, or lie one within another."""
    c = d.c
    box = proportioned(box, 1, 1.5)
    sets = 2 + (count > 3)
    if c.chance(_NESTED_CHANCE):
        for index in range(sets):
            oval = box.part(0.12 * index, 0.28 * index, 1 - 0.12 * index, 1)
            d.shape(
                ellipse(oval),
                Box.centred(
                    oval.centre[0], oval.top + 0.17 * box.height, oval.width * 0.45, box.height * 0.14
                ),
            )
        return
    turns = [math.tau * (index / sets + (0.75 if sets == 3 else 0)) for index in range(sets)]
    for index, turn in enumerate(turns):
        centre = box.point(0.5 + 0.19 * math.cos(turn), 0.5 + 0.19 * math.sin(turn))
        oval = Box.centred(*centre, box.width * 0.62, box.height * (0.62 if sets == 3 else 0.95))
        c.draw(ellipse(oval), c.theme.accent_for(index), d.ink, d.pen, opacity=0.35)
    for turn in turns:
        centre = box.point(0.5 + 0.29 * math.cos(turn), 0.5 + 0.3 * math.sin(turn))
        label = Box.centred(*centre, box.width * 0.24, box.height * 0.12)
        d.write(c, name(c, label), label, bold=d.bold)
