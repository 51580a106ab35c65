"""Worn and broken type: small pieces of the letters that take no ink."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect
from docsynth.render.textures import Tiling, bank, levels

_LARGEST = 0.08  # ems of the body type; a larger gap could swallow a letter


@dataclass(frozen=True)
class BrokenType(Effect):
    stage = "ink"
    share: Annotated[float, Field(ge=0.001, le=0.2)]
    size: Annotated[float, Field(ge=0.5, le=3)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        tile = levels(bank(3, 9), 400, 128 + 400 * NormalDist().inv_cdf(self.share))
        size = min(self.size, _LARGEST * canvas.em) * canvas.unit
        holes = Tiling(tile, size / 3, rng)
        for layer in canvas.plates:
            cv2.subtract(layer.coverage, holes[layer.window], layer.coverage)
