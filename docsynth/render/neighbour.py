"""The unlabelled text of the pages behind, beside and beneath this one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from random import Random

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Hand, Style
from docsynth.layout.galley import Galley
from docsynth.render.canvas import Canvas
from docsynth.render.glyphs import WrittenLine
from docsynth.render.lettering import choices, set_strip
from docsynth.render.paint import multiply
from docsynth.render.writing import write_lines

_WORDS = 60
_FEWEST_WORDS = 15  # of the page's own that will do
_LONGEST_WRITTEN = 4000  # pixels, which is a few lines
_OTHER_SIZE = 0.2  # by which a heading or a note differs from the text, at least


class Neighbour:
    """Another page of the same book. Its lines are all cut from one strip of text, which is quick to make."""

    def __init__(self, canvas: Canvas, rng: np.random.Generator) -> None:
        layout = canvas.layout
        choose = choices(rng)
        style = layout.body or Style(canvas.assets.fonts.pick(choose, "serif").regular, layout.height / 55)
        lines = max((block.lines for block in layout.blocks), key=len, default=[])
        self.strip, self._words = _strip(canvas, style, choose)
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
        line_height = len(self.strip)
        columns = max(1, round(width))
        endless = np.pad(self.strip, ((0, 0), (0, round(self.em / 3))))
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


def _strip(canvas: Canvas, style: Style, choose: Random) -> tuple[Pixels, Array]:
    """The ink of one long line like the page's own, and where each word begins and ends along it."""
    layout = canvas.layout
    if written := _usual_lines(canvas.written, choose):
        return _end_to_end(written)
    labelled = (line for block in layout.blocks for line in block.lines if line.label)
    words = " ".join(line.text for line in islice(labelled, _WORDS // 2)).split()
    if len(words) < _FEWEST_WORDS:
        words = canvas.assets.prose("print-latin").words(choose, _WORDS)
    text = " ".join(choose.choices(words, k=_WORDS))
    galley = Galley([(text, style)]) if layout.hand else None
    if galley and (line := galley.take(0, _LONGEST_WRITTEN / canvas.scale, 0, "left", "")):
        return _end_to_end([*filter(None, write_lines([replace(line, hand=layout.hand)], canvas.scale))])
    return set_strip(text, style, canvas.scale)


def _usual_lines(written: Sequence[WrittenLine], choose: Random) -> list[WrittenLine]:
    """Some lines of the usual size that are written already, or none if they have too few words."""
    x_height = np.median([line.x_height for line in written for _ in line.words] or [0])
    usual = [line for line in written if abs(line.x_height - x_height) < _OTHER_SIZE * x_height]
    choose.shuffle(usual)
    counts = np.cumsum([0, *(len(line.words) for line in usual)])
    return usual[: counts.searchsorted(_WORDS // 2)] if counts[-1] >= _FEWEST_WORDS else []


def _end_to_end(lines: Sequence[WrittenLine]) -> tuple[Pixels, Array]:
    """Written lines as a strip, on one level baseline."""
    pieces = list(map(_levelled, lines))
    rise = max(baseline for _, baseline in pieces)
    drop = max(len(ink) - baseline for ink, baseline in pieces)
    starts = np.cumsum([0, *(ink.shape[1] for ink, _ in pieces)])
    strip = np.zeros((rise + drop, starts[-1]), np.uint8)
    words = []
    for line, (ink, baseline), start in zip(lines, pieces, starts, strict=False):
        strip[rise - baseline :, start:][: len(ink), : ink.shape[1]] = ink
        words.append(line.run_boxes[:, ::2] - line.patches[0].left + start)
    return strip, np.concatenate(words)


def _levelled(line: WrittenLine) -> tuple[Pixels, int]:
    """A line's ink without its slope, and the row of its baseline."""
    patch = line.patches[0]
    ink = multiply(reduce(cv2.max, [patch.coverage for patch in line.patches]), patch.density)
    (left, first), (right, last) = line.baseline[[0, -1]] - (patch.left, patch.top)
    slope = (last - first) / (right - left)
    middle = round((first + last) / 2)
    shear = np.array([[1, 0, 0], [-slope, 1, slope * (left + right) / 2]])
    return cv2.warpAffine(ink, shear, ink.shape[::-1], flags=cv2.INTER_NEAREST), min(max(middle, 0), len(ink))
