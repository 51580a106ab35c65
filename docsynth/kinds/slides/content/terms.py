"""Short items in several columns. Their lines stand in rows, as a table's do, and yet they are lists."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.lists import add_list

_COLUMNS = (2, 4)
_LEAST_WIDTH = 11  # ems
_WORDS = (1, 3)
_ITEMS = (4, 9)
_SHORTER_LAST = (0, 2)  # items


def add_terms(c: Composer, box: Box) -> float:
    """Sets one list that runs on from column to column, and returns the bottom of the longest."""
    plain = replace(
        c.slide.list,
        words=c.randint(_WORDS),
        depth=1,
        marker="symbol",
        lead_ins=False,
        snippets=False,
        formulas=False,
    )
    c = replace(c, slide=replace(c.slide, list=plain))
    count = max(1, min(c.randint(_COLUMNS), int(box.width / (_LEAST_WIDTH * c.size))))
    items = c.randint(_ITEMS)
    lengths = [*[items] * (count - 1), items - c.randint(_SHORTER_LAST)]
    columns = c.columns(box, count, c.slide.gutter)
    return max(add_list(c, column, length) for column, length in zip(columns, lengths, strict=True))
