"""Moving outlines from the sheet into the image, as the pixels were moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, TypeVar, cast

import numpy as np

from docsynth.geometry import Array, Point, Polygon, grown, subdivide

T = TypeVar("T")
_PIECES = 40  # into which an edge as long as the image is cut, so that it can bend


@dataclass(frozen=True, slots=True)
class Placement:
    """How the sheet's pixels become the image's."""

    width: int
    height: int
    offset: Point = (0, 0)
    warp: Callable[[Array], Array] | None = None
    """Moves points once the offset is added."""
    spread: float = 0.0
    """How many pixels ink may have crept beyond its glyphs."""
    bends: bool = True
    """Whether the warp bends straight edges, which then need points along them."""
    zoom: float = 1.0
    """By how much the warp shrinks the whole sheet."""

    def paths(self, paths: Array, closed: bool = True) -> list[Polygon]:
        """Moves N paths of M points each, given as N x M x 2."""
        if self.warp:
            return self._ragged(paths.reshape(-1, 2), [paths.shape[1]] * len(paths), closed)
        return self._on_page(paths + self.offset)

    def ring_groups(self, groups: Sequence[Sequence[Sequence[Point]]]) -> list[list[Polygon]]:
        """Moves polygons of any lengths, and gives them back in the same groups."""
        rings = [ring for group in groups for ring in group]
        if not rings:
            return []
        points = np.array([point for ring in rings for point in ring], float)
        moved = self._ragged(points, [len(ring) for ring in rings], closed=True)
        return _split(moved, [len(group) for group in groups])

    def ragged(self, paths: Sequence[Array], closed: bool = True, grow: float = 0.0) -> list[Polygon]:
        """Moves paths of any lengths. Clockwise polygons can first `grow` by so many pixels."""
        counts = [len(path) for path in paths]
        points = np.concatenate(paths)
        return self._ragged(grown(points, np.array(counts), grow) if grow else points, counts, closed)

    def _ragged(self, points: Array, counts: list[int], closed: bool) -> list[Polygon]:
        """Moves paths that lie end to end in `points`, with `counts` points each."""
        points = points + self.offset
        if self.warp and self.bends:
            longest = max(self.width, self.height) / _PIECES
            points, new_counts = subdivide(points, np.array(counts), np.full(len(counts), closed), longest)
            counts = new_counts.tolist()
        if self.warp:
            points = self.warp(points)
        return _split(self._on_page(points), counts)

    def _on_page(self, points: Array) -> list[Any]:
        """The points as nested lists, clipped to the image and rounded."""
        clipped = np.minimum(np.maximum(points, 0), (self.width, self.height))
        return cast("list[Any]", clipped.round(2).tolist())


def _split(items: list[T], counts: list[int]) -> list[list[T]]:
    return [items[start:end] for start, end in pairwise(accumulate(counts, initial=0))]
