"""Fragments: unbroken stretches of baseline, traced through the maps one pixel column at a time."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth_models.decode.components import check_count

_SHORTEST = 3  # pixel columns
_LEAST_BASELINE = 0.02  # of its thickness: a run of band with less baseline at its foot is none
# For schemes that do not paint the x-height:
_X_HEIGHT = 0.4  # of the distance between baselines
_FEWEST_LINES = 20  # that distance is taken to fit the page's height this many times at least
_PITCH_RANGE = 0.7, 1.3  # of the usual distance


@dataclass(frozen=True, slots=True)
class Fragment:
    """A stretch of baseline."""

    xs: Array
    """Pixel columns, rising."""
    ys: Array
    """The baseline's place in each."""
    x_height: float

    @property
    def length(self) -> int:
        return len(self.xs)


def trace(body: Array, base: Array, has_band: bool, threshold: float, thickness: int) -> list[Fragment]:
    """The fragments in the maps, from the longest down.

    `base` is the probability of baseline, and `body` that of baseline or the x-height band on it.
    Each vertical run of body yields one point, and points are connected only to neighbours at their own
    height. So a smudge between two lines makes a break, which can be linked, rather than one blob.
    """
    inside = body >= threshold
    if has_band:  # a run ends where a baseline touches the next line's band
        foot = inside & (base > body - base)
        inside[1:] &= foot[1:] | ~foot[:-1]
    xs, tops, lengths = _vertical_runs(inside)
    ys, mass = _feet(base, xs, tops, lengths, thickness)
    if has_band:
        has_foot = mass > _LEAST_BASELINE * thickness
        xs, ys, tops = xs[has_foot], ys[has_foot], tops[has_foot]
    if not len(xs):
        return []
    x_heights = np.maximum(ys - tops, thickness) if has_band else _X_HEIGHT * _pitches(xs, ys, len(body))
    return _connected(xs, ys, x_heights, body.shape)


def _vertical_runs(inside: Array) -> tuple[Array, Array, Array]:
    """The column, the top and the length of each run of pixels, column by column."""
    height, width = inside.shape
    columns = np.zeros((width, height + 2), bool)
    columns[:, 1:-1] = cv2.transpose(inside.view(np.uint8)).view(bool)
    flat = columns.ravel()
    xs, edges = np.divmod(np.flatnonzero(flat[1:] != flat[:-1]), height + 2)
    tops, bottoms = edges[::2], edges[1::2]
    return xs[::2], tops, bottoms - tops


def _feet(base: Array, xs: Array, tops: Array, lengths: Array, thickness: int) -> tuple[Array, Array]:
    """Where the baseline lies in each run, and how much of it there is."""
    depths = np.arange(thickness + 2)[:, None]
    rows = tops + lengths - 1 - depths
    weights = np.where(depths < lengths, base[np.maximum(rows, 0), xs] ** 2, 0)
    mass = weights.sum(0)
    return ((rows + 0.5) * weights).sum(0) / np.maximum(mass, 1e-9), mass


def _pitches(xs: Array, ys: Array, height: int) -> Array:
    """Each point's distance to the nearer baseline above or below it, within reason."""
    gaps = np.where(xs[1:] == xs[:-1], np.diff(ys), np.inf)
    known = gaps[np.isfinite(gaps)]
    usual = min(np.median(known) if len(known) else np.inf, height / _FEWEST_LINES)
    nearer = np.minimum(np.r_[gaps, np.inf], np.r_[np.inf, gaps])
    return np.asarray(nearer.clip(*np.multiply(_PITCH_RANGE, usual)))


def _connected(xs: Array, ys: Array, x_heights: Array, shape: tuple[int, ...]) -> list[Fragment]:
    """A fragment for each connected component of the points, with their median x-height."""
    height, width = shape
    rows = ys.astype(np.intp)
    ridges = np.zeros((height + 1, width), np.uint8)
    ridges[rows, xs] = ridges[rows + 1, xs] = 1
    owners = cv2.connectedComponents(ridges)[1][rows, xs]
    by_owner = np.argsort(owners, kind="stable")
    counts = np.bincount(owners)
    ends = counts.cumsum()
    fragments = []
    long_enough = int((counts >= _SHORTEST).sum())
    check_count(long_enough)
    for owner in np.argsort(-counts, kind="stable")[:long_enough]:
        points = by_owner[ends[owner] - counts[owner] : ends[owner]]
        x_height = float(np.sort(x_heights[points])[len(points) // 2])
        fragments.append(Fragment(xs[points], ys[points], x_height))
    return fragments
