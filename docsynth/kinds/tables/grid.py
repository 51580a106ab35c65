"""A table's columns and rows, and the lines that stand in its cells."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from docsynth.geometry import Box
from docsynth.labels import TABLE
from docsynth.layout.elements import Block, TableCell, TextLine


class Place(NamedTuple):
    """Where a cell is. Rows and columns count from 0, in reading order."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1

    @property
    def squares(self) -> Iterable[tuple[int, int]]:
        """The rows and columns that it covers."""
        rows = range(self.row, self.row + self.row_span)
        return product(rows, range(self.column, self.column + self.column_span))


class Grid:
    """A table that grows downwards, a row at a time."""

    def __init__(self, strips: Sequence[Box]) -> None:
        self.strips = strips
        """The room of each column, in reading order."""
        self.edges = [strips[0].top]
        """The top of each row, and the bottom of the last."""
        self._filled: dict[Place, list[TextLine]] = {}

    @property
    def rows(self) -> int:
        return len(self.edges) - 1

    @property
    def bottom(self) -> float:
        return self.edges[-1]

    @property
    def box(self) -> Box:
        return Box.union(self.strips).above(self.bottom)

    def add_row(self, height: float) -> int:
        """Adds an empty row, and returns its number."""
        self.edges.append(self.bottom + height)
        return self.rows - 1

    def box_of(self, place: Place) -> Box:
        first = self.strips[place.column]
        last = self.strips[place.column + place.column_span - 1]
        top = self.edges[place.row]
        bottom = self.edges[place.row + place.row_span]
        return Box(min(first.left, last.left), top, max(first.right, last.right), bottom)

    def put(self, place: Place, lines: Iterable[TextLine]) -> None:
        """Adds lines to a cell."""
        self._filled.setdefault(place, []).extend(lines)

    def places(self) -> list[Place]:
        """All cells in reading order, with an empty one wherever nothing was put."""
        taken = {square for place in self._filled for square in place.squares}
        squares = product(range(self.rows), range(len(self.strips)))
        return sorted([*self._filled, *(Place(*square) for square in squares if square not in taken)])

    def block(self, line_label: str = TABLE) -> Block:
        """The table as a region, each line of which names its cell."""
        cells = []
        lines = []
        for number, place in enumerate(self.places()):
            cells.append(TableCell(place.row, place.column, self.box_of(place), *place[2:]))
            for line in self._filled.get(place, ()):
                line.cell = number
                line.label = line.label and line_label
                lines.append(line)
        return Block(TABLE, lines, self.box.corners, cells=cells)
