"""The tags that the reader and the writer agree on."""

from typing import NamedTuple


class Tag(NamedTuple):
    """An entry of `Tags`. One without a kind names the class of a block or a line."""

    kind: str
    label: str


# What ALTO has no attribute for is said by tags of these kinds.
PARENT = "parent"
PART_OF = "part-of"
CELL_PLACE = "cell"
HANDWRITTEN = Tag("production", "handwritten")
ESTIMATED = Tag("baseline", "estimated")
