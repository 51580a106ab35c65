"""Icons with a few words each: in a row, or down the side, where they are not list markers."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures.files import draw_cut_out
from docsynth.layout.galley import Align
from docsynth.layout.outlines import ellipse

_DISCS_CHANCE = 0.5
_SHADED_CHANCE = 0.4  # of the others
_ROW_ASPECT = 1.4  # a box that is wider than this may get a row
_ROW_CHANCE = 0.7
_LARGEST = 20

# In ems
_LEAST_WIDTH = 7
_LEAST_HEIGHT = 3.2
_MOST_HEIGHT = 5
_HEADING_SIZE = 0.95
_TEXT_SIZE = 0.72


def add_icons(c: Composer, box: Box) -> float:
    discs = c.chance(_DISCS_CHANCE)
    shaded = c.chance(_SHADED_CHANCE)
    in_a_row = box.width > _ROW_ASPECT * box.height and c.chance(_ROW_CHANCE)
    most = box.width / (_LEAST_WIDTH * c.size) if in_a_row else box.height / (_LEAST_HEIGHT * c.size)
    count = max(1, min(c.slide.parts + 1, int(most)))
    if in_a_row:
        cells = c.columns(box, count, 3)
    else:
        cells = box.above(min(box.bottom, box.top + count * _MOST_HEIGHT * c.size)).rows(count, 2)
    align: Align = "centre" if in_a_row else "left"
    for index, cell in enumerate(cells):
        mark, room = _over_text(cell) if in_a_row else _beside_text(c, cell)
        colour = c.theme.accent_for(index, discs)
        if discs:
            c.draw(ellipse(mark), colour)
            c.icon(mark.inset(mark.width * 0.22), c.theme.on(colour).text)
        elif shaded:
            c.add("icon", [], draw_cut_out(c, mark.inset(mark.width * 0.06)))
        else:
            c.icon(mark.inset(mark.width * 0.06), colour)
        heading = c.wrap(
            [(c.capitalised_text("term"), c.style(c.size * _HEADING_SIZE, bold=True))], room, align
        )
        words = c.capitalised_text(c.pick(["phrase", "sentence"]))
        text = c.wrap([(words, c.style(c.size * _TEXT_SIZE))], room.below(heading.bottom + 0.5), align)
        c.add("paragraph", heading.lines + text.lines)
    return cells[-1].bottom


def _over_text(cell: Box) -> tuple[Box, Box]:
    side = min(cell.width * 0.5, cell.height * 0.4, _LARGEST)
    mark = Box.centred(cell.centre[0], cell.top + cell.height * 0.1 + side / 2, side, side)
    return mark, cell.below(mark.bottom + 2.5)


def _beside_text(c: Composer, cell: Box) -> tuple[Box, Box]:
    side = min(cell.height * 0.85, cell.width * 0.3)
    return c.mirrored(Box.at(cell.left, cell.top, side, side), cell), c.trim(cell, start=side + c.size * 0.8)
