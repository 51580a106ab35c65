"""Diagrams: labelled shapes, and the arrows between them."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from docsynth.colour import WHITE, Colour, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.lists import numbered_item
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import arrow, diamond, ellipse, rounded, within


@dataclass(slots=True)
class _Diagram:
    c: Composer
    colourful: bool
    lines: list[TextLine] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)

    def colours(self) -> tuple[Colour, Colour | None]:
        """The next shape's fill and stroke."""
        theme, fill = self.c.theme, self.c.slide.diagram.fill
        accent = theme.accents[len(self.boxes) % len(theme.accents) * self.colourful]
        if fill == "outline":
            return theme.ground, theme.text
        return (accent, None) if fill == "solid" else (mix(accent, WHITE, 0.78), accent)

    def node(
        self, box: Box, text: str | None = None, outline: list[Point] | None = None, pad: float = 0.05
    ) -> Box:
        c, (fill, stroke) = self.c, self.colours()
        if outline is None:
            shape: str = c.slide.diagram.shape
            shape = c.rng.choice(["box", "rounded", "ellipse", "diamond"]) if shape == "mixed" else shape
            pad = {"ellipse": 0.14, "diamond": 0.24}.get(shape, pad)
            outline = {"ellipse": ellipse(box), "diamond": diamond(box)}.get(shape) or rounded(
                box, 1.8 * (shape == "rounded")
            )
        c.draw(outline, fill, stroke, 0.25)
        self.write(
            c.on(fill),
            c.say("term") if text is None else text,
            box.part(pad, min(pad, 0.2), 1 - pad, 1 - min(pad, 0.2)),
        )
        return box

    def write(self, c: Composer, text: str, box: Box, anchor: float = 0.5) -> None:
        self.lines += c.fit(text, c.style(), box, anchor=anchor)
        self.boxes.append(box)

    def connect(self, a: Box, b: Box, thick: bool = False) -> None:
        start, end = _leaving(a, b.centre), _leaving(b, a.centre)
        if thick:
            head = min(5.0, math.dist(start, end))
            self.c.draw(arrow(start, end, head / 2, head), self.c.theme.tint(self.c.theme.accent, 0.6))
        else:
            self.c.draw(arrow(start, end, 0.08, 1.4), self.c.theme.muted)


def _leaving(box: Box, towards: Point) -> Point:
    """Where a line from the box's centre to a point crosses its edge."""
    (x, y), box = box.centre, box.inset(-0.4)
    dx, dy = towards[0] - x, towards[1] - y
    share = 0.5 / max(abs(dx) / box.width, abs(dy) / box.height, 0.5)
    return x + dx * share, y + dy * share


def _shrunk(c: Composer, cell: Box, across: float = 0.72, down: float = 0.6) -> Box:
    return Box.centred(
        *cell.centre, min(cell.width * across, c.size * 10), min(cell.height * down, c.size * 4.2)
    )


def add_diagram(c: Composer, box: Box) -> float:
    diagram = _Diagram(c.sized(min(c.size * c.rng.uniform(0.6, 0.9), 3.8)), c.chance(0.5))
    drawn = len(c.layout.ground)
    _DRAWERS[c.slide.diagram.type](diagram, box.inset(0.5), c.slide.diagram.nodes)
    points = [point for shape in c.layout.ground[drawn:] for point in getattr(shape, "points", ())]
    outline = Box.union([Box.around(points), *diagram.boxes])
    c.add("diagram", diagram.lines, outline)
    return outline.bottom


def _most(length: float, c: Composer, ems: float, wanted: int) -> int:
    return max(2, min(wanted, int(length / (c.size * ems))))


def _flow(d: _Diagram, box: Box, count: int) -> None:
    wide, thick = box.width > box.height * 1.2, d.c.chance(0.4)
    cells = (
        box.columns(_most(box.width, d.c, 7.5, count))
        if wide
        else box.rows(_most(box.height, d.c, 3.4, count))
    )
    nodes = [d.node(_shrunk(d.c, cell)) for cell in cells]
    for a, b in pairwise(nodes):
        d.connect(a, b, thick)
    if wide and d.c.chance(0.5):
        for cell, node in zip(cells, nodes, strict=True):
            d.write(
                d.c.sized(d.c.size * 0.85), d.c.say("phrase"), cell.below(node.bottom + 1.5).inset(1, 0), 0
            )


