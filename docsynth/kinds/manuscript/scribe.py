"""The page being written. A scribe is a compositor, so print's columns, margins and tables serve it too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.families import Family
from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.handwriting.pens import Ink, Pen, choose_pen, x_height_in
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.typecase import Typecase, reach, rise_and_drop
from docsynth.kinds.manuscript.decisions import ManuscriptDecision
from docsynth.kinds.manuscript.drift import Drift
from docsynth.labels import INTERLINEAR
from docsynth.layout.elements import UPRIGHT, Block, Span, TextLine, Typewriter
from docsynth.layout.galley import Align, Galley, Hyphenate


@dataclass(frozen=True, kw_only=True)
class Scribe(Compositor):
    """Writes or types a page. Its `leaf` is the page as print's parts see it."""

    page: ManuscriptDecision
    pen: Pen
    drift: Drift

    @cached_property
    def x_height(self) -> float:
        return x_height_in(self.style(), self.pen.hand)

    @property
    def ink(self) -> Colour:
        return self.pen.ink

    @property
    def typed(self) -> bool:
        return isinstance(self.pen.hand, Typewriter)

    # Other writers

    def with_pen(self, pen: Pen, x_height: float, pitch: float) -> "Scribe":
        """The same with another pen, whose small letters are this high and whose lines this far apart."""
        size = pen.style(x_height).size * sum(reach(pen.face))
        leaf = replace(self.leaf, type=replace(self.leaf.type, line_distance=pitch / size))
        return replace(self, pen=pen, size=size, leaf=leaf, case=typecase_of(pen.face))

    def second_hand(self, ink: Ink | None = None, scale: float = 1.0, care: float | None = None) -> "Scribe":
        """Another writer, in a cursive script."""
        return self.with_pen(
            choose_pen(self, "cursive", ink, care), self.x_height * scale, self.pitch * scale
        )

    def inked(self, colour: Colour) -> "Scribe":
        """The same with another ink."""
        return replace(self, pen=replace(self.pen, ink=colour))

    def steady(self) -> "Scribe":
        """The same, with lines that stay where they are put."""
        return replace(self, drift=Drift(self.drift.area))

    # Writing

    def galley(self, *spans: Span, hyphenate: Hyphenate | None = None) -> Galley:
        return self.pen.take_up(super().galley(*spans, hyphenate=hyphenate), self.rng)

    def write(self, text: str, box: Box, align: Align = "start") -> tuple[list[TextLine], float]:
        """Wraps text in a box, at the body's size and pitch. Returns its lines and their bottom."""
        style = self.style()
        return self.lines(text, style, box, align, self.pitch / sum(rise_and_drop(style)))

    def block(self, label: str, lines: Sequence[TextLine], avoids: Sequence[Box] = ()) -> Block:
        between = [line for line in lines if line.label == INTERLINEAR]
        block = super().block(label, lines, avoids)
        for line in between:
            line.label = INTERLINEAR
        for line in lines:
            if line.hand and line.axes == UPRIGHT and not line.angle:
                self.drift.move(line, self.rng)
        return block

    # Drawing

    def stroke(self, points: Sequence[Point], weight: float = 1.0) -> None:
        """Draws a smooth stroke of the pen, which has no label."""
        strokes.stroke(self, self.pen, [self.tilt(*point) for point in points], self.x_height, weight)


def typecase_of(face: Face) -> Typecase:
    """A case that holds one face, since a writer has no italic and no bold."""
    return Typecase(Family.of("", "", {"regular": face}), face, face, (face,), blackletter=False)
