"""Plain text in reading order, in which a slide becomes an outline. It is only written."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import BinaryIO

from docsynth.formats.base import Entry, Format, Options
from docsynth.geometry import Box
from docsynth.page import Line, Page


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    file.write(text_of(page).encode())


def text_of(page: Page) -> str:
    blocks = [lines for region in page.regions if (lines := [line for line in region.lines if line.text])]
    parts: list[Iterable[str]] = []
    for label, alike in groupby(blocks, lambda lines: lines[0].label):
        if label == "bullet":  # a list's levels are often blocks of their own
            parts.append(_items([line for lines in alike for line in lines]))
        elif label == "title":
            parts += [["# " + " ".join(line.text for line in lines)] for lines in alike]
        else:
            parts += [[line.text for line in lines] for lines in alike]
    return "\n".join("".join(f"{row}\n" for row in rows) for rows in parts)


def _items(lines: list[Line]) -> Iterator[str]:
    """One row an item, indented by its level."""
    marked = any(line.marker for line in lines)
    boxes = [Box.around(line.polygon or line.baseline or [(0, 0)]) for line in lines]
    starts = [
        index
        for index, line in enumerate(lines)
        if not (index and marked and not line.marker and _runs_on(boxes[index - 1], boxes[index]))
    ]
    indents: list[float] = []
    for start, end in pairwise([*starts, len(lines)]):
        box = boxes[start]
        if box.top < boxes[start - 1].top:  # the next column
            indents = []
        indents = [*(left for left in indents if left < box.left - 0.5 * box.height), box.left]
        yield "  " * (len(indents) - 1) + "- " + " ".join(line.text for line in lines[start:end])


def _runs_on(above: Box, box: Box) -> bool:
    return above.top < box.top < above.bottom + box.height and box.left < above.right


FORMAT = Format(".txt", None, dump)
