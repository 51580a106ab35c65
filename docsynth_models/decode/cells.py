"""The cells of tables. On a page of baselines they follow the rules."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, product
from statistics import median

import numpy as np
import shapely

from docsynth.geometry import Array, Box
from docsynth.labels import TABLE, label_of
from docsynth.page import Cell, Region
from docsynth_models.decode.baselines import ASCENT
from docsynth_models.decode.components import as_polygon
from docsynth_models.decode.grid import with_grid
from docsynth_models.decode.sampling import body_points

_SAME_EDGE = 1.5  # x-heights within which two rules are one edge, as a double rule is
_DRAWN = 0.5  # the fraction of a cell's side that a rule must run along
_UNRULED = 1 / 3  # a band of more than this fraction of the table holds rows that no rules divide
_FILLED = 0.1  # a column with more than this fraction of the fullest one's lines marks the entries
_STEEPEST = 0.35  # the slope against the image's sides beyond which a stroke is no rule of a table


@dataclass(frozen=True, slots=True)
class _Edge:
    """A straight edge between columns, at x = offset + slope * y. Between rows, x and y change places."""

    offset: float
    slope: float
    drawn: tuple[tuple[float, float], ...] = ((-np.inf, np.inf),)
    """The stretches along it that have a rule."""

    def at(self, along: float) -> float:
        return self.offset + self.slope * along

    def is_drawn(self, start: float, end: float) -> bool:
        ruled = sum(max(0, min(end, last) - max(start, first)) for first, last in self.drawn)
        return ruled >= _DRAWN * (end - start)


def with_cells(regions: list[Region], shape: tuple[int, int]) -> list[Region]:
    """The regions, with cells in each table of boxed lines, and in each that has a rule between columns."""
    rules = [region.polygon for region in regions if label_of(region.label).content == "rule"]
    axes = np.array([_axis(np.array(rule)) for rule in rules])

    def divided(table: Region) -> Region:
        if not any(line.baseline for line in table.lines):
            return with_grid(table)
        return _divided(table, axes, shape) if rules else table

    return [divided(region) if region.label == TABLE else region for region in regions]


def _axis(corners: Array) -> Array:
    """The two ends of a rule."""
    middles: Array = (corners + np.roll(corners, 1, axis=0)) / 2
    return max(middles[::2], middles[1::2], key=lambda ends: np.ptp(ends, axis=0).sum())


def _divided(table: Region, axes: Array, shape: tuple[int, int]) -> Region:
    outline = shapely.Polygon(table.polygon).convex_hull
    heights = [line.x_height or Box.around(line.polygon).height / 2 for line in table.lines]
    near = _SAME_EDGE * median(heights or [0])
    axes = axes[shapely.contains_xy(outline.buffer(near), axes.mean(1))]
    points = np.array(table.polygon)
    columns = _edges(axes, points, near)
    if len(columns) < 3:
        return table
    rows = _edges(axes[..., ::-1], points[:, ::-1], near)
    middles = body_points(table.lines).mean(1).tolist()
    column_of = [_place(columns, x, y) for x, y in middles]
    leftwards = sum(line.direction == "rtl" for line in table.lines) > len(table.lines) / 2
    as_read = [-column for column in column_of] if leftwards else column_of
    rows = _with_unruled_rows(rows, middles, as_read, heights)

    cells, cell_at = _cells(columns, rows, shape)
    lines = [
        replace(line, cell=cell_at[_place(rows, y, x), column])
        for line, (x, y), column in zip(table.lines, middles, column_of, strict=True)
    ]
    if leftwards:
        last = len(columns) - 1
        cells = [replace(cell, column=last - cell.column - cell.column_span) for cell in cells]
    return replace(table, lines=lines, cells=cells)


def _edges(axes: Array, outline: Array, near: float) -> list[_Edge]:
    """The edges between columns from left to right, with the table's own sides, given the rules' ends."""
    across, along = (axes[:, 1] - axes[:, 0]).T
    axes = axes[np.abs(across) < _STEEPEST * np.abs(along)]
    slope = _slope(axes)
    places = axes.mean(1) @ (1, -slope)
    order = places.argsort()
    groups = np.split(order, np.flatnonzero(np.diff(places[order]) > near) + 1) if len(order) else []
    first, last = np.sort(outline @ (1, -slope))[[0, -1]]
    inner = [_fitted(axes[group]) for group in groups if first + near < places[group].mean() < last - near]
    return [_Edge(first, slope), *inner, _Edge(last, slope)]


def _slope(axes: Array) -> float:
    """The mean slope of rules, by their lengths."""
    across, along = (axes[:, 1] - axes[:, 0]).T
    return float(across @ np.sign(along) / max(np.abs(along).sum(), 1))


def _fitted(axes: Array) -> _Edge:
    slope = _slope(axes)
    stretches = np.sort(axes[..., 1]).tolist()
    return _Edge(float(np.mean(axes @ (1, -slope))), slope, tuple(map(tuple, stretches)))


def _place(edges: list[_Edge], across: float, along: float) -> int:
    """The number of the column, or of the row, in which a point lies."""
    return bisect(edges, across, 1, len(edges) - 1, key=lambda edge: edge.at(along)) - 1


def _with_unruled_rows(
    rows: list[_Edge], middles: list[list[float]], column_of: list[int], heights: list[float]
) -> list[_Edge]:
    """Adds an edge over each line of the first filled column, in bands that are too deep to be one row."""
    edges = rows[:1]
    depth = rows[-1].offset - rows[0].offset
    for top, bottom in pairwise(rows):
        if bottom.offset - top.offset > _UNRULED * depth:
            inside = [index for index, (x, y) in enumerate(middles) if top.at(x) < y < bottom.at(x)]
            first_column = _first_filled([column_of[index] for index in inside])
            tops = sorted(
                middles[index][1] - top.slope * middles[index][0] - (ASCENT - 0.5) * heights[index]
                for index in inside
                if column_of[index] == first_column
            )
            edges += [
                _Edge(offset, top.slope) for above, offset in pairwise(tops) if offset - above > min(heights)
            ]
        edges.append(bottom)
    return edges


def _first_filled(column_of: list[int]) -> int:
    """The first column with more than a stray line or two, given that of each line."""
    counts = Counter(column_of)
    least = _FILLED * max(counts.values(), default=0)
    return min((column for column, count in counts.items() if count > least), default=0)


def _cells(
    columns: list[_Edge], rows: list[_Edge], shape: tuple[int, int]
) -> tuple[list[Cell], dict[tuple[int, int], int]]:
    """The cells, and which one lies at each row and column. A cell spans the edges that are not drawn."""
    corners = np.array([[_crossing(column, row) for column in columns] for row in rows])
    cells: list[Cell] = []
    cell_at: dict[tuple[int, int], int] = {}
    for top, left in product(range(len(rows) - 1), range(len(columns) - 1)):
        if (top, left) in cell_at:
            continue
        right = left + 1
        while not ((top, right) in cell_at or columns[right].is_drawn(*corners[top : top + 2, right, 1])):
            right += 1
        bottom = top + 1
        while not rows[bottom].is_drawn(*corners[bottom, [left, right], 0]):
            bottom += 1
        cell_at |= dict.fromkeys(product(range(top, bottom), range(left, right)), len(cells))
        outline = corners[[top, top, bottom, bottom], [left, right, right, left]]
        cells.append(Cell(top, left, as_polygon(outline, shape), bottom - top, right - left))
    return cells, cell_at


def _crossing(column: _Edge, row: _Edge) -> tuple[float, float]:
    x = column.at(row.offset) / (1 - column.slope * row.slope)
    return x, row.at(x)
