"""The Page of a rendered Layout. Outlines of text come from its glyph bitmaps, not from font metrics."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsynth.geometry import Array, grown, quads
from docsynth.layout.elements import UPRIGHT, Block, Hand, Layout, TextLine
from docsynth.memory import collector_paused
from docsynth.page import Cell, Line, Page, Region, Word
from docsynth.render.continuing import whole_lines
from docsynth.render.font_names import font_name
from docsynth.render.glyphs import Glyphs, bounds
from docsynth.render.placement import Placement
from docsynth.render.region_outlines import follows_its_writing, region_rings, simple_polygon, slanting_ring

_SHORTEST_BASELINE = 6.0  # pixels; kraken refuses any under 5, and a warp may shorten it


class _Words(NamedTuple):
    """The words of all labelled lines, end to end."""

    texts: list[str]
    boxes: Array
    """In pixels of the sheet."""
    line_starts: list[int]
    """Where each line begins among them, and where the last one ends."""


@collector_paused()
def annotate(layout: Layout, glyphs: Glyphs, scale: float, placement: Placement) -> Page:
    """Measures the lines and regions on the sheet, and moves them into the image.

    Outlines of one sort are measured and moved together, as one array. Lines go by their numbers
    among all lines of the layout, as they do in `glyphs`.
    """
    set_lines = [line for block in layout.blocks for line in block.lines]
    labelled = {number: line for number, line in enumerate(set_lines) if line.label}
    ink_boxes = glyphs.line_boxes.astype(float)
    lines: dict[int, Line] = {}
    if printed := {number: line for number, line in labelled.items() if number not in glyphs.written}:
        words = _measure_words(printed, glyphs, placement.spread)
        outlines, baselines = _measure_lines(list(printed.values()), words, scale)
        lines = _make_lines(printed, words, outlines, baselines, placement)
        _add_markers(lines, printed, glyphs, placement)
        _widen(ink_boxes, list(printed), outlines.min(1), outlines.max(1))
    if written := {number: line for number, line in labelled.items() if number in glyphs.written}:
        lines |= _make_written_lines(written, glyphs, placement)
        rings = [glyphs.written[number].outline for number in written]
        boxes = bounds(np.tile(np.concatenate(rings), 2), np.cumsum([0, *map(len, rings[:-1])]))
        reach = 2 * placement.spread  # the sharpest corner of an outline grows so far
        _widen(ink_boxes, list(written), boxes[:, :2] - reach, boxes[:, 2:] + reach)
    _add_type(lines, labelled, scale * placement.zoom, layout.language)
    regions = _make_regions(layout, lines, glyphs, ink_boxes.tolist(), scale, placement)
    return Page(placement.width, placement.height, regions)


def _widen(boxes: Array, numbers: list[int], least: Array, most: Array) -> None:
    """Makes some of the boxes hold these corners too."""
    boxes[numbers, :2] = np.minimum(boxes[numbers, :2], least)
    boxes[numbers, 2:] = np.maximum(boxes[numbers, 2:], most)


def _measure_words(lines: dict[int, TextLine], glyphs: Glyphs, spread: float) -> _Words:
    texts: list[str] = []
    runs: list[int] = []
    word_starts = []
    line_starts = [0]
    for number, line in lines.items():
        for index, run in enumerate(line.runs):
            if run.gap or run.parted or not index:
                word_starts.append(len(runs) + index)
                texts.append(run.shaped.text)
            else:
                texts[-1] += run.shaped.text
        end = glyphs.line_starts[number + 1]
        runs += range(end - len(line.runs), end)
        line_starts.append(len(texts))
    boxes = bounds(glyphs.run_boxes[runs], word_starts) + np.array([-spread, -spread, spread, spread], float)
    return _Words(texts, boxes, line_starts)


def _measure_lines(lines: list[TextLine], words: _Words, scale: float) -> tuple[Array, Array]:
    """Each line's outline, the least parallelogram of its slope round its words, and its baseline."""
    if all(line.axes == UPRIGHT and not line.slope for line in lines):  # then it is just a box
        boxes = bounds(words.boxes, words.line_starts[:-1])
        return quads(boxes), _baselines(boxes, [round(line.y * scale) for line in lines])
    table = np.array([(line.x * scale, line.y * scale, line.slope, *line.axes) for line in lines])
    origin = table[:, :2].round()
    slope = table[:, 2]
    axes = table[:, 3:].reshape(-1, 2, 2)
    line_of = np.repeat(np.arange(len(lines)), np.diff(words.line_starts))
    # In a line's own frame, x runs along the text and y down from its baseline.
    local = (quads(words.boxes) - origin[line_of, None]) @ axes[line_of].transpose(0, 2, 1)
    local[..., 1] -= local[..., 0] * slope[line_of, None]
    boxes = bounds(np.concatenate([local.min(1), local.max(1)], axis=1), words.line_starts[:-1])
    points = np.concatenate([quads(boxes), _baselines(boxes, [0])], axis=1)
    points[..., 1] += points[..., 0] * slope[:, None]
    points = points @ axes + origin[:, None]
    return points[:, :4], points[:, 4:]


def _baselines(boxes: Array, ys: list[int]) -> Array:
    """The two ends of a level line across each box."""
    lengthening = np.maximum(_SHORTEST_BASELINE - (boxes[:, 2] - boxes[:, 0]), 0) / 2
    ends = np.empty((len(boxes), 2, 2))
    ends[:, 0, 0] = boxes[:, 0] - lengthening
    ends[:, 1, 0] = boxes[:, 2] + lengthening
    ends[:, 0, 1] = ends[:, 1, 1] = ys
    return ends


