"""Lines that were painted as baselines, perhaps with an x-height band."""

import math
from collections.abc import Mapping

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth.masks import fill
from docsynth.page import Line
from docsynth_models.config import Decoding
from docsynth_models.decode.components import on_page
from docsynth_models.decode.linking import Evidence, cut, join
from docsynth_models.decode.targets import Targets, pooled
from docsynth_models.decode.tracing import Stroke, trace
from docsynth_models.decode.vertical import turned_baselines

ASCENT, DESCENT = 1.6, 0.55  # how far a line's outline reaches from its baseline, in x-heights
_SHORT = 4  # x-heights; a shorter line is more often a blot than a number
_BAND_MIDDLE = 0.4  # x-heights above the baseline
_SPECK = 0.3  # x-heights; nothing shorter is a line
_AT_EDGE = 0.01  # of the width: how near the image's side a cut-off line begins
_BLOCK_SHARE = 0.25  # how much of a line's score comes from lying in a text block


def find_baselines(
    maps: Mapping[str, Array], targets: Targets, thickness: int, decoding: Decoding
) -> list[Line]:
    base, band = pooled(maps, targets.baselines), pooled(maps, targets.x_heights)
    assert base is not None
    base = cv2.blur(base, (3, 1))
    body = base if band is None else cv2.min(base + cv2.blur(band, (3, 1)), np.ones(1))
    lines = []
    for piece, ends, x_height in list(turned_baselines(body, base, decoding.threshold, thickness)):
        if (score := piece.mean(body)) >= decoding.min_score:
            label = max(targets.baselines, key=lambda target: piece.mean(target.map(maps))).label
            lines.append(_line(ends, x_height, label, score, body.shape))
            fill(body, lines[-1].polygon, 0)
    evidence = Evidence(
        body,
        blocks=pooled(maps, (t for t in targets.regions if t.holds_text)),
        rules=pooled(maps, (t for t in targets.regions if t.takes("rule") or t.takes("frame"))),
        stacked=cv2.integral((body >= decoding.threshold).view(np.uint8)),
        lift=0 if band is None else _BAND_MIDDLE,
    )
    strokes = trace(body, base, band is not None, decoding.threshold, thickness)
    strokes = join(strokes, evidence, decoding.max_gap)
    strokes = [part for stroke in strokes for part in cut(stroke, evidence, decoding.min_bridge)]
    for stroke in _on_this_page(_distinct(strokes, body.shape), body.shape[1], decoding.max_sliver):
        score = _mean(evidence, body, stroke)
        if evidence.blocks is not None:
            score += _BLOCK_SHARE * (_mean(evidence, evidence.blocks, stroke) - score)
        short = len(stroke.xs) < _SHORT * stroke.x_height
        if score >= max(decoding.min_score, decoding.min_short_score * short):
            rows = stroke.ys.astype(np.intp)
            target = max(targets.baselines, key=lambda t: t.map(maps)[rows, stroke.xs].sum())
            lines.append(_line(_smooth(stroke), stroke.x_height, target.label, score, body.shape))
    return lines


def _mean(evidence: Evidence, values: Array, stroke: Stroke) -> float:
    return float(evidence.along(values, stroke.xs, stroke.ys, stroke.x_height).sum()) / len(stroke.xs)


def _distinct(strokes: list[Stroke], shape: tuple[int, ...]) -> list[Stroke]:
    """Without specks, and without scraps that lie on the letters of a longer line."""
    claimed, kept = np.zeros(shape, np.uint8), []
    for stroke in sorted(strokes, key=lambda stroke: -len(stroke.xs)):
        covered = claimed[stroke.ys.astype(np.intp), stroke.xs].sum() > len(stroke.xs) / 2
        if len(stroke.xs) >= _SPECK * stroke.x_height and not covered:
            kept.append(stroke)
            step = max(len(stroke.xs) // 8, 1)
            path = np.c_[stroke.xs, stroke.ys][np.r_[0 : len(stroke.xs) : step, -1]]
            strip = np.concatenate([path - (0, stroke.x_height), path[::-1] - (0, -0.5 * stroke.x_height)])
            cv2.fillPoly(claimed, [strip.astype(np.int32)], (1,))
    return kept


def _on_this_page(strokes: list[Stroke], width: int, widest: float) -> list[Stroke]:
    """Without the ends of the facing page's lines: short ones, at a side that the page's own text avoids."""
    for side in (0, width - 1):
        spans = [sorted((abs(int(s.xs[0]) - side), abs(int(s.xs[-1]) - side))) for s in strokes]
        text_begins = min((near for near, far in spans if far > widest * width), default=0)
        cut_off = [far for near, far in spans if near < _AT_EDGE * width and far < text_begins]
        if len(cut_off) > 1:
            strokes = [stroke for stroke, (_, far) in zip(strokes, spans, strict=True) if far > max(cut_off)]
    return strokes


def _line(baseline: Array, size: float, label: str, score: float, shape: tuple[int, ...]) -> Line:
    across, down = baseline[-1] - baseline[0]
    up = np.array([down, -across]) * size / math.hypot(across, down)
    outline = np.concatenate([baseline + ASCENT * up, baseline[::-1] - DESCENT * up])
    polygon, path = on_page(outline, shape), on_page(baseline, shape)
    return Line(label, "", polygon, path, x_height=round(size, 2), score=round(min(score, 1), 3))


def _smooth(stroke: Stroke) -> Array:
    """The mean of every few letters' length, carried on to the ends, less the points that add nothing."""
    count, left = len(stroke.xs), stroke.xs[0]
    bins = max(1, round(count / (4 * stroke.x_height + 8)))
    edges = np.arange(bins + 1) * count // bins
    ys = np.add.reduceat(stroke.ys, edges[:-1]) / np.diff(edges)
    if bins == 1:
        return np.array([[left, ys[0]], [left + count, ys[0]]])
    points = np.empty((bins + 2, 2), np.float32)
    points[1:-1, 0], points[1:-1, 1] = left + (edges[1:] + edges[:-1]) / 2, ys
    points[0], points[-1] = (left, 1.5 * ys[0] - 0.5 * ys[1]), (left + count, 1.5 * ys[-1] - 0.5 * ys[-2])
    return cv2.approxPolyDP(points, max(0.5, 0.06 * stroke.x_height), closed=False)[:, 0].astype(float)
