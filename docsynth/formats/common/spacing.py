"""Where text has spaces."""

from unicodedata import east_asian_width

import regex

_HANGUL = regex.compile(r"\p{Script=Hangul}")


def is_cjk(character: str) -> bool:
    """Whether it is of Chinese or Japanese, whose words have no spaces between them. Korean's do."""
    return bool(character) and east_asian_width(character) in ("W", "F") and not _HANGUL.match(character)
