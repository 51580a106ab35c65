"""Marbled paper, as on the boards and endleaves that open and close every scanned book."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import hsl, mix
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, matching, resize
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import patch

_DETAIL = 700  # the pattern's points along the sheet's long side


@dataclass(frozen=True)
class Marbling(Effect):
    stage = "paper"
    hue: Annotated[float, Field(ge=0, le=360)]
    lightness: Annotated[float, Field(ge=0.08, le=0.8)]
    veins: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        aspect = canvas.layout.width / canvas.layout.height
        size = round(_DETAIL * min(aspect, 1)), round(_DETAIL / max(aspect, 1))
        grain = rng.uniform(0.15, 0.6)
        field = patch(rng, round(size[0] * grain), round(size[1] * grain), size)
        # Colours floated on a bath lie in rings, like the contours of a smooth field.
        rings = (field * rng.uniform(25, 110)).astype(np.int32).astype(np.uint8)
        ground = hsl(self.hue, rng.uniform(0.2, 0.7), self.lightness)
        inks = [
            hsl(self.hue + rng.normal(0, 45), 0.6, self.lightness * rng.uniform(0.2, 1.9) % 1)
            for _ in range(4)
        ]
        colours = np.array([ground, *(mix(ground, ink, self.veins) for ink in inks)], np.uint8)
        palette = colours[rng.choice(5, 32, p=[0.52, 0.12, 0.12, 0.12, 0.12])].repeat(8, axis=0)
        pattern = cv2.blur(palette[rings], (2, 2))
        pixels = canvas.in_colour()
        pattern = resize(matching(pattern, pixels), canvas.width, canvas.height)
        if canvas.layout.blocks:  # nothing could be read on it, so the print gets a label of plain paper
            pattern[canvas.content.inset(-12 * canvas.unit).window(canvas.width, canvas.height)] = 255
        darken(pixels, pattern)
