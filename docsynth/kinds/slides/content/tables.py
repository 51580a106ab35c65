"""Tables. Each cell's text is a line of its own."""

from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.kinds.space import Column, measure
from docsynth.layout.elements import TableCell, TextLine
from docsynth.layout.typesetting import Align, set_paragraph

_COUNT = Column("count", 2.4)
_TERM = Column("term", 8.5)
_PHRASE = Column("phrase", 15)
_FIGURE = Column("figure", 4.8, figures=True)
_DIGIT = Column("digit", 3.6, figures=True)
_OF_NUMBERS = weighted({_FIGURE: 1, _DIGIT: 2})
_OF_WORDS = weighted({_TERM: 1, _PHRASE: 2, _FIGURE: 1, Column("date", 7.5): 1, Column("tick", 3.6): 1})

_TYPE_SCALE = (0.65, 0.95)
_LEADING = 1.1
_ROW_HEIGHT = (1.5, 2.2)  # ems
_TWO_LINE_HEIGHT = 2.9  # ems
_STRETCH = (1.05, 1.9)  # the table's width over the least that it needs
_PLACES = weighted({0: 1, 0.5: 2})  # fractions of the spare width
_COUNT_FORMS = weighted({"{}": 2, "{}.": 1})


def add_table(c: Composer, box: Box) -> float:
    """Puts a table at the top of the box, with as many of its rows as fit. Returns its bottom."""
    decision = c.slide.table
    columns = _columns(c, box.width)
    width_ems = measure(columns)
    row_ems = _TWO_LINE_HEIGHT if _PHRASE in columns else c.between(_ROW_HEIGHT)
    largest = min(box.width / width_ems, box.height / (row_ems * decision.rows))
    size = c.sized(min(c.size * c.between(_TYPE_SCALE), largest)).size
    count = min(decision.rows, int(box.height / (row_ems * size) + 1e-6))
    if not count:
        return box.top
    width = min(box.width, width_ems * size * c.between(_STRETCH))
    left = box.left + (box.width - width) * c.pick(_PLACES)
    table = c.mirrored(Box.at(left, box.top, width, count * row_ems * size), box)
    rows = table.rows(count)
    cells = [
        TableCell(row_number, column_number, cell)
        for row_number, row in enumerate(rows)
        for column_number, cell in enumerate(c.columns(row, [column.width for column in columns]))
    ]
    _draw_grid(c, rows, cells)
    c.add("table", _write_cells(c, cells, columns, size), table, cells)
    return table.bottom


def _draw_grid(c: Composer, rows: list[Box], cells: list[TableCell]) -> None:
    """Draws the fills and rules of the table's style."""
    style = c.slide.table.style
    rule = c.pick([c.theme.text, c.theme.muted, c.theme.tint(c.theme.accent, 0.6)])
    for number, row in enumerate(rows):
        if fill := _row_fill(c, number):
            c.draw(row, fill)
    if style in ("grid", "banded"):
        for cell in cells:
            c.draw(cell.box, stroke=rule if style == "grid" else c.theme.ground)
    else:
        for row in rows if style == "header" else rows[:1]:
            c.line(row.corners[2:], rule)
    if style == "rules":
        c.line(rows[0].corners[:2], rule, 0.4)
        c.line(rows[-1].corners[2:], rule, 0.4)


def _write_cells(c: Composer, cells: list[TableCell], columns: list[Column], size: float) -> list[TextLine]:
    """The lines of all cells, each of which knows its cell."""
    centred = c.chance(c.slide.table.centred)
    count_form = c.pick(_COUNT_FORMS)
    lines = []
    for index, cell in enumerate(cells):
        if cell.column == 0:
            fill = _row_fill(c, cell.row)
            style = (c.on(fill) if fill else c).style(size, bold=cell.row == 0)
        column = columns[cell.column]
        text = (
            _entry(c, column, count_form.format(cell.row)) if cell.row else c.capitalised_text(column.heading)
        )
        align: Align = "right" if column.figures or c.right_to_left else "left"
        room = cell.box.inset(size * 0.4, size * 0.1)
        paragraph = set_paragraph(
            c.layout, [(text, style)], room, "text", "centre" if centred else align, _LEADING, 0.5
        )
        for line in paragraph.lines:
            line.cell = index
            lines.append(line)
    return lines


def _columns(c: Composer, width: float) -> list[Column]:
    """As many columns as were decided, or as fit in the smallest type."""
    decision = c.slide.table
    others = c.rng.choices(_OF_NUMBERS if c.chance(decision.numeric) else _OF_WORDS, k=decision.columns)
    first = [_COUNT, _TERM] if decision.numbered else [_TERM]
    columns = (first + others)[: decision.columns]
    while len(columns) > 1 and measure(columns) * SMALLEST * 1.1 > width:
        columns.pop()
    return columns


def _entry(c: Composer, column: Column, count: str) -> str:
    if column is _COUNT:
        return count
    return "" if c.chance(c.slide.table.empty_cells) else c.capitalised_text(column.holds)


def _row_fill(c: Composer, number: int) -> Colour | None:
    style = c.slide.table.style
    if not number:
        return c.theme.structure if style in ("banded", "header") else None
    return c.theme.tint(c.theme.structure, 0.1 + 0.12 * (number % 2)) if style == "banded" else None
