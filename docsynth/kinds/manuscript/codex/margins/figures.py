"""What is drawn in the margins: figures, which are pictures, and readers' signs, which are background."""

from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.illumination import diagrams, marks, miniatures
from docsynth.kinds.manuscript.codex.illumination.initials import IN_A_BOX
from docsynth.kinds.manuscript.codex.margins.room import Margins
from docsynth.layout.elements import Block

_SMALLEST = 6
_LARGEST = 19
_GAP = 0.6


def figure(m: Margins) -> bool:
    """Tries to place a diagram, or in a painted book a coat of arms or a drollery."""
    s = m.s
    under = m.text.below(m.text.bottom + s.pitch / 2).above(m.sheet.bottom)
    margin = s.pick([m.side(_GAP), m.side(_GAP), under])
    side = min(margin.width, margin.height, _LARGEST) * s.between((0.75, 1))
    left = s.between((margin.left, margin.right - side))
    top = s.between((margin.top, margin.bottom - side))
    box = Box.at(left, top, side, side)
    if side < _SMALLEST or not m.claim(box):
        return False
    is_painted = m.book.codex.initials in IN_A_BOX or s.chance(0.2)
    paint = s.pick([miniatures.arms, miniatures.drollery])
    s.layout.blocks.append(paint(m.book.illuminator, box) if is_painted else _diagram(m, box))
    return True


def _diagram(m: Margins, box: Box) -> Block:
    s = m.s
    letters = "".join(dict.fromkeys(filter(str.isalpha, "".join(s.words(5)))))
    colour = s.pick([s.pen.ink, s.pen.ink, s.rubric])
    return diagrams.diagram(m.book.illuminator, box, colour, letters, s.style(red=s.chance(0.4)))


def sign(m: Margins) -> None:
    """A pointing hand or a brace, if its place is free."""
    s = m.s
    side = m.side(s.between((0.3, 1)))
    on_left = side.left < m.text.left
    is_hand = s.chance(0.35)
    width = s.between((2, 5)) if is_hand else s.between((0.4, 1))
    height = width * s.between((0.4, 0.7)) if is_hand else s.pitch * s.between((2, 9))
    box = Box.at(side.right - width if on_left else side.left, m.beside(), width, height)
    if not m.claim(box):
        return
    if is_hand:
        marks.manicule(m.book.illuminator, box, m.book.glossator.pen.ink, on_left)
    else:
        marks.brace(m.book.illuminator, box, m.book.glossator.pen.ink)
