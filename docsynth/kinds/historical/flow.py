"""Running text down columns and round whatever stands in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Block, Span, Style, TextLine
from docsynth.layout.galley import Align, Galley

NARROWEST = 5
"""In sizes. Text neither runs beside a picture nor tapers in less room."""
OTHER_LINE_DISTANCE = 1.08
"""In sizes. That of headings and notes, whatever the body's is."""
_WORD = 2.5  # the width of a usual word and its space, in sizes
_WIDEST_GAP = 0.3  # of a column with its gap
_TAPER = 0.06  # the fraction of the measure that each line loses on either side
_MARKED_WORDS = weighted({1: 2, 2: 1, 4: 1})
_MARKED_TRACKING = 0.16  # ems
_MOST_STALLS = 20


@dataclass(slots=True)
class Obstacle:
    """Something that text runs round."""

    box: Box
    """With the space that text must keep from it."""
    blocks: list[Block] = field(default_factory=list)
    """Its regions, waiting for their turn in the reading order."""


class Flow:
    """A cursor that moves down each column in turn."""

    def __init__(self, c: Compositor, columns: Sequence[Box], obstacles: Sequence[Obstacle] = ()) -> None:
        self.c = c
        self._columns = list(columns)
        self.obstacles = list(obstacles)
        self.column = columns[0]
        self.y = columns[0].top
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
            hits = [obstacle.box for obstacle in self.obstacles if obstacle.box.overlaps(box)]
            for hit in hits:
                if hit.left - box.left < box.right - hit.right:
                    box = box._replace(left=max(box.left, hit.right))
                else:
                    box = box._replace(right=min(box.right, hit.left))
            if not hits or box.width >= NARROWEST * self.c.size:
                return box
            self.y = min(hit.bottom for hit in hits)
        return None

    def take(self, height: float) -> Box | None:
        """Takes the box that `room` gives, and moves on past it."""
        if box := self.room(height):
            self.release()
            self.y = box.bottom
        return box

    def left_in_column(self) -> float:
        """The free height from here down to the next obstacle or the column's foot."""
        below = self.column.below(self.y)
        tops = [obstacle.box.top for obstacle in self.obstacles if obstacle.box.overlaps(below)]
        return min([below.bottom, *tops]) - self.y

    def paragraph(
        self,
        galley: Galley,
        label: str = "paragraph",
        align: Align = "justify",
        indent: float = 0.0,
        style: Style | None = None,
        taper: bool = False,
    ) -> None:
        """Sets a galley as a paragraph of its own. `Passage.set` explains the arguments."""
        passage = Passage(self, label)
        count = passage.set(galley, align, indent, style, taper)
        passage.close()
        self.count(bool(count))

    def count(self, progress: bool) -> None:
        """Counts a try at setting something, and gives up once many in a row set nothing."""
        self._stalls = 0 if progress else self._stalls + 1
        if self._stalls > _MOST_STALLS:
            self.full = True

    def add(self, label: str, lines: Sequence[TextLine]) -> None:
        """Puts a region on the page, whose outline keeps clear of the obstacles."""
        self.c.add(label, lines, [obstacle.box for obstacle in self.obstacles])

    def release(self) -> None:
        """Gives the obstacles that the cursor has reached or passed their place in the reading order."""
        reached = self.column.above(self.y + self.c.size)
        for obstacle in self.obstacles:
            passed = self.c.mirrored(obstacle.box, self.column).right <= self.column.left
            if passed or obstacle.box.overlaps(reached) or self.full:
                self.c.layout.blocks += obstacle.blocks
                obstacle.blocks = []

    def finish(self) -> None:
        """Ends the flow, and puts the remaining obstacles in the reading order."""
        self.full = True
        self.release()

    def running_text(self, lines: float) -> list[Span]:
        """About this many lines' worth of sentences, with a word set off here and there."""
        c = self.c
        lines = min(lines, sum(column.height for column in self._columns) / c.pitch)
        words = c.words(max(2, round(lines * self.column.width / (_WORD * c.size))))
        spaced = c.case.blackletter and c.leaf.modern
        plain = c.style()
        marked = c.style(tracking=_MARKED_TRACKING) if spaced else c.style(c.case.contrast)
        spans = []
        start = 0
        marked_count = int(len(words) * c.leaf.type.emphasis / 10)
        for at in sorted(c.rng.sample(range(len(words)), marked_count)):
            if at >= start:
                end = at + c.pick(_MARKED_WORDS)
                spans.append((" ".join([*words[start:at], ""]), plain))
                spans.append((" ".join([*words[at:end], ""]), marked))
                start = end
        return [*spans, (" ".join(words[start:]), plain)]

    def _next_column(self) -> None:
        self.full = self.last_column
        if not self.full:
            self.column = self._columns[self._columns.index(self.column) + 1]
            self.y = self.column.top


