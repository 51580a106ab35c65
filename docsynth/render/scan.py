"""Scanning the printed sheet: it is laid on its surround, and the warps move both."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels
from docsynth.render.canvas import Canvas, Surroundings
from docsynth.render.fitting import margins
from docsynth.render.paint import blend, filled, rim
from docsynth.render.sheet import Printed
from docsynth.render.stages import Effect, Stages, Warp
from docsynth.render.warp_field import WarpField


class Scanned(NamedTuple):
    canvas: Canvas
    """The image."""
    warp: WarpField | None
    ink: Pixels | None
    """The ink's coverage as it lies in the image, if it was asked for."""


def scan(printed: Printed, size: tuple[int, int], sheet: Box, stages: Stages) -> Scanned:
    """Makes an image of this size, in which the sheet has this box before the warps."""
    width, height = size
    pixels = printed.canvas.pixels
    warps = [effect for effect in stages.effects.values() if isinstance(effect, Warp)]
    surrounded = stages["surround"] or printed.canvas.paper.outline is not None
    if not (warps or surrounded) and sheet == printed.canvas.sheet and printed.canvas.size == size:
        return Scanned(printed.canvas, None, printed.ink)  # the sheet is the image, as a slide is
    canvas = replace(
        printed.canvas,
        pixels=np.broadcast_to(np.uint8(0), (height, width)),  # the warps need only its size
        sheet=sheet,
        content=printed.canvas.content.shifted(sheet.left, sheet.top),
    )
    warp = WarpField(warps, canvas) if warps else None
    scene = Box(0, 0, width, height)
    border = cv2.BORDER_REPLICATE
    if surrounded:
        if warp:  # the surround goes on beyond the image's edges, as far as the warps bring it into view
            scene = Box.union([scene, warp.seen])
        pixels = _surrounded(canvas, printed, scene, stages)
    else:
        pixels = _pad(pixels, sheet, size)
        if warp:
            border = _border(canvas, warp.seen)

    ink = printed.ink
    if warp:
        pixels = warp.resample(pixels, scene[:2], border)
    if ink is not None:
        ink = warp.resample(ink, sheet[:2], cv2.BORDER_CONSTANT) if warp else _pad(ink, sheet, size)
    return Scanned(replace(canvas, pixels=pixels), warp, ink)


def _surrounded(image: Canvas, printed: Printed, scene: Box, stages: Stages) -> Pixels:
    """The scene, a box in the image's pixels, with the printed sheet laid on its surround."""
    channels = printed.canvas.pixels.shape[2:]
    canvas = replace(
        image,
        pixels=np.zeros((int(scene.height), int(scene.width), *channels), np.uint8),
        sheet=image.sheet.shifted(-scene.left, -scene.top),
        content=image.content.shifted(-scene.left, -scene.top),
    )

    def with_margins(effects: Iterable[Effect]) -> Box:
        return canvas.sheet.trim(*margins(canvas.layout, effects).scaled(-canvas.scale))

    surround = stages["surround"]
    effects = list(surround.values())
    book = with_margins(effect for effect in effects if effect.bound)
    for number, name in enumerate(surround):
        assert printed.bare is not None
        canvas = replace(
            canvas, _surroundings=Surroundings(with_margins(effects[number:]), book, printed.bare)
        )
        stages.apply(name, canvas)
    _lay_sheet(canvas, printed.canvas.pixels)
    return canvas.pixels


def _lay_sheet(canvas: Canvas, sheet: Pixels) -> None:
    """Puts the sheet's pixels in their place on the canvas, as far as its outline goes."""
    under = canvas.window(canvas.sheet)
    if canvas.paper.outline is None:
        under[:] = sheet
        return
    height, width = sheet.shape[:2]
    coverage = filled(canvas.paper.outline, width, height)
    intact = Box(0, 0, width, height).inset(canvas.paper.worn)
    for window in rim(intact, width, height):
        blend(under[window], sheet[window], coverage[window])
    middle = intact.window(width, height)
    under[middle] = sheet[middle]


def _border(canvas: Canvas, seen: Box) -> int:
    """How the paper goes on past its edge: mirrored, unless that would show labelled content again."""
    left, top, right, bottom = canvas.content
    mirrored = Box(-left, -top, 2 * canvas.width - right, 2 * canvas.height - bottom)
    fills_image = canvas.sheet == (0, 0, canvas.width, canvas.height)
    if fills_image and Box.union([mirrored, seen]) == mirrored:
        return cv2.BORDER_REFLECT
    return cv2.BORDER_REPLICATE


def _pad(pixels: Pixels, sheet: Box, size: tuple[int, int]) -> Pixels:
    """The sheet in its place in a black image."""
    width, height = size
    if pixels.shape[:2] == (height, width):
        return pixels
    top, bottom, left, right = map(int, (sheet.top, height - sheet.bottom, sheet.left, width - sheet.right))
    return cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT)
