"""Writing a register's rows: entries of several lines beside numbers, dates, sums and single words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.manuscript.registers import plans
from docsynth.kinds.manuscript.registers.stationery import rule_by_hand
from docsynth.kinds.manuscript.registers.wording import entry_of, letter_width, running_text
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.space import Column
from docsynth.kinds.tables.entries import fitted
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.kinds.tables.ruling import Rule
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.galley import Align, Galley

_DITTOS = ('"', '"', "»", ",,", "-", "id.", "do")
_PRESENT = weighted({1.0: 5, 0.85: 2, 0.5: 2, 0.15: 1})  # how often a column has an entry
_STRUCK_CHANCE = 0.015
_RULE_WEIGHT = (0.07, 0.16)
_ROUND_HAND = (1.15, 1.7)  # against the x-height of the text

# In letters
_PADDING = (0, 0.9)
_BESIDE_FIGURES = 0.25
_WIDEST_DIGIT = 1.35
_OVERRUN = 3.0
_CLOSEST = (0.7, 1.4)  # that a cell's writing starts after that of the cell before
_INDENTS = weighted({0: 5, 3: 2, -3: 2})  # a negative one hangs
_SHORTEST_DASH = 5

# In pitches
_TALLEST_DIGIT = 0.62
_LIFT = (0.08, 0.3)  # of the baseline over the writing line
_STRAY = 0.13  # of a short entry from it


@dataclass(frozen=True, slots=True)
class _Habit:
    """How one column is kept."""

    column: Column
    scribe: Scribe
    align: Align
    present: float
    ditto: float
    at_foot: bool
    """Whether it is written beside an entry's last line."""


class Clerk:
    """Fills a grid with rows, whose lines lie a pitch apart."""

    def __init__(self, s: Scribe, grid: Grid, columns: Sequence[Column]) -> None:
        self._s = s
        self._grid = grid
        self._columns = columns
        self._letter = letter_width(s)
        self._padding = self._letter * s.between(_PADDING)
        self._lift = s.pitch * s.between(_LIFT)
        self._indent = self._letter * s.pick(_INDENTS)
        self._ditto = s.pick(_DITTOS[:2] if s.verbatim else _DITTOS)
        self._count = s.page_number((9, 300, 3000))
        self._name_style = _name_style(s)
        self._underlines = s.chance(0.15)
        self._dashes = s.chance(0.5 if columns[-1] in plans.SUMS else 0.2)
        self._ticker = s.second_hand(ink=s.pick(["pencil", "blue", "red"])) if s.chance(0.2) else None
        self._main = max(range(len(columns)), key=lambda index: columns[index].width)
        later_hand = s.second_hand(scale=s.between((0.85, 1.05))) if s.chance(0.3) else s
        at_foot = s.chance(0.6)
        self._habits = []
        for index, column in enumerate(columns):
            is_later = index > self._main
            writer = later_hand if is_later else s
            self._habits.append(_habit(writer, column, self._letter, at_foot and is_later and column.figures))

    def write_entry(self, depth: int, least_depth: int = 1) -> None:
        """Adds a row whose writing takes at most `depth` lines."""
        s = self._s
        grid = self._grid
        self._count += 1
        row: list[TextLine] = []
        used = 1
        overruns = [-s.layout.width] * depth  # how far each line reaches into the next column
        for index, habit in enumerate(self._habits):
            strip = grid.strips[index]
            first = used - 1 if habit.at_foot else 0
            galley = self._galley(habit, strip, depth, index == self._main)
            lines = []
            for number in range(first, first + 1 if habit.column.figures else depth):
                if line := self._line(habit, galley, index, number, overruns[number]):
                    lines.append(line)
                    overruns[number] = strip.right - line.left if s.right_to_left else line.right - strip.left
                    used = max(used, number + 1)
            overruns = [overrun - strip.width for overrun in overruns]
            grid.put(Place(grid.rows, index), lines)
            if lines and index == self._main:
                self._embellish(lines, strip)
            row += lines
        if s.chance(_STRUCK_CHANCE):
            for line in row:
                strokes.strike(s, s.pen, line)
        grid.add_row(max(used, least_depth) * s.pitch)

    def write_heading(self) -> None:
        """Adds a row of two lines with a month or a subject in the middle of the widest column."""
        s = self._s
        place = Place(self._grid.add_row(2 * s.pitch), self._main)
        cell = self._grid.box_of(place)
        text = f"{s.capitalised_text(s.pick(['month', 'heading']))} {s.text('year')}"
        y = cell.bottom - s.pitch * s.between((0.4, 0.8))
        lines = s.one_line(text, self._name_style or s.style(), cell.left, cell.right, y, "centre")
        self._grid.put(place, lines)
        if lines and s.chance(0.5):
            strokes.underline(s, s.pen, lines[0])

    def write_total(self) -> None:
        """Adds a row with the sums of the money columns, between rules."""
        s = self._s
        grid = self._grid
        summed = [index for index, column in enumerate(self._columns) if column in plans.SUMS]
        summed = [index for index in summed if index > self._main]
        if not summed:
            return
        row = grid.add_row(s.pitch)
        y = grid.bottom - self._lift
        for index in (self._main, *summed):
            room = grid.strips[index].inset(self._letter / 2, 0)
            text = entry_of(s, self._columns[index]) if index in summed else s.capitalised_text("noun")
            writer = self._habits[index].scribe
            lines = writer.one_line(text, writer.style(), room.left, room.right, y, s.aligned("right"))
            grid.put(Place(row, index), lines)
        box = Box.union(grid.box_of(Place(row, index)) for index in summed)
        top_left, top_right, bottom_right, bottom_left = box.corners
        weight = s.between(_RULE_WEIGHT)
        rule_by_hand(
            s, [Rule(top_left, top_right, weight), Rule(bottom_left, bottom_right, weight, s.chance(0.6))]
        )

    def rule_off(self, length: float, double: bool) -> None:
        """Adds an empty line to the last row, with a stroke across this fraction of the widest column."""
        s = self._s
        self._grid.edges[-1] += s.pitch
        strip = self._grid.strips[self._main]
        span = s.trim(strip, end=strip.width * (1 - length * s.between((0.85, 1))))
        y = self._grid.bottom - s.pitch * s.between((0.3, 0.6))
        rule_by_hand(s, [Rule((span.left, y), (span.right, y), s.between(_RULE_WEIGHT), double)])

    def _galley(self, habit: _Habit, strip: Box, depth: int, is_main: bool) -> Galley:
        s = habit.scribe
        column = habit.column
        style = s.style()
        if column is plans.ENTRY:
            name = [(f"{s.capitalised_text('proper')} ", self._name_style)] if self._name_style else []
            letters = strip.width / self._letter * (depth - s.between((0.1, 0.9)))
            return s.galley(*name, (running_text(s, letters - 9 * len(name)), style))
        if not is_main and not s.chance(habit.present):
            return Galley([])
        if column is plans.COUNT:
            text = s.language.number(self._count)
        else:
            text = self._ditto if s.chance(habit.ditto) else entry_of(s, column)
        if column is plans.NAME:
            style = self._name_style or style
        return fitted(s, text, style, strip.width - (self._letter if column.figures else 2 * self._padding))

    def _line(self, habit: _Habit, galley: Galley, index: int, number: int, taken: float) -> TextLine | None:
        """A cell's next line. It starts past what the cell before has `taken`, and may overrun its rule."""
        if not galley:
            return None
        s = self._s
        grid = self._grid
        start = self._padding if index else max(self._padding, self._letter / 2)
        end = self._padding - self._letter * _OVERRUN * s.page.register.overrun * s.rng.random()
        y = grid.bottom + (number + 1) * s.pitch - self._lift
        align = habit.align
        if habit.column is plans.ENTRY:
            start += max(-self._indent if number else self._indent, 0)
        else:
            y += s.pitch * _STRAY * (1 - s.page.writing.care) * s.between((-1, 0.6))
            if len(galley.runs[0].shaped.text) < 3 and not habit.column.figures:  # a ditto mark
                align = "centre"
        if habit.column.figures:
            start = self._letter * _BESIDE_FIGURES
            end = self._letter * s.between((_BESIDE_FIGURES, 1 - _BESIDE_FIGURES))
        elif index == len(grid.strips) - 1:
            end = max(end, self._letter)
        gap = plans.UNRULED_GAP if s.page.register.rules == "none" else s.between(_CLOSEST)
        room = s.trim(grid.strips[index], max(start, taken + gap * self._letter), end)
        return galley.take(room.left, room.right, y, align, "text")

    def _embellish(self, lines: list[TextLine], strip: Box) -> None:
        """Underlines the name, fills out the last line with a dash, and ticks the entry off."""
        s = self._s
        first = lines[0]
        last = lines[-1]
        if self._underlines:
            strokes.underline(s, s.pen, first, first.runs[:1])
        rest = strip._replace(right=last.left) if s.right_to_left else strip._replace(left=last.right)
        if self._dashes and rest.width > _SHORTEST_DASH * self._letter:
            rest = rest.inset(self._letter * s.between((0.8, 1.8)), 0)
            y = last.y - s.x_height * s.between((0, 0.5))
            strokes.dash(s, s.pen, (rest.left, y), (rest.right, y), s.x_height)
        if self._ticker and s.chance(0.7):
            x = s.jitter(s.point(strip, 0, 0)[0], 2 * self._letter)
            tick = Box.centred(x, first.y - s.pitch / 3, s.pitch * s.between((0.6, 1.2)), s.pitch)
            points = [(0, 0.6), (0.2, 1), (0.2, 1), (1, 0)]
            self._ticker.stroke([tick.point(*point) for point in points[s.pick([0, 2]) :]], 1.5)


