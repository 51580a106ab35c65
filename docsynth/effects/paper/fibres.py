"""The grain of paper, the dark fibres in its pulp, and the wire lines of laid paper."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Pixels
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, resize
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import SIDE, Tiling, bank, levels, stroke

_PITCH = 0.62  # canvas units in a cell of the banks
_WIRES = 150  # across a bank
_HAIRS = 1400  # in one


@cache
def _fibres() -> Pixels:
    """Short curved hairs and crumbs, most of them faint."""
    rng = array_stream("fibres")
    fibres = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    turns = rng.uniform(0, math.tau, (_HAIRS, 1)) + rng.normal(0, 0.45, (_HAIRS, 5)).cumsum(1)
    steps = np.stack([np.cos(turns), np.sin(turns)], 2) * rng.lognormal(0.2, 0.75, (_HAIRS, 1, 1))
    for hair in rng.uniform(0, 2 * SIDE, (_HAIRS, 1, 2)) + steps.cumsum(1):
        stroke(fibres, hair, rng.uniform(0.9, 1.9), 45 + 210 * rng.random() ** 4)
    return resize(cv2.GaussianBlur(fibres, (0, 0), 0.6), SIDE, SIDE)


@dataclass(frozen=True)
class Fibres(Effect):
    stage = "paper"
    grain: Annotated[float, Field(ge=0, le=10)]
    hairs: Fraction
    laid: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        if canvas.paper.scanned:
            return False
        wires = 1 + np.sin(np.arange(SIDE) * math.tau * _WIRES / SIDE)
        wires = np.repeat(levels(wires[:, None], 4 * self.laid), SIDE, axis=1)
        grain = cv2.subtract(levels(bank(1.5, 60, 0.55), self.grain, 255 - 1.7 * self.grain), wires)
        tile = cv2.addWeighted(grain, 1, _fibres(), -0.9 * self.hairs, 0)
        pitch = _PITCH * canvas.unit * rng.uniform(0.9, 1.3)
        tile = cv2.flip(tile, int(rng.integers(-1, 2)))
        darken(canvas.pixels, Tiling(tile, pitch, rng).over(canvas.pixels))
        return True
