"""How a section starts: with a rubric, an initial, a miniature or a headpiece."""

from dataclasses import replace

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.unicode import LATIN, is_right_to_left
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.flow import NARROWEST, Flow, Obstacle, Passage
from docsynth.kinds.manuscript.codex.book import Book
from docsynth.kinds.manuscript.codex.decisions import InitialSort
from docsynth.kinds.manuscript.codex.illumination import borders, initials, miniatures
from docsynth.kinds.manuscript.codex.spelling import galley_of, words_for
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Hand, Style
from docsynth.layout.galley import Align, Galley

ROW = 0.99
"""The room that a line asks for, in pitches: a little less than one, so that rounding loses no row."""
_DEPTHS = weighted({1: 3, 2: 8, 3: 4, 4: 1})  # lines
_GREAT_DEPTHS = (4, 10)
_LESSER_SORTS: dict[str, InitialSort] = {
    "puzzle": "flourished",
    "white-vine": "plain",
    "historiated": "boxed",
}
_WIDEST = 0.45  # of the column
_WIDEST_ASPECT = 1.25
_HANGS = weighted({0.0: 4, 0.3: 3, 0.6: 2, 1.0: 2})  # fractions of the initial's width
_TENDRILS = (1.2, 2.6)  # widths
_NARROWEST_TENDRILS = 0.5
_MINIATURE_ASPECT = (0.8, 1.7)


def baseline(s: Scribe, row: Box) -> float:
    """Where the letters stand in a ruled row."""
    return row.centre[1] + s.x_height / 2


def has_capitals(s: Scribe) -> bool:
    """Whether the script has two cases, and so initials."""
    return not s.right_to_left and s.language.script in (LATIN, "Grek", "Cyrl")


def add_initial(book: Book, flow: Flow, text: str, great: bool) -> str:
    """Paints a text's first letter at the start of the next rows, if it can. Returns the rest."""
    s = book.scribe
    sort = book.codex.initials
    letter = s.language.upper(text[:1])
    if sort == "none" or not (has_capitals(s) and len(letter) == 1 and letter.isupper()):
        return text
    if is_right_to_left(text):  # the rest of its first word would stand at the other end of the line
        return text
    face = book.capitals if book.capitals.ink_box(letter) else s.pen.face
    row = flow.room(ROW * s.pitch)
    if not (row and face.ink_box(letter) and text[1:2].isalpha()):
        return text
    sort = sort if great else _LESSER_SORTS.get(sort, sort)
    widest = min(row.width * _WIDEST, (row.width - (NARROWEST + 0.5) * s.size) / _WIDEST_ASPECT)
    most = min(flow.left_in_column() + s.pitch / 100, widest) // s.pitch
    depth = min(s.randint(_GREAT_DEPTHS) if great else s.pick(_DEPTHS), most)
    if depth < 1:
        return text

    box = _initial_box(s, row, depth, face, letter, sort)
    if book.codex.unfinished:
        flow.obstacles.append(Obstacle(box))
        return text[1:]
    _paint(book, flow, letter, face, box, sort)
    capitals = s.pick([0, 1, 1, s.randint((3, 12)) if great else 1])
    return s.language.upper(text[1 : 1 + capitals]) + text[1 + capitals :]


def _paint(book: Book, flow: Flow, letter: str, face: Face, box: Box, sort: InitialSort) -> None:
    """Paints an initial in its box or hanging out of it, and makes the text run round it."""
    s = book.scribe
    has_shaft = letter in initials.WITH_A_SHAFT and sort not in initials.IN_A_BOX and s.chance(0.7)
    shaft = min(box.height * s.between((0.5, 2.5)), flow.left_in_column() - box.height)
    shaft = shaft if has_shaft and shaft > s.pitch else 0
    margin = book.room_before(box.left) if box.left == flow.column.left else 0
    wall = box.left - margin
    hang = box.width * (s.between((0.6, 1)) if shaft else s.pick(_HANGS))
    hung = box.shifted(-min(hang, margin * 0.8), 0)
    if not any(obstacle.box.overlaps(hung) for obstacle in flow.obstacles):
        box = hung
    if sort in ("flourished", "puzzle") and s.chance(0.85):
        _add_tendrils(book, box, wall)
    block = initials.paint_initial(book.illuminator, letter, face, box, sort, book.colour, shaft)
    gap = s.x_height * s.between((0.4, 0.9))
    flow.obstacles.append(Obstacle(box.trim(right=-gap), [block]))
    if shaft:
        stem = Box.around(point for point in block.outline if point[1] > box.bottom + shaft / 2)
        flow.obstacles.append(Obstacle(stem.below(box.bottom).inset(-gap, 0)))