def _make_lines(
    set_lines: dict[int, TextLine], words: _Words, outlines: Array, baselines: Array, placement: Placement
) -> dict[int, Line]:
    all_words = list(map(Word, words.texts, placement.paths(quads(words.boxes))))
    parts = zip(
        set_lines.items(),
        placement.paths(outlines),
        placement.paths(baselines, closed=False),
        pairwise(words.line_starts),
        strict=True,
    )
    return {
        number: Line(line.label, line.text, polygon, baseline, all_words[start:end], cell=line.cell)
        for (number, line), polygon, baseline, (start, end) in parts
    }


def _make_written_lines(
    set_lines: dict[int, TextLine], glyphs: Glyphs, placement: Placement
) -> dict[int, Line]:
    """Lines whose outlines were measured as they were written."""
    written = [glyphs.written[number] for number in set_lines]
    corners = np.concatenate([line.words for line in written])
    corners = grown(corners.reshape(-1, 2), np.full(len(corners), 4), placement.spread)
    word_polygons = iter(placement.paths(corners.reshape(-1, 4, 2)))
    outlines = placement.ragged([line.outline for line in written], grow=placement.spread)
    baselines = placement.ragged([line.baseline for line in written], closed=False)
    words = _measure_words(set_lines, glyphs, 0)
    lines = {}
    for index, (number, set_line) in enumerate(set_lines.items()):
        line = Line(set_line.label, set_line.text, outlines[index], baselines[index], cell=set_line.cell)
        line.x_height = round(written[index].x_height * placement.zoom, 2)
        if set_line.marker:
            line.marker = next(word_polygons)
            line.marker_text = set_line.marker.shaped.text
        texts = words.texts[words.line_starts[index] : words.line_starts[index + 1]]
        line.words = [Word(text, next(word_polygons)) for text in texts]
        lines[number] = line
    return lines


def _add_type(lines: dict[int, Line], set_lines: dict[int, TextLine], scale: float, language: str) -> None:
    """Fills in how each line is written."""
    for number, line in lines.items():
        set_line = set_lines[number]
        style = set_line.main_style
        line.x_height = line.x_height or round(style.face.x_height * style.size * scale, 2)
        line.direction = "rtl" if set_line.right_to_left else "ltr"
        line.language = set_line.language or language
        line.handwritten = set_line.handwritten or isinstance(set_line.hand, Hand)
        line.wrapped = set_line.wrapped
        line.font = font_name(style.face)


def _add_markers(
    lines: dict[int, Line], set_lines: dict[int, TextLine], glyphs: Glyphs, placement: Placement
) -> None:
    markers = {number: line.marker for number, line in set_lines.items() if line.marker}
    if not markers:
        return
    boxes = glyphs.run_boxes[[glyphs.line_starts[number] for number in markers]]
    for (number, marker), polygon in zip(markers.items(), placement.paths(quads(boxes)), strict=True):
        lines[number].marker = polygon
        lines[number].marker_text = marker.shaped.text


def _make_regions(
    layout: Layout,
    lines: dict[int, Line],
    glyphs: Glyphs,
    ink_boxes: list[list[float]],
    scale: float,
    placement: Placement,
) -> list[Region]:
    """A region for each block that has a label and an outline, with ids from `r1` on."""
    blocks = []
    rings = []
    lines_of = []
    first = 0
    for block in layout.blocks:
        end = first + len(block.lines)
        if follows_its_writing(block):
            outlines = [glyphs.written[number].outline for number in range(first, end)]
            block_rings = [slanting_ring(block, outlines, placement.spread)]
        else:
            block_rings = region_rings(block, ink_boxes[first:end], scale, layout.box, placement.spread)
        if block_rings:
            blocks.append(block)
            rings.append(block_rings)
            pieces = enumerate(block.lines, first)
            lines_of.append(
                whole_lines((piece, lines[number]) for number, piece in pieces if number in lines)
            )
        first = end

    regions = []
    for index, placed in enumerate(placement.ring_groups(rings)):
        polygon, *holes = (
            simple_polygon(*pair, placement) for pair in zip(placed, rings[index], strict=True)
        )
        holes = [hole for hole in holes if hole]  # one under a pixel across has vanished
        block = blocks[index]
        cells = _make_cells(block, scale, placement)
        regions.append(Region(block.label, polygon, lines_of[index], holes, id=f"r{index + 1}", cells=cells))
    _link_parents(blocks, regions)
    return regions


def _make_cells(block: Block, scale: float, placement: Placement) -> list[Cell]:
    if not block.cells:
        return []
    boxes = np.array([cell.box for cell in block.cells], float) * scale
    corners = quads(boxes)
    from_middle = corners[..., 0] - corners[..., 0].mean(1, keepdims=True)
    corners[..., 1] += from_middle * np.array([[cell.slope] for cell in block.cells])
    polygons = placement.paths(corners)
    return [
        Cell(cell.row, cell.column, polygon, cell.row_span, cell.column_span)
        for cell, polygon in zip(block.cells, polygons, strict=True)
    ]


def _link_parents(blocks: Sequence[Block], regions: Sequence[Region]) -> None:
    """Gives each region its parent's id. A parent that made no region is none."""
    ids = {block.id: region.id for block, region in zip(blocks, regions, strict=True) if block.id}
    for block, region in zip(blocks, regions, strict=True):
        region.parent = ids.get(block.parent, "")
