"""Diaries, and the drafts and fair copies of books."""

from docsynth.geometry import Box
from docsynth.kinds.manuscript.corrections import revise
from docsynth.kinds.manuscript.passages import Column, opening_words
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.galley import Align


def write_diary(s: Scribe, area: Box) -> None:
    """Writes entries, each with its date over it or run in."""
    column = Column(s, area)
    end = column.end()
    run_in = s.chance(0.4)
    align: Align = s.pick(["start", "start", "centre", "right"])
    if not s.page.document.opens:
        column.prose(end)
    while column.before(end):
        if s.chance(s.page.paragraph.dividers) and column.y > area.top:
            column.divider()
        if not run_in:
            column.heading("date", align)
        column.prose(end, (f"{s.capitalised_text('date')}  ", s.style()) if run_in else None)
        while column.before(end) and s.chance(0.4):
            column.prose(end)
    revise(s, area)


def write_draft(s: Scribe, area: Box) -> None:
    """Writes a page of a book or a report, with its headings."""
    column = Column(s, area)
    end = column.end()
    decision = s.page.paragraph
    if s.page.document.opens:
        column.skip((0, 3))
        column.heading("chapter", "centre")
        if s.chance(0.5):
            column.heading("heading", "centre")
    column.prose(end)
    while column.before(end):
        headed = s.chance(decision.headings)
        if headed and s.chance(decision.dividers):
            column.divider()
        run_in = headed and s.chance(0.3)
        if headed and not run_in:
            column.heading(s.pick(["chapter", "heading"]))
        column.prose(end, opening_words(s) if run_in else None)
    if s.page.document.closes and s.chance(0.3):
        column.divider()
    revise(s, area)
