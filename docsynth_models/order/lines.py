"""The order of the lines inside one region: cell by cell, and row by row."""

import math
from itertools import groupby
from statistics import mode

from docsynth.geometry import Box
from docsynth.page import NO_CELL, Line, Region
from docsynth_models.order.deskew import Run, run_of
from docsynth_models.order.units import mirrored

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
    return [line for _, cell in groupby(by_cell, cell_of) for line in _in_rows([*cell], leftwards)]


def _in_rows(lines: list[_PlacedLine], leftwards: bool) -> list[Line]:
    """Rows from the top down, and in each the lines that stand side by side."""
    run = mode(run_of(line) for _, line in lines)
    upright = [(_as_read(box, run, leftwards), line) for box, line in lines]
    rows: list[list[_PlacedLine]] = []
    for box, line in sorted(upright, key=lambda placed: placed[0].centre[1]):
        if rows and _is_beside(box, rows[-1][-1][0]):
            rows[-1].append((box, line))
        else:
            rows.append([(box, line)])
    return [line for row in rows for _, line in sorted(row, key=lambda placed: placed[0].left)]


def _as_read(box: Box, run: Run, leftwards: bool) -> Box:
    """The box on a page that is turned or mirrored so that its text runs from left to right."""
    if run is Run.DOWNWARDS:
        return Box(box.top, -box.right, box.bottom, -box.left)
    if run is Run.UPWARDS:
        return Box(-box.bottom, box.left, -box.top, box.right)
    return mirrored(box) if leftwards else box


def _is_beside(box: Box, previous: Box) -> bool:
    apart = box.left >= previous.right or box.right <= previous.left
    return apart and box.centre[1] < previous.bottom
