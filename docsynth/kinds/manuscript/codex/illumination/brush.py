"""The illuminator, with his pigments. Points are complex numbers, so that a product turns and scales them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.colour import WHITE, Colour, hsl, with_luma
from docsynth.geometry import SHIFT, Array, Box, Pixels, Point, fixed_point
from docsynth.kinds.historical.woodcuts.drawing import mottle
from docsynth.layout.elements import Layout
from docsynth.render.paint import blend, value

HAIRLINE = 0.06
_WEAR = (2.5, 0.25)  # the sizes of patches and of flakes


class Palette(NamedTuple):
    """The pigments of one book."""

    red: Colour
    blue: Colour
    green: Colour
    rose: Colour
    gold: Colour
    white: Colour
    black: Colour

    @property
    def bright(self) -> tuple[Colour, ...]:
        """Those of leaves, robes and grounds."""
        return self.red, self.blue, self.blue, self.green, self.rose


def mix_palette(rng: Random) -> Palette:
    """Pigments as they have aged."""
    strength = rng.uniform(0.45, 1)

    def pigment(hues: Point, saturation: float, lumas: Point) -> Colour:
        return with_luma(hsl(rng.uniform(*hues), saturation * strength, 0.45), rng.uniform(*lumas))

    return Palette(
        red=pigment((0, 16), 0.74, (82, 135)),
        blue=pigment((208, 232), 0.62, (76, 115)),
        green=pigment((85, 160), 0.45, (85, 130)),
        rose=pigment((335, 368), 0.45, (110, 160)),
        gold=pigment((36, 48), 0.65, (135, 190)),
        white=pigment((35, 55), 0.3, (232, 248)),
        black=pigment((20, 40), 0.25, (25, 70)),
    )


@dataclass(frozen=True, slots=True, eq=False)
class Brushwork:
    """Paths of equal length in one colour, which are painted in one go."""

    paths: Array
    """A row of points for each."""
    colour: Colour
    width: float = 0.0
    """Of their strokes. With none they are filled, and where two overlap the ground shows."""

    def paint(self, pixels: Pixels, scale: float) -> None:
        scaled = self.paths * scale
        points = list(fixed_point(np.stack([scaled.real, scaled.imag], -1)))
        colour = value(pixels, self.colour)
        if self.width:
            thickness = max(1, round(self.width * scale - 0.6))  # anti-aliasing adds about a pixel
            cv2.polylines(pixels, points, False, colour, thickness, cv2.LINE_AA, SHIFT)
        else:
            cv2.fillPoly(pixels, points, colour, cv2.LINE_AA, SHIFT)


@dataclass(frozen=True, slots=True)
class Rubbing:
    """Wear on the paint in a box, which lets the page show through in patches."""

    box: Box
    strength: float
    seed: int

    def paint(self, pixels: Pixels, scale: float) -> None:
        under = pixels[self.box.scaled(scale).window(*pixels.shape[1::-1])]
        if under.size:
            rng = Random(self.seed)
            height, width = under.shape[:2]
            patches, flakes = (mottle(rng, width, height, grain * scale, grain * scale) for grain in _WEAR)
            blend(under, WHITE, cv2.multiply(patches, flakes, scale=self.strength / 255))


@dataclass(frozen=True)
class Illuminator:
    """Paints on a page, under its ink."""

    layout: Layout
    rng: Random
    arrays: np.random.Generator
    palette: Palette
    clipart: Sequence[PictureFile]

    def stroke(self, paths: Array, colour: Colour, width: float = HAIRLINE) -> None:
        """Draws a path, or any array of them."""
        if paths.size:
            self.layout.ground.append(Brushwork(paths.reshape(-1, paths.shape[-1]), colour, width))

    def outline(self, paths: Array, colour: Colour, width: float = HAIRLINE) -> None:
        """Draws round a polygon, or round any array of them."""
        self.stroke(np.concatenate([paths, paths[..., :1]], -1), colour, width)

    def fill(self, paths: Array, colour: Colour, edge: Colour | None = None) -> None:
        """Fills a polygon, or any array of them, and draws their edges if these have a colour."""
        self.stroke(paths, colour, 0)
        if edge:
            self.outline(paths, edge)

    def fill_in_turn(self, paths: Array, colours: Sequence[Colour], edge: Colour | None = None) -> None:
        """Fills each item of an array with the next of the colours."""
        for number, colour in enumerate(colours):
            self.fill(paths[number :: len(colours)], colour, edge)

    def panel(self, box: Box, colour: Colour, edge: Colour | None = None) -> None:
        """Fills a box."""
        self.fill(path(box.corners), colour, edge)

    def rub(self, box: Box) -> None:
        """Wears what has been painted in a box."""
        self.layout.ground.append(Rubbing(box, self.rng.uniform(0.15, 0.7), self.rng.getrandbits(32)))

    def pigments(self, count: int) -> list[Colour]:
        """So many of the bright pigments."""
        return self.rng.sample(self.palette.bright, count)

    def turns(self, *shape: int) -> Array:
        """Factors that turn a motif any way."""
        return np.asarray(np.exp(2j * np.pi * self.arrays.random(shape)))


def path(points: Sequence[Point]) -> Array:
    """Points as complex numbers."""
    return np.array([complex(x, y) for x, y in points])


def points_of(paths: Array) -> list[Point]:
    """Complex numbers as points."""
    return [(point.real, point.imag) for point in paths.ravel().tolist()]


def box_of(paths: Array) -> Box:
    """The box round any array of points."""
    return Box(*map(float, (paths.real.min(), paths.imag.min(), paths.real.max(), paths.imag.max())))


def into(box: Box, fractions: Array) -> Array:
    """The points at these fractions of a box."""
    return np.asarray(box.left + fractions.real * box.width + 1j * (box.top + fractions.imag * box.height))


def placed(motif: Array, centres: Array, factors: Array | complex) -> Array:
    """A copy of a motif at each centre, turned and scaled by its factor."""
    more = (..., *[None] * motif.ndim)
    return np.asarray(centres[more] + np.asarray(factors)[more] * motif)
