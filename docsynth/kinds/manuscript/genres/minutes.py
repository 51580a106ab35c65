"""Minutes and deeds: close writing beside a wide margin, and the signatures of all who were there."""

from docsynth.geometry import Box
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.additions import marginal_note
from docsynth.kinds.manuscript.corrections import revise
from docsynth.kinds.manuscript.passages import Column, large_capital, opening_words
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.manuscript.signatures import add_paraphs, sign, signatory

_MARGIN = (0.05, 0.3)  # of the area
_SIGNING_LINES = 6
_SIGNATURE_HEIGHT = (4.5, 8)
_NOTES = (0, 5)
_ROOM_FOR_PARAPHS = 7


def write_minutes(s: Scribe, area: Box) -> None:
    """Writes one act or several, and notes in the margin."""
    document = s.page.document
    text = s.trim(area, start=area.width * s.between(_MARGIN))
    column = Column(s, text)
    end = column.end(_SIGNING_LINES)
    several = s.chance(0.3)
    if document.opens:
        _open(s, column, end)
    else:
        column.prose(end)
    while column.before(end):
        if several and s.chance(0.6):
            _signatures(s, column, rows=1)
            _open(s, column, end)
        else:
            column.prose(end, opening_words(s) if s.chance(0.4) else None)
    if document.closes:
        _signatures(s, column, rows=s.randint((1, 3)))
    revise(s, text)

    page = s.layout.box
    margin = text._replace(left=text.right, right=page.right)
    margin = margin if s.right_to_left else text._replace(left=page.left, right=text.left)
    if margin.width > _ROOM_FOR_PARAPHS and s.chance(0.3):
        top = s.between((0.1, 0.7))
        add_paraphs(s, margin.part(0, top, 1, top + 0.25))
    pen = signatory(s) if s.typed else s.pen
    for _ in range(s.randint(_NOTES)):
        marginal_note(s, pen, text, s.x_height, level=True)


def _open(s: Scribe, column: Column, end: float) -> None:
    """Begins an act, with a heading or with large first words and a flourish into the margin."""
    if s.chance(0.45):
        column.heading(s.pick(["date", "heading"]))
    else:
        column.skip((0.6, 1))
    lead = large_capital(s) if s.chance(0.5) else opening_words(s)
    if not s.typed and not s.right_to_left and not column.full and s.chance(0.35):
        side = s.pitch * s.between((2, 4))
        box = Box.at(column.column.left - side, column.y - s.pitch / 2, side, side)
        strokes.paraph(s, s.pen, s.lifted(box), s.x_height)
    column.prose(end, lead, indent=0)


def _signatures(s: Scribe, column: Column, rows: int) -> None:
    for _ in range(rows):
        if box := column.take(max(s.between(_SIGNATURE_HEIGHT), 2 * s.pitch)):
            for cell in s.columns(box, [s.between((1, 1.6)) for _ in range(s.randint((2, 3)))], s.size):
                if s.chance(0.8):
                    sign(s, signatory(s), cell)
