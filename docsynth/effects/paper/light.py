"""Uneven light: a falling-off to one side, and the soft shading of a sheet that does not lie flat."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken
from docsynth.render.stages import Effect
from docsynth.render.textures import levels


@dataclass(frozen=True)
class Light(Effect):
    stage = "paper"
    falloff: Annotated[float, Field(ge=0, le=0.6)]
    cockle: Annotated[float, Field(ge=0, le=0.3)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        across, down = (np.linspace(0, 1, 48) - rng.uniform(-0.2, 1.2) for _ in range(2))
        away = across**2 + down[:, None] ** 2
        ripples = cv2.resize(
            rng.random((rng.integers(5, 14), rng.integers(2, 6))), (48, 48), interpolation=cv2.INTER_CUBIC
        )
        shade = self.falloff * (away - away.min()) / np.ptp(away) + self.cockle * ripples
        darken(canvas.tinted(), cv2.resize(levels(shade, -255, 255), canvas.cells))
