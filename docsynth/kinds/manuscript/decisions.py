"""What is decided about a written or typed page. templates/profiles/manuscript.toml explains each key."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from docsynth.kinds.choices import Fraction
from docsynth.kinds.handwriting.additions import AdditionsDecision
from docsynth.kinds.handwriting.pens import Ink, Script
from docsynth.kinds.historical.decisions import (
    BundledLanguage,
    MarginsDecision,
    NumberPosition,
    ParagraphDecision,
)
from docsynth.kinds.manuscript.codex.decisions import CodexDecision
from docsynth.kinds.manuscript.document import DocumentDecision
from docsynth.kinds.manuscript.registers.decisions import FormDecision, RegisterDecision

Genre = Literal[
    "letter",
    "cover",
    "diary",
    "draft",
    "minutes",
    "list",
    "poem",
    "play",
    "schedule",
    "codex",
    "register",
    "accounts",
    "form",
    "blank",
]


@dataclass(frozen=True, slots=True)
class WritingDecision:
    script: Script
    ink: Ink
    faint: bool
    lines: Annotated[int, Field(ge=4, le=120)]
    x_height: Annotated[float, Field(ge=0.1, le=0.7)]
    care: Fraction
    word_gap: Annotated[float, Field(ge=0.2, le=5)]
    slope: Annotated[float, Field(ge=-8, le=8)]
    fan: Annotated[float, Field(ge=-8, le=8)]
    drift: Fraction


@dataclass(frozen=True, slots=True)
class ManuscriptDecision:
    genre: Genre
    language: BundledLanguage
    recto: bool
    double_page: bool
    blank_facing: bool
    writing: WritingDecision
    margins: MarginsDecision
    columns: Annotated[int, Field(ge=1, le=4)]
    column_gap: Annotated[float, Field(ge=0.5, le=6)]
    paragraph: ParagraphDecision
    running_title: bool
    page_number: bool
    page_number_position: NumberPosition
    footnotes: bool
    catchword: bool
    marginal_notes: bool
    additions: AdditionsDecision
    document: DocumentDecision
    codex: CodexDecision
    register: RegisterDecision
    form: FormDecision
