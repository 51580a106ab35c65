"""What is on a user's background already, and where it has room for text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.assets.print_finding import LONG_LINE, lines_of_print
from docsynth.assets.survey.doubts import crisp_details, lone_shapes
from docsynth.assets.survey.marks import Edges, Mark, find_edges, find_marks
from docsynth.assets.survey.room import largest_box
from docsynth.colour import Colour
from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.io.images import on_white

WORKING_SIDE = 1200
"""The long side, in pixels, at which a background is examined."""
_GRID = (120, 80)  # the columns and rows in which room is sought
_MARGIN = 3  # pixels by which a mark's outline is larger than its edges
_ASCENT = 0.4  # of the height at which a line is found, above and below it
_BOLD = 48  # grey levels; text may have to cross a fainter edge or mark, as it does a watermark
_TEXTURED = 10  # grey levels of grain, from which an area is a picture
_GRAINY = 4  # and from which marks may be missed
_NEAR_GRAIN = 61  # pixels
_LEAST_LOGO = 30 * 30  # pixels, among the details of a photograph
_TALLEST_LETTER = 160  # pixels
_MANY_LINES = 4
_MUCH_PRINT = 25  # the length of all lines, in their heights: about eight words
_COVERS = 0.9  # of a mark's area lies in another that stands for it

# Fractions of the width, the height or the area
_ERASABLE = 0.12
_COVERED = 0.2  # by marks, on a page of print
_LARGEST_MARK = 0.15  # a larger one is a pattern
_ROOMY = 0.22
_CRAMPED = 0.14
_LEAST_ROOM = (0.3, 0.25)
_LEAST_TITLE = (0.35, 0.085)
_TITLE_ZONE = 0.36  # a title's room ends above this

Outline = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Room:
    """A part of a background that text can go on."""

    box: Box
    colour: Colour


@dataclass(frozen=True, slots=True)
class Survey:
    """Places are in fractions of the background's width and height."""

    marks: tuple[Outline, ...]
    """The outlines of its lettering and logos."""
    body: Room
    title: Room | None
    """A strip above the body, as on a band or beside a logo."""
    is_paper: bool
    """Whether it has so few bold marks that erasing them leaves blank paper."""
    doubts: tuple[Outline, ...] = ()
    """The outlines of a photograph's details that may be marks too. Text need not keep clear of them."""


def survey(pixels: Pixels) -> Survey | None:
    """Examines RGB or RGBA pixels. Gives None if they are too full of print to take any more."""
    pixels = working_copy(pixels)
    height, width = pixels.shape[:2]
    smooth = cv2.GaussianBlur(pixels, (3, 3), 0)
    edges = find_edges(smooth)
    marks = find_marks(smooth, edges)
    lines = _print(pixels)
    if _is_full_of_print(marks, lines, width * height):
        return None
    for choice in _choices(smooth, edges, marks, lines):
        obstacles = _blocked_by(choice.avoided, (width, height))
        if choice.art is not None:
            obstacles |= _coarse(choice.art)
        box = largest_box(obstacles, *_LEAST_ROOM)
        if box and box.width * box.height >= choice.least_area:
            bold_area = sum(mark.area for mark in marks if mark.contrast >= _BOLD)
            is_paper = bold_area <= _ERASABLE * width * height
            doubts = _doubts(pixels, edges, everywhere=choice.art is None)
            rooms = _rooms(pixels, box, obstacles)
            return Survey(_in_fractions(choice.marks, pixels), *rooms, is_paper, doubts)
    return None


class _Choice(NamedTuple):
    """What to take for marks, and what to keep text clear of."""

    marks: list[Mark]
    avoided: list[Mark]
    art: Array | None = None
    least_area: float = _CRAMPED


def _choices(smooth: Pixels, edges: Edges, marks: list[Mark], lines: list[Mark]) -> Iterator[_Choice]:
    """From keeping clear of every edge to keeping clear of print alone. The first that leaves room wins."""
    on_texture = [line for line in lines if _is_textured(line, edges)]
    on_calm = _with_rest(on_texture, marks)
    yield _Choice(on_calm, on_calm, _all_art(edges), _ROOMY)
    everything = _with_rest(lines, marks)
    yield _Choice(everything, everything, np.maximum(edges.steps, edges.straight) >= _BOLD, _ROOMY)

    # Text has to cross a photograph, a pattern or a watermark.
    largest = _LARGEST_MARK * edges.steps.size
    drawn = [mark for mark in marks if mark.on_even_ground and _LEAST_LOGO <= mark.area <= largest]
    for floor in (_BOLD, 2 * _BOLD):
        bold = find_marks(smooth, edges, floor)
        on_top = [mark for mark in bold if _LEAST_LOGO <= mark.area <= largest or mark.on_even_ground]
        on_top = _with_rest(lines, on_top)
        labelled = on_top + [mark for mark in drawn if mark.contrast < floor]
        yield _Choice(labelled, labelled)
        yield _Choice(labelled, on_top)
    yield _Choice(lines, lines)


def _doubts(pixels: Pixels, edges: Edges, everywhere: bool) -> tuple[Outline, ...]:
    """The crisp details on and near grainy areas, or everywhere. Long straight edges are art."""
    near_grain = cv2.dilate(edges.grain, np.ones((_NEAR_GRAIN, _NEAR_GRAIN), np.uint8)) >= _GRAINY
    where = (near_grain | everywhere) & (edges.straight == 0)
    outlines = (hull / np.subtract(pixels.shape[1::-1], 1) for hull in crisp_details(pixels, where))
    return tuple(tuple((x, y) for x, y in outline.round(4).tolist()) for outline in outlines)


