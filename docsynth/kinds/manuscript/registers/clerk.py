"""Writing a register's rows: entries of several lines beside numbers, dates, sums and single words."""

from collections.abc import Sequence

from docsynth.geometry import Box, Point
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.manuscript.registers import plans
from docsynth.kinds.manuscript.registers.blanks import run_on
from docsynth.kinds.manuscript.registers.habits import ColumnHabit, choose_habits
from docsynth.kinds.manuscript.registers.stationery import rule_by_hand
from docsynth.kinds.manuscript.registers.wording import entry_of, running_text
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.tables.columns import Column
from docsynth.kinds.tables.entries import fitted
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.kinds.tables.ruling import Rule
from docsynth.layout.elements import TextLine
from docsynth.layout.galley import Align, Galley
from docsynth.layout.typesetting import shift

_REGISTER_LENGTHS = (9, 300, 3000, 3000)  # entries
_STRUCK_CHANCE = 0.015
_TICKED_CHANCE = 0.7
_TICKS: tuple[list[Point], ...] = ([(0, 0.6), (0.2, 1), (0.2, 1), (1, 0)], [(0.2, 1), (1, 0)])
_RULE_WEIGHT = (0.07, 0.16)
_STRAY = 0.13  # pitches from a careless short entry to its writing line

# In letters
_NAME = 9
_BESIDE_FIGURES = (0.3, 0.9)
_OVERRUN = 3.5
_CLOSEST = (0.7, 1.4)  # that a cell's writing starts after that of the cell before
_SHORTEST_DASH = 5


