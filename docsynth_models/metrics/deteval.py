"""DetEval (Wolf and Jolion, 2006): boxes matched one to one, split or merged, by their shared areas."""

from dataclasses import astuple, dataclass

import numpy as np

from docsynth.comparing.matching import areas
from docsynth.geometry import Array

_ROUNDING = 1e-9  # so that a box exactly at a threshold passes
_RECALL = 0.8 - _ROUNDING  # the fraction of a true box that must be covered
_PRECISION = 0.4 - _ROUNDING  # the fraction of a found box that must lie on the truth
_IGNORED = 0.4 + _ROUNDING  # a found box with more than this on an ignored area does not count
_SCATTER = 0.8  # what a split or a merge earns


@dataclass(frozen=True, slots=True)
class Credit:
    """What true and found boxes have earned, and how many there are. Pages' credits add up."""

    recalled: float = 0.0
    precise: float = 0.0
    true: int = 0
    found: int = 0
    splits: int = 0
    merges: int = 0

    def __add__(self, other: "Credit") -> "Credit":
        return Credit(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def recall(self) -> float:
        return self.recalled / max(self.true, 1)

    @property
    def precision(self) -> float:
        return self.precise / max(self.found, 1)


def deteval(truth: Array, found: Array, ignored: Array, icdar: bool = False) -> Credit:
    """One page's credit. Boxes are rows of left, top, right and bottom, the last two exclusive.

    By the ICDAR competitions' rules a merge costs nothing, and a box on an ignored area never counts.
    """
    excused = (_shared(ignored, found) > _IGNORED * areas(found)).any(0)
    if not icdar:
        excused &= _shared(truth, found).sum(0) < _PRECISION * areas(found)
    found = found[~excused]
    shared = _shared(truth, found)
    of_truth = shared / areas(truth)[:, None]
    of_found = shared / areas(found)
    covers = of_truth >= _RECALL
    lies_on = of_found >= _PRECISION

    pairs = covers & lies_on
    rivals = shared > 0 if icdar else pairs
    pairs = pairs & (rivals.sum(0) == 1) & (rivals.sum(1, keepdims=True) == 1)
    free_truth = ~pairs.any(1)
    free_found = ~pairs.any(0)
    credit = Credit(float(pairs.sum()), float(pairs.sum()), len(truth), len(found))
    for row in np.flatnonzero(free_truth):  # splits
        parts = lies_on[row] & free_found
        count = int(parts.sum())
        candidates = rivals[row].sum() if icdar else count
        if candidates > 1 and of_truth[row, parts].sum() >= _RECALL:
            credit += Credit(1, 1) if count == 1 else Credit(_SCATTER, _SCATTER * count, splits=1)
            free_truth[row] = free_found[parts] = False
    for column in np.flatnonzero(free_found):  # merges
        parts = covers[:, column] & free_truth
        count = int(parts.sum())
        if of_found[parts, column].sum() >= _PRECISION:
            weight = 1.0 if icdar or count == 1 else _SCATTER
            credit += Credit(weight * count, weight, merges=int(count > 1))
            free_truth[parts] = False
    return credit


def _shared(a: Array, b: Array) -> Array:
    """The area that each box of `a` has in common with each of `b`."""
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    return np.asarray(np.prod(np.maximum(sides, 0), axis=2))
