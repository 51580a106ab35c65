"""The canvas that effects paint on. Each phase of rendering makes its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from docsynth.assets import Assets
from docsynth.colour import Colour
from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.layout.elements import Block, Hand, Layout
from docsynth.page import Region
from docsynth.render.glyphs import WrittenLine
from docsynth.render.ink_layers import InkLayer
from docsynth.render.legibility import CONTRAST_FLOOR
from docsynth.render.paint import to_rgb

TINT_CELL = 2.5
"""The side of a tint's cell, in canvas units."""
_OUTWARDS = {"left": (1,), "right": (-1,), "middle": (-1, 1)}


@dataclass(slots=True)
class Paper:
    """What effects have made of the sheet, beside its pixels. It starts white and intact."""

    tint: Pixels | None = None
    """A coarse RGB picture that the printed sheet is multiplied by. Effects get it from `Canvas.tinted`."""
    scanned: bool = False
    """Whether it is one of the user's backgrounds, with a tone and fibres of its own."""
    outline: Array | None = None
    """The sheet's edge as N x 2 points from its top left corner, unless it is the whole box."""
    worn: float = 0.0
    """How far in from the sheet's box the outline goes, at most."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What one effect of the surround stage has to work with."""

    room: Box
    """The sheet with the margins of this effect and of those that lie on it."""
    book: Box
    """The sheet with the margins of the effects that belong to its book."""
    bare: Pixels
    """The sheet as it was before the ink and the tint."""


