"""DetEval (Wolf and Jolion, 2006): boxes matched one to one, split or merged, by their shared areas."""

from dataclasses import astuple, dataclass

import numpy as np

from docsynth.geometry import Array

_RECALL, _PRECISION = 0.8 - 1e-9, 0.4 - 1e-9  # a box exactly at a threshold passes
_SCATTER = 0.8


@dataclass(frozen=True, slots=True)
class Credit:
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
    excused = (_shared(ignored, found) > (_PRECISION + 2e-9) * _areas(found)).any(0)
    if not icdar:
        excused &= _shared(truth, found).sum(0) < _PRECISION * _areas(found)
    found = found[~excused]
    shared = _shared(truth, found)
    of_truth, of_found = shared / _areas(truth)[:, None], shared / _areas(found)
    covers, lies_on = of_truth >= _RECALL, of_found >= _PRECISION

    pairs = covers & lies_on
    rivals = shared > 0 if icdar else pairs
    pairs = pairs & (rivals.sum(0) == 1) & (rivals.sum(1, keepdims=True) == 1)
    free_truth, free_found = ~pairs.any(1), ~pairs.any(0)
    credit = Credit(float(pairs.sum()), float(pairs.sum()), len(truth), len(found))
    for row in np.flatnonzero(free_truth):
        parts = lies_on[row] & free_found
        count = int(parts.sum())
        if (rivals[row].sum() if icdar else count) > 1 and of_truth[row, parts].sum() >= _RECALL:
            credit += Credit(1, 1) if count == 1 else Credit(_SCATTER, _SCATTER * count, splits=1)
            free_truth[row] = free_found[parts] = False
    for column in np.flatnonzero(free_found):
        parts = covers[:, column] & free_truth
        count = int(parts.sum())
        if of_found[parts, column].sum() >= _PRECISION:
            weight = 1.0 if icdar or count == 1 else _SCATTER
            credit += Credit(weight * count, weight, merges=int(count > 1))
            free_truth[parts] = False
    return credit


def _areas(boxes: Array) -> Array:
    return np.asarray(np.maximum(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1), 1e-9))


def _shared(a: Array, b: Array) -> Array:
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    return np.asarray(np.prod(np.maximum(sides, 0), axis=2))
