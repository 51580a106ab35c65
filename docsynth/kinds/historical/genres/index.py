"""Indexes and tables of contents."""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.entries import FIGURE_PLACES, Entry, FigurePlace, set_entry
from docsynth.kinds.historical.flow import Passage
from docsynth.kinds.historical.prose import add_heading, open_list

_ENTRIES = (4, 30)
_PAUSES = ",;:،؛、，"  # with which a passage of a corpus may end


def set_index(c: Compositor, area: Box) -> None:
    """Fills the columns with entries and their page numbers, in groups."""
    flow = open_list(c, area)
    place = c.pick(FIGURE_PLACES)
    is_contents = c.chance(0.5)
    while not flow.full:
        if c.chance(0.6):
            add_heading(flow, "chapter" if is_contents else "letter")
        passage = Passage(flow)
        for _ in range(c.randint(_ENTRIES)):
            set_entry(c, passage, _entry(c, "phrase" if is_contents else "term", place), place, c.size)
        flow.count(passage.close())
    flow.finish()


def _entry(c: Compositor, what: str, place: FigurePlace) -> Entry:
    text = c.capitalised_text(what)
    page = c.language.number(c.randint((1, 640)))
    if place == "run-on":
        text, page = f"{text.rstrip(_PAUSES)},", f"{page}."
    return Entry([(text, c.style())], page)
