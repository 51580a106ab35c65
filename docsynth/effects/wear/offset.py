"""The brown mirror image that ink leaves on the page that faces it, or bleeds through to the next."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.wear.ghosts import ghost_strength, seep
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels


@dataclass(frozen=True)
class Offset(Effect):
    stage = "wear"
    strength: Annotated[float, Field(ge=0, le=0.6)]
    softness: Annotated[float, Field(ge=0.3, le=4)]
    patchiness: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        """The page's own ink stands in for that of the other page, so its pictures and rules show too."""
        if not canvas.plates:
            return False
        ink = canvas.ink()
        left, top, width, height = cv2.boundingRect(ink)
        if not width:
            return False
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 1), 1)
        ghost = cv2.warpAffine(
            cv2.flip(ink[top : top + height, left : left + width], 1), turn, (width, height)
        )
        ghost = cv2.blur(ghost, (round(self.softness * canvas.unit) + 1,) * 2)
        ghost = levels(ghost, ghost_strength(canvas, self.strength))
        x = canvas.width - left - width + rng.normal(0, 15) * canvas.unit
        y = top + rng.uniform(-60, 90) * canvas.unit
        seep(canvas, ghost, (x, y), self.patchiness, rng.uniform(0.5, 1), rng)
        return True
