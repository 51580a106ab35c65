"""Readers' notes: beside the text, over or under it, and slanted."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting.notes import note
from docsynth.kinds.manuscript.codex.book import small_hand
from docsynth.kinds.manuscript.codex.margins.room import Margins
from docsynth.kinds.manuscript.codex.spelling import few_words, galley_of, spelt
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import TextLine
from docsynth.layout.galley import Align, Galley

_WORDS = weighted({1: 8, 2: 5, 3: 4, 5: 3, 9: 2, 18: 2, 40: 1})
_MOST_SLANTED = 14  # words
_GAPS = (0.35, 0.6, 1, 2)  # from the text, at least
_NARROWEST = 6  # x-heights, like the next
_USUAL_WIDTH = 12


def add_notes(m: Margins) -> None:
    """Notes by one or two readers, who each keep their own distance from the text."""
    s = m.s
    codex = m.book.codex
    hands = m.book.glossator, small_hand(s)
    first, second = ((hand, s.pick(_GAPS) * s.between((1, 1.8))) for hand in hands)
    for _ in range(codex.notes):
        g, gap = s.pick([first, first, second])
        count = s.pick(_WORDS)
        if s.chance(codex.slanted_notes):
            lines = _slanted(m, g, few_words(g, min(2 * count, _MOST_SLANTED)), m.side(gap))
        elif count > 5 and s.chance(0.25):
            lines = _at_an_end(m, g, few_words(g, 2 * count))
        else:
            lines = _at_a_side(m, g, few_words(g, count), m.side(gap))
        box = m.add("marginal-note", lines)
        if box and not lines[0].angle and s.chance(0.08):
            m.box_in(box)


def _at_a_side(m: Margins, g: Scribe, text: str, side: Box) -> list[TextLine]:
    """A note that stands against the text or out in the margin. A long one may taper to a point."""
    width = min(side.width, max(side.width * g.between((0.5, 1)), _USUAL_WIDTH * g.x_height))
    if width < _NARROWEST * g.x_height:
        return []
    on_left = side.left < m.text.left
    away = (side.width - width) * g.pick([0, 0, g.rng.random()])
    left = side.right - width - away if on_left else side.left + away
    box = Box(left, m.beside(), left + width, m.sheet.bottom)
    galley = galley_of(g, (text, g.style()))
    length = galley.width / width  # in lines
    if length < 3:
        return _wrapped(g, galley, box, g.pick(["start", "right" if on_left else "left"]))
    return _wrapped(g, galley, box, "justify", taper=1 / (2 * length + 1) if g.chance(0.2) else 0)


def _at_an_end(m: Margins, g: Scribe, text: str) -> list[TextLine]:
    """A note in long lines, over or under the text."""
    row = m.text.part(g.between((-0.1, 0.4)), 0, g.between((0.6, 1.1)), 1)
    over = row.below(m.sheet.top).above(m.text.top)
    under = row.below(m.text.bottom).above(m.sheet.bottom)
    box = g.pick([over, under, under]).inset(0, 2.2 * g.x_height)
    return _wrapped(g, galley_of(g, (text, g.style())), box.part(0, g.between((0, 0.4)), 1, 1), "start")


def _slanted(m: Margins, g: Scribe, text: str, side: Box) -> list[TextLine]:
    is_vertical = g.chance(0.3)
    angle = g.pick([-1, 1]) * (90 if is_vertical else g.between((25, 60)))
    width = g.between((12, 35)) if is_vertical else side.width * g.between((0.55, 0.9))
    if width < _NARROWEST * g.x_height:
        return []
    return note(g, g.pen, spelt(g, text), g.x_height, (side.centre[0], m.beside()), width, angle)


def _wrapped(g: Scribe, galley: Galley, box: Box, align: Align, taper: float = 0) -> list[TextLine]:
    """Lines from a baseline at the top of a box. Each loses the fraction `taper` of its width."""
    lines: list[TextLine] = []
    while (y := box.top + len(lines) * g.pitch) < box.bottom - g.pitch:
        inset = min(box.width * taper * len(lines), box.width - _NARROWEST * g.x_height) / 2
        line = galley.take(box.left + inset, box.right - inset, y, align, "text")
        if not line:
            break
        lines.append(line)
    return lines
