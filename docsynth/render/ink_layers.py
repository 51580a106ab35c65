"""Ink as layers, one for each colour. Ink effects work on the layers before they are pressed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docsynth.colour import BLACK, WHITE, Colour, luma
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Layout, Mark, PenStroke, Shape, TextLine
from docsynth.render.glyphs import Glyphs, Patch, box_round
from docsynth.render.ground import paint_shape
from docsynth.render.paint import blend, multiply, overlap, to_grey
from docsynth.render.strokes import draw_stroke, stroke_box

FADED_FLOOR = 105
"""The contrast below which no ink is weakened, in luma out of 255."""
WRITTEN_LENIENCE = 0.62
"""How much lower such floors are for writing as it leaves the pen, which is often pale and still read."""
_FRINGE = np.ones((5, 5), np.uint8)  # round written strokes, where ink that spreads takes their density
_UNDERLINE_DROP = 0.1  # ems
_UNDERLINE_WIDTH = 0.055  # ems
_BAND = 1 << 16  # pixels pressed at once, so that the temporaries stay in the processor's cache


@dataclass(slots=True)
class InkLayer:
    """All of a page's ink in one colour."""

    colour: Colour
    window: tuple[slice, slice]
    """The rows and columns of the sheet that it covers."""
    coverage: Pixels
    """Where there is ink: 0 to 255."""
    density: Pixels | None = None
    """How strong that ink is, pixel by pixel; full strength if None."""
    contrast: float = 255.0
    """How far the ink's luma is from its ground's, where it is weakest. `measure` finds it."""
    palest: float = 1.0
    """How dark its faintest written words look, until `measure` takes that into the contrast."""
    usual: float = 1.0
    """How many times as dark as its faintest words its usual ones are. `measure` finds it."""
    lenience: float = 1.0
    """The factor of the floors that its contrast is kept above."""
    runs: int = 0
    """How many runs of text it holds. With none, it is only rules and pictures."""

    def measure(self, ground: Pixels) -> None:
        """Sets the contrast from a sample of the sheet's pixels under the ink, and darkens faint writing."""
        step = 1 + min(self.coverage.shape) // 100
        sample = cv2.medianBlur(to_grey(ground[self.window][::step, ::step]), 3)  # a fibre does not count
        inked = self.coverage[::step, ::step] > 0
        under = sample[inked]
        if under.size:
            self.contrast = float(np.abs(under - luma(self.colour)).min())
        if self.density is not None and self.palest < 1:
            needed = min(max(FADED_FLOOR * self.lenience / max(self.contrast, 1), self.palest), 1)
            kept = (1 - needed) / (1 - self.palest)  # of what the ink lacks
            cv2.convertScaleAbs(self.density, self.density, kept, 255 * (1 - kept))
            self.contrast *= needed
            if under.size:
                self.usual = max(float(self.density[::step, ::step][inked].mean()) / 255 / needed, 1)
            self.palest = 1.0

    def weaken(self, loss: Pixels, strength: float, typical: float = 1.0) -> None:
        """Takes away up to this fraction of the density, where `loss` is 255, but leaves the ink legible.

        `typical` is the most that the loss comes to over a whole word, as a fraction of 255.
        """
        strength = min(strength, (1 - FADED_FLOOR / max(self.contrast, 1)) / typical)
        if strength > 0:
            density = cv2.convertScaleAbs(loss, alpha=-strength, beta=255)
            self.density = density if self.density is None else multiply(density, self.density, density)
            self.contrast *= 1 - strength * typical


