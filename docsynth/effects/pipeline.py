"""From a Layout to an image and its Page, through the stages of effects."""

import math
from collections import defaultdict
from collections.abc import Iterable
from collections.abc import Mapping as Dict
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docsynth.assets import Assets
from docsynth.effects.base import Canvas, Effect, Stage, Warp
from docsynth.effects.mapping import Mapping
from docsynth.effects.sheet import apply_tint, lay_sheet, press_plates
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Layout
from docsynth.memory import keep_freed_pages
from docsynth.page import Page
from docsynth.randomness import array_stream
from docsynth.render.annotation import Placement, annotate
from docsynth.render.glyphs import Glyphs, place_glyphs
from docsynth.render.ground import degrade_pasted, paint_ground
from docsynth.render.legibility import legible_colours, paint_highlights
from docsynth.render.plates import make_plates

Size = int | tuple[int, int]
"""The long side in pixels, or the width and the height."""
_Step = tuple[Effect, tuple[object, ...]]  # an effect, and the names of its random stream
_SMEAR = 0.5  # pixels by which resampling widens ink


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
    keep_freed_pages()
    stages: dict[Stage, list[_Step]] = defaultdict(list)
    for name, effect in effects.items():
        stages[effect.stage].append((effect, (*key, name)))
    (width, height), scale, sheet = _fit(layout, size, _margins(layout, effects.values()))
    layout, glyphs = _place_text(layout, scale, sheet)
    own = Box(0, 0, sheet.width, sheet.height)
    spread = sum(effect.spread for effect in effects.values()) * max(own) / 1000
    grey = any(effect.greyscale for effect in effects.values())
    one_channel = grey or (bool(stages["paper"]) and _is_plain(layout, glyphs))
    shape = (int(sheet.height), int(sheet.width), 3)[: 2 if one_channel else 3]
    content = _content(layout, glyphs, scale, own, spread)
    canvas = Canvas(np.empty(shape, np.uint8), layout, assets, scale, own, content, grey)

    _print(canvas, glyphs, stages)
    ink = _ink(canvas) if ink_mask else None
    image, canvas.plates = canvas.pixels, []
    canvas.pixels = np.broadcast_to(np.uint8(0), (height, width))  # the warps need only its size
    canvas.sheet, canvas.content = sheet, canvas.content.shifted(sheet.left, sheet.top)
    warps = [effect for effect in effects.values() if isinstance(effect, Warp)]
    mapping = Mapping(warps, canvas) if warps else None
    bed, border = Box(0, 0, width, height), cv2.BORDER_REPLICATE
    if stages["surround"] or canvas.outline is not None:
        # The surround goes on beyond the image's edges, as far as the warps bring it into view.
        bed = Box.union([bed, mapping.seen]) if mapping else bed
        image = _surrounded(canvas, image, bed, stages["surround"])
    else:
        image = _pad(image, sheet, width, height)
        border = _border(canvas, mapping.seen) if mapping else border
    if mapping:
        canvas.bare = None  # at 300 dpi, the warp needs the room
        image = mapping.resample(image, bed[:2], border)
    if ink is not None:
        ink = (
            mapping.resample(ink, sheet[:2], cv2.BORDER_CONSTANT)
            if mapping
            else _pad(ink, sheet, width, height)
        )

    spread += _SMEAR if mapping else 0
    placement = Placement(width, height, sheet[:2], mapping, spread, bool(mapping and mapping.bends))
    page = annotate(layout, glyphs, scale, placement)
    canvas.pixels, canvas.regions = image, page.regions
    _run(stages["capture"] + stages["file"], canvas)
    return Rendered(canvas.pixels, page, None if ink is None else ink >> 7)


def _run(steps: Iterable[_Step], canvas: Canvas) -> None:
    for effect, names in steps:
        effect.apply(canvas, array_stream(*names))


