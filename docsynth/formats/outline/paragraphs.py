"""Lines joined into paragraphs and list items, and nested by their indents."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from docsynth.formats.common.passages import ends_sentence
from docsynth.formats.common.spacing import is_cjk
from docsynth.formats.outline.lines import (
    are_alike,
    box_of,
    is_below,
    is_beside,
    run_together,
    telling_marker,
    text_of,
)
from docsynth.formats.outline.slides import Item
from docsynth.geometry import Box
from docsynth.labels import BULLET
from docsynth.page import Line

# In line heights:
_SAME_INDENT = 0.5
_LONGEST_INDENT = 5
_HANGING = 2.5  # an item's further lines may start under its marker
_LOOSEST = 2  # between a line that is known to be wrapped and the one above

_WRAPS = 4  # words; a shorter line above another is a label, unless its sentence goes on
_NUMBER = re.compile(r"\(?(\d+|[a-z]|[ivx]+)[.)]|\d+", re.IGNORECASE)
_LEADING_BULLET = re.compile(r"^[•◦▪■●○·‣➢]\s*(?=\S)|^[-\N{EN DASH}\N{EM DASH}*»]\s+(?=\S)")


def items_of(lines: list[Line]) -> Iterator[Item]:
    """Joins lines into paragraphs and list items, and nests them."""
    knows_wrapping = any(line.wrapped for line in lines)
    return nested(paragraphs_of(lines, lambda line: knows_wrapping))


def paragraphs_of(lines: list[Line], is_known: Callable[[Line], bool]) -> list[list[Line]]:
    """The lines of each paragraph or list item. `is_known` tells whether a line's `wrapped` was ever set."""
    marked = any(line.marker for line in lines)  # if none is, each line of a list may be an item
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and _runs_on(paragraphs[-1], line, marked, is_known(line)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def nested(paragraphs: list[list[Line]]) -> Iterator[Item]:
    """An item for each paragraph."""
    parents: list[Line] = []  # the first lines of the items that are still open
    for paragraph in paragraphs:
        first = paragraph[0]
        if parents and _starts_column(first, parents[-1]):
            parents = []
        if first.marker or first.label == BULLET:
            parents = [parent for parent in parents if _indent(first, parent) > _SAME_INDENT]
            yield _list_item(paragraph, len(parents))
            parents.append(first)
        else:
            parents = [parent for parent in parents if _indent(first, parent) > -_SAME_INDENT]
            yield Item(run_together(map(text_of, paragraph)), len(parents))


def _list_item(lines: list[Line], level: int) -> Item:
    text = run_together(map(text_of, lines))
    if not lines[0].marker_text:  # OCR may have read the bullet with the line
        text = _LEADING_BULLET.sub("", text)
    marker = telling_marker(lines[0])
    if _NUMBER.fullmatch(marker):
        return Item(text, level, marker)
    return Item(f"{marker} {text}".lstrip(), level, "-")


def _starts_column(line: Line, before: Line) -> bool:
    return box_of(line).top < box_of(before).centre[1] or _indent(line, before) > _LONGEST_INDENT


def _indent(line: Line, other: Line) -> float:
    """How many line heights further in it starts. An opening bracket moves the text, but not its marker."""
    leftwards = "rtl" in (line.direction, other.direction)

    def as_read(box: Box) -> Box:
        return box.mirrored() if leftwards else box

    shift = as_read(box_of(line)).left - as_read(box_of(other)).left
    if line.marker and other.marker:
        shift = min(shift, as_read(Box.around(line.marker)).right - as_read(Box.around(other.marker)).right)
    return shift / max(box_of(line).height, 1)


def _runs_on(paragraph: list[Line], line: Line, marked: bool, is_known: bool) -> bool:
    """Whether the line continues the paragraph."""
    last = paragraph[-1]
    if line.marker:
        return False
    if line.wrapped and (is_beside(line, last) or any(is_below(line, up, _LOOSEST) for up in paragraph)):
        return True
    if is_known and not line.text:
        return False
    if line.label == BULLET:
        in_item = bool(paragraph[0].marker) and (_hangs(line, paragraph) or is_beside(line, last))
        if in_item or marked or not is_known:
            return in_item
    if not (line.text and last.text and is_below(line, last) and _was_full(paragraph, line)):
        return False
    if unicodedata.category(line.text[0]) == "So":  # an emoji, which begins a point
        return False
    words = len(last.text.split())
    is_prose = words >= _WRAPS or (is_cjk(line.text[0]) and len(last.text) >= 2 * _WRAPS)
    if line.label == BULLET or ends_sentence(last):
        return is_prose and not is_known
    if line.text[0].islower() and words > 1:
        return True
    return is_prose and (not is_known or is_cjk(line.text[0]))


def _hangs(line: Line, item: list[Line]) -> bool:
    """Whether it stands under a list item as its next line would."""
    is_aligned = abs(_indent(line, item[0])) < _HANGING
    return is_aligned and is_below(line, item[-1])


def _was_full(paragraph: list[Line], line: Line) -> bool:
    """Whether the line is set like the one above it, on which its first word would not have fitted."""
    above, box = box_of(paragraph[-1]), box_of(line)
    height = max(above.height, box.height)
    shifts = box.left - above.left, box.centre[0] - above.centre[0], box.right - above.right
    if min(map(abs, shifts)) >= _SAME_INDENT * height or not are_alike(line, paragraph[-1]):
        return False
    word = Box.around(line.words[0].polygon).width if line.words else 0
    return above.width + height + word > max(box_of(each).width for each in (*paragraph, line))
