"""The genres of printed page. Each fills the print space that the frame and the margins left."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.decisions import Genre
from docsynth.kinds.historical.genres import (
    adverts,
    book,
    catalogue,
    drama,
    index,
    newspaper,
    plate,
    table,
    title,
    verse,
)

GENRES: dict[Genre, Callable[[Compositor, Box], None]] = {
    "book": book.set_book_page,
    "chapter": book.set_chapter_opening,
    "title": title.set_title_page,
    "plate": plate.set_plate,
    "verse": verse.set_verse,
    "drama": drama.set_drama,
    "catalogue": catalogue.set_catalogue,
    "dictionary": catalogue.set_dictionary,
    "index": index.set_index,
    "table": table.set_tables,
    "newspaper": newspaper.set_newspaper,
    "adverts": adverts.set_advert_page,
}
