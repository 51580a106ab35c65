"""Made-up text, from the word lists and patterns of a file in templates/text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from string import digits

from docsynth.assets.text.spelling import capitalised
from docsynth.assets.text.unicode import GLUE, UNSPACED, compiled
from docsynth.errors import unknown

_SLOT = re.compile(r"\{([^}]+)\}")
_RANGE = re.compile(r"(\d+)-(\d+)")
_SILENT_SPACE = f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})|(?<=[，。、：；]) "

Entry = str | tuple[tuple[str, str], ...]
"""Literal text, or pieces of it, each with the name of the slot that follows. The last may have none."""


@dataclass(frozen=True, slots=True)
class Patterns:
    """Named lists, whose entries may hold slots.

    `{noun}` is an entry of the list `noun`, `{Noun}` one with a capital, and `{1-99}` a number.
    """

    lists: dict[str, tuple[Entry, ...]]
    digits: str

    def make(self, rng: Random, what: str) -> str:
        """An entry of a list, with its slots filled."""
        entries = self.lists.get(what)
        if entries is None:
            if numbers := _RANGE.fullmatch(what):
                return in_digits(rng.randint(int(numbers[1]), int(numbers[2])), self.digits)
            if what == what.lower():
                raise unknown("sort of text", what, self.lists)
            return capitalised(self.make(rng, what.lower()))
        entry = entries[int(rng.random() * len(entries))]
        if isinstance(entry, str):
            return entry
        text = ""
        for literal, slot in entry:
            text += literal + self.make(rng, slot) if slot else literal
        return text

    def words(self, rng: Random, count: int, what: str) -> list[str]:
        """The words of as many entries of a list as give this count."""
        words: list[str] = []
        while len(words) < count:
            words += self.make(rng, what).split()
        return words


@dataclass(frozen=True, slots=True)
class Unspaced:
    """The patterns of Chinese or Japanese, in which a space parts words but is not set."""

    patterns: Patterns

    def make(self, rng: Random, what: str) -> str:
        return _glued(self.patterns.make(rng, what))

    def words(self, rng: Random, count: int, what: str) -> list[str]:
        return _glued(" ".join(self.patterns.words(rng, count, what))).split()


def _glued(text: str) -> str:
    return compiled(_SILENT_SPACE).sub(f"{GLUE} ", text)


def in_digits(number: int, ten_digits: str) -> str:
    """A number, written with these digits from zero to nine."""
    if ten_digits == digits:
        return str(number)
    return str(number).translate(str.maketrans(digits, ten_digits))


def parse_list(entries: str | Sequence[str]) -> tuple[Entry, ...]:
    """Reads a list, which is an array of entries or one string of single words."""
    return tuple(map(_parse_entry, entries.split() if isinstance(entries, str) else entries))


def _parse_entry(entry: str) -> Entry:
    parts = [part.replace("⦃", "{").replace("⦄", "}") for part in _SLOT.split(entry)]
    if len(parts) == 1:
        return parts[0]
    pieces = zip(parts[::2], [*parts[1::2], ""], strict=True)
    return tuple(piece for piece in pieces if any(piece))
