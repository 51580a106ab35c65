"""The Page of a rendered Layout. Outlines of text come from its glyph bitmaps, not from font metrics."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from docsynth.geometry import Array, Box, Point, Polygon, subdivide, upright_box
from docsynth.layout.elements import Block, Layout, TextLine
from docsynth.memory import collector_paused
from docsynth.page import Line, Page, Region, Word
from docsynth.render.glyphs import Glyphs, bounds

_SHORTEST_BASELINE = 6.0  # pixels; kraken refuses any under 5, and a warp may shorten it
_THINNEST, _STOUT = 0.25, 3.5  # pixels: a thinner region is dropped, and a stouter box cannot fold
_PIECES = 40  # into which an edge as long as the image is cut, so that it can bend
_CORNERS = [0, 1, 2, 1, 2, 3, 0, 3]


@dataclass(frozen=True, slots=True)
class Placement:
    """How the sheet's pixels become the image's."""

    width: int
    height: int
    offset: Point = (0, 0)
    warp: Callable[[Array], Array] | None = None
    """Moves points once the offset is added."""
    spread: float = 0.0
    """How many pixels ink may have crept beyond its glyphs."""
    bends: bool = True
    """Whether the warp bends straight edges, which then need points along them."""


@collector_paused()
def annotate(layout: Layout, glyphs: Glyphs, scale: float, placement: Placement) -> Page:
    """Gathers every outline as a path, moves them all at once, then deals them out again."""
    lines = [line for block in layout.blocks for line in block.lines]
    labelled = [number for number, line in enumerate(lines) if line.label]
    texts, word_boxes, first_words, markers = _words(lines, labelled, glyphs)
    word_boxes = word_boxes + np.multiply((-1, -1, 1, 1), placement.spread)
    line_quads, baselines = _lines([lines[n] for n in labelled], word_boxes, first_words, scale)
    quads = np.concatenate([_quads(word_boxes), line_quads, _quads(glyphs.run_boxes[markers])])

    ink = glyphs.line_boxes().astype(float)
    if labelled:
        own = np.hstack([line_quads.min(1), line_quads.max(1)])
        ink[labelled] = np.hstack(
            [np.minimum(ink[labelled], own)[:, :2], np.maximum(ink[labelled], own)[:, 2:]]
        )
    ink_boxes = iter(ink.tolist())
    rings = [
        _rings(block, [next(ink_boxes) for _ in block.lines], scale, layout.box, placement.spread)
        for block in layout.blocks
    ]
    flat_rings = [ring for own_rings in rings for ring in own_rings]

    ring_points = np.array([point for ring in flat_rings for point in ring]).reshape(-1, 2)
    points = np.concatenate([quads.reshape(-1, 2), ring_points, baselines.reshape(-1, 2)])
    counts = np.array([4] * len(quads) + [len(ring) for ring in flat_rings] + [2] * len(labelled), np.intp)
    paths = iter(_place(points, counts, len(counts) - len(labelled), placement))

    words = [Word(text, next(paths)) for text in texts]
    made = {
        number: Line(lines[number].label, lines[number].text, next(paths), words=words[a:b])
        for number, (a, b) in zip(labelled, pairwise(first_words), strict=True)
    }
    for number, line in made.items():
        style = max(lines[number].runs, key=lambda run: run.width).style
        line.x_height = round(style.face.x_height * style.size * scale, 2)
        if marker := lines[number].marker:
            line.marker, line.marker_text = next(paths), marker.shaped.text
    page, first = Page(placement.width, placement.height), 0
    for block, own_rings in zip(layout.blocks, rings, strict=True):
        if own_rings:
            polygon, *holes = (
                next(paths) if _is_stout(ring) else _simple(next(paths), placement) for ring in own_rings
            )
            numbers = range(first, first + len(block.lines))
            page.regions.append(Region(block.label, polygon, [made[n] for n in numbers if n in made], holes))
        first += len(block.lines)
    for line in made.values():
        line.baseline = next(paths)
    return page


def _quads(boxes: Array) -> Array:
    return boxes[:, _CORNERS].reshape(-1, 4, 2)


def _words(
    lines: list[TextLine], labelled: list[int], glyphs: Glyphs
) -> tuple[list[str], Array, list[int], list[int]]:
    """Texts and boxes of words, where each line begins among them, and the runs that are markers."""
    texts: list[str] = []
    runs: list[int] = []
    starts, first_words, markers = [], [0], []
    for number in labelled:
        line, end = lines[number], glyphs.line_starts[number + 1]
        for index, run in enumerate(line.runs):
            if run.gap or run.parted or not index:
                starts.append(len(runs) + index)
                texts.append(run.shaped.text)
            else:
                texts[-1] += run.shaped.text
        runs += range(end - len(line.runs), end)
        first_words.append(len(texts))
        if line.marker:
            markers.append(glyphs.line_starts[number])
    return texts, bounds(glyphs.run_boxes[runs], starts), first_words, markers


def _lines(
    lines: list[TextLine], word_boxes: Array, first_words: list[int], scale: float
) -> tuple[Array, Array]:
    """Each line's outline, the least parallelogram of its slope round its words, and its baseline."""
    if not lines:
        return np.zeros((0, 4, 2)), np.zeros((0, 2, 2))
    table = np.array([(line.x * scale, line.y * scale, line.slope, *line.axes) for line in lines])
    origin, slope, axes = table[:, :2].round(), table[:, 2], table[:, 3:].reshape(-1, 2, 2)
    line_of = np.repeat(np.arange(len(lines)), np.diff(first_words))
    # In a line's own frame, x runs along the text and y down from its baseline.
    own = (_quads(word_boxes) - origin[line_of, None]) @ axes[line_of].transpose(0, 2, 1)
    own[..., 1] -= own[..., 0] * slope[line_of, None]
    boxes = bounds(np.hstack([own.min(1), own.max(1)]), first_words[:-1])
    spare = np.maximum(_SHORTEST_BASELINE - (boxes[:, 2] - boxes[:, 0]), 0) / 2
    ends = np.zeros((len(lines), 2, 2))
    ends[:, 0, 0], ends[:, 1, 0] = boxes[:, 0] - spare, boxes[:, 2] + spare
    points = np.concatenate([_quads(boxes), ends], axis=1)
    points[..., 1] += points[..., 0] * slope[:, None]
    points = points @ axes + origin[:, None]
    return points[:, :4], points[:, 4:]


