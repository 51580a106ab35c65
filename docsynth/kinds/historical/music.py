"""Staves of printed music: neither text nor picture, though they look a little like both."""

from typing import Literal

from docsynth.geometry import Box, Point
from docsynth.kinds.historical.compositor import HAIRLINE, INK, Compositor
from docsynth.kinds.historical.flow import Flow
from docsynth.layout.elements import Block, PenStroke
from docsynth.layout.outlines import diamond, ellipse

_Notation = Literal["square", "mensural", "round"]
_NOTATIONS: dict[str, tuple[_Notation, ...]] = {
    "1400": ("square",),
    "1500": ("square", "mensural", "mensural"),
    "1600": ("mensural",),
    "1700": ("mensural", "round", "round"),
}
_SPACE = (0.3, 0.55)  # between a stave's lines, in sizes
_WORDS_CHANCE = 0.7
_OPEN_CHANCE = 0.35  # of a note's head
_BEAM_CHANCE = 0.4

# In spaces
_HEIGHT = 8.4
_TOP_LINE = 2.2
_CLEF = 4
_NOTE_GAP = (1.8, 3.4)
_STEM = 3
_LEAPS = (-1, -0.5, -0.5, 0, 0.5, 0.5, 1)
_G_CLEF = (
    (1.5, 3.3), (1.3, 2.7), (2, 2.2), (2.7, 3.1), (1.7, 4), (0.6, 2.9), (1.5, 1.2), (2.1, -0.3), (1.7, -1.1),
    (1.3, 0), (1.9, 4.5), (1.5, 5.3), (1, 4.9),
)  # fmt: skip
_F_CLEF = ((0.9, 1.2), (0.8, 0.5), (1.7, 0), (2.5, 1), (1.9, 2.5), (0.6, 3.5))


def add_staves(flow: Flow, count: int) -> None:
    """Sets staves in one notation down a column, each a region, with or without words under them."""
    c = flow.c
    notation = c.pick(_NOTATIONS.get(c.leaf.era, ("round",)))
    space = c.size * c.between(_SPACE)
    is_sung = c.chance(_WORDS_CHANCE)
    for _ in range(count):
        if box := flow.take(space * _HEIGHT):
            _stave(c, box, space, notation)
        if is_sung and (words := flow.take(c.size * 1.3)):
            lines, _ = c.lines(c.capitalised_text("sentence"), c.style(), words, "justify")
            flow.add("paragraph", lines)


def _stave(c: Compositor, box: Box, space: float, notation: _Notation) -> None:
    depth = 3 if notation == "square" else 4
    lines = Box.at(box.left, box.top + space * _TOP_LINE, box.width, depth * space)
    for step in range(depth + 1):
        c.mark(Box.at(box.left, lines.top + space * step, box.width, HAIRLINE).corners)
    _clef(c, lines, space, notation)
    _notes(c, lines.trim(left=_CLEF * space, right=space), space, notation)
    c.mark(lines.trim(left=lines.width - 2 * HAIRLINE).corners)
    c.layout.blocks.append(Block("music", outline=c.outline(box.inset(0, 0.6 * space))))


def _clef(c: Compositor, lines: Box, space: float, notation: _Notation) -> None:
    if notation == "round":
        path = c.pick([_G_CLEF, _G_CLEF, _F_CLEF])
        points = [c.tilt(lines.left + x * space, lines.top + y * space) for x, y in path]
        c.layout.ink.append(PenStroke(points, INK, 0.4 * space))
        return
    x, y = lines.left + space, lines.top + space * c.randint((1, 2))  # a C clef grips one line
    c.mark([(x, y - 1.8 * space), (x, y + 1.8 * space)], 1.5 * HAIRLINE)
    for side in (-1, 1):
        c.mark(Box.centred(x + 0.55 * space, y + side * 0.5 * space, 1.1 * space, 0.55 * space).corners)


def _notes(c: Compositor, room: Box, space: float, notation: _Notation) -> None:
    y = c.pick([room.top, room.top + space, room.bottom - space])
    x = room.left + space
    in_a_bar = c.randint((3, 8))
    since_bar = 0
    last_tip: Point | None = None
    while x < room.right - space:
        if since_bar == in_a_bar and notation != "mensural":
            c.mark([(x, room.top), (x, room.bottom)], HAIRLINE)
            since_bar, last_tip = 0, None
        else:
            y = min(room.bottom, max(room.top, y + space * c.pick(_LEAPS)))
            rises = y > room.centre[1]  # low notes have their stems up
            tip = _note(c, x, y, space, notation, rises)
            if tip and last_tip and abs(tip[1] - last_tip[1]) < 1.5 * space and c.chance(_BEAM_CHANCE):
                c.mark([last_tip, tip], 0.4 * space)
            since_bar, last_tip = since_bar + 1, tip
        x += space * c.between(_NOTE_GAP)


def _note(c: Compositor, x: float, y: float, space: float, notation: _Notation, rises: bool) -> Point | None:
    """Draws a note. Returns the tip of its stem, if a beam may join it to the next."""
    head = Box.centred(x, y, space * 1.2, space)
    if notation == "square":
        c.mark(head.inset(0.1 * space, 0.05 * space).corners)
        return None
    is_round = notation == "round"
    outline = ellipse(head, 4) if is_round else diamond(head.inset(0, -0.15 * space))
    is_open = c.chance(_OPEN_CHANCE)
    c.mark([*outline, outline[0]], 0.22 * space if is_open else 0)
    way = -1 if rises else 1
    x -= way * 0.55 * space * is_round
    tip = x, y + way * _STEM * space
    c.mark([(x, y if is_round else y + way * 0.6 * space), tip], 1.2 * HAIRLINE)
    return tip if is_round and not is_open else None
