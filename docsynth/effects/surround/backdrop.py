"""What the scanner sees round the page: a black, grey or white bed, or a desk."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.surround.beds import bed
from docsynth.geometry import Box, Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, rim, shaded
from docsynth.render.stages import Effect
from docsynth.render.textures import levels


@dataclass(frozen=True)
class Surround(Effect):
    stage = "surround"
    bed: Literal["dark", "grey", "light", "wood", "cloth", "felt"]
    width: Annotated[float, Field(ge=0, le=250)]
    balance: Annotated[float, Field(ge=-1, le=1)]
    loose: bool

    @property
    def margins(self) -> Box:
        width = self.width
        balance = self.balance
        return Box(
            width if self.loose else 0,
            width * (1 - balance),
            width * (1 + balance / 2),
            width * (1 + balance),
        )

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        colour, shading, weave = bed(self.bed, canvas, rng)
        across, down = _in_shadow(canvas, rng)
        strength = rng.uniform(0.15, 0.5)
        for rows, columns in rim(canvas.sheet.inset(canvas.paper.worn), *canvas.size):
            tones = cv2.addWeighted(shading[rows, columns], 1, weave[rows, columns], 1, -128)
            darken(tones, levels(np.minimum.outer(down[rows], across[columns]), -strength, 255))
            area = canvas.pixels[rows, columns]
            area[:] = shaded(tones, colour, area)


def _in_shadow(canvas: Canvas, rng: np.random.Generator) -> tuple[Pixels, Pixels]:
    """How deep each column and each row lies in the book's shadow."""
    drop = rng.normal(0, 2.5, 2) * canvas.unit
    softness = rng.uniform(1, 4) * canvas.unit
    left, top, right, bottom = canvas.surroundings.book.shifted(*drop)

    def depths(count: int, start: float, end: float) -> Pixels:
        inside = np.minimum(np.arange(count) - start, end - np.arange(count))
        return levels(np.tanh(inside / softness)[None], 127, 127).ravel()

    return depths(canvas.width, left, right), depths(canvas.height, top, bottom)
