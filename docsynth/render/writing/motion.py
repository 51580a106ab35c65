"""What a hand or a typewriter does to a straight ribbon."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.render.writing.ribbons import Ribbon


class Addition(NamedTuple):
    """Ink that is added to a run of the straight ribbon, as one more glyph."""

    run: int
    left: int
    top: int
    coverage: Pixels


@dataclass(slots=True)
class Motion:
    """Values at the columns or the nodes of a ribbon's mesh. Lengths are in pixels."""

    rows: Array
    """Of the mesh, in cells down from the ribbon's baseline."""
    x: Array
    y: Array
    """The point of the straight ribbon that comes to each node. `x` never falls along a row."""
    baseline: Array
    """The foot of the small letters at each column."""
    sizes: Array
    """How many times as high as the straight ones they are there."""
    widths: Array
    """Of a usual stroke at each node."""
    density: Array
    """Of the ink at each node, from 0 to 1."""
    rounding: float
    """The deviation of the blur by which strokes are rounded and widened."""
    blur: float = 0.0
    """The deviation of the blur that stays."""
    grain: float = 0.0
    nib: float = 0.0
    slant: float = 0.0
    """How far the stems go to the right for each pixel that they rise."""
    additions: list[Addition] = field(default_factory=list)


class Words(NamedTuple):
    """Where the words of a ribbon have moved to. A marker counts as one."""

    of_runs: Array
    """The word of each run."""
    reaches: Array
    """For each word, a box of the inked images that surely holds it."""


def straight_boxes(ribbon: Ribbon, additions: Sequence[Addition]) -> Array:
    """The boxes of the glyphs and then of the additions, before they are moved."""
    added = [Box.at(added.left, added.top, *added.coverage.shape[::-1]) for added in additions]
    return np.concatenate([ribbon.glyphs.glyph_boxes, np.array(added, np.intp).reshape(-1, 4)])


def mesh_rows(ribbon: Ribbon, top: float, bottom: float) -> Array:
    """The rows of cells that cover these heights, with room for strokes to widen."""
    room = ribbon.cell / 2 + 1.5
    return np.arange(math.floor((top - room) / ribbon.cell), math.ceil((bottom + room) / ribbon.cell))


def sloping(ribbon: Ribbon) -> Array:
    """The height of each column's straight baseline, if lines slope about the middles of their rooms."""
    middles = (ribbon.edges[:-1] + ribbon.edges[1:]) / 2
    return np.asarray((ribbon.columns - middles[ribbon.line_of]) * ribbon.slopes[ribbon.line_of], np.float32)
