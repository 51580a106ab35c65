"""A negative, as many films are: light writing on a dark page."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect


@dataclass(frozen=True)
class Negative(Effect):
    stage = "file"

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        canvas.pixels = cv2.bitwise_not(canvas.pixels)
