"""Combining marks that a face lacks, and which of its own characters can be set small in their place."""

from typing import NamedTuple
from unicodedata import normalize

_LETTER_SCALE = 0.55
_LAST_GLYPH = 0xFFFF
_DOTLESS = {"i": "ı", "j": "ȷ"}


class Mark(NamedTuple):
    """How a combining mark can be composed."""

    sources: dict[str, float]
    """Characters that look like it, best first, each with its scale."""
    above: bool = True
    gap: float = 0.04
    """Between it and its letter, in ems."""


MARKS = {
    "\u0300": Mark({"`": 1}),
    "\u0301": Mark({"´": 1}),
    "\u0302": Mark({"ˆ": 1, "^": 0.6}),
    "\u0303": Mark({"˜": 1, "~": 0.7}),
    "\u0304": Mark({"¯": 1, "–": 0.7, "-": 1}),
    "\u0305": Mark({"–": 1, "¯": 1, "-": 1}),
    "\u0306": Mark({"˘": 1}),
    "\u0307": Mark({"˙": 1, ".": 0.85}),
    "\u0308": Mark({"¨": 1}),
    "\u030a": Mark({"˚": 1, "°": 0.75, "o": 0.45}),
    "\u030b": Mark({"˝": 1}),
    "\u030c": Mark({"ˇ": 1}),
    "\u0313": Mark({"’": 0.8, ",": 0.8}),
    "\u0323": Mark({".": 0.85}, above=False),
    "\u0324": Mark({"¨": 1}, above=False),
    "\u0325": Mark({"˚": 1, "°": 0.75, "o": 0.45}, above=False),
    "\u0326": Mark({",": 0.75}, above=False),
    "\u0327": Mark({"¸": 1}, above=False, gap=-0.01),
    "\u0328": Mark({"˛": 1}, above=False, gap=-0.01),
    "\u0331": Mark({"¯": 1, "–": 0.7}, above=False),
}
_SMALL_LETTERS = {  # those of old German, such as the e of uͤ, and of Latin abbreviations
    chr(point): Mark({letter: _LETTER_SCALE}) for point, letter in enumerate("aeioucdhmrtvx", 0x363)
}
MARKS |= _SMALL_LETTERS

_SOURCES = dict.fromkeys(source for mark in MARKS.values() for source in mark.sources.items())
SMALL_GLYPHS = {_LAST_GLYPH - number: source for number, source in enumerate(_SOURCES)}
"""The character and scale of each glyph id that is set aside for marks, at the top of the range."""
GLYPH_OF = {source: glyph for glyph, source in SMALL_GLYPHS.items()}


def decomposed(character: str) -> str:
    """A letter as its base and marks, if all of those can be composed; else the letter itself."""
    base, *marks = list(normalize("NFD", character))
    if not marks or not all(mark in MARKS for mark in marks):
        return character
    return without_dot(base, marks[0]) + "".join(marks)


def without_dot(letter: str, mark: str) -> str:
    """The letter that carries a mark: an accent takes the place of the dot of an i."""
    takes_its_place = MARKS[mark].above and mark not in _SMALL_LETTERS
    return _DOTLESS.get(letter, letter) if takes_its_place else letter
