"""Pages of tables: statistics, timetables, tables of numbers and of text. Each cell has lines of its own."""

from dataclasses import dataclass, replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import DOUBLE_RULE_GAP, HAIRLINE, Compositor
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.prose import add_paragraph, open_list
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.tables.columns import Column, measure
from docsynth.kinds.tables.entries import figure
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.kinds.tables.head import Head, set_head
from docsynth.kinds.tables.ruling import Border, Ruling, rules_of
from docsynth.layout.elements import TextLine
from docsynth.layout.galley import Align


def _figures(*patterns: str) -> tuple[Column, ...]:
    return tuple(Column(pattern, 1.2 + 0.45 * len(pattern), figures=True) for pattern in patterns)


_COUNT = Column("count", 2.6, figures=True)
_YEAR = Column("year", 9)
_TERM = Column("term", 7.5)
_PLACE = Column("place", 7)
_PHRASE = Column("phrase", 14)
_SENTENCE = Column("sentence", 13)


@dataclass(frozen=True, slots=True)
class _Sort:
    """A sort of table."""

    first: tuple[Column, ...]
    later: tuple[Column, ...]
    most_columns: int
    type_size: tuple[float, float]
    """In sizes of the body type."""
    pitch: tuple[float, float]
    """In its own sizes."""


_STATISTICS = _Sort(
    (_TERM, _PHRASE, _YEAR, _PLACE),
    (*_figures("#0", "##0", "###0", "## ##0", "# ### 000", "#0,00", "##0.0"), _TERM),
    12,
    (0.7, 1),
    (1, 1.6),
)
_TIMETABLE = _Sort((_PLACE,), _figures("#0.00", "#0 00"), 16, (0.6, 0.85), (0.95, 1.2))
_NUMBERS = _Sort((_COUNT,), _figures("#0", "00", "0000", "0.00000", "#0 00"), 12, (0.7, 1), (1, 1.3))
_TEXT = _Sort((_TERM, _SENTENCE), (_SENTENCE, _SENTENCE, _TERM, *_figures("##0")), 5, (0.75, 1), (1, 1.15))
_SORTS = weighted({_STATISTICS: 5, _TIMETABLE: 2, _NUMBERS: 1, _TEXT: 3})
_BORDERS: tuple[Border, ...] = weighted({"boxed": 4, "open": 1, "level": 3, "top": 1, "none": 2})
_NOTHING = ("", "", "—", "»", "...", "......")  # what stands for a missing figure
_FILLED = (0.55, 1)  # columns are added until they need this share of the width
_ENTRY_CHANCE = (0.45, 1.3)
_MOST_LINES = 7  # in a cell
_GROUPS = weighted({1000: 4, 5: 1, 10: 1})  # the rows between two spaces

# How a page is shared: the lines of text before each table, and its fraction of the column
_PAGES = weighted({((0, 0), (1, 1)): 4, ((0, 3), (0.2, 0.6)): 3, ((4, 14), (0.12, 0.35)): 3})


# In sizes
_LEAST_HEIGHT = 7
_NARROWEST = 14
_GAP = 0.6
_PADDING = 0.3
_ROOM_FOR_A_TALL_HEAD = 20


def set_tables(c: Compositor, area: Box) -> None:
    """Fills the columns with one table, with several, or with small ones among paragraphs."""
    flow = open_list(c, area)
    preamble, share = c.pick(_PAGES)
    while not flow.full:
        if (lines := c.between(preamble)) > 1:
            add_paragraph(flow, lines=lines)
        add_table(flow, flow.column.height * c.between(share))
    flow.finish()


def add_table(flow: Flow, height: float) -> None:
    """Sets a table of about this height in the column, perhaps under a title."""
    c = flow.c
    least = _LEAST_HEIGHT * c.size
    flow.y += c.size * _GAP
    if flow.room(least + 2 * c.pitch) and c.chance(0.4):
        style = c.style(c.either_face())
        flow.paragraph(c.galley((c.capitalised_text("heading"), style)), "heading", "centre", style=style)
        flow.y += c.size * _GAP
    if flow.room(least) and (box := flow.take(max(least, min(height, 0.999 * flow.left_in_column())))):
        spare = max(0, box.width - _NARROWEST * c.size)
        if box.height < flow.column.height / 2 and c.chance(0.4):
            box = box.inset(spare * c.between((0.1, 0.3)), 0)
        _table(c, box.trim(top=0.3, bottom=0.5))
    flow.y += c.size * _GAP


def place_grid(c: Compositor, grid: Grid) -> None:
    """Puts a finished grid on the page as a region, which follows the line skew."""
    table = grid.block()
    cells = [replace(cell, box=c.lifted(cell.box), slope=c.slope) for cell in table.cells]
    c.layout.blocks.append(replace(c.block("table", table.lines), outline=c.outline(grid.box), cells=cells))


