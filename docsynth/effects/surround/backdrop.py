"""What the scanner sees round the page: black cloth, grey board or a white lid."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Box, Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, rim, shaded
from docsynth.render.stages import Effect
from docsynth.render.textures import bank, levels, patch, tiled

_LIGHTNESS = {"dark": (0.01, 0.22), "grey": (0.25, 0.65), "light": (0.86, 0.99)}
_COARSE = 96  # cells on each side of the shading


@dataclass(frozen=True)
class Surround(Effect):
    stage = "surround"
    bed: Literal["dark", "grey", "light"]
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
        lightness = rng.uniform(*_LIGHTNESS[self.bed])
        size = canvas.size
        colour = 255 * lightness + rng.normal(0, 1, 3) + np.array([3, 0, -4]) * rng.normal()
        red, green, blue = np.clip(colour, 0, 255).round().tolist()
        shading = levels(patch(rng, 60, 60, (_COARSE, _COARSE)), 1.5 + 6 * (1 - lightness), 128)
        shading = cv2.resize(shading, size)
        weave = tiled(levels(bank(2, 8), 1 + 9 * (1 - lightness) ** 3, 128), size, 0.7 * canvas.unit, rng)
        for window in rim(canvas.sheet.inset(canvas.paper.worn), *size):
            area = canvas.pixels[window]
            tones = cv2.addWeighted(shading[window], 1, weave[window], 1, -128)
            area[:] = shaded(tones, (red, green, blue), area)
        self._cast_shadow(canvas, rng)

    def _cast_shadow(self, canvas: Canvas, rng: np.random.Generator) -> None:
        book = canvas.surroundings.book
        drop = rng.normal(0, 2.5, 2) * canvas.unit
        softness = rng.uniform(1, 4) * canvas.unit
        left, top, right, bottom = book.shifted(*drop)

        def shadow(count: int, start: float, end: float) -> Pixels:
            inside = np.minimum(np.arange(count) - start, end - np.arange(count))
            return levels(np.tanh(inside / softness)[None], 127, 127).ravel()

        across = shadow(canvas.width, left, right)
        down = shadow(canvas.height, top, bottom)
        strength = rng.uniform(0.15, 0.5)
        for rows, columns in rim(canvas.sheet.inset(canvas.paper.worn), canvas.width, canvas.height):
            depth = np.minimum.outer(down[rows], across[columns])
            darken(canvas.pixels[rows, columns], levels(depth, -strength, 255))
