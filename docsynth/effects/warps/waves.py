"""Paper that has cockled, so that its lines rise and fall."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Fraction, Warp


@dataclass(frozen=True)
class Waves(Warp):
    height: Annotated[float, Field(ge=0, le=5)]
    length: Annotated[float, Field(ge=250, le=2000)]
    phase: Fraction

    def move(self, points: Array, canvas: Canvas) -> Array:
        centre = np.array(canvas.sheet.centre, points.dtype)
        x, y = ((points - centre) * (math.tau / self.length / canvas.unit)).T
        phase = math.tau * self.phase
        # Two waves that cross, so that neighbouring lines differ and no pattern repeats.
        rise = 0.7 * np.sin(x + 0.4 * y + phase) + 0.3 * np.sin(1.5 * x - 0.7 * y + 5 * phase)
        sway = 0.4 * np.sin(0.8 * y + 3 * phase)
        moved: Array = points + np.array([sway, rise]).T * (self.height * canvas.unit)
        return moved
