"""What owners, readers and librarians have written on a printed page."""

from docsynth.geometry import Box
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.additions import add_archive_marks
from docsynth.kinds.handwriting.pens import Pen, choose_pen
from docsynth.kinds.historical.compositor import Compositor
from docsynth.layout.elements import UPRIGHT, TextLine

_WHOLE_LINE_CHANCE = 0.35
_SIDELINE_CHANCE = 0.3  # of a marked passage
_PASSAGE = (1, 4)  # lines
_BESIDE = (0.4, 1.2)  # the distance of a sideline from the text, in sizes


def add_readers_marks(c: Compositor) -> None:
    """Underlines passages, and writes notes, folio numbers and shelf marks where the margins are free."""
    style = c.style()
    x_height = style.face.x_height * style.size
    paragraphs = [block.lines for block in c.layout.blocks if block.label == "paragraph"]
    upright = [lines for lines in paragraphs if lines[0].axes == UPRIGHT]
    if upright and c.leaf.underlinings:
        pen = choose_pen(c, "cursive", c.pick(["pencil", "brown", "black", "red"]))
        for lines in c.rng.choices(upright, [len(lines) for lines in upright], k=c.leaf.underlinings):
            first = c.rng.randrange(len(lines))
            _mark(c, pen, lines[first : first + c.randint(_PASSAGE)], x_height)
    add_archive_marks(c, c.leaf.additions, x_height)


def _mark(c: Compositor, pen: Pen, lines: list[TextLine], x_height: float) -> None:
    """Draws a stroke down the side of some lines, or strokes under their words."""
    if c.chance(_SIDELINE_CHANCE):
        passage = Box.union((line.left, line.y - 2 * x_height, line.right, line.y) for line in lines)
        beside = passage.inset(-c.size * c.between(_BESIDE), 0)
        x = c.pick([beside.left, beside.right])
        strokes.dash(c, pen, (x, beside.top), (x, beside.bottom), x_height)
        return
    for line in lines:
        first = 0 if c.chance(_WHOLE_LINE_CHANCE) else c.rng.randrange(len(line.runs))
        strokes.underline(c, pen, line, line.runs[first : first + c.randint((1, 12))])
