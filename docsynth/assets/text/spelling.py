"""How a script is spelt in print: capitals, the long s, stand-ins for missing letters, and hyphenation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Protocol

from docsynth.bundled import bundled
from docsynth.files import read_toml

LONG_S = "ſ"
_SHORTEST_PART = 2  # letters on either side of a hyphen
_GREEK_MARKS = re.compile("(?<=[Α-Ω])[\u0300-\u036f]+")
_LATIN_1 = "".join(map(chr, range(33, 256)))


class Repertoire(Protocol):
    """The characters of a fount."""

    def __contains__(self, character: object) -> bool: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True, eq=False)
class Spelling:
    """A file of templates/text/spelling, where Latn.toml explains the fields."""

    vowels: str = ""
    onsets: list[str] = field(default_factory=list)
    long_s_before: str = ""
    stand_ins: dict[str, str] = field(default_factory=dict)

    def hyphenate(self, word: str) -> Iterator[tuple[str, str]]:
        """The ways to break a word, longest head first.

        It goes by syllables, as compositors did: modern patterns know neither Latin nor old spellings.
        """
        if not self.vowels:
            return
        for cut in reversed([syllable.end() for syllable in self._syllable.finditer(word)]):
            if cut >= _SHORTEST_PART and sum(map(str.isalpha, word[cut:])) >= _SHORTEST_PART:
                yield f"{word[:cut]}-", word[cut:]

    def with_long_s(self, text: str) -> str:
        """The text with a long s for each s that does not end a word."""
        return self._inner_s.sub(LONG_S, text) if self.long_s_before else text

    def with_only(self, text: str, characters: Repertoire) -> str:
        """The text with a stand-in for each common character that is not among these."""
        return text.translate(_stand_ins(self, characters))

    @cached_property
    def _syllable(self) -> re.Pattern[str]:
        vowel = f"[{self.vowels}]"
        consonant = rf"[^\W\d_{self.vowels}]"
        marks = "[\u0300-\u036f]*"
        onset = "|".join([*self.onsets, consonant])
        return re.compile(f"{vowel}{marks}{consonant}*?(?=(?:{onset}){vowel})")

    @cached_property
    def _inner_s(self) -> re.Pattern[str]:
        return re.compile(f"s(?=[{self.long_s_before}])")


@cache
def spelling_of(script: str) -> Spelling:
    """The spelling of a script. One that has no file is never hyphenated or respelt."""
    path = bundled("templates/text/spelling") / f"{script}.toml"
    return Spelling(**read_toml(path)) if path.is_file() else Spelling()


@cache
def _stand_ins(spelling: Spelling, characters: Repertoire) -> dict[int, str]:
    table = {}
    for character in (*_LATIN_1, *spelling.stand_ins):
        if character not in characters and not character.isdecimal():  # a fallback face lends digits
            bare_letter = unicodedata.normalize("NFD", character)[0]
            nearest = spelling.stand_ins.get(character, bare_letter)
            table[ord(character)] = "".join(part for part in nearest if part in characters)
    return table


def capitalised(text: str) -> str:
    """The text with a capital for its first letter."""
    rest = text.lstrip("¿¡“„")
    return text.removesuffix(rest) + rest[:1].upper() + rest[1:]


def in_capitals(text: str) -> str:
    """The text in capitals, which in Greek carry no accents or breathings."""
    bare, count = _GREEK_MARKS.subn("", unicodedata.normalize("NFD", text.upper()))
    return unicodedata.normalize("NFC", bare) if count else text.upper()
