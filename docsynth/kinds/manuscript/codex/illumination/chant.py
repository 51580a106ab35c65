"""Plainchant: square or lozenge notes on a stave of four lines."""

import numpy as np

from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, placed
from docsynth.kinds.manuscript.codex.illumination.patterns import LOZENGE
from docsynth.layout.elements import Block

_SQUARE = LOZENGE * (1 + 1j) * 0.72
_STEM = np.array([0.7, 0.7 + 3j])
_STEPS = (0.75, 0.75, 1.5, 2.2, 3.5)  # between notes, in spaces
_LINES = 4


def stave(il: Illuminator, box: Box, ruling: Colour, ink: Colour, square: bool) -> Block:
    """A stave with its notes."""
    space = box.height / _LINES
    heights = box.top + space * (np.arange(_LINES) + 0.5)
    il.stroke(np.array([box.left, box.right]) + 1j * heights[:, None], ruling, space * 0.12)
    xs = box.left + space * np.cumsum(il.arrays.choice(_STEPS, int(box.width / space) + 1))
    xs = xs[xs < box.right - space / 2]
    wander = np.cumsum(il.arrays.integers(-2, 3, len(xs))) + 3
    pitches = np.abs(wander % 12 - 6)  # turns back at the top and at the bottom
    notes = xs + 1j * (heights[0] + pitches * space / 2)
    il.fill(placed(_SQUARE if square else LOZENGE, notes, space * 0.44), ink)
    stemmed = notes[(pitches < 5) & (il.arrays.random(len(notes)) < 0.35)]
    il.stroke(placed(_STEM, stemmed, space * 0.44), ink, space * 0.12)
    return Block("music", outline=box.corners)
