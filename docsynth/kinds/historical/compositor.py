"""The page being set, and the few moves that every part of it needs."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from docsynth.assets.fonts.faces import Face
from docsynth.colour import BLACK, Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.kinds.historical.spelling import spell, syllables
from docsynth.kinds.historical.typecase import Typecase, is_blackletter, reach, rise_and_drop
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Block, Shape, Span, Stencil, Style, TextLine
from docsynth.layout.numerals import roman
from docsynth.layout.typesetting import Align, Galley, Hyphenate

SMALLEST = 0.55
"""The least body size that anything shrinks to."""
INK = BLACK
HAIRLINE = 0.07
RULE_SPARE = 0.08
"""How far a rule's region reaches past its ink."""
_RULE_OUTLINE = 0.2  # the least thickness of a rule's region, which must survive rounding to pixels
_DOUBLE_RULE_GAP = 0.2

_LAST_YEAR = 1930
_ROMAN_YEAR_CHANCE = 0.5
_STRAY_KEPT = 0.6  # the share of a word's distance from the baseline that the next word inherits


@dataclass(frozen=True)
class Compositor(Typesetter):
    """Everything that it puts on the page follows the page's line skew.

    Its size runs from the top of the ascenders to the foot of the descenders.
    """

    leaf: LeafDecision
    case: Typecase
    rubric: Colour
    """The second colour, or the first again."""
    slope: float = 0.0

    @property
    def pitch(self) -> float:
        return self.size * self.leaf.type.line_distance

    def sized(self, size: float) -> "Compositor":
        return replace(self, size=max(size, min(SMALLEST, self.size)))

    def style(
        self, face: Face | None = None, scale: float = 1.0, tracking: float = 0.0, red: bool = False
    ) -> Style:
        face = face or self.case.body.regular
        size = max(self.size * scale, min(SMALLEST, self.size)) / sum(reach(face))
        return Style(face, size, self.rubric if red else INK, round(tracking, 2))

    def either_face(self) -> Face:
        return self.pick([self.case.body.regular, self.case.contrast])

    def capitalised_text(self, what: str) -> str:
        if what != "year":
            return super().capitalised_text(what)
        century = int(self.leaf.era)
        year = self.randint((century, min(century + 99, _LAST_YEAR)))
        in_letters = not self.leaf.modern and self.chance(_ROMAN_YEAR_CHANCE)
        return f"{roman(year).upper()}." if in_letters else str(year)

    def capitals(self, text: str, face: Face) -> str:
        """Whole words in blackletter capitals are unreadable, and printers avoided them."""
        return text if self.verbatim or is_blackletter(face) else text.upper()

    def galley(self, *spans: Span, hyphenate: Hyphenate | None = None) -> Galley:
        if not self.verbatim:
            spans = tuple((spell(text, style.face, self.leaf.type.long_s), style) for text, style in spans)
        return super().galley(*spans, hyphenate=hyphenate)

    def hyphenated(self, *spans: Span) -> Galley:
        return self.galley(*spans, hyphenate=syllables if "-" in spans[-1][1].face.characters else None)

    def lines(
        self, text: str, style: Style, box: Box, align: Align, leading: float = 1.05
    ) -> tuple[list[TextLine], float]:
        """Text wrapped in a box, and its bottom."""
        galley = (self.hyphenated if align == "justify" else self.galley)((text, style))
        rise, drop = rise_and_drop(style)
        lines, y = [], box.top + rise
        while y + drop <= box.bottom and (line := galley.take(box.left, box.right, y, align, "text")):
            lines.append(line)
            y += (rise + drop) * leading
        return lines, lines[-1].y + drop if lines else box.top

    def tilt(self, x: float, y: float) -> Point:
        return x, y + self.slope * (x - self.layout.width / 2)

    def clearance(self, box: Box) -> float:
        """The extra room above and below that a level block needs among skewed lines."""
        return abs(self.slope) * box.width / 2

    def block(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> Block:
        """A region of text, whose lines take its label, or of type ornaments, whose lines have none."""
        wander, gauss = self.leaf.type.wander, self.rng.gauss
        for line in lines:
            line.label = line.label and label
            line.x, line.y = self.tilt(line.x, line.y)
            line.slope = self.slope * line.axes[0] * line.axes[3]
            if wander and line.label:
                step, stray = wander * min(self.size, line.runs[0].style.size) * 0.5, 0.0
                for run in line.runs:
                    run.y += (stray := _STRAY_KEPT * stray + gauss(0, step))
        return Block(label, list(lines), avoids=avoids)

    def add(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> None:
        if lines:
            self.layout.blocks.append(self.block(label, lines, avoids))

    @contextmanager
    def aside(self) -> Iterator[list[Block]]:
        """Collects the regions that are added meanwhile, for the caller to put in reading order."""
        page, self.layout.blocks = self.layout.blocks, []
        yield self.layout.blocks
        self.layout.blocks = page

    def mark(self, points: Sequence[Point], width: float = 0.0) -> None:
        """Ink with no label of its own: a filled shape or, given a width, a stroke."""
        tilted = [self.tilt(*point) for point in points]
        self.layout.ink.append(Shape(tilted, None, INK, width, False) if width else Shape(tilted, INK))

    def outline(self, box: Box) -> list[Point]:
        return [self.tilt(*corner) for corner in box.corners]

    def rule(self, start: Point, end: Point, weight: float = 0.1, double: bool = False) -> None:
        """A level or upright rule, which is a region."""
        if math.dist(start, end) < 3 * _RULE_OUTLINE:
            return
        across, down = (0, 1) if start[1] == end[1] else (1, 0)
        axis = Box.around([start, end])
        bars = [axis.inset(-across * weight / 2, -down * weight / 2)]
        if double:
            apart = weight / 2 + _DOUBLE_RULE_GAP
            beside = axis.shifted(across * apart, down * apart)
            bars.append(beside.inset(-across * HAIRLINE / 2, -down * HAIRLINE / 2))
        for bar in bars:
            self.mark(bar.corners)
        whole = Box.union(bars)
        spare = max(RULE_SPARE, (_RULE_OUTLINE - min(whole.width, whole.height)) / 2)
        self.layout.blocks.append(Block("rule", outline=self.outline(whole.inset(-spare))))

    def rule_across(self, box: Box, y: float, weight: float, double: bool = False) -> None:
        self.rule((box.left, y), (box.right, y), weight, double)

    def lifted(self, box: Box) -> Box:
        """Where a woodblock stands, which keeps level while the lines round it slope."""
        x, y = box.centre
        return box.shifted(0, self.tilt(x, y)[1] - y)

    def cut(self, label: str, stencil: Stencil, outlines: Sequence[Sequence[Point]] = ()) -> list[Block]:
        """Ink a woodblock. Returns its regions, for the caller to put in reading order."""
        self.layout.ink.append(stencil)
        return [Block(label, outline=outline) for outline in outlines or [stencil.box.corners]]
