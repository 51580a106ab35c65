"""A page that lay askew."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Warp


@dataclass(frozen=True)
class Skew(Warp):
    bends = False
    angle: Annotated[float, Field(ge=-15, le=15)]

    def move(self, points: Array, canvas: Canvas) -> Array:
        cos = math.cos(math.radians(self.angle))
        sin = math.sin(math.radians(self.angle))
        centre = np.array(canvas.sheet.centre, points.dtype)
        turn = np.array([[cos, -sin], [sin, cos]], points.dtype)
        moved: Array = (turn @ (points - centre).T).T + centre
        return moved
