"""The baseline measure of the cBAD competitions (Grüning et al., 2018)."""

import numpy as np

from docsynth.geometry import Array, Polygon

_STEP, _FEWEST = 5, 20  # a point about every 5 pixels, and at least 20 to a line
_FARTHEST = 250.0  # pixels; a line farther off is no neighbour


def cbad(truth: list[Polygon], found: list[Polygon]) -> tuple[float, float]:
    """Recall and precision on one page."""
    if not truth or not found:
        return float(not truth), float(not found)
    true_lines, found_lines = [*map(_resampled, truth)], [*map(_resampled, found)]
    counts = np.array([len(line) for line in found_lines])
    points, owners = np.concatenate(found_lines), np.repeat(np.arange(len(found)), counts)
    recalls, precisions = np.zeros(len(truth)), np.zeros((len(truth), len(found)))
    for row, (line, tolerance) in enumerate(zip(true_lines, _tolerances(true_lines), strict=True)):
        near = _within(points, line, 3 * tolerance)
        if near.any():
            distances = np.abs(line[:, :1] - points[near, 0]) + np.abs(line[:, 1:] - points[near, 1])
            hits = np.clip(1.5 - distances / (2 * tolerance), 0, 1)
            recalls[row] = hits.max(1).mean()
            precisions[row] = np.bincount(owners[near], hits.max(0), len(found)) / counts
    return float(recalls.mean()), _best_pairs(precisions) / len(found)


def _resampled(baseline: Polygon) -> Array:
    points = np.array(baseline, float)
    walked = np.concatenate([[0], np.abs(points[1:] - points[:-1]).max(1)]).cumsum()
    stops = np.linspace(0, walked[-1], max(_FEWEST, int(walked[-1] // _STEP) + 1))
    return np.stack([np.interp(stops, walked, axis) for axis in points.T], axis=1)


def _within(points: Array, line: Array, margin: float) -> Array:
    (left, top), (right, bottom) = line.min(0) - margin, line.max(0) + margin
    xs, ys = points.T
    return np.asarray((xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom))


def _tolerances(lines: list[Array]) -> Array:
    """A quarter of the distance to the nearest line above or below, but no more than is usual on the page."""
    points, owners = np.concatenate(lines), np.repeat(np.arange(len(lines)), [*map(len, lines)])
    distances = np.full(len(lines), _FARTHEST)
    for index, line in enumerate(lines):
        normal, direction = np.linalg.eigh(np.cov(line.T))[1].T
        others = points[(owners != index) & _within(points, line, _FARTHEST)]
        along, stops = others @ direction, line @ direction
        order = stops.argsort()
        level = np.interp(along, stops[order], line[order] @ normal, left=np.inf, right=np.inf)
        distances[index] = np.abs(others @ normal - level).min(initial=_FARTHEST) or _FARTHEST
    known = distances[distances < _FARTHEST]
    return np.asarray(np.minimum(distances, known.mean() if len(known) else _FARTHEST) / 4)


def _best_pairs(scores: Array) -> float:
    """The sum over a greedy one-to-one matching."""
    rows, columns = np.nonzero(scores)
    total, used_rows, used_columns = 0.0, set(), set()
    for index in np.argsort(-scores[rows, columns], kind="stable"):
        if rows[index] not in used_rows and columns[index] not in used_columns:
            total += float(scores[rows[index], columns[index]])
            used_rows.add(rows[index])
            used_columns.add(columns[index])
    return total
