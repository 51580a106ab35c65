"""Sensor noise."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect

_TILE = 256
_SPREAD = 32  # the bank's standard deviation


@cache
def _bank() -> Array:
    """Cutting tiles from this is many times faster than drawing a number for each pixel."""
    normal = array_stream("noise").standard_normal((2 * _TILE, 6 * _TILE), np.float32)
    return np.asarray(np.clip(normal * _SPREAD + 128.5, 0, 255), np.uint8)


@dataclass(frozen=True)
class Noise(Effect):
    sigma: Annotated[float, Field(ge=0, le=25)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        values = canvas.pixels.reshape(canvas.height, -1)
        weight = self.sigma / _SPREAD
        for top in range(0, values.shape[0], _TILE):
            for left in range(0, values.shape[1], 3 * _TILE):
                tile = values[top : top + _TILE, left : left + 3 * _TILE]
                y, x = rng.integers(_TILE, size=2)
                noise = _bank()[y : y + tile.shape[0], x : x + tile.shape[1]]
                cv2.addWeighted(tile, 1, noise, weight, -128 * weight, dst=tile)
        canvas.pixels = values.reshape(canvas.pixels.shape)
