"""Foxing and mould: spots with soft haloes, which come in clusters."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import SHIFT
from docsynth.render.canvas import TINT_CELL, Canvas
from docsynth.render.paint import dye, multiply
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import bank, levels

_COLOURS = {"rust": (190, 140, 80), "purple": (140, 105, 140), "grey": (115, 112, 100)}


@dataclass(frozen=True)
class Foxing(Effect):
    stage = "paper"
    count: Annotated[int, Field(ge=1, le=1000)]
    size: Annotated[float, Field(ge=1, le=20)]
    strength: Fraction
    colour: Literal["rust", "purple", "grey"] = "rust"

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        cells = canvas.cells
        count = self.count
        clusters = rng.random((count // 8 + 2, 2))
        centres = (rng.choice(clusters, count) + rng.normal(0, 0.09, (count, 2))) % 1 * cells
        radii = np.minimum(rng.lognormal(-0.6, 0.6, count), 2.5) * self.size / TINT_CELL
        spots = np.zeros(cells[::-1], np.uint8)
        circles = (np.column_stack([centres, radii]) * (1 << SHIFT)).astype(int).tolist()
        for (x, y, radius), tone in zip(circles, rng.uniform(60, 255, count), strict=True):
            cv2.circle(spots, (x, y), radius, (tone,), -1, cv2.LINE_8, SHIFT)
        halo = cv2.GaussianBlur(spots, (0, 0), 0.6 + 0.6 * self.size / TINT_CELL)
        spots = cv2.addWeighted(cv2.GaussianBlur(spots, (3, 3), 0), 0.45, halo, 0.9, 0)
        ragged = levels(bank(2, 8)[: cells[1], : cells[0]], 55 * self.strength, 190 * self.strength)
        dye(canvas.tinted(), multiply(spots, ragged), _COLOURS[self.colour])
