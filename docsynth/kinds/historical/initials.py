"""Drop capitals and woodcut initials."""

from dataclasses import replace

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.unicode import is_right_to_left
from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import INK, Compositor
from docsynth.kinds.historical.flow import NARROWEST, Flow, Obstacle
from docsynth.kinds.historical.ornaments import scrollwork
from docsynth.kinds.historical.pictures import engraving
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.historical.woodcuts.woodcut_initial import WoodcutInitial
from docsynth.layout.elements import Block, Span, Stencil, Style, TextLine
from docsynth.layout.typesetting import fit_glyph

_DEPTHS = {"plain": (2, 3), "decorated": (3, 6), "woodcut": (4, 9)}  # lines
_WIDEST_FRACTION = 0.42  # of the column
_WIDEST_ASPECT = 1.25  # of the letter
_GAP = 0.25  # sizes
_ROOM_FOR_A_SCENE = 8


def open_with_initial(flow: Flow, spans: list[Span]) -> list[Span] | None:
    """Sets a text's first letter as an initial, and returns the rest. None if there can be no initial.

    The initial is a region with one line, so that each line's text is just what its own image shows.
    """
    c = flow.c
    kind = c.leaf.initial
    text, style = spans[0]
    if kind == "none" or not _may_have_initial(c, spans) or not flow.room(2 * c.pitch + c.size):
        return None
    letter = text[0].upper()
    depth = min(c.randint(_DEPTHS[kind]), _most_lines(flow))
    face = (
        c.assets.fonts.pick(c.rng, "initials").regular if kind == "decorated" else c.pick(c.case.display[:2])
    )
    ink = face.ink_box(letter)
    if depth < 2 or ink is None:
        return None
    rise, _ = rise_and_drop(style)
    height = (depth - 1) * c.pitch + rise
    aspect = 1 if kind == "woodcut" else min(_WIDEST_ASPECT, ink.width / ink.height)
    box = Box.at(flow.column.left, flow.y + max(0.0, c.size - c.pitch), height * aspect, height)
    if kind == "woodcut":
        block = _woodcut(c, letter, face, c.lifted(box))
    else:
        block = c.block("initial", _line(letter, Style(face, 1, c.rubric), box))
    for line in block.lines:
        line.label = "initial"
    flow.obstacles.append(Obstacle(box.trim(right=-_GAP * c.size), [block]))
    second = c.language.upper(text[1:2])  # printers capitalised the next letter
    return [(second + text[2:], style), *spans[1:]]


def _may_have_initial(c: Compositor, spans: list[Span]) -> bool:
    text, _ = spans[0]
    first = c.language.upper(text[:1])  # a user's letters keep their case
    if len(first) != 1 or not first.isupper():
        return False
    if c.verbatim and not text[1:2].isalpha():
        return False
    return not is_right_to_left("".join(part for part, _ in spans))


def _most_lines(flow: Flow) -> int:
    """How deep an initial can be, and still leave room for text beside it and under it."""
    c = flow.c
    width = flow.column.width
    widest = min(width * _WIDEST_FRACTION, (width - (NARROWEST + 0.3) * c.size) / _WIDEST_ASPECT)
    return int(min(flow.left_in_column() - c.size, widest) / c.pitch)


def _line(letter: str, style: Style, box: Box) -> list[TextLine]:
    line = fit_glyph(letter, style, box)
    return [line] if line else []


def _woodcut(c: Compositor, letter: str, face: Face, box: Box) -> Block:
    scrolls = scrollwork(c, box, "band", box.height * c.between((0.12, 0.25)))
    ground: Stencil = replace(scrolls, bordered=c.chance(0.7))
    shows_a_scene = box.height > _ROOM_FOR_A_SCENE and c.chance(0.3)
    if shows_a_scene:
        scene = replace(c.leaf.picture, subject="scene", border="box", technique="woodcut", own=False)
        ground = engraving(c, box, scene)
    cut = WoodcutInitial(ground, face, letter, white=c.chance(0.65))
    [block] = c.cut("initial", cut)
    # The letter is printed over its cut as type too, since labels are measured on type.
    block.lines = _line(letter, Style(face.hollowed() if cut.white else face, 1, INK), cut.letter_box)
    return block
