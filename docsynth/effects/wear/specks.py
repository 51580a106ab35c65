"""Specks of dirt and stray ink."""

import math
from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import SHIFT, fixed_point
from docsynth.render.canvas import Canvas
from docsynth.render.paint import dye, overlap
from docsynth.render.stages import Effect

_TURNS = np.linspace(0, math.tau, 7, endpoint=False)
_DIRT = (45, 34, 24)


@dataclass(frozen=True)
class Specks(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=1, le=600)]
    size: Annotated[float, Field(ge=0.2, le=3)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        centres = rng.beta(0.7, 0.7, (self.count, 2)) * (canvas.width, canvas.height)  # more near the edges
        radii = np.minimum(rng.lognormal(-0.4, 0.6, self.count), 2.5) * self.size * canvas.unit
        corners = np.stack([np.cos(_TURNS), np.sin(_TURNS)], 1) * rng.uniform(0.4, 1.3, (self.count, 7, 2))
        opacities = rng.uniform(60, 240, self.count) * np.minimum(radii, 1)
        for (x, y), radius, shape, opacity in zip(centres, radii, corners, opacities, strict=True):
            half = math.ceil(1.3 * radius) + 1
            speck = np.zeros((2 * half + 1, 2 * half + 1), np.uint8)
            outline = fixed_point(shape * radius + half + 0.5, np.trunc)
            cv2.fillPoly(speck, [outline], (opacity,), cv2.LINE_AA, SHIFT)
            dye(*overlap(canvas.pixels, speck, x - half, y - half), _DIRT)
