"""Linking the fragments of one line across the breaks between them."""

import numpy as np
import shapely

from docsynth_models.decode.maps import Maps
from docsynth_models.decode.tracing import Fragment

# Probabilities:
_FAINT = 0.15  # of a line, which still shows where it went
_RULED = 0.4  # of a rule, which no line is linked across
_IN_BLOCK = 0.5
# How far apart in height two ends may lie:
_STEP = 0.4  # x-heights,
_DRIFT = 0.04  # and this much more for each pixel of the gap.
_STEP_COST = 3  # a pixel up or down counts as this many across, in choosing the nearest start
_OVERLAP = 2  # pixel columns; two fragments of one line overlap by less
_ALIKE = 1.8  # the most by which the x-heights of one line's fragments differ
_SCRAP = 2  # x-heights; a shorter fragment's own x-height is not to be trusted
_FAINT_GAP = 2  # times `max_gap`: the widest break in a block that a faint trace runs through


def link(fragments: list[Fragment], maps: Maps, max_gap: float) -> list[Fragment]:
    """Gives each end the nearest start that continues it. The result has a point in every column."""
    following: dict[int, int] = {}
    continuations = set()
    for before, after, gap in _candidates(fragments, max_gap):
        if before not in following and after not in continuations and _is_bridged(gap, maps, max_gap):
            following[before] = after
            continuations.add(after)
    linked = []
    for start in sorted(set(range(len(fragments))) - continuations):
        chain = [start]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        linked.append(_merged([fragments[index] for index in chain]))
    return linked


def _candidates(fragments: list[Fragment], max_gap: float) -> list[tuple[int, int, Fragment]]:
    """The pairs whose ends lie close enough, from the closest on, each with the straight way between."""
    if not fragments:
        return []
    table = [(f.xs[0], f.xs[-1], *_end_heights(f), f.x_height, f.length) for f in fragments]
    first_x, last_x, first_y, last_y, x_height, length = np.array(table, np.float32).T
    widest = _FAINT_GAP * max_gap
    ends = shapely.points(last_x, last_y)
    starts = shapely.points(first_x, first_y)
    reach = (widest + 1) * x_height  # the x-height that counts may be either fragment's
    forwards = shapely.STRtree(starts).query(ends, "dwithin", reach)
    backwards = shapely.STRtree(ends).query(starts, "dwithin", reach)
    a, b = np.unique(np.hstack([forwards, backwards[::-1]]), axis=1)
    gaps = first_x[b] - last_x[a]
    steps = np.abs(first_y[b] - last_y[a])
    scale = np.where(length[a] > length[b], x_height[a], x_height[b])
    alike = np.maximum(x_height[a], x_height[b]) < _ALIKE * np.minimum(x_height[a], x_height[b])
    has_scrap = np.minimum(length[a], length[b]) < _SCRAP * scale
    near = (steps <= _STEP * scale + _DRIFT * gaps) & (gaps > -_OVERLAP) & (gaps <= widest * scale)
    fitting = np.flatnonzero(near & (alike | has_scrap) & (first_x[b] > first_x[a]))
    candidates = []
    for pair in sorted(fitting, key=lambda pair: gaps[pair] + _STEP_COST * steps[pair]):
        before, after = int(a[pair]), int(b[pair])
        xs = np.arange(int(last_x[before]) + 1, int(first_x[after]))
        ys = np.linspace(last_y[before], first_y[after], len(xs))
        candidates.append((before, after, Fragment(xs, ys, float(scale[pair]))))
    return candidates


def _end_heights(fragment: Fragment) -> tuple[float, float]:
    """The baseline's height at both ends, taken a little way in since the very ends curl."""
    inward = min(fragment.length // 2, int(fragment.x_height))
    return fragment.ys[inward], fragment.ys[-1 - inward]


def _is_bridged(gap: Fragment, maps: Maps, max_gap: float) -> bool:
    """Whether a line runs on through a gap, which is then neither a gutter nor ruled off."""
    if gap.length < 2:
        return True
    if maps.separators is not None and maps.along(maps.separators, gap).max() > _RULED:
        return False
    is_narrow = gap.length <= max_gap * gap.x_height
    in_block = maps.blocks is not None and bool(maps.along(maps.blocks, gap).min() > _IN_BLOCK)
    if maps.along(maps.body, gap).min() > _FAINT:
        return in_block or is_narrow
    if maps.blocks is not None:
        return in_block and is_narrow
    return is_narrow and bool(maps.neighbouring_text(gap).min() > 0)


def _merged(chain: list[Fragment]) -> Fragment:
    """One fragment with one point in each column, and the x-height of the longest."""
    first = chain[0]
    if len(chain) == 1 and first.xs[-1] - first.xs[0] + 1 == first.length:
        return first
    xs = np.concatenate([fragment.xs for fragment in chain])
    ys = np.concatenate([fragment.ys for fragment in chain])
    rising = np.argsort(xs, kind="stable")
    columns = np.arange(xs.min(), xs.max() + 1)
    longest = max(chain, key=lambda fragment: fragment.length)
    return Fragment(columns, np.interp(columns, xs[rising], ys[rising]), longest.x_height)
