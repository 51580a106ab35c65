"""A page that curves down into the binding, so that its lines bend and crowd near the spine."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Warp

_ROUNDING = 18  # canvas units over which the two pages' curves meet


@dataclass(frozen=True)
class Curl(Warp):
    reach: Annotated[float, Field(ge=60, le=400)]
    bow: Annotated[float, Field(ge=-25, le=25)]
    lift: Annotated[float, Field(ge=-15, le=15)]
    squeeze: Annotated[float, Field(ge=0, le=0.3)]

    def move(self, points: Array, canvas: Canvas) -> Array:
        sheet = canvas.sheet
        width = canvas.leaves[0].width
        unit = canvas.unit
        reach = self.reach * canvas.unit
        x = points[:, 0] - canvas.spine
        y = points[:, 1] - sheet.centre[1]
        sunk = np.exp((_ROUNDING * unit - np.sqrt(x * x + (_ROUNDING * unit) ** 2)) / reach)
        at_fore_edge = math.tanh(width / reach) / width  # which stays where it is
        lost = np.tanh(x / reach) - x * at_fore_edge
        drop = sunk * (y * (-2 * self.bow * unit / max(sheet.width, sheet.height)) - self.lift * unit)
        moved: Array = points + np.array([lost * (-self.squeeze * reach), drop]).T
        return moved
