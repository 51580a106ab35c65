"""An RGB picture that is being painted with shapes, and the record of what they hide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docsynth.assets import Assets
from docsynth.colour import Colour, hsl
from docsynth.geometry import SHIFT, Array, Box, Pixels, fixed_point
from docsynth.layout.outlines import ellipse, rounded
from docsynth.render.paint import blend, flood, homography, overlap, project_onto, resize, wash
from docsynth.render.textures import SIDE, bank

Light = tuple[float, float, float]
"""What the red, green and blue of a thing are multiplied by."""
FULL_LIGHT: Light = (1, 1, 1)
_PHOTO_SIDE = 384


@dataclass(frozen=True, slots=True)
class Easel:
    pixels: Pixels
    choose: Random
    assets: Assets
    cover: Pixels | None = None
    """If there is one, all that is painted is also marked in it."""
    light: Light = FULL_LIGHT

    @classmethod
    def blank(cls, size: Sequence[float], colour: Colour, choose: Random, assets: Assets) -> Self:
        width, height = (max(1, round(side)) for side in size)
        return cls(flood(np.empty((height, width, 3), np.uint8), colour), choose, assets)

    def another(self, size: Sequence[float], colour: Colour) -> "Easel":
        """A new picture, for a part of this one."""
        return Easel.blank(size, colour, self.choose, self.assets)

    def in_front(self) -> tuple["Easel", Pixels]:
        """The same picture, for what hides the slide, and the cover in which that is marked."""
        cover = np.zeros(self.pixels.shape[:2], np.uint8)
        return replace(self, cover=cover), cover

    def in_full_light(self) -> "Easel":
        """The same picture, for what shines or is spotlit."""
        return replace(self, light=FULL_LIGHT)

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    def polygons(self, shapes: ArrayLike, colour: Colour) -> None:
        """Fills N polygons of M points each."""
        points = list(fixed_point(shapes))
        cv2.fillPoly(self.pixels, points, self._lit(colour), cv2.LINE_AA, SHIFT)
        if self.cover is not None:
            cv2.fillPoly(self.cover, points, (255,), cv2.LINE_AA, SHIFT)

    def polygon(self, points: ArrayLike, colour: Colour) -> None:
        self.polygons(np.asarray(points)[None], colour)

    def lines(self, paths: ArrayLike, colour: Colour, width: float = 1, closed: bool = False) -> None:
        """Draws N paths of M points each."""
        points = list(fixed_point(paths))
        thickness = min(max(1, round(width)), 99)
        cv2.polylines(self.pixels, points, closed, self._lit(colour), thickness, cv2.LINE_AA, SHIFT)
        if self.cover is not None:
            cv2.polylines(self.cover, points, closed, (255,), thickness, cv2.LINE_AA, SHIFT)

    def rectangle(self, box: Box, colour: Colour, opacity: float = 1) -> None:
        window = self.pixels[box.window(*self.size)]
        if opacity == 1:
            flood(window, self._lit(colour))
        elif window.size:
            wash(window, self._lit(colour), opacity)
        if self.cover is not None:
            self.cover[box.window(*self.size)] = 255

    def pill(self, box: Box, colour: Colour, radius: float) -> None:
        self.polygon(rounded(box, radius), colour)

    def disc(self, box: Box, colour: Colour) -> None:
        self.polygon(ellipse(box, 2), colour)

    def picture(self, picture: Pixels, box: Box, coverage: Pixels | None = None) -> None:
        """Lays a picture on an upright box, as far as its `coverage` goes."""
        size = round(box.width), round(box.height)
        if min(size) < 1 or not box.overlaps(self.box):
            return
        if picture.shape[1::-1] != size:
            picture = resize(picture, *size)
        under, over = overlap(self.pixels, self._lit_picture(picture), box.left, box.top)
        if coverage is None:
            under[:] = over
            if self.cover is not None:
                flood(overlap(self.cover, picture, box.left, box.top)[0], (255, 255, 255))
        else:
            self._blend(over, resize(coverage, *size), box)

    def stencil(self, coverage: Pixels, box: Box, colour: Colour) -> None:
        """Paints through a stencil that is stretched over a box."""
        size = round(box.width), round(box.height)
        if min(size) >= 1:
            self._blend(self._lit(colour), resize(coverage, *size), box)

    def paste(self, picture: Pixels, corners: Array) -> None:
        """Lays a picture on four corners, in perspective."""
        matrix = homography((picture.shape[1], picture.shape[0]), corners)
        project_onto(self.pixels, self._lit_picture(picture), matrix, Box.around(corners.tolist()))
        if self.cover is not None:
            cv2.fillPoly(self.cover, [fixed_point(corners)], (255,), cv2.LINE_AA, SHIFT)

    def _blend(self, over: Pixels | Colour, coverage: Pixels, box: Box) -> None:
        under, seen = overlap(self.pixels, coverage, box.left, box.top)
        if under.size:
            blend(under, over, seen)
            if self.cover is not None:
                hidden, _ = overlap(self.cover, coverage, box.left, box.top)
                np.maximum(hidden, seen, out=hidden)

    def _lit(self, colour: Colour) -> Colour:
        red, green, blue = (min(255, round(one * gain)) for one, gain in zip(colour, self.light, strict=True))
        return red, green, blue

    def _lit_picture(self, picture: Pixels) -> Pixels:
        return picture if self.light == FULL_LIGHT else cv2.transform(picture, np.diag(self.light))


def on_pixels(box: Box) -> Box:
    """The nearest box of whole pixels, where a picture lands exactly."""
    return Box.at(round(box.left), round(box.top), max(1, round(box.width)), max(1, round(box.height)))


def any_colour(choose: Random, saturation: float = 1, darkest: float = 0.1, lightest: float = 0.8) -> Colour:
    """A colour of any hue, with up to this saturation."""
    return hsl(choose.uniform(0, 360), saturation * choose.uniform(0.3, 1), choose.uniform(darkest, lightest))


def cloud(choose: Random, across: int, down: int, size: tuple[int, int], rough: bool = False) -> Array:
    """So many cells of noise, as an array of this width and height. A billow is some 50 cells wide."""
    x = choose.randrange(SIDE - across)
    y = choose.randrange(SIDE - down)
    noise = bank(2, 60, 1.1) if rough else bank(3, 110, 1.55)
    return cv2.resize(noise[y : y + down, x : x + across], size)


def snapshot(easel: Easel, size: Sequence[float]) -> Pixels:
    """Some part of a bundled photograph, in other colours."""
    choose = easel.choose
    photo = choose.choice(easel.assets.photos).load(_PHOTO_SIDE)
    height, width = photo.shape[:2]
    zoom = choose.uniform(0.35, 1)
    part = Box.at(
        width * (1 - zoom) * choose.random(),
        height * (1 - zoom) * choose.random(),
        width * zoom,
        height * zoom,
    )
    crop = resize(photo[part.window(width, height)], *(max(1, round(side)) for side in size))
    mixing = np.eye(3, crop.shape[2])[choose.sample(range(3), 3)]
    greyness = choose.random()
    return cv2.transform(crop, (1 - greyness) * mixing + greyness * mixing.mean(0))
