"""Printing the sheet: its paper, its ink and its wear, and last the tint over all three."""

import cv2
import numpy as np

from docsynth.assets import Assets
from docsynth.colour import Colour
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Layout
from docsynth.render.canvas import Canvas
from docsynth.render.fitting import content_box
from docsynth.render.glyphs import Glyphs
from docsynth.render.ground import degrade_pasted, paint_ground
from docsynth.render.ink_layers import make_ink_layers, press
from docsynth.render.legibility import legible_colours, paint_highlights
from docsynth.render.paint import blend, darken, matching, to_grey
from docsynth.render.stages import Stages

SHADED_FLOOR = 56
"""The contrast that the tint leaves the faintest ink, in luma out of 255."""
_NEUTRAL = 28  # ink whose channels differ by less takes its hue from the paper's tint


def print_sheet(
    layout: Layout, glyphs: Glyphs, scale: float, sheet: Box, spread: float, stages: Stages, assets: Assets
) -> Canvas:
    """The sheet alone, with its ink and all its ageing. Ink may `spread` by so many pixels."""
    own, size = Box(0, 0, sheet.width, sheet.height), (int(sheet.width), int(sheet.height))
    grey = any(effect.greyscale for effect in stages.effects.values())
    one_channel = grey or (bool(stages["paper"]) and _is_plain(layout, glyphs))
    pixels = np.empty(size[::-1] if one_channel else (*size[::-1], 3), np.uint8)
    paint_ground(pixels, layout, scale)
    paint_highlights(pixels, layout.blocks, scale)
    canvas = Canvas(pixels, layout, assets, scale, own, content_box(layout, glyphs, scale, own, spread), grey)

    stages.run("paper", canvas)
    if stages["surround"]:
        canvas.bare = canvas.pixels.copy()
    colours = legible_colours(canvas.pixels, layout.blocks, glyphs)
    canvas.plates = make_ink_layers(layout, glyphs, colours, scale, size)
    if stages["paper"] or stages["ink"] or stages["wear"]:
        for plate in canvas.plates:
            plate.measure(canvas.pixels)
    stages.run("ink", canvas)
    for plate in canvas.plates:
        press(canvas.pixels if _is_neutral(plate.colour) else canvas.in_colour(), plate)
    for pasted in layout.pasted:
        degrade_pasted(canvas.pixels, pasted, scale)
    stages.run("wear", canvas)
    _apply_tint(canvas)
    return canvas


def ink_coverage(canvas: Canvas) -> Pixels:
    ink = np.zeros(canvas.pixels.shape[:2], np.uint8)
    for plate in canvas.plates:
        np.maximum(ink[plate.window], plate.coverage, out=ink[plate.window])
    return ink


def _is_plain(layout: Layout, glyphs: Glyphs) -> bool:
    """Whether nothing under the ink has colour, so that it can wait for a coloured plate or the tint."""
    return (
        not layout.ground
        and len(set(layout.paper)) == 1
        and not any(run.style.highlight for run in glyphs.runs)
    )


def _is_neutral(colour: Colour) -> bool:
    return max(colour) - min(colour) < _NEUTRAL


def _apply_tint(canvas: Canvas) -> None:
    pixels = canvas.in_colour()
    if canvas.tint is not None:
        _spare_content(canvas, canvas.tint)
        darken(pixels, cv2.resize(matching(canvas.tint, pixels), (canvas.width, canvas.height)))


def _spare_content(canvas: Canvas, tint: Pixels) -> None:
    """Lighten the tint wherever stains and shadows together would drown the text."""
    floor, tones = 255 * SHADED_FLOOR / canvas.contrast, to_grey(tint)
    content = canvas.content.scaled(tint.shape[1] / canvas.width)
    if tones[content.inset(-1).window(*canvas.cells)].min(initial=255) >= floor:
        return
    spared = np.zeros(tones.shape, np.float32)
    spared[content.inset(-8).window(*canvas.cells)] = floor
    lack = np.maximum(cv2.blur(spared, (13, 13)) - tones, 0) / np.maximum(255 - tones, 1)
    blend(tint, (255, 255, 255), cv2.convertScaleAbs(lack, alpha=255))
