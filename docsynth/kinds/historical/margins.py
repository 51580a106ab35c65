"""What stands round the text, set in the order that tells each part how much room it has."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.direction_line import close_up, foot
from docsynth.kinds.historical.footnotes import commentary, footnotes
from docsynth.kinds.historical.headline import head
from docsynth.kinds.historical.side_notes import note_margins, side_notes

_WIDE_HEAD_CHANCE = 0.3  # the headline also spans the side notes


def surround(c: Compositor, whole: Box, fill: Callable[[Box], None]) -> None:
    """Sets the head, the foot and the notes of a page, and lets `fill` set the text in what they leave."""
    area, strips = note_margins(c, whole)
    is_numbered = bool(strips) and c.leaf.marginalia == "numbers"  # then only the text makes room for them
    area = area.below(head(c, whole if is_numbered or c.chance(_WIDE_HEAD_CHANCE) else area).top)
    with c.aside() as at_foot:
        area = foot(c, area)
    rest = whole.below(area.top).above(area.bottom) if is_numbered else area
    with c.aside() as comments:
        rest = commentary(c, rest)
    with c.aside() as notes:
        rest = footnotes(c, rest)
    with c.aside() as text:
        fill(area.above(rest.bottom))
    with c.aside() as beside:
        side_notes(c, strips, area.above(rest.bottom), text)
    body = text + notes + comments + beside if comments else text + beside + notes
    close_up(c, at_foot, body, area.bottom)
    c.layout.blocks += body + sorted(at_foot, key=lambda block: block.label == "page-number")
