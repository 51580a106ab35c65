"""How well the roles of regions are told, such as page number or note."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

import shapely

from docsynth.comparing.matching import harmonic
from docsynth.comparing.regions import match_regions, shapes
from docsynth.labels import PARAGRAPH, TABLE, label_of, labels_on
from docsynth.page import Page

_ROLES = [name for name in labels_on("print") if name != PARAGRAPH and not label_of(name).is_separator]


class RoleScores:
    """Counts the regions of each role, and the area of the tables."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._table_intersection = 0.0
        self._table_union = 0.0

    def add(self, truth: Page, found: Page) -> None:
        """Counts two pages of one size."""
        for role in _ROLES:
            true, predicted, missed, extra = match_regions(truth, found, role)
            self._counts[role].update(true=len(true), hit=len(true) - len(missed))
            self._counts[role].update(found=len(predicted), right=len(predicted) - len(extra))
            if role == TABLE:
                a, b = shapely.union_all(shapes(true)), shapely.union_all(shapes(predicted))
                self._table_intersection += (a & b).area / (truth.width * truth.height)
                self._table_union += (a | b).area / (truth.width * truth.height)

    def result(self) -> dict[str, Any]:
        """A row for each role that the true pages have, and their mean F; nothing if they have none."""
        rows = {role: _row(counts) for role, counts in self._counts.items() if counts["true"]}
        if TABLE in rows:
            rows[TABLE]["IoU"] = self._table_intersection / self._table_union
        return {"mean F": fmean(row["F"] for row in rows.values()), "classes": rows} if rows else {}


def _row(counts: Counter[str]) -> dict[str, float]:
    recall = counts["hit"] / counts["true"]
    precision = counts["right"] / max(counts["found"], 1)
    row = {"R": recall, "P": precision, "F": harmonic(recall, precision)}
    return row | {"true": counts["true"], "found": counts["found"]}
