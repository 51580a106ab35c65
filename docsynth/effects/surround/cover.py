"""The book's board, standing out round its pages, rubbed pale along its edge."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from docsynth.geometry import Box, subdivide
from docsynth.layout.outlines import rounded
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, filled, multiply, rim, shaded
from docsynth.render.stages import Effect
from docsynth.render.textures import Tiling, bank, levels, stroke

_COLOURS = {
    "black": (42, 38, 34),
    "brown": (92, 60, 38),
    "red": (105, 42, 36),
    "green": (48, 66, 52),
    "vellum": (205, 188, 150),
}
_RUBBED = (168, 148, 116)


@dataclass(frozen=True)
class Cover(Effect):
    stage = "surround"
    bound = True
    colour: Literal["black", "brown", "red", "green", "vellum"]
    width: Annotated[float, Field(ge=2, le=60)]

    @property
    def margins(self) -> Box:
        return Box(0, 0.7 * self.width, self.width, 0.7 * self.width)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        unit = canvas.unit
        size = canvas.size
        past_spine = -canvas.width
        spine = canvas.layout.spine
        board = canvas.room.trim(left=past_spine * (spine == "left"), right=past_spine * (spine == "right"))
        edge = np.array(rounded(board.inset(unit), 7 * unit))
        edge, _ = subdivide(edge, np.array([len(edge)]), np.array([True]), 25 * unit)
        edge += rng.normal(0, 0.5 * unit, edge.shape)
        rubbed = np.zeros(size[::-1], np.uint8)
        stroke(rubbed, edge, rng.uniform(2, 6) * unit, closed=True)
        coverage = filled(edge, *size)
        leather = Tiling(levels(bank(2, 120, 1.1), rng.uniform(5, 20), 128), 0.8 * unit, rng)
        for window in rim(canvas.sheet.inset(canvas.paper.worn), *size, board):
            area = canvas.pixels[window]
            grain = leather[window]
            over = shaded(grain, _COLOURS[self.colour], area)
            blend(over, _RUBBED, multiply(rubbed[window], levels(grain, 4, -440)))
            blend(area, over, coverage[window])
