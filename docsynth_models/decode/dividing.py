"""Dividing a predicted block that cannot be read in one go: it runs over a gutter, or round other text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations

import numpy as np

from docsynth.geometry import Array, Box

Indices = list[int]
"""Some of a page's lines, as rows of their deskewed boxes."""

_COLUMN_LINES = 3  # the fewest that make a column
# In line heights:
_NARROWEST = 3  # column
_COLUMN_TEXT = 21  # the least length of a column's lines together
_SLACK = 1  # by which neighbours' boxes may overlap


def at_gutters(stacks: list[Indices], boxes: Array) -> list[Indices]:
    """The lines of a block's stacks, in one part for each column and each run of lines across columns."""
    inside = [index for stack in stacks for index in stack]
    if (gutter := _gutter(stacks, boxes)) is None:
        return [inside]
    left, top, right, bottom = boxes[inside].T
    slack = _SLACK * np.median(bottom - top)
    crosses = (left < gutter - slack) & (right > gutter + slack)
    sides = np.where(crosses, 0, np.sign((left + right) / 2 - gutter))
    downwards = np.argsort(top + bottom)
    bands = np.empty(len(inside), int)
    bands[downwards] = np.r_[0, np.diff(crosses[downwards]).cumsum()]
    for band in np.unique(bands):
        if min(np.count_nonzero((bands == band) & (sides == side)) for side in (-1, 1)) < 2:
            sides[bands == band] = 0
    bands[downwards] = np.r_[0, np.diff(sides[downwards] == 0).cumsum()]
    parts = _grouped(inside, zip(bands, sides, strict=True))
    if len(parts) == 1:
        return parts
    return [column for part in parts for column in at_gutters([*_within(stacks, {*part})], boxes)]


def at_obstacles(inside: Indices, boxes: Array, blocks: Array, rules: Array) -> list[Indices]:
    """A block's lines, in bands that end at each rule between them and each other block among them."""
    _, tops, _, bottoms = boxes[inside].T
    height = np.median(bottoms - tops)
    core = Box.union(boxes[inside]).inset(2 * _SLACK * height, _SLACK * height / 2)

    def reaching(obstacles: Array) -> Array:
        left, top, right, bottom = obstacles.T
        across = np.minimum(right, core.right) - np.maximum(left, core.left)
        return np.asarray(obstacles[(across > _SLACK * height) & (top < core.bottom) & (bottom > core.top)])

    levels = reaching(rules)[:, 1::2].mean(1, keepdims=True)
    underlines = ((tops < levels) & (levels < bottoms)).any(1)
    cuts = np.sort(np.r_[levels[~underlines, 0], reaching(blocks)[:, 1::2].ravel()])
    return _grouped(inside, np.searchsorted(cuts, (tops + bottoms) / 2))


def _gutter(stacks: list[Indices], boxes: Array) -> float | None:
    """The x between the two stacks that stand side by side as columns for longest."""
    columns = []
    for stack in (stack for stack in stacks if len(stack) >= _COLUMN_LINES):
        width, height = np.median(boxes[stack, 2:] - boxes[stack, :2], axis=0)
        if width >= max(_NARROWEST, _COLUMN_TEXT / len(stack)) * height:
            columns.append(Box.union(boxes[stack]).inset(_SLACK * height))
    gutters = [
        (min(a.bottom, b.bottom) - max(a.top, b.top), (a.right + b.left) / 2)
        for a, b in permutations(columns, 2)
        if a.right < b.left and not any(a.right < c.centre[0] < b.left for c in columns)
    ]
    length, x = max(gutters, default=(0, 0))
    return x if length > 0 else None


def _within(stacks: list[Indices], part: set[int]) -> Iterator[Indices]:
    return filter(None, ([index for index in stack if index in part] for stack in stacks))


def _grouped(indices: Indices, keys: Iterable[object]) -> list[Indices]:
    groups = defaultdict(list)
    for index, key in zip(indices, keys, strict=True):
        groups[key].append(index)
    return [*groups.values()]
