"""An RGB picture that is being painted with shapes, and the record of what they hide."""

import math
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
from docsynth.geometry.perspective import homography
from docsynth.layout.outlines import ellipse, rounded
from docsynth.render.paint import blend, flood, project_onto, resize, wash
from docsynth.render.textures import CLOUD, SIDE, bank

Light = tuple[float, float, float]
"""What the red, green and blue of a thing are multiplied by."""
FULL_LIGHT: Light = (1, 1, 1)
_Window = tuple[slice, slice]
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
        window = on_pixels(box).window(*self.size)
        if not self.pixels[window].size:
            return
        over = self._lit_picture(_stretched(picture, box, window))
        if coverage is not None:
            self._blend(over, _stretched(coverage, box, window), window)
            return
        self.pixels[window] = over
        if self.cover is not None:
            self.cover[window] = 255

    def stencil(self, coverage: Pixels, box: Box, colour: Colour) -> None:
        """Paints through a stencil that is stretched over a box."""
        window = on_pixels(box).window(*self.size)
        if self.pixels[window].size:
            self._blend(self._lit(colour), _stretched(coverage, box, window), window)

    def paste(self, picture: Pixels, corners: Array) -> None:
        """Lays a picture on four corners, in perspective."""
        matrix = homography((picture.shape[1], picture.shape[0]), corners)
        project_onto(self.pixels, self._lit_picture(picture), matrix, Box.around(corners.tolist()))
        if self.cover is not None:
            cv2.fillPoly(self.cover, [fixed_point(corners)], (255,), cv2.LINE_AA, SHIFT)

    def _blend(self, over: Pixels | Colour, coverage: Pixels, window: _Window) -> None:
        blend(self.pixels[window], over, coverage)
        if self.cover is not None:
            np.maximum(self.cover[window], coverage, out=self.cover[window])

    def _lit(self, colour: Colour) -> Colour:
        red, green, blue = (min(255, round(one * gain)) for one, gain in zip(colour, self.light, strict=True))
        return red, green, blue

    def _lit_picture(self, picture: Pixels) -> Pixels:
        return picture if self.light == FULL_LIGHT else cv2.transform(picture, np.diag(self.light))


def _stretched(picture: Pixels, box: Box, window: _Window) -> Pixels:
    """What shows in a window of a picture that fills a box. The rest may be huge, and is never enlarged."""
    left, top, right, bottom = on_pixels(box)
    for axis, (seen, start, end) in enumerate(((window[0], top, bottom), (window[1], left, right))):
        zoom = picture.shape[axis] / (end - start)
        part = slice(int((seen.start - start) * zoom), math.ceil((seen.stop - start) * zoom))
        picture = picture[:, part] if axis else picture[part]
    return resize(picture, window[1].stop - window[1].start, window[0].stop - window[0].start)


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
    noise = bank(2, 60, 1.1) if rough else bank(*CLOUD)
    return cv2.resize(noise[y : y + down, x : x + across], size)


def snapshot(easel: Easel, size: Sequence[float]) -> Pixels:
    """Some part of a bundled photograph, in other colours."""
    choose = easel.choose
    photo = choose.choice(easel.assets.photos + easel.assets.views).load(_PHOTO_SIDE)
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