def make_ink_layers(
    layout: Layout, glyphs: Glyphs, colours: list[Colour], scale: float, size: tuple[int, int]
) -> list[InkLayer]:
    """Draws the text and the other ink on a sheet of this size. `colours` holds the colour of each run."""
    marks: dict[Colour, list[Mark]] = defaultdict(list)
    lines = [line for block in layout.blocks for line in block.lines]
    for mark in (*layout.ink, *_underlines(lines, glyphs, colours)):
        marks[_colour_of(mark)].append(mark)
    numbers = {colour: number for number, colour in enumerate(dict.fromkeys([*marks, *colours]))}
    layer_of_run = np.array([numbers[colour] for colour in colours], np.intp)
    layer_of_glyph = layer_of_run[glyphs.run_of]
    patches = _patches_by_colour(glyphs, colours)
    layers = []
    for colour, number in numbers.items():
        boxes = [_box_of(mark).scaled(scale) for mark in marks[colour]]
        run_boxes = glyphs.run_boxes[layer_of_run == number]
        if len(run_boxes):
            boxes.append(box_round(run_boxes))
        rows, columns = Box.union(boxes).inset(-2 - max(size) // 400).window(*size)  # room for ink to spread
        left, top = columns.start, rows.start
        width = columns.stop - left
        height = rows.stop - top
        if width and height:
            coverage = glyphs.stamp(np.flatnonzero(layer_of_glyph == number), left, top, width, height)
            for mark in marks[colour]:
                _draw_mark(coverage, mark, scale, left, top)
            layers.append(InkLayer(colour, (rows, columns), coverage, runs=len(run_boxes)))
            if colour in patches:
                _add_writing(layers[-1], patches[colour])
    return layers


def _patches_by_colour(glyphs: Glyphs, colours: list[Colour]) -> dict[Colour, list[Patch]]:
    """The ink of the written lines, by the colour that it is printed in."""
    patches = defaultdict(list)
    for number, line in glyphs.written.items():
        runs = slice(*glyphs.line_starts[number : number + 2])
        printed_in = dict(zip([run.style.colour for run in glyphs.runs[runs]], colours[runs], strict=True))
        for patch in line.patches:
            patches[printed_in[patch.colour]].append(patch)
    return patches


def _add_writing(layer: InkLayer, patches: list[Patch]) -> None:
    rows, columns = layer.window
    layer.density = np.full_like(layer.coverage, 255)
    layer.palest = min(patch.palest for patch in patches)
    layer.lenience = WRITTEN_LENIENCE
    for patch in patches:
        place = patch.left - columns.start, patch.top - rows.start
        under, coverage = overlap(layer.coverage, patch.coverage, *place)
        if under.size:
            cv2.max(under, coverage, under)
            under, density = overlap(layer.density, patch.density, *place)
            cv2.copyTo(density, cv2.dilate(coverage, _FRINGE), under)


def press(pixels: Pixels, layer: InkLayer) -> None:
    """Prints a layer on the sheet, in place."""
    under = pixels[layer.window]
    step = _BAND // layer.coverage.shape[1] + 1
    for top in range(0, len(under), step):
        coverage = layer.coverage[top : top + step]
        left, down, width, height = cv2.boundingRect(coverage)
        if width:
            inked = slice(top + down, top + down + height), slice(left, left + width)
            coverage = layer.coverage[inked]
            if layer.density is not None:
                coverage = multiply(coverage, layer.density[inked])
            blend(under[inked], layer.colour, coverage)


def _colour_of(mark: Mark) -> Colour:
    if not isinstance(mark, Shape):
        return mark.colour
    return mark.fill if isinstance(mark.fill, tuple) else mark.stroke or BLACK


def _box_of(mark: Mark) -> Box:
    if isinstance(mark, PenStroke):
        return stroke_box(mark)
    return mark.box.inset(-mark.width) if isinstance(mark, Shape) else mark.box


def _draw_mark(coverage: Pixels, mark: Mark, scale: float, left: int, top: int) -> None:
    if isinstance(mark, PenStroke):
        draw_stroke(coverage, mark, scale, (left, top))
        return
    if isinstance(mark, Shape):
        inked = replace(mark, fill=mark.fill and WHITE, stroke=mark.stroke and WHITE, opacity=1.0)
        paint_shape(coverage, inked, scale, (left, top))
        return
    area = coverage[mark.box.scaled(scale).shifted(-left, -top).window(*coverage.shape[::-1])]
    if area.size:
        np.maximum(area, mark.coverage(*area.shape[::-1]), out=area)


def _underlines(lines: Sequence[TextLine], glyphs: Glyphs, colours: list[Colour]) -> Iterator[Shape]:
    for line, end in zip(lines, glyphs.line_starts[1:], strict=True):
        if any(run.style.underline for run in line.runs):
            for index, left, right in line.stretches():
                if (style := line.runs[index].style).underline:
                    y = line.y + _UNDERLINE_DROP * style.size
                    colour = colours[end - len(line.runs) + index]
                    width = _UNDERLINE_WIDTH * style.size
                    yield Shape([(left, y), (right, y)], stroke=colour, width=width, closed=False)
