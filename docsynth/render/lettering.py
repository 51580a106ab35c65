"""Unlabelled text for effects: on stamps and cards, and on the pages behind and beside this one."""

from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Hand, Style, Typewriter
from docsynth.layout.typesetting import Galley
from docsynth.render.canvas import Canvas
from docsynth.render.glyphs import place_glyphs
from docsynth.render.paint import multiply, overlap
from docsynth.render.writing import write_lines

_WORDS = 60
_ASCENT = 0.85  # of a ribbon, in ems
_HEIGHT = 1.15
_LONGEST_WRITTEN = 4000  # pixels, which is a few lines


def choices(rng: np.random.Generator) -> Random:
    """A stream of single values that follows from an effect's own."""
    return Random(int(rng.integers(1 << 62)))


def ribbon(text: str, style: Style, scale: float) -> tuple[Pixels, Array]:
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


def _written_ribbon(text: str, style: Style, hand: Hand | Typewriter, scale: float) -> tuple[Pixels, Array]:
    """The same for a hand, with all of its loops."""
    line = Galley([(text, style)]).take(0, _LONGEST_WRITTEN / scale, 0, "left", "")
    if line is None:
        return ribbon(text, style, scale)
    line.hand = replace(hand, seed=hand.seed + 1)
    [written] = write_lines([line], scale)
    assert written
    [patch] = written.patches
    return multiply(patch.coverage, patch.density), written.run_boxes[:, ::2] - patch.left


def inscribe(coverage: Pixels, text: str, style: Style, box: Box) -> None:
    """Adds a line in the middle of a box, as large as fits."""
    ems = Galley([(text, style)]).width / style.size
    size = min(box.height / _HEIGHT, box.width / max(ems, 1))
    line, _ = ribbon(text, style, size / style.size)
    x, y = box.centre
    area, line = overlap(coverage, line, x - line.shape[1] / 2, y - line.shape[0] / 2)
    np.maximum(area, line, out=area)


class Neighbour:
    """Another page of the same book. Its lines are all cut from one ribbon, which is quick to set."""

    def __init__(self, canvas: Canvas, rng: np.random.Generator) -> None:
        layout = canvas.layout
        choose = choices(rng)
        style = layout.body or Style(canvas.assets.fonts.pick(choose, "serif").regular, layout.height / 55)
        lines = max((block.lines for block in layout.blocks), key=len, default=[])
        labelled = (line for block in layout.blocks for line in block.lines if line.label)
        words = " ".join(line.text for line in islice(labelled, _WORDS // 2)).split()
        if len(words) < _WORDS / 4:
            words = canvas.assets.prose("print-latin").words(choose, _WORDS)
        text = " ".join(choose.choices(words, k=_WORDS))
        if layout.hand:
            self.ribbon, self._words = _written_ribbon(text, style, layout.hand, canvas.scale)
        else:
            self.ribbon, self._words = ribbon(text, style, canvas.scale)
        em = layout.hand.em(style) if isinstance(layout.hand, Hand) else style.size
        steps = np.diff([line.y for line in lines]) / em
        widest = 3 if layout.hand else 2
        leading = float(np.clip(np.median(steps), 1, widest)) if len(steps) > 3 else 1.25
        self.em = em * canvas.scale
        self._choose = choose
        self._pitch = leading * self.em

        # Its type area is this page's, unless this page is too empty to tell.
        sheet = Box(0, 0, canvas.sheet.width, canvas.sheet.height)
        content = canvas.content.shifted(-canvas.sheet.left, -canvas.sheet.top)
        self.area = Box.union([content, sheet.part(0.17, 0.12, 0.83, 0.84)])

    def column(self, width: float, from_right: bool = False) -> Pixels:
        """Text as high as the type area. Words are whole at its left edge, or else at its right."""
        choose = self._choose
        line_height = len(self.ribbon)
        columns = max(1, round(width))
        endless = np.pad(self.ribbon, ((0, 0), (0, round(self.em / 3))))
        length = endless.shape[1]
        endless = np.tile(endless, columns // length + 2)
        text = np.zeros((round(self.area.height) + line_height, columns), np.uint8)
        for row in range(int(self.area.height / self._pitch + 0.01)):
            start, end = self._words[int(choose.random() * len(self._words))]
            kind = choose.random()
            fill = choose.random()
            if from_right:
                start = (end - columns) % length
            if kind > 0.05:  # otherwise a gap between paragraphs
                used = round(columns * fill) if kind < 0.16 else columns
                band = text[round(row * self._pitch) :][:line_height, :used]
                np.maximum(band, endless[: len(band), start : start + used], out=band)
        return text
