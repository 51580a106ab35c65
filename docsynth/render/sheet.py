"""Printing the sheet: its paper, its ink and its wear, and last the tint over all three."""

from typing import NamedTuple

import cv2
import numpy as np

from docsynth.assets import Assets
from docsynth.colour import Colour
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import UPRIGHT, Layout
from docsynth.render.canvas import Canvas
from docsynth.render.fitting import content_box, taken_boxes
from docsynth.render.glyphs import Glyphs, WrittenLine
from docsynth.render.ground import degrade_pasted, paint_ground
from docsynth.render.ink_layers import make_ink_layers, press
from docsynth.render.legibility import CONTRAST_FLOOR, legible_colours, paint_highlights
from docsynth.render.paint import blend, darken, matching, to_grey
from docsynth.render.stages import Stages

SHADED_FLOOR = 56
"""The contrast that the tint leaves the faintest ink, in luma out of 255."""
_DARK_SHARE = 12  # percent of the content that may be lightened by itself
_NEUTRAL = 28  # ink whose channels differ by less takes its hue from the paper's tint


class Printed(NamedTuple):
    canvas: Canvas
    """The sheet alone."""
    bare: Pixels | None
    """The paper before the ink and the tint, if a surround effect may need it."""
    ink: Pixels | None
    """The coverage of all ink, if it was asked for."""


def blank_sheet(
    layout: Layout, glyphs: Glyphs, scale: float, sheet: Box, spread: float, stages: Stages, assets: Assets
) -> Canvas:
    """The sheet with all that lies under its ink. Ink may `spread` by so many pixels."""
    greyscale = any(effect.greyscale for effect in stages.effects.values())
    bitonal = any(effect.makes_bitonal for effect in stages.effects.values())
    shape = [int(sheet.height), int(sheet.width), 3]
    if greyscale or (stages["paper"] and _is_plain(layout, glyphs)):
        shape.pop()
    pixels = np.empty(shape, np.uint8)
    paint_ground(pixels, layout, scale)
    paint_highlights(pixels, layout.blocks, scale)
    box = Box(0, 0, sheet.width, sheet.height)
    content = content_box(layout, glyphs, scale, box, spread)
    canvas = Canvas(pixels, layout, assets, scale, box, content, greyscale, bitonal=bitonal)
    canvas.taken = taken_boxes(layout, glyphs, scale)
    canvas.written = _in_main_hand(layout, glyphs)
    return canvas


def print_sheet(canvas: Canvas, glyphs: Glyphs, stages: Stages, ink_mask: bool) -> Printed:
    """Ages the paper of a blank sheet, prints its ink and wears it."""
    layout = canvas.layout
    stages.run("paper", canvas)
    bare = canvas.pixels.copy() if stages["surround"] else None

    colours = legible_colours(canvas.pixels, layout.blocks, glyphs)
    canvas.plates = make_ink_layers(layout, glyphs, colours, canvas.scale, canvas.size)
    is_aged = any(effect.stage in ("paper", "ink", "wear") for effect in stages.effects.values())
    if is_aged or glyphs.written:
        for layer in canvas.plates:
            if canvas.bitonal:
                layer.lenience = 1.0
            layer.measure(canvas.pixels)
    stages.run("ink", canvas)
    for layer in canvas.plates:
        press(canvas.pixels if _is_neutral(layer.colour) else canvas.in_colour(), layer)
    for pasted in layout.pasted:
        degrade_pasted(canvas.pixels, pasted, canvas.scale)

    stages.run("wear", canvas)
    _apply_tint(canvas)
    ink = canvas.ink() if ink_mask else None
    canvas.plates = ()  # at 300 dpi, the warp needs the room
    canvas.taken = None
    return Printed(canvas, bare, ink)


def _in_main_hand(layout: Layout, glyphs: Glyphs) -> list[WrittenLine]:
    """What the layout's own hand wrote across the sheet."""
    lines = [line for block in layout.blocks for line in block.lines]
    return [
        written
        for number, written in glyphs.written.items()
        if (line := lines[number]).hand == layout.hand and line.axes == UPRIGHT and not line.angle
    ]


def _is_plain(layout: Layout, glyphs: Glyphs) -> bool:
    """Whether nothing under the ink has colour, so that it can wait for coloured ink or the tint."""
    return (
        not layout.ground
        and len(set(layout.paper)) == 1
        and not any(run.style.highlight for run in glyphs.runs)
    )


def _is_neutral(colour: Colour) -> bool:
    return max(colour) - min(colour) < _NEUTRAL


def _apply_tint(canvas: Canvas) -> None:
    pixels = canvas.in_colour()
    if canvas.paper.tint is not None:
        _spare_content(canvas, canvas.paper.tint)
        darken(pixels, cv2.resize(matching(canvas.paper.tint, pixels), canvas.size))


def _spare_content(canvas: Canvas, tint: Pixels) -> None:
    """Lightens the tint wherever stains and shadows together would drown the text."""
    layers = [layer for layer in canvas.plates if layer.runs] or canvas.plates
    margins = (max(layer.contrast, CONTRAST_FLOOR) / layer.lenience for layer in layers)
    floor = 255 * SHADED_FLOOR / min(margins, default=255)
    tones = to_grey(tint)
    content = canvas.content.scaled(tint.shape[1] / canvas.width)
    under = tones[content.inset(-1).window(*canvas.cells)]
    if under.min(initial=255) >= floor:
        return
    # Most of it is done to the whole sheet, since a pale box would give away where the labels are.
    needed = floor / max(np.percentile(under, _DARK_SHARE), 1)
    cv2.convertScaleAbs(tint, tint, np.clip(needed, 1, 255 / max(tint.max(), 1)))
    tones = to_grey(tint)
    spared = np.zeros(tones.shape, np.float32)
    spared[content.inset(-18).window(*canvas.cells)] = floor
    lack = np.maximum(cv2.blur(spared, (33, 33)) - tones, 0) / np.maximum(255 - tones, 1)
    blend(tint, (255, 255, 255), cv2.convertScaleAbs(lack, alpha=255))
