"""Text as a medieval scribe wrote it: abbreviated, pointed, and broken without hyphens."""

import re
from collections.abc import Iterator
from dataclasses import replace

from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Span
from docsynth.layout.galley import Galley

_OLD_SPELLING = str.maketrans(
    {"æ": "e", "œ": "e", "v": "u", "j": "i", ",": "", ";": ".", ":": "."} | dict.fromkeys("()?!")
)
_NASAL = re.compile("([aeiou])[mn](?![aeiou])|([aeiou])(?:r|s|t)(?=[a-z]{2})")
_NAME = re.compile("(?<=[a-z] )[A-Z](?=[a-z])")  # only sentences start with a capital
_WITH_A_STROKE = {"a": "āã", "e": "ēẽê", "i": "īĩî", "o": "ōõ", "u": "ūũû"}
_WORD = 5.6  # the width of a usual word and its space, in x-heights


def words_for(s: Scribe, length: float) -> list[str]:
    """Words that fill about this length of line."""
    count = max(2, round(length / s.x_height / _WORD))
    return s.words(count)[:count]


def few_words(s: Scribe, count: int) -> str:
    """So many words, as a note or a gloss has them."""
    return " ".join(s.text("word") for _ in range(count)) if count < 4 else " ".join(s.words(count)[:count])


def spelt(s: Scribe, text: str) -> str:
    """The text in old spelling, with a stroke over some vowels for the letter that is left out after them."""
    if not s.takes_latin:
        return text
    share = s.page.codex.abbreviations

    def abbreviate(match: re.Match[str]) -> str:
        if not s.chance(share):
            return match[0]
        marked = (one for one in _WITH_A_STROKE[match[1] or match[2]] if one in s.pen.face.characters)
        return next(marked, match[0])

    text = _NAME.sub(lambda capital: capital[0].lower(), text.translate(_OLD_SPELLING))
    return _NASAL.sub(abbreviate, text)


def galley_of(s: Scribe, *spans: Span) -> Galley:
    """A galley in old spelling, whose words may be broken at the ends of lines."""

    def broken(word: str) -> Iterator[tuple[str, str]]:
        return ((head[:-1], tail) for head, tail in s.language.hyphenate(word))

    tracking = 0 if s.right_to_left else -s.page.codex.crowding
    spans = tuple((spelt(s, text), replace(style, tracking=tracking)) for text, style in spans)
    return s.hyphenated(*spans) if s.verbatim else s.galley(*spans, hyphenate=broken)
