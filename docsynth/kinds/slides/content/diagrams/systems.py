"""The diagrams of software: architectures, classes, messages and schedules."""

from itertools import pairwise

from docsynth.geometry import Box
from docsynth.kinds.slides.content.diagrams.diagram import SMALL_PRINT, Diagram
from docsynth.kinds.slides.content.diagrams.networks import link_nearest
from docsynth.kinds.slides.content.drawing import name
from docsynth.kinds.slides.content.parts import dashed
from docsynth.layout.outlines import arrow, rounded

_GROUP_CHANCE = 0.7
_DEEPEST = 3
_SPARSE_CHANCE = 0.15  # that a place stays empty
_MEMBERS = (1, 5)
_MOST_CLASSES = 6
_ACTORS = (2, 5)
_LIFELINE_WIDTHS = (0, 0, 0.1, 0.4)  # of a party's; with none it is a line
_THICK_MESSAGES_CHANCE = 0.25
_LANES = (2, 6)

# The least room for each part, in ems
_NODE_WIDTH = 8
_NODE_HEIGHT = 3.8
_HEADING_HEIGHT = 1.7
_CLASS_WIDTH = 11
_CLASS_HEIGHT = 9
_MEMBER_HEIGHT = 1.5
_MESSAGE_HEIGHT = 2.8
_LANE_HEIGHT = 2.2
_LANE_NAME_WIDTH = 7


def architecture(d: Diagram, box: Box, count: int) -> None:
    """Groups within groups of services, stores and users."""
    link_nearest(d, _subsystem(d, box, 3 * count + 2, 0))


