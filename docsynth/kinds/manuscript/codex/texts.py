"""What fills a book's columns. Each function writes one section, which the caller repeats."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

from docsynth.assets.text.unicode import BIDIRECTIONAL
from docsynth.colour import WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.historical.flow import Flow, Passage
from docsynth.kinds.manuscript.codex import lines
from docsynth.kinds.manuscript.codex.book import Book
from docsynth.kinds.manuscript.codex.illumination.chant import stave
from docsynth.kinds.manuscript.codex.openings import ROW, baseline, capitals_style, has_capitals
from docsynth.kinds.manuscript.codex.spelling import galley_of, spelt, words_for
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Span, TextLine
from docsynth.layout.galley import Align

Start = Callable[[str], str]
"""Opens a section whose text this is, and returns what is left to write."""

_FIRST_LETTER = re.compile(r"(?<=[.,;:] )(\w)(?=\w)")
_FIRST_WORD = re.compile(r"(?<=[.:] )(\S+)")
_LENGTH_SPREAD = 0.7  # of the logarithm of a section's length
_RAGGED = 0.7  # x-heights by which the ends of justified lines stray, at the least care
_VERSE = (26, 44)  # x-heights
_STAVE = 1.7  # rows
_LIST_COLUMN = 16  # x-heights, at least


def prose(book: Book, flow: Flow, start: Start) -> None:
    """A paragraph, which may end in the rubric of the next."""
    s = book.scribe
    text = start(" ".join(words_for(s, _length(s, flow) * flow.column.width)))
    spans = _with_versals(book, text)
    if s.chance(book.codex.rubrics / 2):
        rubric = " ".join(words_for(s, flow.column.width * s.between((0.2, 1.2))))
        spans.append((f" {rubric}", s.style(red=True)))
    write_paragraph(book, s, flow, spans)


def _with_versals(book: Book, text: str) -> list[Span]:
    """The text, with a coloured capital or a red word at the start of each sentence if the book has such."""
    s = book.scribe
    plain = s.style()
    if not book.codex.versals:
        return [(text, plain)]
    if not has_capitals(s):
        return list(zip(_FIRST_WORD.split(text), cycle([plain, s.style(red=True)])))
    versal = capitals_style(book, min(1.9 * s.x_height, 0.8 * s.pitch), 0)
    styles = [style for colour in book.colours for style in (plain, replace(versal, colour=colour))]
    parts = zip(_FIRST_LETTER.split(text), cycle(styles))
    return [(part if style is plain else s.language.upper(part), style) for part, style in parts]


def commentary(book: Book, flow: Flow, start: Start) -> None:
    """A few lines of the text, and then their explanation in a smaller hand."""
    s = book.scribe
    text = start(" ".join(words_for(s, s.between((1.5, 5)) * flow.column.width)))
    write_paragraph(book, s, flow, [(text, s.style())])
    small = s.with_pen(s.pen, s.x_height * 0.6, s.pitch * 0.56)
    text = " ".join(words_for(small, s.between((4, 18)) * flow.column.width))
    write_paragraph(book, small, flow, [(text, small.style())])


def write_paragraph(book: Book, s: Scribe, flow: Flow, spans: list[Span], label: str = "paragraph") -> None:
    """Writes running text in the next rows."""
    galley = galley_of(s, *spans)
    marked = lines.leave_room_for_marks(book, s, galley)
    align: Align = "justify" if book.codex.justified else "start"
    ragged = s.x_height * _RAGGED * (1.2 - s.page.writing.care)
    passage = Passage(flow, label)
    written = False
    while galley and (row := passage.room(ROW * s.pitch)):
        measure = s.trim(row, s.jitter(0, 0.12 * s.x_height), ragged * s.between((-0.3, 1.5)))
        if line := galley.take(measure.left, measure.right, baseline(s, row), align, label):
            if galley.plain:
                lines.close_up(line)
            lines.add_paragraph_marks(book, s, line, marked)
            passage.put(_finished(book, s, line, row, last=not galley), s.pitch)
            written = True
    passage.close()
    flow.count(written)


def verse(book: Book, flow: Flow, start: Start) -> None:
    """A run of verses, whose first letters may stand apart in a column of their own."""
    s = book.scribe
    apart = s.x_height * book.codex.verse_gap if has_capitals(s) else 0
    length = min(s.x_height * _VERSE[1], flow.column.width)
    passage = Passage(flow)
    written = False
    for number in range(round(_length(s, flow)) + 2):
        text = s.language.capitalise(spelt(s, " ".join(words_for(s, 1.5 * length))))
        rest = start(text) if number == 0 else text
        if not (row := passage.room(ROW * s.pitch)):
            break
        measure = s.trim(row, end=max(0, row.width - length * s.between((0.68, 1))))
        if line := _verse_line(
            s, rest, measure, apart if rest == text and row.left == flow.column.left else 0
        ):
            passage.put(_finished(book, s, line, row, last=True), s.pitch)
            written = True
    passage.close()
    flow.count(written)


def _verse_line(s: Scribe, text: str, row: Box, apart: float) -> TextLine | None:
    can_part = text[1:2].isalpha() and not BIDIRECTIONAL.search(text)  # else it may start on the right
    parts = [text[:1], text[1:]] if apart and can_part else [text]
    galley = s.galley(*((part, s.style()) for part in parts))
    line = galley.take(row.left, row.right - apart, baseline(s, row), "start", "paragraph")
    if line and len(parts) > 1 and len(line.runs) > 1:
        step = max(0, s.x_height * 1.3 + apart - line.runs[1].x)
        for run in line.runs[1:]:
            run.x += step
    return line


def chant(book: Book, flow: Flow, start: Start) -> None:
    """Staves with their words under them, and sometimes a prayer."""
    s = book.scribe
    ruling = mix(s.rubric, WHITE, 0.15)
    square = book.codex.script != "textura"
    for _ in range(s.randint((2, 9))):
        if not flow.room((_STAVE + 1) * s.pitch) or not (box := flow.take(_STAVE * s.pitch)):
            return
        music = stave(book.illuminator, box.trim(top=0.1 * s.pitch), ruling, s.pen.ink, square)
        s.layout.blocks.append(music)
        if row := flow.take(s.pitch):
            galley = galley_of(s, (" ".join(words_for(s, 1.5 * row.width)), s.style()))
            for run in galley.runs:  # words wait for their notes
                run.gap *= s.pick([1, 1, 2, 4])
            line = galley.take(row.left, row.right, baseline(s, row), "justify", "paragraph")
            flow.add("paragraph", [line] if line else [])
    if s.chance(0.6):
        prose(book, flow, start)


def word_list(book: Book, flow: Flow, start: Start) -> None:
    """A paragraph, and then a few rows of words in narrow columns."""
    s = book.scribe
    prose(book, flow, start)
    rows = min(s.randint((4, 30)), flow.left_in_column() // s.pitch)
    count = min(s.randint((2, 6)), int(flow.column.width / s.x_height / _LIST_COLUMN))
    if flow.full or rows < 2 or count < 2 or not (box := flow.take(rows * s.pitch * 0.999)):
        return
    for column in s.columns(box, count, s.x_height * s.between((1.5, 3))):
        entries = []
        for row in column.rows(int(rows)):
            text = spelt(s, s.text(s.pick(["word", "term"])))
            for line in s.one_line(text, s.style(), row.left, row.right, baseline(s, row), "start"):
                entries += _finished(book, s, line, row, last=False)
        s.add("paragraph", entries)


def _length(s: Scribe, flow: Flow) -> float:
    """How many lines a section has, but not many more than there is room for."""
    wanted = s.page.paragraph.lines * s.rng.lognormvariate(0, _LENGTH_SPREAD)
    room = flow.column.bottom - flow.y + (0 if flow.last_column else flow.column.height)
    return max(1.5, min(wanted, 1.3 * room / s.pitch + 2))


def _finished(book: Book, s: Scribe, line: TextLine, row: Box, last: bool) -> list[TextLine]:
    """Adds the colour to a line, and returns it with its glosses."""
    lines.touch(book, s, line)
    if last:
        lines.fill_out(book, s, line, row)
    return [*lines.glosses_over(book, s, line), line] if s is book.scribe else [line]


SECTIONS = {
    "prose": prose,
    "verse": verse,
    "commentary": commentary,
    "glossed": prose,
    "chant": chant,
    "list": word_list,
}
