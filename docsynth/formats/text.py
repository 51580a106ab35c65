"""Plain text in reading order, line for line, in which a slide becomes an outline. It is only written."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import groupby
from typing import BinaryIO

from docsynth.formats.common import losses
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.initials import is_initial
from docsynth.formats.common.passages import HYPHEN, Passage, passages_of, read_on
from docsynth.formats.common.spacing import is_cjk
from docsynth.formats.common.upright import seen_from
from docsynth.formats.outline import items_of
from docsynth.labels import BULLET, TITLE
from docsynth.page import NO_CELL, Line, Page

_SAME_ROW = 1  # x-heights by which the baselines of one row of a table may differ


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    file.write(text_of(page).encode())


def text_of(page: Page) -> str:
    """The page's text, with an empty line between its blocks. What is no part of it stands in brackets."""
    return written(read_on(passages_of(page)), lambda passage: [line.text for line in passage.lines])


def written(passages: Iterable[Passage], rows_of: Callable[[Passage], list[str]]) -> str:
    """The passages as text. `rows_of` breaks those that are neither tables, asides, titles nor lists."""
    parts: list[list[str]] = []
    for sort, alike in groupby(passages, _sort_of):
        if sort == "aside":
            parts.append([f"[{joined(passage.lines)}]" for passage in alike])
        elif sort == "table":
            parts += map(_table_rows, alike)
        elif sort == BULLET:  # a list's levels are often blocks of their own
            items = items_of([line for passage in alike for line in passage.lines])
            parts.append([f"{'  ' * item.level}{item.marker or '-'} {item.text}" for item in items])
        elif sort == TITLE:
            parts += [["# " + " ".join(line.text for line in passage.lines)] for passage in alike]
        else:
            parts += map(rows_of, alike)
    return "\n".join("".join(f"{row}\n" for row in rows) for rows in parts)


def joined(lines: Iterable[Line]) -> str:
    """The lines as one, in which divided words are whole. A capital after a hyphen keeps it."""

    def join(text: str, more: str) -> str:
        if HYPHEN.search(text[-2:]):
            is_compound = more[0].isdigit() or (more[0].isupper() and text[-2].islower())
            return text + more if is_compound else text[:-1] + more
        is_unspaced = not text or (is_cjk(text[-1]) and is_cjk(more[0]))
        return text + more if is_unspaced else f"{text} {more}"

    return reduce(join, (" ".join(line.text.split()) for line in lines), "")


def _sort_of(passage: Passage) -> str:
    return passage.kind if passage.kind in ("aside", "table") else passage.blocks[0][0].label


def _table_rows(table: Passage) -> list[str]:
    """A row for each of the table's, with a tab between its cells. Lines outside any cell follow."""
    by_place = defaultdict(list)
    for line in table.lines:
        if line.cell != NO_CELL:
            cell = table.cells[line.cell]
            by_place[cell.row, cell.column].append(line)
    rows = sorted({row for row, _ in by_place})
    columns = sorted({cell.column for cell in table.cells})
    grid = [[joined(by_place[row, column]) for column in columns] for row in rows]
    return [
        "\t".join(row) for row in grid + _side_by_side(line for line in table.lines if line.cell == NO_CELL)
    ]


def _side_by_side(lines: Iterable[Line]) -> list[list[str]]:
    """The texts of each run of lines that stand level."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and line.baseline and abs(seen_from(rows[-1][-1], line.baseline).centre[1]) < _SAME_ROW:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [[line.text for line in row] for row in rows]


def _losses(page: Page, options: Options) -> Counter[str]:
    lost = losses.counted("lines without a text left out", sum(not line.text for line in page.lines))
    unread = sum(is_initial(region) and not region.lines for region in page.regions)
    return lost + losses.counted("initials without a letter left out", unread)


FORMAT = Format(".txt", None, dump, holds="text", needs_size=False, losses=_losses)
