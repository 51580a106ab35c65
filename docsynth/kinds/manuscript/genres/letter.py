"""Letters, and the addresses on their covers."""

from docsynth.geometry import Box
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.additions import marginal_note
from docsynth.kinds.manuscript.corrections import revise
from docsynth.kinds.manuscript.letterheads import letterhead
from docsynth.kinds.manuscript.passages import Column, large_capital, running_text
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.manuscript.signatures import sign, signatory

_CLOSING_LINES = 3.5
_SIGNATURE_HEIGHT = (6, 13)
_LEAST_SIGNATURE_HEIGHT = 2.5
_ADDRESS = ("name", "heading", "place", "term")


def write_letter(s: Scribe, area: Box) -> None:
    """Writes a letter, or its first, its last or a middle page."""
    document = s.page.document
    column = Column(s, area)
    if document.opens:
        _open(s, column)
    end = column.end(_CLOSING_LINES + min(_SIGNATURE_HEIGHT) / s.pitch)
    if document.opens and s.chance(0.3):
        column.prose(end, large_capital(s))
    if column.before(end) or not document.opens:
        column.prose_until(end)
    if document.closes:
        _close(s, column)
    revise(s, area)


def write_cover(s: Scribe, area: Box) -> None:
    """Writes an address in the middle of an empty sheet, and the docket of whoever filed it."""
    panel = area.part(s.between((0, 0.3)), s.between((0.1, 0.5)), 1, 1)
    column = Column(s, panel)
    _address(s, column, 0, stagger=s.between((0, 0.12)))
    if s.chance(0.5) and (box := column.take(s.pitch * 1.5)):
        strokes.paraph(s, s.pen, box.part(0.3, 0, 0.9, 1), s.x_height)
    if s.chance(0.7):
        marginal_note(s, signatory(s), panel.above(column.y), s.x_height)


def _open(s: Scribe, column: Column) -> None:
    """Writes the dateline, the address and the salutation, under or beside any letterhead."""
    area = column.area
    beside, bottom = letterhead(s, area) if s.page.document.letterhead else (area, area.top)
    head = Column(s, beside)
    if s.chance(0.8):
        head.add("paragraph", head.line(s.capitalised_text("dateline"), s.pick(["right", "right", "centre"])))
        head.skip((0, 2.5))
    if s.chance(0.5 if s.typed else 0.15):
        _address(s, head, s.pick([0, 0.4]) if beside.width == area.width else 0.1)
        head.skip((0.5, 2))
    column.y = max(head.y, bottom)
    if s.chance(0.8):
        style = s.style(scale=1 if s.typed else s.between((1, 1.6)))
        along = s.pick([0, s.between((0, 0.4))])
        column.add("paragraph", column.line(s.capitalised_text("salutation"), "start", along, style))
        column.skip((0, s.pick([0.6, 1.5, 4])))


def _close(s: Scribe, column: Column) -> None:
    """Writes the compliments and the signature, and any postscript or address under them."""
    along = s.between((0.2, 0.5))
    column.skip((0, 2 if column.left_in_column() > 4 * s.pitch + max(_SIGNATURE_HEIGHT) else 0.3))
    lines = []
    for step in range(s.randint((0, 3))):
        if column.left_in_column() > s.pitch + min(_SIGNATURE_HEIGHT):
            lines += column.line(s.text("phrase"), "start", along + step * s.between((0, 0.08)))
    column.add("paragraph", lines)
    height = min(s.between(_SIGNATURE_HEIGHT), column.left_in_column() * 0.99)
    if height > _LEAST_SIGNATURE_HEIGHT and (box := column.take(height)):
        own_hand = not s.typed and s.chance(0.6)
        sign(s, s.pen if own_hand else signatory(s), s.trim(box, start=box.width * s.between((0.3, 0.55))))
    if s.typed and s.chance(0.5):
        column.add("paragraph", column.line(s.capitalised_text("name"), "centre", 0.45))
    if s.chance(0.3):
        lead = ("P.S. ", s.style()) if s.takes_latin else None
        column.paragraph(running_text(s, column.column.width * s.between((0.7, 4)), lead), align="start")
    if s.chance(0.3):
        column.y = max(column.y, column.area.bottom - s.pitch * s.between((1.6, 4)))
        _address(s, column, 0)


def _address(s: Scribe, column: Column, along: float, stagger: float = 0) -> None:
    lines = []
    for step, what in enumerate(_ADDRESS[: s.randint((2, 4))]):
        lines += column.line(s.capitalised_text(what), "start", along + step * stagger)
    column.add("paragraph", lines)
    if lines and s.chance(0.3):
        strokes.underline(s, s.pen, lines[-1])
