"""The colour of old paper: yellowed, mottled, and browner towards its edges."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from docsynth.colour import WHITE, mix
from docsynth.render.canvas import TINT_CELL, Canvas
from docsynth.render.paint import darken, dye, solid
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import clouds, levels

_BROWN = (176, 146, 100)
_DYES = {
    "yellow": (250, 240, 160),
    "pink": (250, 210, 222),
    "blue": (200, 222, 255),
    "green": (205, 232, 205),
}


@dataclass(frozen=True)
class Tone(Effect):
    stage = "paper"
    lightness: Annotated[float, Field(ge=0.45, le=1)]
    warmth: Annotated[float, Field(ge=0, le=0.5)]
    redness: Fraction
    mottle: Fraction
    edges: Fraction
    colour: Literal["natural", "yellow", "pink", "blue", "green"] = "natural"

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        if canvas.paper.scanned:
            return False
        tint = canvas.tinted()
        red = 255 * self.lightness
        colour = round(red), round(red * (1 - self.warmth * self.redness)), round(red * (1 - self.warmth))
        darken(tint, solid(tint, colour))
        if self.colour in _DYES:
            darken(tint, solid(tint, mix(WHITE, _DYES[self.colour], rng.uniform(0.4, 1))))
        cloud = clouds(canvas, rng, rng.uniform(4, 9))
        reach = rng.uniform(10, 55) / TINT_CELL
        across = canvas.cells_from_spine
        down = np.arange(len(tint), dtype=np.float32)
        # The spine shuts out the air, and thumbs turn the fore-edge.
        sides = np.exp((across - across.max()) / reach)
        ends = np.exp(-down / reach) * rng.uniform(0.3, 1) + np.exp(-down[::-1] / reach) * rng.uniform(0.3, 1)
        browning = (sides + ends[:, None]) * (cloud * 0.22 + 0.7)
        dye(tint, levels(browning * (255 * self.edges) + (cloud + 1.3) * (24 * self.mottle)), _BROWN)
        if canvas.double:  # no two leaves have aged alike
            half = tint.shape[1] // 2
            leaf = tint[:, :half] if rng.random() < 0.5 else tint[:, half:]
            dye(leaf, np.full(leaf.shape[:2], 90 * rng.random() ** 3, np.uint8), _BROWN)
        return True
