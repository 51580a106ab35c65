"""The shadow where the page curves down into the binding."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Box
from docsynth.render.canvas import TINT_CELL, Canvas
from docsynth.render.paint import dye
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, stroke, wobble

_SHADOW = (22, 14, 6)
_POINTS = 24


@dataclass(frozen=True)
class Gutter(Effect):
    stage = "paper"
    width: Annotated[float, Field(ge=3, le=200)]
    strength: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        _, rows = canvas.cells
        from_spine = canvas.cells_from_spine.clip(0)
        near = np.flatnonzero(from_spine < 5 * self.width / TINT_CELL)
        columns = slice(near[0], near[-1] + 1)
        reach = self.width / TINT_CELL * np.exp(0.2 * wobble(rng, rows, 0.6))[:, None]
        if canvas.double:  # the light comes from one side
            reach = reach * np.exp(rng.normal(0, 0.5) * np.sign(near - near.mean())).clip(max=1.2)
        distance = from_spine[columns]
        shadow = 0.55 * np.exp(-distance / reach) + 0.45 * np.exp(-5 * distance / reach)
        dye(canvas.tinted()[:, columns], levels(shadow, 255 * self.strength), _SHADOW)
        if canvas.double:
            self._crease(canvas, rng)

    def _crease(self, canvas: Canvas, rng: np.random.Generator) -> None:
        """The dark line where two pages meet."""
        unit = canvas.unit
        strip = canvas.window(Box.centred(canvas.spine, canvas.height / 2, 14 * unit, canvas.height))
        crease = np.zeros(strip.shape[:2], np.uint8)
        xs = strip.shape[1] / 2 + 0.5 * unit * wobble(rng, _POINTS, 3)
        course = np.stack([xs, np.linspace(0, canvas.height, _POINTS)], 1)
        stroke(crease, course, unit * (0.8 + 8 * self.strength * rng.random() ** 3), rng.uniform(70, 255))
        dye(strip, crease, _SHADOW)
