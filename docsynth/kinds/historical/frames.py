"""Borders of rules and of printers' flowers, round a page or an advert."""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import get_args

from docsynth.geometry import Box, Point
from docsynth.kinds.historical.compositor import HAIRLINE, INK, Compositor
from docsynth.kinds.historical.decisions import Border
from docsynth.kinds.historical.ornaments import flower, tile
from docsynth.kinds.historical.woodcuts.scrollwork import Look, Scrollwork
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import diamond, ellipse

_SPARE = 0.11  # the region reaches this far past the ink
_WEIGHT = (0.09, 0.45)
_DEPTH = (0.35, 1)  # of the most that suits the box
_HEAVIEST = 0.02  # of the box's shorter side
_DEEPEST = 0.12
_ROOM_FOR_SCROLLS = 25  # the shorter side
_SCROLLS_DEPTH = (1.5, 2.3)  # against other borders
_SCROLL = 0.45  # of the depth
_DEEPEST_WAVE = 0.7
_WAVELENGTH = 1.3  # in depths
# A line's weight in depths, and its points: from 0 to 1 along it, and from -1 to 1 across
_PATTERNS: dict[Border, tuple[float, list[Point]]] = {
    "wavy": (0.25, [(step / 6, math.sin(step * math.tau / 6)) for step in range(6)]),
    "zigzag": (0.22, [(0, 0), (0.25, 1), (0.75, -1)]),
    "fret": (0.15, [(0, 1), (0, -1), (0.7, -1), (0.7, 0.1), (0.35, 0.1), (0.35, 1)]),
}
_HEAVIEST_BAR = 0.9
_LARGEST_BEAD = 0.9


def frame(c: Compositor, box: Box, border: Border) -> Box:
    """Draws a border just inside a box, as a region. Returns its hole."""
    short = min(box.width, box.height)
    glyphs = list[TextLine]()
    weight = min(c.between(_WEIGHT), short * _HEAVIEST)
    depth = min(c.between(_DEPTH) * (0.5 + short * 0.04), short * _DEEPEST)
    if border == "scrolls" and (c.slope or short < _ROOM_FOR_SCROLLS):
        border = "flowers"  # woodblocks cannot follow the line skew, and do not come this small
    if border == "flowers":
        glyphs, depth = _flowers(c, box, depth)
    elif border == "scrolls":
        depth *= c.between(_SCROLLS_DEPTH)
        _scrolls(c, box, depth)
    elif border in _PATTERNS:
        depth = min(depth, _DEEPEST_WAVE * (1 if border == "wavy" else 2))
        _running(c, box, depth, *_PATTERNS[border])
    elif border == "heavy":
        depth = min(depth * 0.6, _HEAVIEST_BAR)
        _ring(c, box, depth)
    elif border == "beads":
        depth = min(depth, _LARGEST_BEAD)
        _beads(c, box, depth)
    elif border == "rule":
        depth = weight
        _ring(c, box, weight)
    else:
        depth = weight + c.between((0.25, 0.6))
        _ring(c, box, HAIRLINE * 1.3 if border == "double" else weight)
        _ring(c, box.inset(depth - HAIRLINE), HAIRLINE)
    block = c.block("frame", glyphs)
    block.outline = c.outline(box.inset(-_SPARE))
    block.holes = [c.outline(box.inset(depth + _SPARE))]
    c.layout.blocks.append(block)
    return box.inset(depth)


def _flowers(c: Compositor, box: Box, side: float) -> tuple[list[TextLine], float]:
    """Sets sorts of this side, with another in the corners. Returns them and the depth that they take."""
    sort = flower(c)
    corner = flower(c)
    ruled = c.chance(0.35)
    glyphs = []
    for row, column, cell in _cells(box, side):
        across = min(cell.left - box.left, box.right - cell.right)
        down = min(cell.top - box.top, box.bottom - cell.bottom)
        in_corner = across + down < side / 2
        glyphs += tile(corner if in_corner else sort, cell, row, column)
    depth = side * 1.1
    if ruled:
        depth += 0.25
        _ring(c, box.inset(depth - HAIRLINE), HAIRLINE)
    return glyphs, depth


def _scrolls(c: Compositor, box: Box, depth: float) -> None:
    look = c.pick(get_args(Look))
    seed = c.rng.getrandbits(32)
    for side in _sides(box, depth):
        c.layout.ink.append(Scrollwork(side, INK, "band", depth * _SCROLL, seed, look, bordered=True))


def _running(c: Compositor, box: Box, depth: float, weight: float, pattern: Sequence[Point]) -> None:
    """Draws one line that repeats a pattern along each side."""
    corners = box.inset(depth / 2).corners
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        repeats = max(1, round(math.dist((x0, y0), (x1, y1)) / depth / _WAVELENGTH))
        points = []
        for repeat, (along, across) in product(range(repeats), pattern):
            t = (repeat + along) / repeats
            swing = depth * 0.32 * across
            x = x0 + (x1 - x0) * t
            y = y0 + (y1 - y0) * t
            points.append((x + swing, y) if x0 == x1 else (x, y + swing))
        c.mark([*points, (x1, y1)], depth * weight)


def _beads(c: Compositor, box: Box, depth: float) -> None:
    pointed = c.chance(0.5)
    for _, _, cell in _cells(box, depth):
        c.mark(diamond(cell) if pointed else ellipse(cell.inset(depth * 0.12), 6))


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
