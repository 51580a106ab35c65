"""The text of a listing. It is made of whole snippets, so that no block is left open."""

import re
import textwrap

from docsynth.assets.text.language import language
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.parts import alike

_DIALECTS = {
    "c": ("c", "cpp", "java"),
    "script": ("javascript", "javascript", "go", "rust", "r", "lisp", "assembly", "graphql"),
    "shell": ("shell", "shell", "shell", "make"),
    "settings": ("json", "yaml", "yaml", "ini", "css"),
    "console": ("prompt", "terminal", "terminal", "trace"),
}
_TABS = weighted({2: 2, 4: 3})
_BLANK_LINE_CHANCE = 0.5  # between snippets
_MOST_REFUSED = 6  # snippets
_TAG = re.compile(r"</>|/>|<([\w.]+)")


def listing(c: Composer, wanted: int, rows: int, columns: int, folded: bool) -> list[str]:
    """About as many lines as are wanted, within so many rows and columns. Long ones may be `folded`."""
    decided = c.slide.code.language
    dialect = alike(c, "dialect").pick(_DIALECTS.get(decided, (decided,)))
    tab = " " * c.pick(_TABS)
    lines: list[str] = []
    refused = 0
    while len(lines) < wanted and refused < _MOST_REFUSED:
        snippet = _closed(language("code").make(c.rng, dialect)).replace("\t", tab).split("\n")
        if folded:
            snippet = [part for line in snippet for part in _folded(line, columns)]
        if lines and c.chance(_BLANK_LINE_CHANCE):
            snippet.insert(0, "")
        if len(lines) + len(snippet) <= rows and max(map(len, snippet)) <= columns:
            lines += snippet
        else:
            refused += 1
    return lines or [language("code").make(c.rng, "call")]


def _folded(line: str, columns: int) -> list[str]:
    return textwrap.wrap(line, columns, break_long_words=False, break_on_hyphens=False) or [""]


def _closed(text: str) -> str:
    """The text with each `</>` named after the tag that it closes."""
    if "</>" not in text:
        return text
    opened = []

    def name(tag: re.Match[str]) -> str:
        if tag[1]:
            opened.append(tag[1])
            return tag[0]
        closed = opened.pop()
        return f"</{closed}>" if tag[0] == "</>" else tag[0]

    return _TAG.sub(name, text)
