"""The stuffs that a page is photographed on, each as a colour and its shading round 128."""

import cv2
import numpy as np

from docsynth.colour import Colour, hsl
from docsynth.geometry import Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.textures import SIDE, Tiling, bank, levels, patch

_LIGHTNESS = {"dark": (0.01, 0.22), "grey": (0.25, 0.65), "light": (0.86, 0.99)}
_COARSE = 96  # cells on each side of the shading


def bed(name: str, canvas: Canvas, rng: np.random.Generator) -> tuple[Colour, Pixels, Pixels | Tiling]:
    """Its colour, and its broad and its fine shading in the canvas's size."""
    if name == "wood":
        return _wood(canvas, rng)
    if name in _LIGHTNESS:
        return _board(name, canvas, rng)
    return _fabric(name == "cloth", canvas, rng)


def _board(name: str, canvas: Canvas, rng: np.random.Generator) -> tuple[Colour, Pixels, Tiling]:
    lightness = rng.uniform(*_LIGHTNESS[name])
    colour = 255 * lightness + rng.normal(0, 1, 3) + np.array([3, 0, -4]) * rng.normal()
    red, green, blue = np.clip(colour, 0, 255).round().tolist()
    shading = levels(patch(rng, 60, 60, (_COARSE, _COARSE)), 1.5 + 6 * (1 - lightness), 128)
    weave = Tiling(levels(bank(2, 8), 1 + 9 * (1 - lightness) ** 3, 128), 0.7 * canvas.unit, rng)
    return (red, green, blue), cv2.resize(shading, canvas.size), weave


def _wood(canvas: Canvas, rng: np.random.Generator) -> tuple[Colour, Pixels, Pixels]:
    colour = hsl(rng.uniform(18, 40), rng.uniform(0.15, 0.5), rng.uniform(0.18, 0.68))
    # Growth rings are the contours of a field that is drawn out along the plank.
    field = patch(rng, 8, 90, (_COARSE, SIDE)) + np.linspace(0, 8, SIDE, dtype=np.float32)[:, None]
    rings = levels(field * rng.uniform(1, 4) % 1 - 0.5, rng.uniform(10, 40), 128)
    pores = levels(bank(2, 8)[:, :24], rng.uniform(3, 9), 128)
    upright = rng.random() < 0.4
    rings, pores = (cv2.resize(one.T if upright else one, canvas.size) for one in (rings, pores))
    return colour, rings, pores


def _fabric(woven: bool, canvas: Canvas, rng: np.random.Generator) -> tuple[Colour, Pixels, Tiling]:
    colour = hsl(
        rng.choice((0, 40, 140, 220)) + rng.normal(0, 12), rng.uniform(0, 0.5), rng.uniform(0.12, 0.6)
    )
    folds = levels(patch(rng, 130, 130, (_COARSE, _COARSE)), rng.uniform(3, 14), 128)
    nap = bank(2, 8)
    if woven:
        nap = nap / 2 + nap[:1] + nap[:, :1]
    fine = Tiling(levels(nap, rng.uniform(4, 10), 128), rng.uniform(0.7, 1.5) * canvas.unit, rng)
    return colour, cv2.resize(folds, canvas.size), fine
