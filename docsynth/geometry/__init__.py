"""Boxes and polygons. The origin is the top-left corner; right and bottom edges are exclusive."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
Polygon = list[list[float]]
"""Points as `[x, y]`, the way JSON holds them. A baseline is one too, left open."""
Array = NDArray[Any]
Pixels = NDArray[Any]
"""A uint8 image: H x W x 3 in RGB order, or H x W when grey."""
SHIFT = 4
"""The bits after the point in `fixed_point`, which OpenCV's drawing functions take as `shift`."""


class Box(NamedTuple):
    """An upright rectangle, by its four edges in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, left: float, top: float, width: float, height: float) -> "Box":
        return cls(left, top, left + width, top + height)

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, points: Iterable[Sequence[float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def union(cls, boxes: Iterable[Sequence[float]]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def point(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and the height."""
        return self.left + across * self.width, self.top + down * self.height

    def part(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """The box between these fractions of the width and the height."""
        return Box(*self.point(left, top), *self.point(right, bottom))

    def inset(self, across: float, down: float | None = None) -> "Box":
        """The box made smaller by this much on each side; negative values make it larger."""
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """The box with this much taken off each named side."""
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def below(self, y: float) -> "Box":
        return Box(self.left, y, self.right, self.bottom)

    def above(self, y: float) -> "Box":
        return Box(self.left, self.top, self.right, y)

    def shifted(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def scaled(self, factor: float) -> "Box":
        return Box(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)

    def mirrored(self) -> "Box":
        """The box in a mirror, where a right-to-left page reads like any other."""
        return Box(-self.right, self.top, -self.left, self.bottom)

    def fit(self, aspect: float, across: float = 0.5, down: float = 0.5) -> "Box":
        """The largest box of this aspect inside, at these fractions of the spare room."""
        width = min(self.width, self.height * aspect)
        height = width / aspect
        left = self.left + (self.width - width) * across
        top = self.top + (self.height - height) * down
        return Box.at(left, top, width, height)

    def columns(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """The box cut into so many equal columns, or into columns of these relative widths."""
        spans = _divide(self.left, self.right, weights, gap)
        return [Box(left, self.top, right, self.bottom) for left, right in spans]

    def rows(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """The box cut into so many equal rows, or into rows of these relative heights."""
        spans = _divide(self.top, self.bottom, weights, gap)
        return [Box(self.left, top, self.right, bottom) for top, bottom in spans]

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def fraction_in(self, other: "Box") -> float:
        """How much of its area lies in the other box."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down / (self.width * self.height) if min(across, down) > 0 else 0.0

    def window(self, width: int, height: int) -> tuple[slice, slice]:
        """The rows and columns of an image whose pixel centres lie inside."""
        left, top, right, bottom = [int(edge + 0.5) if edge > 0 else 0 for edge in self]
        return slice(min(top, height), min(bottom, height)), slice(min(left, width), min(right, width))


def _divide(start: float, end: float, weights: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * weights if isinstance(weights, int) else weights
    unit = (end - start - gap * (len(weights) - 1)) / sum(weights)
    starts = accumulate((weight * unit + gap for weight in weights), initial=start)
    return [(low, low + weight * unit) for low, weight in zip(starts, weights, strict=False)]


def upright_box(polygon: Sequence[Sequence[float]]) -> Box | None:
    """The polygon as a Box, if it is one."""
    if len(polygon) == 4:
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = polygon
        if (ay == by and bx == cx and cy == dy and dx == ax) or (
            ax == bx and by == cy and cx == dx and dy == ay
        ):
            return Box(min(ax, cx), min(ay, cy), max(ax, cx), max(ay, cy))
    return None


def quads(boxes: Array) -> Array:
    """The corners of N x 4 boxes as N x 4 x 2, clockwise from the top left."""
    return boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)


def grown(points: Array, counts: Array, by: float) -> Array:
    """Clockwise polygons with each edge moved outwards. They lie end to end, with `counts` points each."""
    ends = counts.cumsum()
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = ends - counts
    edges = points[following] - points
    after = edges[:, ::-1] * (1, -1) / np.hypot(*edges.T)[:, None]  # the normal of each point's next edge
    before = np.empty_like(after)
    before[following] = after
    mitres = (before + after) / np.maximum(1 + (before * after).sum(1, keepdims=True), 0.5)
    return np.asarray(points + by * mitres)


def fixed_point(points: ArrayLike, snap: Callable[[Array], Array] = np.rint) -> Array:
    """Points as OpenCV draws them: in fixed point, and counted from the centre of the first pixel."""
    return snap((np.asarray(points) - 0.5) * (1 << SHIFT)).astype(np.int32)


def subdivide(points: Array, counts: Array, closed: Array, longest: float) -> tuple[Array, Array]:
    """Cut the edges of many paths into pieces of at most `longest`, so that they can bend.

    The paths lie end to end in `points`, with `counts` points each. Returns both anew.
    """
    ends = counts.cumsum()
    starts = ends - counts
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = np.where(closed, starts, ends - 1)
    edges = points[following] - points
    pieces = np.maximum(np.ceil(np.hypot(*edges.T) / longest), 1).astype(np.intp)
    edge = np.repeat(np.arange(len(points)), pieces)
    along = (np.arange(len(edge)) - (pieces.cumsum() - pieces)[edge]) / pieces[edge]
    return points[edge] + edges[edge] * along[:, None], np.add.reduceat(pieces, starts)
