"""An edge that is not ruler-straight: worn corners, fraying, and pieces torn away."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.stages import Effect
from docsynth.render.textures import wobble

_POINTS = 300  # along each side


@dataclass(frozen=True)
class TornEdges(Effect):
    stage = "paper"
    roughness: Annotated[float, Field(ge=0, le=6)]
    corners: Annotated[float, Field(ge=0, le=40)]
    tears: Annotated[int, Field(ge=0, le=12)]
    depth: Annotated[float, Field(ge=0, le=80)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        *left, right = (self._edge(canvas, outward, rng) for outward in canvas.outwards)
        canvas.paper.outline = np.concatenate([right, *(edge[::-1] for edge in left)])

    def _edge(self, canvas: Canvas, outward: int, rng: np.random.Generator) -> Array:
        """The edge of one page, from the head of the spine round to its foot."""
        sheet = canvas.sheet
        content = canvas.content.inset(-2 - 2 * canvas.unit)
        unit = canvas.unit
        along = np.linspace(0, 1, _POINTS)
        # How far the head, the fore-edge and the foot have each worn in, clockwise on a right-hand page.
        worn = (
            np.array([np.abs(wobble(rng, _POINTS, rng.uniform(1, 4)) + 1.5) for _ in range(3)])
            * self.roughness
        )
        for _ in range(self.tears):
            side = int(rng.integers(3))
            middle = np.clip(rng.uniform(-0.15, 1.15), 0, 1)
            depth = self.depth * rng.uniform(0.2, 1)
            half = depth * rng.uniform(0.5, 3) / 1000 + 0.004
            notch = np.maximum(1 - np.abs(along - middle) / half, 0)
            worn[side] += (
                notch * depth * np.abs(1 + 0.25 * wobble(rng, _POINTS, 10) + rng.normal(0, 0.07, _POINTS))
            )
        for side, from_corner in ((0, 1 - along), (2, along)):
            radius = self.corners * rng.uniform(0.3, 1) + 0.1
            worn[side] += radius * np.exp(-from_corner * 1600 / radius)
        fore_margin = sheet.right - content.right if outward > 0 else content.left
        free = np.maximum([[content.top], [fore_margin], [sheet.bottom - content.bottom]], 0)
        head, fore, foot = np.minimum(worn * unit, free)
        canvas.paper.worn = max(canvas.paper.worn, np.max([head, fore, foot]) + 2)
        right = canvas.leaves[0].width - fore
        bottom = sheet.bottom - foot
        xs = np.concatenate([along * right[0], right, along[::-1] * right[-1]])
        ys = np.concatenate([head, head[-1] + along * (bottom[0] - head[-1]), bottom])
        return np.stack([canvas.spine + outward * xs, ys], 1)
