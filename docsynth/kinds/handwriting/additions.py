"""What archivists and readers add to a finished page: folio numbers, shelf marks and notes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.notes import is_clear, note, room_of
from docsynth.kinds.handwriting.pens import Ink, Pen, choose_pen
from docsynth.kinds.space import clamp
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Block, Layout, TextLine
from docsynth.layout.outlines import ellipse

_TRIES = 14  # to find a free place
_EDGE = 0.6  # of the sheet, which nothing is written on
_CLEARANCE = 0.5  # beside what is there already

_ARCHIVISTS_INKS: tuple[Ink, ...] = weighted({"pencil": 5, "black": 4, "brown": 2, "red": 1, "blue": 1})
_FOLIO_COUNTS = weighted({9: 2, 99: 4, 400: 3})
_FOLIO_FORMS = weighted({"{}": 12, "{}.": 2, "f. {}": 1, "{} bis": 1})
_FOLIO_X_HEIGHT = (0.42, 1.3, 0.5)  # the least, the most and the usual
_STAMPED_FOLIO_CHANCE = 0.15
_SHELF_MARKS = ("Ms. {}", "No {}", "{} / {}", "A {} - {}", "Cod. {}", "B. {}. {}", "Inv. {}", "R {} ({})")
_NOTES = weighted({"reference": 2, "word": 2, "heading": 2, "phrase": 3, "sentence": 2})
_MANNERS = weighted({"level": 5, "slanted": 2, "vertical": 3, "end": 2})
_NOTE_SCALE = (0.6, 1.05)  # of the text
_NOTE_X_HEIGHT = (0.42, 1.1)  # at least and at most
_NARROWEST_NOTE = 7  # x-heights


@dataclass(frozen=True, slots=True)
class AdditionsDecision:
    folio: bool = False
    second_folio: bool = False
    shelf_mark: bool = False
    notes: Annotated[int, Field(ge=0, le=12)] = 0


def add_archive_marks(t: Typesetter, decision: AdditionsDecision, x_height: float) -> None:
    """Writes the additions wherever the margins are free. `x_height` is that of the page's text."""
    if not (decision.folio or decision.shelf_mark or decision.notes):
        return
    page = t.layout
    text = Box.union(taken_room(page) or [page.box.part(0.2, 0.2, 0.8, 0.8)])
    if decision.folio:
        _folio(t, struck=False)
        if decision.second_folio:
            _folio(t, struck=t.chance(0.6))
    if decision.shelf_mark:
        _shelf_mark(t)
    if decision.notes:
        pen = choose_pen(t, "cursive")
        for _ in range(decision.notes):
            marginal_note(t, pen, text, x_height)


def marginal_note(t: Typesetter, pen: Pen, text: Box, x_height: float, level: bool = False) -> None:
    """Writes a note in a margin of the text, if one has room: level, slanted, or up or down the page."""
    x_height = clamp(x_height * t.between(_NOTE_SCALE), *_NOTE_X_HEIGHT)
    sheet = t.layout.box.inset(_EDGE)
    sides = [sheet._replace(right=text.left), sheet._replace(left=text.right)]
    ends = [sheet.above(text.top), sheet.below(text.bottom)]
    manner = "level" if level else t.pick(_MANNERS)

    def attempt() -> list[TextLine]:
        words = t.capitalised_text(t.pick(_NOTES))
        if manner == "end":
            words = t.capitalised_text("sentence")  # a short one would be a running title or a catchword
            centre = t.pick(ends).point(t.between((0.15, 0.85)), t.between((0.25, 0.75)))
            return note(t, pen, words, x_height, centre, sheet.width * t.between((0.2, 0.6)), t.jitter(0, 5))
        [side] = t.rng.choices(sides, [max(side.width, _EDGE) ** 2 for side in sides])
        centre = side.point(t.between((0.4, 0.6)), t.between((0.08, 0.92)))
        if manner == "vertical":
            length = sheet.height * t.between((0.2, 0.6))
            angle = t.jitter(t.pick([-90, -90, 90]), 3)
            sentences = " ".join(t.capitalised_text("sentence") for _ in range(t.randint((1, 3))))
            return note(t, pen, t.pick([words, sentences, sentences]), x_height, centre, length, angle)
        if side.width < _NARROWEST_NOTE * x_height:
            return []
        angle = t.pick([-1, -1, -1, 1]) * t.between((12, 55)) if manner == "slanted" else t.jitter(-1, 4)
        return note(t, pen, words, x_height, centre, side.width * t.between((0.75, 0.95)), angle)

    _place(t, "marginal-note", attempt)


