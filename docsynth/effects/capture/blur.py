"""An image out of focus."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect


@dataclass(frozen=True)
class Blur(Effect):
    sigma: Annotated[float, Field(gt=0, le=5)]

    def blur_deviation(self, canvas: Canvas) -> float:
        return self.sigma * canvas.unit

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        sigma = self.blur_deviation(canvas)
        size = 2 * max(1, round(2 * sigma)) + 1
        canvas.pixels = cv2.GaussianBlur(canvas.pixels, (size, size), sigma)
