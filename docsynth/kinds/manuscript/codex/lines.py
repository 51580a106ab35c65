"""What is added to a written line: paragraph marks, touches of red, a filler and glosses."""

from itertools import pairwise

import numpy as np

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.book import SMALLEST_X_HEIGHT, Book
from docsynth.kinds.manuscript.codex.illumination import marks
from docsynth.kinds.manuscript.codex.illumination.initials import IN_A_BOX
from docsynth.kinds.manuscript.codex.spelling import few_words, spelt
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.labels import INTERLINEAR
from docsynth.layout.elements import TextLine
from docsynth.layout.galley import Galley

# In x-heights
_ROOM_FOR_A_MARK = 2.6
_SHORTEST_FILLER = 3
_BETWEEN_GLOSSES = (3, 14)

_LOOSEST = 2.2  # of a word gap
_MOST_MARKS = 0.07  # for each word
_LINED_WORDS = 0.07
_GLOSS_WORDS = (1, 1, 1, 1, 2, 2, 3, 4, 7)
_GLOSS_ROOM = 0.36  # the fraction of the space between two lines that a gloss's small letters may take


def leave_room_for_marks(book: Book, s: Scribe, galley: Galley) -> set[int]:
    """Widens the gaps before some words, and returns the `id` of each of those."""
    share = book.codex.paragraph_marks * _MOST_MARKS
    if not share or not galley.plain:
        return set()
    marked = [run for run in galley.runs if run.gap and s.chance(share)]
    for run in marked:
        run.gap = _ROOM_FOR_A_MARK * s.x_height
    return set(map(id, marked))


def add_paragraph_marks(book: Book, s: Scribe, line: TextLine, marked: set[int]) -> None:
    """Paints a mark in the room that was left before each marked word of a line."""
    for before, run in pairwise(line.runs):
        if id(run) in marked:
            width = min(run.x - before.x - before.width, _ROOM_FOR_A_MARK * s.x_height) * 0.7
            right = line.x + run.x - 0.2 * s.x_height
            box = Box(right - width, line.y - 1.55 * s.x_height, right, line.y + 0.2 * s.x_height)
            marks.paragraph_mark(book.illuminator, box, s.pick(book.colours))


def close_up(line: TextLine) -> None:
    """Narrows the gaps that justifying made too wide, since a scribe would rather end the line short."""
    saved = 0.0
    for before, run in pairwise(line.runs):
        run.x -= saved
        excess = max(0, run.x - before.x - before.width - _LOOSEST * run.gap)
        run.x -= excess
        saved += excess


def touch(book: Book, s: Scribe, line: TextLine) -> None:
    """Strokes a line's capitals with red, or draws a red line under or over some of its words."""
    manner = book.codex.touched
    if manner == "none":
        return
    colour = mix(s.rubric, WHITE, 0.2)
    origin = complex(line.x, line.y)
    if manner == "capitals":
        starts = [run.x for run in line.runs if run.shaped.text[0].isupper() and run.style.colour != s.rubric]
        strokes = np.array(starts)[:, None] + s.x_height * np.array([0.6 - 1.3j, 0.5])
        book.illuminator.stroke(origin + strokes, colour, 0.28 * s.x_height)
        return
    y = s.x_height * (0.3j if manner == "underlines" else -1.6j)
    spans = [(run.x, run.x + run.width) for run in line.runs if s.chance(_LINED_WORDS)]
    book.illuminator.stroke(origin + y + np.array(spans), colour, 0.14 * s.x_height)


def fill_out(book: Book, s: Scribe, line: TextLine, row: Box) -> None:
    """Fills what a short line leaves of its row."""
    left, right = (row.left, line.left) if line.right_to_left else (line.right, row.right)
    box = Box(left, line.y - s.x_height, right, line.y).inset(0.6 * s.x_height, 0)
    if book.codex.line_fillers and box.width > _SHORTEST_FILLER * s.x_height:
        marks.line_filler(book.illuminator, box, painted=book.codex.initials in IN_A_BOX)


def glosses_over(book: Book, s: Scribe, line: TextLine) -> list[TextLine]:
    """Glosses between a line and the one above it."""
    share = book.codex.glosses
    between = s.pitch - s.x_height
    x_height = min(book.glossator.x_height, between * _GLOSS_ROOM)
    if not share or x_height < SMALLEST_X_HEIGHT * 0.9:
        return []
    g = book.glossator
    style = g.pen.style(x_height)
    glosses = []
    x = line.left + s.x_height * s.between((0, _BETWEEN_GLOSSES[1]))
    while x < line.right - 2 * s.x_height:
        if s.chance(share):
            y = line.y - s.x_height - (between - x_height) * s.between((0.25, 0.55))
            galley = g.galley((spelt(g, few_words(g, s.pick(_GLOSS_WORDS))), style))
            if gloss := galley.take(x, line.right + s.x_height, y, "left", INTERLINEAR):
                glosses.append(gloss)
                x = gloss.right
        x += s.x_height * s.between(_BETWEEN_GLOSSES)
    return glosses[::-1] if line.right_to_left else glosses
