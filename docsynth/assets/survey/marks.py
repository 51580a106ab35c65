"""Telling the marks on a background, its lettering and logos, from its art: bands, rules, frames and curves.

Both are edges that stand out from the grain round them. Art is long or runs off the picture, and has few
corners. Lengths are in pixels of a working copy.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels

_FAINTEST = 5  # grey levels across an edge on a flat ground
_OVER_GRAIN = 2.5  # times the usual step nearby, on top of that
_RINGING = 6  # JPEG's echoes are this many times fainter than their edge, or more
_SPECK = 9  # a smaller patch of edges is dust
_LARGEST = (0.4, 0.5)  # of the width and the height, for a single letter or logo
_STRAIGHT = 300  # a level or upright edge of this length is a rule's, a band's or a grid's
_STEADY = 0.4  # its least step, against its mean one
_OVER_STRAIGHT = 1.8  # times such an edge's step, for what lies on it
_CLOSED = 0.62  # a shape's edges are at least this long, against those of its box
_EDGE_WIDTH = 6
_RULE = 14  # a shape of few corners that is this many times as long as it is wide
_FEWEST_CORNERS = 5  # close together, where lettering touches art
_TURNING = 0.12  # the fraction of a corner's gradients that go the second way
_CORNER_REACH = 22
_WORD_SPACE = 9
_REPEATS = 40  # so many lone marks of one size are a pattern, and no letter-spaced heading
_EVEN = 8  # grey levels within which a ground counts as one colour


class Mark(NamedTuple):
    outline: Array
    """Four corners."""
    contrast: int
    on_even_ground: bool
    """If not, it may well be a detail of a photograph."""

    @property
    def area(self) -> float:
        return cv2.contourArea(self.outline)


class Edges(NamedTuple):
    """How much the colour changes at each pixel of an edge. Elsewhere, steps are 0."""

    steps: Pixels
    """Of all but the long straight edges, so that a logo which touches a rule stands alone."""
    straight: Pixels
    grain: Pixels
    """How much the colour usually changes nearby."""


def find_edges(smooth: Pixels) -> Edges:
    """The edges in RGB pixels that have been smoothed a little."""
    red, green, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, _square(5)))
    all_steps = cv2.max(red, cv2.max(green, blue))
    straight = _straight_edges(all_steps)
    usual = np.ascontiguousarray(np.where(straight >= 2 * _FAINTEST, 0, all_steps)[::4, ::4])
    grain = cv2.resize(cv2.medianBlur(usual, 31), all_steps.shape[::-1])
    floor = np.maximum(_FAINTEST + _OVER_GRAIN * grain, cv2.dilate(all_steps, _square(17)) / _RINGING)
    steps = np.where((all_steps >= floor) & (all_steps > _OVER_STRAIGHT * straight), all_steps, 0)
    return Edges(steps, np.where(straight >= floor, straight, 0), grain)


def find_marks(smooth: Pixels, edges: Edges, faintest: int = 1) -> list[Mark]:
    """The lettering and logos whose edges are no fainter than this, each word or logo as one mark."""
    steps = np.where(edges.steps >= faintest, edges.steps, 0)
    corners = _corners(smooth, steps)
    shapes, art = _split(steps, corners, edges.straight)
    marked = np.maximum(shapes, _lettering_on_art(np.minimum(corners, art)))
    joined = cv2.morphologyEx(marked, cv2.MORPH_CLOSE, _square(_WORD_SPACE))
    contours, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [_mark(contour, smooth, steps) for contour in _without_pattern(list(contours))]


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _corners(smooth: Pixels, steps: Pixels) -> Pixels:
    """1 at each point where edges turn or end, however faint: there, the gradients go two ways."""
    smoother = cv2.GaussianBlur(smooth.astype(np.float32), (0, 0), 1)  # a jagged slope has no corners
    dx = cv2.Sobel(smoother, -1, 1, 0)
    dy = cv2.Sobel(smoother, -1, 0, 1)
    all_channels = np.ones((1, 3), np.float32)
    xx, xy, yy = (
        cv2.blur(cv2.transform(a * b, all_channels), (7, 7)) for a, b in ((dx, dx), (dx, dy), (dy, dy))
    )
    lesser = (xx + yy - np.hypot(xx - yy, 2 * xy)) / 2  # the structure tensor's smaller eigenvalue
    peaks = lesser == cv2.dilate(lesser, _square(5))
    return np.asarray(peaks & (lesser > _TURNING * (xx + yy)) & (steps > 0), np.uint8)


def _straight_edges(steps: Pixels) -> Pixels:
    """The steps that long straight edges explain."""
    straight: Pixels = np.zeros_like(steps)
    for width, height in ((_STRAIGHT + 1, 1), (1, _STRAIGHT + 1)):
        least = cv2.morphologyEx(steps, cv2.MORPH_OPEN, np.ones((height, width), np.uint8), borderValue=(0,))
        steady = least >= _STEADY * cv2.blur(steps, (width, height))  # as a texture is not
        straight = np.maximum(straight, np.where(steady, least, 0))
    return cv2.dilate(straight, _square(3))


def _split(steps: Pixels, corners: Pixels, straight: Pixels) -> tuple[Pixels, Pixels]:
    """Masks of the connected edges that are marks as a whole, and of those that are art."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((steps > 0).astype(np.uint8))
    left, top, width, height, area = stats.T
    rows, columns = steps.shape
    longer = np.maximum(width, height)
    shorter = np.minimum(width, height)
    runs_off = (left == 0) | (top == 0) | (left + width == columns) | (top + height == rows)
    large = (width > _LARGEST[0] * columns) | (height > _LARGEST[1] * rows)
    plain = np.bincount(labels[corners > 0], minlength=count) < _FEWEST_CORNERS
    is_rule = plain & (longer > _RULE * shorter)
    beside = _highest(cv2.dilate(straight, _square(3)), labels, count)
    continues = _highest(steps, labels, count) < _OVER_STRAIGHT * beside  # a bolder one only touches it
    is_open = (area < _CLOSED * 2 * (width + height) * _EDGE_WIDTH) | (shorter < _SPECK)
    is_end = plain & continues & is_open  # of a band, or the rounded corner of a panel
    is_art = runs_off | large | is_rule | is_end
    is_mark = ~is_art & (longer >= _SPECK)
    is_art[0] = is_mark[0] = False
    return is_mark.astype(np.uint8).take(labels), is_art.astype(np.uint8).take(labels)


