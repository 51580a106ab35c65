"""The cells of a table whose lines are boxes, from the way in which they line up. It needs no rules."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product

from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Cell, Line, Region
from docsynth_models.decode.wrapping import lines_above

Span = tuple[float, float]
_ROW_SLACK = 0.25  # line heights by which the entries of two rows may overlap


def with_grid(table: Region) -> Region:
    """The table with its cells, empty ones too, and with each line in its own."""
    if not table.lines:
        return table
    entries = _entries(table.lines)
    boxes = [Box.around(point for line in entry for point in line.polygon) for entry in entries]
    slack = _ROW_SLACK * min(box.height for box in boxes)
    heights = [(box.top + slack, box.bottom - slack) for box in boxes]
    widths = [(box.left, box.right) for box in boxes]
    rows = _bands(heights)
    row_ranges = [_covered(rows, span) for span in heights]
    columns = _without_false_gaps(_bands(widths), widths, row_ranges)
    outline = Box.union([Box.around(table.polygon), *boxes])
    xs = _dividers(columns, outline.left, outline.right)
    ys = _dividers(rows, outline.top, outline.bottom)

    wanted = [(down, _covered(columns, span)) for down, span in zip(row_ranges, widths, strict=True)]
    taken: dict[tuple[int, int], tuple[range, range]] = {}
    for down, across in sorted(wanted, key=lambda ranges: len(ranges[0]) * len(ranges[1])):
        if not any(place in taken for place in product(down, across)):
            taken |= dict.fromkeys(product(down, across), (down, across))
    cells: list[Cell] = []
    cell_at: dict[tuple[int, int], int] = {}
    for row, column in product(range(len(rows)), range(len(columns))):
        if (row, column) not in cell_at:
            down, across = taken.get((row, column), (range(row, row + 1), range(column, column + 1)))
            cell_at |= dict.fromkeys(product(down, across), len(cells))
            box = Box(xs[column], ys[row], xs[across.stop], ys[down.stop])
            cells.append(Cell(row, column, corners(box), len(down), len(across)))
    lines = [
        replace(line, cell=cell_at[down.start, across.start])
        for entry, (down, across) in zip(entries, wanted, strict=True)
        for line in entry
    ]
    return replace(table, polygon=corners(outline), lines=lines, cells=cells)


def _entries(lines: list[Line]) -> list[list[Line]]:
    """Each line that begins a cell's text, with the lines that it wraps onto."""
    entries: list[list[Line]] = []
    entry_of: dict[int, list[Line]] = {}
    above = lines_above(lines).tolist()
    for index, line in sorted(enumerate(lines), key=lambda pair: Box.around(pair[1].polygon).top):
        entry = entry_of.get(above[index], []) if line.wrapped else []
        if not entry:
            entries.append(entry)
        entry.append(line)
        entry_of[index] = entry
    return entries


def _bands(spans: list[Span]) -> list[Span]:
    """The columns, or rows, in order. Narrow entries set them, so that one which spans two joins none."""
    bands: list[Span] = []
    for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
        met = [place for place, (first, last) in enumerate(bands) if first < end and start < last]
        if not met:
            bands.append((start, end))
        elif len(met) == 1:
            first, last = bands[met[0]]
            bands[met[0]] = min(first, start), max(last, end)
    return sorted(bands)


def _covered(bands: list[Span], span: Span) -> range:
    """The bands that an entry reaches into."""
    met = [place for place, (first, last) in enumerate(bands) if first <= span[1] and span[0] <= last]
    return range(met[0], met[-1] + 1)


def _without_false_gaps(columns: list[Span], widths: list[Span], rows: list[range]) -> list[Span]:
    """Joins neighbouring columns that no row uses both of, such as a head and the figures set off from it."""
    used: dict[int, set[int]] = defaultdict(set)
    for span, down in zip(widths, rows, strict=True):
        if len(across := _covered(columns, span)) == 1:
            used[across.start] |= {*down}
    joined = columns[:1]
    rows_so_far = used[0]
    for place, (first, last) in enumerate(columns[1:], 1):
        if rows_so_far & used[place]:
            joined.append((first, last))
            rows_so_far = used[place]
        else:
            joined[-1] = joined[-1][0], last
            rows_so_far = rows_so_far | used[place]
    return joined


def _dividers(bands: list[Span], start: float, end: float) -> list[float]:
    return [start, *(round((before[1] + after[0]) / 2, 2) for before, after in pairwise(bands)), end]
