"""Pages of running prose, and the openings of chapters."""

from docsynth.geometry import Box
from docsynth.kinds.historical import prose
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Flow, Passage
from docsynth.kinds.historical.genres.table import add_table
from docsynth.kinds.historical.ornaments import tailpiece
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.galley import Align

_LAST_PARAGRAPHS = (2, 6)  # lines
_ROOM_FOR_A_TABLE = 16  # sizes
_TABLE_LINES = (5, 14)
_EXTRACT_SIZE = (0.8, 1)  # sizes
_EXTRACT_LINES = (1, 7)
_VERSE_INSET = (0.1, 0.25)  # of the column, like the next
_PROSE_INSET = (0, 0.08)
_FRESH_START_CHANCE = 0.15
_CLOSING_CHANCE = 0.4
_TAPERED_LINES = 3  # lines
_TAILPIECE_DROP = (0, 0.4)  # of the spare height


def set_book_page(c: Compositor, area: Box) -> None:
    """Fills the columns with prose that goes on from the page before."""
    _set_prose(c, area, opening=False)


def set_chapter_opening(c: Compositor, area: Box) -> None:
    """Sets a chapter's headings, and fills the columns under them with prose."""
    _set_prose(c, prose.open_chapter(c, area), opening=True)


def _set_prose(c: Compositor, area: Box, opening: bool) -> None:
    flow = prose.open_columns(c, area)
    decision = c.leaf.paragraph
    ends_early = c.leaf.ending and not flow.obstacles
    ends_at = area.top + area.height * c.between((0.1, 0.6)) if ends_early else None
    if not opening and decision.headings and c.chance(_FRESH_START_CHANCE):
        prose.add_heading(flow, c.pick(["chapter", "heading", "numeral"]))  # where a running title might be
        opening = True
    elif not opening:  # the page begins in the middle of a sentence
        (text, style), *rest = flow.running_text(decision.lines * c.rng.random())
        prose.add_text(flow, [(text.partition(" ")[2], style), *rest])
    while not flow.full:
        if ends_at and flow.last_column and flow.y > ends_at and not opening:
            _end(flow)
            break
        if not opening and c.chance(decision.headings):
            if c.chance(decision.dividers):
                prose.add_divider(flow)
            prose.add_heading(flow)
            opening = True
        lines = c.between(_LAST_PARAGRAPHS) if ends_at and flow.last_column else 0
        prose.add_paragraph(flow, opening, lines=lines)
        opening = False
        if c.chance(decision.extracts):
            _extract(flow)
        if flow.column.width > _ROOM_FOR_A_TABLE * c.size and c.chance(decision.tables):
            add_table(flow, c.pitch * c.between(_TABLE_LINES))
    flow.finish()


def _extract(flow: Flow) -> None:
    """Sets a quotation in verse or in prose. Its type is often as small as a footnote's."""
    c = flow.c
    style = c.style(c.either_face(), c.between(_EXTRACT_SIZE))
    rise, drop = rise_and_drop(style)
    is_verse = c.chance(0.5)
    inset = flow.column.width * c.between(_VERSE_INSET if is_verse else _PROSE_INSET)
    length = c.randint(_EXTRACT_LINES)
    galley = c.hyphenated(*((text, style) for text, _ in flow.running_text(length)))
    flow.y += c.pitch * c.between((0, 0.5))
    passage = Passage(flow)
    for _ in range(length):
        if box := passage.room(rise + drop):
            room = box.inset(min(inset, box.width / 4), 0)
            line = galley.take(
                room.left, room.right, box.top + rise, "start" if is_verse else "justify", "text"
            )
            passage.put([line] if line else [], (rise + drop) * c.leaf.type.line_distance)
    passage.close()
    flow.y += c.pitch * c.between((0, 0.5))


def _end(flow: Flow) -> None:
    """Sets the last lines of a chapter, which narrow to a point in old books, and a tailpiece."""
    c = flow.c
    if not c.leaf.modern and c.chance(0.5):
        flow.paragraph(c.hyphenated(*flow.running_text(_TAPERED_LINES)), align="centre", taper=True)
    elif c.chance(_CLOSING_CHANCE):
        _subscribe(flow)
    flow.y = max([flow.y, *(obstacle.box.bottom for obstacle in flow.obstacles)]) + c.pitch
    if c.chance(c.leaf.tailpieces):
        tailpiece(c, flow.column.below(flow.y), c.between(_TAILPIECE_DROP))
    else:
        prose.add_divider(flow)


def _subscribe(flow: Flow) -> None:
    """Sets the short lines that close a letter or a preface. They stand much as a catchword does."""
    c = flow.c
    aligns: tuple[Align, ...] = ("centre", c.aligned("right"), c.aligned("right"))
    for align in aligns[c.randint((0, 2)) :]:
        flow.y += c.pitch * c.between((0, 1.5))
        style = c.style(c.either_face())
        text = c.capitalised_text(c.pick(["heading", "dateline", "phrase"]))
        flow.paragraph(c.galley((text, style)), align=align, indent=c.size, style=style)