def _highest(values: Pixels, labels: Array, count: int) -> Pixels:
    """The highest value in each numbered patch."""
    highest = np.zeros(count, np.uint8)
    np.maximum.at(highest, labels.ravel(), values.ravel())
    return highest


def _lettering_on_art(corners: Pixels) -> Pixels:
    """A mask of the places where the art's corners crowd together."""
    count, labels = cv2.connectedComponents(cv2.dilate(corners, _square(2 * _CORNER_REACH + 1)))
    crowded = np.bincount(labels[corners > 0], minlength=count) >= _FEWEST_CORNERS
    return cv2.erode(crowded.astype(np.uint8).take(labels.astype(np.intp)), _square(_CORNER_REACH))


def _without_pattern(contours: list[Array]) -> Iterator[Array]:
    """Leaves out small shapes that are repeated all over, such as a grid of dots."""
    sizes = [cv2.boundingRect(contour)[2:] for contour in contours]
    counts = Counter(sizes)
    for contour, (width, height) in zip(contours, sizes, strict=True):
        alike = sum(counts[width + dx, height + dy] for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if alike < _REPEATS or max(width, height) > 1.3 * min(width, height):
            yield contour


def _mark(contour: Array, smooth: Pixels, steps: Pixels) -> Mark:
    box = Box.at(*cv2.boundingRect(contour))
    slanted = cv2.minAreaRect(contour)
    _, (length, breadth), _ = slanted
    slants = length * breadth < 0.6 * box.width * box.height and min(length, breadth) > 2 * _SPECK
    outline = cv2.boxPoints(slanted) if slants else np.array(box.corners, np.float32)
    window = box.inset(-_WORD_SPACE).window(*steps.shape[::-1])
    covered = np.zeros(steps[window].shape, np.uint8)
    cv2.fillPoly(covered, [contour - (window[1].start, window[0].start)], (1,))
    ground = smooth[window][covered == 0]
    even = len(ground) > 0 and (np.abs(ground - np.median(ground, 0)).max(1) <= _EVEN).mean() > 0.8
    return Mark(outline, int(steps[box.window(*steps.shape[::-1])].max()), bool(even))
