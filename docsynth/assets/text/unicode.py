"""What Unicode says about text: its scripts, its direction, and where its lines may break.

Latin text needs none of it, so each library is imported when it is first called for.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING
from unicodedata import bidirectional, category

if TYPE_CHECKING:
    import regex

COMMON = "Zyyy"
"""The script of digits, punctuation and symbols."""
LATIN = "Latn"
HAN = "Hani"
"""With the kana, which share its fonts and its lines."""
UNDETERMINED = "und"
"""The BCP 47 tag of an unknown language."""
GLUE = "\u200b"
"""Ends a word of a script without spaces. The space after it is neither set nor labelled."""

BEYOND_LATIN = re.compile("[^\0-\u02af\u0300-\u036f\u2010-\u2027\u20ac\u2190-\u2bff\u2e17\ue000-\uf8ff]")
"""A shortcut: where it finds nothing, there are only Latin letters, their marks, signs and ornaments."""


@dataclass(frozen=True)
class Characters:
    """The characters that have some Unicode properties, none of them Latin."""

    pattern: str
    """A set, as version 1 of the `regex` package writes it."""

    def search(self, text: str) -> bool:
        """Whether the text has any of them."""
        if text.isascii() or not BEYOND_LATIN.search(text):
            return False
        return bool(self._compiled.search(text))

    @cached_property
    def _compiled(self) -> "regex.Pattern[str]":
        return compiled(self.pattern)


@cache
def compiled(pattern: str) -> "regex.Pattern[str]":
    """A pattern that may name Unicode properties."""
    import regex

    return regex.compile(pattern, regex.VERSION1)


UNSPACED = Characters(
    r"[[\p{Line_Break=SA}\p{Tibetan}\p{East_Asian_Width=W}\p{East_Asian_Width=F}\p{Katakana}]"
    r"--[\p{Hangul}\p{Emoji}]]"
)
"""Of scripts that put no spaces between words, such as Thai, Khmer, Chinese and Japanese."""
JOINED = Characters(
    r"[[\p{Arabic}\p{Joining_Type=D}\p{Joining_Type=R}"
    r"\p{Indic_Syllabic_Category=Consonant}\p{Indic_Syllabic_Category=Vowel_Independent}]--[\p{Thai}\p{Lao}]]"
)
"""Of scripts whose letters join or stack, such as Arabic and Devanagari, and so take no letter-spacing."""
BIDIRECTIONAL = Characters(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}\p{Bidi_Control}]")
"""Those that may run from the right, or make others do so."""
NOT_PLAIN = Characters(f"[{GLUE}{BIDIRECTIONAL.pattern}{JOINED.pattern}{UNSPACED.pattern}]")
"""Those that cannot be set from left to right, a word between two spaces at a time."""
_KANA = Characters(r"[\p{Hiragana}\p{Katakana}]")
_MERGED = {"Hira": HAN, "Kana": HAN, "Bopo": HAN, "Zinh": COMMON, "Zzzz": COMMON}


@cache
def script(character: str) -> str:
    """The ISO 15924 code of a character's script."""
    from fontTools import unicodedata

    code = str(unicodedata.script(character))
    if code == COMMON and not character.isascii() and unicodedata.script_extension(character) & {"Hira"}:
        return HAN if UNSPACED.search(character) else COMMON
    return _MERGED.get(code, code)


def script_of(text: str) -> str:
    """The script of a text's first letter."""
    return next((code for code in map(script, text) if code != COMMON), COMMON)


def main_script(counts: Mapping[str, int]) -> str:
    """The script that has most of these letters."""
    scripts = Counter[str]()
    for character, count in counts.items():
        if character.isalpha() and script(character) != COMMON:
            scripts[script(character)] += count
    return max(sorted(scripts), key=scripts.__getitem__, default=COMMON)


def script_tag(code: str, text: str) -> str:
    """The BCP 47 tag of a text in this script whose language is unknown."""
    if code == COMMON:
        return UNDETERMINED
    if code == HAN and _KANA.search(text):
        code = "Jpan"
    return f"{UNDETERMINED}-{code}"


def script_name(code: str) -> str:
    """The English name of a script."""
    from fontTools import unicodedata

    return str(unicodedata.script_name(code))


def is_mark(character: str) -> bool:
    """Whether a character is a combining mark."""
    return category(character).startswith("M")


def is_invisible(character: str) -> bool:
    """Whether a character only steers how others are drawn, as joiners and variation selectors do."""
    if category(character) not in ("Cf", "Mn"):
        return False
    return bool(compiled(r"\p{Default_Ignorable_Code_Point}").match(character))


def unbreakable(word: str, language: str = "") -> Iterable[str]:
    """Cuts a text without spaces wherever a line of this language may break."""
    if not UNSPACED.search(word):
        return (word,)
    from icu4py.breakers import LineBreaker

    return LineBreaker(word, language or UNDETERMINED)


def is_right_to_left(text: str) -> bool:
    """Whether a text reads from the right. A passage of Arabic that opens with a Latin word does."""
    return BIDIRECTIONAL.search(text) and mostly_right_to_left(Counter(text))


def mostly_right_to_left(counts: Mapping[str, int]) -> bool:
    """Whether a text with these characters reads from the right."""
    classes = Counter[str]()
    for character, count in counts.items():
        classes[bidirectional(character)] += count
    leftwards = classes["R"] + classes["AL"]
    return leftwards > 0 and 3 * leftwards >= 2 * classes["L"]  # those scripts omit vowels
