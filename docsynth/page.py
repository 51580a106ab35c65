"""The annotation of one page, be it generated, read from a file or predicted.

Coordinates are float pixels and lists are in reading order. An empty text or baseline means unknown.
No field is ever null or absent, because readers such as Hugging Face `datasets` infer one schema.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from docsynth.errors import DocsynthError

FORMAT = 1
IGNORE = "ignore"
"""The label of a region whose content has no ground truth."""
_Polygon = list[Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]]  # checked when it is read


@dataclass(slots=True)
class Word:
    text: str
    polygon: _Polygon
    score: float = 1.0


@dataclass(slots=True)
class Line:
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


@dataclass(slots=True)
class Region:
    label: str
    polygon: _Polygon
    lines: list[Line] = field(default_factory=list)
    holes: list[_Polygon] = field(default_factory=list)
    score: float = 1.0


@dataclass(slots=True)
class Page:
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

    @property
    def lines(self) -> list[Line]:
        return [line for region in self.regions for line in region.lines]

    def to_json(self) -> bytes:
        return _JSON.dump_json(self)

    @staticmethod
    def from_json(data: bytes | str) -> "Page":
        try:
            page = _JSON.validate_json(data)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            cause = f"{where} {first['msg']}".strip()
            raise DocsynthError(f"not a docsynth annotation: {cause}") from None
        if page.format > FORMAT:
            raise DocsynthError(f"annotation format {page.format} needs a newer docsynth")
        return page


_JSON = TypeAdapter(Page)
