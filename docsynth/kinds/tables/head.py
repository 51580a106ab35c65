"""A table's head: a heading for each column, some of them turned, and others that span several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.tables.entries import fitted
from docsynth.kinds.tables.grid import Grid, Place
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import UPWARDS, Style, TextLine
from docsynth.layout.typesetting import shift, turn

_SPANS = weighted({2: 4, 3: 2, 4: 1, 6: 1})
_UPPER_TIER = (0.35, 0.6)  # of the height

# In ems
_NARROW = 4.5  # a column whose heading may be turned
_GROUPED = 13  # one that may share a heading
_WIDE = 16  # one that takes a phrase
_PADDING = 0.2
_MIDDLE = 0.3  # of the letters, above the baseline
_ROOM_FOR_TIERS = 3.6
_ROOM_TO_TURN = 4
_NUMBERS = 1.5


@dataclass(frozen=True, slots=True)
class Head:
    """How a head is set."""

    styles: Sequence[Style]
    """That of each heading's first line, and any others that its later lines may have."""
    height: float
    """In ems."""
    leading: float = 1.25
    capitals: bool = False
    spanning: float = 0.5
    """The chance that a narrow column shares a heading with the next ones."""
    turned: bool = False
    """Whether the headings of narrow columns read upwards."""
    numbered: bool = False
    """Whether a last row numbers the columns."""

    @property
    def em(self) -> float:
        return self.styles[0].size


def set_head(t: Typesetter, grid: Grid, head: Head) -> None:
    """Gives an empty grid its first rows."""
    height = head.height * head.em
    groups = list(_groups(t, grid.strips, head))
    if any(len(group) > 1 for group in groups):
        upper = height * t.between(_UPPER_TIER) * (0.6 if head.turned else 1)
        grid.add_row(upper)
        grid.add_row(height - upper)
    else:
        grid.add_row(height)
    for group in groups:
        if len(group) > 1:
            places = [Place(0, group[0], column_span=len(group)), *(Place(1, column) for column in group)]
        else:
            places = [Place(0, group[0], row_span=grid.rows)]
        for place in places:
            grid.put(place, _heading(t, grid.box_of(place), head))
    if head.numbered:
        row = grid.add_row(_NUMBERS * head.em)
        for column in range(len(grid.strips)):
            place = Place(row, column)
            grid.put(place, _stack(t, [t.language.number(column + 1)], grid.box_of(place), head))


def _groups(t: Typesetter, strips: Sequence[Box], head: Head) -> Iterator[range]:
    """The columns under each heading of the upper tier."""
    start = 0
    while start < len(strips):
        end = start + 1
        if start and head.height >= _ROOM_FOR_TIERS and t.chance(head.spanning):
            last = min(start + t.pick(_SPANS), len(strips))
            while end < last and max(strips[start].width, strips[end].width) < _GROUPED * head.em:
                end += 1
        yield range(start, end)
        start = end


def _heading(t: Typesetter, cell: Box, head: Head) -> list[TextLine]:
    x, y = cell.centre
    turned = head.turned and cell.width < _NARROW * head.em and cell.height > _ROOM_TO_TURN * head.em
    room = Box.centred(x, y, cell.height, cell.width) if turned else cell
    most = max(1, int((room.height / head.em - 2 * _PADDING) / head.leading))
    parts = [_wording(t, room.width / head.em) for _ in range(t.rng.randint(1, min(most, 3)))]
    if len(parts) == 3 and t.chance(0.6):
        parts[1] = t.text("joint")
    lines = _stack(t, parts, room, head) or _stack(t, [t.text("letter")], room, head)
    if turned:
        turn(lines, UPWARDS, x, y)
    return lines


def _wording(t: Typesetter, ems: float) -> str:
    if ems > _WIDE:
        return t.capitalised_text(t.pick(["phrase", "heading"]))
    return t.capitalised_text(t.pick(["term", "noun"] if ems > _NARROW else ["noun", "noun", "short"]))


def _stack(t: Typesetter, parts: Sequence[str], room: Box, head: Head) -> list[TextLine]:
    """A line for each part that fits, in the middle of the room."""
    room = room.inset(_PADDING * head.em, 0)
    lines: list[TextLine] = []
    for part in parts:
        style = t.pick(head.styles) if lines else head.styles[0]
        text = t.language.upper(part) if head.capitals and style is head.styles[0] else part
        y = len(lines) * head.leading * head.em
        if line := fitted(t, text, style, room.width).take(room.left, room.right, y, "centre", "text"):
            lines.append(line)
    if lines:
        shift(lines, 0, room.centre[1] + _MIDDLE * head.em - lines[-1].y / 2)
    return lines
