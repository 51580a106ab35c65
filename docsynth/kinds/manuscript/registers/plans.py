"""The columns of each sort of register."""

from typing import NamedTuple

from docsynth.kinds.manuscript.registers.decisions import RegisterSort
from docsynth.kinds.tables.columns import Column
from docsynth.kinds.typesetter import Typesetter

# Widths are in letters of the hand. A column of figures holds a pattern for `figure`.
COUNT = Column("count", 7, figures=True)
DAY = Column("day", 5, figures=True)
MONEY = Column("###0 00", 12, figures=True)
MARK = Column("mark", 3.2, figures=True)
DATE = Column("date", 12)
NAME = Column("name", 17)
SIGNATURE = Column("signature", 15)
ENTRY = Column("entry", 38)
"""The column of running text, which takes most of the spare room."""
_NUMBER = Column("#0", 5, figures=True)
_FOLIO = Column("##0", 6, figures=True)
POUNDS = Column("###0", 8, figures=True)
_PENCE = Column("#0", 4.5, figures=True)
_TERM = Column("term", 13)
_PLACE = Column("place", 11)
_MONTH = Column("month", 8)
_REMARK = Column("phrase", 15)
SUMS = (MONEY, POUNDS, _PENCE)
UNRULED_GAP = 2.5
"""The least space between cells that no rule parts."""

_UNEVEN = (0.95, 1.35)  # a column's width, against what it needs
_ENTRY_SHARE = (0.7, 1)  # of the spare room
_MOST_COLUMNS = 22


class Plan(NamedTuple):
    """A sort of register."""

    columns: list[tuple[float, list[Column]]]
    """Columns that go together, with the chance that they are there. The least likely give way first."""
    depths: tuple[int, ...]
    """The most lines that an entry has, on one page or another."""
    more: tuple[Column, ...] = ()
    """What fills a wide page, before the last column."""


PLANS: dict[RegisterSort, Plan] = {
    "notarial": Plan(
        [
            (0.95, [COUNT]),
            (0.85, [DAY]),
            (0.55, [_TERM]),
            (0.9, [_TERM]),
            (1, [ENTRY]),
            (0.2, [_PLACE]),
            (0.7, [DAY]),
            (0.86, [MONEY]),
        ],
        (3, 4, 6, 8),
        (_TERM, _TERM, DAY, MONEY),
    ),
    "parish": Plan(
        [
            (0.8, [COUNT]),
            (0.75, [DATE]),
            (0.9, [NAME]),
            (1, [ENTRY]),
            (0.5, [_PLACE]),
            (0.3, [_NUMBER]),
            (0.4, [_REMARK]),
            (0.6, [SIGNATURE]),
        ],
        (2, 3, 5, 8),
        (NAME, _PLACE, DATE, _NUMBER),
    ),
    "census": Plan(
        [
            (0.4, [_PLACE]),
            (0.9, [COUNT]),
            (0.5, [_NUMBER]),
            (1, [NAME]),
            (0.45, [NAME]),
            (0.95, [_NUMBER]),
            (0.8, [_TERM]),
            (0.7, [MARK, MARK]),
            (0.6, [_PLACE]),
        ],
        (1, 1, 2),
        (MARK, MARK, _NUMBER, _TERM),
    ),
    "ship": Plan(
        [(0.95, [COUNT]), (0.9, [_NUMBER, _NUMBER]), (0.8, [_PLACE]), (0.6, [_TERM]), (1, [ENTRY])],
        (1, 2, 4),
        (_NUMBER, _FOLIO, MARK),
    ),
    "hospital": Plan(
        [
            (0.9, [COUNT]),
            (0.7, [DATE]),
            (1, [NAME]),
            (0.8, [_NUMBER]),
            (0.85, [_TERM]),
            (0.6, [_PLACE]),
            (0.5, [DATE]),
            (0.75, [_REMARK]),
        ],
        (1, 2, 3),
        (_TERM, _NUMBER, MONEY, _REMARK),
    ),
    "ledger": Plan(
        [
            (0.7, [_MONTH]),
            (0.9, [DAY]),
            (1, [ENTRY]),
            (0.5, [_FOLIO]),
            (0.4, [MONEY]),
            (0.6, [POUNDS, _PENCE]),
            (1, [POUNDS, _PENCE]),
        ],
        (1, 1, 2, 3),
    ),
    "daybook": Plan(
        [(0.25, [COUNT]), (0.5, [DATE]), (1, [ENTRY]), (1, [POUNDS, _PENCE]), (0.7, [_PENCE])], (1, 2, 3, 5)
    ),
}


def choose_columns(t: Typesetter, plan: Plan, letters: float, gap: float) -> tuple[list[Column], list[float]]:
    """Columns of a plan, and their shares of a width of so many letters. Each keeps a `gap` from the next."""

    def measure(columns: list[Column]) -> float:
        return sum(column.width + gap for column in columns)

    chosen = [(chance, group) for chance, group in plan.columns if t.chance(chance)]
    while sum(measure(group) for _, group in chosen) > letters and min(chosen)[0] < 1:
        chosen.remove(min(chosen))
    columns = [column for _, group in chosen for column in group]
    spare = letters * t.between((0.15, 0.35)) if ENTRY in columns else _REMARK.width
    while plan.more and measure(columns) + spare < letters and len(columns) < _MOST_COLUMNS:
        columns.insert(t.rng.randint(len(columns) // 2, len(columns) - 1), t.pick(plan.more))
    uneven = {column: column.width * t.between(_UNEVEN) + gap for column in columns}
    widths = [uneven[column] for column in columns]
    if ENTRY in columns:  # it gives way on a narrow page, too
        widths[columns.index(ENTRY)] += max(-ENTRY.width / 3, letters - sum(widths)) * t.between(_ENTRY_SHARE)
    return columns, widths
