"""The skin of an animal in place of paper: its follicles and veins, its cockles, and the grime of thumbs."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, dye, multiply
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import SIDE, Tiling, clouds, levels, patch, stroke, wobble

_HAIR = (95, 72, 48)
_VEIN = (150, 130, 105)
_GRIME = (105, 88, 66)


@cache
def _follicles() -> Pixels:
    """Dots in short rows, as hairs grow."""
    rng = array_stream("follicles")
    dots = np.zeros((SIDE, SIDE), np.uint8)
    for step in range(3):
        columns, rows = (array_stream("roots").random((2, 1800)) * SIDE + [[3.5 * step], [step]]).astype(int)
        dots[rows % SIDE, columns % SIDE] = 255 * rng.random(len(rows))
    return levels(cv2.GaussianBlur(dots, (0, 0), 0.8), 4)


@dataclass(frozen=True)
class Parchment(Effect):
    stage = "paper"
    follicles: Fraction
    veins: Fraction
    cockle: Fraction
    grime: Fraction

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        if canvas.paper.scanned:
            return False
        self._speckle(canvas, rng)
        dye(canvas.tinted(), self._veins(canvas, rng), _VEIN)
        dye(canvas.tinted(), self._grime(canvas, rng), _GRIME)
        darken(canvas.tinted(), self._cockles(canvas, rng))
        return True

    def _speckle(self, canvas: Canvas, rng: np.random.Generator) -> None:
        """Follicles show on one part of the hair side."""
        sheet = canvas.sheet
        area = canvas.window(Box.centred(*sheet.point(*rng.random(2)), 0.8 * sheet.width, 0.6 * sheet.height))
        size = area.shape[1], area.shape[0]
        fade = np.hanning(32).astype(np.float32)
        amount = np.outer(fade, fade) ** 0.5 * (1 + 0.4 * patch(rng, 90, 90, (32, 32)))
        dots = Tiling(_follicles(), rng.uniform(0.6, 1.1) * canvas.unit, rng).over(area)
        dye(area, multiply(dots, cv2.resize(levels(amount, 230 * self.follicles), size)), _HAIR)

    def _veins(self, canvas: Canvas, rng: np.random.Generator) -> Pixels:
        veins = np.zeros(canvas.cells[::-1], np.uint8)
        for _ in range(3):
            branch = rng.random((1, 2)) * canvas.cells
            heading = rng.uniform(0, math.tau)
            for width in (2.6, 1.8, 1.3, 1.3, 1):
                turns = heading + rng.normal(0, 0.6) + 0.5 * wobble(rng, 20, 3)
                steps = np.stack([np.cos(turns), np.sin(turns)], 1) * 2.2 * width
                branch = branch[rng.integers(len(branch))] + steps.cumsum(0)
                stroke(veins, branch, width, 110 * self.veins)
        return cv2.GaussianBlur(veins, (5, 5), 0)

    def _grime(self, canvas: Canvas, rng: np.random.Generator) -> Pixels:
        """Along the edges, and most at the lower outer corner, by which the leaf was turned."""
        from_spine = canvas.cells_from_spine
        across = from_spine.max() - from_spine
        down = np.arange(canvas.cells[1], dtype=np.float32)[:, None]
        up = down[::-1]
        reach = rng.uniform(1.5, 9)
        edges = np.exp(-across / reach) + np.exp(-down / reach) + np.exp(-up / reach)
        thumb = np.exp(-across / rng.uniform(20, 60)) * np.exp(-np.abs(up - 25) / rng.uniform(30, 110))
        cloud = clouds(canvas, rng, rng.uniform(6, 10))
        return levels((edges + 0.8 * thumb + 0.12) * (0.6 + 0.25 * cloud), 230 * self.grime)

    def _cockles(self, canvas: Canvas, rng: np.random.Generator) -> Pixels:
        """Light that rakes over ridges, which mostly run out from the binding."""
        billows = rng.uniform(1, 3) * np.array([30, 90] if rng.random() < 0.7 else [90, 40])
        across, down = billows.astype(int).tolist()
        relief = cv2.GaussianBlur(np.abs(patch(rng, across, down, canvas.cells)), (0, 0), rng.uniform(1, 4))
        slope = cv2.Sobel(relief, -1, int(across > down), int(across <= down))
        slope *= (1 + 0.8 * clouds(canvas, rng, 2)).clip(0) / (slope.std() + 1e-6)
        return levels(slope.clip(-5, 5), 9 * self.cockle, 255 - 14 * self.cockle)
