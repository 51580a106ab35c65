"""Walls as flat pictures: what they are clad in, and the light that falls on them."""

from collections.abc import Callable
from random import Random
from typing import Literal

import cv2
import numpy as np

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.effects.scene.easel import Easel, any_colour, cloud, snapshot
from docsynth.effects.scene.signs import backdrop
from docsynth.geometry import Box, Pixels
from docsynth.render.paint import shaded
from docsynth.render.textures import SIDE, levels

Venue = Literal["classroom", "hall", "stage"]


def plaster(choose: Random) -> Colour:
    hue = choose.choice((choose.uniform(25, 55), choose.uniform(0, 360)))
    return hsl(hue, choose.uniform(0, 0.6) ** 2, choose.uniform(0.55, 0.92))


def wood(choose: Random) -> Colour:
    return hsl(choose.uniform(15, 40), choose.uniform(0.25, 0.65), choose.uniform(0.2, 0.68))


def _plain(wall: Easel, metre: float) -> None:
    choose = wall.choose
    wall.rectangle(wall.box, choose.choices((plaster(choose), any_colour(choose, 0.6)), (4, 1))[0])


def _panels(wall: Easel, metre: float) -> None:
    choose = wall.choose
    colour = choose.choice((wood(choose), wood(choose), plaster(choose), any_colour(choose, 0.4)))
    wall.rectangle(wall.box, mix(colour, choose.choice((BLACK, BLACK, WHITE)), choose.uniform(0.2, 0.7)))
    columns = min(round(wall.box.width / metre / choose.uniform(0.2, 1.3) ** 2) + 1, 70)
    unevenness = choose.uniform(0.03, 0.25)
    for row in wall.box.rows(choose.randint(1, 4 if columns < 16 else 1), 1):
        for panel in row.columns(columns, 1):
            wall.rectangle(panel, mix(colour, BLACK, choose.random() * unevenness))


def _bricks(wall: Easel, metre: float) -> None:
    choose = wall.choose
    brick = hsl(choose.uniform(5, 25), choose.uniform(0.2, 0.5), choose.uniform(0.25, 0.5))
    course = max(3, round(metre * choose.uniform(0.08, 0.25)))
    width, height = wall.size
    across = min(width // (2 * course) + 2, SIDE // 2)
    down = min(height // course + 1, SIDE // 2)
    tones = levels(cloud(choose, across, down, (across, down), rough=True), choose.uniform(3, 14), 128)
    shading = tones.repeat(course, 0).repeat(2 * course, 1)
    mortar = choose.choice((90, 165))
    shading[::course] = mortar
    shading[:, :: 2 * course] = mortar
    shifted = np.arange(len(shading)) // course % 2 == 1
    shading[shifted] = np.roll(shading[shifted], course, 1)
    colour = choose.choice((brick, plaster(choose)))
    wall.pixels[:] = shaded(cv2.resize(shading[:height, :width], wall.size), colour, wall.pixels)


def drapery(choose: Random, size: tuple[int, int], metres: float, colour: Colour) -> Pixels:
    """Cloth of this width that hangs in folds."""
    cells = min(round(metres * choose.uniform(15, 45)) + 8, SIDE - 1)
    folds = levels(cloud(choose, cells, 3, size, rough=True), choose.uniform(20, 55), 120)
    return shaded(folds, colour, np.empty((*folds.shape, 3), np.uint8))


def _curtain(wall: Easel, metre: float) -> None:
    choose = wall.choose
    velvet = hsl(choose.choice((225, 230, 355, 280, choose.uniform(0, 360))), 0.8, choose.uniform(0.15, 0.45))
    colour = choose.choice((velvet, velvet, grey(choose.uniform(20, 70)), plaster(choose)))
    wall.pixels[:] = drapery(choose, wall.size, wall.box.width / metre, colour)


def _printed(wall: Easel, metre: float) -> None:
    wall.pixels[:] = backdrop(wall, wall.size)[0].pixels


def _cluttered(wall: Easel, metre: float) -> None:
    """Stands for all that is not drawn here."""
    wall.pixels[:] = snapshot(wall, wall.size)


def _black(wall: Easel, metre: float) -> None:
    wall.rectangle(wall.box, any_colour(wall.choose, 0.4, 0.01, 0.1))


_CLADDINGS: dict[Venue, dict[Callable[[Easel, float], None], float]] = {
    "classroom": {_plain: 7, _panels: 1.5, _bricks: 1.2, _curtain: 0.4, _cluttered: 0.5},
    "hall": {_plain: 3, _panels: 4, _bricks: 0.5, _curtain: 1.5, _printed: 0.7, _cluttered: 0.7},
    "stage": {_curtain: 5, _black: 2, _printed: 2, _panels: 0.7, _cluttered: 0.7},
}


def wall_picture(easel: Easel, venue: Venue, part: Box, metre: float) -> Pixels:
    """A part of a wall, on which a `metre` takes so many pixels."""
    choose = easel.choose
    wall = easel.another((part.width * metre, part.height * metre), BLACK)
    first, second = choose.choices([*_CLADDINGS[venue]], [*_CLADDINGS[venue].values()], k=2)
    first(wall, metre)
    if choose.random() < 0.55:  # a dado, a frieze, or a bay of another make
        edge = choose.uniform(0.1, 0.4)
        parts = (
            (0, 1 - edge, 1, 1),
            (0, 1 - edge, 1, 1),
            (0, 0, 1, edge / 2),
            (0, 0, edge, 1),
            (1 - edge, 0, 1, 1),
        )
        bay = wall.box.part(*choose.choice(parts))
        other = wall.another((bay.width, bay.height), BLACK)
        second(other, metre)
        wall.picture(other.pixels, bay)
        wall.lines(
            [bay.inset(-0.5).corners], choose.choice((wood(choose), grey(30))), metre / 30, closed=True
        )
    if choose.random() < (0.75 if venue == "stage" else 0.3):
        _spotlight(wall, coloured=venue == "stage")
    return wall.pixels


def _spotlight(wall: Easel, coloured: bool) -> None:
    """Cones of light from the floor or the ceiling."""
    choose = wall.choose
    beams = wall.another((64, 32), grey(choose.uniform(25, 70) if coloured else 105))
    hues = [choose.uniform(190, 400) for _ in range(choose.randint(1, 3))]
    foot = choose.choice((0, 32))
    for bay in beams.box.columns(choose.randint(2, 8)):
        x = bay.centre[0]
        spread = bay.width * choose.uniform(0.2, 0.6)
        reach = abs(foot - choose.uniform(14, 32))
        colour = hsl(choose.choice(hues), 1, 0.6) if coloured else (180, 168, 150)
        beams.polygon([(x - 1, foot), (x + 1, foot), (x + spread, reach), (x - spread, reach)], colour)
    light = cv2.resize(cv2.blur(beams.pixels, (4, 9)), wall.size)
    if coloured:  # such lamps show even on black cloth
        cv2.add(wall.pixels, (25, 25, 25, 0), dst=wall.pixels)
    cv2.multiply(wall.pixels, light, dst=wall.pixels, scale=1 / (80 if coloured else 128))
