"""A camera that moved while its shutter was open."""

import math
from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect


@dataclass(frozen=True)
class MotionBlur(Effect):
    length: Annotated[float, Field(ge=1, le=20)]
    angle: Annotated[float, Field(ge=0, le=180)]

    def blur_deviation(self, canvas: Canvas) -> float:
        return self.length * canvas.unit / math.sqrt(12)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        half = self.length * canvas.unit / 2
        steps = np.arange(-math.ceil(half), math.ceil(half) + 1, dtype=np.float32)
        cos = math.cos(math.radians(self.angle))
        sin = math.sin(math.radians(self.angle))
        along = np.abs(steps * cos + steps[:, None] * sin)
        beside = np.abs(steps * sin - steps[:, None] * cos)
        kernel = np.clip(half + 0.5 - along, 0, 1) * np.clip(1 - beside, 0, 1)
        canvas.pixels = cv2.filter2D(canvas.pixels, -1, kernel / kernel.sum())
