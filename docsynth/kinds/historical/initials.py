"""Drop capitals and woodcut initials."""

from dataclasses import replace

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.unicode import is_right_to_left
from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import NARROWEST, Flow, Obstacle
from docsynth.kinds.historical.ornaments import scrollwork
from docsynth.kinds.historical.pictures import engraving
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.historical.woodcuts.woodcut_initial import WoodcutInitial
from docsynth.layout.elements import Block, Span, Stencil, Style
from docsynth.layout.typesetting import fit_glyph

_DEPTHS = {"plain": (2, 3), "decorated": (3, 6), "woodcut": (4, 9)}  # lines
_WIDEST_SHARE = 0.42  # of the column
_WIDEST_ASPECT = 1.25  # of the letter
_GAP = 0.25  # sizes
_BORDERED_CHANCE = 0.7
_WHITE_CHANCE = 0.65
_ROOM_FOR_A_SCENE = 8
_SCENE_CHANCE = 0.3


def open_with_initial(flow: Flow, spans: list[Span]) -> list[Span] | None:
    """Put a text's first letter in an initial and return the rest; None if there is no room for one."""
    c = flow.c
    kind = flow.c.leaf.initial
    text, style = spans[0]
    letter = text[:1].upper()
    if kind == "none" or len(letter) != 1 or not letter.isalpha() or not flow.room(2 * c.pitch + c.size):
        return None
    if c.verbatim and not (text[0].isupper() and text[1:2].isalpha()):
        return None  # a user's letters keep their case, and scripts without capitals have no initials
    if is_right_to_left("".join(part for part, _ in spans)):
        return None
    column = flow.column
    widest = min(column.width * _WIDEST_SHARE, (column.width - (NARROWEST + 0.3) * c.size) / _WIDEST_ASPECT)
    lines = min(c.randint(_DEPTHS[kind]), int(min(flow.left_in_column() - c.size, widest) / c.pitch))
    if kind == "decorated":
        face = c.assets.fonts.pick(c.rng, "initials").regular
    else:
        face = c.pick(c.case.display[:2])
    ink = face.ink_box(letter)
    if lines < 2 or ink is None:
        return None
    height = (lines - 1) * c.pitch + rise_and_drop(style)[0]
    width = height if kind == "woodcut" else height * min(_WIDEST_ASPECT, ink.width / ink.height)
    box = Box.at(column.left, flow.y + max(0.0, c.size - c.pitch), width, height)
    if kind == "woodcut":
        blocks = _woodcut(c, letter, face, c.lifted(box))
    else:
        glyph = fit_glyph(letter, Style(face, 1, c.rubric), box)
        blocks = [c.block("initial", [glyph] if glyph else [])]
    flow.obstacles.append(Obstacle(box.trim(right=-_GAP * c.size), blocks))
    second = text[1:2] if c.verbatim else text[1:2].upper()  # printers capitalised the next letter
    return [(second + text[2:], style), *spans[1:]]


def _woodcut(c: Compositor, letter: str, face: Face, box: Box) -> list[Block]:
    scrolls = scrollwork(c, box, "band", box.height * c.between((0.12, 0.25)))
    ground: Stencil = replace(scrolls, bordered=c.chance(_BORDERED_CHANCE))
    if box.height > _ROOM_FOR_A_SCENE and c.chance(_SCENE_CHANCE):
        scene = replace(c.leaf.picture, subject="scene", border="box", technique="woodcut", own=False)
        ground = engraving(c, box, scene)
    return c.cut("initial", WoodcutInitial(ground, face, letter, c.chance(_WHITE_CHANCE)))
