"""The reading order of what stands round a page's text, in whatever order that was written."""

import math
from typing import get_args

from docsynth.geometry import Box
from docsynth.geometry.margins import margin_rank
from docsynth.labels import PAGE_NUMBER, Place, label_of
from docsynth.layout.elements import Block, Layout, TextLine


def order_asides(layout: Layout, right_to_left: bool) -> None:
    """Sorts the blocks: head, body, marginal notes, footnotes, foot, stamps. The body keeps its order."""
    boxes = {id(block): box for block in layout.blocks if (box := _box_of(block, right_to_left))}
    body = [block for block in layout.blocks if block.label and block.lines and _place_of(block) == "body"]
    text = Box.union([boxes[id(block)] for block in body] or [_mirrored(layout.box, right_to_left)])

    def rank(block: Block) -> tuple[float, ...]:
        place = _place_of(block)
        box = boxes.get(id(block), text)
        if place == "head" and box.centre[1] > text.centre[1]:
            place = "foot"
        within: tuple[float, ...] = ()
        if place == "head":
            within = block.label != PAGE_NUMBER, box.left
        elif place == "margin":
            within = margin_rank(box, text)
        elif place == "foot":
            within = block.label == PAGE_NUMBER, box.left
        return get_args(Place).index(place), *within

    layout.blocks.sort(key=rank)


def _place_of(block: Block) -> Place:
    place = label_of(block.label).place
    return "body" if place == "float" else place


def _box_of(block: Block, right_to_left: bool) -> Box | None:
    points = [*block.outline, *(point for line in block.lines for point in _ends(line))]
    return _mirrored(Box.around(points), right_to_left) if points else None


def _ends(line: TextLine) -> list[tuple[float, float]]:
    """The ends of its baseline."""
    angle = math.radians(line.angle)
    reaches = line.left - line.x, line.right - line.x
    return [(line.x + reach * math.cos(angle), line.y + reach * math.sin(angle)) for reach in reaches]


def _mirrored(box: Box, right_to_left: bool) -> Box:
    return box.mirrored() if right_to_left else box
