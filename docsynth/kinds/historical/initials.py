"""Drop capitals and woodcut initials."""

from dataclasses import replace

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.unicode import LATIN, is_right_to_left
from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import INK, Compositor
from docsynth.kinds.historical.flow import NARROWEST, Flow, Obstacle
from docsynth.kinds.historical.ornaments import scrollwork
from docsynth.kinds.historical.pictures import engraving
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.historical.woodcuts.woodcut_initial import WoodcutInitial
from docsynth.layout.elements import Block, Shape, Span, Stencil, Style, TextLine
from docsynth.layout.typesetting import fit_glyph

_DEPTHS = {"plain": (2, 4), "raised": (2, 2), "decorated": (2, 7), "woodcut": (3, 10), "painted": (2, 6)}
"""In lines."""
_LESSER_DEPTHS = (2, 3)  # of one that no heading precedes
_PAINTS = ((178, 44, 30), (196, 62, 38), (150, 36, 40), (38, 62, 140), (52, 84, 158))  # reds and blues
_GOLD = (190, 150, 70)
_PANEL_CHANCE = 0.35  # a painted letter stands on a ground of another colour
_WIDEST_FRACTION = 0.42  # of the column
_WIDEST_ASPECT = 1.25  # of the letter
_GAP = 0.25  # sizes
_ROOM_FOR_A_SCENE = 8


def open_with_initial(flow: Flow, spans: list[Span], lesser: bool = False) -> list[Span] | None:
    """Sets a text's first letter as an initial, and returns the rest. None if there can be no initial.

    The initial is a region with one line, so that each line's text is just what its own image shows.
    """
    c = flow.c
    kind = c.leaf.initial
    text, style = spans[0]
    if kind == "none" or not _may_have_initial(c, spans) or not flow.room(2 * c.pitch + c.size):
        return None
    letter = text[0].upper()
    depth = min(c.randint(_LESSER_DEPTHS if lesser else _DEPTHS[kind]), _most_lines(flow))
    face = _face(c)
    ink = face.ink_box(letter)
    if depth < 2 or ink is None:
        return None
    rise, _ = rise_and_drop(style)
    height = (depth - 1) * c.pitch + rise
    on_panel = kind == "painted" and c.chance(_PANEL_CHANCE)
    aspect = 1 if kind == "woodcut" or on_panel else min(_WIDEST_ASPECT, ink.width / ink.height)
    box = Box.at(flow.column.left, flow.y + max(0.0, c.size - c.pitch), height * aspect, height)
    if kind == "woodcut":
        block = _woodcut(c, letter, face, c.lifted(box))
    elif on_panel:
        block = _panel(c, letter, face, box)
    else:
        colour = c.pick(_PAINTS) if kind == "painted" else c.rubric
        block = c.block("initial", _line(letter, Style(face, 1, colour), box))
    for line in block.lines:
        line.label = "initial"
    flow.obstacles.append(Obstacle(box.trim(right=-_GAP * c.size), [block]))
    if kind == "raised":  # it stands on the first line
        flow.y = box.bottom - rise
    second = c.language.upper(text[1:2])  # printers capitalised the next letter
    return [(second + text[2:], style), *spans[1:]]


def _face(c: Compositor) -> Face:
    kind = c.leaf.initial
    if kind == "decorated":
        return c.assets.fonts.pick(c.rng, "initials").regular
    if kind == "painted" and c.language.script == LATIN:
        return c.assets.fonts.pick(c.rng, "rotunda").regular
    return c.pick(c.case.display[:2])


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


def _panel(c: Compositor, letter: str, face: Face, box: Box) -> Block:
    """A letter that a rubricator has painted on a square of gold."""
    c.layout.ground.append(Shape(c.outline(box), _GOLD, c.pick(_PAINTS), box.height * 0.03))
    block = c.block("initial", _line(letter, Style(face, 1, c.pick(_PAINTS)), box.inset(box.height * 0.1)))
    block.outline = c.outline(box.inset(-box.height * 0.02))
    return block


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
