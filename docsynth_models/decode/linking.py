"""Joining strokes that are one line, and cutting those that run on into the next column."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth_models.decode.tracing import Stroke

_TRACE = 0.15  # the probability that still shows where a faint line went
_RULED = 0.4  # the probability of a rule that no line is joined across
_IN_BLOCK, _NO_BLOCK = 0.5, 0.3  # probabilities of a text block
_STEP, _DRIFT = 0.4, 0.04  # how far apart in height two ends may lie: in x-heights, and for each pixel of gap
_ALIKE = 1.8  # the most by which the x-heights of one line's strokes differ
_GUTTER = 0.35  # the text above and below a gutter, as a share of that to its sides
_NEIGHBOURS = 13  # how many x-heights above and below a line are searched for a gutter: about five lines


@dataclass(frozen=True, slots=True)
class Evidence:
    body: Array
    """The probability of baseline or x-height band."""
    blocks: Array | None
    rules: Array | None
    stacked: Array
    """The integral image of the pixels that count as body."""
    lift: float
    """How many x-heights above the baseline the middle of the body lies."""

    def along(self, values: Array, xs: Array, ys: Array, x_height: float) -> Array:
        return np.asarray(values[np.maximum(ys - self.lift * x_height, 0).astype(np.intp), xs])

    def text_beside(self, xs: Array, ys: Array, x_height: float) -> tuple[Array, Array]:
        """How many pixels of other lines lie above, and below, each point."""
        steps = np.array([-_NEIGHBOURS - 1.3, -1.3, 0.5, _NEIGHBOURS + 0.5])[:, None] * x_height
        rows = np.minimum(np.maximum(ys + steps, 0), len(self.body)).astype(np.intp)
        sums = self.stacked[rows, xs + 1] - self.stacked[rows, xs]
        return sums[1] - sums[0], sums[3] - sums[2]


def join(strokes: list[Stroke], evidence: Evidence, max_gap: float) -> list[Stroke]:
    """Each end takes the best start that continues it. The result has a point in every column."""
    if not strokes:
        return []
    table = np.array(
        [(s.xs[0], s.xs[-1], *_end_heights(s), s.x_height, len(s.xs)) for s in strokes], np.float32
    )
    first, last, first_y, last_y, size, length = table.T
    gaps = first - last[:, None]
    a, b = np.nonzero((gaps > -2) & (gaps <= 2 * max_gap * size.max()))
    # A scrap's own x-height is not to be trusted, so the longer stroke sets the scale.
    scale, gaps = np.where(length[a] > length[b], size[a], size[b]), gaps[a, b]
    step = np.abs(first_y[b] - last_y[a])
    alike = np.maximum(size[a], size[b]) < _ALIKE * np.minimum(size[a], size[b])
    scrap = np.minimum(length[a], length[b]) < 2 * scale
    near = (step <= _STEP * scale + _DRIFT * gaps) & (gaps <= 2 * max_gap * scale) & (alike | scrap)
    following: dict[int, int] = {}
    taken = set()
    for pair in sorted(np.flatnonzero(near & (first[b] > first[a])), key=lambda k: gaps[k] + 3 * step[k]):
        i, j = int(a[pair]), int(b[pair])
        if i not in following and j not in taken:
            xs = np.arange(int(last[i]) + 1, int(first[j]))
            ys = np.linspace(last_y[i], first_y[j], len(xs))
            if _continues(xs, ys, float(scale[pair]), evidence, max_gap):
                following[i] = j
                taken.add(j)
    joined = []
    for start in sorted(set(range(len(strokes))) - taken):
        chain = [start]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        joined.append(_merged([strokes[index] for index in chain]))
    return joined


def _end_heights(stroke: Stroke) -> tuple[float, float]:
    """Taken a little way in, since the very ends curl."""
    inward = min(len(stroke.ys) // 2, int(stroke.x_height))
    return stroke.ys[inward], stroke.ys[-1 - inward]


def _continues(xs: Array, ys: Array, x_height: float, evidence: Evidence, max_gap: float) -> bool:
    if len(xs) < 2:
        return True
    if evidence.rules is not None and evidence.along(evidence.rules, xs, ys, x_height).max() > _RULED:
        return False
    blocks = evidence.blocks
    in_block = blocks is not None and evidence.along(blocks, xs, ys, x_height).min() > _IN_BLOCK
    if evidence.along(evidence.body, xs, ys, x_height).min() > _TRACE:
        return bool(in_block or len(xs) <= max_gap * x_height)
    if len(xs) > max_gap * x_height:
        return False
    if blocks is not None:
        return bool(in_block)
    return bool(np.add(*evidence.text_beside(xs, ys, x_height)).min() > 0)  # so it is no gutter


def _merged(chain: list[Stroke]) -> Stroke:
    if len(chain) == 1 and chain[0].xs[-1] - chain[0].xs[0] + 1 == len(chain[0].xs):
        return chain[0]
    xs, ys = np.concatenate([s.xs for s in chain]), np.concatenate([s.ys for s in chain])
    order, every = np.argsort(xs, kind="stable"), np.arange(xs.min(), xs.max() + 1)
    return Stroke(every, np.interp(every, xs[order], ys[order]), max(chain, key=lambda s: len(s.xs)).x_height)


def cut(stroke: Stroke, evidence: Evidence, min_bridge: float) -> list[Stroke]:
    """Cuts where the network is unsure of the line while its neighbours, or its block, have a gap."""
    xs, ys, x_height = stroke.xs, stroke.ys, stroke.x_height
    sure = evidence.along(evidence.body, xs, ys, x_height)
    block = None if evidence.blocks is None else evidence.along(evidence.blocks, xs, ys, x_height)
    unsure = (sure if block is None else np.minimum(sure, block)) < min_bridge
    margin = int(1.5 * x_height) + 1
    if not unsure[margin:-margin].any():
        return [stroke]
    above, below = evidence.text_beside(xs, ys, x_height)
    flanks = _flanks(above + below, 4 * margin)
    # Two lines' worth of text on both sides, so that a lone short line makes no gutter.
    enough = 2 * (x_height if evidence.lift else 2)
    gutter = unsure & (flanks >= enough) & (above + below < _GUTTER * flanks)
    if block is not None:
        gutter |= (block < _NO_BLOCK) & (_flanks(block, 4 * margin) > 1 - _NO_BLOCK)
    bounds = np.flatnonzero(np.diff(np.r_[True, gutter, True]))
    parts = [slice(start, end) for start, end in bounds.reshape(-1, 2) if end - start > 2]
    return [Stroke(xs[part], ys[part], x_height) for part in parts]


def _flanks(values: Array, reach: int) -> Array:
    """The lesser of the highest values within reach to the left and to the right."""
    row, kernel = values.astype(np.float32)[None], np.ones((1, reach), np.uint8)
    left, right = (cv2.dilate(row, kernel, anchor=(anchor, 0))[0] for anchor in (reach - 1, 0))
    return np.asarray(np.minimum(left, right))
