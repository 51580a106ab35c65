"""Plain text in reading order, in which a slide becomes an outline. It is only written."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import BinaryIO

from docsynth.formats.common import losses
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.outline import items_of
from docsynth.labels import BULLET, TITLE, label_of
from docsynth.page import Line, Page


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    file.write(text_of(page).encode())


def text_of(page: Page) -> str:
    """The page's text, with an empty line between its blocks."""
    transcribed = ([line for line in region.lines if line.text] for region in page.regions)
    blocks = [lines for lines in transcribed if lines]
    blocks = _with_initials_joined(blocks)
    parts: list[Iterable[str]] = []
    for label, alike in groupby(blocks, lambda lines: lines[0].label):
        if label == BULLET:  # a list's levels are often blocks of their own
            items = items_of([line for lines in alike for line in lines])
            parts.append([f"{'  ' * item.level}- {item.text}" for item in items])
        elif label == TITLE:
            parts += [["# " + " ".join(line.text for line in lines)] for lines in alike]
        else:
            parts += [[line.text for line in lines] for lines in alike]
    return "\n".join("".join(f"{row}\n" for row in rows) for rows in parts)


def _with_initials_joined(blocks: list[list[Line]]) -> list[list[Line]]:
    """The blocks, with each initial at the start of the word that it opens."""
    joined: list[list[Line]] = []
    for first, *rest in blocks:
        if joined and label_of(joined[-1][0].label).content == "initial":
            first = replace(first, text=joined.pop()[0].text + first.text)
        joined.append([first, *rest])
    return joined


def _losses(page: Page, options: Options) -> Counter[str]:
    return losses.counted("lines without a text left out", sum(not line.text for line in page.lines))


FORMAT = Format(".txt", None, dump, holds="text", losses=_losses)
