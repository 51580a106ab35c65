"""Joining the pieces of a boxed line that fell apart, as large, faint or thin type does."""

from dataclasses import replace

import numpy as np
import shapely

from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Line

_LEVEL = 0.7  # the fraction of the taller piece's height that the two share
_NARROWEST = 0.5  # of its height: a narrower piece may be a line that runs upwards
_UPRIGHT = 0.7  # the fraction of its box that a piece fills, unless it is slanted
_STUBBY = 2  # heights: a wider piece is no part of one character, nor of a line that runs upwards
_ALIGNED = 0.5  # the fraction of the wider piece's width that two stacked ones share
_SUNK = 0.1  # the fraction of the shorter one's height that they share, which two lines do not


def joined(lines: list[Line], max_space: float) -> list[Line]:
    """The lines, with level ones made one where less than `max_space` line heights lie between them.

    Narrow pieces that run into each other from above are made one first.
    """
    if len(lines) < 2 or not max_space:
        return lines
    lines = _chained(lines, _stacked(lines))
    return _chained(lines, _neighbours(lines, max_space))


def _chained(lines: list[Line], pairs: list[tuple[int, int]]) -> list[Line]:
    """The lines, with the second of each pair merged into the first."""
    chains = [[line] for line in lines]
    first = list(range(len(lines)))
    for before, after in pairs:
        if first[after] == after:
            first[after] = first[before]
            chains[first[before]].append(chains[after].pop())
    return [_merged(chain) for chain in chains if chain]


def _stacked(lines: list[Line]) -> list[tuple[int, int]]:
    """The pairs of narrow pieces that run into each other, as the halves of a "1" do, from top to bottom."""
    boxes = np.array([Box.around(line.polygon) for line in lines])
    starts, ends = boxes[:, :2], boxes[:, 2:]
    widths, heights = (ends - starts).T
    outlines = shapely.polygons([line.polygon for line in lines])
    a, b = shapely.STRtree(outlines).query(outlines, "intersects")
    across, down = (np.minimum(ends[a], ends[b]) - np.maximum(starts[a], starts[b])).T
    is_piece = widths < _STUBBY * heights
    is_aligned = across > _ALIGNED * np.maximum(widths[a], widths[b])
    is_sunk = down > _SUNK * np.minimum(heights[a], heights[b])
    tops = starts[:, 1]
    fits = is_piece[a] & is_piece[b] & is_aligned & is_sunk & (tops[a] < tops[b])
    return sorted(zip(a[fits].tolist(), b[fits].tolist(), strict=True), key=lambda pair: tops[pair[1]])


def _neighbours(lines: list[Line], max_space: float) -> list[tuple[int, int]]:
    """The pairs of pieces of which the second goes on from the first, from left to right."""
    boxes = np.array([Box.around(line.polygon) for line in lines])
    left, top, right, bottom = boxes.T
    widths, heights = right - left, bottom - top
    areas = shapely.area(shapely.polygons([line.polygon for line in lines]))
    is_piece = (widths > _NARROWEST * heights) & (areas > _UPRIGHT * widths * heights)
    reaches = shapely.box(left, top, right + max_space * heights, bottom)
    a, b = shapely.STRtree(shapely.box(*boxes.T)).query(reaches)
    shared = np.minimum(bottom[a], bottom[b]) - np.maximum(top[a], top[b])
    is_level = shared > _LEVEL * np.maximum(heights[a], heights[b])
    fits = is_piece[a] & is_piece[b] & is_level & (left[a] < left[b])
    return sorted(zip(a[fits].tolist(), b[fits].tolist(), strict=True), key=lambda pair: left[pair[1]])


def _merged(chain: list[Line]) -> Line:
    """One line round them all, with the label and score of the widest."""
    if len(chain) == 1:
        return chain[0]
    widest = max(chain, key=lambda line: Box.around(line.polygon).width)
    return replace(widest, polygon=corners(Box.around(point for line in chain for point in line.polygon)))
