"""Lines that were painted as boxes: each core is found, classed, and grown back by its border."""

from collections.abc import Iterator, Mapping
from functools import reduce

import cv2
import numpy as np

from docsynth.geometry import Array, Box
from docsynth.page import Line
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Piece, on_page, pieces, rectangle
from docsynth_models.decode.targets import Targets, pooled

_FULL = 0.92  # a core that fills this much of its box is one upright line
_NECK = 0.4  # rows this much emptier than those above and below them join two lines
_SLACK = 0.75  # pixels by which a measured border may differ from the one that the core implies


def find_boxes(maps: Mapping[str, Array], targets: Targets, shrink: float, decoding: Decoding) -> list[Line]:
    classes = [target.map(maps) for target in targets.boxes]
    core = reduce(np.add if decoding.vote == "probability" else np.maximum, classes)
    border = pooled(maps, targets.borders) if decoding.fit_borders else None
    growth = shrink / (1 - 2 * shrink) if targets.boxes[0].part == "core" else 0.0
    lines = []
    for piece in (part for whole in pieces(core >= decoding.threshold, 2) for part in _unstacked(whole)):
        score = piece.mean(core)
        small = len(piece.mask) < decoding.min_height * len(core)
        if score < decoding.min_score or small or piece.mask.sum() < decoding.min_area * core.size:
            continue
        if decoding.vote == "probability":
            votes = [piece.mean(own) for own in classes]
        else:
            votes = [
                float(np.sum(own[piece.window][piece.mask > 0] >= decoding.threshold)) for own in classes
            ]
        outline = _slanted(piece, growth)
        if outline is None:
            outline = np.array(_upright(piece, core, border, growth).corners)
        label = targets.boxes[int(np.argmax(votes))].label
        lines.append(Line(label, "", on_page(outline, core.shape), score=round(min(score, 1), 3)))
    return lines


def _is_full(piece: Piece) -> bool:
    return bool(cv2.countNonZero(piece.mask) >= _FULL * piece.mask.size)


def _unstacked(piece: Piece) -> Iterator[Piece]:
    """Parts lines that a few stray pixels have joined to the line below."""
    if not _is_full(piece):
        rows = piece.mask.sum(1)
        around = np.minimum(np.maximum.accumulate(rows), np.maximum.accumulate(rows[::-1])[::-1])
        if (neck := rows < _NECK * around).any():
            yield from pieces(piece.mask * ~neck[:, None], 2, piece.left, piece.top)
            return
    yield piece


def _slanted(piece: Piece, growth: float) -> Array | None:
    """The outline of a line that a turned box fits clearly better than an upright one."""
    if _is_full(piece):
        return None
    centre, width, height, angle = piece.rotated_box()
    short, long = sorted((width + 0.5, height + 0.5))
    fits = (width + 1) * (height + 1) < 0.95 * piece.mask.size and piece.mask.sum() > 0.8 * short * long
    if not fits or abs(angle) < 0.2 or long < 2 * short:
        return None
    short = min(short, float(piece.mask.sum()) / long + 0.5)  # a bump must not widen the whole line
    width, height = (long, short) if width > height else (short, long)
    return rectangle(centre, width + 2 * growth * short, height + 2 * growth * short, angle)


def _upright(piece: Piece, core: Array, border: Array | None, growth: float) -> Box:
    mask, top = piece.mask, piece.top
    if not _is_full(piece):  # ragged first and last rows do not count
        rows = mask.sum(1)
        first, last = np.flatnonzero(rows >= rows.max() / 3)[[0, -1]]
        mask, top = mask[first : last + 1], top + first
    height, width = mask.shape
    box = Box.at(piece.left, top, width, height)
    # A lone "1" gave up no more than a third of its width on each side.
    across, down = min(growth * height, width), growth * height
    if border is None:
        return box.inset(-across, -down)
    # The border's own pixels tell more, as a small core's height is rounded and a tall one may be turned.
    least = max(growth * min(width, height) - _SLACK, 0)
    margins = []
    sides = (core.T, border.T, piece.left, width, top, height), (core, border, top, height, piece.left, width)
    for (own, edge, start, depth, along, span), most in zip(sides, (across, down), strict=True):
        reach, strip = int(most + _SLACK) + 1, slice(along, along + span)
        before, after = slice(max(start - reach, 0), start), slice(start + depth, start + depth + reach)
        for rows_outside in (before, after):
            measured = float(edge[rows_outside, strip].sum() + own[rows_outside, strip].sum()) / span
            margins.append(min(max(measured, least), most + _SLACK))
    left, right, above, below = margins
    return box.trim(-left, -above, -right, -below)
