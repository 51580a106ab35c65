"""A page's warps as one mapping, which moves points and resamples pixels in step."""

from collections.abc import Sequence

import cv2
import numpy as np

from docsynth.effects.base import Canvas, Warp
from docsynth.geometry import Array, Box, Pixels, subdivide

_CELL = 16  # pixels between the nodes of the mesh
_CLEARANCE = 2  # pixels kept between labelled content and the image's edge
_MOST_STEPS, _TOLERANCE = 60, 0.02


class Mapping:
    """Ends by shrinking and shifting just enough to keep all labelled content in the image."""

    def __init__(self, warps: Sequence[Warp], canvas: Canvas) -> None:
        self._warps, self._canvas = warps, canvas
        self.zoom, self._shift = 1.0, np.zeros(2)
        size = np.array([canvas.width, canvas.height])
        edge, _ = subdivide(np.array(canvas.content.corners, float), np.array([4]), np.array([True]), _CELL)
        moved = self(edge)
        low, high = moved.min(0), moved.max(0)
        self.zoom = min(1.0, *((size - 2 * _CLEARANCE) / np.maximum(high - low, 1)).tolist())
        centred = (low + high) / 2 * (1 - self.zoom)
        self._shift = np.clip(centred, _CLEARANCE - low * self.zoom, size - _CLEARANCE - high * self.zoom)
        self._mesh = self._invert(Box(0, 0, canvas.width, canvas.height))

    def __call__(self, points: Array) -> Array:
        for warp in self._warps:
            points = warp.move(points, self._canvas)
        return points * self.zoom + self._shift

    def resample(self, pixels: Pixels) -> Pixels:
        height, width = pixels.shape[:2]
        inside = slice(_CELL, _CELL + height), slice(_CELL, _CELL + width)
        xs, ys = (cv2.resize(axis, None, fx=_CELL, fy=_CELL)[inside] for axis in self._mesh)
        return cv2.remap(pixels, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _invert(self, image: Box) -> tuple[Array, Array]:
        """Where each node of a mesh over the image comes from, found by fixed-point iteration."""
        across, down = (
            np.arange(-_CELL / 2, end + 1.5 * _CELL, _CELL) for end in (image.right, image.bottom)
        )
        targets = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        sources = targets.copy()
        for _ in range(_MOST_STEPS):
            miss = targets - self(sources)
            sources += miss
            if np.abs(miss).max() < _TOLERANCE:
                break
        xs, ys = (sources - 0.5).T.astype(np.float32, order="C").reshape(2, len(down), len(across))
        return xs, ys
