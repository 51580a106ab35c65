"""What a Layout is made of. Lengths are in the layout's own units, never in pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, Protocol

from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.shaping import Shaped
from docsynth.assets.pictures import PictureFile
from docsynth.colour import BLACK, WHITE, Colour
from docsynth.geometry import Box, Pixels, Point
from docsynth.page import NO_CELL

Axes = tuple[int, int, int, int]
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

    @property
    def left(self) -> float:
        return self.x + min(run.x for run in self.runs)

    @property
    def right(self) -> float:
        return self.x + max(run.x + run.width for run in self.runs)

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
        return max(run.style.size for run in self.runs)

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


@dataclass(slots=True)
class Picture:
    """A picture file, shown in a box."""

    file: PictureFile
    box: Box
    crop: Box = field(default=Box(0, 0, 1, 1))
    """The part that is shown, in fractions of the picture."""
    mirror: tuple[bool, bool] = (False, False)
    """Left to right, and top to bottom."""
    clip: Sequence[Point] = ()
    """The outline that it is cut to, if not its box."""
    opacity: float = 1.0


class Stencil(Protocol):
    """Ink whose pattern is worked out at the final resolution, such as an engraving."""

    @property
    def box(self) -> Box: ...

    @property
    def colour(self) -> Colour: ...

    def coverage(self, width: int, height: int) -> Pixels:
        """0 for bare paper to 255 for full ink."""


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
    ground: list[Shape | Picture] = field(default_factory=list)
    ink: list[Shape | Stencil] = field(default_factory=list)
    """Printed with the text, in one flat colour each, and aged as it is."""
    blocks: list[Block] = field(default_factory=list)
    """In reading order."""
    pasted: list[Pasted] = field(default_factory=list)
    body: Style | None = None
    """The type of the neighbouring pages, for effects that show them."""
    spine: Literal["left", "right"] = "left"
    """The side on which the page is bound."""
    skipped_words: int = 0
    """Words left out because their font lacks a character."""
    language: str = ""
    """The BCP 47 tag of the text that is set on it. With none, each line is tagged with its script."""
    script: str = ""
    """The ISO 15924 code of that language's script, so that lines in another are not given its tag."""
    asked: list[Span] = field(default_factory=list)
    """All that `set_paragraph` was given, whether or not it could be drawn."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)
