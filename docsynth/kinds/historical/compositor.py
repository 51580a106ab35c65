"""The page being set, and the few moves that every part of it needs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from docsynth.assets import Assets
from docsynth.assets.faces import Face
from docsynth.assets.text import Prose, capitalised
from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.kinds.historical.typecase import Typecase, hyphenate, reach, spell, takes_capitals
from docsynth.layout.elements import Block, Layout, Shape, Span, Stencil, Style, TextLine
from docsynth.layout.numerals import roman
from docsynth.layout.typesetting import Align, Galley

SMALLEST = 0.55
"""The least body size that anything shrinks to, in percent of the page's height."""
HAIRLINE = 0.07
_RULE_OUTLINE = 0.2  # the least thickness of a rule's region, which must survive rounding to pixels


@dataclass(frozen=True, slots=True)
class Compositor:
    """Everything that it puts on the page follows the page's line skew."""

    layout: Layout
    leaf: LeafDecision
    case: Typecase
    assets: Assets
    prose: Prose
    rng: Random
    size: float
    """Of the body type, from the top of its ascenders to the foot of its descenders."""
    ink: Colour
    rubric: Colour
    """The second colour, or the first again."""
    slope: float = 0.0

    @property
    def pitch(self) -> float:
        return self.size * self.leaf.type.line_distance

    def sized(self, size: float) -> "Compositor":
        return replace(self, size=max(size, min(SMALLEST, self.size)))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def style(
        self, face: Face | None = None, scale: float = 1.0, tracking: float = 0.0, red: bool = False
    ) -> Style:
        face = face or self.case.body.regular
        size = max(self.size * scale, min(SMALLEST, self.size)) / sum(reach(face))
        return Style(face, size, self.rubric if red else self.ink, round(tracking, 2))

    def say(self, what: str) -> str:
        if what == "year":
            year = int(self.leaf.era) + self.rng.randrange(31 if self.leaf.era == "1900" else 100)
            return f"{roman(year).upper()}." if self.leaf.era < "1800" and self.chance(0.5) else str(year)
        text = self.prose.make(self.rng, what)
        return text if self.assets.corpus else capitalised(text)

    def capitals(self, text: str, face: Face) -> str:
        return text.upper() if takes_capitals(face) and not self.assets.corpus else text

    def galley(self, *spans: Span, hyphens: bool = False) -> Galley:
        if not self.assets.corpus:
            spans = tuple((spell(text, style.face, self.leaf.type.long_s), style) for text, style in spans)
        galley = Galley(spans, hyphenate if hyphens and "-" in spans[-1][1].face.characters else None)
        self.layout.skipped_words += galley.skipped
        return galley

    def line(
        self, text: str, style: Style, left: float, right: float, y: float, align: Align
    ) -> list[TextLine]:
        """As much of a text as goes on one line; nothing if not even a word does."""
        line = self.galley((text, style)).take(left, right, y, align, "text")
        return [line] if line else []

    def lines(
        self, text: str, style: Style, box: Box, align: Align, leading: float = 1.05
    ) -> tuple[list[TextLine], float]:
        """Text wrapped in a box, and its bottom."""
        rise, drop = (part * style.size for part in reach(style.face))
        galley, lines, y = self.galley((text, style), hyphens=align == "justify"), [], box.top + rise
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
                    run.y += (stray := 0.6 * stray + gauss(0, step))
        return Block(label, list(lines), avoids=avoids)

    def add(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> None:
        if lines:
            self.layout.blocks.append(self.block(label, lines, avoids))

    def mark(self, points: Sequence[Point], width: float = 0.0) -> None:
        """Ink with no label of its own: a filled shape or, given a width, a stroke."""
        tilted = [self.tilt(*point) for point in points]
        self.layout.ink.append(
            Shape(tilted, None, self.ink, width, False) if width else Shape(tilted, self.ink)
        )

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
            apart = weight / 2 + 0.2
            bars.append(
                axis.shifted(across * apart, down * apart).inset(-across * HAIRLINE / 2, -down * HAIRLINE / 2)
            )
        for bar in bars:
            self.mark(bar.corners)
        whole = Box.union(bars)
        spare = max(0.08, (_RULE_OUTLINE - min(whole.width, whole.height)) / 2)
        self.layout.blocks.append(Block("rule", outline=self.outline(whole.inset(-spare))))

    def lifted(self, box: Box) -> Box:
        """Where a woodblock stands, which keeps level while the lines round it slope."""
        x, y = box.centre
        return box.shifted(0, self.tilt(x, y)[1] - y)

    def cut(self, label: str, stencil: Stencil, outlines: Sequence[Sequence[Point]] = ()) -> list[Block]:
        """Ink a woodblock. Returns its regions, for the caller to put in reading order."""
        self.layout.ink.append(stencil)
        return [Block(label, outline=outline) for outline in outlines or [stencil.box.corners]]