def _print(canvas: Canvas, glyphs: Glyphs, stages: Dict[Stage, list[_Step]]) -> None:
    """Make the sheet, with its ink and all its ageing."""
    layout, scale = canvas.layout, canvas.scale
    paint_ground(canvas.pixels, layout, scale)
    paint_highlights(canvas.pixels, layout.blocks, scale)
    _run(stages["paper"], canvas)
    if stages["surround"]:
        canvas.bare = canvas.pixels.copy()
    colours = legible_colours(canvas.pixels, layout.blocks, glyphs)
    canvas.plates = make_plates(layout, glyphs, colours, scale, (canvas.width, canvas.height))
    if stages["paper"] or stages["ink"] or stages["wear"]:
        for plate in canvas.plates:
            plate.measure(canvas.pixels)
    _run(stages["ink"], canvas)
    press_plates(canvas)
    for pasted in layout.pasted:
        degrade_pasted(canvas.pixels, pasted, scale)
    _run(stages["wear"], canvas)
    apply_tint(canvas)


def _surrounded(canvas: Canvas, printed: Pixels, bed: Box, surround: list[_Step]) -> Pixels:
    """The scanner's bed, a box in the image's pixels, with the printed sheet laid on its surround."""
    pixels = np.zeros((int(bed.height), int(bed.width), *printed.shape[2:]), np.uint8)
    sheet, content = (box.shifted(-bed.left, -bed.top) for box in (canvas.sheet, canvas.content))
    canvas = replace(canvas, pixels=pixels, sheet=sheet, content=content)

    def with_margins(effects: Iterable[Effect]) -> Box:
        return sheet.trim(*_margins(canvas.layout, effects).scaled(-canvas.scale))

    canvas.book = with_margins(effect for effect, _ in surround if effect.bound)
    for number, step in enumerate(surround):
        canvas.room = with_margins(effect for effect, _ in surround[number:])
        _run([step], canvas)
    lay_sheet(canvas, printed)
    return canvas.pixels


def _border(canvas: Canvas, seen: Box) -> int:
    """Paper goes on as its mirror image, unless that would show labelled content a second time."""
    left, top, right, bottom = canvas.content
    mirrored = Box(-left, -top, 2 * canvas.width - right, 2 * canvas.height - bottom)
    clear = Box.union([mirrored, seen]) == mirrored and canvas.sheet == (0, 0, canvas.width, canvas.height)
    return cv2.BORDER_REFLECT if clear else cv2.BORDER_REPLICATE


def _is_plain(layout: Layout, glyphs: Glyphs) -> bool:
    """Whether nothing under the ink has colour, so that it can wait for a coloured plate or the tint."""
    return (
        not layout.ground
        and len(set(layout.paper)) == 1
        and not any(run.style.highlight for run in glyphs.runs)
    )


def _margins(layout: Layout, effects: Iterable[Effect]) -> Box:
    """The room that effects need to the left of the sheet, above it and so on, in the layout's units."""
    spine, head, fore, foot = map(
        sum, zip((0, 0, 0, 0), *(effect.margins for effect in effects), strict=True)
    )
    sides = Box(spine, head, fore, foot) if layout.spine == "left" else Box(fore, head, spine, foot)
    return sides.scaled(max(layout.width, layout.height) / 1000)


def _fit(layout: Layout, size: Size, margins: Box) -> tuple[tuple[int, int], float, Box]:
    """The image's size, its pixels for each unit of the layout, and the sheet's box in it."""
    left, top, right, bottom = margins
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


def _content(layout: Layout, glyphs: Glyphs, scale: float, sheet: Box, spread: float) -> Box:
    boxes = [Box.around(block.outline).scaled(scale) for block in layout.blocks if block.outline]
    if glyphs.runs:
        boxes.append(Box(*glyphs.run_boxes[:, :2].min(0).tolist(), *glyphs.run_boxes[:, 2:].max(0).tolist()))
    if not boxes:
        return Box.centred(*sheet.centre, 2, 2)
    left, top, right, bottom = Box.union(boxes).inset(-spread)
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
