"""What is decided about a printed page. templates/profiles/historical.toml explains each key.

A new key needs a default, so that older profiles load. It is the value there, unless that is drawn.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from docsynth.geometry import Box
from docsynth.kinds.choices import Fraction
from docsynth.kinds.handwriting.additions import AdditionsDecision

Scale = Annotated[float, Field(ge=0.5, le=0.9)]
Space = Annotated[float, Field(ge=0.3, le=3)]
Few = Annotated[int, Field(ge=1, le=12)]
Margin = Annotated[float, Field(ge=0.5, le=35)]

Genre = Literal[
    "book", "chapter", "title", "verse", "drama", "index", "catalogue", "dictionary", "table", "newspaper",
    "adverts", "plate", "blank",
]  # fmt: skip
BundledLanguage = Literal[
    "german", "latin", "french", "english", "italian", "russian", "greek", "hebrew", "arabic"
]
NumberPosition = Literal["top-outer", "top-centre", "top-inner", "bottom-outer", "bottom-centre"]
TypefaceClass = Literal["fraktur", "schwabacher", "textura", "rotunda", "antiqua", "didone"]
BLACKLETTER = ("fraktur", "schwabacher", "textura", "rotunda")
Border = Literal[
    "rule", "double", "thick-thin", "flowers", "scrolls", "wavy", "beads", "heavy", "zigzag", "fret"
]


@dataclass(frozen=True, slots=True)
class TypeDecision:
    script: TypefaceClass
    size: Annotated[float, Field(ge=0.5, le=8)]
    heading_size: Annotated[float, Field(ge=1, le=6)]
    line_distance: Annotated[float, Field(ge=0.85, le=2.5)]
    skew: Annotated[float, Field(ge=-2, le=2)]
    wander: Annotated[float, Field(ge=0, le=0.08)]
    long_s: bool
    justified: bool
    letter_spacing: Fraction
    emphasis: Fraction
    red: bool
    capitals: Fraction = 0.6
    footnote_size: Scale = 0.78
    note_size: Scale = 0.735
    caption_size: Scale = 0.825
    long_s_in_corpus: bool = False
    italic: bool = False
    fancy: Fraction = 0.0

    @property
    def typeface_class(self) -> TypefaceClass:
        """What profiles call `script`. In the code, a script is a writing system."""
        return self.script


@dataclass(frozen=True, slots=True)
class MarginsDecision:
    inner: Margin
    outer: Margin
    top: Margin
    bottom: Margin

    def inside(self, page: Box, recto: bool) -> Box:
        """The space that they leave on a page."""
        left, right = (self.inner, self.outer) if recto else (self.outer, self.inner)
        return page.part(left / 100, self.top / 100, 1 - right / 100, 1 - self.bottom / 100)


@dataclass(frozen=True, slots=True)
class ParagraphDecision:
    lines: Annotated[int, Field(ge=1, le=80)]
    indent: Annotated[float, Field(ge=0, le=4)]
    spacing: Annotated[float, Field(ge=0, le=2)]
    headings: Fraction
    dividers: Fraction = 0.2
    summaries: Fraction = 0.3
    initials: Fraction = 0.0
    tables: Fraction = 0.01
    extracts: Fraction = 0.0


@dataclass(frozen=True, slots=True)
class PictureDecision:
    subject: Literal["scene", "figures", "vignette", "photo", "map", "diagram"]
    technique: Literal["woodcut", "engraving", "binarised", "halftone"]
    border: Literal["none", "box", "oval"]
    own: bool
    caption: bool
    run_around: bool
    space: Space = 0.45


@dataclass(frozen=True, slots=True)
class NewspaperDecision:
    headings: Fraction = 0.55
    tiers: Fraction = 0.35
    adverts: Fraction = 0.3
    ears: Fraction = 0.5


@dataclass(frozen=True, slots=True)
class AdvertDecision:
    framed: Fraction = 0.7
    turned: Fraction = 0.4
    touching: Fraction = 0.5
    notices: Fraction = 0.3


@dataclass(frozen=True, slots=True)
class LeafDecision:
    genre: Genre
    era: Literal["1400", "1500", "1600", "1700", "1800", "1900"]
    language: BundledLanguage
    recto: bool
    masthead: bool
    type: TypeDecision
    margins: MarginsDecision
    frame: bool
    border: Border
    running_title: bool
    head_rule: bool
    page_number: bool
    page_number_position: NumberPosition
    footnotes: bool
    marginal_notes: bool
    catchword: bool
    columns: Annotated[int, Field(ge=1, le=8)]
    column_gap: Annotated[float, Field(ge=0.5, le=6)]
    separators: bool
    paragraph: ParagraphDecision
    pictures: Annotated[int, Field(ge=0, le=8)]
    picture: PictureDecision
    initial: Literal["none", "plain", "raised", "decorated", "woodcut", "painted"]
    headpiece: bool
    ending: bool
    music: bool
    newspaper: NewspaperDecision
    advert: AdvertDecision
    roman_page_numbers: Fraction = 0.08
    signatures: Fraction = 0.5
    most_footnotes: Few = 4
    footnote_rule: Fraction = 0.65
    tailpieces: Fraction = 0.75
    turned_heads: Fraction = 0.35
    table_leaders: Fraction = 0.5
    double_page: bool = False
    blank_facing: bool = False
    column_numbers: Fraction = 0.25
    lone_signatures: Fraction = 0.12
    marginalia: Literal["notes", "references", "numbers"] = "notes"
    apparatus: bool = False
    commentary: bool = False
    underlinings: Annotated[int, Field(ge=0, le=40)] = 0
    additions: AdditionsDecision = field(default_factory=AdditionsDecision)

    @property
    def modern(self) -> bool:
        """Whether it is from the age of machine presses and display type."""
        return self.era >= "1800"
