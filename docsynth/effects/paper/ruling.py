"""Ruled or squared paper, spaced as the writing is. Its faint lines are background."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from docsynth.geometry import Array, Box
from docsynth.render.canvas import Canvas
from docsynth.render.paint import dye
from docsynth.render.stages import Effect
from docsynth.render.textures import levels

_COLOURS = {
    "blue": (95, 140, 195),
    "grey": (125, 125, 125),
    "violet": (150, 120, 190),
    "green": (100, 160, 145),
}
_MARGIN = (215, 85, 95)
_SQUARE = 19  # canvas units; about five millimetres
_PITCHES = (15, 70)


@dataclass(frozen=True)
class Ruling(Effect):
    stage = "paper"
    pattern: Literal["lines", "squares", "oblongs"]
    colour: Literal["blue", "grey", "violet", "green"]
    strength: Annotated[float, Field(ge=0.05, le=0.8)]
    margin: bool

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        unit = canvas.unit
        first, pitch = _baselines(canvas)
        width = rng.uniform(0.5, 1.2) * unit
        if self.pattern != "lines":
            pitch /= max(1, round(pitch / (_SQUARE * unit)))
        down = _comb(canvas.height, first, pitch, width)
        across = np.zeros(canvas.width, np.uint8)
        if self.pattern == "lines":
            down[: round(min(canvas.content.top, rng.uniform(0, 110) * unit))] = 0
        else:
            step = pitch if self.pattern == "squares" else pitch * rng.choice((0.5, 2))
            across = _comb(canvas.width, rng.random() * step, step, width)
        pixels = canvas.in_colour()
        dye(pixels, levels(np.maximum.outer(down, across), self.strength), _COLOURS[self.colour])
        for leaf in canvas.leaves if self.margin else []:
            x = leaf.left + rng.uniform(0.08, 0.2) * leaf.width
            line = canvas.window(Box.at(x, 0, max(1, unit), canvas.height))
            dye(line, np.full(line.shape[:2], 255 * self.strength**0.5, np.uint8), _MARGIN)


def _baselines(canvas: Canvas) -> tuple[float, float]:
    """A baseline of the longest block, and the distance between its lines, in pixels."""
    lines = max((block.lines for block in canvas.layout.blocks), key=len, default=[])
    heights = np.array([line.y for line in lines]) * canvas.scale
    if len(heights) < 3:
        return 0, 2 * _SQUARE * canvas.unit
    pitch = np.clip(np.median(np.diff(heights)), *np.multiply(_PITCHES, canvas.unit))
    return heights[len(heights) // 2], float(pitch)


def _comb(length: int, first: float, pitch: float, width: float) -> Array:
    """The coverage of evenly spaced lines, across them."""
    distance = np.abs((np.arange(length) + 0.5 - first + pitch / 2) % pitch - pitch / 2)
    return levels((width / 2 + 0.5 - distance).clip(0, width)[None], 255).ravel()
