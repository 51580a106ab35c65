"""Two pages side by side, as one Layout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from docsynth.colour import Colour
from docsynth.geometry import Box, Pixels, Point
from docsynth.layout.elements import Block, Layout, Mark, Painting, PenStroke, Picture, Shape, Stencil


def side_by_side(left: Layout, right: Layout) -> Layout:
    """One sheet with the spine in its middle. The pages are read in their language's direction."""
    across = left.width
    pages = [left.blocks, [_block(block, across) for block in right.blocks]]
    first, second = pages[::-1] if left.right_to_left else pages
    return replace(
        left,
        width=left.width + right.width,
        spine="middle",
        ground=[*left.ground, *(_ground(element, across) for element in right.ground)],
        ink=[*left.ink, *(_mark(mark, across) for mark in right.ink)],
        blocks=first + second,
        pasted=[*left.pasted, *(replace(area, box=area.box.shifted(across, 0)) for area in right.pasted)],
        skipped_words=left.skipped_words + right.skipped_words,
        asked=left.asked + right.asked,
    )


@dataclass(frozen=True, slots=True)
class _MovedStencil:
    stencil: Stencil
    box: Box
    colour: Colour

    def coverage(self, width: int, height: int) -> Pixels:
        return self.stencil.coverage(width, height)


@dataclass(frozen=True, slots=True)
class _MovedPainting:
    painting: Painting
    across: float

    def paint(self, pixels: Pixels, scale: float) -> None:
        self.painting.paint(pixels[:, round(self.across * scale) :], scale)


def _points(points: Sequence[Point], across: float) -> list[Point]:
    return [(x + across, y) for x, y in points]


def _ground(element: Shape | Picture | Painting, across: float) -> Shape | Picture | Painting:
    if isinstance(element, Shape):
        return replace(element, points=_points(element.points, across))
    if isinstance(element, Picture):
        return replace(element, box=element.box.shifted(across, 0), clip=_points(element.clip, across))
    return _MovedPainting(element, across)


def _mark(mark: Mark, across: float) -> Mark:
    if isinstance(mark, Shape | PenStroke):
        return replace(mark, points=_points(mark.points, across))
    return _MovedStencil(mark, mark.box.shifted(across, 0), mark.colour)


def _block(block: Block, across: float) -> Block:
    return replace(
        block,
        lines=[replace(line, x=line.x + across) for line in block.lines],
        outline=_points(block.outline, across),
        holes=[_points(hole, across) for hole in block.holes],
        avoids=[box.shifted(across, 0) for box in block.avoids],
        cells=[replace(cell, box=cell.box.shifted(across, 0)) for cell in block.cells],
        id=block.id and f"right {block.id}",
        parent=block.parent and f"right {block.parent}",
    )
