"""A table's region as rows of texts."""

from collections import defaultdict

from docsynth.formats.outline.lines import joined
from docsynth.formats.outline.slides import Item
from docsynth.labels import TABLE
from docsynth.page import NO_CELL, Line, Region


def table_of(region: Region) -> tuple[Item | None, list[Line]]:
    """The table, and the lines that are not in it. A single row or column makes no table."""
    by_place = defaultdict(list)
    for line in region.lines:
        if line.cell != NO_CELL:
            cell = region.cells[line.cell]
            by_place[cell.row, cell.column].append(line)
    rows = sorted({row for row, _ in by_place})
    columns = sorted({column for _, column in by_place})
    if min(len(rows), len(columns)) < 2:
        return None, region.lines
    grid = [[joined(by_place[row, column]) for column in columns] for row in rows]
    table = Item("\n".join(map("\t".join, grid)), kind=TABLE, rows=grid)
    return table, [line for line in region.lines if line.cell == NO_CELL]
