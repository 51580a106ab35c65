"""Lists of entries: sale catalogues with their prices, and dictionaries."""

from itertools import count

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.entries import FIGURE_PLACES, Entry, set_entry
from docsynth.kinds.historical.flow import Passage
from docsynth.kinds.historical.prose import add_heading, open_list

_LONGEST_LOT = weighted({1: 2, 3: 3, 6: 1})  # lines
_LONGEST_ARTICLE = weighted({2: 2, 5: 2, 14: 1})  # lines
_PRICED_CHANCE = 0.7
_LOT_FORMS = ("{}", "{}.", "{}.", "{} —")
_HEADING_CHANCE = 0.08  # before a lot
_LETTER_CHANCE = 0.03  # before an article
_INDENTS = weighted({-1: 3, -2: 1, 1: 2})  # sizes; a negative one hangs


def set_catalogue(c: Compositor, area: Box) -> None:
    """Fills the columns with numbered lots, a paragraph each, which may end in a price."""
    flow = open_list(c, area)
    place = c.pick(FIGURE_PLACES)
    is_priced = c.chance(_PRICED_CHANCE)
    form = "{}" if c.verbatim else c.pick(_LOT_FORMS)
    longest = c.pick(_LONGEST_LOT)
    lead = c.style(c.pick([c.case.body.regular, c.case.contrast, c.case.bold]))
    hang = c.size * c.pick([0, 1, 2])
    gap = c.pitch * c.pick([0, 0, 0.3, 0.7])
    lots = count(c.page_number([30, 300, 3000]))
    while not flow.full:
        if c.chance(_HEADING_CHANCE):
            add_heading(flow, "heading")
        spans = [(f"{c.capitalised_text('term')} ", lead), *flow.running_text(c.between((0, longest - 0.7)))]
        price = c.text("figure") if is_priced and not c.verbatim else ""
        passage = Passage(flow)
        set_entry(c, passage, Entry(spans, price, form.format(c.language.number(next(lots)))), place, hang)
        flow.count(passage.close())
        flow.y += gap
    flow.finish()


def set_dictionary(c: Compositor, area: Box) -> None:
    """Fills the columns with articles, a paragraph each, whose headwords stand out."""
    flow = open_list(c, area)
    head = c.style(c.pick([c.case.bold, c.case.bold, c.case.contrast]))
    in_capitals = c.chance(0.5)
    longest = c.pick(_LONGEST_ARTICLE)
    indent = c.size * c.pick(_INDENTS)
    while not flow.full:
        if c.chance(_LETTER_CHANCE):
            add_heading(flow, "letter")
        word = c.capitalised_text("word")
        word = c.capitals(word, head.face) if in_capitals else word
        spans = [(f"{word} " if c.verbatim else f"{word}, ", head)]
        flow.paragraph(c.hyphenated(*spans, *flow.running_text(c.between((0, longest)))), indent=indent)
    flow.finish()
