"""Stains: water that crept in from an edge and left a tide line, and soft smudges."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Box
from docsynth.render.canvas import TINT_CELL, Canvas
from docsynth.render.paint import dye
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, patch

_WATER = (178, 138, 84)
_GRIME = (140, 122, 98)


@dataclass(frozen=True)
class Stains(Effect):
    stage = "paper"
    count: Annotated[int, Field(ge=1, le=12)]
    size: Annotated[float, Field(ge=10, le=800)]
    strength: Fraction
    water: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        columns, rows = canvas.cells
        for _ in range(self.count):
            wet = rng.random() < self.water
            centre = rng.random(2)
            if wet:
                centre[rng.integers(2)] = rng.integers(2)
            radii = self.size / TINT_CELL * rng.uniform(0.35, 1, 2) * (1 if wet else 0.35)
            x, y = centre * (columns, rows)
            window = Box.centred(x, y, *3.6 * radii).window(columns, rows)
            down, across = (np.arange(part.start, part.stop, dtype=np.float32) for part in window)
            if not len(down) or not len(across):
                continue
            distance = np.hypot((across - x) / radii[0], (down[:, None] - y) / radii[1], dtype=np.float32)
            cloud = patch(rng, 90, 90, (len(across), len(down)))
            if wet:
                depth = (1 - distance + 0.13 * cloud) * float(radii.mean())  # in cells, from the tide line
                inside = np.maximum(depth, 0)
                amount = np.minimum(inside, 1) * (
                    0.28 + 0.3 * np.exp(-inside / 12) + 0.5 * np.exp(-inside / 2)
                )
            else:
                amount = np.exp(-2 * distance**2) * (0.75 + 0.3 * cloud)
            dye(canvas.tinted()[window], levels(amount, 255 * self.strength), _WATER if wet else _GRIME)
