"""Uneven inking: some letters print grey beside black ones, and solid areas are speckled."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect
from docsynth.render.textures import Tiling, bank, levels


@cache
def _starved() -> Pixels:
    return levels(0.75 * bank(1.5, 6) + 0.65 * bank(14, 70), 70, 80)


@dataclass(frozen=True)
class UnevenInking(Effect):
    stage = "ink"
    strength: Annotated[float, Field(ge=0, le=0.7)]
    size: Annotated[float, Field(ge=4, le=40)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        loss = Tiling(_starved(), self.size * canvas.unit / 20, rng)
        for layer in canvas.plates:
            layer.weaken(loss[layer.window], self.strength, typical=0.6)
