"""The genres of written page. Each fills the area that the margins left."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.page import write_codex
from docsynth.kinds.manuscript.decisions import Genre
from docsynth.kinds.manuscript.genres import diary, form, letter, lists, minutes, register
from docsynth.kinds.manuscript.scribe import Scribe

GENRES: dict[Genre, Callable[[Scribe, Box], None]] = {
    "letter": letter.write_letter,
    "cover": letter.write_cover,
    "codex": write_codex,
    "diary": diary.write_diary,
    "draft": diary.write_draft,
    "minutes": minutes.write_minutes,
    "list": lists.write_list,
    "poem": lists.write_poem,
    "play": lists.write_play,
    "schedule": lists.write_schedule,
    "register": register.write_register,
    "accounts": register.write_register,
    "form": form.write_form,
    "blank": lambda s, area: None,
}
