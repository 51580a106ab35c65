"""The annotation of one page, be it generated, read from a file or predicted.

Coordinates are float pixels and lists are in reading order. An empty text or list means unknown.
No field is ever null or absent, because readers such as Hugging Face `datasets` infer one schema.
Every field that a later format added has a default, so earlier formats open as they are.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, NonNegativeInt, PositiveInt, TypeAdapter, ValidationError

from docsynth.errors import DocsynthError, first_problem
from docsynth.geometry import Polygon

FORMAT = 2
ADDED_IN_FORMAT_2 = frozenset(
    {"id", "parent", "cells", "orientation", "time"}
    | {"cell", "direction", "language", "handwritten", "font", "wrapped"}
)
NO_CELL = -1

Direction = Literal["", "ltr", "rtl", "ttb"]
"""Left to right, right to left, top to bottom, or unknown."""
_Polygon = list[Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]]  # checked when it is read


@dataclass(slots=True)
class Word:
    """What stands between two spaces of a line."""

    text: str
    polygon: _Polygon
    score: float = 1.0


@dataclass(slots=True)
class Line:
    """A line of text."""

    label: str
    text: str
    polygon: _Polygon
    baseline: _Polygon = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    x_height: float = 0.0
    marker: _Polygon = field(default_factory=list)
    """The outline of a list item's symbol or number, on the item's first line."""
    marker_text: str = ""
    score: float = 1.0
    direction: Direction = ""
    """The way in which its paragraph reads."""
    language: str = ""
    """A BCP 47 tag, such as `de`, or `und-Arab` if only the script is known."""
    handwritten: bool = False
    cell: int = NO_CELL
    """Its place in its region's `cells`."""
    font: str = ""
    """The name of the font in which most of it is set."""
    wrapped: bool = False
    """Whether it goes on with the paragraph, list item or cell of the line before it."""

    @property
    def outline(self) -> Polygon:
        """Points that always say where it is: its polygon, or failing that its baseline or the origin."""
        return self.polygon or self.baseline or [[0, 0]]


@dataclass(slots=True)
class Cell:
    """A cell of a table, which may be empty. Rows and columns count from 0, in reading order."""

    row: NonNegativeInt
    column: NonNegativeInt
    polygon: _Polygon
    row_span: PositiveInt = 1
    column_span: PositiveInt = 1


@dataclass(slots=True)
class Region:
    """A block of text, a table, a figure or an ornament."""

    label: str
    polygon: _Polygon
    lines: list[Line] = field(default_factory=list)
    holes: list[_Polygon] = field(default_factory=list)
    score: float = 1.0
    id: str = ""
    """Unique on its page."""
    parent: str = ""
    """The id of the region that it belongs to, as a caption does to its picture."""
    cells: list[Cell] = field(default_factory=list)

    def lines_in(self, cell: int) -> list[Line]:
        """The lines of the cell at this place in `cells`."""
        return [line for line in self.lines if line.cell == cell]


@dataclass(slots=True)
class Page:
    """The regions of one image, with their lines and words."""

    format: int = field(default=FORMAT, kw_only=True)
    width: int
    height: int
    regions: list[Region] = field(default_factory=list)
    source: str = ""
    """The image or document that a real or predicted page came from."""
    number: int = 0
    """Its page number in that document, from 1; 0 for a file of one image."""
    decision: str = ""
    """What was drawn for a generated page, as JSON text, since its keys vary with the page kind."""
    orientation: FiniteFloat = 0.0
    """The degrees by which the image must be turned clockwise to stand upright."""
    time: FiniteFloat = 0.0
    """The second of its video at which it first appears."""

    @property
    def lines(self) -> list[Line]:
        """The lines of all regions, in reading order."""
        return [line for region in self.regions for line in region.lines]

    @property
    def score(self) -> float | None:
        """The mean score of its lines, by which a model's pages are ranked. None if it has no lines."""
        lines = self.lines
        return sum(line.score for line in lines) / len(lines) if lines else None

    def moved(
        self, move: Callable[[Polygon], Polygon], size: tuple[int, int], zoom: float, words: bool = True
    ) -> "Page":
        """A copy with every point moved into an image of this size, whose type is `zoom` times as high."""

        def move_word(word: Word) -> Word:
            return Word(word.text, move(word.polygon), word.score)

        def move_line(line: Line) -> Line:
            return replace(
                line,
                polygon=move(line.polygon),
                baseline=move(line.baseline),
                words=[move_word(word) for word in line.words] if words else [],
                x_height=round(line.x_height * zoom, 2),
                marker=move(line.marker),
            )

        def move_region(region: Region) -> Region:
            return replace(
                region,
                polygon=move(region.polygon),
                lines=[move_line(line) for line in region.lines],
                holes=[move(hole) for hole in region.holes],
                cells=[replace(cell, polygon=move(cell.polygon)) for cell in region.cells],
            )

        width, height = size
        return replace(self, width=width, height=height, regions=[*map(move_region, self.regions)])

    def with_regions(self, regions: Iterable[Region]) -> "Page":
        """A copy with these regions. A parent that is not among them is forgotten."""
        regions = list(regions)
        parents = {"", *(region.id for region in regions)}
        kept = [region if region.parent in parents else replace(region, parent="") for region in regions]
        return replace(self, regions=kept)

    def with_ids(self) -> "Page":
        """A copy in which each region has an id: its own, or else `r` and its number in the order."""
        taken = {region.id for region in self.regions}
        regions = []
        for number, region in enumerate(self.regions, 1):
            name = f"r{number}"
            while name in taken:
                name += "_"
            regions.append(region if region.id else replace(region, id=name))
        return replace(self, regions=regions)

    def to_json(self) -> bytes:
        """The page as JSON of the current format."""
        return _JSON.dump_json(self if self.format == FORMAT else replace(self, format=FORMAT))

    @staticmethod
    def from_json(data: bytes | str) -> "Page":
        """Reads JSON of this format or an earlier one."""
        try:
            page = _JSON.validate_json(data)
        except ValidationError as error:
            raise DocsynthError(f"not a docsynth annotation: {first_problem(error)}") from None
        if page.format > FORMAT:
            raise DocsynthError(f"annotation format {page.format} needs a newer docsynth")
        for region in page.regions:
            if any(not NO_CELL <= line.cell < len(region.cells) for line in region.lines):
                raise DocsynthError("not a docsynth annotation: a line is in a cell that its region lacks")
        return page


_JSON = TypeAdapter(Page)
