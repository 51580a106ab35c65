"""Diagrams of boxes that touch, with no arrows."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import rounded, within

_PYRAMID_CHANCE = 0.3
_PYRAMID_SLOPE = 0.36
_MOST_LAYERS = 6
_MOST_BRICKS = 4  # in a layer
_LAYERS_WIDEST = 1.8  # its aspect
_JOINT = 0.9
_LAYER_HEIGHT = 2.6  # at least, in ems
_BRICK_WIDTH = 7  # at least, in ems

_CELL_SIDE = (2, 3)  # ems
_CELL_ROWS = (1, 2, 4)
_CELL_TINTS = weighted({0: 2, 0.25: 1, 0.9: 1})
_DIGIT_CHANCE = 0.85


def layers(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    pyramid = d.c.chance(_PYRAMID_CHANCE)
    box = proportioned(box, 0, _LAYERS_WIDEST, down=0)
    rows = box.rows(d.fitting(min(count, _MOST_LAYERS), box.height, _LAYER_HEIGHT), _JOINT)
    for index, row in enumerate(rows):
        if pyramid:
            top, bottom = (_PYRAMID_SLOPE * (1 - i / len(rows)) for i in (index, index + 1))
            tier = within(row, (top, 0), (1 - top, 0), (1 - bottom, 1), (bottom, 1))
            d.shape(tier, row.part(top, 0, 1 - top, 1))
        else:
            bricks = c.rng.randint(1, d.fitting(_MOST_BRICKS, row.width, _BRICK_WIDTH))
            for brick in c.columns(row, bricks, _JOINT):
                d.shape(rounded(brick, 0 if c.slide.diagram.shape == "box" else 1.2), brick)


def cells(d: Diagram, box: Box, count: int) -> None:
    """Arrays and matrices: lone digits in small boxes."""
    c = d.c
    side = min(d.c.size * d.c.between(_CELL_SIDE), box.height / 2)
    across = d.fitting(count + 3, box.width, side / c.size)
    down = max(1, min(c.pick(_CELL_ROWS), int(box.height / side) - 1))
    width = min(box.width, across * side)
    grid = Box.at(box.centre[0] - width / 2, box.top + side, width, down * side)
    d.write(c, c.capitalised_text("term"), box.above(grid.top - 0.5), 1)
    for cell in c.cells(grid, down, across):
        fill = c.theme.tint(c.pick(c.theme.accents[:2]), c.pick(_CELL_TINTS))
        c.draw(cell, fill, c.theme.text)
        digit = c.text("digit") if c.chance(_DIGIT_CHANCE) else ""
        d.write(c.on(fill), digit, cell.inset(0.4))