def lettering(pixels: Pixels) -> tuple[Outline, ...]:
    """The outlines of the lettering in any picture, in fractions of it.

    That is its lines of print, any small mark on an even ground, and any crisp shape that may be a letter.
    """
    pixels = working_copy(pixels)
    smooth = cv2.GaussianBlur(pixels, (3, 3), 0)
    marks = find_marks(smooth, find_edges(smooth), _BOLD)
    small = [mark for mark in marks if mark.on_even_ground and _breadth(mark) <= _TALLEST_LETTER]
    shapes = [Mark(np.array(box.corners, np.float32), 255, False) for box in lone_shapes(pixels)]
    return _in_fractions(_with_rest(_print(pixels), small + shapes), pixels)


def _breadth(mark: Mark) -> float:
    _, sides, _ = cv2.minAreaRect(mark.outline)
    return min(sides)


def _print(pixels: Pixels) -> list[Mark]:
    """Each line of print, once."""
    lines = lines_of_print(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    return _with_rest([], [_as_mark(line) for line in lines])


def _is_full_of_print(marks: list[Mark], lines: list[Mark], area: int) -> bool:
    """Whether it is a page or a slide that has its text already."""
    sides = [sorted(np.ptp(line.outline, axis=0)) for line in lines]
    lengths = [(long / short - 1) * (1 + 2 * _ASCENT) + 1 for short, long in sides]  # as they were found
    long = [length for length in lengths if length >= LONG_LINE]
    much_print = len(long) >= _MANY_LINES and sum(long) >= _MUCH_PRINT
    return much_print and sum(mark.area for mark in marks) >= _COVERED * area


def _with_rest(marks: list[Mark], more: list[Mark]) -> list[Mark]:
    """The marks, and those of the others that they do not cover already."""
    found = list(marks)
    for other in sorted(more, key=lambda mark: -mark.area):
        shared = (cv2.intersectConvexConvex(other.outline, mark.outline)[0] for mark in found)
        if max(shared, default=0) < _COVERS * other.area:
            found.append(other)
    return found


def working_copy(pixels: Pixels) -> Pixels:
    """Opaque RGB with a long side of `WORKING_SIDE`, and no side so short that the grid is finer."""
    height, width = pixels.shape[:2]
    scale = WORKING_SIDE / max(width, height)
    size = max(round(width * scale), _GRID[0]), max(round(height * scale), _GRID[0])
    return cv2.resize(on_white(pixels), size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def _as_mark(line: Box) -> Mark:
    """A line of print as a mark, with room for ascenders and dots that were not found with it."""
    grown = line.inset(-_ASCENT * min(line.width, line.height))
    return Mark(np.array(grown.corners, np.float32), 255, True)


def _is_textured(mark: Mark, edges: Edges) -> bool:
    """Whether it lies on a picture, where its edges may not have stood out."""
    window = Box.around(mark.outline.tolist()).window(*edges.grain.shape[::-1])
    return bool(edges.grain[window].max(initial=0) >= _TEXTURED)


def _all_art(edges: Edges) -> Array:
    """A mask of every edge but specks, and of textured areas."""
    return np.asarray(
        (cv2.medianBlur(edges.steps, 7) > 0) | (edges.straight > 0) | (edges.grain >= _TEXTURED)
    )


def _coarse(mask: Array) -> Array:
    """The cells of the grid that have any of the mask."""
    return np.asarray(cv2.resize(mask.astype(np.float32), _GRID, interpolation=cv2.INTER_AREA) > 0)


def _blocked_by(marks: Sequence[Mark], size: tuple[int, int]) -> Array:
    mask = np.zeros(size[::-1], np.uint8)
    for mark in marks:
        cv2.fillConvexPoly(mask, np.rint(_outline(mark)).astype(np.int32), (1,))
    return _coarse(mask)


def _outline(mark: Mark) -> Array:
    return np.asarray(mark.outline + _MARGIN * np.sign(mark.outline - mark.outline.mean(0)))


def _rooms(pixels: Pixels, body: Box, obstacles: Array) -> tuple[Room, Room | None]:
    """The body with its colour, and the title's room above it."""
    height, width = pixels.shape[:2]

    def room(box: Box) -> Room:
        window = Box(0, 0, width, height).part(*box).window(width, height)
        red, green, blue = np.median(pixels[window][::4, ::4], (0, 1)).round().astype(int).tolist()
        return Room(box, (red, green, blue))

    above = obstacles.copy()
    above[round(min(body.top, _TITLE_ZONE) * len(above)) :] = True
    title = largest_box(above, *_LEAST_TITLE)
    return room(body), room(title) if title else None


def _in_fractions(marks: Sequence[Mark], pixels: Pixels) -> tuple[Outline, ...]:
    outlines = []
    for mark in marks:
        points = _outline(mark) / pixels.shape[1::-1]
        if points.min() < 0 or points.max() > 1:  # clipping a slanted box's corners would bare some of it
            points = np.clip(Box.around(points).corners, 0, 1)
        outlines.append(tuple((x, y) for x, y in points.round(4).tolist()))
    return tuple(outlines)
