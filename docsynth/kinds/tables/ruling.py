"""Where a table's rules run. They follow the edges of its cells, and so never cross one that spans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from docsynth.geometry import Point
from docsynth.kinds.tables.grid import Grid

Border = Literal["none", "top", "level", "open", "boxed"]
"""No outer rule; one above; one above and one below; all but the one below; all four."""
_SIDES = {"none": "", "top": "t", "level": "tb", "open": "tlr", "boxed": "tlrb"}
_Edge = tuple[float, float, float]
"""Where it lies across its direction, and where it starts and ends."""


class Rule(NamedTuple):
    """A level or upright rule. The second stroke of a double one is below it or to its right."""

    start: Point
    end: Point
    weight: float
    double: bool = False


@dataclass(frozen=True, slots=True)
class Ruling:
    """Which rules a table has."""

    border: Border
    weight: float
    """Of the inner rules."""
    border_weight: float
    columns: bool = True
    under_head: bool = True
    within_head: bool = True
    rows: bool = False
    double_border: bool = False
    double_head: bool = False
    double_before: frozenset[int] = frozenset()
    """The columns that a double rule sets off from the one before."""


def rules_of(grid: Grid, ruling: Ruling, head_rows: int = 0) -> list[Rule]:
    """The rules of a finished table, whose first rows are its head."""
    places = grid.places()
    boxes = [grid.box_of(place) for place in places]
    rules = list(_border(grid, ruling))
    level = []
    upright = []
    doubled = set()
    rightwards = grid.strips[0].left <= grid.strips[-1].left
    for place, box in zip(places, boxes, strict=True):
        above = ruling.within_head if place.row < head_rows else ruling.under_head
        if place.row and (ruling.rows if place.row > head_rows else above):
            level.append((box.top, box.left, box.right))
        if place.column and ruling.columns:
            x = box.left if rightwards else box.right
            upright.append((x, box.top, box.bottom))
            if place.column in ruling.double_before:
                doubled.add(x)
    for y, left, right in joined_edges(level):
        double = ruling.double_head and y == grid.edges[head_rows]
        rules.append(Rule((left, y), (right, y), ruling.weight, double))
    rules += [Rule((x, top), (x, end), ruling.weight, x in doubled) for x, top, end in joined_edges(upright)]
    return rules


def _border(grid: Grid, ruling: Ruling) -> Iterator[Rule]:
    top_left, top_right, bottom_right, bottom_left = grid.box.corners
    sides = {
        "t": (top_left, top_right),
        "l": (top_left, bottom_left),
        "r": (top_right, bottom_right),
        "b": (bottom_left, bottom_right),
    }
    for side in _SIDES[ruling.border]:
        yield Rule(*sides[side], ruling.border_weight, ruling.double_border)


def joined_edges(edges: Iterable[_Edge]) -> Iterator[_Edge]:
    """Edges, each a position with a start and an end, with those that continue one another as one."""
    stretches: dict[float, list[list[float]]] = defaultdict(list)
    for at, start, end in sorted(edges):
        if stretches[at] and start - stretches[at][-1][1] < 1e-6:
            stretches[at][-1][1] = end
        else:
            stretches[at].append([start, end])
    for at, joined in stretches.items():
        yield from ((at, start, end) for start, end in joined)
