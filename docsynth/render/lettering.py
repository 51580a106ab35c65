"""Unlabelled text for effects: on stamps, cards and credit strips."""

from random import Random

import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Style
from docsynth.layout.galley import Galley
from docsynth.render.glyphs import place_glyphs
from docsynth.render.paint import overlap

_ASCENT = 0.85  # of a strip, in ems
_HEIGHT = 1.15


def choices(rng: np.random.Generator) -> Random:
    """A stream of single values that follows from an effect's own."""
    return Random(int(rng.integers(1 << 62)))


def set_strip(text: str, style: Style, scale: float) -> tuple[Pixels, Array]:
    """The coverage of a text set on one line, and where each word begins and ends along it."""
    line = Galley([(text, style)]).take(0, 1e9, 0, "left", "")
    height = max(1, round(_HEIGHT * style.size * scale))
    if line is None:  # the font has none of these words
        return np.zeros((height, 1), np.uint8), np.array([[0, 1]])
    glyphs = place_glyphs([line], scale)
    left, top, right, bottom = glyphs.line_boxes[0].tolist()
    first = -round(_ASCENT * style.size * scale)
    top = min(top, first)
    bottom = max(bottom, first + height)
    coverage = glyphs.stamp(np.arange(len(glyphs.run_of)), left, top, right - left, bottom - top)
    return coverage[first - top :][:height], glyphs.run_boxes[:, ::2] - left


def inscribe(coverage: Pixels, text: str, style: Style, box: Box) -> None:
    """Adds a line in the middle of a box, as large as fits."""
    ems = Galley([(text, style)]).width / style.size
    size = min(box.height / _HEIGHT, box.width / max(ems, 1))
    line, _ = set_strip(text, style, size / style.size)
    x, y = box.centre
    area, line = overlap(coverage, line, x - line.shape[1] / 2, y - line.shape[0] / 2)
    np.maximum(area, line, out=area)
