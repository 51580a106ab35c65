"""Matching found shapes to true ones. Boxes are rows of four edges."""

from collections.abc import Iterable

import numpy as np
import shapely

from docsynth.deskew import deskewed_boxes
from docsynth.geometry import Array, Box, Polygon
from docsynth.page import Line

_MIN_IOU = 0.3  # low, since tools differ in how high they draw a line's outline
_NO_AREA = 1e-9  # so that an empty box can be divided by


def boxes_around(polygons: Iterable[Polygon]) -> Array:
    """The box of each polygon that has points."""
    return np.array([Box.around(polygon) for polygon in polygons if polygon], float).reshape(-1, 4)


def areas(boxes: Array) -> Array:
    """The area of each box, which is never quite 0."""
    return np.asarray(np.maximum(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1), _NO_AREA))


def harmonic(recall: float, precision: float) -> float:
    return 2 * recall * precision / (recall + precision) if recall + precision else 0.0


def matched_lines(true: list[Line], found: list[Line]) -> list[tuple[int, int]]:
    """The places of each true line and the found one that is it. On a skewed page their boxes are turned."""
    boxes = deskewed_boxes([line.outline for line in true + found], true)
    return matched_boxes(boxes[: len(true)], boxes[len(true) :])


def matched_boxes(truth: Array, found: Array) -> list[tuple[int, int]]:
    """Pairs of a true and a found box, one to one, by their IoU."""
    # A pixel's margin gives an area to the box of a bare baseline.
    truth, found = (np.add(boxes, (-1, -1, 1, 1)) for boxes in (truth, found))
    found_shapes: Array = np.asarray(shapely.box(*found.T))
    rows, columns = shapely.STRtree(found_shapes).query(shapely.box(*truth.T))
    a, b = truth[rows], found[columns]
    shared = areas(np.hstack([np.maximum(a[:, :2], b[:, :2]), np.minimum(a[:, 2:], b[:, 2:])]))
    ious = shared / (areas(a) + areas(b) - shared)
    close = ious >= _MIN_IOU
    return greedy_pairs(rows[close], columns[close], ious[close])


def greedy_pairs(rows: Array, columns: Array, scores: Array) -> list[tuple[int, int]]:
    """Chooses among candidate pairs from the best score down, taking each row and column once."""
    best_first = np.argsort(-scores, kind="stable")
    pairs = []
    used_rows: set[int] = set()
    used_columns: set[int] = set()
    for row, column in zip(rows[best_first].tolist(), columns[best_first].tolist(), strict=True):
        if row not in used_rows and column not in used_columns:
            pairs.append((row, column))
            used_rows.add(row)
            used_columns.add(column)
    return pairs
