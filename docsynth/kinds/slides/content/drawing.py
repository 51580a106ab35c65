"""A figure in the making: its lines, and the room that they and its parts have taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import cv2

from docsynth.colour import Colour, mix, readable_on
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import UPWARDS, Shape, Style, TextLine
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import extent, shift, turn

SHEET_MARGIN = 1.2
"""Between a figure and the edge of its panel."""
_CLEARANCE = 0.35  # between a tag and anything else
_STROKE = 0.25  # how far ink reaches past a shape's points
_FINE = 20  # steps to a unit, since OpenCV clips lines in whole numbers


@dataclass
class Drawing:
    c: Composer
    room: Box
    lines: list[TextLine] = field(default_factory=list)
    taken: list[Box] = field(default_factory=list)
    """Boxes that no tag may touch."""
    strokes: list[tuple[Point, Point]] = field(default_factory=list)
    """Straight pieces of line that none may touch."""

    def __post_init__(self) -> None:
        self._first = len(self.c.layout.ground)
        self._sheet: Colour | None = None

    def write(
        self,
        c: Composer,
        text: str,
        box: Box,
        align: Align = "centre",
        anchor: float = 0.5,
        bold: bool = False,
    ) -> None:
        """Sets a short text in a box that the caller knows to be free."""
        if lines := c.fit(text, c.style(bold=bold), box, align, anchor):
            self.lines += lines
            self.taken.append(extent(lines))

    def tag(
        self,
        text: str,
        at: Point,
        anchor: Point = (0.5, 0.5),
        style: Style | None = None,
        backing: Colour | None = None,
        upwards: bool = False,
        widest: float = 0,
    ) -> Box | None:
        """Sets one line near a point if that place is clear, and returns its box.

        Args:
            anchor: The point of the line's box, in fractions of it, that lies `at` the point.
            backing: A colour that is painted under it, in which case strokes are no obstacle.
            widest: The most length that it may have. Words beyond that are left out.
        """
        c = self.c
        widest = widest or (self.room.height if upwards else self.room.width)
        lines = c.one_line(text, style or c.style(), 0, widest, 0, "centre")
        if not lines:
            return None
        set_in = extent(lines)
        width, height = (set_in.height, set_in.width) if upwards else (set_in.width, set_in.height)
        box = Box.at(at[0] - width * anchor[0], at[1] - height * anchor[1], width, height)
        if not self.is_clear(box, backing is None):
            return None
        x, y = box.centre
        shift(lines, x - set_in.centre[0], y - set_in.centre[1])
        if upwards:
            turn(lines, UPWARDS, x, y)
        if backing:
            c.draw(box.inset(-_CLEARANCE), backing)
        self.lines += lines
        self.taken.append(box)
        return box

    def symbol(self, box: Box, colour: Colour) -> None:
        """Draws a random icon, which belongs to the figure and is no text."""
        if glyph := self.c.icon_glyph(box, colour):
            self.lines.append(glyph)
            self.taken.append(box)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float = 0.2) -> None:
        """Draws a line that tags keep off."""
        self.c.line(points, colour, width)
        self.strokes += pairwise(points)

    def is_clear(self, box: Box, of_strokes: bool = True) -> bool:
        """Whether a box lies in the figure's room and touches nothing."""
        padded = box.inset(-_CLEARANCE)
        if not self.room.contains(box) or any(map(padded.overlaps, self.taken)):
            return False
        return not (of_strokes and any(crosses(*stroke, padded) for stroke in self.strokes))

    def is_open(self, path: Sequence[Point], ends: Sequence[Box] = ()) -> bool:
        """Whether a path runs through nothing but the boxes that it joins."""
        reach = Box.around(path).inset(-_CLEARANCE)
        near = [box.inset(-_CLEARANCE) for box in self.taken if box.overlaps(reach) and box not in ends]
        return not any(crosses(*leg, box) for box in near for leg in pairwise(path))

    def import_on(self, sheet: Colour, font: str) -> None:
        """Makes it a figure from another program, which has a ground, an ink and a font of its own."""
        c = self.c.on(sheet).in_font(font)
        self._sheet = sheet if sheet != self.c.theme.ground else None
        ink = mix(readable_on(sheet), sheet, c.pick([0, 0, 0.25]))
        self.c = replace(c, theme=replace(c.theme, text=ink))

    def finish(self, label: str, framed: bool = False) -> float:
        """Makes a region round all that was drawn and written, or of its panel, and returns its bottom."""
        c = self.c
        shapes = [box.inset(-_STROKE) for box in c.drawn_since(self._first)]
        if not (shapes or self.lines):
            return self.room.top
        whole = Box.union(shapes + self.taken)
        if self._sheet or framed:
            whole = whole.inset(-SHEET_MARGIN)
            frame = c.theme.tint(c.theme.text, 0.5) if framed else None
            c.layout.ground.insert(self._first, Shape(whole.corners, self._sheet, frame))
            shapes = [whole]
        c.add(label, self.lines, Box.union(shapes) if shapes else None)  # it grows to hold its lines
        return whole.bottom


def crosses(start: Point, end: Point, box: Box) -> bool:
    """Whether a straight line meets a box."""
    (x0, y0), (x1, y1) = start, end
    if max(x0, x1) < box.left or min(x0, x1) > box.right or max(y0, y1) < box.top or min(y0, y1) > box.bottom:
        return False
    ends = [(round((x - box.left) * _FINE), round((y - box.top) * _FINE)) for x, y in (start, end)]
    return cv2.clipLine((0, 0, round(box.width * _FINE), round(box.height * _FINE)), *ends)[0]


def anywhere(c: Composer, box: Box) -> Point:
    return box.point(c.rng.random(), c.rng.random())


def name(c: Composer, box: Box) -> str:
    """Words for a part of a figure: as many as suit its box."""
    across = box.width / c.size
    if across < 2.6:
        return letter(c)
    if across < 5.5:
        return c.text("short")
    if across < 8 or (across < 12 and box.height < 2.3 * c.size):
        return c.capitalised_text("word")
    return c.capitalised_text("phrase" if across * box.height > 50 * c.size and c.chance(0.4) else "term")


def letter(c: Composer, letters: str = "ABCDEFGSabcfhknstuvxyz") -> str:
    """One of these letters, or a digit, which is all that stands in a user's text."""
    return c.pick(letters) if not c.verbatim and c.chance(0.8) else str(c.rng.randint(0, 9))
