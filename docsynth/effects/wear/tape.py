"""Repairs: strips of yellowed tape, which may cross the text, and patches of new paper, which do not."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import WHITE, mix
from docsynth.effects.wear.places import clear_place
from docsynth.geometry import Array, Box, subdivide
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, dye, filled, overlap
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, stroke

_GLUE = (225, 185, 105)
_DIRT = (120, 100, 75)


@dataclass(frozen=True)
class Tape(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=1, le=8)]
    width: Annotated[float, Field(ge=10, le=120)]
    patches: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        canvas.in_colour()
        patches = rng.random() < self.patches
        age = rng.uniform(0.15, 0.8)
        for _ in range(self.count):
            outline = self._piece(canvas, rng.uniform(1, 3) if patches else rng.uniform(2, 9), rng)
            width, height = np.ceil(outline.max(0) + 2).astype(int).tolist()
            piece = filled(outline, width, height)
            edge = np.zeros_like(piece)
            stroke(edge, outline, canvas.unit, rng.uniform(40, 130), closed=True)
            place = clear_place(canvas, width, height, rng) if patches else None
            corner = place[:2] if place else _at_an_edge(canvas, width, height, rng)
            under, piece = overlap(canvas.pixels, piece, *corner)
            if place:
                blend(under, mix(WHITE, _GLUE, age / 4), piece)
            elif under.size:
                dye(under, levels(piece, age), _GLUE)
            dye(*overlap(canvas.pixels, edge, *corner), _DIRT)

    def _piece(self, canvas: Canvas, length: float, rng: np.random.Generator) -> Array:
        """The outline of a strip that is so many times as long as wide, beside the origin."""
        corners = np.array(Box(0, 0, length, 1).corners, float)
        outline, _ = subdivide(corners, np.array([4]), np.array([True]), 0.4)
        outline += rng.normal(0, 0.02, outline.shape)
        angle = rng.choice((0, 90)) + rng.normal(0, 4) if rng.random() < 0.8 else rng.uniform(0, 180)
        turn = cv2.getRotationMatrix2D((0, 0), angle, self.width * canvas.unit)
        outline = cv2.transform(outline[None], turn)[0]
        return np.asarray(outline - outline.min(0) + 2)


def _at_an_edge(canvas: Canvas, width: int, height: int, rng: np.random.Generator) -> tuple[float, float]:
    """The corner of a box that lies near an edge of the sheet, where tears begin."""
    x, y = rng.beta(0.3, 0.3, 2) * (canvas.width - 0.6 * width, canvas.height - 0.6 * height)
    return x - 0.2 * width, y - 0.2 * height
