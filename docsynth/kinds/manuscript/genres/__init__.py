"""The kinds of written page. Each fills the area that the margins left."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.manuscript.decisions import Genre
from docsynth.kinds.manuscript.genres import diary
from docsynth.kinds.manuscript.scribe import Scribe

GENRES: dict[Genre, Callable[[Scribe, Box], None]] = {
    "diary": diary.write_diary,
}
