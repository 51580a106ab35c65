"""The unsharp mask of scanning software, which rings round letters and brings out the paper's grain."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect


@dataclass(frozen=True)
class Sharpen(Effect):
    radius: Annotated[float, Field(gt=0, le=5)]
    amount: Annotated[float, Field(ge=0, le=3)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        size = 2 * max(1, round(self.radius * canvas.unit)) + 1
        soft = cv2.blur(canvas.pixels, (size, size))
        canvas.pixels = cv2.addWeighted(canvas.pixels, 1 + self.amount, soft, -self.amount, 0)
