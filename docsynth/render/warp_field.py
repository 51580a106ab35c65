"""A page's warps as one field, which moves points and resamples pixels in step."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Point, subdivide
from docsynth.render.canvas import Canvas
from docsynth.render.paint import between_centres, homography
from docsynth.render.stages import Warp

_STRIP = 14  # rows of cells resampled at once, so that their coordinates stay in the processor's cache
_CLEARANCE = 2  # pixels kept between labelled content and the image's edge
_MOST_STEPS = 80
_TOLERANCE = 0.03  # pixels


class WarpField:
    """The warps in turn, then just enough shrinking and shifting to keep all labels in the image."""

    def __init__(self, warps: Sequence[Warp], canvas: Canvas) -> None:
        """The canvas is the image before the warps. Only its geometry is used."""
        self._warps = warps
        self._canvas = canvas
        self.bends = any(warp.bends for warp in warps)
        self.zoom = 1.0
        self._shift = np.zeros(2)
        size = np.array([canvas.width, canvas.height])
        # The mesh errs by about a cell squared over the image's side; this keeps that near half a pixel.
        self._cell = int(math.sqrt(size.max() / 8))
        corners = np.array(canvas.content.corners, float)
        moved = self(subdivide(corners, np.array([4]), np.array([True]), self._cell)[0])
        low, high = moved.min(0), moved.max(0)
        self.zoom = min(1.0, *((size - 2 * _CLEARANCE) / np.maximum(high - low, 1)).tolist())
        centred = (low + high) / 2 * (1 - self.zoom)
        self._shift = np.clip(centred, _CLEARANCE - low * self.zoom, size - _CLEARANCE - high * self.zoom)

    def __call__(self, points: Array) -> Array:
        """Where these N x 2 points end up."""
        points = np.asfortranarray(points)  # numpy is several times as fast if all xs lie together
        for warp in self._warps:
            points = warp.move(points, self._canvas)
        return np.asarray(points * self.zoom + self._shift.astype(points.dtype))

    @property
    def seen(self) -> Box:
        """The whole pixels that end up in the image. Some lie beyond its edges before the warps."""
        if self.bends:
            xs, ys = ((axis[:-1, :-1] + axis[1:, 1:]) / 2 for axis in self._mesh)
        else:
            xs, ys = self._seen_corners.T
        return Box(math.floor(xs.min()), math.floor(ys.min()), math.ceil(xs.max()), math.ceil(ys.max()))

    def resample(self, pixels: Pixels, origin: Point, border: int) -> Pixels:
        """The image, from pixels whose top left corner is at `origin`. `border` is an OpenCV border type."""
        if self.bends:
            return self._bent(pixels, origin, border)
        size = self._canvas.size
        matrix = between_centres(homography(size, self._seen_corners - origin))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if np.abs(matrix[2, :2]) @ size * max(size) < _TOLERANCE:  # no perspective
            return cv2.warpAffine(pixels, matrix[:2], size, None, flags, border)
        return cv2.warpPerspective(pixels, matrix, size, None, flags, border)

    def _bent(self, pixels: Pixels, origin: Point, border: int) -> Pixels:
        cell = self._cell
        width, height = self._canvas.size
        image = np.empty((height, width, *pixels.shape[2:]), np.uint8)
        colour = pixels.ndim == 3
        if colour:  # OpenCV resamples four channels twice as fast as three
            pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
        mesh = [axis - start for axis, start in zip(self._mesh, origin, strict=True)]
        for row in range(0, math.ceil(height / cell), _STRIP):
            strip = image[row * cell : (row + _STRIP) * cell]
            inside = slice(cell, cell + len(strip)), slice(cell, cell + width)
            xs, ys = (
                cv2.resize(axis[row : row + _STRIP + 2], None, fx=cell, fy=cell)[inside] for axis in mesh
            )
            moved = cv2.remap(pixels, xs, ys, cv2.INTER_LINEAR, None if colour else strip, border)
            if colour:
                cv2.cvtColor(moved, cv2.COLOR_RGBA2RGB, strip)
        return image

    @cached_property
    def _seen_corners(self) -> Array:
        """Where the image's corners come from. They say all there is to say if no warp bends."""
        return self._sources(np.array(Box(0, 0, *self._canvas.size).corners, float))

    @cached_property
    def _mesh(self) -> tuple[Array, Array]:
        """Where each node of a mesh over the image comes from."""
        cell = self._cell
        across, down = (
            np.arange(-cell / 2, end + 1.5 * cell, cell, dtype=np.float32)
            for end in (self._canvas.width, self._canvas.height)
        )
        nodes = np.stack(np.meshgrid(across, down)).reshape(2, -1).T
        xs, ys = (self._sources(nodes) - 0.5).T.reshape(2, len(down), len(across))
        return xs, ys

    def _sources(self, targets: Array) -> Array:
        """The points that end up at these, found by fixed-point iteration."""
        sources = targets.copy("F")
        for _ in range(_MOST_STEPS):
            miss = targets - self(sources)
            sources += miss
            if np.abs(miss).max() < _TOLERANCE:
                break
        return sources
