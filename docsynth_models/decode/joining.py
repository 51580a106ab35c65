"""Joining the pieces of a boxed line that fell apart at its word spaces, as large or faint type does."""

from dataclasses import replace

import numpy as np
import shapely

from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Line

_LEVEL = 0.7  # the fraction of the taller piece's height that the two share
_NARROWEST = 0.5  # of its height: a narrower piece may be a line that runs upwards
_UPRIGHT = 0.7  # the fraction of its box that a piece fills, unless it is slanted


def joined(lines: list[Line], max_space: float) -> list[Line]:
    """The lines, with level ones made one where less than `max_space` line heights lie between them."""
    if len(lines) < 2 or not max_space:
        return lines
    chains = [[line] for line in lines]
    first = list(range(len(lines)))
    for before, after in _neighbours(lines, max_space):
        if first[after] == after:
            first[after] = first[before]
            chains[first[before]].append(chains[after].pop())
    return [_merged(chain) for chain in chains if chain]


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
