"""People in gowns and coats, drawn part by part, since old woodcuts are full of them."""

import math
from random import Random

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.layout.outlines import ellipse

ASPECT = 0.56


class _Sketch:
    """Coordinates are in figure heights: x from the middle, y from the top."""

    def __init__(self, width: int, height: int, lean: float) -> None:
        self.mask, self.tone, self.contours = (np.zeros((height, width), np.uint8) for _ in range(3))
        self._matrix, self._origin = (
            np.array([[width / ASPECT, 0], [-lean * width, height]]),
            (width * (0.5 + lean / 2), 0),
        )
        self._weight = 1 + (height > 220)

    def part(self, outline: list[Point], tone: float) -> None:
        corners = np.array(outline)
        following = np.roll(corners, -1, axis=0)  # cutting every corner makes cloth of a polygon
        points = [
            self._pixels(
                np.hstack([0.82 * corners + 0.18 * following, 0.18 * corners + 0.82 * following]).reshape(
                    -1, 2
                )
            )
        ]
        for plane, value in ((self.mask, 255), (self.tone, tone), (self.contours, 0)):
            cv2.fillPoly(plane, points, (value,))
        cv2.polylines(self.contours, points, True, (255,), 2)

    def limb(self, joints: list[Point], widths: list[float], tone: float) -> None:
        (x0, y0), (x1, y1) = joints[0], joints[-1]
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


def draw_person(width: int, height: int, rng: Random) -> tuple[Pixels, Pixels, Pixels]:
    """The mask, tone and contours of one standing figure."""
    sketch, u = _Sketch(width, height, rng.uniform(-0.12, 0.12)), rng.uniform
    hem, flare, sway = rng.choice([u(0.9, 0.96), u(0.9, 0.96), u(0.58, 0.72)]), u(0.13, 0.22), u(-0.03, 0.03)
    cloth, bodice, hose = u(40, 170), u(30, 200), u(20, 190)
    if rng.random() < 0.4:  # a cloak
        sketch.part(
            [
                (-0.09, 0.2),
                (0.09, 0.2),
                (0.19, 0.5),
                (u(0.17, 0.24), 0.76),
                (-u(0.17, 0.24), 0.8),
                (-0.18, 0.5),
            ],
            u(120, 220),
        )
    for side in (-1, 1):
        foot = side * u(0.04, 0.13)
        sketch.limb(
            [(side * 0.05, 0.55), (side * 0.06 + u(-0.02, 0.02), 0.77), (foot, 0.96)],
            [0.09, 0.06, 0.035],
            hose,
        )
        sketch.part(ellipse(Box.centred(foot + side * 0.02, 0.972, 0.085, 0.035), 6), 230)
    scallops = [(sway + flare * (1 - i / 4), hem + u(-0.015, 0.015)) for i in range(9)]
    hips = (0.42 + hem) / 2 - 0.08
    sketch.part(
        [(-0.065, 0.41), (0.065, 0.41), (flare * 0.75, hips), *scallops, (-flare * 0.75, hips)], cloth
    )
    for x, y in scallops[1:-1]:
        sketch.stroke([(x * 0.3, u(0.43, 0.55)), (x * 0.72 + u(-0.015, 0.015), (0.5 + hem) / 2), (x, y)])
    sketch.part(
        [
            (-0.03, 0.17),
            (0.03, 0.17),
            (0.105, 0.22),
            (0.085, 0.32),
            (0.065, 0.43),
            (-0.065, 0.43),
            (-0.085, 0.32),
            (-0.105, 0.22),
        ],
        bodice,
    )
    sketch.stroke([(-0.04, 0.19), (u(-0.02, 0.02), 0.28), (0.04, 0.19), (0, 0.28), (0, 0.42)])
    for side in (-1, 1):
        elbow = side * u(0.12, 0.17), u(0.32, 0.38)
        hand = rng.choice(
            [(side * 0.02, u(0.32, 0.45)), (side * u(0.19, 0.22), u(0.22, 0.45)), (side * 0.15, 0.52)]
        )
        if abs(hand[0]) > 0.18 and rng.random() < 0.5:  # a staff
            sketch.limb([(hand[0], 0.03), (hand[0] * 1.05, 0.98)], [0.008, 0.008], 255)
        sketch.limb([(side * 0.075, 0.2), elbow], [u(0.06, 0.09), 0.06], bodice)
        sketch.limb([elbow, hand], [0.06, 0.04], bodice * 0.7)
        sketch.part(ellipse(Box.centred(*hand, 0.04, 0.04), 8), 0)
    _head(sketch, rng)
    return sketch.mask, sketch.tone, sketch.contours


def _head(sketch: _Sketch, rng: Random) -> None:
    gaze = rng.uniform(-0.018, 0.018)
    sketch.part(
        ellipse(Box.centred(-gaze * 0.6, 0.115, 0.115, rng.uniform(0.11, 0.15)), 4), rng.uniform(110, 240)
    )
    sketch.part(ellipse(Box.centred(gaze * 0.5, 0.128, 0.08, 0.105), 4), 0)
    for eye in (gaze - 0.016, gaze + 0.016):
        sketch.stroke([(eye - 0.006, 0.116), (eye + 0.006, 0.116)])
    sketch.stroke([(gaze, 0.12), (gaze * 1.5, 0.142), (gaze, 0.145)])
    sketch.stroke([(gaze - 0.01, 0.158), (gaze + 0.01, 0.158)])
    if rng.random() < 0.55:
        top, shade = rng.uniform(0.01, 0.04), rng.uniform(60, 230)
        sketch.part([(-0.05, 0.08), (-0.04, top), (0.04, top), (0.05, 0.08)], shade)
        sketch.part(ellipse(Box.centred(0, 0.078, rng.uniform(0.12, 0.2), 0.025), 4), shade)