class Passage:
    """Lines that belong together. They make one region for each unbroken stretch of a flow."""

    def __init__(self, flow: Flow, label: str = "paragraph") -> None:
        self._flow = flow
        self._label = label
        self._lines: list[TextLine] = []
        self._expected: tuple[Box, float] | None = None

    def room(self, height: float) -> Box | None:
        """The box for the next line. If it does not follow the last one, a new region begins."""
        flow = self._flow
        box = flow.room(height)
        if box and (flow.column, flow.y) != self._expected:
            self.close()
            flow.release()
        return box

    def put(self, lines: Sequence[TextLine], pitch: float) -> None:
        """Adds what stands in that room, and moves on by `pitch`."""
        self._lines += lines
        self._flow.y += pitch
        self._expected = self._flow.column, self._flow.y

    def set(
        self,
        galley: Galley,
        align: Align = "justify",
        indent: float = 0.0,
        style: Style | None = None,
        taper: bool = False,
    ) -> int:
        """Adds a galley's lines, and returns how many. A negative indent hangs.

        `style` is the type that sets the line distance, if not the body's; `taper` narrows each line.
        """
        c = self._flow.c
        count = 0
        rise, drop = rise_and_drop(style or c.style())
        distance = c.leaf.type.line_distance if self._label == "paragraph" else OTHER_LINE_DISTANCE
        while galley and (box := self.room(rise + drop)):
            inset = max(-indent if count else indent, 0)
            measure = box.trim(right=inset) if galley.right_to_left else box.trim(left=inset)
            if taper:
                squeeze = min(box.width * _TAPER * count, (box.width - NARROWEST * c.size) / 2)
                measure = measure.inset(squeeze, 0)
            line = galley.take(measure.left, measure.right, box.top + rise, align, self._label)
            if line is None:
                break
            self.put([line], (rise + drop) * distance)
            count += 1
        return count

    def close(self) -> bool:
        """Makes a region of the last stretch. Returns whether it had any lines."""
        lines = self._lines
        self._lines = []
        self._flow.add(self._label, lines)
        return bool(lines)


def divide(c: Compositor, area: Box) -> list[Box]:
    """Divides the area into columns, in reading order."""
    count = c.leaf.columns
    return c.columns(area, count, min(c.leaf.column_gap * c.size, area.width / count * _WIDEST_GAP))


def separate(c: Compositor, columns: Sequence[Box], obstacles: Sequence[Obstacle] = ()) -> None:
    """Draws rules between the columns, broken wherever something spans them."""
    if not c.leaf.separators:
        return
    for left, right in pairwise(sorted(columns)):
        x = (left.right + right.left) / 2
        top = max(left.top, right.top)
        spanning = [obstacle.box for obstacle in obstacles if obstacle.box.left < x < obstacle.box.right]
        for box in sorted(spanning, key=lambda box: box.top):
            if box.top > top:
                c.rule((x, top), (x, box.top))
            top = max(top, box.bottom)
        if top < left.bottom:
            c.rule((x, top), (x, left.bottom))
