"""Running text down columns and round whatever stands in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import Block, Span, Style, TextLine
from docsynth.layout.typesetting import Align, Galley

NARROWEST = 5  # body sizes; text does not run beside a picture in less room
_WORD = 2.5  # the width of a usual word and its space, in body sizes


@dataclass(slots=True)
class Obstacle:
    box: Box
    """With the space that text must keep from it."""
    blocks: list[Block] = field(default_factory=list)
    """Its regions, waiting for their turn in the reading order."""


class Flow:
    """A cursor that moves down each column in turn."""

    def __init__(self, c: Compositor, columns: Sequence[Box], obstacles: Sequence[Obstacle] = ()) -> None:
        self.c, self._columns, self.obstacles = c, list(columns), list(obstacles)
        self.column, self.y = columns[0], columns[0].top
        self.full = False
        self._stalls = 0

    @property
    def last_column(self) -> bool:
        return self.column is self._columns[-1]

    def room(self, height: float) -> Box | None:
        """The next free box of this height, beside or past any obstacle. None when the columns are full."""
        while not self.full:
            box = Box(self.column.left, self.y, self.column.right, self.y + height)
            if box.bottom > self.column.bottom:
                self._next_column()
                continue
            hits = [o.box for o in self.obstacles if o.box.overlaps(box)]
            for hit in hits:
                on_left = hit.left - box.left < box.right - hit.right
                box = (
                    box._replace(left=max(box.left, hit.right))
                    if on_left
                    else box._replace(right=min(box.right, hit.left))
                )
            if not hits or box.width >= NARROWEST * self.c.size:
                return box
            self.y = min(hit.bottom for hit in hits)
        return None

    def take(self, height: float) -> Box | None:
        """Like `room`, and moves on past it."""
        if box := self.room(height):
            self._release()
            self.y = box.bottom
        return box

    def left_in_column(self) -> float:
        """The free height from here down to the next obstacle or the column's foot."""
        below = self.column.below(self.y)
        return min([below.bottom, *(o.box.top for o in self.obstacles if o.box.overlaps(below))]) - self.y

    def paragraph(
        self,
        galley: Galley,
        label: str = "paragraph",
        align: Align = "justify",
        indent: float = 0.0,
        style: Style | None = None,
        taper: bool = False,
    ) -> None:
        """Set a galley, as one region for each unbroken stretch. A negative indent hangs.

        `style` is the type that sets the line distance, if not the body's; `taper` narrows each line.
        """
        c, style = self.c, style or self.c.style()
        rise, drop = (part * style.size for part in reach(style.face))
        pitch = (rise + drop) * (c.leaf.type.line_distance if label == "paragraph" else 1.08)
        lines: list[TextLine] = []
        count, expected = 0, None
        while galley and (box := self.room(rise + drop)):
            if (self.column, self.y) != expected:
                self.add(label, lines)
                self._release()
                lines = []
            left = box.left + (max(indent, 0) if not count else max(-indent, 0))
            right = box.right
            if galley.right_to_left:
                left, right, align = (
                    box.left,
                    right - (left - box.left),
                    "start" if align == "left" else align,
                )
            squeeze = min(box.width * 0.06 * count, box.width / 2 - 2.5 * c.size) * taper
            line = galley.take(left + squeeze, right - squeeze, box.top + rise, align, label)
            if line is None:
                break
            lines.append(line)
            count, self.y = count + 1, self.y + pitch
            expected = self.column, self.y
        self.add(label, lines)
        self.count(bool(count))

    def count(self, progress: bool) -> None:
        """Gives up once many tries in a row set nothing, as when the font cannot draw the text."""
        self._stalls = 0 if progress else self._stalls + 1
        self.full |= self._stalls > 20

    def add(self, label: str, lines: Sequence[TextLine]) -> None:
        self.c.add(label, lines, [obstacle.box for obstacle in self.obstacles])

    def finish(self) -> None:
        for obstacle in self.obstacles:
            self.c.layout.blocks += obstacle.blocks
            obstacle.blocks = []

    def running_text(self, lines: float) -> list[Span]:
        """About this many lines' worth of sentences, with a word set off here and there."""
        c, rng = self.c, self.c.rng
        lines = min(lines, sum(column.height for column in self._columns) / c.pitch)
        words = c.prose.words(rng, max(2, round(lines * self.column.width / (_WORD * c.size))))
        plain, spans, start = c.style(), [], 0
        for at in sorted(rng.sample(range(len(words)), int(len(words) * c.leaf.type.emphasis * 0.1))):
            if at >= start:
                end = at + rng.choice([1, 1, 2, 4])
                spaced = c.case.blackletter and c.leaf.era >= "1800"
                marked = c.style(tracking=0.16) if spaced else c.style(c.case.contrast)
                spans += [(" ".join([*words[start:at], ""]), plain), (" ".join([*words[at:end], ""]), marked)]
                start = end
        return [*spans, (" ".join(words[start:]), plain)]

    def _release(self) -> None:
        for obstacle in self.obstacles:
            box = obstacle.box
            if obstacle.blocks and (
                box.right <= self.column.left or box.overlaps(self.column.above(self.y + self.c.size))
            ):
                self.c.layout.blocks += obstacle.blocks
                obstacle.blocks = []

    def _next_column(self) -> None:
        self.full = self.last_column
        if not self.full:
            self.column = self._columns[self._columns.index(self.column) + 1]
            self.y = self.column.top


def divide(c: Compositor, area: Box, count: int | None = None) -> list[Box]:
    """The area in columns."""
    count = count or c.leaf.columns
    gap = min(c.leaf.column_gap * c.size, area.width / count * 0.3)
    return area.columns(count, gap)


def separate(c: Compositor, columns: Sequence[Box], obstacles: Sequence[Obstacle] = ()) -> None:
    """Rules between the columns, broken wherever something spans them."""
    for left, right in pairwise(columns if c.leaf.separators else ()):
        x, top = (left.right + right.left) / 2, max(left.top, right.top)
        for box in sorted(
            (o.box for o in obstacles if o.box.left < x < o.box.right), key=lambda box: box.top
        ):
            if box.top > top:
                c.rule((x, top), (x, box.top))
            top = max(top, box.bottom)
        if top < left.bottom:
            c.rule((x, top), (x, left.bottom))
