"""What clerks write in columns and in the blanks of forms."""

from docsynth.kinds.manuscript.registers import plans
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.tables.columns import Column
from docsynth.kinds.tables.entries import figure

_USUAL_LETTER = 1.2  # x-heights
_WORD = 6  # letters, with its space
_FIGURE_CHANCE = 0.07  # for each word of running text


def letter_width(s: Scribe) -> float:
    """The room that a letter of this hand takes, with its share of the spaces."""
    text = " ".join(s.words(12))
    return s.galley((text, s.style())).width / len(text) or _USUAL_LETTER * s.x_height


def running_text(s: Scribe, letters: float) -> str:
    """About so many letters of prose, with numbers among the words."""
    words = []
    for word in s.words(2 + int(letters / 4)):
        words.append(figure(s, "###0") if not s.verbatim and s.chance(_FIGURE_CHANCE) else word)
        letters -= len(words[-1]) + 1
        if letters < _WORD / 2:
            break
    return " ".join(words)


def entry_of(s: Scribe, column: Column) -> str:
    """What one cell of a narrow column holds."""
    day = s.language.number(s.randint((1, 31)))
    if column is plans.DAY:
        return day
    if column is plans.DATE:
        return f"{day} {s.text('month')}"
    if column is plans.MARK:
        return s.pick([s.language.number(1), s.language.number(1), "/", "+"])
    if column in (plans.NAME, plans.SIGNATURE):
        return " ".join(s.capitalised_text("proper") for _ in range(s.pick([1, 2, 2])))
    return figure(s, column.holds) if column.figures else s.capitalised_text(column.holds)