def _for_figures(s: Scribe, letter: float) -> Scribe:
    """The scribe, writing smaller if its digits would be too large for the columns."""
    style = s.style()
    ink = style.face.ink_box(s.language.digits[8])
    if ink is None:
        return s
    fit = min(_WIDEST_DIGIT * letter / ink.width, _TALLEST_DIGIT * s.pitch / ink.height) / style.size
    return s.with_pen(s.pen, s.x_height * min(fit, 1), s.pitch)


def _habit(s: Scribe, column: Column, letter: float, at_foot: bool) -> _Habit:
    if column.figures:
        s = _for_figures(s, letter)
    if column in plans.SUMS:
        return _Habit(column, s, s.aligned("right"), s.pick([1, 1, 0.6]), s.pick([0, 0.2]), at_foot)
    aligns: list[Align] = ["centre", s.aligned("right")] if column.figures else ["start", "start", "centre"]
    align = "start" if column is plans.ENTRY else s.pick(aligns)
    present = 1 if column is plans.COUNT else 0.4 if column is plans.MARK else s.pick(_PRESENT)
    ditto = 0 if column is plans.NAME else s.pick([0, 0, 0.25, 0.6])
    return _Habit(column, s, align, present, ditto, at_foot)


def _name_style(s: Scribe) -> Style | None:
    """The larger or rounder hand in which names stand out, if they do."""
    if s.page.writing.script != "cursive" or s.chance(0.35):
        return None
    face = s.assets.fonts.pick(s.rng, "cursive").regular if s.chance(0.5) else s.pen.face
    return replace(s.pen, face=face).style(min(s.x_height * s.between(_ROUND_HAND), 0.48 * s.pitch))
