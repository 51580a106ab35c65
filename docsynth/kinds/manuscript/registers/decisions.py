"""What is decided about a register, an account book or a form. The profile explains each key."""

from dataclasses import dataclass
from typing import Literal

from docsynth.kinds.choices import Fraction

RegisterSort = Literal["notarial", "parish", "census", "ship", "hospital", "ledger", "daybook"]
WritingLines = Literal["none", "faint", "dotted"]


@dataclass(frozen=True, slots=True)
class RegisterDecision:
    sort: RegisterSort
    head: Literal["printed", "written", "none"]
    rules: Literal["printed", "ink", "red", "pencil", "none"]
    grid: bool
    writing_lines: WritingLines
    filled: Fraction
    overrun: Fraction


@dataclass(frozen=True, slots=True)
class FormDecision:
    sort: Literal["certificate", "questionnaire", "acts"]
    blanks: Literal["dotted", "ruled", "bare"]
    filled: Fraction
