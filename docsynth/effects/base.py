"""What an effect is, and the canvas that it works on."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

import numpy as np

from docsynth.assets import Assets
from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Layout
from docsynth.render.plates import Plate

Stage = Literal["paper", "ink", "surround", "warp", "capture"]


@dataclass(slots=True)
class Canvas:
    """A page on its way to an image. Boxes are in its pixels."""

    pixels: Pixels
    """The sheet alone during the paper and ink stages, then the whole image. Grey or RGB."""
    layout: Layout
    assets: Assets
    scale: float
    """Pixels for each unit of the layout."""
    sheet: Box
    content: Box
    """The box round everything that is labelled, which no effect may hide."""
    plates: list[Plate] = field(default_factory=list)

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def unit(self) -> float:
        """Pixels in a thousandth of the sheet's long side. Effects state lengths in these."""
        return max(self.sheet.width, self.sheet.height) / 1000


@dataclass(frozen=True)
class Effect:
    """A frozen dataclass whose fields are drawn from the profile, once for each page that it touches.

    Paper effects change the sheet before the ink is on it, and ink effects change the plates. Surround
    effects paint what lies beside the sheet, warps move points, and capture effects change the image.
    """

    stage: ClassVar[Stage] = "capture"

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        """Change the canvas, without moving anything."""

    @property
    def greyscale(self) -> bool:
        """Whether the image will end up grey, so that the page can be painted in one channel."""
        return False

    @property
    def spread(self) -> float:
        """How far ink may creep beyond its glyphs, in canvas units. Outlines grow by as much."""
        return 0.0

    @property
    def margins(self) -> Box:
        """The room that it needs on each side of the sheet, in shares of the sheet's height."""
        return Box(0, 0, 0, 0)


@dataclass(frozen=True)
class Warp(Effect):
    """All of a page's warps are composed, and move the pixels and the labels once."""

    stage = "warp"

    def move(self, points: Array, canvas: Canvas) -> Array:
        """Where these N x 2 points end up. Must be smooth, and change no distance by half or more."""
        raise NotImplementedError
