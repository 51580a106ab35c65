"""Poems, songs and plays in verse."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.genres.book import add_divider, add_heading, open_chapter, open_columns
from docsynth.kinds.historical.initials import open_with_initial
from docsynth.kinds.historical.ornaments import tailpiece
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import Block, Style, TextLine
from docsynth.layout.outlines import diamond


def set_verse(c: Compositor, area: Box) -> None:
    rng, opening = c.rng, c.leaf.headpiece or c.chance(0.3)
    if c.leaf.pictures:  # a chapbook or an emblem book: the first picture heads the page
        top = area.above(area.top + area.height * rng.uniform(0.28, 0.5))
        c.layout.blocks += picture(c, top.inset(top.width * rng.uniform(0, 0.2), 0))
        c, opening = (
            replace(c, leaf=replace(c.leaf, pictures=c.leaf.pictures - 1, headpiece=False)),
            c.chance(0.7),
        )
        area = area.below(top.bottom + c.size)
    flow = open_columns(c, open_chapter(c, area) if opening else area)
    style = c.style(c.case.body.italic if c.chance(0.3) else None)
    measure = min(flow.column.width, c.size * rng.uniform(11, 22))
    length, stagger, numbered = (
        rng.choice([2, 4, 4, 6, 8, 14, 40]),
        c.size * rng.choice([0, 0, 1, 1.5]),
        c.chance(0.25),
    )
    ends_at = (
        area.top + area.height * rng.uniform(0.3, 0.65)
        if c.leaf.ending and not flow.obstacles
        else area.bottom
    )
    for _ in range(rng.randint(1, 3) * c.leaf.music):
        _staff(flow)
    ends_at = max(ends_at, flow.column.top + 4 * c.pitch)
    while not flow.full and not (flow.last_column and flow.y > ends_at):
        if numbered or c.chance(c.leaf.paragraph.headings):
            add_heading(flow, "numeral" if numbered else "heading")
        _stanza(flow, style, length, measure, stagger, opening)
        opening = False
        flow.y += c.pitch * rng.uniform(0.5, 1) * (not numbered)
        if c.chance(0.08):
            add_divider(flow)
    if not flow.full:
        tailpiece(c, flow.column.below(flow.y + c.pitch))
    flow.finish()


def _stanza(flow: Flow, style: Style, length: int, measure: float, stagger: float, opening: bool) -> None:
    c, lines, expected = flow.c, list[TextLine](), None
    for number in range(length):
        text = f"{c.say('phrase')} {c.prose.make(c.rng, 'phrase')} {c.prose.make(c.rng, 'phrase')}"
        spans = [(text, style)]
        if opening and not number and measure > flow.column.width * 0.8:
            spans = open_with_initial(flow, spans) or spans
        if not (box := flow.room(c.size)):
            break
        if (flow.column, flow.y) != expected:
            flow.add("paragraph", lines)
            lines = []
        flow.take(c.size)
        left = max(box.left, flow.column.centre[0] - measure / 2) + stagger * (number % 2)
        right = min(box.right, left + measure * c.rng.uniform(0.75, 1))
        line = c.galley(*spans).take(
            left, right, box.top + reach(style.face)[0] * style.size, "left", "paragraph"
        )
        lines += [line] if line else []
        flow.y = box.top + c.pitch
        expected = flow.column, flow.y
    flow.add("paragraph", lines)


def _staff(flow: Flow) -> None:
    """A stave of notes with its words: neither text nor picture, though it looks a little like both."""
    c, space = flow.c, flow.c.size * 0.42
    if not (box := flow.take(space * 9)):
        return
    for step in range(5):
        c.mark(Box.at(box.left, box.top + space * (2.5 + step), box.width, HAIRLINE).corners)
    x, pitch = box.left + space, c.rng.randint(0, 8)
    while (x := x + space * c.rng.uniform(2, 3.6)) < box.right - space:
        pitch = min(8, max(0, pitch + c.rng.randint(-2, 2)))
        y = box.top + space * (2.5 + pitch / 2)
        c.mark(diamond(Box.centred(x, y, space * 1.2, space * 1.3)))
        c.mark(Box.at(x - HAIRLINE / 2, y - 3 * space * (pitch > 3), HAIRLINE * 1.3, 3 * space).corners)
    c.layout.blocks.append(Block("music", outline=c.outline(box.inset(0, 0.8 * space))))
    if words := flow.take(c.size * 1.3):
        flow.add("paragraph", c.lines(c.say("sentence"), c.style(), words, "justify")[0])
