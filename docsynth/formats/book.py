"""A whole book as one text, in which a paragraph is one line and runs on over pages. It is only written."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import BinaryIO

from docsynth.formats import text
from docsynth.formats.common.format import Entry, Options
from docsynth.formats.common.passages import HYPHEN, Passage, ends_sentence, full_lines, passages_of, read_on
from docsynth.formats.common.upright import seen_from
from docsynth.page import Line, Page

_PROSE = 0.6  # the least fraction of a block's lines that run on; verse and lists have fewer
# In x-heights:
_SHORT = 3  # by which a paragraph's last line falls short
_INDENT = 1.3


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    file.write(book_of(page for _, page in entries).encode())


def book_of(pages: Iterable[Page]) -> str:
    """The text of these pages. What is no part of it stands in brackets between its paragraphs."""
    paragraphs = (part for page in pages for passage in passages_of(page) for part in _paragraphs(passage))
    return text.written(read_on(paragraphs), _reflowed)


def _paragraphs(passage: Passage) -> Iterator[Passage]:
    """The paragraphs of a block, which may be a whole column."""
    lines = passage.lines
    start = 0
    if passage.kind == "paragraph" and _is_prose(lines):
        for end in range(1, len(lines)):
            if _ends_paragraph(lines[end - 1], lines[end]):
                yield replace(passage, blocks=(lines[start:end],))
                start = end
    yield replace(passage, blocks=(lines[start:],))


def _ends_paragraph(line: Line, following: Line) -> bool:
    if not (ends_sentence(line) and line.baseline and following.baseline):
        return False
    own, next_ = seen_from(line, line.baseline), seen_from(line, following.baseline)
    is_marked = next_.right - own.right > _SHORT or next_.left > _INDENT
    return is_marked and not following.text[0].islower()


def _is_prose(block: list[Line]) -> bool:
    """Whether most lines are broken only for want of room."""
    breaks = zip(block, block[1:], full_lines(block), strict=False)
    run_on = [
        is_full or bool(HYPHEN.search(line.text)) or (following.text[0].islower() and line.text[-1].isalpha())
        for line, following, is_full in breaks
    ]
    return fmean(run_on or [True]) >= _PROSE


def _reflowed(passage: Passage) -> list[str]:
    """Prose as one row. Verse and lists keep their lines."""
    if _is_prose(max(passage.blocks, key=len)):
        return [text.joined(passage.lines)]
    return [line.text for line in passage.lines]


FORMAT = replace(text.FORMAT, dump=dump, per_document=True, folder_document="book")