@dataclass(slots=True)
class Canvas:
    """A page on its way to an image, which `Effect.apply` changes. Boxes are in its pixels.

    The paper, ink and wear stages share a canvas that is the sheet alone. In the surround stage it is all
    that the scanner sees, and from the capture stage on it is the image.
    """

    pixels: Pixels
    """H x W if grey, and H x W x 3 in RGB."""
    layout: Layout
    assets: Assets
    scale: float
    """Pixels for each unit of the layout."""
    sheet: Box
    content: Box
    """The box round everything that is labelled, which no effect may hide."""
    greyscale: bool = False
    """Whether the image ends up grey. If not, grey pixels only mean that nothing has colour yet."""
    paper: Paper = field(default_factory=Paper)
    taken: Array | None = None
    """The boxes of the lines and pictures as N x 4, until the sheet is scanned."""
    plates: Sequence[InkLayer] = ()
    """The ink, a layer for each colour, from the ink stage until the sheet is scanned."""
    written: Sequence[WrittenLine] = ()
    """The lines in the layout's own hand that run across the sheet."""
    regions: Sequence[Region] = ()
    """The labels, once the sheet is scanned."""
    bitonal: bool = False
    """Whether it ends up black and white, which loses whatever is faint."""
    _surroundings: Surroundings | None = None

    @property
    def surroundings(self) -> Surroundings:
        """Only a canvas of the surround stage has them."""
        if self._surroundings is None:
            raise DocsynthError('only an effect with stage = "surround" has room beside the sheet')
        return self._surroundings

    @property
    def room(self) -> Box:
        """Where an effect of the surround stage paints: the sheet with its margins."""
        return self.surroundings.room

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, as OpenCV takes them."""
        return self.width, self.height

    @property
    def unit(self) -> float:
        """Pixels in a thousandth of the sheet's long side. Effects state lengths in these."""
        return max(self.sheet.width, self.sheet.height) / 1000

    @property
    def em(self) -> float:
        """The size of the body type in canvas units, for marks that must stay small beside it."""
        body, hand = self.layout.body, self.layout.hand
        if body is None:
            return math.inf
        return (hand.em(body) if isinstance(hand, Hand) else body.size) * self.scale / self.unit

    @property
    def outward(self) -> int:
        """The direction along x from the spine to the fore-edge; on a double page, to the right one."""
        return self.outwards[-1]

    @property
    def outwards(self) -> tuple[int, ...]:
        """That direction for each page of the sheet, from the left."""
        return _OUTWARDS[self.layout.spine]

    @property
    def double(self) -> bool:
        """Whether the sheet is a double page."""
        return self.layout.spine == "middle"

    @property
    def leaves(self) -> list[Box]:
        """The box of each page of the sheet, from the left."""
        return self.sheet.columns(len(self.outwards))

    @property
    def spine(self) -> float:
        """The x of the sheet's bound edge."""
        return self.leaves[-1].left if self.outward > 0 else self.sheet.right

    @property
    def cells_from_spine(self) -> Array:
        """How far each column of the tint lies from the spine, in cells."""
        columns, _ = self.cells
        spine = (self.spine - self.sheet.left) / self.sheet.width * columns
        return np.abs(np.arange(columns, dtype=np.float32) + 0.5 - spine) - 0.5

    @property
    def cells(self) -> tuple[int, int]:
        """The tint's columns and rows, which do not depend on the pixel count."""
        cell = max(self.layout.width, self.layout.height) * TINT_CELL / 1000
        return max(1, round(self.layout.width / cell)), max(1, round(self.layout.height / cell))

    @property
    def contrast(self) -> float:
        """The usual contrast of the main text's ink with its ground, in luma."""
        main = max(self.plates, key=lambda layer: layer.runs, default=None)
        return max(main.contrast * main.usual, CONTRAST_FLOOR) if main else 255

    @property
    def labelled(self) -> Box:
        """The box round all regions as they lie in the image, for an effect of the capture stage."""
        outlines = [region.polygon for region in self.regions]
        outlines += [line.polygon for region in self.regions for line in region.lines]
        return Box.union(map(Box.around, outlines)) if outlines else self.content

    def ink(self) -> Pixels:
        """The coverage of all the plates."""
        ink = np.zeros(self.pixels.shape[:2], np.uint8)
        for layer in self.plates:
            np.maximum(ink[layer.window], layer.coverage, out=ink[layer.window])
        return ink

    def paper_colour(self) -> Colour:
        """The average colour of the bare sheet under its tint, for an effect of the surround stage."""
        colour = to_rgb(self.surroundings.bare[::16, ::16]).mean((0, 1))
        if self.paper.tint is not None:
            colour *= self.paper.tint[::16, ::16].mean((0, 1)) / 255
        red, green, blue = colour
        return round(red), round(green), round(blue)

    def tinted(self) -> Pixels:
        """The tint, to darken in place. All smooth shading goes here, and is enlarged only once."""
        if self.paper.tint is None:
            columns, rows = self.cells
            self.paper.tint = np.full((rows, columns, 3), 255, np.uint8)
        return self.paper.tint

    def in_colour(self) -> Pixels:
        """The pixels, able to take colour unless the image ends up grey."""
        if not self.greyscale:
            self.pixels = to_rgb(self.pixels)
        return self.pixels

    def window(self, box: Box) -> Pixels:
        """The pixels in a box, to change in place."""
        return self.pixels[box.window(self.width, self.height)]

    def taken_shares(self, boxes: Sequence[Box]) -> Array:
        """The share of each box of the sheet that its lines and pictures take."""
        asked = np.array(boxes).reshape(-1, 4)
        taken = self._taken()[:, None]
        shared = np.minimum(taken[..., 2:], asked[:, 2:]) - np.maximum(taken[..., :2], asked[:, :2])
        return np.asarray(shared.clip(0).prod(2).sum(0) / (asked[:, 2:] - asked[:, :2]).prod(1))

    def add_region(self, label: str, outline: Sequence[Point]) -> None:
        """Labels what an effect has put on the sheet. The region comes last, and moves with the warps."""
        self.taken = np.vstack([self._taken(), Box.around(outline)])
        block = Block(label, outline=[(x / self.scale, y / self.scale) for x, y in outline])
        self.layout = replace(self.layout, blocks=[*self.layout.blocks, block])
        self.content = Box.union([self.content, Box.around(outline)])

    def _taken(self) -> Array:
        if self.taken is None:
            raise DocsynthError("only an effect of the paper, ink or wear stage can place marks on the sheet")
        return self.taken
