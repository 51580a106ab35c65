"""Pages of ruled tables. Each cell's text is a line of its own."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.prose import add_paragraph, open_list
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.space import Column, measure
from docsynth.layout.elements import UPWARDS, TableCell, TextLine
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
_PREAMBLE_LINES = (1, 5)
_ALL = 0.999  # of what is left of the column
_PART = (0.3, 0.7)

# In sizes
_LEAST_HEIGHT = 7
_GAP = 0.6
_TYPE_SIZE = (0.75, 1)
_HEAD_SIZE = 0.85
_HEAD_HEIGHT = 2.6
_TURNED_HEAD_HEIGHT = 6
_ROOM_FOR_TURNED_HEADS = 20


def set_tables(c: Compositor, area: Box) -> None:
    """Fills the columns with tables, and now and then a paragraph between them."""
    flow = open_list(c, area)
    least = _LEAST_HEIGHT * c.size
    while not flow.full:
        if c.chance(0.5):
            add_paragraph(flow, lines=c.between(_PREAMBLE_LINES))
        flow.y += c.size * _GAP
        if not flow.room(least):
            break
        fraction = c.pick([_ALL, _ALL, c.between(_PART)])
        if box := flow.take(max(least, flow.left_in_column() * fraction)):
            _table(c.sized(c.size * c.between(_TYPE_SIZE)), box.trim(top=0.3, bottom=0.5))
        flow.y += c.size * _GAP
    flow.finish()


def _table(c: Compositor, box: Box) -> None:
    columns = _choose_columns(c, box.width)
    strips = c.columns(box, [column.width for column in columns])
    roomy = len(columns) > 4 and box.height > _ROOM_FOR_TURNED_HEADS * c.size
    turned = roomy and c.chance(c.leaf.turned_heads)
    body = box.trim(top=c.size * (_TURNED_HEAD_HEIGHT if turned else _HEAD_HEIGHT))
    cells: list[TableCell] = []
    lines: list[TextLine] = []

    def add_cell(row: int, column: int, cell: Box, content: list[TextLine]) -> None:
        for line in content:
            line.cell = len(cells)
        cells.append(TableCell(row, column, c.lifted(cell), slope=c.slope))
        lines.extend(content)

    for number, (column, strip) in enumerate(zip(columns, strips, strict=True)):
        cell = strip.above(body.top)
        room = cell.inset(0.3 * c.size)
        heading = _turned_head(c, room) if turned and column is _FIGURE else _head(c, column, room)
        add_cell(0, number, cell, heading)
    style = c.style()
    for row, (top, baseline, bottom) in enumerate(_rows(c, body), 1):
        for number, (column, strip) in enumerate(zip(columns, strips, strict=True)):
            cell = Box(strip.left, top, strip.right, bottom)
            room = cell.inset(0.35 * c.size, 0)
            align: Align = "right" if column.figures or c.right_to_left else "left"
            entry = c.one_line(_entry(c, column, row), style, room.left, room.right, baseline, align)
            add_cell(row, number, cell, entry)
    c.layout.blocks.append(replace(c.block("table", lines), outline=c.outline(box), cells=cells))
    _rule(c, box, body.top, [strip.right for strip in sorted(strips)[:-1]])


def _choose_columns(c: Compositor, width: float) -> list[Column]:
    columns = [_COUNT] if c.chance(_COUNTED_CHANCE) else []
    columns.append(c.pick([_TERM, _PHRASE]))
    while measure(columns) * c.size < width * _FILLED and len(columns) < _MOST_COLUMNS:
        columns.append(c.pick(_LATER_COLUMNS))
    return columns


def _rows(c: Compositor, body: Box) -> list[tuple[float, float, float]]:
    """The top, baseline and bottom of each row. Together they fill the body."""
    pitch = max(c.pitch, c.size * c.between((1.1, 1.7)))
    count = int((body.height - c.size * 0.6) / pitch)
    type_tops = [body.top + 0.4 * c.size + row * pitch for row in range(count)]
    edges = [body.top, *(top - (pitch - c.size) / 2 for top in type_tops[1:]), body.bottom]
    rise, _ = rise_and_drop(c.style())
    return [(edges[row], top + rise, edges[row + 1]) for row, top in enumerate(type_tops)]


def _entry(c: Compositor, column: Column, row: int) -> str:
    if column is _COUNT:
        return f"{c.language.number(row)}."
    return c.capitalised_text(column.holds) if c.chance(_ENTRY_CHANCE) else ""


def _head(c: Compositor, column: Column, cell: Box) -> list[TextLine]:
    room = cell.below(cell.centre[1] - c.size * 0.9)
    return c.lines(c.capitalised_text(column.heading), c.style(scale=_HEAD_SIZE), room, "centre", 1)[0]


def _turned_head(c: Compositor, cell: Box) -> list[TextLine]:
    x, y = cell.centre
    half = cell.height / 2
    style = c.style(scale=_HEAD_SIZE)
    lines = c.one_line(c.capitalised_text("term"), style, x - half, x + half, y + 0.25 * c.size, "centre")
    turn(lines, UPWARDS, x, y)
    return lines


def _rule(c: Compositor, box: Box, under_head: float, between: list[float]) -> None:
    ruling = c.pick(_RULINGS)
    horizontal = {
        "boxed": [box.top, under_head, box.bottom],
        "columns": [box.top, under_head],
        "head": [under_head],
    }
    vertical = {"boxed": [box.left, *between, box.right], "columns": between}
    for y in horizontal.get(ruling, []):
        c.rule_across(box, y, HAIRLINE * 1.4)
    for x in vertical.get(ruling, []):
        c.rule((x, box.top), (x, box.bottom), HAIRLINE)
