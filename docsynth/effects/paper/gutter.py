"""The shadow where the page curves down into the binding."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.render.canvas import TINT_CELL, Canvas
from docsynth.render.paint import dye
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, wobble

_SHADOW = (22, 14, 6)


@dataclass(frozen=True)
class Gutter(Effect):
    stage = "paper"
    width: Annotated[float, Field(ge=3, le=200)]
    strength: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        columns, rows = canvas.cells
        reach = self.width / TINT_CELL * np.exp(0.2 * wobble(rng, rows, 0.6))[:, None]
        distance = np.arange(min(columns, math.ceil(5 * self.width / TINT_CELL)), dtype=np.float32)
        shadow = 0.55 * np.exp(-distance / reach) + 0.45 * np.exp(-5 * distance / reach)
        area = canvas.tinted()[:, :: canvas.outward][:, : len(distance)][:, :: canvas.outward]
        dye(area, levels(shadow[:, :: canvas.outward], 255 * self.strength), _SHADOW)
