"""JPEG compression. When every page has it, it is simply how the image file is encoded."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.render.canvas import Canvas
from docsynth.render.paint import through_jpeg
from docsynth.render.stages import Effect
from docsynth.render.unreadable import jpeg_blur


@dataclass(frozen=True)
class Jpeg(Effect):
    stage = "file"
    quality: Annotated[int, Field(ge=5, le=100)]

    def blur_deviation(self, canvas: Canvas) -> float:
        return jpeg_blur(self.quality)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        canvas.pixels = through_jpeg(canvas.pixels, self.quality)
