"""What a Layout is made of. Lengths are in the layout's own units, never in pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Literal, Protocol

from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.shaping import Shaped
from docsynth.assets.pictures import PictureFile
from docsynth.colour import BLACK, WHITE, Colour
from docsynth.geometry import Box, Pixels, Point
from docsynth.page import NO_CELL

_WRITTEN_EM = 2.2  # x-heights

Axes = tuple[float, float, float, float]
"""Where a line's reading direction and its downward direction point on the page: x, y, x, y."""
UPRIGHT: Axes = (1, 0, 0, 1)
UPWARDS: Axes = (0, -1, 1, 0)
DOWNWARDS: Axes = (0, 1, -1, 0)
UPSIDE_DOWN: Axes = (-1, 0, 0, -1)
MIRRORED: Axes = (-1, 0, 0, 1)
FLIPPED: Axes = (1, 0, 0, -1)


@dataclass(frozen=True, slots=True)
class Style:
    """How a piece of text is set."""

    face: Face
    size: float
    """The height of an em."""
    colour: Colour = BLACK
    tracking: float = 0.0
    """Space added between letters, in ems."""
    ligatures: bool = True
    underline: bool = False
    highlight: Colour | None = None
    """The colour of a marker pen behind it."""
    rise: float = 0.0
    """Height above the baseline in ems, for superscripts."""

    @property
    def space(self) -> float:
        """The width of a word space."""
        return (self.face.space + 2 * self.tracking) * self.size


Span = tuple[str, Style]


@dataclass(frozen=True, slots=True)
class Hand:
    """How a writer and a pen depart from the font. A field with no unit runs from 0 to 1."""

    slant: float = 0.0
    """Degrees to the right, on top of the font's own."""
    width: float = 1.0
    """Of the letters for their height. A line keeps the length it was set to, so wider letters are lower."""
    ascenders: float = 1.0
    """How many times as far as in the font the ascenders and capitals rise above the small letters."""
    descenders: float = 1.0
    """And the descenders hang below the baseline."""
    irregularity: float = 0.5
    """How much the shape, size, slant and place of the letters vary."""
    curve: float = 0.3
    """How far a baseline may stray from the straight, in x-heights."""
    weight: float = 0.0
    """From -1 for strokes much finer than the font's to 1 for strokes much heavier."""
    nib: float = 0.0
    """How much broader the downstrokes are than the joins, as from a cut quill."""
    pressure: float = 0.3
    """How much the strokes swell and pale from letter to letter."""
    drying: float = 0.3
    """How much the ink pales before the pen is dipped again."""
    density: float = 1.0
    """The strength of the ink. The renderer raises it if the writing could not be read."""
    grain: float = 0.0
    """How much of the paper's tooth shows through the strokes, as with a pencil."""
    flourishes: float = 0.0
    """The share of words that end in a stroke of the pen."""
    blots: float = 0.0
    """How often loops fill with ink."""
    seed: int = 0

    def x_height(self, style: Style) -> float:
        """The height of the small letters that it writes in a style."""
        return style.face.x_height * style.size / self.width

    def em(self, style: Style) -> float:
        """The size of print that looks as large as its writing. A script face's own em says little."""
        return _WRITTEN_EM * self.x_height(style)


@dataclass(frozen=True, slots=True)
class Typewriter:
    """How a machine and its typist depart from the font. Each field but the seed runs from 0 to 1."""

    unevenness: float = 0.4
    """How much the force of the strikes varies."""
    misalignment: float = 0.3
    """How far the letters stand from their places."""
    clogging: float = 0.2
    """How bold the letters print and how far their counters fill."""
    blur: float = 0.0
    """How soft their edges are, as on a carbon copy."""
    density: float = 1.0
    """The strength of the ribbon. The renderer raises it if the text could not be read."""
    seed: int = 0


