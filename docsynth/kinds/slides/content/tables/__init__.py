"""Tables. Each cell's text is in lines of its own, and the region ends where the table's ink does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, SMALLEST, Composer
from docsynth.kinds.slides.content.tables.entries import MARKS, NUMBERS, PROSE, Entry, entries
from docsynth.kinds.slides.content.tables.looks import Look, draw_rules, pick_look
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.layout.elements import Style, TableCell
from docsynth.layout.galley import Align, Galley
from docsynth.layout.typesetting import extent, set_paragraph, shift

_TYPE_SCALE = (0.65, 1.05)
_NARROWEST = 0.4  # of the room
_STRETCH = (1, 2)  # the table's width over the least that it needs
_FULL_WIDTH_CHANCE = 0.4
_EQUAL_COLUMNS_CHANCE = 0.4
_TALL_CHANCE = 0.45  # its rows grow to fill the room
_PLACES = weighted({0: 1, 0.5: 3})  # fractions of the spare width
_ANCHORS = weighted({0: 1, 0.5: 2})  # fractions of a cell's spare height
_NUMBER_ALIGNS: tuple[Align, ...] = ("right", "right", "centre", "start")
_CENTRED_HEAD_CHANCE = 0.3
_STRESSED_CHANCES = weighted({0: 2, 0.2: 1})  # of a number, which is then bold
_MARK_COLOURS = {"✓": (20, 150, 60), "✔": (20, 150, 60), "✗": (210, 30, 30), "●": None, "○": None}
_FONT_GROUPS = {"rules": ("beamer-serif", "serif", None), "spreadsheet": ("office",)}
_SLIVER = 1.0

# In ems
_LEADING = 1.15
_SIDE_PADDING = 0.45
_ROW_PADDING = (0.1, 0.55)
_MOST_ROW_PADDING = 1.3
_PROSE_WIDTH = (11, 26)
_HEAD_WIDTH = (4, 14)  # a wider head wraps

_Fills = dict[Place, Colour | None]


@dataclass(frozen=True, slots=True)
class _Cell:
    """An entry with its look. The style is of size 1."""

    entry: Entry
    fill: Colour | None
    style: Style
    width: float
    """Of its text on one line, in ems."""
    widest_word: float


def add_table(c: Composer, box: Box) -> float:
    """Puts a table at the top of the box, with as many of its rows and columns as fit. Returns its bottom."""
    look = pick_look(c)
    if group := c.pick(_FONT_GROUPS.get(c.slide.table.style, (None,))):
        c = c.in_font(group)
    least = min(c.size, SMALLEST)
    across = c.slide.table.columns
    while True:
        cells = _dressed(c, look, entries(c, across))
        widths = _column_widths(c, cells, across, box.width / least)
        if sum(widths) * least <= box.width:
            break
        across = min(across - 1, math.ceil(across * box.width / (sum(widths) * least)))
        if not across:
            return box.top
    wanted = min(c.size * c.between(_TYPE_SCALE), box.width / sum(widths))
    rows = cells[-1].entry.place.row + 1
    text_height = _text_height(cells, widths)
    pad = c.between(_ROW_PADDING)
    size = max(least, min(wanted, box.height / (text_height + 2 * pad * rows)))
    most_pad = (box.height / size - text_height) / (2 * rows)
    pad = c.between((pad, _MOST_ROW_PADDING)) if c.chance(_TALL_CHANCE) else pad
    pad = max(_ROW_PADDING[0], min(pad, most_pad * 0.98))

    grid = Grid(_strips(c, [width * size for width in widths], box))
    fills = _write(c, grid, cells, size, pad * size)
    if grid.rows < min(2, rows):
        return box.top
    head_rows = len({cell.entry.place.row for cell in cells if cell.entry.holds == "head"})
    _add(c, grid, look, fills, head_rows)
    return grid.bottom


def _dressed(c: Composer, look: Look, texts: list[Entry]) -> list[_Cell]:
    stressed = c.pick(_STRESSED_CHANCES)
    cells = []
    for entry in texts:
        fill = look.fill(c, entry)
        theme = c.theme.on(fill or look.paper or c.theme.ground)
        if entry.holds in ("head", "section"):
            bold = look.bold_head
        else:
            bold = entry.holds in NUMBERS and c.chance(stressed) if entry.place.column else look.bold_stub
        style = Style((theme.mono if entry.holds == "code" else theme.body).face(bold), 1, theme.text)
        if entry.holds == "mark" and entry.text in _MARK_COLOURS:
            colour = theme.readable(_MARK_COLOURS[entry.text] or theme.accent)
            style = Style(c.assets.fonts.symbol(entry.text), 1, colour)
        galley = Galley([(entry.text, style)])
        cells.append(_Cell(entry, fill, style, galley.width, _widest_word(galley)))
    return cells


def _widest_word(galley: Galley) -> float:
    widest = word = 0.0
    for run in galley.runs:
        word = run.width + (0 if run.gap or run.loose else word)
        widest = max(widest, word)
    return widest


def _column_widths(c: Composer, cells: list[_Cell], across: int, room: float) -> list[float]:
    """What each column needs, in ems. Long heads and prose wrap, and so does all that exceeds its share."""
    share = room / across - 3 * _SIDE_PADDING
    most = dict.fromkeys(PROSE, c.between(_PROSE_WIDTH)) | {"head": c.between(_HEAD_WIDTH)}
    widths = [1.0] * across
    for cell in cells:
        place = cell.entry.place
        width = cell.widest_word
        if place.column_span == 1:
            width = max(width, min(cell.width, share, most.get(cell.entry.holds, share)))
        for column in range(place.column, place.column + place.column_span):
            widths[column] = max(widths[column], width / place.column_span)
    return [width + 2.1 * _SIDE_PADDING for width in widths]


def _text_height(cells: list[_Cell], widths: list[float]) -> float:
    """About that of all rows without their padding, in ems."""
    lines = [
        max(math.ceil(cell.width / (widths[cell.entry.place.column] - 2 * _SIDE_PADDING)) for cell in row)
        for _, row in groupby(cells, lambda cell: cell.entry.place.row)
    ]
    return sum(LINE + _LEADING * max(0, count - 1) for count in lines)


def _strips(c: Composer, widths: list[float], box: Box) -> list[Box]:
    """The room of each column, none narrower than it needs."""
    stretched = max(sum(widths), box.width * _NARROWEST) * c.between(_STRETCH)
    width = box.width if c.chance(_FULL_WIDTH_CHANCE) else min(box.width, stretched)
    equal = c.slide.table.style != "spreadsheet" and c.chance(_EQUAL_COLUMNS_CHANCE)
    if equal and max(widths) * len(widths) <= box.width:
        widths = [max(widths)] * len(widths)
        width = max(width, sum(widths))
    left = box.left + (box.width - width) * c.pick(_PLACES)
    return c.columns(c.mirrored(Box.at(left, box.top, width, box.height), box), widths)


def _write(c: Composer, grid: Grid, cells: list[_Cell], size: float, pad: float) -> _Fills:
    """Sets as many whole rows as the grid has room for. Returns the fills of their cells."""
    aligns = _aligns(c)
    columns = {cell.entry.place.column: cell.entry.holds for cell in cells}
    written = []
    for _, row in groupby(cells, lambda cell: cell.entry.place.row):
        paragraphs = []
        for cell in row:
            place, text, holds = cell.entry
            strips = grid.strips[place.column : place.column + place.column_span]
            room = Box.union(strips).inset(_SIDE_PADDING * size, 0).below(grid.bottom + pad)
            align = aligns.get(holds) or aligns.get(columns[place.column], "start")
            if place.column_span > 1:
                align = "centre" if holds == "head" else "start"
            spans = [(text, replace(cell.style, size=size))]
            paragraphs.append((cell, set_paragraph(c.layout, spans, room, "text", align, _LEADING)))
        bottom = max(grid.bottom + pad + LINE * size, *(text.bottom for _, text in paragraphs)) + pad
        if bottom > grid.strips[0].bottom or not all(text.complete for _, text in paragraphs):
            break
        grid.add_row(bottom - grid.bottom)
        written += paragraphs

    anchor = c.pick(_ANCHORS)
    fills = {}
    for cell, paragraph in written:
        place = cell.entry.place
        place = place._replace(row_span=min(place.row_span, grid.rows - place.row))
        shift(paragraph.lines, 0, (grid.box_of(place).bottom - pad - paragraph.bottom) * anchor)
        grid.put(place, paragraph.lines)
        fills[place] = cell.fill
    return fills


def _aligns(c: Composer) -> dict[str, Align]:
    """Where each sort of entry stands. A head that has no place of its own follows its column."""
    aligns: dict[str, Align] = dict.fromkeys((*MARKS, "margin"), "centre")
    if c.chance(c.slide.table.centred):
        return aligns | dict.fromkeys((*NUMBERS, *PROSE, "head", "term", "short", "date", "code"), "centre")
    if c.chance(_CENTRED_HEAD_CHANCE):
        aligns["head"] = "centre"
    return aligns | dict.fromkeys(NUMBERS, c.pick(_NUMBER_ALIGNS))


def _add(c: Composer, grid: Grid, look: Look, fills: _Fills, head_rows: int) -> None:
    """Draws the table, and puts its region on the slide."""
    block = grid.block("text")
    if not block.lines:
        return
    drawn = len(c.layout.ground)
    if look.paper:
        c.draw(grid.box, look.paper)
    # Neighbours of one colour are one shape, which shows no seams
    for (*_, fill), places in groupby(fills, lambda place: (place.row, place.row_span, fills[place])):
        if fill:
            c.draw(Box.union(map(grid.box_of, places)), fill)
    draw_rules(c, look, block.cells, head_rows)
    outline = Box.union([extent(block.lines), _core(block.cells), *c.drawn_since(drawn)])
    c.add("table", block.lines, outline, [replace(cell, box=_cut(cell.box, outline)) for cell in block.cells])


def _core(cells: Sequence[TableCell]) -> Box:
    """The least box that holds some of every cell, however empty the outer ones are."""
    lefts, tops, rights, bottoms = zip(*(cell.box.inset(_SLIVER) for cell in cells), strict=True)
    return Box.around([(min(rights), min(bottoms)), (max(lefts), max(tops))])


def _cut(box: Box, to: Box) -> Box:
    return Box(
        max(box.left, to.left), max(box.top, to.top), min(box.right, to.right), min(box.bottom, to.bottom)
    )
