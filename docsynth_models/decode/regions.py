"""Classes that were painted as regions: pictures, frames, rules, text blocks and users' own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely

from docsynth.geometry import Array, Polygon
from docsynth.geometry.polygons import rings
from docsynth.page import Region
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Piece, on_page, pieces, rectangle
from docsynth_models.decode.targets import Target, pooled

_FRAME_SIDE = 0.08  # of the page's short side: the least that a frame measures each way
_RULE_LENGTH = 0.03  # likewise
_RULE_ASPECT = 4
_RULED = ("frame", "rule")
_STRAY = 0.8  # the share of a picture that a larger one covers, from which it is dropped
_CLOSED = 0.8  # the share of each side of a frame that must be there
_SKEW = 6  # degrees: a picture turned by less lies on a skewed page


def find_regions(maps: Mapping[str, Array], targets: Sequence[Target], decoding: Decoding) -> list[Region]:
    """Frames and rules are pooled: a plain frame's side looks like a rule, and only the whole shape tells."""
    ruled = [target for target in targets if target.label in _RULED]
    regions = [r for t in targets if t not in ruled for r in _find(t.map(maps), t, decoding)]
    if (values := pooled(maps, ruled)) is not None:
        labels = tuple(label for label in _RULED if any(t.takes(label) for t in ruled))
        regions += _find(values, replace(ruled[0], labels=labels), decoding)
    return regions


def _find(values: Array, target: Target, decoding: Decoding) -> list[Region]:
    mask = (values >= decoding.threshold).view(np.uint8)
    if not cv2.hasNonZero(mask):
        return []
    if target.label in _RULED:
        found = list(_frames_and_rules(mask, target))
    elif target.holds_text:  # no limit on size: a block stands or falls with its lines
        found = [(piece, target.label, _outline(piece, 1.0)) for piece in pieces(mask, 9)]
    else:
        least = decoding.min_region * mask.size
        shape = _box if decoding.pictures == "box" else _outline
        found = [(p, target.label, shape(p)) for p in pieces(mask, least) if p.mask.sum() >= least]
    regions = []
    for piece, label, outlines in found:
        if outlines and (score := piece.mean(values)) >= decoding.min_score:
            polygon, *holes = (on_page(np.array(ring), mask.shape) for ring in outlines)
            regions.append(Region(label, polygon, holes=holes, score=round(min(score, 1), 3)))
    return regions if target.holds_text or target.label in _RULED else _outermost(regions)


def _box(piece: Piece) -> list[Polygon]:
    """Upright unless turning it clearly helps, or a round picture's box would stand at any angle."""
    centre, width, height, angle = piece.rotated_box()
    if (width + 1) * (height + 1) > (0.99 if abs(angle) < _SKEW else 0.75) * piece.mask.size:
        height, width = np.subtract(piece.mask.shape, 1)
        centre, angle = np.add((piece.left, piece.top), np.divide(piece.mask.shape[::-1], 2)), 0
    return [rectangle(centre, width + 1, height + 1, angle).tolist()]


def _outline(piece: Piece, tolerance: float = 1.5) -> list[Polygon]:
    # Contours run through pixel centres. On a copy one pixel wider and taller they are the pixels' edges.
    grown = cv2.dilate(np.pad(piece.mask, (0, 1)), np.ones((2, 2), np.uint8))
    contour = max(cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len)
    points = cv2.approxPolyDP(contour, tolerance, closed=True)[:, 0]
    if len(points) < 4:
        return _box(piece)
    return rings(shapely.make_valid(shapely.Polygon(np.add(points, (piece.left, piece.top)))))[:1]


def _outermost(regions: list[Region]) -> list[Region]:
    """Without the stray bits of a picture that its box takes in anyway. The largest come first."""
    kept: list[Region] = []
    covered: shapely.Geometry = shapely.Polygon()
    for region in regions:
        shape = shapely.make_valid(shapely.Polygon(region.polygon))
        if shape.intersection(covered).area < _STRAY * shape.area:
            kept.append(region)
            covered = shapely.union(covered, shape)
    return kept


def _frames_and_rules(mask: Array, target: Target) -> Iterator[tuple[Piece, str, list[Polygon]]]:
    """A frame is a ring, even with a few breaks in it. What is left is taken apart into straight rules."""
    side = min(mask.shape)
    # First as they are, since adverts' frames all but touch; then with the breaks closed.
    for reach in (1, side // 100 * 2 + 3) if target.takes("frame") else ():
        for group in pieces(cv2.dilate(mask, np.ones((reach, reach), np.uint8)), (_FRAME_SIDE * side) ** 2):
            own = cv2.bitwise_and(group.mask, mask[group.window])
            x, y, width, height = cv2.boundingRect(own)
            piece = Piece(group.left + x, group.top + y, own[y : y + height, x : x + width])
            if min(width, height) >= max(_FRAME_SIDE * side, 8) and (ring := _ring(piece)):
                mask[piece.window] &= ~piece.mask
                yield piece, "frame", ring
    if not target.takes("rule"):
        return
    length = max(_RULE_LENGTH * side, 8)
    for whole in pieces(mask, length):
        parts = [whole]
        if min(whole.rotated_box()[1:3]) > length / 2:  # rules that meet
            kernels = (np.ones(shape, np.uint8) for shape in [(1, int(length) | 1), (int(length) | 1, 1)])
            opened = (cv2.morphologyEx(whole.mask, cv2.MORPH_OPEN, kernel) for kernel in kernels)
            parts = [part for own in opened for part in pieces(own, length, whole.left, whole.top)]
        for part in parts:
            centre, across, down, angle = part.rotated_box()
            if max(across, down) >= max(length, _RULE_ASPECT * min(across, down)):
                yield part, "rule", [rectangle(centre, across + 1, down + 1, angle).tolist()]


def _ring(piece: Piece) -> list[Polygon]:
    """The outer and inner edges, if the piece runs round most of a hollow box."""
    centre, width, height, angle = piece.rotated_box()
    turn: Array = cv2.getRotationMatrix2D(tuple(centre - (piece.left + 0.5, piece.top + 0.5)), angle, 1)
    turn[:, 2] += (piece.left + 0.5, piece.top + 0.5) - centre + (width / 2, height / 2)
    level = cv2.warpAffine(piece.mask, turn, (int(width) + 1, int(height) + 1), flags=cv2.INTER_NEAREST)
    depths = []
    for side in (level.T, level, level.T[::-1], level[::-1]):  # each seen from outside: left, top, ...
        outer = side[: max(len(side) // 4, 1)]
        if outer.any(0).mean() < _CLOSED:
            return []
        depths.append(float(np.median(len(outer) - outer[::-1].argmax(0)[outer.any(0)])))
    left, top, right, bottom = depths
    if level[len(level) // 4 : -len(level) // 4, len(level.T) // 4 : -len(level.T) // 4].mean() > 0.01:
        return []
    shift = rectangle(np.zeros(2), left - right, top - bottom, angle)[2]
    hole = rectangle(centre + shift, width + 1 - left - right, height + 1 - top - bottom, angle)
    return [rectangle(centre, width + 1, height + 1, angle).tolist(), hole.tolist()]