@dataclass(slots=True)
class Run:
    """A word, or the part of one that has one style and one direction."""

    shaped: Shaped
    style: Style
    width: float
    gap: float
    """The space before it. With none, it goes on with the word before."""
    x: float = 0.0
    y: float = 0.0
    """Its origin, from the line's."""
    level: int = 0
    """Its bidirectional embedding level. Odd ones run leftwards."""
    gap_level: int = 0
    loose: bool = False
    """Whether a line may break before it though it has no gap, as in Chinese."""
    parted: bool = False
    """Whether a change of direction has put other words between it and the rest of its word."""


@dataclass(slots=True)
class TextLine:
    """A placed line of text, as `Galley.take` and `set_paragraph` make them."""

    label: str
    """With none, the glyphs are decoration and do not become a line of the annotation."""
    runs: list[Run]
    """In logical order, wherever they stand."""
    x: float
    y: float
    """The origin, on the baseline."""
    marker: Run | None = None
    """A list item's symbol or number."""
    slope: float = 0.0
    axes: Axes = UPRIGHT
    right_to_left: bool = False
    """Whether its paragraph reads from the right."""
    language: str = ""
    """A BCP 47 tag. With none, it has the layout's."""
    handwritten: bool = False
    cell: int = NO_CELL
    """Its place in its block's `cells`."""
    hand: Hand | Typewriter | None = None
    """What writes it. With none, it is printed."""
    angle: float = 0.0
    """The degrees by which a line with a `hand` is turned clockwise about its origin."""
    continues: bool = False
    """Whether it is labelled as more of the level line before it, which may have another hand or none."""
    wrapped: bool = False
    """Whether its paragraph began on an earlier line."""

    @property
    def left(self) -> float:
        return self.x + min([run.x for run in self.runs])

    @property
    def right(self) -> float:
        return self.x + max([run.x + run.width for run in self.runs])

    def stretches(self) -> Iterator[tuple[int, float, float]]:
        """The index of a run, the left and the right of each unbroken stretch in one style, as they lie."""
        order = sorted(range(len(self.runs)), key=lambda index: self.runs[index].x)
        for _, group in groupby(order, lambda index: id(self.runs[index].style)):
            indices = list(group)
            first = self.runs[indices[0]]
            last = self.runs[indices[-1]]
            yield indices[0], self.x + first.x, self.x + last.x + last.width

    @property
    def size(self) -> float:
        return max([run.style.size for run in self.runs])

    @property
    def main_style(self) -> Style:
        """The style of its longest word."""
        return max(self.runs, key=attrgetter("width")).style

    @property
    def text(self) -> str:
        return "".join([f" {run.shaped.text}" if run.gap else run.shaped.text for run in self.runs]).lstrip()


@dataclass(frozen=True, slots=True)
class TableCell:
    """A cell of a table. Rows and columns count from 0, in reading order."""

    row: int
    column: int
    box: Box
    row_span: int = 1
    column_span: int = 1
    slope: float = 0.0
    """Of its top and bottom edges, which turn about their middles."""


@dataclass(slots=True)
class Block:
    """A region of the annotation; with no label, decoration that makes no region."""

    label: str
    lines: list[TextLine] = field(default_factory=list)
    outline: Sequence[Point] = ()
    """With none, the box round the ink of its lines, less the boxes in `avoids`."""
    holes: Sequence[Sequence[Point]] = ()
    avoids: Sequence[Box] = ()
    cells: Sequence[TableCell] = ()
    id: str = ""
    """A name by which other blocks can give it as their `parent`. Regions are numbered anew."""
    parent: str = ""


@dataclass(frozen=True, slots=True)
class Gradient:
    """Colours on an even grid over the shape's box: one row, one column or several of each."""

    rows: Sequence[Sequence[Colour]]


