"""Listings, formulas and tables among the sentences that introduce and explain them."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.code import add_code
from docsynth.kinds.slides.content.formulas import add_formula
from docsynth.kinds.slides.content.tables import add_table
from docsynth.kinds.slides.content.wording import emphasised, some_words
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import Paragraph

_Display = Callable[[Composer, Box], float]

_LEAD_IN_WORDS = weighted({2: 2, 5: 3, 9: 2, 16: 1})
_REMARK_WORDS = (4, 16)
_BOLD_LEAD_IN_CHANCE = 0.2
_REMARK_CHANCE = 0.55
_CENTRED_REMARK_CHANCE = 0.2

# In ems
_GAP = (0.3, 1.1)
_TEXT_ROOM = 2.7  # two lines
_LEAST_DISPLAY = 3.5


def add_listings(c: Composer, box: Box) -> float:
    return _add_passage(c, box, add_code, c.slide.code.count, bare=c.slide.code.panel == "none")


def add_formulas(c: Composer, box: Box) -> float:
    return _add_passage(c, box, add_formula, c.slide.formula.count, bare=True)


def add_tables(c: Composer, box: Box) -> float:
    return _add_passage(c, box, add_table, 1)


def _add_passage(c: Composer, box: Box, display: _Display, count: int, bare: bool = False) -> float:
    """Sets up to so many displays down the box, and returns the bottom of the last or of a remark on it.

    Those that are `bare` of panels always have words between them, or nothing would show where one ends.
    """
    gap = c.size * c.between(_GAP)
    least = (_TEXT_ROOM + _LEAST_DISPLAY) * c.size
    count = max(1, min(count, int(box.height / least)))
    explained = box.height > least and (c.slide.body.explained or (bare and count > 1))
    remarked = explained and box.height > (count + 0.5) * least and c.chance(_REMARK_CHANCE)
    bold = c.chance(_BOLD_LEAD_IN_CHANCE)
    end = box.bottom - (_TEXT_ROOM * c.size if remarked else 0)
    top = bottom = box.top
    for left in range(count, 0, -1):
        room = box.below(top).above(top + (end - top) / left)
        blocks = len(c.layout.blocks)
        if explained:
            lead_in = _sentence(c, room, c.pick(_LEAD_IN_WORDS), ":", bold)
            c.add("paragraph", lead_in.lines)
            room = room.below(lead_in.bottom + gap)
        if (shown := display(c, room)) <= room.top:
            del c.layout.blocks[blocks:]
            break
        bottom = shown
        top = bottom + gap + 0.4 * c.size
    if remarked and bottom > box.top:
        align: Align = "centre" if c.chance(_CENTRED_REMARK_CHANCE) else "left"
        remark = _sentence(c, box.below(top), c.randint(_REMARK_WORDS), ".", align=align)
        c.add("paragraph", remark.lines)
        return remark.bottom if remark.lines else bottom
    return bottom


def _sentence(
    c: Composer, box: Box, count: int, end: str, bold: bool = False, align: Align = "left"
) -> Paragraph:
    """About so many words in two lines at most, or fewer words if those would not fit."""
    room = box.above(min(box.bottom, box.top + _TEXT_ROOM * c.size))
    while True:
        words = some_words(c, count)
        words[0] = c.language.capitalise(words[0])
        if c.takes_latin:
            words[-1] = words[-1].rstrip(".,;:") + ("" if words[-1].endswith(("?", "!")) else end)
        text = c.wrap(emphasised(c, words, c.style(bold=bold)), room, align)
        if text.complete or count == 1:
            return text
        count //= 2
