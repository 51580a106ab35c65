"""Blots of the page's own ink, with their splashes and smears. Large ones keep clear of labels."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.wear.places import clear_place, random_places
from docsynth.geometry import Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.paint import dye, filled, multiply
from docsynth.render.stages import Effect
from docsynth.render.textures import blob, levels, patch

_INK = (45, 34, 26)
_HARMLESS = 0.6  # ems; a smaller blot hides no more than a letter
_ROOM = 3  # the side of a blot's box, in its own sizes


@dataclass(frozen=True)
class Blots(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=1, le=30)]
    size: Annotated[float, Field(ge=2, le=80)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        body = canvas.layout.body
        made = False
        for size in self.size * rng.uniform(0.2, 1, self.count):
            side = round(_ROOM * size * canvas.unit) + 2
            if size < _HARMLESS * canvas.em:
                place = next(iter(random_places(canvas, side, side, rng)), None)
            else:
                place = clear_place(canvas, side, side, rng)
            blot = _blot(side, rng)
            if place:
                canvas.in_colour()
                dye(canvas.window(place), blot, body.colour if body else _INK)
                made = True
        return made


def _blot(side: int, rng: np.random.Generator) -> Pixels:
    outline = 0.5 + blob(rng, rng.uniform(0.08, 0.35)) * rng.uniform(0.6, 1, 2) / (2 * _ROOM)
    blot = filled(outline * side, side, side)
    for centre in rng.normal(0.5, 0.16, (rng.integers(6), 2)):
        np.maximum(
            blot, filled((centre + blob(rng, 0.15) * rng.uniform(0.008, 0.035)) * side, side, side), out=blot
        )
    if rng.random() < 0.35:  # a sleeve went over it
        dragged = cv2.convexHull(np.array([*outline, *(outline + rng.uniform(-0.25, 0.25, 2))], np.float32))[
            :, 0
        ]
        smear = cv2.GaussianBlur(filled(dragged * side, side, side), (0, 0), side / 35)
        blot = np.maximum(blot, smear // 3)
    return multiply(blot, levels(patch(rng, 80, 80, (side, side)), 28, rng.uniform(110, 255)))
