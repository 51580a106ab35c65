"""Giving every line a region: the predicted block that it lies in, or one made round its neighbours."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress
from statistics import median, mode

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from docsynth.deskew import deskewed_boxes
from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import corners, mitred, rings
from docsynth.labels import BULLET, CODE, LIST, PARAGRAPH, SLIDE, TABLE, TEXT, label_of
from docsynth.page import Line, Region
from docsynth_models.decode.baselines import ASCENT, DESCENT
from docsynth_models.decode.components import as_polygon
from docsynth_models.decode.dividing import at_gutters, at_obstacles
from docsynth_models.decode.sampling import body_points

BLOCK_OF_LINES = {TEXT: PARAGRAPH, BULLET: LIST}
"""The label of a block that is made round boxed lines, where it is not theirs."""
_NO_OWNER = -1
_REACH = 1.5  # x-heights: a block closes over gaps of twice this between its lines
_TOLERANCE = 0.5  # pixels by which a simplified outline may stray
_LEAST_INKED = 0.15  # the fraction of a block that its lines cover
_NEXT_LINE = 0.4, 2  # how far below a line the next one lies, in line heights
_ALIKE = 1.5  # the most by which the heights of two stacked lines differ


def assign_lines(lines: list[Line], regions: list[Region]) -> list[Region]:
    """The regions with their lines, and new blocks for the other lines. An empty text block is dropped."""
    rules = [region.polygon for region in regions if label_of(region.label).content == "rule"]
    boxes = deskewed_boxes([line.polygon for line in lines] + rules, lines)
    members = defaultdict(list)
    for index, owner in enumerate(_owners(lines, regions)):
        members[owner].append(index)
    assigned = [_block([lines[i] for i in stack]) for stack in _stacks(members[_NO_OWNER], lines, boxes)]
    texts = []
    for number, region in enumerate(regions):
        inside = members[number]
        if inside and _is_running_text(region):
            stacks = _stacks(inside, lines, boxes)
            is_bare = _is_bare(region, boxes[inside])
            texts += [(number, part) for part in (stacks if is_bare else at_gutters(stacks, boxes))]
        elif inside or not label_of(region.label).is_text_block:
            assigned.append(replace(region, lines=[_within(region, lines[i]) for i in inside]))
    body = [part for number, part in texts if label_of(regions[number].label).place in ("body", "footnote")]
    blocks = np.reshape([Box.union(boxes[part]) for part in body], (-1, 4))
    for number, part in texts:
        for band in at_obstacles(part, boxes, blocks, rules=boxes[len(lines) :]):
            block = replace(regions[number], lines=[lines[i] for i in sorted(band)])
            is_whole = len(band) == len(members[number]) and not _is_bare(block, boxes[band])
            assigned.append(block if is_whole else replace(block, polygon=_block(block.lines).polygon))
    return assigned


def fit_to_lines(block: Region, shape: tuple[int, int]) -> list[Region]:
    """The block drawn close round its lines, in as many parts as they fall into. Predicted edges wobble."""
    if not (block.lines and _is_running_text(block)):
        return [block]
    reach = _REACH * median(line.x_height for line in block.lines)
    if not reach:
        return [replace(block, polygon=_block(block.lines).polygon)]
    outlines = np.array([shapely.Polygon(line.polygon) for line in block.lines])
    # A morphological closing. Envelopes of a few points keep it quick; a curved line's is a little wide.
    grown = shapely.buffer(shapely.oriented_envelope(outlines), reach, join_style="mitre")
    closed = mitred(shapely.union_all(grown), -reach).simplify(_TOLERANCE)
    parts = _in_bands([part for part in shapely.get_parts(closed) if not part.is_empty], reach)
    if not parts:
        return [block]
    owners = shapely.distance(shapely.centroid(outlines)[:, None], parts).argmin(1)
    fitted = []
    for number, part in enumerate(parts):
        lines = list(compress(block.lines, owners == number))
        if lines:
            edges = rings(part)[:1]
            fitted += [
                replace(block, polygon=as_polygon(np.array(ring), shape), lines=lines) for ring in edges
            ]
    return fitted


def _in_bands(parts: list[BaseGeometry], overlap: float) -> list[BaseGeometry]:
    """Joins parts that stand side by side, as the entries of an index and their numbers do."""
    bands: list[BaseGeometry] = []
    for part in sorted(parts, key=lambda part: part.bounds[1]):
        if bands and part.bounds[1] < bands[-1].bounds[3] - overlap:
            bands[-1] = shapely.union(bands[-1], part).convex_hull
        else:
            bands.append(part)
    return bands


def _within(region: Region, line: Line) -> Line:
    """The line as this region's. A listing has no items, though its signs and indents look like theirs."""
    return replace(line, label=TEXT) if region.label == CODE and line.label == BULLET else line


