"""Pages of ruled tables. Each cell's text is a line of its own."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.prose import add_paragraph, open_list
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.space import Column, measure
from docsynth.layout.elements import UPWARDS, Block, TextLine
from docsynth.layout.typesetting import Align, turn

_COUNT = Column("count", 2.6, figures=True)
_FIGURE = Column("figure", 3.6, figures=True)
_TERM = Column("term", 7.5)
_PHRASE = Column("phrase", 14)
_LATER_COLUMNS = weighted({_FIGURE: 3, _TERM: 1})
_MOST_COLUMNS = 14
_COUNTED_CHANCE = 0.4
_FILLED = 0.8  # columns are added until they need this share of the width
_ENTRY_CHANCE = 0.9
_RULINGS = weighted({"boxed": 2, "columns": 1, "head": 1, "none": 1})
_PREAMBLE_CHANCE = 0.5
_PREAMBLE_LINES = (1, 5)
_WHOLE, _PART = 0.999, (0.3, 0.7)  # of what is left of the column

# In sizes
_LEAST_HEIGHT = 7
_GAP = 0.6
_TYPE_SIZE = (0.75, 1)
_ROW_HEIGHT = (1.1, 1.7)
_HEAD_SIZE = 0.85
_HEAD_HEIGHT = 2.6
_TURNED_HEAD_HEIGHT = 6
_ROOM_FOR_TURNED_HEADS = 20


def set_tables(c: Compositor, area: Box) -> None:
    flow, least = open_list(c, area), _LEAST_HEIGHT * c.size
    while not flow.full:
        if c.chance(_PREAMBLE_CHANCE):
            add_paragraph(flow, lines=c.between(_PREAMBLE_LINES))
        flow.y += c.size * _GAP
        if not flow.room(least):
            break
        if box := flow.take(max(least, flow.left_in_column() * c.pick([_WHOLE, _WHOLE, c.between(_PART)]))):
            _table(c.sized(c.size * c.between(_TYPE_SIZE)), box.trim(top=0.3, bottom=0.5))
        flow.y += c.size * _GAP
    flow.finish()


def _table(c: Compositor, box: Box) -> None:
    columns = [_COUNT] * c.chance(_COUNTED_CHANCE) + [c.pick([_TERM, _PHRASE])]
    while measure(columns) * c.size < box.width * _FILLED and len(columns) < _MOST_COLUMNS:
        columns.append(c.pick(_LATER_COLUMNS))
    strips = c.columns(box, [column.width for column in columns])
    roomy = len(columns) > 4 and box.height > _ROOM_FOR_TURNED_HEADS * c.size
    turned = roomy and c.chance(c.leaf.turned_heads)
    body = box.trim(top=c.size * (_TURNED_HEAD_HEIGHT if turned else _HEAD_HEIGHT))
    style, pitch, lines = c.style(), max(c.pitch, c.size * c.between(_ROW_HEIGHT)), list[TextLine]()
    for column, strip in zip(columns, strips, strict=True):
        cell = strip.above(body.top).inset(0.3 * c.size)
        lines += _turned_head(c, cell) if turned and column is _FIGURE else _head(c, column, cell)
    first = body.top + 0.4 * c.size + rise_and_drop(style)[0]
    for row in range(int((body.height - c.size * 0.6) / pitch)):
        for column, strip in zip(columns, strips, strict=True):
            text = (
                f"{row + 1}."
                if column is _COUNT
                else c.capitalised_text(column.holds) * c.chance(_ENTRY_CHANCE)
            )
            align: Align = "right" if column.figures or c.right_to_left else "left"
            cell = strip.inset(0.35 * c.size, 0)
            lines += c.one_line(text, style, cell.left, cell.right, first + row * pitch, align)
    c.layout.blocks.append(Block("table", c.block("table", lines).lines, c.outline(box)))
    _rule(c, box, body.top, [strip.right for strip in sorted(strips)[:-1]])


def _head(c: Compositor, column: Column, cell: Box) -> list[TextLine]:
    room = cell.below(cell.centre[1] - c.size * 0.9)
    return c.lines(c.capitalised_text(column.heading), c.style(scale=_HEAD_SIZE), room, "centre", 1)[0]


def _turned_head(c: Compositor, cell: Box) -> list[TextLine]:
    (x, y), half, style = cell.centre, cell.height / 2, c.style(scale=_HEAD_SIZE)
    lines = c.one_line(c.capitalised_text("term"), style, x - half, x + half, y + 0.25 * c.size, "centre")
    turn(lines, UPWARDS, x, y)
    return lines


def _rule(c: Compositor, box: Box, under_head: float, between: list[float]) -> None:
    ruling = c.pick(_RULINGS)
    level = {
        "boxed": [box.top, under_head, box.bottom],
        "columns": [box.top, under_head],
        "head": [under_head],
    }
    upright = {"boxed": [box.left, *between, box.right], "columns": between}
    for y in level.get(ruling, []):
        c.rule_across(box, y, HAIRLINE * 1.4)
    for x in upright.get(ruling, []):
        c.rule((x, box.top), (x, box.bottom), HAIRLINE)
