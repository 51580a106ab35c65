"""Displayed mathematics. Consecutive lines are one region.

A row that reads straight on is a line of text. Where anything stands over anything else, there is no
agreed way to cut the formula into lines, so it has none and an `ignore` region covers it.
"""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from docsynth.assets.fonts.families import Family, bundled_fonts
from docsynth.assets.text.language import language
from docsynth.colour import WHITE
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.kinds.slides.content.formulas.expressions import Author
from docsynth.kinds.slides.content.formulas.setting import Piece, Setter, row
from docsynth.kinds.slides.content.parts import FINEST, alike, label, stands_out
from docsynth.labels import IGNORE
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.outlines import rounded

_SIGNS = "serif-newspaper"  # the family that has Greek letters and every sign
_FONT_GROUPS = weighted({"beamer-serif": 6, "serif": 5, "beamer": 2, "office": 1})
_TYPE_SCALE = (0.9, 1.4)
_COLOURED_CHANCE = 0.12
_STRESS_CHANCE = 0.15  # some terms have a colour of their own
_STRESS_COLOURS = ((220, 30, 30), (20, 70, 220), (20, 150, 60))
_PLACES = weighted({0.5: 6, 0.1: 2, 0: 1})  # fractions of the spare width
_CONTINUED_CHANCE = 0.5  # later rows have no left side
_EDGELESS_CHANCE = 0.5
_CONDITION_CHANCE = 0.1
_ITALIC_WORDS_CHANCE = 0.5
_EARLIER_EQUATIONS = (0, 12)
_HAIR = 0.2  # round the ink, for the width of strokes
_TRIES = 5  # each with fewer terms and smaller type
_SHRINK = 0.88
_NARROW = 18  # ems, in which three terms seldom fit

# In ems
_ROW_GAP = (0.4, 0.9)
_MARGIN = 0.45
_PADDING = 0.5
_NUMBER_ROOM = 3.5
_STROKE = 0.05
_WORD_GAP = 0.12

_Equation = tuple[Piece, Piece]
"""Its left side, and the rest from the relation on."""
_Row = tuple[Piece, float, float]
"""A whole equation, and its origin."""


def add_formula(c: Composer, box: Box) -> float:
    """Sets one equation, or several that are aligned at their relations. Returns their bottom."""
    decision = c.slide.formula
    look = alike(c, "formula")
    fill = (
        look.pick([None, WHITE, c.theme.tint(look.pick(c.theme.accents), 0.15)]) if decision.boxed else None
    )
    ground = fill or c.theme.ground
    setter = _setter(look.on(ground))
    place = look.pick(_PLACES)
    size = setter.size
    pad = size * _PADDING if decision.boxed else 0
    beside = c.size * _NUMBER_ROOM if decision.numbered else 0
    room = box.inset(pad).trim(top=size * _MARGIN, right=beside)
    terms = decision.terms if room.width > _NARROW * size else min(decision.terms, 2)
    for attempt in range(_TRIES):
        setter = replace(setter, size=max(size * _SHRINK**attempt, SMALLEST))
        if rows := _aligned(
            c, _equations(c.on(ground), setter, max(1, terms - attempt)), room, setter.size, place
        ):
            break
    else:
        return box.top

    ink = Box.union(Box(x, y - piece.height, x + piece.width, y + piece.depth) for piece, x, y in rows)
    outline = ink.inset(-(pad or _HAIR))
    if decision.boxed:
        edge = look.pick([c.theme.accent, c.theme.text, c.theme.muted])
        edgeless = stands_out(c, fill) and look.chance(_EDGELESS_CHANCE)
        c.draw(
            rounded(outline, look.pick([0, 0, 1.2])), fill, None if edgeless else edge, look.pick([0.2, 0.4])
        )
    _add(c, rows, setter, outline)
    if decision.numbered:
        shown = sum(block.label == "formula" for block in c.layout.blocks)
        number = f"({look.randint(_EARLIER_EQUATIONS) + shown})"
        style = Style(setter.family.regular, c.size, c.theme.text)
        c.add("paragraph", label(c, number, style, box.right - beside, box.right, ink.centre[1], "right"))
    return min(box.bottom, outline.bottom + size * _MARGIN)


def _setter(c: Composer) -> Setter:
    family = c.assets.fonts.pick(c.rng, c.pick(_FONT_GROUPS))
    if family.italic is family.regular and not c.assets.fonts.are_own:
        family = _signs()
    colour = c.theme.readable(c.theme.accent) if c.chance(_COLOURED_CHANCE) else c.theme.text
    size = max(c.size * c.between(_TYPE_SCALE), SMALLEST)
    return Setter(family, _signs(), size, colour, FINEST, c.chance(_ITALIC_WORDS_CHANCE))


def _add(c: Composer, rows: list[_Row], setter: Setter, outline: Box) -> None:
    for piece, x, y in rows:
        for stroke in piece.strokes:
            c.line([(x + u, y + v) for u, v in stroke], setter.colour, setter.size * _STROKE)
    flat = all(piece.flat for piece, _, _ in rows) and not c.assets.fonts.are_own
    c.add("formula", [_line(piece, x, y, "text" if flat else "") for piece, x, y in rows], outline)
    if not flat:
        c.add(IGNORE, [], outline)


@cache
def _signs() -> Family:
    return next(family for family in bundled_fonts().text if family.name == _SIGNS)


def _equations(c: Composer, setter: Setter, terms: int) -> list[_Equation]:
    decision = c.slide.formula
    stress = c.theme.readable(c.pick(_STRESS_COLOURS)) if c.chance(_STRESS_CHANCE) else None
    author = Author(c.rng, setter, stress=stress)
    if decision.type == "plain":
        author = replace(author, depth=0)
    if decision.type in ("matrix", "cases"):
        right = author.matrices(min(terms, 3)) if decision.type == "matrix" else author.cases(min(terms, 3))
        return [(author.variable(), row(author.relation(), right))]
    if decision.type == "words":
        return [(author.word(), row(author.relation(), author.in_words(min(terms, 2))))]
    if decision.lines == 1 and c.chance(_CONDITION_CHANCE):
        return [(author.subject(), row(author.relation(), author.sum(terms), author.condition()))]
    continued = c.chance(_CONTINUED_CHANCE)
    return [
        (
            Piece() if index and continued else author.subject(),
            row(author.relation(), author.sum(terms, terms)),
        )
        for index in range(decision.lines)
    ]


def _aligned(c: Composer, equations: list[_Equation], room: Box, em: float, place: float) -> list[_Row]:
    """As many rows as the room is high enough for, each with its origin. None if they are too wide."""
    before = max(left.width for left, _ in equations)
    spare = room.width - before - max(right.width for _, right in equations)
    if spare < 0:
        return []
    relation = room.left + spare * place + before
    gap = em * c.between(_ROW_GAP)
    rows = []
    top = room.top
    for left, right in equations:
        piece = row(left, right)
        baseline = top + piece.height
        if baseline + piece.depth > room.bottom:
            break
        rows.append((piece, relation - left.width, baseline))
        top = baseline + piece.depth + gap
    return rows


def _line(piece: Piece, x: float, y: float, label: str) -> TextLine:
    """A row as a line, whose words are parted where its glyphs are."""
    piece.runs[0].gap = 0
    for before, run in pairwise(piece.runs):
        gap = run.x - before.x - before.width
        run.gap = gap if gap > _WORD_GAP * run.style.size else 0
    return TextLine(label, piece.runs, x, y, language=language("code").tag)