def _table(c: Compositor, box: Box) -> None:
    sort = c.pick(_SORTS)
    c = c.sized(c.size * c.between(sort.type_size))
    columns = _choose_columns(c, sort, box.width)
    grid = Grid(c.columns(box, [column.width for column in columns]))
    if c.chance(0.92):
        set_head(c, grid, _choose_head(c, box))
    head_rows = grid.rows
    _fill(c, grid, columns, c.size * c.between(sort.pitch), box.bottom)
    if grid.rows:
        place_grid(c, grid)
        for rule in rules_of(grid, _choose_ruling(c, sort, len(columns)), head_rows):
            c.rule(*rule)


def _choose_columns(c: Compositor, sort: _Sort, width: float) -> list[Column]:
    columns = [c.pick(sort.first), c.pick(sort.later)]
    if columns[0] is not _COUNT and c.chance(0.3):
        columns.insert(0, _COUNT)
    needed = width * c.between(_FILLED) / c.size
    while measure(columns) + columns[-1].width < needed and len(columns) < sort.most_columns:
        columns.append(columns[-1] if c.chance(0.5) else c.pick(sort.later))
    if not columns[0].figures and c.chance(0.5):  # it takes all that is spare
        columns[0] = columns[0]._replace(width=columns[0].width + max(0, width / c.size - measure(columns)))
    return columns


def _choose_head(c: Compositor, box: Box) -> Head:
    tall = box.height > _ROOM_FOR_A_TALL_HEAD * c.size
    turned = tall and c.chance(c.leaf.turned_heads)
    face = c.pick([c.case.body.regular, c.either_face(), c.case.bold])
    return Head(
        (c.style(face, 0.85), c.style(scale=0.75)),
        height=c.between((6, 9) if turned else (2, 6) if tall else (1.8, 3.8)),
        capitals=not c.case.blackletter and c.chance(0.3),
        turned=turned,
        numbered=tall and c.chance(0.15),
    )


def _choose_ruling(c: Compositor, sort: _Sort, columns: int) -> Ruling:
    border = c.pick(_BORDERS)
    upright = border in ("boxed", "open") or c.chance(0.55)
    return Ruling(
        border,
        HAIRLINE * c.between((0.6, 1.3)),
        HAIRLINE * c.pick([1.4, 1.4, 3]),
        columns=upright,
        under_head=upright or c.chance(0.7),
        rows=sort.pitch[1] > 1.1 and upright and c.chance(0.5 if sort is _TEXT else 0.12),
        double_border=c.chance(0.2),
        double_before=frozenset(c.rng.sample(range(columns), c.pick([0, 0, 1, 2]))),
    )


def _fill(c: Compositor, grid: Grid, columns: list[Column], pitch: float, bottom: float) -> None:
    """Adds rows down to the bottom."""
    rise, _ = rise_and_drop(c.style())
    has_text = _SENTENCE.holds in (column.holds for column in columns)
    padding = c.size * (_PADDING if has_text else 0.06)
    entry_chance = c.between(_ENTRY_CHANCE)
    nothing = c.pick(_NOTHING)
    leaders = not has_text and c.chance(c.leaf.table_leaders)
    group = c.pick(_GROUPS)
    number = 0
    while True:
        above = padding + (0.5 * c.size if number % group == 0 else 0)
        most = min(_MOST_LINES if has_text else 1, int((bottom - grid.bottom - above - padding) / pitch))
        if most < 1:
            break
        number += 1
        y = grid.bottom + above + rise
        depth = 1
        for index, (column, strip) in enumerate(zip(columns, grid.strips, strict=True)):
            text = _entry(c, column, number) if not index or c.chance(entry_chance) else nothing
            room = strip.inset(_PADDING * c.size, 0).trim(left=DOUBLE_RULE_GAP)
            lines = _cell(c, column, text, room, [y + line * pitch for line in range(most)])
            depth = max(depth, len(lines))
            if leaders and lines and not column.figures:
                lines += _leaders(c, lines[0], room)
            grid.put(Place(grid.rows, index), lines)
        grid.add_row(above + depth * pitch + padding)
    if number:
        grid.edges[-1] = bottom


def _entry(c: Compositor, column: Column, number: int) -> str:
    if column.holds == _COUNT.holds:
        return f"{c.language.number(number)}."
    return figure(c, column.holds) if column.figures else c.capitalised_text(column.holds)


def _cell(c: Compositor, column: Column, text: str, room: Box, baselines: list[float]) -> list[TextLine]:
    is_prose = column.holds == _SENTENCE.holds
    galley = (c.hyphenated if is_prose else c.galley)((text, c.style()))
    align: Align = "justify" if is_prose else "right" if column.figures else c.start_side
    return [line for y in baselines if (line := galley.take(room.left, room.right, y, align, "text"))]


def _leaders(c: Compositor, line: TextLine, room: Box) -> list[TextLine]:
    """Dots from the end of a line to the end of its cell. They are not text."""
    rest = room._replace(right=line.left) if c.right_to_left else room._replace(left=line.right)
    rest = c.trim(rest, start=c.size / 2)
    style = c.style()
    dots = c.galley((".   " * int(rest.width / (3 * style.space)), style))
    leader = dots.take(rest.left, rest.right, line.y, c.aligned("right"), "")
    return [leader] if leader else []
