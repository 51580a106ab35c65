"""What stands round a book's text: titles, numbers, catchwords, notes, figures and readers' signs."""

from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.book import Book
from docsynth.kinds.manuscript.codex.margins import figures, furniture, notes
from docsynth.kinds.manuscript.codex.margins.room import Margins


def fill_margins(book: Book, text: Box) -> None:
    """Adds all that the book has in its margins, wherever they are free."""
    codex = book.codex
    m = Margins(book, text)
    if codex.running_title:
        m.retry(furniture.running_title)
    if codex.folio:
        m.retry(furniture.folio)
    if codex.quire_number:
        m.retry(furniture.quire_number)
    if codex.catchword:
        m.retry(furniture.catchword)
    for _ in range(codex.diagrams):
        m.retry(figures.figure)
    if codex.chapter_numbers:
        furniture.chapter_numbers(m)
    notes.add_notes(m)
    for _ in range(codex.signs):
        figures.sign(m)
