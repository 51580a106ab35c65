"""Keeping every labelled line readable against the pixels that really lie under it."""

from collections.abc import Sequence

import cv2

from docsynth.colour import BLACK, WHITE, Colour, luma, with_luma
from docsynth.geometry import Box, Pixels
from docsynth.labels import INITIAL
from docsynth.layout.elements import Block
from docsynth.render.glyphs import Glyphs
from docsynth.render.paint import flood, to_grey, wash

CONTRAST_FLOOR = 64
"""The least difference in luma, out of 255, between a line's colour and any part of its ground."""
_CORRECTED = 110  # the contrast that a colour gets when it has to be changed, if there is room
_HIGHLIGHT = Box(0.1, 0.95, 0.1, 0.3)  # ems from the baseline: left, up, right, down
_PANEL_MARGIN = 0.3  # of the text's height
_PANEL_OPACITY = 0.75
_Tones = tuple[float, float]


def paint_highlights(pixels: Pixels, blocks: Sequence[Block], scale: float) -> None:
    """Paints a marker pen's colour under the words that have one."""
    for line in (line for block in blocks for line in block.lines):
        if any(run.style.highlight for run in line.runs):
            for index, left, right in line.stretches():
                if (style := line.runs[index].style).highlight:
                    box = Box(left, line.y, right, line.y).trim(*_HIGHLIGHT.scaled(-style.size))
                    flood(pixels[box.scaled(scale).window(*pixels.shape[1::-1])], style.highlight)


def legible_colours(pixels: Pixels, blocks: Sequence[Block], glyphs: Glyphs) -> list[Colour]:
    """The colour to print each run in: its own wherever that can be read.

    Where the ground is too mixed for any colour, it is washed lighter or darker, in place.
    """
    colours = [run.style.colour for run in glyphs.runs]
    boxes = glyphs.line_boxes.tolist()
    first = 0
    for block in blocks:
        failing: list[int] = []
        for number, line in enumerate(block.lines, first):
            start, end = glyphs.line_starts[number : number + 2]
            is_painted = line.label == INITIAL and line.handwritten  # its colours are the painter's
            if (
                line.label
                and not is_painted
                and not _all_readable(pixels, boxes[number], set(colours[start:end]))
            ):
                failing += range(start, end)
        first += len(block.lines)
        if failing:
            _correct(pixels, failing, glyphs, colours)
    for number in glyphs.written:
        _correct_alike(range(*glyphs.line_starts[number : number + 2]), glyphs, colours)
    return colours


def _correct_alike(runs: range, glyphs: Glyphs, colours: list[Colour]) -> None:
    """Gives a corrected colour to all runs that shared its old one, since they are written as one."""
    asked = {run: glyphs.runs[run].style.colour for run in runs}
    corrected = {colour: colours[run] for run, colour in asked.items() if colours[run] != colour}
    colours[runs.start : runs.stop] = [corrected.get(colour, colour) for colour in asked.values()]


def _all_readable(pixels: Pixels, box: list[int], colours: set[Colour]) -> bool:
    left, top, right, bottom = box
    darkest, lightest, _, _ = cv2.minMaxLoc(to_grey(pixels[top:bottom, left:right]))
    return all(_readable(colour, (darkest, lightest)) for colour in colours)


def _readable(colour: Colour, tones: _Tones) -> bool:
    return not tones[0] - CONTRAST_FLOOR < luma(colour) < tones[1] + CONTRAST_FLOOR


def _tones(pixels: Pixels, box: list[int]) -> _Tones:
    """The darkest and lightest ground under a word, leaving aside specks much smaller than a letter."""
    left, top, right, bottom = box
    speck = max(1, min(bottom - top, right - left) // 3)
    darkest, lightest, _, _ = cv2.minMaxLoc(cv2.blur(to_grey(pixels[top:bottom, left:right]), (speck, speck)))
    return darkest, lightest


def _correct(pixels: Pixels, runs: list[int], glyphs: Glyphs, colours: list[Colour]) -> None:
    """Changes the colours of a block's runs, all alike, and first washes their ground if it must."""
    boxes = dict(zip(runs, glyphs.run_boxes[runs].tolist(), strict=True))
    for washed in (False, True):
        tones = {run: _tones(pixels, box) for run, box in boxes.items()}
        failing = [run for run in runs if not _readable(colours[run], tones[run])]
        if not failing:
            return
        darkest = min(tones[run][0] for run in failing)
        lightest = max(tones[run][1] for run in failing)
        if washed or max(darkest, 255 - lightest) >= CONTRAST_FLOOR + 2:
            break
        size = min(bottom - top for _, top, _, bottom in boxes.values())
        panel = Box.union(boxes.values()).inset(-_PANEL_MARGIN * size).window(*pixels.shape[1::-1])
        wash(pixels[panel], WHITE if luma(colours[failing[0]]) < 128 else BLACK, _PANEL_OPACITY)
    target = darkest - _CORRECTED if darkest >= 255 - lightest else lightest + _CORRECTED
    corrected = {colours[run]: with_luma(colours[run], target) for run in failing}
    for run in runs:
        if colours[run] in corrected and _readable(corrected[colours[run]], tones[run]):
            colours[run] = corrected[colours[run]]
