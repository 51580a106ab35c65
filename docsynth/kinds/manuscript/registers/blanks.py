"""Printed words with blanks between them, and what is written into those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.manuscript.registers import plans
from docsynth.kinds.manuscript.registers.stationery import Feint, draw_feint
from docsynth.kinds.manuscript.registers.wording import entry_of, running_text
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.tables.entries import figure, fitted
from docsynth.layout.elements import TextLine

_LIFT = (0, 0.4)  # of the writing over its blank, in its x-heights
_APART = 2.2  # pitches; pieces that stand further apart are lines of their own
_DASH_CHANCE = 0.15

# In letters of the hand
_SHORTEST_BLANK = 4
_BLANK = (5, 32)
_WORD = 9
_TWO_WORDS = 22


@dataclass(frozen=True, slots=True)
class Blanks:
    """Sets a form's lines, and fills them in."""

    writer: Scribe
    printer: Scribe
    feint: Feint | None
    letter: float
    """The width of one of the writer's letters."""

    def sentence(self, row: Box, most_words: int) -> list[TextLine]:
        """A row in which printed words and blanks take turns, on the row's foot."""
        s = self.writer
        pieces = []
        is_blank = s.chance(0.3)
        while row.width > _SHORTEST_BLANK * self.letter:
            if is_blank:
                spare = row.width - self.letter * s.between(_BLANK)
                blank = s.trim(row, end=spare if spare > 2 * _SHORTEST_BLANK * self.letter else 0)
                pieces += self.fill(blank)
                row = s.trim(row, start=blank.width + self.letter / 2)
            else:
                count = s.randint((1, most_words))
                printed = self.printed(" ".join(s.words(count)[:count]), row)
                pieces += printed
                row = self._after(printed, row)
            is_blank = not is_blank
        return run_on(pieces, _APART * s.pitch)

    def field(self, row: Box, label: str) -> list[TextLine]:
        """A printed label, and a blank to the end of the row."""
        printed = self.printed(label, row)
        return run_on(printed + self.fill(self._after(printed, row)), _APART * self.writer.pitch)

    def printed(self, text: str, row: Box) -> list[TextLine]:
        """As much of a text as the row holds, in print."""
        printer = self.printer
        return printer.one_line(text, printer.style(), row.left, row.right, row.bottom, printer.start_side)

    def fill(self, blank: Box, lined: bool = True) -> list[TextLine]:
        """Draws a blank's line along the foot of a box, and perhaps writes on it."""
        s = self.writer
        letters = blank.width / self.letter
        if letters < 1:
            return []
        if self.feint and lined:
            draw_feint(s, self.feint, blank.below(blank.bottom - 1).shifted(0, 0.15), 1)
        if not s.chance(s.page.form.filled):
            return []
        room = s.trim(blank, start=blank.width * 0.2 * s.rng.random() ** 2)
        y = blank.bottom - s.x_height * s.between(_LIFT)
        galley = fitted(s, self._answer(room.width / self.letter), s.style(), room.width)
        line = galley.take(room.left, room.right, y, "start", "text")
        if line is None:
            return []
        rest = self._after([line], blank).inset(self.letter / 2, 0)
        if not s.typed and rest.width > _WORD * self.letter and s.chance(_DASH_CHANCE):
            y -= s.x_height / 2
            strokes.dash(s, s.pen, (rest.left, y), (rest.right, y), s.x_height)
        return [line]

    def _answer(self, letters: float) -> str:
        s = self.writer
        if letters < _WORD:
            return figure(s, "###0"[-max(1, int(letters / 2)) :])
        if letters < _TWO_WORDS or s.chance(0.3):
            return entry_of(s, s.pick([plans.NAME, plans.NAME, plans.DATE]))
        return running_text(s, letters * s.between((0.5, 1.2)))

    def _after(self, lines: Sequence[TextLine], row: Box) -> Box:
        """What is left of a row after a line, or after none."""
        if not lines:
            return row
        if self.writer.right_to_left:
            return row._replace(right=lines[0].left - self.letter / 2)
        return row._replace(left=lines[0].right + self.letter / 2)


def run_on(pieces: list[TextLine], widest_gap: float) -> list[TextLine]:
    """Makes the pieces of a row, given in reading order, one line wherever they stand close together."""
    for before, piece in pairwise(pieces):
        piece.continues = max(piece.left - before.right, before.left - piece.right) < widest_gap
    return pieces