def _initial_box(s: Scribe, row: Box, depth: float, face: Face, letter: str, sort: InitialSort) -> Box:
    ink = face.ink_box(letter)
    aspect = min(ink.width / ink.height, _WIDEST_ASPECT) if ink else 1
    if sort != "plain":
        aspect = max(aspect, s.between((0.9, 1.1)) if sort in initials.IN_A_BOX else 0.7)
    height = (depth - 0.12) * s.pitch
    return Box.at(row.left, row.top + 0.06 * s.pitch, height * aspect, height)


def _add_tendrils(book: Book, initial: Box, wall: float) -> None:
    s = book.scribe
    palette = book.illuminator.palette
    width = min(s.between(_TENDRILS), initial.left - wall)
    if width > _NARROWEST_TENDRILS:
        top = max(1, initial.top - s.between((2, 14)))
        bottom = min(s.layout.height - 1, initial.bottom + s.between((4, 28)))
        strip = Box(initial.left - width, top, initial.left, bottom)
        colour = palette.blue if book.colour == palette.red else palette.red
        initials.tendrils(book.illuminator, strip, initial.centre[1], colour)


def add_rubric(book: Book, flow: Flow) -> None:
    """Writes a heading in red, in the hand of the text."""
    s = book.scribe
    words = words_for(s, flow.column.width * s.pick([0.3, 0.5, 0.7, 0.7, 1.5, 2.6]))
    align: Align = s.pick(["start", "start", "justify", "centre", s.aligned("right")])
    _heading(s, flow, galley_of(s, (" ".join(words), s.style(red=True))), align)


def add_display(book: Book, flow: Flow) -> None:
    """Writes a title in coloured capitals or, in a script that has none, in large letters."""
    s = book.scribe
    scale = s.between((1, 1.6)) if has_capitals(s) else s.between((1.4, 3))
    scale = min(scale, flow.column.width / s.x_height / 16)
    large = s.with_pen(s.pen, s.x_height * scale, s.pitch * scale)
    text = " ".join(words_for(large, flow.column.width * s.pick([0.25, 0.5, 1.2])))
    colour = s.pick([s.rubric, s.pen.ink, *book.colours])
    style = replace(large.style(), colour=colour)
    if has_capitals(s):
        text = s.language.upper(text)
        style = capitals_style(book, large.pitch * s.between((0.45, 0.68)), s.between((0, 0.15)))
        style = replace(style, colour=colour)
        large = drawing(large)
    _heading(large, flow, large.galley((text, style)), s.pick(["centre", "centre", "justify"]))


def drawing(s: Scribe) -> Scribe:
    """The scribe when he draws capitals stroke by stroke, which keeps their shapes."""
    hand = Hand(irregularity=0.2, curve=0.1, weight=0.1, drying=0.1, seed=s.rng.getrandbits(32))
    return replace(s, pen=replace(s.pen, hand=hand))


def capitals_style(book: Book, height: float, tracking: float) -> Style:
    """The book's display capitals, at this height."""
    return Style(book.capitals, height / book.capitals.cap_height, book.colour, round(tracking, 1))


def _heading(s: Scribe, flow: Flow, galley: Galley, align: Align) -> None:
    passage = Passage(flow, "heading")
    while galley and (row := passage.room(ROW * s.pitch)):
        if line := galley.take(row.left, row.right, baseline(s, row), align, "heading"):
            passage.put([line], s.pitch)
    passage.close()


def add_miniature(book: Book, flow: Flow) -> None:
    """Paints a miniature across the column, or at one side of a wide one."""
    s = book.scribe
    row = flow.room(s.pitch)
    if not row:
        return
    width = row.width * (s.between((0.35, 0.55)) if row.width > 35 and s.chance(0.4) else 1)
    rows = min(width / s.between(_MINIATURE_ASPECT), flow.left_in_column()) // s.pitch
    if rows * s.pitch > max(6, width / 3):
        box = s.mirrored(Box(row.right - width, row.top, row.right, row.top + rows * s.pitch), row)
        picture = miniatures.miniature(book.illuminator, box.inset(0, 0.15 * s.pitch))
        flow.obstacles.append(Obstacle(box.inset(-0.5 * s.x_height * (width < row.width), 0.01), [picture]))


def add_headpiece(book: Book, flow: Flow) -> None:
    """Paints a band of ornament across the column."""
    s = book.scribe
    rows = max(1, round(flow.column.width * s.between((0.07, 0.4)) / s.pitch))
    if box := flow.take(rows * s.pitch):
        s.layout.blocks.append(borders.headpiece(book.illuminator, box.trim(bottom=0.3 * s.pitch)))