def _graph(d: _Diagram, box: Box, count: int) -> None:
    c, rng = d.c, d.c.rng
    across, down = _most(box.width, c, 8.5, rng.randint(3, 4)), _most(box.height, c, 4.5, rng.randint(2, 3))
    if c.chance(0.35):
        c.draw(rounded(box, 2), c.theme.tint(c.theme.accent, 0.08), c.theme.tint(c.theme.text, 0.4))
    cells = [cell for row in box.rows(down) for cell in row.columns(across)]
    chosen = sorted(rng.sample(range(len(cells)), min(len(cells), count + 1)))
    nodes = {index: d.node(_shrunk(c, cells[index], 0.68, 0.55)) for index in chosen}
    for index, node in nodes.items():
        for other in (index + 1 if (index + 1) % across else -1, index + across):
            if other in nodes and c.chance(0.85):
                start, end = rng.sample([node, nodes[other]], 2)
                d.connect(start, end)


def _tree(d: _Diagram, box: Box, count: int) -> None:
    c, parents = d.c, list[Box]()
    leaves = _most(box.width, c, 6.5, count)
    for row, width in zip(
        box.rows(3 if leaves > 3 else 2), (1, 2, leaves) if leaves > 3 else (1, leaves), strict=True
    ):
        nodes = [d.node(_shrunk(c, cell, 0.86, 0.5)) for cell in row.columns(width)]
        for index, node in enumerate(nodes * bool(parents)):
            parent = parents[index * len(parents) // len(nodes)]
            (x0, y0), (x1, y1) = parent.point(0.5, 1), node.point(0.5, 0)
            for leg in pairwise([(x0, y0), (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)]):
                c.line(leg, c.theme.muted, 0.3)
        parents = nodes


def _cycle(d: _Diagram, box: Box, count: int) -> None:
    box, count = box.fit(min(box.width / box.height, 1.7), down=0), min(max(count, 3), 6)
    angles = [index * math.tau / count for index in range(count)]
    centres = [box.point(0.5 + 0.36 * math.sin(a), 0.5 - 0.39 * math.cos(a)) for a in angles]
    nodes = [d.node(Box.centred(*centre, box.width * 0.27, box.height * 0.19)) for centre in centres]
    hub = d.node(Box.centred(*box.centre, box.width * 0.25, box.height * 0.18)) if d.c.chance(0.35) else None
    for a, b in pairwise([*nodes, nodes[0]]):
        d.connect(hub or a, b, not hub and d.colourful)


def _chevrons(d: _Diagram, box: Box, count: int) -> None:
    c, height = d.c, min(box.height * 0.4, d.c.size * 4)
    for cell in box.below(box.top + box.height * 0.1).columns(_most(box.width, c, 8, count)):
        head = cell.above(cell.top + height)
        d.node(head, None, within(head, (0, 0), (0.85, 0), (1, 0.5), (0.85, 1), (0, 1), (0.15, 0.5)), 0.17)
        d.write(
            c.sized(c.size * 0.85),
            c.say("phrase"),
            cell.below(head.bottom + 2).inset(1.5, 0).above(min(cell.bottom, head.bottom + c.size * 7)),
            0,
        )


def _layers(d: _Diagram, box: Box, count: int) -> None:
    c, pyramid = d.c, d.c.chance(0.3)
    box = box.fit(min(box.width / box.height, 1.8), down=0)
    rows = box.rows(_most(box.height, c, 2.6, min(count, 6)), 0.9)
    for index, row in enumerate(rows):
        if pyramid:
            top, bottom = (0.36 * (1 - i / len(rows)) for i in (index, index + 1))
            inner = row.part(top, 0, 1 - top, 1)
            d.node(inner, None, within(row, (top, 0), (1 - top, 0), (1 - bottom, 1), (bottom, 1)))
        else:
            for cell in row.columns(c.rng.randint(1, _most(row.width, c, 7, 4)), 0.9):
                d.node(cell, None, rounded(cell, 1.2 * (c.slide.diagram.shape != "box")))


def _timeline(d: _Diagram, box: Box, count: int) -> None:
    c, y, year = d.c, box.centre[1], d.c.rng.randint(1950, 2020)
    c.draw(arrow((box.left, y), (box.right, y), 0.5, 2.4), c.theme.muted)
    for index, cell in enumerate(box.inset(2, 0).columns(_most(box.width, c, 7, count), 1)):
        c.draw(ellipse(Box.centred(cell.centre[0], y, 2.6, 2.6), 3), c.theme.accents[index % 5 * d.colourful])
        d.write(c, str(year + 2 * index), cell.above(y - 2.5).below(max(cell.top, y - 2.5 - 2 * c.size)), 1)
        d.write(
            c.sized(c.size * 0.85),
            c.say("phrase"),
            cell.below(y + 3).above(min(cell.bottom, y + c.size * 7)),
            0,
        )


def _classes(d: _Diagram, box: Box, count: int) -> None:
    c, previous = d.c.sized(d.c.size * 0.85), None
    for cell in box.columns(_most(box.width, c, 11, min(count, 4)), 5):
        members = min(c.rng.randint(2, 5), max(1, int(cell.height / (c.size * 1.6)) - 2))
        height = min(cell.height, c.size * 1.6 * (members + 1))
        panel = Box.at(cell.left, cell.top + (cell.height - height) * c.rng.random(), cell.width, height)
        (fill, stroke), (head, *rows) = d.colours(), panel.rows(members + 1)
        inside = c.on(fill)
        c.draw(panel, fill, stroke)
        c.line(head.corners[2:], inside.theme.text)
        d.lines += inside.fit(c.say("word"), inside.style(bold=True), head.inset(1, 0))
        for row in rows:
            d.lines += inside.fit(c.prose.make(c.rng, "member"), inside.style(), row.inset(1, 0), "left")
        d.boxes.append(panel)
        if previous:
            d.connect(previous, panel)
        previous = panel


def _cells(d: _Diagram, box: Box, count: int) -> None:
    """Arrays and matrices: lone digits in small boxes."""
    c, side = d.c, min(d.c.size * d.c.rng.uniform(2, 3), box.height / 2)
    across = _most(box.width, c, side / c.size, count + 3)
    down = max(1, min(c.rng.choice([1, 2, 4]), int(box.height / side) - 1))
    grid = Box.centred(
        box.centre[0], box.top + side * (down / 2 + 1), min(box.width, across * side), down * side
    )
    d.write(c, c.say("term"), Box(box.left, box.top, box.right, grid.top - 0.5), 1)
    for cell in (cell for row in grid.rows(down) for cell in row.columns(across)):
        fill = c.theme.tint(c.rng.choice(c.theme.accents[:2]), c.rng.choice([0, 0, 0.25, 0.9]))
        c.draw(cell, fill, c.theme.text)
        d.write(c.on(fill), c.prose.make(c.rng, "digit") * c.chance(0.85), cell.inset(0.4))


def _steps(d: _Diagram, box: Box, count: int) -> None:
    """A numbered list whose items each stand in a bar or an arrow."""
    c, pointed = d.c, d.c.chance(0.5)
    box = box.inset(box.width * c.rng.uniform(0, 0.15), 0)
    for number, row in enumerate(box.rows(_most(box.height, c, 3.2, min(count, 6)), c.size * 0.5), 1):
        (fill, stroke), y = d.colours(), row.centre[1]
        bar = Box.centred(*row.centre, row.width, min(row.height * 0.72, c.size * 2.8))
        head = min(row.height, bar.height * 1.4)
        c.draw(
            arrow((row.left, y), (row.right, y), bar.height, head) if pointed else rounded(bar, 1),
            fill,
            stroke,
        )
        d.lines += numbered_item(c.on(fill), bar.trim(left=c.size, right=head), number)
        d.boxes.append(bar)


_DRAWERS = {
    "steps": _steps,
    "flow": _flow,
    "graph": _graph,
    "tree": _tree,
    "cycle": _cycle,
    "chevrons": _chevrons,
    "layers": _layers,
    "timeline": _timeline,
    "classes": _classes,
    "cells": _cells,
}