def _subsystem(d: Diagram, box: Box, most: int, depth: int) -> list[Box]:
    """Fills a box with a grid of nodes or with two or three subsystems, and returns the nodes."""
    c = d.c
    across = d.fitting(most, box.width, _NODE_WIDTH, 1)
    down = d.fitting(max(1, most // across), box.height, _NODE_HEIGHT, 1)
    if depth and (across * down <= 4 or depth == _DEEPEST):
        cells = c.cells(box, down, across)
        kept = [cell for index, cell in enumerate(cells) if not (index and c.chance(_SPARSE_CHANCE))]
        return [d.node_in(cell, 0.78, 0.72) for cell in kept]
    shares = [c.rng.uniform(1, 2.2) for _ in range(2 if max(across, down) < 5 else c.pick([2, 3]))]
    wide = box.width / _NODE_WIDTH > box.height / _NODE_HEIGHT * c.rng.uniform(0.5, 1.2)
    gap = min(c.size * c.rng.uniform(0.8, 2.5), box.width / 10, box.height / 10)
    nodes = []
    for part, share in zip(
        c.columns(box, shares, gap) if wide else box.rows(shares, gap), shares, strict=True
    ):
        roomy = part.height > (_NODE_HEIGHT + _HEADING_HEIGHT) * c.size and part.width > _NODE_WIDTH * c.size
        inside = _group(d, part) if roomy and c.chance(_GROUP_CHANCE) else part
        nodes += _subsystem(d, inside, max(1, round(most * share / sum(shares))), depth + 1)
        d.c = c
    return nodes


def _group(d: Diagram, box: Box) -> Box:
    """Draws a frame with a heading. The diagram then stands on its colour, in the box that is returned."""
    c = d.c
    accent = c.pick(c.theme.accents)
    ring = [*box.corners, box.corners[0]]
    if c.chance(0.3):
        dashed(c, ring, d.ink, d.pen)
    else:
        fill = c.theme.tint(accent, c.pick([0, 0.1, 0.2]))
        d.draw(rounded(box, c.pick([0, 1.5])), fill, c.pick([accent, d.ink]))
        d.c = c.on(fill)
    d.strokes += pairwise(ring)
    heading = box.inset(1.2, 0.6).above(box.top + 0.6 + _HEADING_HEIGHT * c.size)
    d.write(d.c, name(c, heading), heading, c.pick(["left", "centre"]), bold=c.chance(0.5))
    return box.inset(0.8).below(heading.bottom)


def classes(d: Diagram, box: Box, count: int) -> None:
    """Classes or database tables, each with its members."""
    c = d.c.sized(d.c.size * SMALL_PRINT)
    line = c.size * _MEMBER_HEIGHT
    cells = c.cells(box, d.fitting(3, box.height, _CLASS_HEIGHT, 1), d.fitting(4, box.width, _CLASS_WIDTH), 4)
    panels = []
    for index in sorted(c.rng.sample(range(len(cells)), min(len(cells), count, _MOST_CLASSES))):
        cell = cells[index]
        members = min(c.randint(_MEMBERS), max(1, int(cell.height / line) - 1))
        width = min(cell.width, _CLASS_WIDTH * c.size)
        panel = Box.centred(*cell.centre, width, min(cell.height, line * (members + 1)))
        fill, stroke = d.colours()
        head, *rows = panel.rows(members + 1)
        d.draw(panel.corners, fill, stroke)
        c.line(head.corners[2:], c.on(fill).theme.text)
        d.write(c.on(fill), c.capitalised_text("word"), head.inset(1, 0.2), bold=True)
        for row in rows:
            d.write(c.on(fill), c.text("member"), row.inset(1, 0.2), "left")
        d.taken.append(panel)
        panels.append(panel)
    link_nearest(d, panels, "straight" if d.route == "bowed" else "")


def messages(d: Diagram, box: Box, count: int) -> None:
    """Parties with lifelines, and what they send each other."""
    c = d.c
    head = box.above(box.top + min(3.2 * c.size, box.height / 3))
    actors = [
        d.node_in(cell, 0.8, 1) for cell in c.columns(head, d.fitting(c.randint(_ACTORS), box.width, 10))
    ]
    xs = [actor.centre[0] for actor in actors]
    thick = c.chance(_THICK_MESSAGES_CHANCE)
    bar = actors[0].width * c.pick(_LIFELINE_WIDTHS) / 2
    for x in xs:
        if bar:
            d.draw(Box(x - bar, head.bottom, x + bar, box.bottom).corners, *d.colours())
        else:
            d.pointer([(x, head.bottom), (x, box.bottom)], d.ink, head=False, broken=not d.black_edges)
    body = box.below(head.bottom + 1)
    for row in body.rows(d.fitting(count + 2, body.height, _MESSAGE_HEIGHT * (1 + thick))):
        first = c.rng.randrange(len(xs) - 1)
        start, end = c.rng.sample([xs[first] + bar, xs[first + 1] - bar], 2)
        span = Box(min(start, end), row.top, max(start, end), row.bottom)
        if thick:
            y = row.centre[1]
            d.shape(
                arrow((start, y), (end, y), row.height * 0.6, row.height),
                span.inset(row.height * 0.6, row.height * 0.22),
            )
        else:
            d.pointer([(start, row.bottom - 1), (end, row.bottom - 1)], d.ink, broken=start > end and d.bold)
            d.write(c, c.text(c.pick(["term", "member"])), span.inset(1, 0).trim(bottom=2), anchor=1)


def schedule(d: Diagram, box: Box, count: int) -> None:
    """Lanes of bars along an arrow of time."""
    c = d.c
    lanes = d.fitting(c.randint(_LANES), box.height - 3 * c.size, _LANE_HEIGHT)
    box = Box.centred(*box.centre, box.width, min(box.height, c.size * (3 + lanes * 2 * _LANE_HEIGHT)))
    names, plot = box.part(0, 0, 1, 0.82).columns([1, max(2, box.width / c.size / _LANE_NAME_WIDTH - 1)], 1)
    slots = d.fitting(count + 4, plot.width, 3)
    step = plot.width / slots
    c.repeat(
        [plot.corners[0], plot.corners[3]],
        [(step * i, 0) for i in range(slots + 1)],
        stroke=c.theme.tint(d.ink, 0.4),
    )
    for index, (title, lane) in enumerate(zip(names.rows(lanes), plot.rows(lanes), strict=True)):
        d.write(c, c.capitalised_text("word"), title, "right")
        start = index * slots // (2 * lanes)
        while start < slots:
            end = min(slots, start + c.pick([1, 1, 2, 3]))
            bar = lane.part(start / slots, 0.1, end / slots, 0.9)
            d.shape(bar.corners, bar.inset(0.2))
            start = end + c.pick([0, 1, 2, slots])
    y = plot.bottom + 1
    d.pointer([(plot.left, y), (plot.right, y)], d.ink)
    d.tag(c.text("axis"), (plot.centre[0], y + 1), (0.5, 0))