def _rings(
    block: Block, ink: list[list[float]], scale: float, sheet: Box, spread: float
) -> list[list[Point]]:
    """A region's outline and then its holes, in pixels of the sheet; nothing if it makes no region."""
    if not block.label:
        return []
    if block.outline:
        inside = [(min(max(x, 0), sheet.right), min(max(y, 0), sheet.bottom)) for x, y in block.outline]
        box = Box.around(inside).scaled(scale)
        rings = [[(x * scale, y * scale) for x, y in ring] for ring in (inside, *block.holes)]
        if spread and upright_box(inside):
            rings[0] = box.inset(-spread).corners
        if ink and len(inside) == 4 and not block.holes:  # a swash may reach out of a table's box
            rings[0] = Box.union([box.inset(-spread), *ink]).corners
        return rings if min(box.width, box.height) >= _THINNEST else []
    if not ink:
        return []
    box = Box.union(ink)
    cuts = [shapely.box(*cut) for avoid in block.avoids if (cut := avoid.scaled(scale)).overlaps(box)]
    if cuts:
        free = shapely.union_all(cuts).difference(shapely.union_all(shapely.box(*np.transpose(ink))))
        shape = shapely.box(*box).difference(free).simplify(0.5)
        if isinstance(shape, shapely.Polygon) and not shape.is_empty:
            return [[(x, y) for x, y in shape.exterior.coords[:-1]]]
    return [box.corners]


def _is_stout(ring: list[Point]) -> bool:
    """Whether it is a box too thick for any warp or rounding to fold."""
    box = upright_box(ring)
    return box is not None and min(box.width, box.height) >= _STOUT


def _simple(ring: Polygon, placement: Placement) -> Polygon:
    """The outline, mended if it would touch itself in whole pixels, which PAGE and ALTO forbid."""
    if shapely.is_valid(shapely.polygons(np.rint(ring))):
        return ring
    shape: shapely.geometry.base.BaseGeometry = shapely.Polygon(ring).buffer(0)
    if shape.area <= 2 * shape.length:  # thin all over, like a rule; anything else only sheds its slivers
        shape = shape.union(shapely.LinearRing(ring).buffer(0.75, quad_segs=1))
    on_page = shape.intersection(shapely.box(0, 0, placement.width, placement.height))
    parts = shapely.get_parts(shapely.set_precision(on_page, 1).simplify(0.3))
    largest = max(parts, key=shapely.area, default=on_page.envelope)
    points: Polygon = shapely.get_coordinates(shapely.get_exterior_ring(largest))[:-1].tolist()
    return points


def _place(points: Array, counts: Array, closed: int, placement: Placement) -> list[Polygon]:
    """Move paths into the image, the first `closed` of them being polygons, and clip them to it."""
    if not len(counts):
        return []
    points = points + placement.offset
    if placement.warp:
        if placement.bends:
            longest = max(placement.width, placement.height) / _PIECES
            points, counts = subdivide(points, counts, np.arange(len(counts)) < closed, longest)
        points = placement.warp(points)
    flat = np.clip(points, 0, (placement.width, placement.height)).round(2).tolist()
    return [flat[a:b] for a, b in pairwise([0, *counts.cumsum().tolist()])]