def _folio(t: Typesetter, struck: bool) -> None:
    """Numbers the leaf, most often in its upper outer corner."""
    stamped = t.chance(_STAMPED_FOLIO_CHANCE)
    pen = choose_pen(t, "didone", "black") if stamped else choose_pen(t, "cursive", t.pick(_ARCHIVISTS_INKS))
    number = t.language.number(t.page_number(_FOLIO_COUNTS))
    text = t.pick(_FOLIO_FORMS).format(number) if t.takes_latin and not stamped else number
    x_height = t.rng.triangular(*_FOLIO_X_HEIGHT)
    at_head = t.chance(0.92)
    at_right = t.chance(0.95 if t.layout.spine == "left" else 0.45)

    def attempt() -> list[TextLine]:
        centre = _in_corner(t, at_right, at_head, t.between((0.025, 0.17)), t.between((0.014, 0.08)))
        return note(t, pen, text, x_height, centre, t.layout.width, 0 if stamped else t.jitter(-2, 9))

    for line in _place(t, "page-number", attempt):
        if struck:
            strokes.strike(t, pen, line)
        elif t.chance(0.12):
            strokes.underline(t, pen, line)
        elif t.chance(0.06):
            ring = ellipse(room_of(line).inset(-0.7 * x_height, -0.2 * x_height), 6)
            strokes.stroke(t, pen, [*ring, *ring[:2]], x_height)


def _shelf_mark(t: Typesetter) -> None:
    pen = choose_pen(t, "cursive", t.pick(_ARCHIVISTS_INKS))
    numbers = [t.language.number(t.page_number((30, 999, 9999))) for _ in range(2)]
    text = t.pick(_SHELF_MARKS).format(*numbers) if t.takes_latin else t.text("reference")
    x_height = t.between((0.5, 1.1))

    def attempt() -> list[TextLine]:
        at_head = t.chance(0.45)
        at_right = not at_head and t.chance(0.5)  # the folio number has the other corner
        centre = _in_corner(t, at_right, at_head, t.between((0.08, 0.4)), t.between((0.02, 0.09)))
        return note(t, pen, text, x_height, centre, t.layout.width / 3, t.rng.gauss(-2, 7))

    _place(t, "marginal-note", attempt)


def _in_corner(t: Typesetter, at_right: bool, at_head: bool, across: float, down: float) -> Point:
    """The point at these fractions of the page from a corner."""
    return t.layout.box.point(1 - across if at_right else across, down if at_head else 1 - down)


def _place(t: Typesetter, label: str, attempt: Callable[[], list[TextLine]]) -> list[TextLine]:
    """Puts the first attempt that touches nothing on the page, and in its reading order."""
    page = t.layout
    taken = [box.inset(-_CLEARANCE, 0) for box in taken_room(page)]
    for _ in range(_TRIES):
        lines = attempt()
        if lines and is_clear(map(room_of, lines), taken, page.box.inset(_EDGE)):
            for line in lines:
                line.label = label
            read_first = label == "page-number" and lines[0].y < page.height / 2
            page.blocks.insert(0 if read_first else len(page.blocks), Block(label, lines))
            return lines
    return []


def taken_room(page: Layout) -> list[Box]:
    """The box of each region."""
    return [
        Box.around(block.outline) if block.outline else Box.union(map(room_of, block.lines))
        for block in page.blocks
        if block.outline or block.lines
    ]
