"""The larger leaf of an album that a letter is pasted on, or the guard that binds it in."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.effects.surround.leaves import cast_shadow, lay_leaf, other_paper, sheet_outline
from docsynth.geometry import Box
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect


@dataclass(frozen=True)
class Mount(Effect):
    stage = "surround"
    bound = True
    width: Annotated[float, Field(ge=5, le=300)]
    balance: Annotated[float, Field(ge=-1, le=1)]
    guard: bool

    @property
    def margins(self) -> Box:
        width = self.width
        return Box(
            width, width * (1 - self.balance), width * (1 + self.balance / 2), width * (1 + self.balance)
        )

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        room = canvas.room
        lay_leaf(canvas, np.array(room.corners), other_paper(canvas, rng), rng)
        if self.guard and not canvas.double:
            bound_edge = room.left if canvas.outward > 0 else room.right
            head, foot = (room if rng.random() < 0.5 else canvas.sheet)[1::2]
            strip = Box.around([(bound_edge, head), (canvas.spine + canvas.outward * canvas.unit, foot)])
            lay_leaf(canvas, np.array(strip.corners), other_paper(canvas, rng), rng)
        cast_shadow(canvas, sheet_outline(canvas), rng)
