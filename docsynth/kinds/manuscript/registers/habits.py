"""How one clerk keeps a register, the same from entry to entry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from docsynth.kinds.choices import weighted
from docsynth.kinds.manuscript.registers import plans
from docsynth.kinds.manuscript.registers.wording import letter_width
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.space import clamp
from docsynth.kinds.tables.columns import Column
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align

Parting = Literal["none", "space", "stroke", "double"]

_PARTINGS: tuple[Parting, ...] = weighted({"none": 6, "space": 2, "stroke": 1, "double": 1})
_DITTOS = ('"', ",,", "»", "id.", "do")  # the first two are in no language
_DITTO_CHANCES = (0, 0, 0, 0.2, 0.55)
_PRESENT = weighted({1.0: 6, 0.85: 2, 0.5: 2, 0.15: 1})  # how often a column has an entry
_MARK_CHANCE = 0.4
_LATER_HAND_CHANCE = 0.3  # for the columns after the widest
_ROUND_HAND = (1.15, 1.6)  # against the x-height of the text

# In letters
_PADDING = (-0.4, 0.9)
_INDENTS = weighted({0: 5, 3: 2, -3: 2})
_WIDEST_DIGIT = 1.7

# In pitches
_LIFT = (0.08, 0.3)
_DIGIT_HEIGHT = (0.38, 0.62)
_LARGEST_NAME = 0.45


@dataclass(frozen=True, slots=True)
class ColumnHabit:
    """How one column is kept."""

    column: Column
    scribe: Scribe
    align: Align
    present: float
    ditto: float
    """The chances that a cell has an entry, and that this is a ditto mark."""
    at_foot: bool
    """Whether it is written beside an entry's last line."""


@dataclass(frozen=True, slots=True)
class Habits:
    columns: list[ColumnHabit]
    padding: float
    lift: float
    """Of the baseline over its writing line."""
    indent: float
    """Of an entry's first line. A negative one hangs."""
    ditto: str
    name_style: Style | None
    """The larger or rounder hand in which names stand out, if they do."""
    hyphenates: bool
    underlines: bool
    dashes: bool
    parting: Parting
    stroke_length: float
    """Of a stroke between entries, as a fraction of their column."""
    checker: Scribe | None
    """Whoever ticked the entries off."""


def choose_habits(s: Scribe, columns: Sequence[Column], main: int, letter: float) -> Habits:
    """The habits of a scribe whose letters are so wide. `main` is the number of the widest column."""
    later_hand = _later_hand(s, letter) if s.chance(_LATER_HAND_CHANCE) else s
    at_foot = s.chance(0.6)
    digit_height = s.pitch * s.between(_DIGIT_HEIGHT)
    larger = s.pick([1, 1, 1.25])  # the words before an entry
    kept = []
    for index, column in enumerate(columns):
        writer = later_hand if index > main else s
        if column.figures:
            writer = _for_figures(writer, _WIDEST_DIGIT * letter, digit_height)
        elif index < main and not s.typed:
            writer = s.with_pen(s.pen, s.x_height * larger, s.pitch)
        habit = _keeping(writer, column, at_foot and index > main and column.figures)
        kept.append(replace(habit, present=1, ditto=0) if index == main or column is plans.COUNT else habit)
    return Habits(
        kept,
        padding=letter * s.between(_PADDING),
        lift=s.pitch * s.between(_LIFT),
        indent=letter * s.pick(_INDENTS),
        ditto=s.pick(_DITTOS if s.takes_latin else _DITTOS[:2]),
        name_style=_name_style(s),
        hyphenates=s.chance(0.4),
        underlines=s.chance(0.15),
        dashes=s.chance(0.5 if columns[-1] in plans.SUMS else 0.2),
        parting=s.pick(_PARTINGS),
        stroke_length=min(s.between((0.3, 1.1)), 1),
        checker=s.second_hand(ink=s.pick(["pencil", "blue", "red"])) if s.chance(0.2) else None,
    )


def _keeping(s: Scribe, column: Column, at_foot: bool) -> ColumnHabit:
    if column in plans.SUMS:
        return ColumnHabit(column, s, s.aligned("right"), s.pick([1, 1, 0.6]), s.pick([0, 0, 0.15]), at_foot)
    usual: Align = "centre" if column.figures else s.start_side
    aligns: list[Align] = [usual, usual, usual, "centre", s.aligned("right")]
    present = _MARK_CHANCE if column is plans.MARK else s.pick(_PRESENT)
    return ColumnHabit(column, s, s.pick(aligns), present, s.pick(_DITTO_CHANCES), at_foot)


def _later_hand(s: Scribe, letter: float) -> Scribe:
    """Another writer, whose letters are no wider."""
    other = s.second_hand()
    return other.with_pen(other.pen, other.x_height * min(1, letter / letter_width(other)), s.pitch)


def _for_figures(s: Scribe, width: float, height: float) -> Scribe:
    """The scribe, at the size at which a digit fills such a box. Fonts differ widely in that."""
    style = s.style()
    ink = style.face.ink_box(s.language.digits[8])
    if ink is None or s.typed:
        return s
    fit = min(width / ink.width, height / ink.height) / style.size
    return s.with_pen(s.pen, s.x_height * clamp(fit, 0.75, 1.4), s.pitch)


def _name_style(s: Scribe) -> Style | None:
    if s.typed or s.chance(0.35):
        return None
    face = s.assets.fonts.pick(s.rng, "cursive").regular if s.chance(0.5) else s.pen.face
    x_height = min(s.x_height * s.between(_ROUND_HAND), _LARGEST_NAME * s.pitch)
    style = replace(s.pen, face=face).style(x_height)
    return replace(style, size=min(style.size, _ROUND_HAND[1] * s.style().size))  # or its loops are huge
