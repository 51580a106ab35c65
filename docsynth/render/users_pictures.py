"""Ignoring the lettering in a user's pictures and backgrounds, which has no ground truth."""

from collections.abc import Iterable, Sequence

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import Box, Point
from docsynth.labels import IGNORE
from docsynth.layout.elements import Block, Layout, Picture


def ignore_lettering(layout: Layout) -> None:
    """Adds an `ignore` region over each mark in the user's files, unless the kind has ignored all of one."""
    ignored = [
        Box.around(block.outline) for block in layout.blocks if block.label == IGNORE and block.outline
    ]
    for picture in layout.ground:
        if isinstance(picture, Picture) and picture.box not in ignored:
            layout.blocks += [Block(IGNORE, outline=outline) for outline in lettering_of(picture)]


def lettering_of(picture: Picture) -> list[list[Point]]:
    """The outlines, in the layout, of the marks that a picture shows. A bundled one has none."""
    if not isinstance(picture.file, PictureFile) or not picture.file.digest:
        return []
    shown = [mark for mark in picture.file.marks() if Box.around(mark).overlaps(picture.crop)]
    return [on_page(picture, _within(mark, picture.crop)) for mark in shown]


def on_page(picture: Picture, points: Iterable[Point]) -> list[Point]:
    """Where points of a picture's file, in fractions of it, lie in the layout."""
    crop = picture.crop
    left_to_right, top_to_bottom = picture.mirror
    placed = []
    for x, y in points:
        across = (x - crop.left) / crop.width
        down = (y - crop.top) / crop.height
        placed.append(
            picture.box.point(1 - across if left_to_right else across, 1 - down if top_to_bottom else down)
        )
    return placed


def _within(outline: Sequence[Point], crop: Box) -> Sequence[Point]:
    """The outline or, if the crop cuts it, the part of its box that is left."""
    box = Box.around(outline)
    if crop.contains(box):
        return outline
    left, top = max(box.left, crop.left), max(box.top, crop.top)
    return Box(left, top, min(box.right, crop.right), min(box.bottom, crop.bottom)).corners
