"""The diagram being drawn: its nodes, their texts and its arrows."""

import math
from dataclasses import dataclass, field

from docsynth.colour import WHITE, Colour, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import arrow, diamond, ellipse, rounded

SMALL_PRINT = 0.85
"""Of remarks, against the diagram's type."""
_WIDEST_NODE = 10  # ems
_TALLEST_NODE = 4.2  # ems
_PADDING = {"box": 0.05, "rounded": 0.05, "ellipse": 0.14, "diamond": 0.24}  # fractions of a node's width
_MOST_PADDING_DOWN = 0.2
_RADIUS = 1.8
_THICK_HEAD = 5.0


@dataclass(slots=True)
class Diagram:
    c: Composer
    colourful: bool
    lines: list[TextLine] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)

    def fitting(self, wanted: int, length: float, ems: float) -> int:
        """How many parts of this size go into a length: at least two."""
        return max(2, min(wanted, int(length / (self.c.size * ems))))

    def colours(self) -> tuple[Colour, Colour | None]:
        """The next shape's fill and stroke."""
        theme = self.c.theme
        fill = self.c.slide.diagram.fill
        accent = theme.accent_for(len(self.boxes), self.colourful)
        if fill == "outline":
            return theme.ground, theme.text
        return (accent, None) if fill == "solid" else (mix(accent, WHITE, 0.78), accent)

    def node_in(self, cell: Box, across: float, down: float) -> Box:
        """A node that takes up to these fractions of a cell."""
        width = min(cell.width * across, self.c.size * _WIDEST_NODE)
        height = min(cell.height * down, self.c.size * _TALLEST_NODE)
        return self.node(Box.centred(*cell.centre, width, height))

    def node(self, box: Box) -> Box:
        shape: str = self.c.slide.diagram.shape
        shape = self.c.pick(list(_PADDING)) if shape == "mixed" else shape
        if shape in ("box", "rounded"):
            outline = rounded(box, _RADIUS if shape == "rounded" else 0)
        else:
            outline = ellipse(box) if shape == "ellipse" else diamond(box)
        self.shape(outline, box, _PADDING[shape])
        return box

    def shape(self, outline: list[Point], box: Box, pad: float = _PADDING["box"]) -> None:
        """Draws any outline, with a term in this box."""
        fill, stroke = self.colours()
        down = min(pad, _MOST_PADDING_DOWN)
        self.c.draw(outline, fill, stroke, 0.25)
        self.write(self.c.on(fill), self.c.capitalised_text("term"), box.part(pad, down, 1 - pad, 1 - down))

    def write(self, c: Composer, text: str, box: Box, anchor: float = 0.5) -> None:
        self.lines += c.fit(text, c.style(), box, anchor=anchor)
        self.boxes.append(box)

    def remark(self, box: Box) -> None:
        self.write(self.c.sized(self.c.size * SMALL_PRINT), self.c.capitalised_text("phrase"), box, 0)

    def connect(self, a: Box, b: Box, thick: bool = False) -> None:
        start = _leaving(a, b.centre)
        end = _leaving(b, a.centre)
        if thick:
            head = min(_THICK_HEAD, math.dist(start, end))
            self.c.draw(arrow(start, end, head / 2, head), self.c.theme.tint(self.c.theme.accent, 0.6))
        else:
            self.c.draw(arrow(start, end, 0.08, 1.4), self.c.theme.muted)


def _leaving(box: Box, towards: Point) -> Point:
    """Where a line from the box's centre to a point crosses its edge."""
    x, y = box.centre
    box = box.inset(-0.4)
    dx, dy = towards[0] - x, towards[1] - y
    fraction = 0.5 / max(abs(dx) / box.width, abs(dy) / box.height, 0.5)
    return x + dx * fraction, y + dy * fraction
