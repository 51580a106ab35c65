"""What keeps a page flat for the camera: fingers, weights or clear strips, which stop short of any label."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import Colour, grey, hsl
from docsynth.geometry import Box, Pixels
from docsynth.layout.outlines import rounded
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, darken, filled, overlap, resize, shaded
from docsynth.render.stages import Effect
from docsynth.render.textures import bank, levels, stroke

_SIDE = 96  # pixels across the picture of one, before it is scaled
_CLEARANCE = 5  # canvas units
_LEAST_REACH = 12


@dataclass(frozen=True)
class Holders(Effect):
    kind: Literal["finger", "weight", "strip"]
    count: Annotated[int, Field(ge=1, le=6)]
    width: Annotated[float, Field(ge=15, le=120)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        colour = self._colour(rng)
        placed = [self._reach_in(canvas, colour, rng) for _ in range(self.count)]
        return any(placed)

    def _colour(self, rng: np.random.Generator) -> Colour:
        if self.kind == "finger":
            return hsl(rng.uniform(8, 28), rng.uniform(0.25, 0.5), rng.uniform(0.28, 0.72))
        return grey(235) if self.kind == "strip" else hsl(rng.uniform(0, 360), 0.2, rng.uniform(0.1, 0.5))

    def _reach_in(self, canvas: Canvas, colour: Colour, rng: np.random.Generator) -> bool:
        """Lays one in from the left, the foot or the right of the image."""
        width, height = canvas.size
        unit = canvas.unit
        turns = int(rng.integers(3))
        free, beside = (
            (box.left, height - box.bottom, width - box.right)[turns]
            for box in (canvas.labelled, canvas.sheet)
        )
        reach = round(min(beside + rng.uniform(25, 90) * unit, free - _CLEARANCE * unit))
        if reach < max(_LEAST_REACH * unit, 2):
            return False
        breadth = max(2, round(1.6 * self.width * unit))
        pictures = self._draw(reach * _SIDE // breadth + 1, rng)
        shading, coverage, shadow = (np.rot90(resize(one, reach, breadth), turns).copy() for one in pictures)
        along = rng.uniform(0.25, 0.95)
        x, y = ((0, along * height), (along * width, height - reach), (width - reach, along * height))[turns]
        under, shadow = overlap(canvas.pixels, shadow, x, y)
        if not under.size:
            return False
        seen = slice(under.shape[0]), slice(under.shape[1])
        darken(under, shadow)
        blend(under, shaded(shading[seen], colour, under), coverage[seen])
        return True

    def _draw(self, length: int, rng: np.random.Generator) -> tuple[Pixels, Pixels, Pixels]:
        """The shading, the coverage and the shadow of one that points to the right."""
        box = Box(-_SIDE, 0.19 * _SIDE, length - 0.08 * _SIDE, 0.81 * _SIDE)
        finger = self.kind == "finger"
        coverage = filled(np.array(rounded(box, _SIDE * (0.3 if finger else 0.06))), length, _SIDE)
        soft = cv2.GaussianBlur(coverage, (0, 0), _SIDE / 14)
        shading = cv2.add(
            levels(soft, 0.42, 25), levels(cv2.resize(bank(2, 8)[:60, :60], soft.shape[::-1]), 2, 4)
        )
        if finger:
            nail = box.inset(0.1 * _SIDE)._replace(left=box.right - 0.6 * _SIDE)
            blend(shading, grey(165), filled(np.array(rounded(nail, 0.18 * _SIDE)), length, _SIDE) // 2)
            stroke(shading, np.array(rounded(nail, 0.18 * _SIDE)), 1.3, 112, closed=True)
        clear = self.kind == "strip"
        shadow = levels(np.roll(soft, round(rng.uniform(-5, 5)), 0), -0.1 if clear else -0.45, 255)
        return shading, coverage // 3 if clear else coverage, shadow
