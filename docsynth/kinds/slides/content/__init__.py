"""What fills a slide's placeholders. Each takes a box and returns the bottom of what it put there."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import (
    charts,
    diagrams,
    icons,
    lists,
    notes,
    paragraphs,
    passages,
    pictures,
)
from docsynth.kinds.slides.content.parts import pasted
from docsynth.kinds.slides.content.terms import add_terms
from docsynth.kinds.slides.content.windows import add_window
from docsynth.kinds.slides.decisions import Content
from docsynth.layout.elements import UPRIGHT, TextLine
from docsynth.layout.typesetting import extent

_FILLERS: dict[Content, Callable[[Composer, Box], float]] = {
    "list": lists.add_list,
    "blocks": lists.add_blocks,
    "terms": add_terms,
    "paragraphs": paragraphs.add_paragraphs,
    "quote": paragraphs.add_quote,
    "formula": passages.add_formulas,
    "table": passages.add_tables,
    "chart": charts.add_chart,
    "diagram": diagrams.add_diagram,
    "code": passages.add_listings,
    "picture": pictures.add_picture,
    "icons": icons.add_icons,
    "window": add_window,
}
FIGURES: tuple[Content, ...] = ("chart", "diagram", "picture", "window")
_LEAST_FIGURE = 18  # on a side; in less room a figure could not hold its own labels
_CAPTION_SPREAD = 0.125  # ems
_CAPTION_HEIGHT = 1.8  # ems
_ITALIC_CAPTION_CHANCE = 0.3

# A note with an arrow to a diagram would be a part of it.
_REMARKED = ("chart", "picture", "window", "code", "table", "formula")
_ROOM_FOR_NOTES = 100
_UNDER_CHANCES = {"formula": 0.7, "code": 0.3}  # of notes that stand under the content, and not beside it
_REMARKED_RATIO = (1.5, 2.3)  # the content's width over that of its notes


def fill(c: Composer, content: Content, box: Box) -> float:
    """Puts content in a box, perhaps with notes, and returns its bottom."""
    if min(box.width, box.height) < (_LEAST_FIGURE if content in FIGURES else c.size):
        return box.top
    if content not in _REMARKED or box.width < _ROOM_FOR_NOTES or not c.slide.body.notes:
        return _place(c, content, box)
    if box.height > 2 * notes.ROW_HEIGHT and c.chance(_UNDER_CHANCES.get(content, 0)):
        return _over_notes(c, content, box)
    main, side = c.columns(box, [c.between(_REMARKED_RATIO), 1])
    drawn = len(c.layout.ground)
    written = len(c.layout.blocks)
    bottom = _place(c, content, main)
    used = c.drawn_since(drawn)
    used += [_reach(line) for block in c.layout.blocks[written:] for line in block.lines]
    if used:
        edge = c.mirrored(Box.union(used), box).right
        notes.add_notes_beside(c, c.mirrored(Box(edge, box.top, edge + side.width, bottom), box))
    return bottom


def _over_notes(c: Composer, content: Content, box: Box) -> float:
    """Fills the box with displays, and a row of notes as wide as the last. Returns its bottom."""
    written = len(c.layout.blocks)
    bottom = _place(c, content, box.trim(bottom=notes.ROW_HEIGHT))
    displays = [block for block in c.layout.blocks[written:] if block.label == content]
    if not displays:
        return bottom
    last = displays[-1]
    left, _, right, _ = Box.around(last.outline) if last.outline else extent(last.lines)
    notes.add_notes_under(c, Box(left, bottom, right, bottom + notes.ROW_HEIGHT))
    return bottom + notes.ROW_HEIGHT


def _reach(line: TextLine) -> Box:
    """How far a line goes to each side. Any that is turned reads upwards."""
    left, right = (line.left, line.right) if line.axes == UPRIGHT else (line.x - line.size, line.x)
    return Box(left, line.y, right, line.y)


def _place(c: Composer, content: Content, box: Box) -> float:
    """Fills the box. A figure may get a caption, and may look pasted in."""
    if content not in FIGURES:
        return _FILLERS[content](c, box)
    figure = c.slide.figure
    captioned = box.height > 2 * _LEAST_FIGURE and figure.caption
    room = box
    if captioned:
        size = c.size * c.jitter(figure.caption_size, _CAPTION_SPREAD)
        style = c.style(size, italic=c.chance(_ITALIC_CAPTION_CHANCE))
        room = box.trim(bottom=style.size * _CAPTION_HEIGHT)
    blocks_before = len(c.layout.blocks)
    bottom = _FILLERS[content](c, room)
    pasted(c, room.above(bottom))
    if captioned and len(c.layout.blocks) > blocks_before:
        lines = c.fit(c.capitalised_text("caption"), style, box.below(bottom + 0.8), anchor=0)
        c.add_caption(lines, c.layout.blocks[blocks_before])
    return bottom + box.bottom - room.bottom
