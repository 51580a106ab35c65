"""Whether the scan is in colour, grey, or black and white."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Box, Pixels, Point, Polygon
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect

_CELL = 2.5  # canvas units in a cell of the threshold
_FAINTEST = 0.4  # of a line's clearest contrast; anything less is grain or show-through


@dataclass(frozen=True)
class ColourMode(Effect):
    stage = "file"
    mode: Literal["colour", "grey", "bitonal"]
    threshold: Annotated[float, Field(ge=0.58, le=0.8)]
    smooth: bool

    @property
    def greyscale(self) -> bool:
        return self.mode != "colour"

    @property
    def makes_bitonal(self) -> bool:
        return self.mode == "bitonal"

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        if not self.makes_bitonal:
            return
        canvas.pixels = cv2.compare(canvas.pixels, self._thresholds(canvas), cv2.CMP_GT)
        if self.smooth:
            canvas.pixels = cv2.GaussianBlur(canvas.pixels, (3, 3), 0.55)

    def _thresholds(self, canvas: Canvas) -> Pixels:
        """One threshold for the whole page, but between the local ink and paper wherever there is a label."""
        step = max(1, round(_CELL * canvas.unit))
        block = np.ones((step, step), np.uint8)
        near = np.ones((5, 15), np.uint8)  # wider than a word space
        size = max(1, canvas.width // step), max(1, canvas.height // step)

        def nearby(extreme: Callable[[Pixels, Pixels], Pixels]) -> Pixels:
            cells = cv2.resize(extreme(canvas.pixels, block), size, interpolation=cv2.INTER_NEAREST_EXACT)
            return extreme(cells, near)

        darkest = nearby(cv2.erode)
        lightest = nearby(cv2.dilate)
        # As a ratio, which a shadow does not change; but on a dark ground, noise must not count.
        contrast = cv2.divide(lightest - darkest, np.maximum(lightest, 128), scale=255)
        needed = np.full_like(contrast, 255)
        shrink = np.divide(size, canvas.size)
        for rings, words in _labelled(canvas):
            cells = [np.multiply(ring, shrink).astype(np.int32) for ring in rings]
            x, y, width, height = cv2.boundingRect(cells[0])
            clearest = float(contrast[y : y + height, x : x + width].max(initial=0))
            if words:  # a black speck in a line must not cost it its faintest word
                columns, rows = np.minimum(np.multiply(words, shrink), np.subtract(size, 1)).astype(int).T
                clearest = min(clearest, 2 * float(contrast[rows, columns].min()))
            cv2.fillPoly(needed, cells, (max(_FAINTEST * clearest, 16),))
        local = contrast > cv2.erode(needed, near[:3, :3])
        paper = np.median(lightest[::4, ::4][local[::4, ::4]]) if local[::4, ::4].any() else lightest.max()
        between = cv2.addWeighted(darkest, 1 - self.threshold, lightest, self.threshold, 0)
        overall = np.uint8(paper * (0.15 + 0.75 * self.threshold))
        return cv2.resize(np.where(local, between, overall), canvas.size)


def _labelled(canvas: Canvas) -> Iterator[tuple[list[Polygon], list[Point]]]:
    """The outline of each line, with the middles of its words; and those of each region that has no lines."""
    for region in canvas.regions:
        if not region.lines:
            yield [region.polygon, *region.holes], []
        for line in region.lines:
            yield [line.polygon], [Box.around(word.polygon).centre for word in line.words]
