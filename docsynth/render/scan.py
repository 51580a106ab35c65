"""Scanning the printed sheet: it is laid on its surround, and the warps move both."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels
from docsynth.render.canvas import Canvas
from docsynth.render.fitting import margins
from docsynth.render.paint import blend, filled, rim
from docsynth.render.stages import Effect, Stages, Warp
from docsynth.render.warp_field import Mapping


def scan(
    canvas: Canvas, ink: Pixels | None, size: tuple[int, int], sheet: Box, stages: Stages
) -> tuple[Mapping | None, Pixels | None]:
    """Turn the canvas from the sheet into the image. Returns the warps, and the ink as it lies there."""
    image, canvas.plates = canvas.pixels, []
    canvas.pixels = np.broadcast_to(np.uint8(0), size[::-1])  # the warps need only its size
    canvas.sheet, canvas.content = sheet, canvas.content.shifted(sheet.left, sheet.top)
    warps = [effect for effect in stages.effects.values() if isinstance(effect, Warp)]
    mapping = Mapping(warps, canvas) if warps else None
    bed, border = Box(0, 0, *size), cv2.BORDER_REPLICATE
    if stages["surround"] or canvas.outline is not None:
        # The surround goes on beyond the image's edges, as far as the warps bring it into view.
        bed = Box.union([bed, mapping.seen]) if mapping else bed
        image = _surrounded(canvas, image, bed, stages)
    else:
        image = _pad(image, sheet, *size)
        border = _border(canvas, mapping.seen) if mapping else border
    if mapping is None:
        canvas.pixels = image
        return None, None if ink is None else _pad(ink, sheet, *size)
    canvas.bare = None  # at 300 dpi, the warp needs the room
    canvas.pixels = mapping.resample(image, bed[:2], border)
    return mapping, None if ink is None else mapping.resample(ink, sheet[:2], cv2.BORDER_CONSTANT)


def _surrounded(canvas: Canvas, printed: Pixels, bed: Box, stages: Stages) -> Pixels:
    """The scanner's bed, a box in the image's pixels, with the printed sheet laid on its surround."""
    pixels = np.zeros((int(bed.height), int(bed.width), *printed.shape[2:]), np.uint8)
    sheet, content = (box.shifted(-bed.left, -bed.top) for box in (canvas.sheet, canvas.content))
    canvas = replace(canvas, pixels=pixels, sheet=sheet, content=content)

    def with_margins(effects: Iterable[Effect]) -> Box:
        return sheet.trim(*margins(canvas.layout, effects).scaled(-canvas.scale))

    surround = stages["surround"]
    canvas.book = with_margins(effect for effect in surround.values() if effect.bound)
    for number, name in enumerate(surround):
        canvas.room = with_margins([*surround.values()][number:])
        stages.apply(name, canvas)
    _lay_sheet(canvas, printed)
    return canvas.pixels


def _lay_sheet(canvas: Canvas, sheet: Pixels) -> None:
    """Put the sheet's pixels in their place on the canvas, as far as its outline goes."""
    under, size = canvas.window(canvas.sheet), sheet.shape[1::-1]
    if canvas.outline is None:
        under[:] = sheet
        return
    whole, coverage = Box(0, 0, *size).inset(canvas.worn), filled(canvas.outline, *size)
    for window in rim(whole, *size):
        blend(under[window], sheet[window], coverage[window])
    under[whole.window(*size)] = sheet[whole.window(*size)]


def _border(canvas: Canvas, seen: Box) -> int:
    """Paper goes on as its mirror image, unless that would show labelled content a second time."""
    left, top, right, bottom = canvas.content
    mirrored = Box(-left, -top, 2 * canvas.width - right, 2 * canvas.height - bottom)
    clear = Box.union([mirrored, seen]) == mirrored and canvas.sheet == (0, 0, canvas.width, canvas.height)
    return cv2.BORDER_REFLECT if clear else cv2.BORDER_REPLICATE


def _pad(pixels: Pixels, sheet: Box, width: int, height: int) -> Pixels:
    """The sheet in its place in a black image."""
    if pixels.shape[:2] == (height, width):
        return pixels
    top, bottom, left, right = map(int, (sheet.top, height - sheet.bottom, sheet.left, width - sheet.right))
    return cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT)
