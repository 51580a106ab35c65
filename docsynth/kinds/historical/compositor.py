"""The page being set, and the few moves that every part of it needs."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from docsynth.assets.fonts.faces import Face
from docsynth.assets.text.spelling import LONG_S
from docsynth.assets.text.unicode import LATIN
from docsynth.colour import BLACK, Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.kinds.historical.typecase import Typecase, is_blackletter, reach, rise_and_drop
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Block, Shape, Span, Stencil, Style, TextLine
from docsynth.layout.galley import Align, Galley, Hyphenate
from docsynth.layout.numerals import roman

SMALLEST = 0.55
"""The least body size that anything shrinks to."""
INK = BLACK
HAIRLINE = 0.07
RULE_SPARE = 0.08
"""How far a rule's region reaches past its ink."""
DOUBLE_RULE_GAP = 0.2
"""From the edge of a double rule's first stroke to its second, which is below it or to its right."""
_RULE_OUTLINE = 0.2  # the least thickness of a rule's region, which must survive rounding to pixels

_NUMBER = re.compile("[0-9]+")
_LAST_YEAR = 1930
_STRAY_KEPT = 0.6  # the fraction of a word's distance from the baseline that the next word inherits


@dataclass(frozen=True)
class Compositor(Typesetter):
    """Sets a printed page. Everything that it puts there follows the page's line skew.

    Its size runs from the top of the ascenders to the foot of the descenders.
    """

    leaf: LeafDecision
    case: Typecase
    rubric: Colour
    """The second colour, or the first again."""
    slope: float = 0.0

    @property
    def pitch(self) -> float:
        """The distance between the body's baselines."""
        return self.size * self.leaf.type.line_distance

    @property
    def ink(self) -> Colour:
        """The colour of its text and its rules."""
        return INK

    def sized(self, size: float) -> Self:
        """The same with another body size."""
        return replace(self, size=max(size, min(SMALLEST, self.size)))

    def style(
        self, face: Face | None = None, scale: float = 1.0, tracking: float = 0.0, red: bool = False
    ) -> Style:
        """A face, by default the body's, at `scale` times the body size."""
        face = face or self.case.body.regular
        size = max(self.size * scale, min(SMALLEST, self.size)) / sum(reach(face))
        return Style(face, size, self.rubric if red else self.ink, round(tracking, 2))

    def either_face(self) -> Face:
        """The body's face or the one that contrasts with it."""
        return self.pick([self.case.body.regular, self.case.contrast])

    def capitalised_text(self, what: str) -> str:
        if what != "year":
            return super().capitalised_text(what)
        century = int(self.leaf.era)
        year = self.randint((century, min(century + 99, _LAST_YEAR)))
        if not (self.leaf.modern or self.verbatim or self.right_to_left) and self.chance(0.5):
            return f"{roman(year).upper()}."
        return self.language.number(year)

    def capitals(self, text: str, face: Face) -> str:
        """The text in capitals, but not in blackletter: they are unreadable, and printers avoided them."""
        return text if is_blackletter(face) else self.language.upper(text)

    def galley(self, *spans: Span, hyphenate: Hyphenate | None = None) -> Galley:
        spelt = [(self.spell(text, style.face), style) for text, style in spans]
        return super().galley(*spelt, hyphenate=hyphenate)

    def hyphenated(self, *spans: Span) -> Galley:
        """A galley whose words may be broken at the ends of lines."""
        _, style = spans[-1]
        has_hyphen = "-" in style.face.characters
        return self.galley(*spans, hyphenate=self.language.hyphenate if has_hyphen else None)

    def spell(self, text: str, face: Face) -> str:
        """The text as this fount would have it: without sorts that it lacks, and with the long s."""
        if self.verbatim:
            wants_long_s = self.leaf.type.long_s_in_corpus
        else:
            wants_long_s = self.leaf.type.long_s or is_blackletter(face)
            if "1" not in face.characters and self.language.script == LATIN:
                text = _NUMBER.sub(lambda number: roman(int(number[0])), text)
        text = self.language.spell(text, face.characters)
        if wants_long_s and LONG_S in face.characters and face.quirks.case != "upper":
            return self.language.spelling.with_long_s(text)
        return text

    def lines(
        self, text: str, style: Style, box: Box, align: Align, leading: float = 1.05
    ) -> tuple[list[TextLine], float]:
        """Wraps text in a box. Returns its lines and their bottom."""
        galley = (self.hyphenated if align == "justify" else self.galley)((text, style))
        rise, drop = rise_and_drop(style)
        lines = []
        y = box.top + rise
        while y + drop <= box.bottom and (line := galley.take(box.left, box.right, y, align, "text")):
            lines.append(line)
            y += (rise + drop) * leading
        bottom = lines[-1].y + drop if lines else box.top
        return lines, bottom

    def tilt(self, x: float, y: float) -> Point:
        """Where the line skew takes a point."""
        return x, y + self.slope * (x - self.layout.width / 2)

    def level(self, x: float, y: float) -> float:
        """The height that a point had before the line skew took it here."""
        return y - self.slope * (x - self.layout.width / 2)

    def clearance(self, box: Box) -> float:
        """The extra room above and below that an unskewed block needs among skewed lines."""
        return abs(self.slope) * box.width / 2

    def block(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> Block:
        """A region of text, whose lines take its label, or of type ornaments, whose lines have none."""
        for line in lines:
            line.x, line.y = self.tilt(line.x, line.y)
            line.slope = self.slope * line.axes[0] * line.axes[3]
            if line.label:
                line.label = label
                self._wander(line)
        return Block(label, list(lines), avoids=avoids)

    def _wander(self, line: TextLine) -> None:
        """Lets each word stray a little from the baseline."""
        if not self.leaf.type.wander:
            return
        step = self.leaf.type.wander * min(self.size, line.runs[0].style.size) * 0.5
        stray = 0.0
        for run in line.runs:
            stray = _STRAY_KEPT * stray + self.rng.gauss(0, step)
            run.y += stray

    def add(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> None:
        """Puts such a region on the page, unless it has no lines."""
        if lines:
            self.layout.blocks.append(self.block(label, lines, avoids))

    @contextmanager
    def aside(self) -> Iterator[list[Block]]:
        """Collects the regions that are added meanwhile, for the caller to put in reading order."""
        page = self.layout.blocks
        self.layout.blocks = []
        yield self.layout.blocks
        self.layout.blocks = page

    def mark(self, points: Sequence[Point], width: float = 0.0) -> None:
        """Adds ink with no label of its own: a filled shape or, given a width, a stroke."""
        tilted = [self.tilt(*point) for point in points]
        shape = Shape(tilted, None, self.ink, width, closed=False) if width else Shape(tilted, self.ink)
        self.layout.ink.append(shape)

    def outline(self, box: Box) -> list[Point]:
        """The corners of a box, following the line skew."""
        return [self.tilt(*corner) for corner in box.corners]

    def rule(self, start: Point, end: Point, weight: float = 0.1, double: bool = False) -> None:
        """Draws a horizontal or vertical rule, which is a region."""
        if math.dist(start, end) < 3 * _RULE_OUTLINE:
            return
        across, down = (0, 1) if start[1] == end[1] else (1, 0)
        axis = Box.around([start, end])
        bars = [axis.inset(-across * weight / 2, -down * weight / 2)]
        if double:
            apart = weight / 2 + DOUBLE_RULE_GAP
            beside = axis.shifted(across * apart, down * apart)
            bars.append(beside.inset(-across * HAIRLINE / 2, -down * HAIRLINE / 2))
        for bar in bars:
            self.mark(bar.corners)
        ink = Box.union(bars)
        spare = max(RULE_SPARE, (_RULE_OUTLINE - min(ink.width, ink.height)) / 2)
        self.layout.blocks.append(Block("rule", outline=self.outline(ink.inset(-spare))))

    def rule_across(self, box: Box, y: float, weight: float, double: bool = False) -> None:
        """A horizontal rule as wide as a box."""
        self.rule((box.left, y), (box.right, y), weight, double)

    def lifted(self, box: Box) -> Box:
        """Where a woodblock stands, which stays horizontal while the lines round it slope."""
        x, y = box.centre
        return box.shifted(0, self.tilt(x, y)[1] - y)

    def cut(self, label: str, stencil: Stencil, outlines: Sequence[Sequence[Point]] = ()) -> list[Block]:
        """Inks a woodblock. Returns its regions, for the caller to put in reading order."""
        self.layout.ink.append(stencil)
        return [Block(label, outline=outline) for outline in outlines or [stencil.box.corners]]
