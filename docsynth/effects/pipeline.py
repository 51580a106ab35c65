"""From a Layout to an image and its Page, through the stages of effects."""

import math
from collections.abc import Mapping as Dict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docsynth.assets import Assets
from docsynth.effects.base import Canvas, Effect, Stage, Warp
from docsynth.effects.mapping import Mapping
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Layout
from docsynth.page import Page
from docsynth.randomness import array_stream
from docsynth.render.annotation import Placement, annotate
from docsynth.render.glyphs import Glyphs, place_glyphs
from docsynth.render.ground import degrade_pasted, paint_ground
from docsynth.render.legibility import legible_colours, paint_highlights
from docsynth.render.plates import make_plates, press

Size = int | tuple[int, int]
"""The long side in pixels, or the width and the height."""


@dataclass(frozen=True, slots=True)
class Rendered:
    pixels: Pixels
    page: Page
    ink: Pixels | None
    """1 where there is ink, if it was asked for."""


def render(
    layout: Layout,
    size: Size,
    effects: Dict[str, Effect],
    assets: Assets,
    key: tuple[object, ...] = (),
    ink_mask: bool = False,
) -> Rendered:
    """`key` names the page, so that each effect has a random stream of its own."""

    def run(stage: Stage) -> None:
        for name, effect in effects.items():
            if effect.stage == stage:
                effect.apply(canvas, array_stream(*key, name))

    (width, height), scale, sheet = _fit(layout, size, [effect.margins for effect in effects.values()])
    layout, glyphs = _place_text(layout, scale, sheet)
    grey = any(effect.greyscale for effect in effects.values())
    pixels = np.empty((int(sheet.height), int(sheet.width), 3)[: 2 if grey else 3], np.uint8)
    own = Box(0, 0, sheet.width, sheet.height)
    canvas = Canvas(pixels, layout, assets, scale, own, _content(layout, glyphs, scale, own))

    paint_ground(canvas.pixels, layout, scale)
    paint_highlights(canvas.pixels, layout.blocks, scale)
    run("paper")
    colours = legible_colours(canvas.pixels, layout.blocks, glyphs)
    canvas.plates = make_plates(layout, glyphs, colours, scale, (canvas.width, canvas.height))
    run("ink")
    for plate in canvas.plates:
        press(canvas.pixels, plate)
    for pasted in layout.pasted:
        degrade_pasted(canvas.pixels, pasted, scale)
    ink = _pad(_ink(canvas), sheet, width, height) if ink_mask else None

    canvas.pixels = _pad(canvas.pixels, sheet, width, height)
    canvas.sheet, canvas.content = sheet, canvas.content.shifted(sheet.left, sheet.top)
    run("surround")
    warps = [effect for effect in effects.values() if isinstance(effect, Warp)]
    mapping = Mapping(warps, canvas) if warps else None
    if mapping:
        canvas.pixels = mapping.resample(canvas.pixels)
        ink = None if ink is None else mapping.resample(ink)
    spread = sum(effect.spread for effect in effects.values()) * canvas.unit
    page = annotate(layout, glyphs, scale, Placement(width, height, (sheet.left, sheet.top), mapping, spread))
    run("capture")
    return Rendered(canvas.pixels, page, None if ink is None else ink >> 7)


def _fit(layout: Layout, size: Size, margins: list[Box]) -> tuple[tuple[int, int], float, Box]:
    """The image's size, its pixels for each unit of the layout, and the sheet's box in it."""
    left, top, right, bottom = (sum(box[side] for box in margins) * layout.height for side in range(4))
    across, down = left + layout.width + right, top + layout.height + bottom
    if isinstance(size, int):
        scale = size / max(across, down)
        width, height = max(1, round(across * scale)), max(1, round(down * scale))
    else:
        width, height = size
        scale = min(width / across, height / down)
    own_width, own_height = max(1, round(layout.width * scale)), max(1, round(layout.height * scale))
    x = min(max(0, round((width - across * scale) / 2 + left * scale)), width - own_width)
    y = min(max(0, round((height - down * scale) / 2 + top * scale)), height - own_height)
    return (width, height), scale, Box.at(x, y, own_width, own_height)


def _place_text(layout: Layout, scale: float, sheet: Box) -> tuple[Layout, Glyphs]:
    """Leaves out any line whose ink would run off the sheet: it could be neither read nor labelled."""
    glyphs = place_glyphs([line for block in layout.blocks for line in block.lines], scale)
    boxes = glyphs.line_boxes()
    inside = (boxes[:, :2] >= 0).all(1) & (boxes[:, 2:] <= (sheet.width, sheet.height)).all(1)
    if inside.all():
        return layout, glyphs
    keep = iter(np.asarray(inside))
    blocks = [replace(block, lines=[line for line in block.lines if next(keep)]) for block in layout.blocks]
    return _place_text(replace(layout, blocks=blocks), scale, sheet)


def _content(layout: Layout, glyphs: Glyphs, scale: float, sheet: Box) -> Box:
    boxes = [Box.around(block.outline).scaled(scale) for block in layout.blocks if block.outline]
    if glyphs.runs:
        boxes.append(Box(*glyphs.run_boxes[:, :2].min(0).tolist(), *glyphs.run_boxes[:, 2:].max(0).tolist()))
    if not boxes:
        return Box.centred(*sheet.centre, 2, 2)
    left, top, right, bottom = Box.union(boxes)
    return Box(
        max(0, int(left)),
        max(0, int(top)),
        min(sheet.right, math.ceil(right)),
        min(sheet.bottom, math.ceil(bottom)),
    )


def _ink(canvas: Canvas) -> Pixels:
    ink = np.zeros(canvas.pixels.shape[:2], np.uint8)
    for plate in canvas.plates:
        np.maximum(ink[plate.window], plate.coverage, out=ink[plate.window])
    return ink


def _pad(pixels: Pixels, sheet: Box, width: int, height: int) -> Pixels:
    """The sheet in its place in a black image."""
    if pixels.shape[:2] == (height, width):
        return pixels
    top, bottom, left, right = map(int, (sheet.top, height - sheet.bottom, sheet.left, width - sheet.right))
    return cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT)
