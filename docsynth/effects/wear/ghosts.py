"""What show-through and offset share: another page's ink, weak and patchy."""

import cv2
import numpy as np

from docsynth.colour import BLACK, mix
from docsynth.geometry import Pixels, Point
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, dye, multiply, overlap
from docsynth.render.textures import levels, patch

_FRESH = 185  # the contrast of ink that has not faded
_RUST = (110, 55, 0)


def ghost_strength(canvas: Canvas, strength: float) -> float:
    """The other page has faded as this one has, so it never outshines the main text."""
    return strength * min(1, canvas.contrast / _FRESH)


def seep(
    canvas: Canvas, ghost: Pixels, corner: Point, patchiness: float, brown: float, rng: np.random.Generator
) -> None:
    """Soaks a ghost into the sheet, from grey at a `brown` of 0 to rusty at 1."""
    under, ghost = overlap(canvas.in_colour() if brown else canvas.pixels, ghost, *corner)
    seepage = levels(patch(rng, 200, 300, (70, 150)), 75 * patchiness, 255 - 110 * patchiness)
    seepage[:, [0, -1]] = 0  # letters are cut at the ends of lines
    if not under.size:
        return
    amount = multiply(ghost, cv2.resize(seepage, ghost.shape[::-1]))
    if brown:
        dye(under, amount, mix(BLACK, _RUST, brown))
    else:
        darken(under, cv2.bitwise_not(amount))
