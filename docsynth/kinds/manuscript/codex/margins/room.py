"""Sharing out the margins, so that nothing in them touches anything else."""

from collections.abc import Callable, Sequence

from docsynth.geometry import Box
from docsynth.kinds.handwriting.additions import taken_room
from docsynth.kinds.handwriting.notes import is_clear, room_of
from docsynth.kinds.manuscript.codex.book import Book
from docsynth.kinds.manuscript.codex.illumination.brush import path
from docsynth.layout.elements import Block, TextLine

_EDGE = 0.7  # of the sheet, which nothing is written on
_TRIES = 5


class Margins:
    """The free room round the text."""

    def __init__(self, book: Book, text: Box) -> None:
        self.book = book
        self.s = book.scribe
        self.text = text
        self.sheet = self.s.layout.box.inset(_EDGE)
        self._taken = taken_room(self.s.layout)

    def retry(self, attempt: Callable[["Margins"], object]) -> None:
        """Makes a few attempts at placing something, until one gives a true value."""
        any(attempt(self) for _ in range(_TRIES))

    def claim(self, box: Box) -> bool:
        """Takes a box, if it is free."""
        free = is_clear([box], self._taken, self.sheet)
        if free:
            self._taken.append(box)
        return free

    def add(self, label: str, lines: Sequence[TextLine]) -> Box | None:
        """Puts a region on the page if its place is free, and returns that place."""
        if not lines or not self.claim(box := Box.union(map(room_of, lines))):
            return None
        for line in lines:
            line.label = label
        self.s.layout.blocks.append(Block(label, list(lines)))
        return box

    def box_in(self, box: Box) -> None:
        """Draws a pen line round three or four sides of a note or a catchword."""
        s = self.s
        il = self.book.illuminator
        twice_round = path(box.inset(-0.3, -0.1).corners * 2)
        first = s.randint((0, 3))
        corners = twice_round[first : first + s.randint((4, 5))]
        il.stroke(corners + 0.1 * il.turns(len(corners)), s.pick([s.rubric, s.pen.ink]))

    def side(self, gap: float) -> Box:
        """The left or the right margin, less a gap beside the text. The wider is the likelier."""
        left = self.sheet._replace(right=self.text.left - gap)
        right = self.sheet._replace(left=self.text.right + gap)
        odds = [max(side.width, _EDGE) ** 2 for side in (left, right)]
        return self.s.rng.choices([left, right], odds)[0]

    def beside(self) -> float:
        """Some height beside the text."""
        return self.s.between((self.text.top, self.text.bottom))

    def over(self) -> float:
        """Some baseline over the text."""
        return self.s.between((self.sheet.top + 2.4 * self.s.x_height, self.text.top - 1.5 * self.s.x_height))

    def under(self) -> float:
        """Some baseline under the text."""
        return self.text.bottom + (self.sheet.bottom - self.text.bottom) * self.s.between((0.15, 0.9))
