"""Finishing the sheet: pressing its plates, tinting it, and laying it on its surround."""

import cv2
import numpy as np

from docsynth.colour import Colour
from docsynth.effects.base import Canvas
from docsynth.geometry import Box, Pixels
from docsynth.render.paint import blend, darken, filled, matching, rim, to_grey
from docsynth.render.plates import press

SHADED_FLOOR = 56
"""The contrast that the tint leaves the faintest ink, in luma out of 255."""
_NEUTRAL = 28  # ink whose channels differ by less takes its hue from the paper's tint


def is_neutral(colour: Colour) -> bool:
    return max(colour) - min(colour) < _NEUTRAL


def press_plates(canvas: Canvas) -> None:
    for plate in canvas.plates:
        press(canvas.pixels if is_neutral(plate.colour) else canvas.in_colour(), plate)


def apply_tint(canvas: Canvas) -> None:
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


def lay_sheet(canvas: Canvas, sheet: Pixels) -> None:
    """Put the sheet's pixels in their place on the canvas, as far as its outline goes."""
    under, size = canvas.window(canvas.sheet), sheet.shape[1::-1]
    if canvas.outline is None:
        under[:] = sheet
        return
    whole, coverage = Box(0, 0, *size).inset(canvas.worn), filled(canvas.outline, *size)
    for window in rim(whole, *size):
        blend(under[window], sheet[window], coverage[window])
    under[whole.window(*size)] = sheet[whole.window(*size)]
