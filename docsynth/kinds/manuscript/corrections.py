"""What is done to a text once it is written: deletions, insertions, underlining and line fillers.

A deleted word keeps its text, since it is still a word of its line.
"""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.notes import along, room_of
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.labels import INTERLINEAR, PARAGRAPH
from docsynth.layout.elements import Block, Hand, Run, TextLine
from docsynth.layout.galley import make_run

_STRETCHES = weighted({1: 8, 2: 3, 4: 2, 40: 1})  # words
_INSERTIONS = weighted({"word": 5, "heading": 2, "phrase": 2})
_REPLACED_CHANCE = 0.4  # of a deletion, on a page with insertions

# In x-heights of the text
_ROOM_FOR_INSERTIONS = 1.7  # between the small letters of two lines
_LARGEST_INSERTION = 0.8
_SHORTEST_FILLER = 3


def revise(s: Scribe, area: Box) -> None:
    """Goes over the scribe's paragraphs, in the same hand or in a reader's."""
    document = s.page.document
    reviser = s.second_hand() if s.typed or s.chance(0.25) else s
    for block in list(s.layout.blocks):
        own = [line for line in block.lines if line.hand is s.pen.hand and not line.angle]
        if block.label != PARAGRAPH or not own:
            continue
        if document.fillers and s.page.columns == 1:
            for line in own[:-1] if len(own) > 1 else []:
                _fill_line(s, line, area)
        if s.chance(document.cancelled):
            _cancel(reviser, Box.union(map(room_of, own)))
        for line in own:
            insertion = _revise_line(s, reviser, line, area)
            at = next(at for at, one in enumerate(block.lines) if one is line)
            block.lines[at:at] = insertion


def _revise_line(s: Scribe, reviser: Scribe, line: TextLine, area: Box) -> list[TextLine]:
    """Marks some words of a line. Returns what is inserted over it."""
    document = s.page.document
    inserts = s.chance(document.insertions)
    words = _some_words(s, line)
    if s.chance(document.deletions):
        if s.typed and s.chance(0.4):
            _type_over(s, line, words)
        else:
            strokes.strike(s, reviser.pen, line, words)
        inserts = inserts or (document.insertions > 0 and s.chance(_REPLACED_CHANCE))
    elif s.chance(document.underlining):
        strokes.underline(s, s.pick([s.pen, s.pen, reviser.pen]), line, words)
    if not inserts:
        return []
    typed = s.typed and s.chance(0.25)
    return _insert(s, s if typed else reviser, line, min(run.x for run in words), area)


def _some_words(s: Scribe, line: TextLine) -> list[Run]:
    count = s.pick(_STRETCHES)
    start = s.randint((0, max(0, len(line.runs) - count)))
    return line.runs[start : start + count]


def _insert(s: Scribe, writer: Scribe, line: TextLine, x: float, area: Box) -> list[TextLine]:
    """Writes a few words over a line, from about `x` on, if there is room under the line above."""
    room = s.pitch / s.x_height - 1
    if room < (2.2 if writer.typed else _ROOM_FOR_INSERTIONS):
        return []
    scale = 1 if writer.typed else min(_LARGEST_INSERTION, room * 0.34)
    style = writer.pen.style(s.x_height * scale)
    rise = 1 + (room - scale) * s.between((0.25, 0.45))
    left, y = along(line, x - s.x_height * s.between((0, 2)), rise)
    right = max(line.right, area.right) if s.page.columns == 1 else line.right
    inserted = writer.galley((s.text(s.pick(_INSERTIONS)), style)).take(left, right, y, "left", INTERLINEAR)
    if not inserted:
        return []
    inserted.slope = line.slope
    if isinstance(inserted.hand, Hand) and inserted.hand is not line.hand:  # it must keep between the lines
        inserted.hand = replace(inserted.hand, curve=0.1)
    if not writer.typed and s.chance(0.5):
        strokes.caret(s, writer.pen, line, x)
    return [inserted]


def _type_over(s: Scribe, line: TextLine, words: list[Run]) -> None:
    """Strikes a letter over each of some typed words, as decoration."""
    letter = s.pick("xxxXm/")
    runs = []
    for word in words:
        one = make_run(letter, word.style)
        if one and (run := make_run(letter * max(1, round(word.width / one.width)), word.style, word.gap)):
            runs.append(replace(run, x=word.x))
    if runs:
        s.layout.blocks.append(Block("", [replace(line, label="", runs=runs)]))


def _fill_line(s: Scribe, line: TextLine, area: Box) -> None:
    """Draws a dash from the end of a line to the margin, so that nothing can be added."""
    gap = s.x_height * s.between((0.5, 1.5))
    start, end = (area.left, line.left - gap) if line.right_to_left else (line.right + gap, area.right)
    if end - start > _SHORTEST_FILLER * s.x_height:
        rise = s.between((0.1, 0.6))
        strokes.dash(s, s.pen, along(line, start - line.x, rise), along(line, end - line.x, rise), s.x_height)


def _cancel(reviser: Scribe, box: Box) -> None:
    """Strikes across a whole passage, or marks it with a stroke down its side."""
    s = reviser
    if s.chance(0.5):
        x = s.pick([box.left - s.x_height * 1.5, box.right + s.x_height * 1.5])
        strokes.dash(s, s.pen, (x, box.top), (x, box.bottom), s.x_height)
        return
    for _ in range(s.randint((1, 3))):
        strokes.dash(s, s.pen, box.point(s.rng.random(), 0), box.point(s.rng.random(), 1), s.x_height)
