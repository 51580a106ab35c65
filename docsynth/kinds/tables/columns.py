"""What a table's columns hold, and how wide they must be."""

from collections.abc import Iterable
from typing import NamedTuple


class Column(NamedTuple):
    """A column of a table."""

    holds: str
    """The list of the language that its cells come from, or "count" if they number the rows."""
    width: float
    """The least that it needs, in type sizes."""
    figures: bool = False
    """Whether its cells stand flush right in every script."""


def measure(columns: Iterable[Column]) -> float:
    """The least width that columns need, in type sizes."""
    return sum(column.width for column in columns)
