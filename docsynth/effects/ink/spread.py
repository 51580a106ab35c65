"""Ink squeezed out from under the type: bolder strokes, filled corners and rough edges."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import Tiling, bank, levels

_FURTHEST = 0.036  # ems of the body type; more would close its letters
_MOST_GAIN = 3  # which moves a blurred edge outwards by just under the blur's deviation


@dataclass(frozen=True)
class Spread(Effect):
    stage = "ink"
    reach: Annotated[float, Field(ge=0.1, le=1.5)]
    weight: Fraction
    roughness: Fraction

    @property
    def spread(self) -> float:
        return self.reach

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        reach = min(self.reach, _FURTHEST * canvas.em)
        sigma = reach * canvas.unit
        step = 255 / _MOST_GAIN
        tile = levels(bank(2.5, 45, 0.9), 0.55 * step * self.roughness, step * (0.9 + self.weight))
        gain = Tiling(tile, (0.35 + 0.5 * reach) * canvas.unit, rng)
        size = 2 * max(1, round(1.6 * sigma)) + 1
        sharpness = max(1.2, 1.9 * sigma)
        for layer in canvas.plates:
            ink = cv2.GaussianBlur(layer.coverage, (size, size), sigma)
            cv2.multiply(ink, gain[layer.window], ink, 1 / step)
            cv2.max(layer.coverage, levels(ink, sharpness, 128 * (1 - sharpness)), layer.coverage)
