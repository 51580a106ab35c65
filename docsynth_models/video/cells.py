"""Comparing the fine detail of two pictures, cell by cell."""

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels

_HALVINGS = 3  # a cell is 8 pixels wide
_DIFFERENT = 0.2  # of the energy of both cells, in their difference. Half the contrast is still the same
_NOISE = 2.0  # grey levels
_POINTER = 3  # cells across and down
_FEW = 4  # patches; more are the cells of a table or the labels of a chart


def detail_of(relief: Pixels) -> Array:
    """Softened, so that it hardly matters where between two pixels an edge lies."""
    return cv2.GaussianBlur(relief.astype(np.float32) - 128, (3, 3), 0)


def by_cell(values: Array) -> Array:
    """The mean of each cell."""
    for _ in range(_HALVINGS):
        values = cv2.resize(values, None, fx=0.5, fy=0.5)
    return values


def by_pixel(cells: Array, picture: Array) -> Pixels:
    """1 for each pixel of the picture that lies in one of the cells."""
    return cv2.resize(cells.view(np.uint8), picture.shape[::-1], interpolation=cv2.INTER_NEAREST)


def differ(detail: Array, other: Array) -> Array:
    excess = (detail - other) ** 2 - _DIFFERENT * (detail**2 + other**2)
    cells = by_cell(excess) > _NOISE**2
    cells[[0, -1]] = cells[:, [0, -1]] = False  # a shaking camera's rim comes and goes
    return cells


def grown(cells: Array, times: int = 1) -> Array:
    return cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8), iterations=times).view(bool)


def beyond_a_pointer(cells: Array) -> Array:
    """Those of the cells that lie in patches larger than a pointer; all, if the patches are many."""
    _, patches, sizes, _ = cv2.connectedComponentsWithStats(cells.view(np.uint8))
    is_large = sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) > _POINTER
    return cells if len(sizes) - 1 > _FEW else np.asarray(cells & is_large[np.asarray(patches)])
