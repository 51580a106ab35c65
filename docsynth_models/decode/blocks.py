"""Giving every line a region: the predicted block that it lies in, or one made round its neighbours."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress
from statistics import median

import numpy as np
import shapely

from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import corners, rings
from docsynth.labels import label_of
from docsynth.page import Line, Region
from docsynth_models.decode.baselines import ASCENT, DESCENT
from docsynth_models.decode.components import on_page
from docsynth_models.order.deskew import level_boxes

_COLUMN_LINES, _COLUMN_WIDTH = 3, 7  # the least that makes a column: so many lines, so many line heights wide
_REACH = 1.5  # in x-heights: a block closes over gaps of twice this between its lines
_LEAST_INKED = 0.15  # the share of a block that its lines cover
_NEXT_LINE = 0.4, 2  # how far below a line the next one lies, in line heights
_ALIKE = 1.5  # the most by which the heights of two stacked lines differ


def assign_lines(lines: list[Line], regions: list[Region]) -> list[Region]:
    """The regions with their lines, top to bottom. A text block that holds no line is dropped."""
    boxes = level_boxes([line.polygon for line in lines], lines)
    members = defaultdict(list)
    for index, owner in enumerate(_owners(lines, regions)):
        members[owner].append(index)
    gathered = [_block([lines[i] for i in own]) for own in _stacks(members[-1], lines, boxes)]
    for number, region in enumerate(regions):
        own = members[number]
        stacks = _stacks(own, lines, boxes)
        if region.label in TEXT_BLOCKS and (_side_by_side(stacks, boxes) or _bare(region, own, boxes)):
            gathered += [replace(_block([lines[i] for i in stack]), label=region.label) for stack in stacks]
        elif own or region.label not in TEXT_BLOCKS:
            gathered.append(replace(region, lines=[lines[i] for i in _in_rows(own, boxes)]))
    return gathered


def fit_to_lines(block: Region, shape: tuple[int, int]) -> list[Region]:
    """A block drawn close round its lines, in as many parts as they fall into. Predicted edges wobble."""
    reach = _REACH * median([line.x_height for line in block.lines] or [0])
    if block.label not in TEXT_BLOCKS or not reach:
        return [block]
    outlines = np.array([shapely.Polygon(line.polygon) for line in block.lines])
    # Envelopes of a few points keep this quick; a curved line's takes in a little more.
    grown = shapely.buffer(shapely.oriented_envelope(outlines), reach, join_style="mitre")
    closed = shapely.union_all(grown).buffer(-reach, join_style="mitre").simplify(0.5)
    parts = [part for part in shapely.get_parts(closed) if not part.is_empty]
    if not parts:
        return [block]
    owners = shapely.distance(shapely.centroid(outlines)[:, None], parts).argmin(1)
    return [
        replace(block, polygon=on_page(np.array(ring), shape), lines=lines)
        for number, part in enumerate(parts)
        if (lines := list(compress(block.lines, owners == number)))
        for ring in rings(part)[:1]
    ]


def _owners(lines: list[Line], regions: list[Region]) -> list[int]:
    """The smallest region that holds each line's middle, or -1."""
    owners = np.full(len(lines), -1)
    shapes = {
        n: shapely.Polygon(r.polygon) for n, r in enumerate(regions) if not label_of(r.label).is_graphic
    }
    if lines and shapes:
        middles = shapely.get_coordinates(shapely.centroid([shapely.Polygon(line.polygon) for line in lines]))
        for number in sorted(shapes, key=lambda number: -shapes[number].area):
            owners[shapely.contains_xy(shapes[number], middles)] = number
    return list(owners)


def _stacks(indices: list[int], lines: list[Line], boxes: Array) -> list[list[int]]:
    """Runs of like lines, each the only one right below the last, and the last the only one above it."""
    if len(indices) < 2:
        return [indices] if indices else []
    left, top, right, bottom = boxes[indices].astype(np.float32).T
    heights = np.array([(ASCENT + DESCENT) * lines[i].x_height for i in indices], np.float32)
    heights = np.where(heights > 0, heights, bottom - top)
    labels = np.unique([lines[i].label for i in indices], return_inverse=True)[1]
    drop, height = (top + bottom - (top + bottom)[:, None]) / 2, np.maximum(heights, heights[:, None])
    below = np.minimum(right, right[:, None]) > np.maximum(left, left[:, None])
    below &= (drop > _NEXT_LINE[0] * height) & (drop < _NEXT_LINE[1] * height)
    drop = np.where(below, drop, np.inf)
    nearest = (drop < drop.min(1, keepdims=True) + height / 2) & (drop < drop.min(0) + height / 2)
    nearest &= (nearest.sum(1, keepdims=True) == 1) & (nearest.sum(0) == 1)
    nearest &= (labels == labels[:, None]) & (height < _ALIKE * np.minimum(heights, heights[:, None]))
    following = {int(above): int(under) for above, under in np.argwhere(nearest)}
    stacks = [[start] for start in np.flatnonzero(~nearest.any(0)).tolist()]
    for stack in stacks:
        while stack[-1] in following:
            stack.append(following[stack[-1]])
    return [[indices[k] for k in stack] for stack in stacks]


def _side_by_side(stacks: list[list[int]], boxes: Array) -> bool:
    """Whether a block has run together over two columns of text."""
    columns = []
    for stack in (stack for stack in stacks if len(stack) >= _COLUMN_LINES):
        width, height = np.median(boxes[stack, 2:] - boxes[stack, :2], axis=0)
        if width >= _COLUMN_WIDTH * height:
            columns.append(Box.union(boxes[stack]).inset(height))
    return any(a.right < b.left and a.top < b.bottom and b.top < a.bottom for a in columns for b in columns)


def _bare(block: Region, own: list[int], boxes: Array) -> bool:
    """Whether a block is mostly something else than its lines, such as an ornament with a false one."""
    inked = np.prod(boxes[own, 2:] - boxes[own, :2], axis=1).sum()
    return bool(inked < _LEAST_INKED * shapely.Polygon(block.polygon).area)


def _in_rows(indices: list[int], boxes: Array) -> list[int]:
    rows: list[list[int]] = []
    for index in sorted(indices, key=lambda i: boxes[i, 1] + boxes[i, 3]):
        left, top, right, bottom = boxes[index]
        last = boxes[rows[-1][-1]] if rows else None
        if last is not None and (top + bottom) / 2 < last[3] and (left >= last[2] or right <= last[0]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: boxes[i, 0])]


def _block(lines: list[Line]) -> Region:
    points = [point for line in lines for point in line.polygon]
    score = round(sum(line.score for line in lines) / len(lines), 3)
    if not lines[0].baseline:
        return Region(lines[0].label, corners(Box.around(points)), lines, score=score)
    hull = rings(shapely.multipoints(points).convex_hull.simplify(0.5))
    return Region("paragraph", hull[0] if hull else lines[0].polygon, lines, score=score)
