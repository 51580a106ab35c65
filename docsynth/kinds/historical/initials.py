"""Drop capitals and woodcut initials."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.historical.cuts.woodcut_initial import WoodcutInitial
from docsynth.kinds.historical.flow import NARROWEST, Flow, Obstacle
from docsynth.kinds.historical.ornaments import scrollwork
from docsynth.kinds.historical.pictures import engraving
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import Span, Stencil, Style
from docsynth.layout.typesetting import fit_glyph

_DEPTHS = {"plain": (2, 3), "decorated": (3, 6), "woodcut": (4, 9)}  # in lines


def open_with_initial(flow: Flow, spans: list[Span]) -> list[Span] | None:
    """Put a text's first letter in an initial and return the rest; None if there is no room for one."""
    c, rng, kind = flow.c, flow.c.rng, flow.c.leaf.initial
    text, style = spans[0]
    letter = text[:1].upper()
    if kind == "none" or len(letter) != 1 or not letter.isalpha() or not flow.room(2 * c.pitch + c.size):
        return None
    if c.assets.corpus and not (text[0].isupper() and text[1:2].isalpha()):
        return None  # a user's letters keep their case, and scripts without capitals have no initials
    widest = min(flow.column.width * 0.42, (flow.column.width - (NARROWEST + 0.3) * c.size) / 1.25)
    most = min(flow.left_in_column() - c.size, widest) / c.pitch
    lines = min(rng.randint(*_DEPTHS[kind]), int(most))
    face = (
        c.assets.fonts.pick(rng, "initials").regular
        if kind == "decorated"
        else rng.choice(c.case.display[:2])
    )
    ink = face.ink_box(letter)
    if lines < 2 or ink is None:
        return None
    rise = reach(style.face)[0] * style.size
    height = (lines - 1) * c.pitch + rise
    width = height if kind == "woodcut" else height * min(1.25, Box(*ink).width / Box(*ink).height)
    box = Box.at(flow.column.left, flow.y + max(0.0, c.size - c.pitch), width, height)
    if kind == "woodcut":
        decision = replace(c.leaf.picture, subject="scene", border="box", technique="woodcut", own=False)
        ground: Stencil = replace(
            scrollwork(c, c.lifted(box), "band", height * rng.uniform(0.12, 0.25)), bordered=c.chance(0.7)
        )
        if height > 8 and c.chance(0.3):
            ground = engraving(c, c.lifted(box), decision)
        blocks = c.cut("initial", WoodcutInitial(ground, face, letter, c.chance(0.65)))
    else:
        glyph = fit_glyph(letter, Style(face, 1, c.rubric), box)
        blocks = [c.block("initial", [glyph] if glyph else [])]
    flow.obstacles.append(Obstacle(box.trim(right=-0.25 * c.size), blocks))
    rest = (
        text[1:] if c.assets.corpus else text[1:2].upper() + text[2:]
    )  # printers capitalised the next letter
    return [(rest, style), *spans[1:]]
