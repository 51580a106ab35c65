"""Pictures that are mostly bare paper: maps, and the diagrams of geometry and astronomy."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import Box, Point
from docsynth.kinds.historical.woodcuts.drawing import Drawing, Piece, edges, graded, mottle, over, square

_SEA_LEVEL = (90, 135)  # out of 255
_RIVERS = (2, 7)
_RIVER_STEPS = 40
_AREA_OF_A_SIGN = (900, 4000)  # pixels for each town or hill
_GRATICULE_CHANCE = 0.4
_CONSTRUCTIONS = (2, 6)
_SPHERES_CHANCE = 0.35
_INK = (255,)


def draw_map(drawing: Drawing, _: Sequence[PictureFile], rng: Random) -> None:
    """Draws coasts with a hatched sea, and rivers, towns and hills on the land."""
    height, width = drawing.tone.shape
    grain = max(width, height) / rng.uniform(2, 5)
    coarse, fine = (mottle(rng, width, height, size, size) for size in (grain, grain / 7))
    land = over(cv2.addWeighted(coarse, 0.85, fine, 0.15, 0), round(rng.uniform(*_SEA_LEVEL)))
    shore = graded(cv2.blur(land, (25, 25)), rng.uniform(0.6, 1.2), rng.choice([0, 0, 45]))
    drawing.lay(Piece(cv2.bitwise_not(land), shore, np.zeros_like(land)), 0, 0, angle=0, relief=0)
    signs = np.zeros_like(land)
    for _river in range(rng.randint(*_RIVERS)):
        cv2.polylines(signs, [np.array(_meander(width, height, rng), np.int32)], False, _INK)
    for _sign in range(round(width * height / rng.uniform(*_AREA_OF_A_SIGN))):
        x, y = rng.randrange(width), rng.randrange(height)
        if rng.random() < 0.5:
            cv2.circle(signs, (x, y), 2, _INK)
        else:
            cv2.ellipse(signs, (x, y), (5, 7), 0, 180, 360, _INK)
    coast = cv2.dilate(edges(land, 100), square(2))
    drawing.contours = cv2.max(coast, cv2.min(signs, land))
    if rng.random() < _GRATICULE_CHANCE:
        step = rng.randint(35, 90)
        drawing.contours[step::step] = drawing.contours[:, step::step] = 255


def draw_diagram(drawing: Drawing, _: Sequence[PictureFile], rng: Random) -> None:
    """Draws nested spheres, or circles and polygons on one another."""
    height, width = drawing.tone.shape
    room = Box(0, 0, width, height).inset(5)
    weight = rng.randint(1, 2)

    def join(points: list[Point], closed: bool = True) -> None:
        cv2.polylines(drawing.contours, [np.array(points, np.int32)], closed, _INK, weight, cv2.LINE_AA)

    disc = room.fit(1)
    if rng.random() < _SPHERES_CHANCE:
        rings = rng.randint(2, 8)
        for ring in range(rings):
            join(_on_ellipse(disc.inset(disc.width * 0.4 * ring / rings), 72, 0))
        for point in _on_ellipse(disc, rng.choice([4, 8, 12, 24]), 0):
            join([disc.centre, point], closed=False)
        return
    for _figure in range(rng.randint(*_CONSTRUCTIONS)):
        box = rng.choice([room, disc, room.part(0.2, 0.2, 0.9, 0.9).fit(1, rng.random(), rng.random())])
        corners = _on_ellipse(box, rng.choice([3, 3, 4, 5, 6, 72, 72]), rng.uniform(0, math.tau))
        join(corners)
        apex = room.point(rng.random(), rng.random())
        for corner in rng.sample(corners, 2):
            join([apex, corner], closed=False)


def _on_ellipse(box: Box, count: int, start: float) -> list[Point]:
    angles = (start + math.tau * step / count for step in range(count))
    return [box.point(0.5 + math.cos(angle) / 2, 0.5 + math.sin(angle) / 2) for angle in angles]


def _meander(width: int, height: int, rng: Random) -> list[Point]:
    points = [(rng.uniform(0, width), rng.uniform(0, height))]
    course = rng.uniform(0, math.tau)
    for _ in range(_RIVER_STEPS):
        x, y = points[-1]
        angle = course + rng.uniform(-1.1, 1.1)
        points.append((x + 6 * math.cos(angle), y + 6 * math.sin(angle)))
    return points
