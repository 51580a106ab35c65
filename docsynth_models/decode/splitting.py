"""Splitting a line that runs on across a gutter into the next column."""

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth_models.decode.maps import Maps
from docsynth_models.decode.tracing import Fragment

_END = 1.5  # x-heights at each end of a line, where the network is always unsure
_FLANK = 4  # times that: how far to each side of a gutter the columns are looked for
_GUTTER = 0.35  # the text above and below a gutter, as a fraction of that to its sides
_COLUMN_LINES = 2  # other lines on both sides, so that a lone short line makes no gutter
_BARE_BASELINE = 2  # the pixels that a line has in each column, at least, if it has no band
_NO_BLOCK = 0.3  # the probability of a text block, below which there is a gap in it
_SHORTEST = 3  # pixel columns


def split(fragment: Fragment, maps: Maps, min_bridge: float) -> list[Fragment]:
    """Splits where the network is unsure of the line while its neighbours, or its block, have a gap."""
    certainty = maps.along(maps.body, fragment)
    block = None
    if maps.blocks is not None:
        block = maps.along(maps.blocks, fragment)
        certainty = np.minimum(certainty, block)
    unsure = certainty < min_bridge
    end = int(_END * fragment.x_height) + 1
    if not unsure[end:-end].any():
        return [fragment]

    text = maps.neighbouring_text(fragment)
    flanks = _flanks(text, _FLANK * end)
    one_line = fragment.x_height if maps.has_band else _BARE_BASELINE
    gutter = unsure & (flanks >= _COLUMN_LINES * one_line) & (text < _GUTTER * flanks)
    if block is not None:
        gutter |= (block < _NO_BLOCK) & (_flanks(block, _FLANK * end) > 1 - _NO_BLOCK)
    spans = np.flatnonzero(np.diff(np.r_[True, gutter, True])).reshape(-1, 2)
    return [
        Fragment(fragment.xs[start:stop], fragment.ys[start:stop], fragment.x_height)
        for start, stop in spans
        if stop - start >= _SHORTEST
    ]


def _flanks(values: Array, reach: int) -> Array:
    """The lesser of the highest values within reach to the left and to the right."""
    row = values.astype(np.float32)[None]
    kernel = np.ones((1, reach), np.uint8)
    left, right = (cv2.dilate(row, kernel, anchor=(anchor, 0))[0] for anchor in (reach - 1, 0))
    return np.asarray(np.minimum(left, right))
