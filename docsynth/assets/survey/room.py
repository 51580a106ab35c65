"""The largest free box among obstacles, found on a coarse grid."""

import numpy as np

from docsynth.geometry import Array, Box


def largest_box(blocked: Array, least_width: float, least_height: float) -> Box | None:
    """The largest box without a blocked cell, if any is large enough. Lengths are fractions of the grid."""
    rows, columns = blocked.shape
    best = None
    most = 0
    places = np.arange(columns)
    for top in range(rows):
        free = ~np.logical_or.accumulate(blocked[top:])  # from this row down to each later one
        widths = places - np.maximum.accumulate(np.where(free, -1, places), axis=1)  # that end at each cell
        heights = np.arange(1, len(free) + 1)[:, None]
        enough = (widths >= least_width * columns) & (heights >= least_height * rows)
        areas = np.where(enough, widths * (widths + columns) * heights, 0)  # width counts for a little more
        down, right = divmod(int(areas.argmax()), columns)
        if areas[down, right] > most:
            most = areas[down, right]
            left = right + 1 - int(widths[down, right])
            best = Box(left / columns, top / rows, (right + 1) / columns, (top + down + 1) / rows)
    return best
