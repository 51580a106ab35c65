"""The canvas that effects paint on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from docsynth.assets import Assets
from docsynth.colour import Colour
from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Layout
from docsynth.page import Region
from docsynth.render.ink_layers import InkLayer
from docsynth.render.legibility import CONTRAST_FLOOR
from docsynth.render.paint import to_rgb

TINT_CELL = 2.5
"""The side of a tint's cell, in canvas units."""


@dataclass(slots=True)
class Canvas:
    """A page on its way to an image. Boxes are in its pixels."""

    pixels: Pixels
    """The sheet alone until the surround stage, then all that the scanner sees. Grey or RGB."""
    layout: Layout
    assets: Assets
    scale: float
    """Pixels for each unit of the layout."""
    sheet: Box
    content: Box
    """The box round everything that is labelled, which no effect may hide."""
    greyscale: bool = False
    """Whether the image ends up grey. If not, grey pixels only mean that nothing has colour yet."""
    plates: list[InkLayer] = field(default_factory=list)
    tint: Pixels | None = None
    """A coarse RGB picture that the printed sheet is multiplied by. Effects get it from `tinted`."""
    scanned_paper: bool = False
    """Whether the paper is one of the user's, with a tone and fibres of its own."""
    outline: Array | None = None
    """The sheet's edge as N x 2 points from its top left corner, unless it is the whole box."""
    worn: float = 0.0
    """How far in from the sheet's box the outline goes, at most."""
    bare: Pixels | None = None
    """In the surround stage, the sheet as it was before the ink and the tint."""
    room: Box = field(default=Box(0, 0, 0, 0))
    """In the surround stage, the sheet with the margins of this effect and of those that lie on it."""
    book: Box = field(default=Box(0, 0, 0, 0))
    """In the surround stage, the sheet with the margins of the effects that belong to its book."""
    regions: Sequence[Region] = ()
    """From the capture stage on, the labels."""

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

    @property
    def em(self) -> float:
        """The size of the body type in canvas units, for marks that must stay small beside it."""
        return self.layout.body.size * self.scale / self.unit if self.layout.body else math.inf

    @property
    def outward(self) -> int:
        """The direction along x from the spine to the fore-edge."""
        return 1 if self.layout.spine == "left" else -1

    @property
    def spine(self) -> float:
        return self.sheet.left if self.outward > 0 else self.sheet.right

    @property
    def cells(self) -> tuple[int, int]:
        """The tint's columns and rows, which do not depend on the pixel count."""
        width, height = self.layout.width, self.layout.height
        cell = max(width, height) * TINT_CELL / 1000
        return max(1, round(width / cell)), max(1, round(height / cell))

    @property
    def contrast(self) -> float:
        """Of the faintest plate against its ground, in luma. Only decoration can be below the floor."""
        return min((max(plate.contrast, CONTRAST_FLOOR) for plate in self.plates), default=255)

    @property
    def paper(self) -> Colour:
        """In the surround stage, the average colour of the bare sheet under its tint."""
        layers = (to_rgb(layer[::16, ::16]) for layer in (self.bare, self.tint) if layer is not None)
        red, green, blue = np.prod([layer.mean((0, 1)) / 255 for layer in layers], axis=0) * 255
        return round(red), round(green), round(blue)

    def tinted(self) -> Pixels:
        """The tint, to darken in place. All smooth shading goes here, and is enlarged only once."""
        if self.tint is None:
            self.tint = np.full((*self.cells[::-1], 3), 255, np.uint8)
        return self.tint

    def in_colour(self) -> Pixels:
        """The pixels, able to take colour unless the image ends up grey."""
        if not self.greyscale:
            self.pixels = to_rgb(self.pixels)
        return self.pixels

    def window(self, box: Box) -> Pixels:
        return self.pixels[box.window(self.width, self.height)]
