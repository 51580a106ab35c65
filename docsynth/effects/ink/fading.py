"""Ink that has faded, all over or in broad patches."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import clouds, levels


@dataclass(frozen=True)
class Fading(Effect):
    stage = "ink"
    strength: Annotated[float, Field(ge=0, le=0.7)]
    patchiness: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        loss = levels(
            clouds(canvas, rng, rng.uniform(1.5, 6)), 80 * self.patchiness, 255 - 150 * self.patchiness
        )
        loss = cv2.resize(loss, canvas.size)
        for layer in canvas.plates:
            layer.weaken(loss[layer.window], self.strength)
