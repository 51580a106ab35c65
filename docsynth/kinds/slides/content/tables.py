"""Tables. Each cell's text is a line of its own."""

from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.kinds.space import Column, measure
from docsynth.layout.elements import TextLine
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
_PLACES = weighted({0: 1, 0.5: 2})  # shares of the spare width
_COUNT_FORMS = weighted({"{}": 2, "{}.": 1})


def add_table(c: Composer, box: Box) -> float:
    decision, columns = c.slide.table, _columns(c, box.width)
    ems, tall = measure(columns), _TWO_LINE_HEIGHT if _PHRASE in columns else c.between(_ROW_HEIGHT)
    most = min(box.width / ems, box.height / (tall * decision.rows))
    size = c.sized(min(c.size * c.between(_TYPE_SCALE), most)).size
    count = min(decision.rows, int(box.height / (tall * size) + 1e-6))
    if not count:
        return box.top
    width = min(box.width, ems * size * c.between(_STRETCH))
    left = box.left + (box.width - width) * c.pick(_PLACES)
    table = c.mirrored(Box.at(left, box.top, width, count * tall * size), box)
    centred = c.chance(decision.centred)
    rule = c.pick([c.theme.text, c.theme.muted, c.theme.tint(c.theme.accent, 0.6)])
    form, lines = c.pick(_COUNT_FORMS), list[TextLine]()
    for number, row in enumerate(table.rows(count)):
        if fill := _row_fill(c, number):
            c.draw(row, fill)
        style = (c.on(fill) if fill else c).style(size, bold=not number)
        for column, cell in zip(columns, c.columns(row, [one.width for one in columns]), strict=True):
            if decision.style in ("grid", "banded"):
                c.draw(cell, stroke=rule if decision.style == "grid" else c.theme.ground)
            text = _entry(c, column, form.format(number)) if number else c.capitalised_text(column.heading)
            align: Align = "centre" if centred else "right" if column.figures or c.right_to_left else "left"
            room = cell.inset(size * 0.4, size * 0.1)
            lines += set_paragraph(c.layout, [(text, style)], room, "text", align, _LEADING, 0.5).lines
        if decision.style == "header" or (decision.style != "banded" and number == 0):
            c.line(row.corners[2:], rule)
    if decision.style == "rules":
        c.line(table.corners[:2], rule, 0.4)
        c.line(table.corners[2:], rule, 0.4)
    c.add("table", lines, table)
    return table.bottom


def _columns(c: Composer, width: float) -> list[Column]:
    """As many as were decided, or as fit in the smallest type."""
    decision = c.slide.table
    others = c.rng.choices(_OF_NUMBERS if c.chance(decision.numeric) else _OF_WORDS, k=decision.columns)
    columns = [*[_COUNT] * decision.numbered, _TERM, *others][: decision.columns]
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
