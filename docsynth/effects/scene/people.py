"""People, from the front or from behind. Lengths are in metres, from the top of the head."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.effects.scene.easel import Easel, any_colour, cloud, snapshot
from docsynth.geometry import SHIFT, Array, Box, Pixels, Point, fixed_point
from docsynth.layout.outlines import ellipse
from docsynth.randomness import stream
from docsynth.render.paint import to_rgb
from docsynth.render.textures import levels

HEIGHT = 1.72
_HALF_CIRCLE = np.exp(1j * np.linspace(-math.pi / 2, math.pi / 2, 7))
_SHARPEST = 300  # pixels to the metre
_SEATED = 0.8  # of a listener can be seen
_LISTENERS = 64  # that are kept once they are painted
_SPEAKERS = 64  # whose outlines are kept


class Part(NamedTuple):
    points: Array
    colour: Colour
    raised: bool = True
    """Whether it is rounded off at its edge. If not, it is a mark on the part beneath."""


class Figure(NamedTuple):
    pixels: Pixels
    coverage: Pixels
    box: Box


def stand(easel: Easel, head: Point, metre: float, towards: int, from_behind: bool = False) -> None:
    """Paints someone who may point `towards` the left, which is -1, or the right. A `metre` is in pixels."""
    seen = min(HEIGHT, (easel.box.bottom - head[1]) / metre)
    if seen > 0.05 and -metre < head[0] < easel.box.right + metre:
        parts = _speaker(easel.choose.randrange(_SPEAKERS), towards, from_behind)
        _place(easel, _painted(parts, min(metre, _SHARPEST), seen, easel.choose), head, metre)


def seat(easel: Easel, head: Point, metre: float, facing: bool) -> None:
    """Paints a listener, who is `facing` the camera or the wall."""
    _place(easel, _listener(easel.choose.randrange(_LISTENERS), facing), head, metre)


def portrait(easel: Easel, size: Sequence[float]) -> Pixels:
    """Someone's head and shoulders, as a webcam or a stage's camera shows them."""
    choose = easel.choose
    view = easel.another(size, any_colour(choose, 0.3, 0.1, 0.9))
    if choose.random() < 0.5:
        view.picture(snapshot(easel, (48, 32)), view.box)
    for _ in range(choose.randint(0, 5)):
        x, y = choose.uniform(-0.1, 0.9), choose.uniform(-0.2, 0.7)
        view.rectangle(
            view.box.part(x, y, x + choose.uniform(0.05, 0.3), y + choose.random()), any_colour(choose, 0.4)
        )
    head = view.box.point(choose.uniform(0.35, 0.65), choose.uniform(0.06, 0.25))
    seat(view, head, view.box.height * choose.uniform(1.2, 2.2), facing=True)
    return view.pixels


@cache
def _speaker(number: int, towards: int, from_behind: bool) -> list[Part]:
    return _person(stream("speaker", number, towards), towards, from_behind, gestures=True)


@cache
def _listener(number: int, facing: bool) -> Figure:
    choose = stream("listener", number, facing)
    return _painted(_person(choose, 1, from_behind=not facing, gestures=False), 220, _SEATED, choose)


def _place(easel: Easel, figure: Figure, head: Point, metre: float) -> None:
    easel.picture(figure.pixels, figure.box.scaled(metre).shifted(*head), figure.coverage)


def _painted(parts: list[Part], metre: float, seen: float, choose: Random) -> Figure:
    """The parts down to `seen`, lit from one side, with the folds of cloth."""
    points = np.concatenate([part.points for part in parts])
    (left, top), (right, _) = points.min(0).tolist(), points.max(0).tolist()
    box = Box(left - 0.02, top - 0.02, right + 0.02, seen)
    size = max(2, round(box.width * metre)), max(2, round(box.height * metre))
    pixels = np.full((size[1], size[0], 3), 30, np.uint8)
    coverage = np.zeros(pixels.shape[:2], np.uint8)
    relief = np.zeros_like(coverage)
    for part in parts:
        outline = [fixed_point((part.points - box[:2]) * metre)]
        cv2.fillPoly(pixels, outline, part.colour, cv2.LINE_AA, SHIFT)
        if part.raised:
            cv2.fillPoly(coverage, outline, (255,), cv2.LINE_AA, SHIFT)
            cv2.fillPoly(relief, outline, (255,), cv2.LINE_8, SHIFT)
            cv2.polylines(relief, outline, True, (0,), max(1, round(metre / 90)), cv2.LINE_8, SHIFT)
    reach = max(1, round(metre / 22))
    rounding = cv2.blur(relief, (2 * reach + 1, 2 * reach + 1), anchor=(choose.choice((0, 2 * reach)), reach))
    folds = cloud(choose, round(box.width * 130) + 2, round(box.height * 60) + 2, size, rough=True)
    shading = cv2.add(levels(rounding, 0.34), levels(folds, choose.uniform(5, 13), 58))
    sheen = levels(folds, 3, 5)
    return Figure(cv2.add(cv2.multiply(pixels, to_rgb(shading), scale=1 / 128), to_rgb(sheen)), coverage, box)


def _smooth(points: list[Point]) -> Array:
    """An outline with its corners cut off, twice."""
    ring = np.array(points)
    for _ in range(2):
        following = np.concatenate([ring[1:], ring[:1]])
        ring = np.stack([0.75 * ring + 0.25 * following, 0.25 * ring + 0.75 * following], 1).reshape(-1, 2)
    return ring


def _oval(x: float, y: float, width: float, height: float) -> Array:
    return np.array(ellipse(Box.centred(x, y, width, height), 3))


def _limb(start: Point, end: Point, thick: float, thin: float) -> Array:
    near, far = complex(*start), complex(*end)
    cap = _HALF_CIRCLE * (far - near) / abs(far - near) / 2
    return np.concatenate([near - thick * cap, far + thin * cap]).view(float).reshape(-1, 2)


def _cloth(choose: Random) -> Colour:
    dark = hsl(choose.uniform(200, 240), choose.uniform(0, 0.4), choose.uniform(0.04, 0.25))
    return choose.choice((dark, dark, grey(choose.uniform(70, 245)), any_colour(choose, 0.7, 0.2, 0.75)))


def _person(choose: Random, towards: int, from_behind: bool, gestures: bool) -> list[Part]:
    skin = hsl(choose.uniform(14, 28), choose.uniform(0.3, 0.55), choose.triangular(0.22, 0.8, 0.66))
    shirt = _cloth(choose)
    trousers = _cloth(choose)
    half = choose.uniform(0.16, 0.235)  # of the shoulders' width
    waist = half * choose.uniform(0.72, 1)
    lean = choose.gauss(0, 0.025)

    parts = []
    for side in (-1, 1):
        knee = lean + side * choose.uniform(0.07, 0.13), 1.24
        foot = knee[0] + side * choose.uniform(-0.03, 0.07), 1.65
        parts.append(Part(_oval(foot[0] + side * 0.02, 1.68, 0.17, 0.08), grey(25)))
        parts.append(Part(_limb(knee, foot, 0.135, 0.095), trousers))
        parts.append(Part(_limb((lean + side * waist / 2, 0.88), knee, waist * 1.1, 0.135), trousers))
    parts.append(Part(_limb((0, 0.18), (0, 0.3), 0.1, 0.12), mix(skin, BLACK, 0.15)))
    right = [
        (0.055, 0.25),
        (half, 0.3),
        (half + 0.02, 0.38),
        (waist, 0.62),
        (waist + 0.02, 0.9),
        (waist, 0.92),
    ]
    trunk = [*right, *((-x, y) for x, y in reversed(right)), (0, 0.26 if from_behind else 0.33)]
    parts.append(Part(_smooth([(x + lean * y, y) for x, y in trunk]), shirt))
    parts += _trimmings(choose, shirt, waist, from_behind)

    forearm = choose.choice((shirt, skin))
    for side in (-1, 1):
        upper, lower = choose.gauss(12, 5), choose.gauss(0, 10)  # degrees outwards from hanging
        if gestures and choose.random() < 0.65:
            upper = choose.uniform(30, 125) if side == towards and choose.random() < 0.5 else upper + 8
            lower = (
                upper + choose.uniform(0, 45)
                if upper > 40
                else choose.choice((-1, 1)) * choose.uniform(60, 160)
            )
        shoulder = side * (half - 0.03), 0.36
        elbow = _reached(shoulder, side * upper, 0.27)
        wrist = _reached(elbow, side * lower, 0.23)
        parts.append(Part(_limb(shoulder, elbow, 0.115, 0.095), shirt))
        parts.append(Part(_limb(elbow, wrist, 0.088, 0.058), forearm))
        parts.append(Part(_limb(wrist, _reached(wrist, side * lower + 15, 0.09), 0.07, 0.05), skin))
    return parts + _head(choose, skin, from_behind)


def _reached(start: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + distance * math.sin(angle), start[1] + distance * math.cos(angle)


def _trimmings(choose: Random, shirt: Colour, waist: float, from_behind: bool) -> list[Part]:
    """Stripes or checks, and on the front an open jacket or a badge."""
    marks = []
    other = mix(shirt, _cloth(choose), 0.6)
    if choose.random() < 0.25:
        pitch = choose.uniform(0.04, 0.08)
        marks += [(Box(-waist, y, waist, y + pitch / 3).corners, other) for y in np.arange(0.34, 0.86, pitch)]
        if choose.random() < 0.6:
            marks += [
                (Box(x, 0.32, x + pitch / 3, 0.88).corners, other) for x in np.arange(-waist, waist, pitch)
            ]
    elif not from_behind and choose.random() < 0.4:
        marks.append(([(-0.06, 0.29), (0, 0.32), (0.06, 0.29), (0.04, 0.88), (-0.04, 0.88)], _cloth(choose)))
    if not from_behind and choose.random() < 0.45:
        strap = [(-0.07, 0.28), (0, 0.58), (0.07, 0.28), (0.055, 0.28), (0, 0.53), (-0.055, 0.28)]
        marks += [(strap, any_colour(choose)), (Box(-0.04, 0.57, 0.04, 0.68).corners, mix(WHITE, other, 0.2))]
    return [Part(np.array(points), colour, raised=False) for points, colour in marks]


def _head(choose: Random, skin: Colour, from_behind: bool) -> list[Part]:
    dark = hsl(choose.uniform(15, 35), choose.uniform(0.1, 0.45), choose.uniform(0.04, 0.2))
    fair = hsl(choose.uniform(22, 42), choose.uniform(0, 0.45), choose.uniform(0.3, 0.68))
    hair = choose.choices((dark, fair, skin), (7, 2.5, 0.7))[0]
    width = choose.uniform(0.15, 0.175)
    turn = choose.uniform(-0.035, 0.035)
    fall = choose.choice((0.13, 0.14, 0.15, 0.17, 0.27, 0.42)) if hair != skin else 0.15
    wide = width / 2 + choose.uniform(0.008, 0.03)
    mane = [(-wide * 0.6, -0.015), (wide * 0.6, -0.015), (wide * 1.1, 0.07), (wide, fall), (0, fall + 0.04)]
    mane += [(-wide, fall), (-wide * 1.1, 0.07)]
    mane_part = Part(
        _smooth([(x + choose.gauss(0, 0.006), y + choose.gauss(0, 0.006)) for x, y in mane]), hair
    )
    ears = Part(_oval(0, 0.135, width + 0.035, 0.06), skin)
    face = Part(_oval(turn / 2, 0.13, width, 0.225), skin)
    if from_behind:
        return [ears, face, mane_part]

    fringe = [(-width / 2, 0.11), (-width / 2, 0), (width / 2, 0), (width / 2, 0.11), (turn * 2, 0.035)]
    shade = mix(skin, BLACK, 0.65)
    marks = [(_smooth(fringe), hair), (_oval(turn, 0.155, 0.03, 0.012), mix(skin, BLACK, 0.25))]
    if choose.random() < 0.2:
        marks.append((_oval(turn, 0.205, 0.11, 0.07), mix(skin, hair, 0.7)))
    marks.append((_oval(turn, 0.188, 0.05, choose.uniform(0.008, 0.02)), mix(shade, (170, 70, 70), 0.5)))
    eye = choose.choice(((0.024, 0.009), (0.024, 0.009), (0.05, 0.026)))  # the large ones are glasses
    for x in (turn - 0.032, turn + 0.032):
        marks.append((_oval(x, 0.114, *eye), mix(shade, skin, 15 * eye[1])))
        marks.append((_oval(x, 0.095, 0.036, 0.006), mix(hair, shade, 0.5)))
    return [mane_part, face, *(Part(points, colour, raised=False) for points, colour in marks)]
