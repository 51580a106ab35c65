"""Where things lie before anything is painted: the sheet in the image, and the text on the sheet."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import numpy as np

from docsynth.geometry import Array, Box
from docsynth.labels import label_of
from docsynth.layout.elements import Layout
from docsynth.render.glyphs import Glyphs, box_round, place_lines
from docsynth.render.stages import Effect
from docsynth.render.writing import write_lines

Size = int | tuple[int, int]
"""The long side in pixels, or the width and the height."""


def fit(layout: Layout, size: Size, effects: Iterable[Effect]) -> tuple[tuple[int, int], float, Box]:
    """The image's size, its pixels for each unit of the layout, and the sheet's box in it."""
    left, top, right, bottom = margins(layout, effects)
    across = left + layout.width + right
    down = top + layout.height + bottom
    if isinstance(size, int):
        scale = size / max(across, down)
        width = max(1, round(across * scale))
        height = max(1, round(down * scale))
    else:
        width, height = size
        scale = min(width / across, height / down)
    sheet_width = max(1, round(layout.width * scale))
    sheet_height = max(1, round(layout.height * scale))
    x = min(max(0, round((width - across * scale) / 2 + left * scale)), width - sheet_width)
    y = min(max(0, round((height - down * scale) / 2 + top * scale)), height - sheet_height)
    return (width, height), scale, Box.at(x, y, sheet_width, sheet_height)


def aspect_with_margins(layout: Layout, effects: Iterable[Effect]) -> float:
    """The width over the height of the sheet with the room that effects need round it."""
    left, top, right, bottom = margins(layout, effects)
    return (left + layout.width + right) / (top + layout.height + bottom)


def margins(layout: Layout, effects: Iterable[Effect]) -> Box:
    """The room that effects need to the left of the sheet, above it and so on, in the layout's units."""
    spine, head, fore, foot = map(
        sum, zip((0, 0, 0, 0), *(effect.margins for effect in effects), strict=True)
    )
    left = spine if layout.spine == "left" else fore
    right = spine if layout.spine == "right" else fore
    return Box(left, head, right, foot).scaled(max(layout.width, layout.height) / 1000)


def place_text(layout: Layout, scale: float, sheet: Box) -> tuple[Layout, Glyphs]:
    """Places the glyphs, and gives the layout without the lines whose ink would run off the sheet."""
    lines = [line for block in layout.blocks for line in block.lines]
    written = write_lines(lines, scale)
    glyphs = place_lines(lines, written, scale)
    boxes = glyphs.line_boxes
    inside = np.asarray((boxes[:, :2] >= 0).all(1) & (boxes[:, 2:] <= (sheet.width, sheet.height)).all(1))
    if inside.all():
        return layout, glyphs
    keep = iter(inside)
    blocks = [replace(block, lines=[line for line in block.lines if next(keep)]) for block in layout.blocks]
    glyphs = place_lines([*compress(lines, inside)], [*compress(written, inside)], scale)
    return replace(layout, blocks=blocks), glyphs


def content_box(layout: Layout, glyphs: Glyphs, scale: float, sheet: Box, spread: float) -> Box:
    """The whole pixels of the sheet round all that is labelled."""
    boxes = [Box.around(block.outline).scaled(scale) for block in layout.blocks if block.outline]
    if glyphs.runs:
        boxes.append(box_round(glyphs.run_boxes))
    if not boxes:
        return Box.centred(*sheet.centre, 2, 2)
    left, top, right, bottom = Box.union(boxes).inset(-spread)
    return Box(
        max(0, int(left)),
        max(0, int(top)),
        min(sheet.right, math.ceil(right)),
        min(sheet.bottom, math.ceil(bottom)),
    )


def taken_boxes(layout: Layout, glyphs: Glyphs, scale: float) -> Array:
    """The boxes of all lines, and of the regions that are not just their lines, as N x 4 in pixels."""
    drawn = (block for block in layout.blocks if not (block.holes or label_of(block.label).is_text_block))
    boxes = [Box.around(block.outline).scaled(scale) for block in drawn if block.outline]
    return np.vstack([glyphs.line_boxes.reshape(-1, 4), *boxes])