def _is_running_text(region: Region) -> bool:
    """Whether it is a text block that gaps divide. A table's gaps are its own, and so are code's."""
    return label_of(region.label).is_text_block and region.label not in (TABLE, CODE)


def _owners(lines: list[Line], regions: list[Region]) -> list[int]:
    """For each line, the region that holds most of it.

    Where regions overlap, the smaller one holds a point, and a block with a role wins over one without.
    """
    shapes = {
        number: shapely.Polygon(region.polygon)
        for number, region in enumerate(regions)
        if not (label_of(region.label).is_graphic or region.label == SLIDE)
    }
    if not (lines and shapes):
        return [_NO_OWNER] * len(lines)

    def precedence(number: int) -> tuple[bool, float]:
        label = label_of(regions[number].label)
        return label.is_text_block and label.name not in (PARAGRAPH, TABLE), -shapes[number].area

    points = body_points(lines)
    numbers = np.array(sorted(shapes, key=precedence))
    tree = shapely.STRtree(np.asarray(shapely.points(points.reshape(-1, 2))))
    ranks, held = tree.query([shapes[number] for number in numbers], "contains")
    best = np.full(points.shape[:2], -1)
    np.maximum.at(best.ravel(), held, ranks)
    return [_commonest(numbers[row[row >= 0]].tolist()) for row in best]


def _commonest(owners: list[int]) -> int:
    return mode(owners) if owners else _NO_OWNER


def _stacks(indices: list[int], lines: list[Line], boxes: Array) -> list[list[int]]:
    """Runs of like lines, each the only one right below the last, and the last the only one above it."""
    if len(indices) < 2:
        return [indices] if indices else []
    following = _following([lines[i] for i in indices], boxes[indices])
    stacks = [[start] for start in sorted({*range(len(indices))} - {*following.values()})]
    for stack in stacks:
        while stack[-1] in following:
            stack.append(following[stack[-1]])
    return [[indices[place] for place in stack] for stack in stacks]


def _following(lines: list[Line], boxes: Array) -> dict[int, int]:
    """The line that continues each line's stack, if there is one."""
    left, top, right, bottom = boxes.T
    heights = np.array([(ASCENT + DESCENT) * line.x_height for line in lines])
    heights = np.where(heights > 0, heights, bottom - top)
    middles = (top + bottom) / 2

    least, most = _NEXT_LINE
    reaches = shapely.box(left, middles - most * heights, right, middles + most * heights)
    above, below = shapely.STRtree(reaches).query(reaches)
    taller = np.maximum(heights[above], heights[below])
    drop = middles[below] - middles[above]
    in_line = np.minimum(right[above], right[below]) > np.maximum(left[above], left[below])
    drop = np.where(in_line & (drop > least * taller) & (drop < most * taller), drop, np.inf)

    nearest = np.isfinite(drop)
    for side in (above, below):
        least_drop = np.full(len(lines), np.inf)
        np.minimum.at(least_drop, side, drop)
        nearest &= drop < least_drop[side] + taller / 2
    only = (np.bincount(above, nearest)[above] == 1) & (np.bincount(below, nearest)[below] == 1)

    labels = np.array([line.label for line in lines])
    alike = (labels[above] == labels[below]) & (taller < _ALIKE * np.minimum(heights[above], heights[below]))
    chosen = nearest & only & alike
    return dict(zip(above[chosen].tolist(), below[chosen].tolist(), strict=True))


def _is_bare(block: Region, line_boxes: Array) -> bool:
    """Whether a block is mostly something else than its lines, such as an ornament with a false one."""
    inked = np.prod(line_boxes[:, 2:] - line_boxes[:, :2], axis=1).sum()
    return bool(inked < _LEAST_INKED * shapely.Polygon(block.polygon).area)


def _block(lines: list[Line]) -> Region:
    """A region round a stack: a box that is named for its lines or, round baselines, a paragraph's hull."""
    points = [point for line in lines for point in line.polygon]
    score = round(sum(line.score for line in lines) / len(lines), 3)
    if not lines[0].baseline:
        label = BLOCK_OF_LINES.get(lines[0].label, lines[0].label)
        return Region(label, corners(Box.around(points)), lines, score=score)
    hull = rings(shapely.multipoints(points).convex_hull.simplify(_TOLERANCE))
    return Region(PARAGRAPH, hull[0] if hull else lines[0].polygon, lines, score=score)
