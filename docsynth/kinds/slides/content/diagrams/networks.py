"""Diagrams of what is joined to what."""

import math
from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.slides.content.diagrams.diagram import SMALL_PRINT, Diagram
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import rounded

_GRAPH_COLUMNS = (3, 4)
_GRAPH_ROWS = (2, 3)
_PANEL_CHANCE = 0.35
_EDGE_CHANCE = 0.85
_CYCLE_FEWEST = 3
_CYCLE_MOST = 6
_CYCLE_WIDEST = 1.7  # its aspect
_HUB_CHANCE = 0.35
_MOST_CLASSES = 4
_MEMBERS = (2, 5)

# The least room for each part, in ems
_GRAPH_WIDTH = 8.5
_GRAPH_HEIGHT = 4.5
_LEAF_WIDTH = 6.5
_CLASS_WIDTH = 11
_MEMBER_HEIGHT = 1.6


def graph(d: Diagram, box: Box, count: int) -> None:
    """Nodes in some cells of a grid, joined to their neighbours."""
    c = d.c
    across = d.fitting(c.randint(_GRAPH_COLUMNS), box.width, _GRAPH_WIDTH)
    cells = c.cells(box, d.fitting(c.randint(_GRAPH_ROWS), box.height, _GRAPH_HEIGHT), across)
    if c.chance(_PANEL_CHANCE):
        c.draw(rounded(box, 2), c.theme.tint(c.theme.accent, 0.08), c.theme.tint(c.theme.text, 0.4))
    chosen = sorted(c.rng.sample(range(len(cells)), min(len(cells), count + 1)))
    nodes = {index: d.node_in(cells[index], 0.68, 0.55) for index in chosen}
    for index, node in nodes.items():
        for other in (index + 1 if (index + 1) % across else -1, index + across):
            if other in nodes and c.chance(_EDGE_CHANCE):
                start, end = c.rng.sample([node, nodes[other]], 2)
                d.connect(start, end)


def tree(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    parents = list[Box]()
    leaves = d.fitting(count, box.width, _LEAF_WIDTH)
    generations = (1, 2, leaves) if leaves > 3 else (1, leaves)
    for row, members in zip(box.rows(len(generations)), generations, strict=True):
        nodes = [d.node_in(cell, 0.86, 0.5) for cell in c.columns(row, members)]
        for index, node in enumerate(nodes if parents else ()):
            parent = parents[index * len(parents) // len(nodes)]
            x0, y0 = parent.point(0.5, 1)
            x1, y1 = node.point(0.5, 0)
            for leg in pairwise([(x0, y0), (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)]):
                c.line(leg, c.theme.muted, 0.3)
        parents = nodes


def cycle(d: Diagram, box: Box, count: int) -> None:
    box = proportioned(box, 0, _CYCLE_WIDEST, down=0)
    count = min(max(count, _CYCLE_FEWEST), _CYCLE_MOST)
    angles = [index * math.tau / count for index in range(count)]
    centres = [d.c.point(box, 0.5 + 0.36 * math.sin(a), 0.5 - 0.39 * math.cos(a)) for a in angles]
    nodes = [d.node(Box.centred(*centre, box.width * 0.27, box.height * 0.19)) for centre in centres]
    middle = Box.centred(*box.centre, box.width * 0.25, box.height * 0.18)
    hub = d.node(middle) if d.c.chance(_HUB_CHANCE) else None
    for a, b in pairwise([*nodes, nodes[0]]):
        d.connect(hub or a, b, not hub and d.colourful)


def classes(d: Diagram, box: Box, count: int) -> None:
    c = d.c.sized(d.c.size * SMALL_PRINT)
    previous = None
    width = _CLASS_WIDTH * c.size / d.c.size
    line = c.size * _MEMBER_HEIGHT
    for cell in c.columns(box, d.fitting(min(count, _MOST_CLASSES), box.width, width), 5):
        members = min(c.randint(_MEMBERS), max(1, int(cell.height / line) - 2))
        height = min(cell.height, line * (members + 1))
        panel = Box.at(cell.left, cell.top + (cell.height - height) * c.rng.random(), cell.width, height)
        fill, stroke = d.colours()
        head, *rows = panel.rows(members + 1)
        inside = c.on(fill)
        c.draw(panel, fill, stroke)
        c.line(head.corners[2:], inside.theme.text)
        d.lines += c.fit(c.capitalised_text("word"), inside.style(bold=True), head.inset(1, 0))
        for row in rows:
            d.lines += c.fit(c.text("member"), inside.style(), row.inset(1, 0), "left")
        d.boxes.append(panel)
        if previous:
            d.connect(previous, panel)
        previous = panel
