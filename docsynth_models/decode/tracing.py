"""Strokes: unbroken stretches of baseline, traced through the maps one pixel column at a time."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth.limits import MAX_PIECES

_X_HEIGHT = 0.4  # of the distance between baselines, for schemes that do not paint it
_SHORTEST = 3  # pixel columns


@dataclass(frozen=True, slots=True)
class Stroke:
    xs: Array
    """Pixel columns, rising."""
    ys: Array
    """The baseline's place in each."""
    x_height: float


def trace(body: Array, base: Array, has_band: bool, threshold: float, thickness: int) -> list[Stroke]:
    """`base` is the probability of baseline, and `body` that of baseline or the x-height band on it.

    Each vertical run of body yields one point, and points are linked only to neighbours at their own
    height. So a smudge between two lines makes a break, which can be mended, rather than one blob.
    """
    height, width = body.shape
    inside = body >= threshold
    if has_band:  # a run ends where a baseline touches the next line's band
        foot = inside & (base > body - base)
        inside[1:] &= foot[1:] | ~foot[:-1]
    columns = np.zeros((width, height + 2), bool)
    columns[:, 1:-1] = cv2.transpose(inside.view(np.uint8)).view(bool)
    flat = columns.ravel()
    xs, edges = np.divmod(np.flatnonzero(flat[1:] != flat[:-1]), height + 2)
    xs, tops, lengths = xs[::2], edges[::2], edges[1::2] - edges[::2]
    if not len(xs):
        return []
    ys, mass = _feet(base, xs, tops, lengths, thickness)
    real = mass > 0.02 * thickness if has_band else np.ones(len(xs), bool)
    xs, ys, tops = xs[real], ys[real], tops[real]
    if not len(xs):
        return []
    sizes = np.maximum(ys - tops, thickness) if has_band else _X_HEIGHT * _pitches(xs, ys, height)

    ridges, rows = np.zeros((height + 1, width), np.uint8), ys.astype(np.intp)
    ridges[rows, xs] = ridges[rows + 1, xs] = 1
    owners = cv2.connectedComponents(ridges)[1][rows, xs]
    order = np.argsort(owners, kind="stable")
    xs, ys, sizes, counts = xs[order], ys[order], sizes[order], np.bincount(owners)
    strokes, ends = [], counts.cumsum()
    for owner in np.argsort(-counts, kind="stable")[:MAX_PIECES]:
        if counts[owner] >= _SHORTEST:
            own = slice(ends[owner] - counts[owner], ends[owner])
            strokes.append(Stroke(xs[own], ys[own], float(np.sort(sizes[own])[counts[owner] // 2])))
    return strokes


def _feet(base: Array, xs: Array, tops: Array, lengths: Array, thickness: int) -> tuple[Array, Array]:
    """Where the baseline lies in each run, and how much of it there is."""
    depths = np.arange(thickness + 2)[:, None]
    rows = tops + lengths - 1 - depths
    weights = base[np.maximum(rows, 0), xs] ** 2 * (depths < lengths)
    mass = weights.sum(0)
    return ((rows + 0.5) * weights).sum(0) / np.maximum(mass, 1e-9), mass


def _pitches(xs: Array, ys: Array, height: int) -> Array:
    """Each point's distance to the nearer baseline above or below it, within reason."""
    gaps = np.where(xs[1:] == xs[:-1], np.diff(ys), np.inf)
    usual = np.median(gaps[np.isfinite(gaps)]) if np.isfinite(gaps).any() else np.inf
    usual = min(usual, height / 20)
    return np.asarray(np.minimum(np.r_[gaps, np.inf], np.r_[np.inf, gaps]).clip(0.7 * usual, 1.3 * usual))
