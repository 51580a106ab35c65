"""Folds across the sheet: a broken dark crease, with shade on one side."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, dye, overlap
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, patch, stroke, wobble

_POINTS = 48
_DIRT = (70, 56, 40)


@dataclass(frozen=True)
class Folds(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=1, le=4)]
    strength: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        """Folds the sheet across its middle, then down it, then across its quarters."""
        for upright, place in [(False, 0.5), (True, 0.5), (False, 0.25), (False, 0.75)][: self.count]:
            length, breadth = (canvas.height, canvas.width) if upright else (canvas.width, canvas.height)
            course = place + rng.normal(0, 0.02) + np.linspace(-1, 1, _POINTS) * rng.normal(0, 0.004)
            course += 0.0005 * wobble(rng, _POINTS, 5)
            first = int(course.min() * breadth - 3 * canvas.unit - 2)
            crease = np.zeros((math.ceil(np.ptp(course) * breadth + 6 * canvas.unit + 4), length), np.uint8)
            points = np.stack([np.linspace(0, length, _POINTS), course * breadth - first], 1)
            stroke(crease, points, 3 * canvas.unit, 50)
            stroke(crease, points, 0.9 * canvas.unit)
            breaks = patch(rng, 500, 4, crease.shape[::-1])
            darken(crease, levels(breaks, 55 * self.strength, 120 * self.strength))
            laid = (crease.T, first, 0) if upright else (crease, 0, first)
            dye(*overlap(canvas.pixels, *laid), _DIRT)

            columns, rows = canvas.cells
            along, across = (rows, columns) if upright else (columns, rows)
            middle = np.interp(np.linspace(0, _POINTS - 1, along), np.arange(_POINTS), course) * across
            beyond = (np.arange(across)[:, None] + 0.5 - middle).astype(np.float32) * int(rng.choice((1, -1)))
            shade = np.exp(np.where(beyond > 0, -beyond / 14, beyond).clip(-20))
            shade = shade * (1 + 0.3 * wobble(rng, along, 2))
            dye(canvas.tinted(), levels(shade.T if upright else shade, 36 * self.strength), _DIRT)