@dataclass(slots=True)
class Shape:
    """A polygon or an open path, with a `fill`, a `stroke` of this `width`, or both."""

    points: Sequence[Point]
    fill: Colour | Gradient | None = None
    stroke: Colour | None = None
    width: float = 0.2
    closed: bool = True
    opacity: float = 1.0
    offsets: Sequence[Point] = ()
    """If there are any, it is painted once at each of these from its points, in flat and opaque colour."""

    @property
    def box(self) -> Box:
        """The box round its points, wherever they are painted."""
        box = Box.around(self.points)
        if not self.offsets:
            return box
        return Box(*(edge + reach for edge, reach in zip(box, Box.around(self.offsets), strict=True)))


@dataclass(slots=True)
class PenStroke:
    """A smooth stroke of a pen through some points, which swells and tapers."""

    points: Sequence[Point]
    """One that is given twice running makes a corner."""
    colour: Colour
    width: float
    """Where it is broadest."""
    taper: float = 0.7
    """How much its width varies: 0 for a ruling pen, and 1 for a stroke that ends in hairlines."""
    density: float = 1.0


class Synthetic(Protocol):
    """A picture that is worked out at the size at which it is shown, such as a heat map."""

    def pixels(self, width: int, height: int) -> Pixels:
        """RGB pixels of this size."""


@dataclass(slots=True)
class Picture:
    """A picture file or a synthetic picture, shown in a box."""

    file: PictureFile | Synthetic
    box: Box
    crop: Box = field(default=Box(0, 0, 1, 1))
    """The part of a file that is shown, in fractions of it."""
    mirror: tuple[bool, bool] = (False, False)
    """Left to right, and top to bottom."""
    clip: Sequence[Point] = ()
    """The outline that it is cut to, if not its box."""
    opacity: float = 1.0
    tones: Sequence[Sequence[float]] = ()
    """Recolours it: the new red, green and blue, each as weights of the old three and a constant."""


class Stencil(Protocol):
    """Ink whose pattern is worked out at the final resolution, such as an engraving."""

    @property
    def box(self) -> Box: ...

    @property
    def colour(self) -> Colour: ...

    def coverage(self, width: int, height: int) -> Pixels:
        """0 for bare paper to 255 for full ink."""


Mark = Shape | PenStroke | Stencil
"""Ink that is not text."""


class Painting(Protocol):
    """Colour under the ink that is worked out at the final resolution, such as a miniature."""

    def paint(self, pixels: Pixels, scale: float) -> None:
        """Paints it on the sheet, which has `scale` pixels for each unit of the layout."""


@dataclass(frozen=True, slots=True)
class Pasted:
    """An area that was saved as a picture of its own before it came onto the page."""

    box: Box
    scale: float
    quality: int


@dataclass(slots=True)
class Layout:
    """A page: first the ground is painted, in order, then the ink and the text."""

    width: float
    height: float
    paper: Colour = WHITE
    ground: list[Shape | Picture | Painting] = field(default_factory=list)
    ink: list[Mark] = field(default_factory=list)
    """Printed with the text, in one flat colour each, and aged as it is."""
    blocks: list[Block] = field(default_factory=list)
    """In reading order."""
    pasted: list[Pasted] = field(default_factory=list)
    body: Style | None = None
    """The type of the neighbouring pages, for effects that show them."""
    hand: Hand | Typewriter | None = None
    """What writes those pages. With none, they are printed."""
    spine: Literal["left", "right", "middle"] = "left"
    """The side on which the page is bound, or the middle of a double page."""
    skipped_words: int = 0
    """Words left out because their font lacks a character."""
    language: str = ""
    """The BCP 47 tag of the text that is set on it. With none, each line is tagged with its script."""
    script: str = ""
    """The ISO 15924 code of that language's script, so that lines in another are not given its tag."""
    right_to_left: bool = False
    """Whether that language's columns and pages are read from the right."""
    asked: list[Span] = field(default_factory=list)
    """All that `set_paragraph` was given, whether or not it could be drawn."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)
