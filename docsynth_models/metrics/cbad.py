"""The baseline measure of the cBAD competitions (Grüning et al., 2018)."""

import numpy as np

from docsynth.comparing.matching import greedy_pairs
from docsynth.geometry import Array, Polygon

_STEP = 5  # pixels between the points that a baseline is measured at
_FEWEST_POINTS = 20
_MOST_POINTS = 5000  # a baseline that would have more is longer than any page
_POINTS_AT_ONCE = 256  # bounds the table of distances for a line that crosses the whole page
_FARTHEST = 250.0  # pixels; a line farther off is no neighbour
_TOLERANCE = 0.25  # of the distance between lines
_MISS = 3  # tolerances: a point counts fully up to one, and then less and less up to this many


def cbad(truth: list[Polygon], found: list[Polygon]) -> tuple[float, float]:
    """Recall and precision on one page."""
    if not truth or not found:
        return float(not truth), float(not found)
    true_lines = [_resampled(baseline) for baseline in truth]
    found_lines = [_resampled(baseline) for baseline in found]
    counts = np.array([len(line) for line in found_lines])
    points = np.concatenate(found_lines)
    owners = np.repeat(np.arange(len(found)), counts)
    recalls = np.zeros(len(truth))
    precisions = np.zeros((len(truth), len(found)))
    for row, (line, tolerance) in enumerate(zip(true_lines, _tolerances(true_lines), strict=True)):
        near = _within(points, line, _MISS * tolerance)
        line_hits, point_hits = _hits(line, points[near], tolerance)
        recalls[row] = line_hits.mean()
        precisions[row] = np.bincount(owners[near], point_hits, len(found)) / counts
    rows, columns = np.nonzero(precisions)
    pairs = greedy_pairs(rows, columns, precisions[rows, columns])
    return float(recalls.mean()), float(sum(precisions[pair] for pair in pairs)) / len(found)


def _hits(line: Array, points: Array, tolerance: float) -> tuple[Array, Array]:
    """How well each point of the line is met by the other points, and each of those by the line."""
    line_hits = np.zeros(len(line))
    point_hits = np.zeros(len(points))
    for start in range(0, len(line), _POINTS_AT_ONCE):
        stretch = line[start : start + _POINTS_AT_ONCE]
        near = _within(points, stretch, _MISS * tolerance)
        distances = np.abs(stretch[:, :1] - points[near, 0]) + np.abs(stretch[:, 1:] - points[near, 1])
        hits = np.clip((_MISS - distances / tolerance) / (_MISS - 1), 0, 1)
        line_hits[start : start + _POINTS_AT_ONCE] = hits.max(1, initial=0)
        point_hits[near] = np.maximum(point_hits[near], hits.max(0))
    return line_hits, point_hits


def _resampled(baseline: Polygon) -> Array:
    """Evenly spaced points along a baseline."""
    points = np.array(baseline, float)
    walked = np.concatenate([[0], np.abs(points[1:] - points[:-1]).max(1)]).cumsum()
    count = min(max(int(walked[-1] // _STEP) + 1, _FEWEST_POINTS), _MOST_POINTS)
    stops = np.linspace(0, walked[-1], count)
    return np.stack([np.interp(stops, walked, axis) for axis in points.T], axis=1)


def _within(points: Array, line: Array, margin: float) -> Array:
    """Which points lie in the line's box, grown by this margin."""
    left, top = line.min(0) - margin
    right, bottom = line.max(0) + margin
    xs, ys = points.T
    return np.asarray((xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom))


def _tolerances(lines: list[Array]) -> Array:
    """A quarter of the distance to the nearest line above or below, but no more than is usual on the page."""
    points = np.concatenate(lines)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    distances = np.full(len(lines), _FARTHEST)
    for index, line in enumerate(lines):
        normal, direction = np.linalg.eigh(np.cov(line.T))[1].T
        others = points[(owners != index) & _within(points, line, _FARTHEST)]
        stops = line @ direction
        order = stops.argsort()
        heights = np.interp(others @ direction, stops[order], line[order] @ normal, left=np.inf, right=np.inf)
        distances[index] = np.abs(others @ normal - heights).min(initial=_FARTHEST) or _FARTHEST
    known = distances[distances < _FARTHEST]
    usual = known.mean() if len(known) else _FARTHEST
    return np.asarray(_TOLERANCE * np.minimum(distances, usual))
