"""Lines that were painted as baselines, perhaps with an x-height band: traced, linked, split and filtered."""

import math

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth.labels import PAGE_NUMBER, label_of
from docsynth.masks import fill
from docsynth.page import Line
from docsynth_models.config import Decoding
from docsynth_models.decode.components import as_polygon, as_score
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.linking import link
from docsynth_models.decode.maps import Maps
from docsynth_models.decode.splitting import split
from docsynth_models.decode.targets import Targets
from docsynth_models.decode.tracing import Fragment, trace
from docsynth_models.decode.vertical import vertical_lines

# In x-heights:
ASCENT = 1.6  # how far a line's outline reaches above its baseline
DESCENT = 0.55
_SHORT = 4  # a shorter line is more often a blot than a number
_SPECK = 0.3  # nothing shorter is a line
_CLAIMED_BELOW = 0.5  # no other baseline lies this close below a line's own
_STRETCH = 4  # about how much of a baseline is averaged into one point, besides `_STRETCH_PIXELS`
_TOLERANCE = 0.06  # by which a simplified baseline may leave those points, or else half a pixel

_STRETCH_PIXELS = 8
_CLAIM_STEPS = 8  # the straight stretches in the strip that a line claims
_BLUR = 3, 1  # pixels across and down, which bridges breaks of one column
_AT_EDGE = 0.01  # of the width: how near the image's side a cut-off line begins
_SURE_FOLIO = 0.8  # a lone digit makes a weak line, so it needs less where a page number is this likely
_LEAST_FOLIO_SCORE = 0.65
_BLOCK_WEIGHT = 0.25  # how much of a line's score comes from lying in a text block


def find_baselines(layers: Layers, targets: Targets, thickness: int, decoding: Decoding) -> list[Line]:
    """The lines in a network's maps. `thickness` is the width in pixels that baselines were painted with."""
    base, body = _base_and_body(layers, targets)
    has_band = bool(targets.x_heights)

    lines = []
    for component, baseline, x_height in list(vertical_lines(body, base, decoding.threshold, thickness)):
        score = component.mean(body)
        if score >= decoding.min_score:
            target = max(targets.baselines, key=lambda target: target.at(layers.maps, component.window).sum())
            lines.append(_line(baseline, x_height, target.label, score, body.shape))
            fill(body, lines[-1].polygon, 0)  # or it would be traced as many short lines

    fragments = trace(body, base, has_band, decoding.threshold, thickness)
    del base  # each map of a newspaper takes 24 MB, so the next ones are made only now
    maps = Maps(
        body,
        blocks=layers.pooled(target for target in targets.regions if target.holds_text),
        folios=layers.pooled(target for target in targets.regions if target.label == PAGE_NUMBER),
        separators=layers.pooled(t for t in targets.regions if label_of(t.label).is_separator),
        body_integral=cv2.integral((body >= decoding.threshold).view(np.uint8)),
        has_band=has_band,
    )
    fragments = link(fragments, maps, decoding.max_gap)
    fragments = [part for fragment in fragments for part in split(fragment, maps, decoding.min_bridge)]
    fragments = _without_scraps(fragments, body.shape)
    # A network that knows side notes tells them from the facing page, which their places alone do not.
    if not any(label_of(target.label).place == "margin" for target in targets.regions):
        fragments = _without_facing_page(fragments, body.shape[1], decoding.max_sliver)
    for fragment in fragments:
        score = _score(fragment, maps)
        if score >= _least_score(fragment, maps, decoding):
            pixels = fragment.ys.astype(np.intp), fragment.xs
            target = max(targets.baselines, key=lambda target: target.at(layers.maps, pixels).sum())
            lines.append(_line(_smoothed(fragment), fragment.x_height, target.label, score, body.shape))
    return lines


def _base_and_body(layers: Layers, targets: Targets) -> tuple[Array, Array]:
    """The probability of baseline, and that of baseline or the x-height band on it."""
    base = layers.pooled(targets.baselines)
    assert base is not None
    base = cv2.blur(base, _BLUR)
    band = layers.pooled(targets.x_heights)
    if band is None:
        return base, base
    body: Array = cv2.blur(band, _BLUR)
    body += base
    return base, cv2.min(body, np.ones(1), body)


