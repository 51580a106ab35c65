"""A camera that was not square to the page."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Warp


@dataclass(frozen=True)
class Perspective(Warp):
    bends = False
    across: Annotated[float, Field(ge=-0.12, le=0.12)]
    down: Annotated[float, Field(ge=-0.12, le=0.12)]

    def move(self, points: Array, canvas: Canvas) -> Array:
        centre = np.array(canvas.sheet.centre, points.dtype)
        tilt = np.array([self.across, self.down], points.dtype) / max(canvas.width, canvas.height)
        offsets = points - centre
        moved: Array = offsets / (1 + offsets @ tilt)[:, None] + centre
        return moved
