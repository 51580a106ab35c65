"""A language: how it is written, and where its words come from."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from string import digits
from typing import Any, Literal, Protocol

from docsynth.assets.text.patterns import Entry, Patterns, Unspaced, in_digits, parse_list
from docsynth.assets.text.spelling import Repertoire, Spelling, capitalised, in_capitals, spelling_of
from docsynth.assets.text.unicode import HAN, main_script, mostly_right_to_left, script_tag
from docsynth.bundled import bundled
from docsynth.errors import unknown
from docsynth.files import read_toml


class Prose(Protocol):
    """A source of words: a bundled file's patterns, or a user's corpus."""

    def make(self, rng: Random, what: str) -> str: ...

    def words(self, rng: Random, count: int, what: str) -> list[str]: ...


@dataclass(frozen=True, eq=False, slots=True)
class Language:
    """Text to set, and what a typesetter must know about it."""

    prose: Prose
    tag: str
    """Its BCP 47 tag, such as `de`, or `und-Arab` if only the script is known."""
    script: str
    """The ISO 15924 code of its script."""
    direction: Literal["ltr", "rtl"]
    digits: str
    """From zero to nine."""
    verbatim: bool = False
    """Whether its words keep their own case, spelling and punctuation, as a user's do."""

    @staticmethod
    def measured(prose: Prose, counts: Mapping[str, int]) -> "Language":
        """The language of a user's text, told from how often each character occurs in it."""
        script = main_script(counts)
        tag = script_tag(script, "".join(counts))
        direction: Literal["ltr", "rtl"] = "rtl" if mostly_right_to_left(counts) else "ltr"
        return Language(prose, tag, script, direction, _commonest_digits(counts), verbatim=True)

    @property
    def right_to_left(self) -> bool:
        return self.direction == "rtl"

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.script)

    def make(self, rng: Random, what: str) -> str:
        """A "sentence", "phrase", "heading", "term" or "word", or any other list of a bundled language."""
        return self.prose.make(rng, what)

    def words(self, rng: Random, count: int, what: str = "sentence") -> list[str]:
        """About `count` words of running text, to be joined with spaces and set."""
        return self.prose.words(rng, count, what)

    def number(self, number: int) -> str:
        """A number in its digits."""
        return in_digits(number, self.digits)

    def capitalise(self, text: str) -> str:
        """The text with a capital at its start, unless it is verbatim."""
        return text if self.verbatim else capitalised(text)

    def upper(self, text: str) -> str:
        """The text in capitals, unless it is verbatim."""
        return text if self.verbatim else in_capitals(text)

    def spell(self, text: str, characters: Repertoire) -> str:
        """The text as a printer who had only these characters would spell it, unless it is verbatim."""
        return text if self.verbatim else self.spelling.with_only(text, characters)

    def hyphenate(self, word: str) -> Iterator[tuple[str, str]]:
        """The ways to break a word, longest head first. A head ends with its hyphen."""
        return self.spelling.hyphenate(word)


@cache
def language(name: str) -> Language:
    """The bundled language that a file of templates/text states."""
    facts, lists = _read(name)
    patterns = Patterns(lists, facts["digits"])
    return Language(Unspaced(patterns) if facts["script"] == HAN else patterns, **facts)


@cache
def _read(name: str) -> tuple[dict[str, Any], dict[str, tuple[Entry, ...]]]:
    """A file's `language` table and its lists, over those of the files that it includes."""
    files = {path.stem: path for path in sorted(bundled("templates/text").glob("*.toml"))}
    if name not in files:
        raise unknown("bundled language", name, files)
    table = read_toml(files[name])
    facts: dict[str, Any] = {}
    lists: dict[str, tuple[Entry, ...]] = {}
    for included_facts, included_lists in map(_read, table.pop("include", [])):
        facts |= included_facts
        lists |= included_lists
    facts |= table.pop("language", {})
    lists |= {key: parse_list(entries) for key, entries in table.items()}
    return facts, lists


def _commonest_digits(counts: Mapping[str, int]) -> str:
    zeros = Counter[int]()  # Unicode keeps each set of digits together, from zero to nine
    for character, count in counts.items():
        if character.isdecimal():
            zeros[ord(character) - unicodedata.decimal(character)] += count
    if not zeros:
        return digits
    zero = max(sorted(zeros), key=zeros.__getitem__)
    return "".join(chr(zero + value) for value in range(10))
