"""What helps readers and binders to find their way: titles, numbers and catchwords.

Each is one attempt, which returns the place that it took.
"""

from dataclasses import replace
from itertools import cycle

from docsynth.geometry import Box
from docsynth.kinds.handwriting.notes import note
from docsynth.kinds.manuscript.codex.margins.room import Margins
from docsynth.kinds.manuscript.codex.openings import capitals_style, drawing, has_capitals
from docsynth.kinds.manuscript.codex.spelling import few_words, spelt
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.galley import Align, Galley
from docsynth.layout.numerals import roman

_LONGEST_TITLE = 14  # capitals
_CUT_SHORT_CHANCE = 0.25  # to a few letters, such as the L of "Liber"
_NUMBER_GAPS = (1, 4, 7)  # x-heights from the text; the first that is clear of an initial is taken


def running_title(m: Margins) -> Box | None:
    s = m.s
    titles = [s.text("heading"), s.text("word"), _numeral(s, 20), f"{s.text('word')} {_numeral(s, 12)}"]
    text = s.pick(titles)
    if not s.verbatim and s.chance(_CUT_SHORT_CHANCE):
        text = text[: s.randint((1, 3))].strip()
    if has_capitals(s) and not s.verbatim and s.chance(0.55):
        galley = _in_capitals(m, text)
    else:
        galley = s.galley((s.language.capitalise(spelt(s, text)), s.style(red=s.chance(0.5))))
    spacing = s.pick([1, 1, 2, 5])
    for run in galley.runs:
        run.gap *= spacing
    row = m.text.shifted(m.text.width * s.jitter(0, 0.06), 0)
    line = galley.take(row.left, row.right, m.over(), "centre", "text")
    return m.add("running-title", [line] if line else [])


def _in_capitals(m: Margins, text: str) -> Galley:
    """Spaced capitals, in the book's colours by turns."""
    s = m.s
    height = s.x_height * s.between((1.2, 2.2))
    style = capitals_style(m.book, height, s.pick([0, 0.1, 0.3, 0.6]))
    styles = [replace(style, colour=colour) for colour in m.book.colours]
    return drawing(s).galley(*zip(text.upper()[:_LONGEST_TITLE], cycle(styles)))


def folio(m: Margins) -> Box | None:
    s = m.s
    row = m.text.inset(-s.between((0, 4)), 0)
    align: Align = "right" if s.page.recto else "left"
    style = s.style(red=s.chance(0.5))
    return m.add("page-number", s.one_line(_numeral(s, 180), style, row.left, row.right, m.over(), align))


def quire_number(m: Margins) -> Box | None:
    s = m.s
    style = s.style(scale=s.between((0.7, 1.2)))
    align: Align = s.pick(["centre", "centre", "left", "right"])
    return m.add("catchword", s.one_line(_numeral(s, 30), style, m.text.left, m.text.right, m.under(), align))


def catchword(m: Margins) -> Box | None:
    s = m.s
    text = spelt(s, few_words(s, s.pick([1, 1, 2, 3])))
    along = 0.5 if s.chance(0.3) and not s.right_to_left else s.between((0.7, 0.98))
    x, _ = s.point(m.text, along, 0)
    y = m.under()
    angle = s.pick([0, 0, 0, 0, 0, 90, s.jitter(0, 12)])
    if s.right_to_left:  # it hangs from the end of the last line
        y = min(y, m.text.bottom + s.pitch * s.between((0.8, 2.5)))
        angle = -s.between((10, 45)) if s.chance(0.65) else 0
    x_height = s.x_height * s.between((0.65, 1))
    box = m.add("catchword", note(s, s.pen, text, x_height, (x, y), m.text.width, angle))
    if box and not angle and s.chance(0.4):
        m.box_in(box)
    return box


def chapter_numbers(m: Margins) -> None:
    """A number beside the start of each section, in the nearer margin."""
    s = m.s
    style = s.style(scale=s.between((0.75, 1.1)), red=s.chance(0.7))
    for x, y in m.book.sections:
        for gap in _NUMBER_GAPS:
            beyond = m.text.inset(-gap * s.x_height)
            if x - m.text.left < m.text.width / 4:
                lines = s.one_line(_numeral(s, 60), style, 0, beyond.left, y, "right")
            else:
                lines = s.one_line(_numeral(s, 60), style, beyond.right, m.sheet.right, y, "left")
            if m.add("marginal-note", lines):
                break


def _numeral(s: Scribe, most: int) -> str:
    number = s.randint((1, most))
    if not s.takes_latin or s.chance(0.2):
        return s.language.number(number)
    letters = roman(number).upper() if s.chance(0.5) else roman(number)
    return s.pick(["{}", ".{}.", "{}."]).format(letters)
