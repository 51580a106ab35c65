"""What the measures share for matching found shapes to true ones. Boxes are rows of four edges."""

from collections.abc import Iterable

import numpy as np

from docsynth.geometry import Array, Box, Polygon

_NO_AREA = 1e-9  # so that an empty box can be divided by


def boxes_around(polygons: Iterable[Polygon]) -> Array:
    """The box of each polygon that has points."""
    return np.array([Box.around(polygon) for polygon in polygons if polygon], float).reshape(-1, 4)


def areas(boxes: Array) -> Array:
    """The area of each box, which is never quite 0."""
    return np.asarray(np.maximum(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1), _NO_AREA))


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
