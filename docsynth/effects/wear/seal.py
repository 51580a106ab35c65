"""A seal of wax, or the stain that one has left. It is background, and keeps clear of labels."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.wear.dies import cut_die
from docsynth.effects.wear.places import clear_place
from docsynth.render.canvas import Canvas
from docsynth.render.lettering import choices
from docsynth.render.paint import blend, dye, filled, multiply, resize, shaded
from docsynth.render.stages import Effect
from docsynth.render.textures import blob, levels, patch

_WAXES = {"red": (165, 45, 35), "black": (50, 45, 42), "brown": (125, 80, 45), "green": (60, 85, 60)}
_GREASE = (170, 130, 90)
_SIDE = 128  # pixels across its picture, before it is scaled


@dataclass(frozen=True)
class Seal(Effect):
    stage = "wear"
    colour: Literal["red", "black", "brown", "green"]
    size: Annotated[float, Field(ge=20, le=200)]
    lost: bool

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        side = max(2, round(self.size * canvas.unit))
        place = clear_place(canvas, side, side, rng)
        if not place:
            return False
        canvas.in_colour()
        area = canvas.window(place)
        wax = filled((0.5 + 0.36 * blob(rng, 0.08)) * _SIDE, _SIDE, _SIDE)
        soft = cv2.GaussianBlur(wax, (0, 0), _SIDE / 25)
        dye(area, resize(levels(soft, rng.uniform(0.3, 0.8)), side, side), _GREASE)

        die = cut_die("round", _SIDE // 2, 100, canvas.assets.fonts, choices(rng))
        relief = cv2.GaussianBlur(soft + np.pad(die, _SIDE // 4) / np.float32(5), (0, 0), 1)
        shading = levels(cv2.Sobel(relief, -1, 0, 1) + cv2.Sobel(relief, -1, 1, 0), 0.35, 128)
        if self.lost:  # all but some crumbs
            wax = multiply(wax, levels(patch(rng, 120, 120, (_SIDE, _SIDE)), 900, -700))
        blend(area, shaded(resize(shading, side, side), _WAXES[self.colour], area), resize(wax, side, side))
        return True
