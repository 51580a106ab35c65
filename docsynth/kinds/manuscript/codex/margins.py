"""What stands round a book's text: titles, numbers, catchwords, notes, figures and readers' signs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from docsynth.geometry import Box
from docsynth.kinds.asides import order_asides
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting.additions import taken_room
from docsynth.kinds.handwriting.notes import is_clear, note, room_of
from docsynth.kinds.manuscript.codex.book import Book, small_hand
from docsynth.kinds.manuscript.codex.illumination import diagrams, marks, miniatures
from docsynth.kinds.manuscript.codex.illumination.brush import path
from docsynth.kinds.manuscript.codex.openings import capitals_style, drawing, has_capitals
from docsynth.kinds.manuscript.codex.spelling import few_words, galley_of, spelt
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Block, TextLine
from docsynth.layout.galley import Align, Galley
from docsynth.layout.numerals import roman

_EDGE = 0.7  # of the sheet, which nothing is written on
_TRIES = 5
_NOTE_WORDS = weighted({1: 8, 2: 5, 3: 4, 5: 3, 9: 2, 18: 2, 40: 1})
_NARROWEST_NOTE = 6  # x-heights
_NARROWEST_FIGURE = 6
_WIDEST_FIGURE = 19


class Margins:
    """The free room round the text."""

    def __init__(self, book: Book, text: Box) -> None:
        self.book = book
        self.s = book.scribe
        self.text = text
        self.sheet = self.s.layout.box.inset(_EDGE)
        self._taken = taken_room(self.s.layout)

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

    def side(self, gap: float) -> Box:
        """The left or the right margin, less a gap beside the text. The wider is the likelier."""
        left = self.sheet._replace(right=self.text.left - gap)
        right = self.sheet._replace(left=self.text.right + gap)
        return self.s.rng.choices([left, right], [max(side.width, _EDGE) ** 2 for side in (left, right)])[0]

    def height(self) -> float:
        """Some height beside the text."""
        return self.s.between((self.text.top, self.text.bottom))


def fill_margins(book: Book, text: Box) -> None:
    """Adds all that the book has in its margins, wherever they are free."""
    codex = book.codex
    m = Margins(book, text)
    if codex.running_title:
        _running_title(m)
    if codex.folio:
        _folio(m)
    for _ in range(codex.diagrams):
        _repeat(_figure, m)
    if codex.chapter_numbers:
        _chapter_numbers(m)
    _notes(m)
    for _ in range(codex.signs):
        _sign(m)
    if codex.quire_number:
        _quire_number(m)
    if codex.catchword:
        _repeat(_catchword, m)
    order_asides(m.s.layout, m.s.right_to_left)


def _repeat(attempt: Callable[[Margins], bool], m: Margins) -> None:
    any(attempt(m) for _ in range(_TRIES))


def _numeral(s: Scribe, most: int) -> str:
    number = s.randint((1, most))
    if s.verbatim or s.language.script != "Latn" or s.chance(0.2):
        return s.language.number(number)
    return s.pick(["{}", ".{}.", "{}."]).format(s.pick([str.lower, str.upper])(roman(number)))


def _over_text(m: Margins, height: float) -> float:
    """A baseline in the upper margin, for letters of this height."""
    return m.s.between((min(1.6 * height + _EDGE, m.text.top), m.text.top - height))


def _running_title(m: Margins) -> None:
    s = m.s
    text = s.pick(
        [s.text("heading"), s.text("word"), _numeral(s, 20), f"{s.text('word')[:3]} {_numeral(s, 12)}"]
    )
    spans = [(s.language.capitalise(spelt(s, text)), s.style(red=s.chance(0.5)))]
    if has_capitals(s) and not s.verbatim and s.chance(0.55):
        style = capitals_style(m.book, s.x_height * s.between((1.2, 2.2)), s.pick([0, 0.1, 0.3, 0.6]))
        letters = zip(text.upper()[:14], cycle(m.book.colours))
        spans = [(letter, replace(style, colour=colour, ligatures=False)) for letter, colour in letters]
        s = drawing(s)
    row = m.text.shifted(m.text.width * s.jitter(0, 0.06), 0)
    spacing = s.pick([1, 1, 2, 5])
    for _ in range(_TRIES):
        galley = s.galley(*spans)
        for run in galley.runs:
            run.gap *= spacing
        line = galley.take(row.left, row.right, _over_text(m, 1.5 * s.x_height), "centre", "text")
        if line and m.add("running-title", [line]):
            return


def _folio(m: Margins) -> None:
    s = m.s
    row = m.text.inset(-s.between((0, 4)), 0)
    align: Align = "right" if s.page.recto else "left"
    y = _over_text(m, 1.5 * s.x_height)
    m.add(
        "page-number", s.one_line(_numeral(s, 180), s.style(red=s.chance(0.5)), row.left, row.right, y, align)
    )


def _chapter_numbers(m: Margins) -> None:
    s = m.s
    style = s.style(scale=s.between((0.75, 1.1)), red=s.chance(0.7))
    for x, y in m.book.sections:
        for gap in np.linspace(1, 7, 3) * s.x_height:  # the first that is clear of an initial
            if x - m.text.left < m.text.width / 4:
                lines = s.one_line(_numeral(s, 60), style, 0, m.text.left - gap, y, "right")
            else:
                lines = s.one_line(_numeral(s, 60), style, m.text.right + gap, m.sheet.right, y, "left")
            if m.add("marginal-note", lines):
                break


def _notes(m: Margins) -> None:
    """Notes by one or two readers, who each keep their own distance from the text."""
    s = m.s
    readers = [
        (g, s.pick([0.35, 0.6, 1, 2]) * s.between((1, 1.8))) for g in (m.book.glossator, small_hand(s))
    ]
    for _ in range(m.book.codex.notes):
        g, gap = s.pick([readers[0], *readers])
        count = s.pick(_NOTE_WORDS)
        if s.chance(m.book.codex.slanted_notes):
            lines = _slanted_note(m, g, few_words(g, count), m.side(gap))
        elif count > 5 and s.chance(0.25):
            lines = _end_note(m, g, few_words(g, 2 * count))
        else:
            lines = _side_note(m, g, few_words(g, count), m.side(gap))
        if (box := m.add("marginal-note", lines)) and not lines[0].angle and s.chance(0.08):
            _box_in(m, box)


def _side_note(m: Margins, g: Scribe, text: str, side: Box) -> list[TextLine]:
    """A note that stands against the text or out in the margin. A long one may taper to a point."""
    width = min(side.width, max(side.width * g.between((0.5, 1)), 12 * g.x_height))
    if width < _NARROWEST_NOTE * g.x_height:
        return []
    on_left = side.left < m.text.left
    away = (side.width - width) * g.pick([0, 0, g.rng.random()])
    left = side.right - width - away if on_left else side.left + away
    galley = galley_of(g, (text, g.style()))
    many = galley.width > 3 * width
    taper = 1 / (2 * galley.width / width + 1) if many and g.chance(0.2) else 0
    align: Align = "justify" if many else g.pick(["start", "right" if on_left else "left"])
    return _wrapped(g, galley, Box(left, m.height(), left + width, m.sheet.bottom), align, taper)


def _end_note(m: Margins, g: Scribe, text: str) -> list[TextLine]:
    """A note in long lines, over or under the text."""
    over, under = (m.sheet.top + 2 * g.x_height, m.text.top), (m.text.bottom + g.pitch, m.sheet.bottom)
    top, bottom = g.pick([over, under, under])
    row = m.text.part(g.between((-0.1, 0.4)), 0, g.between((0.6, 1.1)), 1)
    box = Box(row.left, top + (bottom - top) * g.between((0, 0.4)), row.right, bottom - 2 * g.x_height)
    return _wrapped(g, galley_of(g, (text, g.style())), box, "start", 0)


def _wrapped(g: Scribe, galley: Galley, box: Box, align: Align, taper: float) -> list[TextLine]:
    lines = []
    for number, y in enumerate(np.arange(box.top, box.bottom - g.pitch, g.pitch).tolist()):
        inset = min(box.width * taper * number, box.width - _NARROWEST_NOTE * g.x_height) / 2
        line = galley.take(box.left + inset, box.right - inset, y, align if galley.runs else "start", "text")
        if not line:
            break
        lines.append(line)
    return lines


def _slanted_note(m: Margins, g: Scribe, text: str, side: Box) -> list[TextLine]:
    angle = g.pick([-1, 1]) * g.pick([g.between((25, 60)), g.between((25, 60)), 90])
    width = g.between((12, 35)) if abs(angle) == 90 else side.width * g.between((0.6, 1))
    if width < _NARROWEST_NOTE * g.x_height:
        return []
    return note(g, g.pen, spelt(g, text), g.x_height, (side.centre[0], m.height()), width, angle)


def _box_in(m: Margins, box: Box) -> None:
    """Draws a pen line round some sides of a note or a catchword."""
    il = m.book.illuminator
    corners = path([*box.inset(-0.3, -0.1).corners] * 2)[m.s.randint((0, 3)) :][: m.s.randint((4, 5))]
    il.stroke(corners + 0.1 * il.turns(len(corners)), m.s.pick([m.s.rubric, m.s.pen.ink]))


def _figure(m: Margins) -> bool:
    """A diagram, or in a painted book a coat of arms or a drollery, beside or under the text."""
    s = m.s
    il = m.book.illuminator
    under = Box(m.text.left, m.text.bottom + s.pitch / 2, m.text.right, m.sheet.bottom)
    margin = s.pick([m.side(0.6), m.side(0.6), under])
    side = min(margin.width, margin.height, _WIDEST_FIGURE) * s.between((0.75, 1))
    if side < _NARROWEST_FIGURE:
        return False
    box = Box.at(
        s.between((margin.left, margin.right - side)),
        s.between((margin.top, margin.bottom - side)),
        side,
        side,
    )
    if not m.claim(box):
        return False
    if m.book.codex.initials in ("none", "plain", "flourished") and s.chance(0.8):
        letters = "".join(dict.fromkeys(filter(str.isalpha, "".join(s.words(5)))))
        figure = diagrams.diagram(
            il, box, s.pick([s.pen.ink, s.pen.ink, s.rubric]), letters, s.style(red=s.chance(0.4))
        )
    else:
        figure = s.pick([miniatures.arms, miniatures.drollery])(il, box)
    s.layout.blocks.append(figure)
    return True


def _sign(m: Margins) -> None:
    """A pointing hand or a brace."""
    s = m.s
    side = m.side(s.between((0.3, 1)))
    on_left = side.left < m.text.left
    is_hand = s.chance(0.35)
    width = s.between((2, 5)) if is_hand else s.between((0.4, 1))
    height = width * s.between((0.4, 0.7)) if is_hand else s.pitch * s.between((2, 9))
    box = Box.at(side.right - width if on_left else side.left, m.height(), width, height)
    if not m.claim(box):
        return
    if is_hand:
        marks.manicule(m.book.illuminator, box, m.book.glossator.pen.ink, on_left)
    else:
        marks.brace(m.book.illuminator, box, m.book.glossator.pen.ink)


def _under_text(m: Margins) -> float:
    return m.text.bottom + (m.sheet.bottom - m.text.bottom) * m.s.between((0.15, 0.9))


def _quire_number(m: Margins) -> None:
    s = m.s
    style = s.style(scale=s.between((0.7, 1.2)))
    align: Align = s.pick(["centre", "centre", "left", "right"])
    m.add("catchword", s.one_line(_numeral(s, 30), style, m.text.left, m.text.right, _under_text(m), align))


def _catchword(m: Margins) -> bool:
    s = m.s
    text = spelt(s, few_words(s, s.pick([1, 1, 2, 3])))
    x, _ = s.point(m.text, s.pick([0.5, s.between((0.7, 0.98)), s.between((0.7, 0.98))]), 0)
    y = _under_text(m)
    angle = s.pick([0, 0, 0, 0, 0, 90, s.jitter(0, 12)])
    if s.right_to_left:
        y = min(y, m.text.bottom + s.pitch * s.between((0.8, 2.5)))
        angle = s.pick([0, -s.between((10, 45)), -s.between((10, 45))])
    lines = note(s, s.pen, text, s.x_height * s.between((0.65, 1)), (x, y), m.text.width, angle)
    box = m.add("catchword", lines)
    if box and not angle and s.chance(0.4):
        _box_in(m, box)
    return bool(box)
