"""A page of a book, in the order in which it is read."""

from functools import partial

from docsynth.assets.text.unicode import LATIN
from docsynth.geometry import Box
from docsynth.kinds.historical.flow import Flow, Obstacle, divide
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.manuscript.codex import openings, texts
from docsynth.kinds.manuscript.codex.book import Book, open_book
from docsynth.kinds.manuscript.codex.illumination import borders
from docsynth.kinds.manuscript.codex.margins import fill_margins
from docsynth.kinds.manuscript.codex.ruling import rule_page
from docsynth.kinds.manuscript.codex.spelling import words_for
from docsynth.kinds.manuscript.scribe import Scribe

_SIDES = (
    ("left",),
    ("right",),
    ("left", "top", "bottom"),
    ("right", "top", "bottom"),
    ("left", "top"),
    ("left", "bottom"),
    ("left", "right", "top", "bottom"),
    ("left", "right", "top", "bottom"),
)
_BORDER_GAP = (0.35, 1.6)
_BORDER_SHARE = (0.45, 0.85)  # of the margins
_ENDING_CHANCE = 0.07


def write_codex(s: Scribe, area: Box) -> None:
    """Rules, writes and paints a page of a manuscript book."""
    book = open_book(s)
    s = book.scribe
    text = _within_gloss(s, area) if book.codex.text == "glossed" else area
    columns = divide(s, text)
    book.walls.extend(column.right + 0.3 * s.x_height for column in columns)
    rule_page(book, columns)
    _add_border(book, area)
    gap = s.x_height * s.between((1.5, 3.5))
    if text != area:
        book.walls.append(text.left - gap)
    _fill(book, Flow(s, columns))
    if text != area:
        _add_gloss(book, area, text.inset(-gap, -gap / 2))
    fill_margins(book, area)


def _fill(book: Book, flow: Flow) -> None:
    """Writes sections until the columns are full. The first may go on from the page before."""
    s = book.scribe
    codex = book.codex
    great = s.pick([0, 0, 1, 2]) if codex.opening else -1
    pictured = s.pick([0, 0, 1, 2]) if codex.miniature else -1
    last = s.randint((1, 4)) if s.chance(_ENDING_CHANCE) else -1
    number = 0
    while not flow.full:
        continued = number == 0 and great != 0 and s.chance(0.8)
        if number == pictured:
            openings.add_miniature(book, flow)
        if number == great:
            if s.language.script != LATIN and s.chance(0.7):
                openings.add_headpiece(book, flow)
            s.pick([openings.add_display, openings.add_rubric])(book, flow)
        elif not continued and s.chance(codex.rubrics / 2):
            large = not openings.has_capitals(s) and s.chance(0.6)
            (openings.add_display if large else openings.add_rubric)(book, flow)
        start = str if continued else partial(_start, book, flow, number == great)
        texts.SECTIONS[codex.text](book, flow, start)
        if number == last:
            break
        flow.y += s.pitch * round(s.page.paragraph.spacing)
        number += 1
    flow.finish()


def _start(book: Book, flow: Flow, great: bool, text: str) -> str:
    rest = openings.add_initial(book, flow, text, great)
    if row := flow.room(openings.ROW * book.scribe.pitch):
        book.sections.append((flow.column.left, openings.baseline(book.scribe, row)))
    return rest


def _add_border(book: Book, area: Box) -> None:
    s = book.scribe
    sort = book.codex.border
    page = s.layout.box
    if sort == "none":
        return
    gap = min(s.between(_BORDER_GAP) + s.x_height / 2, area.left / 2, (page.right - area.right) / 2)
    inner = area.inset(-gap, -min(gap, area.top / 2, (page.bottom - area.bottom) / 2))
    book.walls.append(inner.left)
    if sort == "frame":
        ink = s.pick([s.rubric, s.pen.ink, book.illuminator.palette.gold])
        frame(s.inked(ink), inner.inset(-0.5), s.pick(["rule", "double", "thick-thin"]))
        return
    share = s.between(_BORDER_SHARE)
    outer = Box(*(near + (far - near) * share for near, far in zip(inner, page, strict=True)))
    paint = borders.bar_border if sort == "bar" else borders.panel_border
    s.layout.blocks += paint(book.illuminator, inner, outer, s.pick(_SIDES))


def _within_gloss(s: Scribe, area: Box) -> Box:
    """The part of the area that the gloss leaves to the text."""
    left = s.between((0.17, 0.3))
    right = s.between((0.17, 0.3))
    top = s.pick([0, s.between((0.03, 0.25))])
    bottom = s.pick([0, s.between((0.05, 0.35))])
    box = area.part(left, top, 1 - right, 1 - bottom)
    return box.above(box.top + max(2, box.height // s.pitch) * s.pitch)


def _add_gloss(book: Book, area: Box, text: Box) -> None:
    """Writes the gloss in two columns that close round the text."""
    g = book.glossator
    flow = Flow(g, g.columns(area, 2, g.x_height * g.between((2.5, 5))), [Obstacle(text)])
    sparse = g.pick([0, 0.3, 0.8])
    while not flow.full:
        words = words_for(g, area.width * g.between((0.6, 4)))
        texts.write_paragraph(book, g, flow, [(" ".join(words), g.style())], "marginal-note")
        flow.y += g.pitch * (g.randint((1, 9)) if g.chance(sparse) else 0)
