"""The diagram being drawn: its nodes and connectors, in the look that was decided."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from docsynth.colour import BLACK, WHITE, Colour, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.diagrams import routes
from docsynth.kinds.slides.content.diagrams.symbols import SYMBOLS, lid_of
from docsynth.kinds.slides.content.drawing import Drawing, name
from docsynth.kinds.slides.content.parts import dashed
from docsynth.kinds.slides.content.pictures.files import draw_cut_out
from docsynth.layout.outlines import arrow

SMALL_PRINT = 0.85
"""Of remarks, against the diagram's type."""
_WIDEST_NODE = 12  # ems
_TALLEST_NODE = 5.5  # ems
_LEAST_PICTURED = 3  # ems of height
_MIXED = (*SYMBOLS, "box", "box", "rounded", "rounded", "cylinder", "icons")
_ROUTES = weighted({"straight": 4, "elbow": 4, "flowing": 1, "bowed": 1})
_PENS = (0.15, 0.2, 0.3, 0.45)
_BOLD_CHANCE = 0.2
_DASHED_CHANCE = 0.1
_REMARK_TRIES = 7
_THICK_HEAD = 5.0
_TREMOR = 0.22  # of a sketch's lines
_TREMOR_STEP = 4


@dataclass
class Diagram(Drawing):
    def __post_init__(self) -> None:
        super().__post_init__()
        c = self.c
        self.colourful = c.chance(c.slide.diagram.colourful)
        self.route = c.pick(_ROUTES)
        self.pen = c.pick(_PENS)
        self.bold = c.chance(_BOLD_CHANCE)
        self.black_edges = c.chance(0.4)
        self.shaded_icons = c.chance(0.4)
        self.labelled_edges = c.pick([0, 0, 0.4, 0.9])
        self._shapes = 0

    @property
    def ink(self) -> Colour:
        """The colour of connectors."""
        return self.c.theme.text if self.black_edges else self.c.theme.muted

    def fitting(self, wanted: int, length: float, ems: float, least: int = 2) -> int:
        """How many parts of this size go into a length."""
        return max(least, min(wanted, int(length / (self.c.size * ems))))

    def colours(self) -> tuple[Colour, Colour | None]:
        """The next shape's fill and stroke."""
        theme = self.c.theme
        fill = self.c.slide.diagram.fill
        accent = theme.accent_for(self._shapes, self.colourful)
        self._shapes += 1
        if fill == "outline":
            return theme.ground, theme.text if self.black_edges else theme.readable(accent)
        if fill == "solid":
            return accent, mix(accent, BLACK, 0.4) if self.black_edges else None
        return mix(accent, WHITE, 0.75), BLACK if self.black_edges else accent

    def node_in(self, cell: Box, across: float, down: float) -> Box:
        """A node that takes up to these fractions of a cell."""
        width = min(cell.width * across, self.c.size * _WIDEST_NODE)
        height = min(cell.height * down, self.c.size * _TALLEST_NODE)
        return self.node(Box.centred(*cell.centre, width, height))

    def node(self, box: Box, symbol: str = "") -> Box:
        """Draws a node with a name, and returns the box that connectors end at."""
        symbol = symbol or self.c.slide.diagram.shape
        symbol = self.c.pick(_MIXED) if symbol == "mixed" else symbol
        if symbol == "icons" and box.height > _LEAST_PICTURED * self.c.size:
            return self._pictured(box)
        outline, inside = SYMBOLS.get(symbol, SYMBOLS["rounded"])
        self.shape(outline(box), box.part(*inside))
        if symbol == "cylinder":
            self.c.line(lid_of(box), self.ink, self.pen)
        self.taken.append(box)
        return box

    def shape(self, outline: Sequence[Point], inside: Box) -> None:
        """Draws any outline, with a name in this box."""
        fill, stroke = self.colours()
        self.draw(outline, fill, stroke)
        inside = inside.inset(0.3, 0.15)
        self.write(self.c.on(fill), name(self.c, inside), inside, bold=self.bold)

    def draw(self, outline: Sequence[Point], fill: Colour | None, stroke: Colour | None) -> None:
        self.c.draw(self._by_hand([*outline, outline[0]])[:-1], fill, stroke, self.pen)

    def remark(self, box: Box) -> None:
        self.write(self.c.sized(self.c.size * SMALL_PRINT), self.c.capitalised_text("phrase"), box, anchor=0)

    def connect(self, a: Box, b: Box, route: str = "", head: bool = True, round_ends: bool = False) -> None:
        """Joins two nodes, unless something lies in the way."""
        route = route or self.route
        round_ends = round_ends or self.c.slide.diagram.shape == "ellipse"
        if route in ("elbow", "flowing"):
            path = routes.elbow(a, b) if route == "elbow" else routes.flowing(a, b)
        else:
            path = (
                routes.bowed(a, b, 0.2, round_ends) if route == "bowed" else routes.straight(a, b, round_ends)
            )
        own = [box for box in self.taken if box.overlaps(a) or box.overlaps(b)]
        if not self.is_open(path, own):
            return
        if route == "thick":
            width = min(_THICK_HEAD, math.dist(*path))
            self.c.draw(
                arrow(path[0], path[1], width / 2, width), self.c.theme.tint(self.c.theme.accent, 0.6)
            )
            self.taken.append(Box.around(path).inset(-width / 2))
            return
        self.pointer(path, self.ink, head, self.c.chance(_DASHED_CHANCE))
        if self.c.chance(self.labelled_edges):
            self.label_path(path)

    def pointer(self, path: Sequence[Point], colour: Colour, head: bool = True, broken: bool = False) -> None:
        """A line that may be dashed, and may end in an arrow's head."""
        if broken and len(path) < 5:
            dashed(self.c, path, colour, self.pen)
            self.strokes += pairwise(path)
        else:
            self.stroke(self._by_hand(path), colour, self.pen)
        if head:
            size = 0.9 + 2 * self.pen
            tip = arrow(path[-2], path[-1], 0, size)[2:5]
            self.c.draw(tip, colour)
            self.strokes.append((tip[0], tip[2]))

    def label_path(self, path: Sequence[Point]) -> None:
        """Writes a word above the middle of a connector or beside it, if there is room."""
        c = self.c
        x, y = Box.around(path[(len(path) - 1) // 2 : len(path) // 2 + 1]).centre
        level = abs(path[0][0] - path[-1][0]) > abs(path[0][1] - path[-1][1])
        at, anchor = ((x, y - 0.8), (0.5, 1.0)) if level else ((x + 1, y), (0.0, 0.5))
        self.tag(c.text(c.pick(["word", "short"])), at, anchor, c.style(c.size * SMALL_PRINT))

    def annotate(self) -> None:
        """Writes a few loose remarks beside parts, where there is room."""
        c = self.c
        style = c.style(colour=c.pick([c.theme.text, c.theme.readable(c.theme.accent)]), italic=c.chance(0.3))
        for box in c.rng.sample(self.taken, min(len(self.taken), _REMARK_TRIES)):
            across, down = c.pick([(0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)])
            text = c.capitalised_text(c.pick(["term", "term", "phrase"]))
            self.tag(text, box.inset(-1).point(across, down), (1 - across, 1 - down), style)

    def _pictured(self, box: Box) -> Box:
        """An icon over its name."""
        c = self.c
        top = box.trim(bottom=1.5 * c.size)
        if self.shaded_icons:
            draw_cut_out(c, top)
        else:
            self._shapes += 1
            self.symbol(top.fit(1), c.theme.readable(c.theme.accent_for(self._shapes, self.colourful)))
        foot = box.below(top.bottom + 0.3)
        self.write(c, name(c, foot), foot)
        self.taken.append(box)
        return box

    def _by_hand(self, path: Sequence[Point]) -> Sequence[Point]:
        """The path, trembling if the diagram is a sketch."""
        if not self.c.slide.diagram.sketched:
            return path
        points = []
        for (x0, y0), (x1, y1) in pairwise(path):
            steps = 1 + int(math.hypot(x1 - x0, y1 - y0) / _TREMOR_STEP)
            points += [(x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps)]
        return [(self.c.jitter(x, _TREMOR), self.c.jitter(y, _TREMOR)) for x, y in [*points, path[-1]]]
