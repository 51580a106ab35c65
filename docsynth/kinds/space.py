"""Measuring out a page, whatever is on it."""

from collections.abc import Iterable
from typing import NamedTuple

from docsynth.geometry import Box
from docsynth.layout.elements import Layout

_ROOM_FOR_A_TERM = 5  # type sizes


def blank_page(aspect: float, narrowest: float) -> Layout:
    """A page 100 high, so that lengths are percentages. A very slim one keeps this width and grows taller."""
    width = max(100 * aspect, narrowest)
    return Layout(width, width / aspect)


def clamp(value: float, least: float, most: float) -> float:
    """The nearest value in a range."""
    return min(max(value, least), most)


def proportioned(box: Box, narrowest: float, widest: float, down: float = 0.5) -> Box:
    """As much of a box as has an aspect between these two, at this fraction of the spare height."""
    return box.fit(clamp(box.width / box.height, narrowest, widest), down=down)


class Column(NamedTuple):
    """A column of a table."""

    holds: str
    """The list of the language that its cells come from, or "count" if they number the rows."""
    width: float
    """The least that it needs, in type sizes."""
    figures: bool = False
    """Whether its cells stand flush right in every script."""

    @property
    def heading(self) -> str:
        """The list of the language that its heading comes from."""
        return "term" if self.width > _ROOM_FOR_A_TERM else "short"


def measure(columns: Iterable[Column]) -> float:
    """The least width that columns need, in type sizes."""
    return sum(column.width for column in columns)