def _score(fragment: Fragment, maps: Maps) -> float:
    score = maps.mean_along(maps.body, fragment)
    if maps.blocks is not None:
        score += _BLOCK_WEIGHT * (maps.mean_along(maps.blocks, fragment) - score)
    return score


def _least_score(fragment: Fragment, maps: Maps, decoding: Decoding) -> float:
    least = decoding.min_score
    if fragment.length < _SHORT * fragment.x_height:
        least = max(least, decoding.min_short_score)
    is_folio = maps.folios is not None and maps.mean_along(maps.folios, fragment) >= _SURE_FOLIO
    return min(least, _LEAST_FOLIO_SCORE) if is_folio else least


def _without_scraps(fragments: list[Fragment], shape: tuple[int, ...]) -> list[Fragment]:
    """Drops specks, and what lies mostly on the letters of a longer line."""
    claimed = np.zeros(shape, np.uint8)
    kept = []
    for fragment in sorted(fragments, key=lambda fragment: -fragment.length):
        is_covered = claimed[fragment.ys.astype(np.intp), fragment.xs].sum() > fragment.length / 2
        if is_covered or fragment.length < _SPECK * fragment.x_height:
            continue
        kept.append(fragment)
        step = max(fragment.length // _CLAIM_STEPS, 1)
        path = np.c_[fragment.xs, fragment.ys][np.r_[0 : fragment.length : step, -1]]
        up = np.array([0, -fragment.x_height])
        strip = np.concatenate([path + up, path[::-1] - _CLAIMED_BELOW * up])
        cv2.fillPoly(claimed, [strip.astype(np.int32)], (1,))
    return kept


def _without_facing_page(fragments: list[Fragment], width: int, max_sliver: float) -> list[Fragment]:
    """Drops the ends of the facing page's lines: short ones, at a side that the page's own text avoids."""
    for side in (0, width - 1):
        spans = [sorted((abs(int(f.xs[0]) - side), abs(int(f.xs[-1]) - side))) for f in fragments]
        text_begins = min((near for near, far in spans if far > max_sliver * width), default=0)
        cut_off = [far for near, far in spans if near < _AT_EDGE * width and far < text_begins]
        if len(cut_off) > 1:
            sliver = max(cut_off)
            fragments = [
                fragment for fragment, (_, far) in zip(fragments, spans, strict=True) if far > sliver
            ]
    return fragments


def _line(baseline: Array, x_height: float, label: str, score: float, shape: tuple[int, ...]) -> Line:
    across, down = baseline[-1] - baseline[0]
    up = np.array([down, -across]) * x_height / math.hypot(across, down)
    outline = np.concatenate([baseline + ASCENT * up, baseline[::-1] - DESCENT * up])
    return Line(
        label,
        text="",
        polygon=as_polygon(outline, shape),
        baseline=as_polygon(baseline, shape),
        x_height=round(x_height, 2),
        score=as_score(score),
    )


def _smoothed(fragment: Fragment) -> Array:
    """The mean of every few letters' length, carried on to the ends, less the points that add nothing."""
    left = fragment.xs[0]
    right = left + fragment.length
    bins = max(1, round(fragment.length / (_STRETCH * fragment.x_height + _STRETCH_PIXELS)))
    edges = np.arange(bins + 1) * fragment.length // bins
    ys = np.add.reduceat(fragment.ys, edges[:-1]) / np.diff(edges)
    if bins == 1:
        return np.array([[left, ys[0]], [right, ys[0]]])
    points = np.empty((bins + 2, 2), np.float32)
    points[1:-1, 0] = left + (edges[1:] + edges[:-1]) / 2
    points[1:-1, 1] = ys
    points[0] = left, 1.5 * ys[0] - 0.5 * ys[1]  # extrapolated by half a bin
    points[-1] = right, 1.5 * ys[-1] - 0.5 * ys[-2]
    tolerance = max(0.5, _TOLERANCE * fragment.x_height)
    return cv2.approxPolyDP(points, tolerance, closed=False)[:, 0].astype(float)
