"""How well the roles of regions are told, such as page number or note.

People outline regions loosely and divide them freely, so they are not matched one to one.
"""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

import numpy as np
import shapely

from docsynth.comparing.matching import harmonic
from docsynth.geometry import Array
from docsynth.geometry.polygons import shape_of
from docsynth.labels import IGNORE, PARAGRAPH, TABLE, label_of, labels_on
from docsynth.page import Page

_ROLES = [name for name in labels_on("print") if name != PARAGRAPH and not label_of(name).is_separator]
_SLACK = 0.005  # of the page's longer side, by which true regions are grown
_LEAST_ON = 0.5  # of a found region, which must lie on true ones of its role


class RoleScores:
    """Counts the regions of each role, and the area of the tables."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._table_intersection = 0.0
        self._table_union = 0.0

    def add(self, truth: Page, found: Page) -> None:
        """Counts two pages of one size."""
        ignored = shapely.union_all(_shapes(truth, IGNORE))
        slack = _SLACK * max(truth.width, truth.height)
        for role in _ROLES:
            true = _shapes(truth, role)
            predicted = _shapes(found, role)
            predicted = predicted[~_lie_on(predicted, ignored)]
            grown = shapely.buffer(true, slack, join_style="mitre")
            right = predicted[_lie_on(predicted, shapely.union_all(grown))]
            hit = np.count_nonzero(shapely.intersects(grown, shapely.union_all(right)))
            self._counts[role].update(true=len(true), hit=int(hit), found=len(predicted), right=len(right))
            if role == TABLE:
                a, b = shapely.union_all(true), shapely.union_all(predicted)
                self._table_intersection += (a & b).area / (truth.width * truth.height)
                self._table_union += (a | b).area / (truth.width * truth.height)

    def result(self) -> dict[str, Any]:
        """A row for each role that the true pages have, and their mean F; nothing if they have none."""
        rows = {role: _row(counts) for role, counts in self._counts.items() if counts["true"]}
        if TABLE in rows:
            rows[TABLE]["IoU"] = self._table_intersection / self._table_union
        return {"mean F": fmean(row["F"] for row in rows.values()), "classes": rows} if rows else {}


def _shapes(page: Page, label: str) -> Array:
    shapes = (shape_of(region.polygon) for region in page.regions if region.label == label)
    return np.array([shape for shape in shapes if shape.area], object)


def _lie_on(shapes: Array, ground: shapely.Geometry) -> Array:
    return np.asarray(shapely.area(shapely.intersection(shapes, ground)) >= _LEAST_ON * shapely.area(shapes))


def _row(counts: Counter[str]) -> dict[str, float]:
    recall = counts["hit"] / counts["true"]
    precision = counts["right"] / max(counts["found"], 1)
    row = {"R": recall, "P": precision, "F": harmonic(recall, precision)}
    return row | {"true": counts["true"], "found": counts["found"]}
