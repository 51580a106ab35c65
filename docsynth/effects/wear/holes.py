"""Flaws of a skin, and the work of worms: holes, and slits that were sewn up. They keep clear of labels."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import grey
from docsynth.effects.wear.places import clear_place
from docsynth.geometry import Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, dye, filled
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import blob, levels, stroke, wobble

_RIM = (130, 100, 62)
_SHADOW = (60, 48, 36)


@dataclass(frozen=True)
class Holes(Effect):
    stage = "wear"
    count: Annotated[int, Field(ge=1, le=20)]
    size: Annotated[float, Field(ge=3, le=150)]
    sewn: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        made = False
        for _ in range(self.count):
            sewn = rng.random() < self.sewn
            width, height = np.ceil(self.size * canvas.unit * rng.uniform(0.6, 1.4, 2) * (1 + sewn) + 2)
            if place := clear_place(canvas, width, height, rng):
                (_sew if sewn else _pierce)(canvas.window(place), canvas.unit, rng)
                made = True
        return made


def _pierce(area: Pixels, unit: float, rng: np.random.Generator) -> None:
    """A hole with a hard rim, through which the next leaf shows, partly in shadow."""
    height, width = area.shape[:2]
    edge = (0.5 + 0.33 * blob(rng, 0.1)) * (width, height)
    hole = filled(edge, width, height)
    dye(area, levels(cv2.GaussianBlur(hole, (0, 0), width / 16), rng.uniform(0.3, 1)), _RIM)
    blend(area, grey(rng.uniform(40, 255) if width < 20 * unit else rng.uniform(190, 255)), hole)
    lit = filled(edge + rng.normal(0, 2, 2) * unit, width, height)
    dye(area, cv2.blur(cv2.subtract(hole, lit), (3, 3)), _SHADOW)


def _sew(area: Pixels, unit: float, rng: np.random.Generator) -> None:
    height, width = area.shape[:2]
    count = int(rng.integers(8, 20))
    along = np.linspace(0.12, 0.88, count)
    slit = np.stack([along, 0.5 + (along - 0.5) * rng.uniform(-1, 1) + 0.03 * wobble(rng, count, 1)], 1)
    slit = (slit if rng.random() < 0.5 else slit[:, ::-1]) * (width, height)
    across = (slit[-1] - slit[0])[::-1] * (0.05, -0.05)
    seam = np.zeros((height, width), np.uint8)
    stroke(seam, slit, 5 * unit, 60)
    stroke(seam, slit, unit)
    stroke(seam, slit + across * (-1) ** np.arange(count)[:, None], unit, 190)
    dye(area, cv2.blur(seam, (2, 2)), _RIM)
