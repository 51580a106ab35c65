"""Words to set: made from a bundled language's patterns, or taken from a user's corpus."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import Protocol

from docsynth.bundled import bundled
from docsynth.errors import DocsynthError
from docsynth.files import find_files, read_text, read_toml

_SLOT = re.compile(r"\{([^}]+)\}")
_RANGE = re.compile(r"(\d+)-(\d+)")
_LIST_MARKER = re.compile(r"\W+|\(?\w{1,2}[.)]")


class Prose(Protocol):
    def make(self, rng: Random, what: str) -> str:
        """A "sentence", "phrase", "heading" or "term", or any other list of the language."""

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        """About this many words of running text."""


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
            if what.islower():
                raise KeyError(what)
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
    table = read_toml(bundled(f"templates/text/{name}.toml"))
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


_LENGTHS = {"sentence": (6, 18), "phrase": (2, 7), "heading": (2, 5), "term": (1, 2), "word": (1, 1)}


@dataclass(frozen=True, slots=True)
class Corpus:
    """A user's text files, used in runs of consecutive words."""

    paths: tuple[Path, ...]

    @staticmethod
    def find(paths: Sequence[Path]) -> "Corpus":
        corpus = Corpus(tuple(find_files(paths, (".txt", ".md", ".text"))))
        if not corpus.all_words:
            raise DocsynthError(f"no text in {', '.join(map(str, paths))}")
        return corpus

    @property
    def all_words(self) -> list[str]:
        return _read_words(self.paths)

    def characters(self) -> Counter[str]:
        """How often each character occurs, in a sample from all over the corpus."""
        words = self.all_words
        return Counter("".join(words[:: len(words) // 200_000 + 1]))

    def make(self, rng: Random, what: str) -> str:
        return " ".join(self.words(rng, rng.randint(*_LENGTHS.get(what, (1, 3)))))

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        words = self.all_words
        start = rng.randrange(len(words))
        # A text that began with "-" or "2." would look like a list item without being labelled as one.
        start += next((i for i in range(8) if not _LIST_MARKER.fullmatch(words[(start + i) % len(words)])), 0)
        return [words[(start + i) % len(words)] for i in range(count)]


@lru_cache(maxsize=2)
def _read_words(paths: tuple[Path, ...]) -> list[str]:
    invisible = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff\x1a"))
    texts = (unicodedata.normalize("NFC", read_text(path).translate(invisible)) for path in paths)
    return [word for text in texts for word in text.split()]
