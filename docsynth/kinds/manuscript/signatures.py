"""Signatures and paraphs."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.notes import is_clear, note, room_of
from docsynth.kinds.handwriting.pens import Pen, choose_pen
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Block, Hand

_SCALE = (1.1, 2.8)  # against the text
_X_HEIGHT = (0.8, 2.8)  # at least and at most
_HEIGHT = 3.8  # x-heights that one needs
_ANGLE = (-16, 4, -2)  # the least, the most and the usual
_PARAPH_CHANCE = 0.7
_TRIES = 7  # each with another name, and smaller


def signatory(s: Scribe) -> Pen:
    """Somebody else who signs, most often from the same inkwell."""
    pen = choose_pen(s, "cursive", care=s.between((0, 0.5)))
    return replace(pen, ink=s.pen.ink) if not s.typed and s.chance(0.6) else pen


def sign(s: Scribe, pen: Pen, box: Box) -> None:
    """Signs a name in a box, large and with long loops. Its paraph may stray outside."""
    least, most = _X_HEIGHT
    x_height = min(max(s.x_height * s.between(_SCALE), least), most, box.height / _HEIGHT)
    if isinstance(pen.hand, Hand):
        loops = s.between((1.1, 1.9))
        pen = replace(pen, hand=replace(pen.hand, ascenders=loops, irregularity=0.9, flourishes=0.6))
    for _ in range(_TRIES):
        centre = box.point(s.jitter(0.5, 0.1), s.jitter(0.45, 0.08))
        name = s.capitalised_text("name")
        lines = note(s, pen, name, x_height, s.tilt(*centre), box.width * 0.9, s.rng.triangular(*_ANGLE))
        if len(lines) == 1 and is_clear([room_of(lines[0])], [], s.lifted(box).inset(-x_height)):
            [line] = lines
            line.label = "paragraph"
            s.layout.blocks.append(Block("paragraph", lines))
            if s.chance(_PARAPH_CHANCE):
                strokes.paraph(s, pen, _paraph_box(s, room_of(line), x_height), x_height)
            return
        x_height = max(x_height * 0.85, min(least, x_height))


def add_paraphs(s: Scribe, margin: Box) -> None:
    """Scribbles a few paraphs down a margin. They hold no letters, and so are no lines."""
    side = min(margin.width * 0.7, s.between((4, 8)))
    for cell in margin.rows(s.randint((1, 4))):
        pen = signatory(s)
        box = Box.centred(*cell.point(s.jitter(0.5, 0.15), 0.5), side, side * s.between((0.4, 0.8)))
        for _ in range(s.randint((1, 2))):
            strokes.paraph(s, pen, box, s.x_height)


def _paraph_box(s: Scribe, name: Box, x_height: float) -> Box:
    """Under a name, or after it."""
    if s.chance(0.7):
        top = name.bottom - x_height * s.between((0.3, 1.2))
        under = Box(name.left, top, name.right, top + x_height * s.between((1.5, 5)))
        return under.inset(name.width * s.between((-0.15, 0.25)), 0)
    width = x_height * s.between((3, 6))
    left = name.left - width if s.right_to_left else name.right
    return Box.at(left, name.top, width, name.height * s.between((1, 1.8)))
