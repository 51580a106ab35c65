"""Poems and songs."""

from dataclasses import replace
from typing import NamedTuple

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow, Passage
from docsynth.kinds.historical.initials import open_with_initial
from docsynth.kinds.historical.music import add_staves
from docsynth.kinds.historical.ornaments import tailpiece
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.historical.prose import add_divider, add_heading, open_chapter, open_columns, verse_line
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Style

_OPENING_CHANCE = 0.3
_PICTURE_HEIGHT = (0.28, 0.5)  # of the print space, like the next
_PICTURE_INSET = (0, 0.2)
_MOTTO_CHANCE = 0.5  # over that picture
_MOTTO_SIZE = (0.9, 1.7)
_ITALIC_CHANCE = 0.3
_MEASURE = (11, 22)  # sizes
_STAGGERS = weighted({0: 2, 1: 1, 1.5: 1})  # sizes
_STANZA_LENGTHS = weighted({2: 1, 4: 2, 6: 1, 8: 1, 14: 1, 40: 1})  # lines
_FEWEST_LINES = 4
_MEASURE_FOR_AN_INITIAL = 0.8  # of the column

_STAVES = (1, 3, 3, 6, 12)


class _Metre(NamedTuple):
    style: Style
    measure: float
    lines: int
    """In a stanza."""
    stagger: float
    """The indent of every other line."""


def set_verse(c: Compositor, area: Box) -> None:
    """Fills the columns with stanzas, which may be under a picture, headings or staves."""
    opening = c.leaf.headpiece or c.chance(_OPENING_CHANCE)
    if c.leaf.pictures:  # a chapbook or an emblem book: the first picture heads the page
        if c.chance(_MOTTO_CHANCE):
            area = _motto(c, area)
        top = area.part(0, 0, 1, c.between(_PICTURE_HEIGHT))
        c.layout.blocks += picture(c, top.inset(top.width * c.between(_PICTURE_INSET), 0))
        c = replace(c, leaf=replace(c.leaf, pictures=c.leaf.pictures - 1, headpiece=False))
        area = area.below(top.bottom + c.size)
        opening = c.chance(0.7)
    flow = open_columns(c, open_chapter(c, area) if opening else area)
    metre = _Metre(
        c.style(c.case.body.italic if c.chance(_ITALIC_CHANCE) else None),
        min(flow.column.width, c.size * c.between(_MEASURE)),
        c.pick(_STANZA_LENGTHS),
        c.size * c.pick(_STAGGERS),
    )
    numbered = c.chance(0.25)
    ends_early = c.leaf.ending and not flow.obstacles
    ends_at = area.top + area.height * c.between((0.3, 0.65)) if ends_early else area.bottom
    if c.leaf.music:
        add_staves(flow, c.pick(_STAVES))
    ends_at = max(ends_at, flow.column.top + _FEWEST_LINES * c.pitch)
    while not flow.full and not (flow.last_column and flow.y > ends_at):
        if numbered or c.chance(c.leaf.paragraph.headings):
            add_heading(flow, "numeral" if numbered else "heading")
        _stanza(flow, metre, opening)
        opening = False
        if not numbered:
            flow.y += c.pitch * c.between((0.5, 1))
        if c.chance(0.08):
            add_divider(flow)
    if not flow.full:
        tailpiece(c, flow.column.below(flow.y + c.pitch))
    flow.finish()


def _motto(c: Compositor, area: Box) -> Box:
    """Sets a heading where a running title might be. Returns what is left of the area."""
    text = c.capitalised_text(c.pick(["heading", "title", "phrase"]))
    lines, bottom = display_line(c, text, area, c.between(_MOTTO_SIZE), c.either_face())
    c.add("heading", lines)
    return area.below(bottom + c.size * c.between((0.1, 1)))


def _stanza(flow: Flow, metre: _Metre, opening: bool) -> None:
    c = flow.c
    passage = Passage(flow)
    rise, _ = rise_and_drop(metre.style)
    for number in range(metre.lines):
        spans = [(verse_line(c), metre.style)]
        if opening and not number and metre.measure > flow.column.width * _MEASURE_FOR_AN_INITIAL:
            spans = open_with_initial(flow, spans) or spans
        box = passage.room(c.size)
        if not box:
            break
        box = c.mirrored(box, flow.column)
        left = max(box.left, flow.column.centre[0] - metre.measure / 2)
        if number % 2:
            left += metre.stagger
        right = min(box.right, left + metre.measure * c.between((0.75, 1)))
        box = c.mirrored(box._replace(left=left, right=right), flow.column)
        line = c.galley(*spans).take(box.left, box.right, box.top + rise, "start", "paragraph")
        passage.put([line] if line else [], c.pitch)
    passage.close()
