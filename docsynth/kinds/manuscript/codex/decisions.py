"""What is decided about a page of a manuscript book. templates/profiles/manuscript.toml explains each key."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from docsynth.kinds.choices import Fraction

InitialSort = Literal["plain", "flourished", "puzzle", "boxed", "white-vine", "historiated"]


@dataclass(frozen=True, slots=True)
class CodexDecision:
    text: Literal["prose", "verse", "commentary", "glossed", "chant", "list"]
    script: Literal["book-hand", "textura", "rotunda", "cursive"]
    ruling: Literal["none", "drypoint", "lead", "ink"]
    pricking: bool
    justified: bool
    abbreviations: Fraction
    crowding: Annotated[float, Field(ge=0, le=0.08)]
    verse_gap: Annotated[float, Field(ge=0, le=4)]

    initials: Literal["none"] | InitialSort
    unfinished: bool
    versals: bool
    opening: bool
    rubrics: Fraction
    paragraph_marks: Fraction
    touched: Literal["none", "capitals", "underlines", "overlines"]
    line_fillers: bool
    border: Literal["none", "frame", "bar", "panel"]
    miniature: bool
    diagrams: Annotated[int, Field(ge=0, le=6)]

    glosses: Fraction
    notes: Annotated[int, Field(ge=0, le=60)]
    slanted_notes: Fraction
    signs: Annotated[int, Field(ge=0, le=12)]
    chapter_numbers: bool
    running_title: bool
    folio: bool
    catchword: bool
    quire_number: bool
