"""A page's warps as one field, which moves points and resamples pixels in step."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Point, subdivide
from docsynth.geometry.perspective import between_centres, homography
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Warp

_STRIP = 16  # rows of cells resampled at once, so that their coordinates stay in the processor's cache
_ROWS = 4  # of grey pixels that are moved as one
_UNSEEN = 0.12  # pixels by which that may misplace any of them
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
        self._cell = _ROWS * max(1, int(math.sqrt(size.max() / 8) / _ROWS))
        moved = self(self._outline(canvas.content))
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

    @cached_property
    def seen(self) -> Box:
        """The whole pixels that the image is made from. Some lie beyond its edges before the warps."""
        xs, ys = self._sources(self._outline(Box(0, 0, *self._canvas.size).inset(-_ROWS - 1))).T
        return Box(math.floor(xs.min()), math.floor(ys.min()), math.ceil(xs.max()), math.ceil(ys.max()))

    def resample(self, pixels: Pixels, origin: Point, border: int) -> Pixels:
        """The image, from pixels whose top left corner is at `origin`. `border` is an OpenCV border type."""
        # OpenCV is several times as slow if it has to make up the border as it goes.
        given = Box.at(*origin, *pixels.shape[1::-1])
        needed = Box.union([given, self.seen])
        if needed != given:
            left, top, right, bottom = np.abs(np.subtract(needed, given)).astype(int).tolist()
            pixels = cv2.copyMakeBorder(pixels, top, bottom, left, right, border)
        return self._bent(pixels, needed[:2]) if self.bends else self._projected(pixels, needed[:2])

    def _outline(self, box: Box) -> Array:
        """Enough points round a box to follow its edges through the warps."""
        return subdivide(np.array(box.corners, float), np.array([4]), np.array([True]), self._cell)[0]

    def _projected(self, pixels: Pixels, origin: Point) -> Pixels:
        """Warps that bend no line come to one matrix."""
        size = self._canvas.size
        corners = self._sources(np.array(Box(0, 0, *size).corners, float))
        matrix = between_centres(homography(size, corners - origin))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if np.abs(matrix[2, :2]) @ size * max(size) < _TOLERANCE:  # no perspective
            return cv2.warpAffine(pixels, matrix[:2], size, flags=flags)
        return cv2.warpPerspective(pixels, matrix, size, flags=flags)

    def _bent(self, pixels: Pixels, origin: Point) -> Pixels:
        """OpenCV resamples four channels as fast as one, and twice as fast as three.

        So colour gets a fourth, and the channels of a grey image are four rows, if those move alike.
        """
        width, height = self._canvas.size
        cell = self._cell
        colour = pixels.ndim == 3
        rows = _ROWS if not colour and self._rows_move_alike() else 1
        if colour:
            packed = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
        else:
            packed = cv2.merge([pixels[row:][: len(pixels) - rows + 1] for row in range(rows)])
        mesh = self._mesh - np.add(origin, (0.5, rows / 2), dtype=np.float32)[:, None, None]
        image = np.empty((height + -height % rows, width, *pixels.shape[2:]), np.uint8)
        for first in range(0, math.ceil(height / cell), _STRIP):
            strip = image[first * cell : (first + _STRIP) * cell]
            inside = slice(cell // rows, (cell + len(strip)) // rows), slice(cell, cell + width)
            nodes = mesh[:, first : first + _STRIP + 2]
            xs, ys = (cv2.resize(axis, None, fx=cell, fy=cell / rows)[inside] for axis in nodes)
            moved = cv2.remap(packed, xs, ys, cv2.INTER_LINEAR)
            if colour:
                cv2.cvtColor(moved, cv2.COLOR_RGBA2RGB, strip)
            else:
                cv2.split(moved, [strip[row::rows] for row in range(rows)])
        return image[:height]

    def _rows_move_alike(self) -> bool:
        across, down = np.diff(self._mesh, axis=1) / self._cell  # from each row of pixels to the next
        return bool(np.hypot(across, down - 1).max() * (_ROWS - 1) / 2 < _UNSEEN)

    @cached_property
    def _mesh(self) -> Array:
        """The x and the y that each node of a mesh over the image comes from."""
        cell = self._cell
        across, down = (
            np.arange(-cell / 2, end + 1.5 * cell, cell, dtype=np.float32) for end in self._canvas.size
        )
        nodes = np.stack(np.meshgrid(across, down))
        return self._sources(nodes.reshape(2, -1).T).T.reshape(nodes.shape)

    def _sources(self, targets: Array) -> Array:
        """The points that end up at these, found by fixed-point iteration."""
        sources = targets.copy("F")
        for _ in range(_MOST_STEPS):
            miss = targets - self(sources)
            sources += miss
            if np.abs(miss).max() < _TOLERANCE:
                break
        return sources
