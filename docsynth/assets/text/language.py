"""Words to set, made from a bundled language's patterns."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Protocol

from docsynth.bundled import bundled
from docsynth.errors import unknown
from docsynth.files import read_toml

_SLOT = re.compile(r"\{([^}]+)\}")
_RANGE = re.compile(r"(\d+)-(\d+)")


class Prose(Protocol):
    def make(self, rng: Random, what: str) -> str:
        """A "sentence", "phrase", "heading" or "term", or any other list of the language."""

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        """About this many words of running text, to be joined with spaces and set."""


Pattern = tuple[str, ...]
"""Literal text and slot names, alternating."""


@dataclass(frozen=True, slots=True)
class Language:
    """A file of templates/text: named lists, whose entries may hold slots.

    `{noun}` is an entry of the list `noun`, `{Noun}` one with a capital, and `{1-99}` a number.
    """

    lists: dict[str, tuple[str | Pattern, ...]]

    def make(self, rng: Random, what: str) -> str:
        entries = self.lists.get(what)
        if entries is None:
            if numbers := _RANGE.fullmatch(what):
                return str(rng.randint(int(numbers[1]), int(numbers[2])))
            if what == what.lower():
                raise unknown("sort of text", what, self.lists)
            return capitalised(self.make(rng, what.lower()))
        entry = entries[int(rng.random() * len(entries))]
        if isinstance(entry, str):
            return entry
        parts = list(entry)
        parts[1::2] = [self.make(rng, slot) for slot in entry[1::2]]
        return "".join(parts)

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        words: list[str] = []
        while len(words) < count:
            words += self.make(rng, what).split()
        return words


@cache
def language(name: str) -> Language:
    """A list is an array of entries, or one string of single words. `include` names files to build on."""
    files = {path.stem: path for path in sorted(bundled("templates/text").glob("*.toml"))}
    if name not in files:
        raise unknown("bundled language", name, files)
    table = read_toml(files[name])
    lists = {k: v for other in table.pop("include", []) for k, v in language(other).lists.items()}
    for key, entries in table.items():
        entries = entries.split() if isinstance(entries, str) else entries
        lists[key] = tuple(_parse(entry) for entry in entries)
    return Language(lists)


def _parse(entry: str) -> str | Pattern:
    parts = [part.replace("⦃", "{").replace("⦄", "}") for part in _SLOT.split(entry)]
    return parts[0] if len(parts) == 1 else tuple(parts)


def capitalised(text: str) -> str:
    rest = text.lstrip("¿¡“„")
    return text.removesuffix(rest) + rest[:1].upper() + rest[1:]
