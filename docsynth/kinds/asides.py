"""The reading order of what stands round a page's text, in whatever order that was written."""

import math
from typing import get_args

from docsynth.geometry import Box
from docsynth.geometry.margins import COMMENTARY_LINES, margin_rank, stands_over
from docsynth.labels import PAGE_NUMBER, Place, label_of
from docsynth.layout.elements import Block, Layout, TextLine
from docsynth.layout.outlines import turned

_RISE, _DROP = 0.7, 0.2  # ems above and below the baseline


def order_asides(layout: Layout) -> None:
    """Sorts the blocks: head, body, marginal notes, footnotes, foot, stamps. The body keeps its order."""
    right_to_left = layout.right_to_left
    boxes = {id(block): box for block in layout.blocks if (box := _box_of(block, right_to_left))}
    texts = (block for block in layout.blocks if block.lines and label_of(block.label).is_text_block)
    body = [block for block in texts if _place_of(block) == "body"]
    text = Box.union([boxes[id(block)] for block in body] or [_mirrored(layout.box, right_to_left)])
    lettered = (block for block in layout.blocks if block.lines and block.label != PAGE_NUMBER)
    marks = [boxes[id(block)] for block in lettered if _place_of(block) in ("head", "foot")]
    columns = [boxes[id(block)] for block in body if len(block.lines) >= COMMENTARY_LINES]

    def rank(block: Block) -> tuple[float, ...]:
        place = _place_of(block)
        box = boxes.get(id(block), text)
        if place == "head" and box.centre[1] > text.centre[1]:
            place = "foot"
        elif place == "footnote" and stands_over(box, columns):
            place = "body"
        within: tuple[float, ...] = ()
        if place in ("head", "foot") and block.label == PAGE_NUMBER:
            within = place == "foot", 0, box.left
        elif place in ("head", "foot"):
            row = sum(mark.bottom < box.centre[1] for mark in marks)
            within = place == "head", row, box.left
        elif place == "margin":
            within = margin_rank(box, text)
        return get_args(Place).index(place), *within

    layout.blocks.sort(key=rank)


def _place_of(block: Block) -> Place:
    place = label_of(block.label).place
    return "body" if place == "float" else place


def _box_of(block: Block, right_to_left: bool) -> Box | None:
    points = [*block.outline, *(point for line in block.lines for point in _corners(line))]
    return _mirrored(Box.around(points), right_to_left) if points else None


def _corners(line: TextLine) -> list[tuple[float, float]]:
    """Roughly those of its ink."""
    box = Box(line.left - line.x, -_RISE * line.size, line.right - line.x, _DROP * line.size)
    return [(line.x + x, line.y + y) for x, y in turned(box.corners, math.radians(line.angle))]


def _mirrored(box: Box, right_to_left: bool) -> Box:
    return box.mirrored() if right_to_left else box
