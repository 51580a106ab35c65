"""What is decided about letters, diaries, minutes and the like, be they written or typed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from docsynth.kinds.choices import Fraction


@dataclass(frozen=True, slots=True)
class DocumentDecision:
    part: Literal["whole", "first", "middle", "last"]
    filled: Annotated[float, Field(ge=0.1, le=1)]
    letterhead: bool
    justified: bool
    hyphens: bool
    pauses: Fraction
    fillers: bool
    deletions: Fraction
    insertions: Fraction
    underlining: Fraction
    cancelled: Fraction

    @property
    def opens(self) -> bool:
        """Whether the document begins on this page."""
        return self.part in ("whole", "first")

    @property
    def closes(self) -> bool:
        """Whether it ends on this page."""
        return self.part in ("whole", "last")
