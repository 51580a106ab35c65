"""The light of a reading room: a colour cast, and the soft shadow of whoever holds the camera."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Array
from docsynth.render.canvas import Canvas
from docsynth.render.paint import matching, multiply
from docsynth.render.stages import Effect
from docsynth.render.textures import levels, patch

_COARSE = 80  # cells on each side of the shading
_DARKEST = 0.55  # of the light; faint ink must stay in sight
_HIGHLIGHTS = (195, 245)
_MOST_GAIN = 1.8


@dataclass(frozen=True)
class RoomLight(Effect):
    warmth: Annotated[float, Field(ge=-0.3, le=0.3)]
    falloff: Annotated[float, Field(ge=0, le=0.45)]
    shadow: Annotated[float, Field(ge=0, le=0.45)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        steps = np.linspace(0, 1, _COARSE, dtype=np.float32)

        def distance(x: float, y: float) -> Array:
            return np.asarray(np.hypot(steps - x, steps[:, None] - y), np.float32)

        from_lamp = distance(*rng.uniform(-0.2, 1.2, 2)) ** 2
        from_lamp /= from_lamp.max()
        edge = distance(rng.random(), rng.uniform(0.8, 1.3)) + 0.04 * patch(rng, 60, 60, (_COARSE, _COARSE))
        shadow = 0.5 - np.tanh((edge - rng.uniform(0.3, 0.7)) / rng.uniform(0.015, 0.12)) / 2
        light = np.maximum((1 - self.falloff * from_lamp) * (1 - self.shadow * shadow), _DARKEST)
        # A window and a lamp differ in colour, so the cast changes across the page.
        warmth = self.warmth + rng.normal(0, 0.08) * (from_lamp - 0.4)
        cast = 1 + warmth[..., None] * np.array([0.5, rng.normal(0, 0.15), -0.5])
        lit = levels(light[..., None] * cast / cast.max(2, keepdims=True), 255)
        lit = matching(lit, canvas.pixels)
        # The camera makes up for dim light and dark paper.
        seen = multiply(cv2.resize(canvas.pixels, (_COARSE, _COARSE)), lit)
        gain = np.clip(rng.uniform(*_HIGHLIGHTS) / max(np.percentile(seen, 98), 1), 1, _MOST_GAIN)
        canvas.pixels = cv2.multiply(canvas.pixels, cv2.resize(lit, canvas.size), scale=gain / 255)
