"""Pages of running prose, and the openings of chapters."""

from docsynth.geometry import Box
from docsynth.kinds.historical import prose
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.ornaments import tailpiece

_ENDING = (0.1, 0.6)  # where the text stops, as a share of the height
_LAST_PARAGRAPHS = (2, 6)  # lines
_TAPERED_LINES = 3  # lines
_TAPER_CHANCE = 0.5
_TAILPIECE_DROP = (0, 0.4)  # of the spare height


def set_book_page(c: Compositor, area: Box) -> None:
    _set_prose(c, area, opening=False)


def set_chapter_opening(c: Compositor, area: Box) -> None:
    _set_prose(c, prose.open_chapter(c, area), opening=True)


def _set_prose(c: Compositor, area: Box, opening: bool) -> None:
    flow, decision = prose.open_columns(c, area), c.leaf.paragraph
    ends_at = area.top + area.height * c.between(_ENDING) if c.leaf.ending and not flow.obstacles else None
    if not opening:  # the page begins in the middle of a sentence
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
    flow.finish()


def _end(flow: Flow) -> None:
    """The last lines of a chapter, narrowing to a point in old books, and a tailpiece."""
    c = flow.c
    if not c.leaf.modern and c.chance(_TAPER_CHANCE):
        flow.paragraph(c.hyphenated(*flow.running_text(_TAPERED_LINES)), align="centre", taper=True)
    flow.y = max([flow.y, *(obstacle.box.bottom for obstacle in flow.obstacles)]) + c.pitch
    if c.chance(c.leaf.tailpieces):
        tailpiece(c, flow.column.below(flow.y), c.between(_TAILPIECE_DROP))
    else:
        prose.add_divider(flow)
