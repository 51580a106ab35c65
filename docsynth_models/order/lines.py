"""The order of the lines inside one region: cell by cell, and row by row."""

import math
from bisect import bisect
from collections import defaultdict
from itertools import groupby

from docsynth.deskew import SLANTED
from docsynth.geometry import Box
from docsynth.labels import INTERLINEAR
from docsynth.page import NO_CELL, Line, Region

_PlacedLine = tuple[Box, Line]


def reads_leftwards(lines: list[Line], by_default: bool) -> bool:
    """Whether most of the lines that state a horizontal direction read from right to left."""
    stated = [line.direction for line in lines if line.direction in ("ltr", "rtl")]
    if not stated:
        return by_default
    surplus = stated.count("rtl") - stated.count("ltr")
    return surplus > 0 if surplus else by_default


def ordered_lines(region: Region, boxes: list[Box], leftwards: bool) -> list[Line]:
    """The region's lines in reading order. `boxes` are theirs, deskewed, and `leftwards` is the page's."""
    if len(region.lines) < 2:
        return list(region.lines)

    def cell_of(placed: _PlacedLine) -> tuple[float, float]:
        _, line = placed
        if line.cell == NO_CELL:
            return math.inf, math.inf
        cell = region.cells[line.cell]
        return cell.row, cell.column

    leftwards = reads_leftwards(region.lines, leftwards)
    by_cell = sorted(zip(boxes, region.lines, strict=True), key=cell_of)
    cells = (_as_read([*cell], leftwards) for _, cell in groupby(by_cell, cell_of))
    return [line for cell in cells for line in _with_glosses(cell)]


def _as_read(lines: list[_PlacedLine], leftwards: bool) -> list[_PlacedLine]:
    """The lines with their boxes on a page that is turned or mirrored so that they run from left to right."""
    runs = [_run(line, leftwards) for _, line in lines]
    angle = math.atan2(sum(dy for _, dy in runs), sum(dx for dx, _ in runs))
    if abs(angle) > SLANTED:
        lines = [(_turned_box(line, angle), line) for _, line in lines]
    is_vertical = abs(math.sin(angle)) > abs(math.cos(angle))
    return [(box.mirrored(), line) for box, line in lines] if leftwards and not is_vertical else lines


def _run(line: Line, leftwards: bool) -> tuple[float, float]:
    """From a line's start to its end, as its letters stand."""
    if line.direction == "ttb":
        return 0, Box.around(line.outline).height
    if not line.baseline:
        return 1, 0
    (x0, y0), (x1, y1) = line.baseline[0], line.baseline[-1]
    is_reversed = leftwards and x0 - x1 > abs(y1 - y0)  # as some tools draw those of right-to-left text
    return (x0 - x1, y0 - y1) if is_reversed else (x1 - x0, y1 - y0)


def _turned_box(line: Line, angle: float) -> Box:
    cos, sin = math.cos(angle), math.sin(angle)
    return Box.around((x * cos + y * sin, y * cos - x * sin) for x, y in line.outline)


def _with_glosses(lines: list[_PlacedLine]) -> list[Line]:
    """The lines in rows, with each interlinear one before the row that it stands over."""
    rows = _rows([(box, line) for box, line in lines if line.label != INTERLINEAR])
    middles = [Box.union(box for box, _ in row).centre[1] for row in rows]
    glosses = defaultdict(list)
    for box, line in lines:
        if line.label == INTERLINEAR:
            glosses[bisect(middles, box.centre[1])].append((box, line))
    ordered: list[_PlacedLine] = []
    for number, row in enumerate([*rows, []]):
        ordered += sorted(glosses[number], key=_start) + sorted(row, key=_start)
    return [line for _, line in ordered]


def _rows(lines: list[_PlacedLine]) -> list[list[_PlacedLine]]:
    """From the top down, the lines that stand side by side."""
    rows: list[list[_PlacedLine]] = []
    for box, line in sorted(lines, key=lambda placed: placed[0].centre[1]):
        if rows and _is_beside(box, rows[-1][-1][0]):
            rows[-1].append((box, line))
        else:
            rows.append([(box, line)])
    return rows


def _start(placed: _PlacedLine) -> float:
    return placed[0].left


def _is_beside(box: Box, previous: Box) -> bool:
    apart = box.left >= previous.right or box.right <= previous.left
    return apart and box.centre[1] < previous.bottom
