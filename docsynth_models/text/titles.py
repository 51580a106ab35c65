"""What the type of a PDF tells of its titles: where one ends, and which it is if the model has found none."""

from dataclasses import replace
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.labels import TITLE
from docsynth.page import Line
from docsynth_models.text.rows import Row

# In heights of type:
_LEADING = 0.35  # the most between two lines of one title
_ALIGNED = 0.3
_SAME_SIZE = 0.02

_LARGER = 1.15  # times the size of all other type
_MOST_LINES = 3
_SMALL_PRINT = 0.5  # of a title's size: what may stand above it


def with_whole_titles(lines: list[Line], rows: list[Row], found: list[Line]) -> list[Line]:
    """The lines of these rows, with each block of like type labelled as a title if one of its lines is."""
    blocks = [[0]]
    for index, (above, below) in enumerate(pairwise(rows), 1):
        if not lines[index].marker and _are_one_block(above, below):
            blocks[-1].append(index)
        else:
            blocks.append([index])
    blocks = [block for block in blocks if not lines[block[0]].marker]
    titles = {i for block in blocks if any(lines[i].label == TITLE for i in block) for i in block}
    if not any(line.label == TITLE for line in found):
        titles = {i for block in blocks if _heads_the_rest(block, lines, rows) for i in block}
    return [replace(line, label=TITLE) if index in titles else line for index, line in enumerate(lines)]


def _size(row: Row) -> float:
    return max(placed.word.cell.height for placed in row)


def _are_one_block(above: Row, below: Row) -> bool:
    last, first = above[-1].word, below[0].word
    size = first.cell.height
    if last.font != first.font or abs(last.cell.height - size) > _SAME_SIZE * size:
        return False
    a, b = (Box.union(placed.word.cell for placed in row) for row in (above, below))
    shift = min(abs(a.left - b.left), abs(a.centre[0] - b.centre[0]), abs(a.right - b.right))
    return a.centre[1] < b.top < a.bottom + _LEADING * size and shift < _ALIGNED * size


def _heads_the_rest(block: list[int], lines: list[Line], rows: list[Row]) -> bool:
    """Whether it is a few words in the largest type, with more text below it and only small print above."""
    if len(block) > _MOST_LINES or len(block) == len(rows) or not any(map(str.isalpha, lines[block[0]].text)):
        return False
    size, top = _size(rows[block[0]]), rows[block[0]][0].word.cell.top
    return all(
        _size(row) < (_SMALL_PRINT if row[0].word.cell.bottom < top else 1 / _LARGER) * size
        for index, row in enumerate(rows)
        if index not in block
    )
