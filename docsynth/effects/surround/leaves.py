"""Other pieces of paper beside the sheet, and the shadows that paper casts on them."""

import cv2
import numpy as np

from docsynth.colour import Colour, mix
from docsynth.geometry import SHIFT, Array, Box, Pixels, fixed_point
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, darken, filled, rim, shaded
from docsynth.render.textures import Tiling, bank, levels

_NEW = (250, 248, 240)
_OLD = (205, 185, 145)
_COARSE = 4  # pixels in a cell of a shadow


def other_paper(canvas: Canvas, rng: np.random.Generator) -> Colour:
    """A colour between the sheet's and that of a newer or an older paper."""
    return mix(canvas.paper_colour(), _NEW if rng.random() < 0.7 else _OLD, rng.uniform(0.2, 1))


def lay_leaf(canvas: Canvas, outline: Array, colour: Colour, rng: np.random.Generator) -> None:
    """Paints a piece of paper with its shadow, wherever the sheet will not hide it."""
    cast_shadow(canvas, outline, rng)
    coverage = filled(outline, *canvas.size)
    grain = Tiling(levels(bank(2, 120, 1.1), rng.uniform(0.8, 2.5), 127), 0.7 * canvas.unit, rng)
    for window in _in_sight(canvas, outline):
        area = canvas.pixels[window]
        blend(area, shaded(grain[window], colour, area), coverage[window])


def cast_shadow(canvas: Canvas, outline: Array, rng: np.random.Generator) -> None:
    """Darkens what lies under the edge of a piece of paper."""
    shadow: Pixels = np.full((canvas.height // _COARSE + 1, canvas.width // _COARSE + 1), 255, np.uint8)
    drop = rng.normal(0, 1.2, 2) * canvas.unit
    points = fixed_point((outline + drop) / _COARSE)
    cv2.fillPoly(shadow, [points], (rng.uniform(130, 225),), cv2.LINE_AA, SHIFT)
    shadow = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1, 2.5) * canvas.unit / _COARSE)
    shadow = cv2.resize(shadow, None, fx=_COARSE, fy=_COARSE)
    for window in _in_sight(canvas, outline):
        darken(canvas.pixels[window], shadow[window])


def sheet_outline(canvas: Canvas) -> Array:
    """The sheet's edge, in the canvas's pixels."""
    outline = canvas.paper.outline
    return np.array(canvas.sheet.corners) if outline is None else outline + canvas.sheet[:2]


def _in_sight(canvas: Canvas, outline: Array) -> list[tuple[slice, slice]]:
    reach = Box.around(outline.tolist()).inset(-10 * canvas.unit)
    return rim(canvas.sheet.inset(canvas.paper.worn), *canvas.size, Box.union([reach, canvas.sheet]))
