"""An image that was made smaller, compressed and enlarged again, as in a video stream."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.paint import resize, through_jpeg
from docsynth.render.stages import Effect
from docsynth.render.unreadable import rescaling_blur

_METHODS = {"linear": cv2.INTER_LINEAR, "cubic": cv2.INTER_CUBIC, "nearest": cv2.INTER_NEAREST_EXACT}


@dataclass(frozen=True)
class Rescale(Effect):
    factor: Annotated[float, Field(ge=0.25, le=1)]
    method: Literal["linear", "cubic", "nearest"]
    quality: Annotated[int, Field(ge=5, le=100)]

    def blur_deviation(self, canvas: Canvas) -> float:
        return rescaling_blur(self.factor, self.quality)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        width, height = canvas.width, canvas.height
        small = resize(canvas.pixels, max(1, round(width * self.factor)), max(1, round(height * self.factor)))
        small = through_jpeg(small, self.quality)
        canvas.pixels = cv2.resize(small, (width, height), interpolation=_METHODS[self.method])
