"""Diagrams of what is joined to what."""

import math
from itertools import pairwise, product

from docsynth.geometry import Box
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.diagrams.routes import straight
from docsynth.kinds.slides.content.parts import dot
from docsynth.kinds.space import clamp, proportioned

_GRAPH_COLUMNS = (3, 6)
_GRAPH_ROWS = (2, 6)
_FILLED = (0.55, 0.9)  # of its cells
_STRAY = 0.12  # of a cell; how far a node may stand from its middle
_SIDEWAYS_CHANCE = 0.25
_CYCLE_NODES = (3, 8)
_CYCLE_WIDEST = 1.9  # its aspect
_HUB_CHANCE = 0.45
_LAYERS = (3, 5)
_NEURONS = (2, 6)

# The least room for each part, in ems
_GRAPH_WIDTH = 9
_GRAPH_HEIGHT = 5
_LEAF_WIDTH = 5
_GENERATION_HEIGHT = 4.5
_STATE_ROOM = 5.5
_STATE_SIDE = (2.2, 3.4)


def graph(d: Diagram, box: Box, count: int) -> None:
    """Nodes in some cells of a grid, each joined to the nearest of those before it."""
    c = d.c
    across = d.fitting(c.randint(_GRAPH_COLUMNS), box.width, _GRAPH_WIDTH)
    cells = c.cells(box, d.fitting(c.randint(_GRAPH_ROWS), box.height, _GRAPH_HEIGHT), across)
    most = min(len(cells), 2 * count, max(3, round(len(cells) * c.between(_FILLED))))
    stray = c.pick([0, _STRAY])
    nodes = []
    for cell in _some(d, cells, most):
        cell = cell.shifted(c.jitter(0, stray) * cell.width, c.jitter(0, stray) * cell.height)
        nodes.append(d.node_in(cell, c.rng.uniform(0.5, 0.72), 0.6))
    link_nearest(d, nodes)


def _some(d: Diagram, cells: list[Box], count: int) -> list[Box]:
    """So many of the cells, in their order."""
    return [cells[index] for index in sorted(d.c.rng.sample(range(len(cells)), min(len(cells), count)))]


def link_nearest(
    d: Diagram, nodes: list[Box], route: str = "", head: bool = True, round_ends: bool = False
) -> None:
    """Joins each node to one or two of the nearest among those before it."""
    for index, node in enumerate(nodes):
        nearest = sorted(nodes[:index], key=lambda other: math.dist(other.centre, node.centre))
        for other in nearest[: d.c.pick([1, 1, 2])]:
            d.connect(other, node, route, head, round_ends)


def tree(d: Diagram, box: Box, count: int) -> None:
    """A hierarchy that grows downwards or sideways."""
    c = d.c
    sideways = c.chance(_SIDEWAYS_CHANCE)
    if sideways:
        leaves = d.fitting(count + 2, box.height, _LEAF_WIDTH / 2)
        bands = c.columns(box, d.fitting(4, box.width, 2.5 * _GENERATION_HEIGHT))
    else:
        leaves = d.fitting(count + 2, box.width, _LEAF_WIDTH)
        bands = box.rows(d.fitting(c.pick([3, 4]), box.height, _GENERATION_HEIGHT))
    head = c.chance(0.4)
    route = "straight" if d.route == "bowed" else d.route
    parents = list[Box]()
    for depth, band in enumerate(bands):
        members = round(leaves ** (depth / (len(bands) - 1)))
        cells = band.rows(members) if sideways else c.columns(band, members)
        nodes = [d.node_in(cell, *((0.68, 0.8) if sideways else (0.88, 0.58))) for cell in cells]
        for index, node in enumerate(nodes if parents else ()):
            parent = parents[index * len(parents) // len(nodes)]
            if sideways or route == "straight":
                d.connect(parent, node, route, head)
            else:
                (x0, y0), (x1, y1) = parent.point(0.5, 1), node.point(0.5, 0)
                d.pointer([(x0, y0), (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)], d.ink, head)
        parents = nodes


def cycle(d: Diagram, box: Box, count: int) -> None:
    """Nodes in a ring, joined in turn or to a hub."""
    c = d.c
    box = proportioned(box, 0.9, _CYCLE_WIDEST)
    count = int(clamp(count, *_CYCLE_NODES))
    width, height = (0.27, 0.2) if count <= 6 else (0.22, 0.16)
    angles = [index * math.tau / count for index in range(count)]
    centres = [c.point(box, 0.5 + 0.36 * math.sin(a), 0.5 - 0.39 * math.cos(a)) for a in angles]
    nodes = [d.node(Box.centred(*centre, box.width * width, box.height * height)) for centre in centres]
    middle = Box.centred(*box.centre, box.width * 0.24, box.height * 0.2)
    hub = d.node(middle) if c.chance(_HUB_CHANCE) else None
    route = "straight" if hub else c.pick(["bowed", "bowed", "thick", "straight"])
    for a, b in pairwise([*nodes, nodes[0]]):
        d.connect(hub or a, b, route)


def states(d: Diagram, box: Box, count: int) -> None:
    """Lettered discs, strewn about: an automaton, or a graph of mathematics."""
    c = d.c
    cells = c.cells(box, d.fitting(4, box.height, _STATE_ROOM), d.fitting(6, box.width, _STATE_ROOM))
    side = min(c.size * c.between(_STATE_SIDE), 0.6 * cells[0].width, 0.6 * cells[0].height)
    chosen = _some(d, cells, 2 * count)
    centres = [cell.point(c.jitter(0.5, _STRAY), c.jitter(0.5, _STRAY)) for cell in chosen]
    nodes = [d.node(Box.centred(*centre, side, side), "ellipse") for centre in centres]
    link_nearest(d, nodes, c.pick(["straight", "bowed"]), c.chance(0.6), round_ends=True)


def neurons(d: Diagram, box: Box, count: int) -> None:
    """Layers of discs, each joined to all of the next."""
    c = d.c
    columns = c.columns(box, d.fitting(min(count, c.randint(_LAYERS)), box.width, _STATE_ROOM))
    field = box.trim(bottom=min(2 * c.size, box.height / 4))
    sizes = [c.randint(_NEURONS) for _ in columns]
    pitch = field.height / max(sizes)
    side = min(pitch * 0.7, columns[0].width * 0.4)
    layers = [
        [(column.centre[0], field.centre[1] + pitch * (index - (size - 1) / 2)) for index in range(size)]
        for column, size in zip(columns, sizes, strict=True)
    ]
    for near, far in pairwise(layers):
        for a, b in product(near, far):
            c.line(straight(Box.centred(*a, side, side), Box.centred(*b, side, side), True), d.ink, 0.1)
    for column, layer in zip(columns, layers, strict=True):
        fill, stroke = d.colours()
        c.repeat(dot((0, 0), side), layer, fill, stroke or d.ink, d.pen)
        d.write(c, c.capitalised_text("word"), column.below(field.bottom + 0.4).inset(0.5, 0))
