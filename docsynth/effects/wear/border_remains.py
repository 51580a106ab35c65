"""What a scanner's software leaves of a black border when it erases it: wedges and scraps along the edges."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.colour import BLACK
from docsynth.geometry import Array, Box
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, filled
from docsynth.render.stages import Effect
from docsynth.render.textures import wobble

_POINTS = 40  # along a scrap
_SHORTEST = 0.012  # of the sheet's side
_FARTHEST = 0.06  # from the edge, likewise


@dataclass(frozen=True)
class BorderRemains(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=0, le=100)]
    thickness: Annotated[float, Field(ge=1, le=60)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        inset = rng.uniform(0, _FARTHEST)
        for _ in range(self.count):
            outline = self._scrap(canvas, inset, rng)
            box = Box.around(outline.tolist())
            rows, columns = box.window(canvas.width, canvas.height)
            under = canvas.pixels[rows, columns]
            if under.size and not canvas.taken_shares([box])[0]:
                blend(under, BLACK, filled(outline - (columns.start, rows.start), *under.shape[1::-1]))

    def _scrap(self, canvas: Canvas, inset: float, rng: np.random.Generator) -> Array:
        """The outline of a ragged wedge that lies along one side of the sheet."""
        sheet = canvas.sheet
        is_level = rng.random() < 0.65
        long, short = (sheet.width, sheet.height) if is_level else (sheet.height, sheet.width)
        length = long * _SHORTEST ** rng.random()
        along = rng.uniform(0, long - length) + np.linspace(0, length, _POINTS)
        edge = short * rng.choice([inset, 1 - inset]) + rng.normal(0, 0.015) * (along - along.mean())
        taper = np.linspace(rng.uniform(0.05, 1), rng.uniform(0.05, 1), _POINTS) + 0.2 * wobble(
            rng, _POINTS, 12
        )
        depth = self.thickness * canvas.unit * taper.clip(0.03) * rng.choice([-1, 1])
        outline = np.c_[np.r_[along, along[::-1]], np.r_[edge, (edge + depth)[::-1]]]
        return np.asarray((outline if is_level else outline[:, ::-1]) + sheet[:2])
