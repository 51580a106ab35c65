"""What stands in the middle of a stamp: a crown, arms, an eagle, a figure, a monogram or a few letters."""

import math
from collections.abc import Callable, Sequence
from random import Random
from string import ascii_uppercase

import numpy as np

from docsynth.assets.fonts.families import Fonts
from docsynth.geometry import Box, Pixels, Point
from docsynth.layout.elements import Style
from docsynth.layout.outlines import arc, ellipse, star, within
from docsynth.render.lettering import inscribe
from docsynth.render.paint import filled
from docsynth.render.textures import stroke

Emblem = Callable[[Pixels, Box, Fonts, Random], None]
"""Cuts itself into a box of a die."""


def initials(rng: Random) -> str:
    """Two or three capitals, mostly with stops."""
    stop = rng.choice((".", ".", ""))
    return "".join(letter + stop for letter in rng.choices(ascii_uppercase, k=rng.choice((2, 2, 3))))


def number(rng: Random) -> str:
    """A year, an accession number or a duty."""
    return rng.choice((str(rng.randint(1790, 1975)), f"No {rng.randint(1, 9999)}", f"{rng.randint(1, 75)} C"))


def _line(die: Pixels, points: Sequence[Point], box: Box, closed: bool = False) -> None:
    stroke(die, np.array(points), max(1.3, box.width / 32), closed=closed)


def _solid(die: Pixels, points: Sequence[Point]) -> None:
    np.maximum(die, filled(np.array(points), *die.shape[::-1]), out=die)


def _mirror(die: Pixels, box: Box) -> None:
    """Repeats each half of a box in the other."""
    area = die[box.window(*die.shape[::-1])]
    np.maximum(area, area[:, ::-1], out=area)


def _letters(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    style = Style(fonts.pick(rng, rng.choice(("serif", "sans"))).face(bold=rng.random() < 0.5), 1)
    rows = box.part(0.05, 0.15, 0.95, 0.85).rows(rng.choice((1, 1, 2)))
    for row in rows:
        inscribe(die, rng.choice((initials, initials, number))(rng), style, row)


def _monogram(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    style = Style(fonts.pick(rng, "serif").face(italic=True), 1)
    for shift in (-0.12, 0.12):
        inscribe(die, rng.choice(ascii_uppercase), style, box.shifted(shift * box.width, 0).inset(-2))
    if rng.random() < 0.6:
        _mirror(die, box)


def _crown(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    _solid(die, box.part(0.22, 0.72, 0.78, 0.8).corners)
    _line(die, within(box, (0.22, 0.87), (0.78, 0.87)), box)
    _solid(die, star(box.part(0.4, 0.05, 0.6, 0.28), 4, 0.45))
    for reach in np.linspace(0.45, 0.1, rng.randint(2, 4)):
        hoop = arc(box.part(0.5 - reach, 0.28, 0.5, 0.8), 0.3, 0.92)
        _line(die, hoop, box)
        for x, y in hoop[::4]:
            _solid(die, ellipse(Box.centred(x, y, box.width / 13, box.width / 13), 6))
    _mirror(die, box)


def _arms(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    shield = box.part(0.24, 0.36, 0.76, 0.98)
    _line(die, [*shield.corners[:2], *arc(shield, 0, 0.5)], box, closed=True)
    for place in ((0.3, 0.25), (0.7, 0.25), (0.5, 0.65))[rng.randrange(3) :]:
        charge = Box.centred(*shield.point(*place), box.width / 5, box.width / 5)
        _solid(die, star(charge, rng.randint(3, 6), 0.45))
    _crown(die, box.part(0.26, -0.04, 0.74, 0.4), fonts, rng)
    if rng.random() < 0.7:  # a wreath
        for x, y in arc(box.inset(box.width / 20), 0.3, 0.6)[::2]:
            _solid(die, star(Box.centred(x, y, box.width / 6, box.width / 6), rng.randint(2, 5), 0.4))
    _mirror(die, box)


def _eagle(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    shoulder = rng.uniform(0.25, 0.42)
    for angle in np.linspace(rng.uniform(-0.6, 0.4), 1.35, rng.randint(6, 10)):
        tip = 0.34 - 0.33 * math.cos(angle), shoulder + 0.45 * math.sin(angle)
        _solid(die, within(box, (0.42, shoulder), tip, (0.37, shoulder + 0.07)))
    for foot in (0.27, 0.4, 0.47):
        _line(die, within(box, (0.48, 0.65), (foot, rng.uniform(0.85, 0.98))), box)
    _mirror(die, box)
    _solid(die, ellipse(box.part(0.41, 0.25, 0.59, 0.72), 3))
    _solid(die, within(box, (0.45, 0.3), (0.46, 0.17), (0.35, 0.14), (0.52, 0.06), (0.56, 0.3)))


def _figure(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    """The engraved allegory of a fiscal stamp, which at this size is a mass of hatching."""
    for _ in range(rng.randint(7, 14)):
        x, y = box.point(rng.triangular(0.15, 0.85), rng.uniform(0.2, 0.8))
        fold = Box.centred(x, y, box.width * rng.uniform(0.12, 0.35), box.height * rng.uniform(0.15, 0.45))
        outline = star(fold, rng.randint(3, 6), rng.uniform(0.6, 1))
        stroke(die, np.array(outline + outline[::2]), max(1, box.width / 70))


def _rosette(die: Pixels, box: Box, fonts: Fonts, rng: Random) -> None:
    _solid(
        die, star(box.inset(box.width * rng.uniform(0.05, 0.3)), rng.randint(4, 12), rng.uniform(0.3, 0.6))
    )


EMBLEMS: dict[Emblem, float] = {
    _letters: 6,
    _monogram: 2,
    _crown: 3,
    _arms: 3,
    _eagle: 2,
    _figure: 2,
    _rosette: 1,
}
"""With how common each is."""
