"""People in gowns and coats, drawn part by part, since old woodcuts are full of them."""

import math
from random import Random

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Point
from docsynth.kinds.historical.woodcuts.drawing import Piece
from docsynth.layout.outlines import ellipse

ASPECT = 0.56
_CLOAK_CHANCE = 0.4
_HAT_CHANCE = 0.55
_LEAN = (-0.12, 0.12)
_GOWN_HEM = (0.9, 0.96)
_COAT_HEM = (0.58, 0.72)
_HALF_BODICE = ((0.03, 0.17), (0.105, 0.22), (0.085, 0.32), (0.065, 0.43))

# Tones, out of 255
_CLOAK = (120, 220)
_HAIR = (110, 240)
_SKIN = 0
_SHOES = 230
_STAFF = 255


class _Sketch:
    """A figure that is being drawn. Coordinates are in its heights: x from the middle, y from the top."""

    def __init__(self, width: int, height: int, lean: float) -> None:
        self.mask, self.tone, self.contours = (np.zeros((height, width), np.uint8) for _ in range(3))
        self._matrix = np.array([[width / ASPECT, 0], [-lean * width, height]])
        self._origin = width * (0.5 + lean / 2), 0
        self._weight = 2 if height > 220 else 1

    def part(self, outline: list[Point], tone: float) -> None:
        corners = np.array(outline)
        following = np.roll(corners, -1, axis=0)  # cutting every corner makes cloth of a polygon
        cut = np.hstack([0.82 * corners + 0.18 * following, 0.18 * corners + 0.82 * following])
        points = [self._pixels(cut.reshape(-1, 2))]
        for plane, value in ((self.mask, 255), (self.tone, tone), (self.contours, 0)):
            cv2.fillPoly(plane, points, (value,))
        cv2.polylines(self.contours, points, True, (255,), 2)

    def limb(self, joints: list[Point], widths: list[float], tone: float) -> None:
        x0, y0 = joints[0]
        x1, y1 = joints[-1]
        length = math.hypot(x1 - x0, y1 - y0)
        nx, ny = (y1 - y0) / length / 2, (x0 - x1) / length / 2
        sides = [
            [(x + s * nx * w, y + s * ny * w) for (x, y), w in zip(joints, widths, strict=True)]
            for s in (1, -1)
        ]
        self.part(sides[0] + sides[1][::-1], tone)

    def stroke(self, points: list[Point]) -> None:
        cv2.polylines(self.contours, [self._pixels(points)], False, (255,), self._weight)

    def _pixels(self, points: list[Point] | Array) -> Array:
        return np.asarray(np.array(points) @ self._matrix + self._origin, np.int32)


def draw_person(width: int, height: int, rng: Random) -> Piece:
    """Draws one standing figure, from the back to the front."""
    uniform = rng.uniform
    sketch = _Sketch(width, height, uniform(*_LEAN))
    hem = rng.choice([uniform(*_GOWN_HEM), uniform(*_GOWN_HEM), uniform(*_COAT_HEM)])
    flare = uniform(0.13, 0.22)
    sway = uniform(-0.03, 0.03)
    skirt_tone = uniform(40, 170)
    bodice_tone = uniform(30, 200)
    hose_tone = uniform(20, 190)
    if rng.random() < _CLOAK_CHANCE:
        foot = [(uniform(0.17, 0.24), 0.76), (-uniform(0.17, 0.24), 0.8)]
        sketch.part([(-0.09, 0.2), (0.09, 0.2), (0.19, 0.5), *foot, (-0.18, 0.5)], uniform(*_CLOAK))
    for side in (-1, 1):
        _leg(sketch, side, hose_tone, rng)
    _skirt(sketch, hem, flare, sway, skirt_tone, rng)
    sketch.part([*_HALF_BODICE, *((-x, y) for x, y in reversed(_HALF_BODICE))], bodice_tone)
    collar = [(-0.04, 0.19), (uniform(-0.02, 0.02), 0.28), (0.04, 0.19), (0, 0.28), (0, 0.42)]
    sketch.stroke(collar)
    for side in (-1, 1):
        _arm(sketch, side, bodice_tone, rng)
    _head(sketch, rng)
    return Piece(sketch.mask, sketch.tone, sketch.contours)


def _leg(sketch: _Sketch, side: int, tone: float, rng: Random) -> None:
    ankle = side * rng.uniform(0.04, 0.13)
    knee = side * 0.06 + rng.uniform(-0.02, 0.02)
    sketch.limb([(side * 0.05, 0.55), (knee, 0.77), (ankle, 0.96)], [0.09, 0.06, 0.035], tone)
    sketch.part(ellipse(Box.centred(ankle + side * 0.02, 0.972, 0.085, 0.035), 6), _SHOES)


def _skirt(sketch: _Sketch, hem: float, flare: float, sway: float, tone: float, rng: Random) -> None:
    uniform = rng.uniform
    hips = (0.42 + hem) / 2 - 0.08
    scallops = [(sway + flare * (1 - i / 4), hem + uniform(-0.015, 0.015)) for i in range(9)]
    sketch.part([(-0.065, 0.41), (0.065, 0.41), (flare * 0.75, hips), *scallops, (-flare * 0.75, hips)], tone)
    for x, y in scallops[1:-1]:  # pleats
        sketch.stroke(
            [(x * 0.3, uniform(0.43, 0.55)), (x * 0.72 + uniform(-0.015, 0.015), (0.5 + hem) / 2), (x, y)]
        )


def _arm(sketch: _Sketch, side: int, tone: float, rng: Random) -> None:
    uniform = rng.uniform
    elbow = side * uniform(0.12, 0.17), uniform(0.32, 0.38)
    folded = (side * 0.02, uniform(0.32, 0.45))
    held_out = (side * uniform(0.19, 0.22), uniform(0.22, 0.45))
    hand = rng.choice([folded, held_out, (side * 0.15, 0.52)])
    if hand is held_out and rng.random() < 0.5:
        sketch.limb([(hand[0], 0.03), (hand[0] * 1.05, 0.98)], [0.008, 0.008], _STAFF)
    sketch.limb([(side * 0.075, 0.2), elbow], [uniform(0.06, 0.09), 0.06], tone)
    sketch.limb([elbow, hand], [0.06, 0.04], tone * 0.7)
    sketch.part(ellipse(Box.centred(*hand, 0.04, 0.04), 8), _SKIN)


def _head(sketch: _Sketch, rng: Random) -> None:
    gaze = rng.uniform(-0.018, 0.018)
    hair = ellipse(Box.centred(-gaze * 0.6, 0.115, 0.115, rng.uniform(0.11, 0.15)), 4)
    sketch.part(hair, rng.uniform(*_HAIR))
    sketch.part(ellipse(Box.centred(gaze * 0.5, 0.128, 0.08, 0.105), 4), _SKIN)
    for eye in (gaze - 0.016, gaze + 0.016):
        sketch.stroke([(eye - 0.006, 0.116), (eye + 0.006, 0.116)])
    sketch.stroke([(gaze, 0.12), (gaze * 1.5, 0.142), (gaze, 0.145)])
    sketch.stroke([(gaze - 0.01, 0.158), (gaze + 0.01, 0.158)])
    if rng.random() < _HAT_CHANCE:
        top = rng.uniform(0.01, 0.04)
        shade = rng.uniform(60, 230)
        sketch.part([(-0.05, 0.08), (-0.04, top), (0.04, top), (0.05, 0.08)], shade)
        sketch.part(ellipse(Box.centred(0, 0.078, rng.uniform(0.12, 0.2), 0.025), 4), shade)