class Clerk:
    """Fills a grid with rows, whose lines lie a pitch apart."""

    def __init__(self, s: Scribe, grid: Grid, columns: Sequence[Column], letter: float) -> None:
        self._s = s
        self._grid = grid
        self._letter = letter
        self._main = max(range(len(columns)), key=lambda index: columns[index].width)
        self._habits = choose_habits(s, columns, self._main, letter)
        self._count = s.page_number(_REGISTER_LENGTHS)

    def write_entry(self, depth: int, least_depth: int = 1) -> None:
        """Adds a row whose writing takes at most `depth` lines."""
        s = self._s
        grid = self._grid
        self._count += 1
        struck = s.chance(_STRUCK_CHANCE)
        used = 1
        overruns = [-s.layout.width] * depth  # how far each line reaches into the next column
        for index, (habit, strip) in enumerate(zip(self._habits.columns, grid.strips, strict=True)):
            galley, align = self._wording(habit, strip, depth)
            first = used - 1 if habit.at_foot else 0
            lines = []
            for number in range(first, first + 1 if habit.column.figures else depth):
                if galley and (line := self._line(galley, align, index, number, overruns[number])):
                    lines.append(line)
                    overruns[number] = strip.right - line.left if s.right_to_left else line.right - strip.left
                    used = max(used, number + 1)
            overruns = [overrun - strip.width for overrun in overruns]
            grid.put(Place(grid.rows, index), lines)
            if lines and index == self._main:
                self._embellish(lines, strip, struck)
        grid.add_row(max(used, least_depth) * s.pitch)

    def write_heading(self, printer: Scribe | None = None) -> None:
        """Adds a row of two lines with a month or a subject in the widest column, after any printed words."""
        s = self._s
        place = Place(self._grid.add_row(2 * s.pitch), self._main)
        cell = self._grid.box_of(place)
        y = cell.bottom - self._habits.lift - s.pitch * s.between((0, 0.35))
        written = f"{s.capitalised_text(s.pick(['month', 'heading']))} {s.text('year')}"
        parts = [(s, written, self._habits.name_style or s.style())]
        if printer:
            parts.insert(0, (printer, s.capitalised_text("term"), printer.style(scale=s.between((1.2, 1.9)))))
        room = cell
        lines = []
        for writer, text, style in parts:
            for line in writer.one_line(text, style, room.left, room.right, y, s.start_side):
                lines.append(line)
                room = s.trim(room, start=line.right - line.left + self._letter)
        shift(lines, max(room.width, 0) / (-2 if s.right_to_left else 2), 0)
        self._grid.put(place, run_on(lines, cell.width))
        if lines and s.chance(0.5):
            strokes.underline(s, s.pen, lines[-1])

    def write_total(self) -> None:
        """Adds a row with the sums of the money columns, between rules."""
        s = self._s
        grid = self._grid
        habits = dict(enumerate(self._habits.columns))
        summed = [
            index for index, habit in habits.items() if index > self._main and habit.column in plans.SUMS
        ]
        if not summed:
            return
        row = grid.add_row(s.pitch)
        y = grid.bottom - self._habits.lift
        for index in (self._main, *summed):
            writer = habits[index].scribe
            room = grid.strips[index].inset(self._letter / 2, 0)
            text = entry_of(s, habits[index].column) if index in summed else s.capitalised_text("noun")
            lines = writer.one_line(text, writer.style(), room.left, room.right, y, s.aligned("right"))
            grid.put(Place(row, index), lines)
        box = Box.union(grid.box_of(Place(row, index)) for index in summed)
        top_left, top_right, bottom_right, bottom_left = box.corners
        weight = s.between(_RULE_WEIGHT)
        under = Rule(bottom_left, bottom_right, weight, double=s.chance(0.6))
        rule_by_hand(s, [Rule(top_left, top_right, weight), under])

    def part_entries(self) -> None:
        """Leaves a line after the last row, or draws a stroke on it, if that is the clerk's habit."""
        s = self._s
        parting = self._habits.parting
        if parting != "none":
            self._grid.edges[-1] += s.pitch
        if parting in ("stroke", "double"):
            strip = self._grid.strips[self._main]
            span = s.trim(strip, end=strip.width * (1 - self._habits.stroke_length * s.between((0.85, 1))))
            y = self._grid.bottom - s.pitch * s.between((0.3, 0.6))
            weight = s.between(_RULE_WEIGHT)
            rule_by_hand(s, [Rule((span.left, y), (span.right, y), weight, parting == "double")])

    def _wording(self, habit: ColumnHabit, strip: Box, depth: int) -> tuple[Galley | None, Align]:
        """What a cell holds, if anything, and where it stands."""
        s = habit.scribe
        column = habit.column
        name_style = self._habits.name_style
        if column is plans.ENTRY:
            name = [(f"{s.capitalised_text('proper')} ", name_style)] if name_style else []
            letters = strip.width / self._letter * (depth - s.between((0.1, 0.9))) - _NAME * len(name)
            make_galley = s.hyphenated if self._habits.hyphenates else s.galley
            return make_galley(*name, (running_text(s, letters), s.style())), s.start_side
        if not s.chance(habit.present):
            return None, s.start_side
        if s.chance(habit.ditto):
            return s.galley((self._habits.ditto, self._s.style())), "centre"
        text = s.language.number(self._count) if column is plans.COUNT else entry_of(s, column)
        style = name_style if name_style and column is plans.NAME else s.style()
        margins = 2 * (self._letter * _BESIDE_FIGURES[0] if column.figures else self._habits.padding)
        return fitted(s, text, style, strip.width - margins), habit.align

    def _line(self, galley: Galley, align: Align, index: int, number: int, taken: float) -> TextLine | None:
        """A cell's next line. It starts past what the cell before has `taken`, and may overrun its rule."""
        s = self._s
        habits = self._habits
        column = habits.columns[index].column
        strip = self._grid.strips[index]
        letter = self._letter
        if column.figures:
            start = letter * _BESIDE_FIGURES[0]
            end = max(start, min(letter * s.between(_BESIDE_FIGURES), strip.width - galley.width - 2 * start))
        else:
            start = habits.padding if index else max(habits.padding, letter / 2)
            is_last = strip is self._grid.strips[-1]
            overrun = letter * _OVERRUN * s.page.register.overrun * s.rng.random()
            if align == s.aligned("right"):  # a short word would stand in the next cell
                overrun = 0
            end = letter if is_last else habits.padding - overrun
        y = self._grid.bottom + (number + 1) * s.pitch - habits.lift
        if column is plans.ENTRY:
            start += max(-habits.indent if number else habits.indent, 0)
        else:
            y += s.pitch * _STRAY * (1 - s.page.writing.care) * s.between((-1, 0.6))
        gap = plans.UNRULED_GAP if s.page.register.rules == "none" else s.between(_CLOSEST)
        room = s.trim(strip, max(start, taken + gap * letter), end)
        return galley.take(room.left, room.right, y, align, "text")

    def _embellish(self, lines: list[TextLine], strip: Box, struck: bool) -> None:
        """Underlines an entry's name, fills out its last line with a dash, and ticks it off or strikes it."""
        s = self._s
        habits = self._habits
        first = lines[0]
        last = lines[-1]
        if habits.underlines:
            strokes.underline(s, s.pen, first, first.runs[:1])
        rest = strip._replace(right=last.left) if s.right_to_left else strip._replace(left=last.right)
        if habits.dashes and rest.width > _SHORTEST_DASH * self._letter:
            rest = rest.inset(self._letter * s.between((0.8, 1.8)), 0)
            y = last.y - s.x_height * s.between((0, 0.5))
            strokes.dash(s, s.pen, (rest.left, y), (rest.right, y), s.x_height)
        if habits.checker and s.chance(_TICKED_CHANCE):
            x = s.jitter(s.point(strip, 0, 0)[0], 2 * self._letter)
            box = Box.centred(x, first.y - s.pitch / 3, s.pitch * s.between((0.6, 1.2)), s.pitch)
            habits.checker.stroke([box.point(*point) for point in s.pick(_TICKS)], 1.5)
        if struck:
            for line in lines:
                strokes.strike(s, s.pen, line)
