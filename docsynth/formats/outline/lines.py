"""Where a slide's lines stand to each other, and what they say together."""

import re
import unicodedata
from collections.abc import Iterable

from docsynth.formats.common.spacing import is_cjk
from docsynth.formats.outline.slides import UNREAD
from docsynth.geometry import Box
from docsynth.page import Line

_ALIKE = 1.9  # the most by which the ink of two lines in one type differs in height
_TAB = 4  # line heights
_TELLING_SIGNS = frozenset("+\N{BALLOT X}\N{HEAVY BALLOT X}")
_SYMBOL_FONT_BULLET = re.compile("[a-zØü]")  # as the bullets of Wingdings come out of a PDF


def box_of(line: Line) -> Box:
    return Box.around(line.outline)


def is_below(line: Line, other: Line, gap: float = 1.0) -> bool:
    """Whether it stands right under the other, at most `gap` line heights away."""
    box, above = box_of(line), box_of(other)
    reach = gap * max(box.height, above.height)
    in_line = box.left < above.right and above.left < box.right
    return in_line and above.centre[1] < box.top < above.bottom + reach


def is_beside(line: Line, other: Line) -> bool:
    """Whether it goes on in the other's row, as after a tab."""
    box, before = box_of(line), box_of(other)
    gap = max(box.left - before.right, before.left - box.right)
    return before.top < box.centre[1] < before.bottom and gap < _TAB * before.height


def are_alike(line: Line, other: Line) -> bool:
    """Whether the two may be of one size of type."""
    low, high = sorted([box_of(line).height, box_of(other).height])
    return high <= _ALIKE * low


def telling_marker(line: Line) -> str:
    """Its marker, if that says more than a bullet does, as `2.` and `Q:` do."""
    marker = line.marker_text
    has_letters = any(unicodedata.category(character)[0] in "LN" for character in marker)
    is_telling = marker in _TELLING_SIGNS or (has_letters and not _SYMBOL_FONT_BULLET.fullmatch(marker))
    return marker if is_telling else ""


def text_of(line: Line) -> str:
    """Its text, or the mark in its place."""
    return " ".join(line.text.split()) or UNREAD


def joined(lines: Iterable[Line]) -> str:
    """The lines as one text, with their telling markers."""
    return run_together(f"{telling_marker(line)} {text_of(line)}".lstrip() for line in lines)


def run_together(texts: Iterable[str]) -> str:
    """A break at a hyphen, or in Chinese or Japanese, stands for no space. One mark does for several."""
    whole = ""
    for text in texts:
        if text == UNREAD and whole.endswith(UNREAD):
            continue
        unspaced = not whole or re.search(r"\w-$", whole[-2:]) or (is_cjk(whole[-1]) and is_cjk(text[0]))
        whole += text if unspaced else f" {text}"
    return whole
