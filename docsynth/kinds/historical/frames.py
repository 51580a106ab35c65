"""Borders of rules and of printers' flowers, round a page or an advert."""

import math
from itertools import pairwise
from typing import get_args

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.cuts.scrollwork import Look, Scrollwork
from docsynth.kinds.historical.decisions import Border
from docsynth.kinds.historical.ornaments import flower, tile
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import diamond, ellipse

_SPARE = 0.11  # the region reaches this far past the ink


def frame(c: Compositor, box: Box, border: Border) -> Box:
    """A ring just inside a box. Returns its hole."""
    rng, short = c.rng, min(box.width, box.height)
    weight, glyphs = min(rng.uniform(0.09, 0.45), short * 0.02), list[TextLine]()
    depth = min(rng.uniform(0.35, 1) * (0.5 + short * 0.04), short * 0.12)
    if border == "scrolls" and (c.slope or short < 25):
        border = "flowers"  # woodblocks cannot follow the line skew, and do not come this small
    if border in ("rule", "double", "thick-thin"):
        _ring(c, box, HAIRLINE * 1.3 if border == "double" else weight)
        depth = weight if border == "rule" else weight + rng.uniform(0.25, 0.6)
        if border != "rule":
            _ring(c, box.inset(depth - HAIRLINE), HAIRLINE)
    elif border == "scrolls":
        depth *= rng.uniform(1.5, 2.3)
        look, seed = rng.choice(get_args(Look)), rng.getrandbits(32)
        for side in _sides(box, depth):
            c.layout.ink.append(Scrollwork(side, c.ink, "band", depth * 0.45, seed, look, True))
    elif border == "wavy":
        depth = min(depth, 0.7)
        corners = box.inset(depth / 2).corners
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
            steps = 6 * max(1, round(math.dist((x0, y0), (x1, y1)) / depth / 1.3))
            swings = [(i / steps, depth * 0.32 * math.sin(i * math.tau / 6)) for i in range(steps + 1)]
            c.mark(
                [
                    (x0 + (x1 - x0) * t + s * (x0 == x1), y0 + (y1 - y0) * t + s * (y0 == y1))
                    for t, s in swings
                ],
                depth * 0.25,
            )
    elif border == "beads":
        depth, pointed = min(depth, 0.9), c.chance(0.5)
        for _, _, cell in _cells(box, depth):
            c.mark(diamond(cell) if pointed else ellipse(cell.inset(depth * 0.12), 6))
    else:
        sort, corner, ruled = flower(c), flower(c), c.chance(0.35)
        for row, column, cell in _cells(box, depth):
            at_corner = (
                min(cell.left - box.left, box.right - cell.right)
                + min(cell.top - box.top, box.bottom - cell.bottom)
                < depth / 2
            )
            glyphs += tile(corner if at_corner else sort, cell, row, column)
        depth *= 1.1
        if ruled:
            depth += 0.25
            _ring(c, box.inset(depth - HAIRLINE), HAIRLINE)
    block = c.block("frame", glyphs)
    block.outline, block.holes = c.outline(box.inset(-_SPARE)), [c.outline(box.inset(depth + _SPARE))]
    c.layout.blocks.append(block)
    return box.inset(depth)


def _sides(box: Box, depth: float) -> list[Box]:
    middle = box.inset(0, depth)
    return [
        box.above(middle.top),
        box.below(middle.bottom),
        middle._replace(right=box.left + depth),
        middle._replace(left=box.right - depth),
    ]


def _ring(c: Compositor, box: Box, weight: float) -> None:
    for side in _sides(box, weight):
        c.mark(side.corners)


def _cells(box: Box, side: float) -> list[tuple[int, int, Box]]:
    """Squares all round the inside of a box, each with its row and column."""
    across, down = (max(2, int(length / side) // 2 * 2) for length in (box.width, box.height))
    places = [(row, column) for row in (0, down - 1) for column in range(across)]
    places += [(row, column) for column in (0, across - 1) for row in range(1, down - 1)]
    step_x, step_y = (box.width - side) / (across - 1), (box.height - side) / (down - 1)
    return [
        (row, column, Box.at(box.left + column * step_x, box.top + row * step_y, side, side))
        for row, column in places
    ]
