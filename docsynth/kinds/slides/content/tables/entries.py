"""What a table says: its heads and its entries, each at its place."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from docsynth.assets.text.language import language
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.tables.grid import Place

NUMBERS = ("figure", "digit", "measure")
MARKS = ("tick", "mark", "count")
PROSE = ("phrase", "sentence")

_STUBS = weighted({"term": 7, "code": 1, "phrase": 1, "short": 1})
_THEMES = weighted(
    {
        ("term", "phrase", "phrase", "figure", "date", "tick", "short"): 4,
        ("term", "short", "code"): 2,
        ("phrase", "sentence", "term"): 3,
        ("mark",): 2,
    }
)
_NUMERIC_THEMES = weighted({("measure",): 4, ("digit",): 2, ("figure", "measure", "digit"): 3})
_MARK_PAIRS = (("✓", ""), ("✔", ""), ("✓", "✗"), ("✔", "–"), ("●", "○"))
_COUNT_FORMS = weighted({"{}": 3, "{}.": 1})
_MEASURES = (  # how each is written, and its greatest value
    ("{:.1f}", 100),
    ("{:.2f}", 100),
    ("{:.2f}", 10),
    ("{:.3f}", 1),
    ("{:,.1f}", 3000),
    ("{:,.0f}", 90_000),
    ("{:.1f}%", 100),
    ("{:.1f}×", 8),
    ("{:.2f} ± 0.1", 10),
)
_MERGES = ("heads", "sections", "stubs")
_GROUP = (2, 3)  # columns under one head, or rows beside one stub
_SECTION_ROWS = (3, 5)
_BLANK_CORNER_CHANCE = 0.25


class Entry(NamedTuple):
    """The text of a cell."""

    place: Place
    text: str
    holds: str
    """A list of the language, or "head", "section", "count", "measure", "mark", "code" or "margin"."""


@dataclass(frozen=True, slots=True)
class _Column:
    holds: str
    form: str = ""
    """How a count or a measure is written."""
    most: float = 1


def entries(c: Composer, across: int) -> list[Entry]:
    """Those of a table with so many columns, in reading order."""
    decision = c.slide.table
    sheet = decision.style == "spreadsheet" and min(across, decision.rows) > 2
    down = decision.rows - sheet
    columns = _columns(c, across - sheet)
    merge = c.pick(_MERGES) if decision.merged and len(columns) > 2 else None
    heads = _heads(c, columns, merge == "heads") if decision.head and down > 1 else []
    first_row = heads[-1].place.row + 1 if heads else 0
    body = _body(c, columns, range(first_row, max(down, first_row + 1)), merge)
    return _with_margins(c, heads + body, len(columns)) if sheet else heads + body


def _columns(c: Composer, count: int) -> list[_Column]:
    decision = c.slide.table
    theme = c.pick(_NUMERIC_THEMES if c.chance(decision.numeric) else _THEMES)
    lists = [c.pick(_STUBS), *c.rng.choices(theme, k=count)]
    if c.verbatim or c.assets.fonts.are_own:
        lists = [{"code": "term", "mark": "tick", "measure": "figure"}.get(name, name) for name in lists]
    first = [_Column("count", c.pick(_COUNT_FORMS))] if decision.numbered else []
    form, most = c.pick(_MEASURES)
    return [*first, *(_Column(name, form, most) for name in lists)][:count]


def _heads(c: Composer, columns: list[_Column], grouped: bool) -> list[Entry]:
    """One row of heads, or two, in the upper of which each stands over several columns."""
    texts = [c.capitalised_text("short" if column.holds in NUMBERS + MARKS else "term") for column in columns]
    if len(columns) > 2 and c.chance(_BLANK_CORNER_CHANCE):
        texts[0] = ""
    if not grouped:
        return [Entry(Place(0, number), text, "head") for number, text in enumerate(texts)]
    step = c.randint(_GROUP)
    upper = [
        Entry(Place(0, start, 1, min(step, len(texts) - start)), c.capitalised_text("term"), "head")
        for start in range(1, len(texts), step)
    ]
    lower = [Entry(Place(1, number), text, "head") for number, text in enumerate(texts)]
    return [Entry(Place(0, 0, 2), texts[0], "head"), *upper, *lower[1:]]


def _body(c: Composer, columns: list[_Column], rows: range, merge: str | None) -> list[Entry]:
    decision = c.slide.table
    marks = c.pick(_MARK_PAIRS)
    section = c.randint(_SECTION_ROWS)
    group = c.randint(_GROUP) if merge == "stubs" else 1
    body = []
    for index, row in enumerate(rows):
        if merge == "sections" and not index % section and row + 1 in rows:
            body.append(Entry(Place(row, 0, 1, len(columns)), c.capitalised_text("term"), "section"))
            continue
        if not index % group:
            stub = _text(c, columns[0], index // group + 1, marks)
            body.append(Entry(Place(row, 0, group), stub, columns[0].holds))
        for number, column in enumerate(columns[1:], 1):
            text = "" if c.chance(decision.empty_cells) else _text(c, column, index, marks)
            body.append(Entry(Place(row, number), text, column.holds))
    return body


def _text(c: Composer, column: _Column, count: int, marks: tuple[str, str]) -> str:
    match column.holds:
        case "count":
            return column.form.format(count)
        case "measure":
            return column.form.format(column.most * c.rng.random())
        case "mark":
            return c.pick([marks[0], *marks])
        case "code":
            return language("code").make(c.rng, "inline")
    return c.capitalised_text(column.holds)


def _with_margins(c: Composer, inner: list[Entry], across: int) -> list[Entry]:
    """The entries as a spreadsheet shows them, under its columns' letters and beside its rows' numbers."""
    names = [str(number + 1) for number in range(across)] if c.verbatim else ascii_uppercase
    margins = [Entry(Place(0, number), text, "margin") for number, text in enumerate(["", *names[:across]])]
    margins += [Entry(Place(row, 0), str(row), "margin") for row in range(1, inner[-1].place.row + 2)]
    moved = [
        entry._replace(place=Place(entry.place.row + 1, entry.place.column + 1, *entry.place[2:]))
        for entry in inner
    ]
    return sorted(margins + moved)
