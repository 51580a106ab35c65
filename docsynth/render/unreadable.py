"""Taking the text from lines that cannot be read. Their outlines stay, since they are still lines.

A line can be read if its x-height is enough for the pixels and for all that blurred them. The numbers are
where lines turn to smears for the eye, and where Tesseract gets about half of their characters wrong.
"""

import math
from collections.abc import Collection

import cv2
import numpy as np

from docsynth.geometry import Box
from docsynth.page import Line
from docsynth.render.canvas import Canvas
from docsynth.render.paint import to_grey
from docsynth.render.placement import Placement
from docsynth.render.stages import Effect

_SHARP = 3.1  # pixels of x-height that a sharp line needs
_BLURRED = 3.6  # and that it needs for each pixel of a blur's deviation
_SPREAD_BLUR = 0.5  # the deviation that harms as much as a pixel of spread ink, or of a warp's smear
_BITONAL_BLUR = 0.8  # and as much as losing the greys
_BITONAL_GAIN = 1.8  # a threshold makes the effects' blur so much worse
_CLEAR = 85  # grey levels between a line's darkest and lightest pixels, under which it must be larger

# How large a line reads, against its x-height
_FAINT = 0.67  # at least, unless it is washed out
_CAPITALS = 1.25
_NARROW = 0.7  # at least, for condensed type and blackletter
_IDEOGRAPHS = 0.67

_CJK = ("\u2e80", "\ufaff")  # the first and last of the scripts whose characters have many strokes
_PITCH = 0.9  # of letters of a usual width, in x-heights
_FEWEST_FOR_PITCH = 10  # characters


def jpeg_blur(quality: int) -> float:
    """The deviation of the blur, in pixels, that harms small type as much as this compression does."""
    return max(0, 14 / (quality + 2) - 0.2)


def rescaling_blur(factor: float, quality: int) -> float:
    """The same for an image that is reduced by this factor, compressed and enlarged again."""
    return math.hypot(math.sqrt(1 - 0.85 * factor**2), jpeg_blur(quality)) / factor


def clear_unreadable(
    canvas: Canvas, effects: Collection[Effect], later_blur: float, placement: Placement
) -> None:
    """Empties the text of each unreadable line in the finished canvas's regions."""
    blur = math.hypot(*(effect.blur_deviation(canvas) for effect in effects))
    if any(effect.makes_bitonal for effect in effects):
        blur = math.hypot(_BITONAL_GAIN * blur, _BITONAL_BLUR)
    blur = math.hypot(blur, _SPREAD_BLUR * placement.spread, later_blur)
    faint = 0 if any(effect.washes_out for effect in effects) else _FAINT
    pasted = []
    for area in canvas.layout.pasted:
        [polygon] = placement.paths(np.array([area.box.scaled(canvas.scale).corners]))
        pasted.append((Box.around(polygon), rescaling_blur(area.scale, area.quality)))
    for region in canvas.regions:
        local = [extra for box, extra in pasted if box.overlaps(Box.around(region.polygon).inset(1))]
        needed = math.hypot(_SHARP, _BLURRED * math.hypot(blur, *local))
        for line in region.lines:
            if line.x_height * faint * _IDEOGRAPHS < needed and not _is_readable(line, needed, faint, canvas):
                line.text = ""
                line.marker_text = ""
                for word in line.words:
                    word.text = ""


def _is_readable(line: Line, needed: float, faint: float, canvas: Canvas) -> bool:
    """Whether a line reads as large as is `needed`. Its pixels are looked at only if it is a near thing."""
    size = line.x_height * _size_of_letters(line)
    if not size * faint < needed <= size:
        return needed <= size
    pixels = canvas.window(Box.around(line.polygon))
    if not pixels.size:
        return False
    darkest, lightest, _, _ = cv2.minMaxLoc(to_grey(pixels))
    return size * math.sqrt((lightest - darkest) / _CLEAR) >= needed


def _size_of_letters(line: Line) -> float:
    """How large the line's letters read, against ordinary small letters of its x-height."""
    text = line.text
    if not text.isascii() and any(_CJK[0] <= character <= _CJK[1] for character in text):
        return _IDEOGRAPHS
    if text.isupper():
        return _CAPITALS
    if len(text) < _FEWEST_FOR_PITCH or not line.x_height:
        return 1
    pitch = math.dist(line.baseline[0], line.baseline[-1]) / len(text) / line.x_height
    return min(max(pitch / _PITCH, _NARROW), 1)
