"""Documents of short lines: lists, poems, plays, and schedules with a hanging column."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.historical.flow import Passage
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.manuscript.corrections import revise
from docsynth.kinds.manuscript.passages import Column, running_text
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.galley import Galley

_ITEMS = weighted({"name": 2, "term": 2, "heading": 2, "phrase": 3})
_GROUPS = weighted({3: 1, 6: 2, 12: 2, 60: 2})  # lines
_STANZAS = weighted({2: 1, 4: 4, 6: 2, 8: 1, 14: 1, 40: 1})
_HANGING_COLUMN = (0.18, 0.36)  # of the measure


def write_list(s: Scribe, area: Box) -> None:
    """Writes an item a line, in groups under headings."""
    column = Column(s, area)
    end = column.end()
    what = s.pick(_ITEMS)
    mark = "" if s.verbatim else s.pick(["", "", "{}. ", "{} ", "- "])
    count = 0
    while column.before(end):
        if s.chance(0.6):
            column.heading()
        items = []
        for _ in range(s.pick(_GROUPS)):
            count += 1
            text = s.capitalised_text(what) + (f" {s.text('phrase')}" if s.chance(0.3) else "")
            items.append((s.galley((mark.format(s.language.number(count)) + text, s.style())), 0.0))
        _one_a_line(column, items, end)
        column.skip((0.3, 1.2))
    revise(s, area)


def write_poem(s: Scribe, area: Box) -> None:
    """Writes stanzas."""
    column = Column(s, area)
    end = column.end()
    width = column.column.width
    measure = width * s.between((0.6, 1))
    indent = (width - measure) * s.between((0, 0.6))
    stagger = s.size * s.pick([0, 0, 1, 2])
    length = s.pick(_STANZAS)
    numbered = s.chance(0.2)
    if s.page.document.opens:
        column.heading("heading", "centre")
    while column.before(end):
        if numbered:
            column.heading("numeral", "centre")
        verses = [
            (running_text(s, measure * s.between((0.8, 1.15))), indent + number % 2 * stagger)
            for number in range(length)
        ]
        _one_a_line(column, verses, end)
        if s.chance(0.15):
            column.divider()
        elif not numbered:
            column.skip((0.4, 1.3))
    revise(s, area)


def write_play(s: Scribe, area: Box) -> None:
    """Writes speeches, each under its speaker's name or after it."""
    column = Column(s, area)
    end = column.end()
    cast = [s.capitalised_text("word") for _ in range(s.randint((2, 4)))]
    cast = [s.language.upper(name) for name in cast] if s.typed and s.chance(0.7) else cast
    centred = s.chance(0.6)
    underlined = s.chance(0.6)
    gap = s.pick([0, 0.5, 1])
    if s.page.document.opens:
        column.heading("chapter", "centre")
    while column.before(end):
        name = s.pick(cast)
        if centred:
            lines = column.line(name, "centre")
            column.add("heading", lines)
            for line in lines if underlined else []:
                strokes.underline(s, s.pen, line)
        length = column.column.width * min(s.rng.lognormvariate(0.4, 0.8), 8)
        speech = running_text(s, length, None if centred else (f"{name}  ", s.style()))
        column.paragraph(speech, align="start", indent=0 if centred else -2 * s.size)
        column.y += gap * s.pitch
    revise(s, area)


def write_schedule(s: Scribe, area: Box) -> None:
    """Writes paragraphs with their headings in a column beside them."""
    column = Column(s, area)
    end = column.end()
    if s.page.document.opens:
        column.heading("heading", "centre")
    share = s.between(_HANGING_COLUMN)
    heads, text = s.columns(
        area.below(min(column.y, area.bottom)), [share, 1 - share], s.size * s.between((1, 2))
    )
    body = Column(s, text)
    underlined = s.chance(0.6)
    capitals = s.typed and s.chance(0.6)
    while body.before(end):
        head = s.capitalised_text("term")
        lines, bottom = s.write(s.language.upper(head) if capitals else head, heads.below(body.y))
        s.add("heading", lines)
        for line in lines if underlined else []:
            strokes.underline(s, s.pen, line)
        body.prose(min(end, body.y + s.pitch * s.between((1, 8))), indent=0)
        body.y = max(body.y, bottom)
        body.skip((0.4, 1.5))
    revise(s, text)


def _one_a_line(column: Column, texts: list[tuple[Galley, float]], end: float) -> None:
    """Writes as much of each galley as goes on a line, at its indent."""
    s = column.s
    passage = Passage(column)
    rise, _ = rise_and_drop(s.style())
    for galley, indent in texts:
        if not column.before(end) or not (box := passage.room(s.size)):
            break
        box = s.trim(box, start=indent)
        line = galley.take(box.left, box.right, box.top + rise, "start", "paragraph")
        passage.put([line] if line else [], s.pitch)
    passage.close()
