"""Line drawings of science: circuits, geometry and constructions."""

import math
from itertools import combinations, pairwise

from docsynth.geometry import Box, Point
from docsynth.kinds.slides.content.diagrams.diagram import SMALL_PRINT, Diagram
from docsynth.kinds.slides.content.drawing import anywhere, letter
from docsynth.kinds.slides.content.parts import dot
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import arc

_COMPONENTS: tuple[list[list[Point]], ...] = (  # strokes, along a wire from 0 to 1 and across it
    [[(0, 0), (1, 0)]],
    [[(0, 0), (0.3, 0), *((0.33 + i * 0.068, 0.07 * (-1) ** i) for i in range(6)), (0.7, 0), (1, 0)]],
    [[(0, 0), (0.46, 0)], [(0.46, -0.13), (0.46, 0.13)], [(0.54, -0.13), (0.54, 0.13)], [(0.54, 0), (1, 0)]],
    [[(0, 0), (0.3, 0)], [*Box(0.3, -0.07, 0.7, 0.07).corners, (0.3, -0.07)], [(0.7, 0), (1, 0)]],
    [[(0, 0), (0.35, 0)], arc(Box(0.35, -0.15, 0.65, 0.15), 0, 1)[::3], [(0.65, 0), (1, 0)]],
    [
        [(0, 0), (0.4, 0), (0.4, -0.1), (0.6, 0), (0.4, 0.1), (0.4, 0)],
        [(0.6, -0.1), (0.6, 0.1), (0.6, 0), (1, 0)],
    ],
    [[(0, 0), (0.35, 0), (0.62, -0.14)], [(0.65, 0), (1, 0)]],
)
_MESH = 7  # ems, at least
_LARGEST_COMPONENT = 9  # ems, with its leads
_AXES_CHANCE = 0.6
_RULER_CHANCE = 0.4


def circuit(d: Diagram, box: Box, count: int) -> None:
    """Meshes of wires, with a component on most."""
    c = d.c
    box = box.inset(min(3 * c.size, box.width / 6, box.height / 6))
    down = d.fitting(c.pick([1, 2]), box.height, _MESH, 1)
    across = d.fitting(count // 2 + 1, box.width, _MESH, 1)
    joints = [[box.point(x / across, y / down) for x in range(across + 1)] for y in range(down + 1)]
    wires = [wire for line in (*joints, *zip(*joints, strict=True)) for wire in pairwise(line)]
    size = min(box.width / across, box.height / down, _LARGEST_COMPONENT * c.size)
    named = [wire for wire in wires if _component(d, *wire, size)]
    c.repeat(dot((0, 0), 1), [joint for row in joints for joint in row[1:-1]], c.theme.text)
    away = size * 0.15 + 0.6
    for start, end in named:
        x, y = Box(*start, *end).centre
        text = letter(c, "RRCLVD") + str(c.rng.randint(1, 9))
        if start[1] == end[1]:
            d.tag(text, (x, y - away), (0.5, 1))
        else:
            d.tag(text, (x + away, y), (0, 0.5))


def _component(d: Diagram, start: Point, end: Point, size: float) -> bool:
    """Draws a level or upright wire, and returns whether it has a component."""
    x, y = start
    length = math.dist(start, end)
    strokes = d.c.pick(_COMPONENTS)
    for stroke in strokes:
        points = []
        for fraction, off in stroke:
            along = fraction * length if fraction in (0, 1) else length / 2 + (fraction - 0.5) * size
            points.append((x + along, y + off * size) if y == end[1] else (x + off * size, y + along))
        d.stroke(points, d.c.theme.text, d.pen)
    return strokes is not _COMPONENTS[0]


def geometry(d: Diagram, box: Box, count: int) -> None:
    """Vectors from a point, or a polygon with its construction lines."""
    c = d.c
    box = proportioned(box, 0.8, 1.9)
    field = box.inset(min(2.5 * c.size, box.width / 6, box.height / 6))
    vectors = c.chance(_AXES_CHANCE)
    origin = field.point(*c.pick([(0, 1), (0, 1), (0.4, 0.6)])) if vectors else field.centre
    if vectors:
        d.pointer([(field.left, origin[1]), (field.right, origin[1])], c.theme.text)
        d.pointer([(origin[0], field.bottom), (origin[0], field.top)], c.theme.text)
        points = [
            field.point(c.rng.uniform(0.1, 0.95), c.rng.uniform(0.05, 0.9)) for _ in range(count // 2 + 1)
        ]
    else:
        angles = [c.jitter(index, 0.3) * math.tau / max(3, count) for index in range(max(3, count))]
        points = [field.point(0.5 + 0.5 * math.cos(a), 0.5 + 0.5 * math.sin(a)) for a in angles]
        c.draw(points, c.theme.tint(c.theme.accent, c.pick([0, 0.2])))
        d.stroke([*points, points[0]], c.theme.text, d.pen)
        if c.chance(0.4):
            d.stroke(arc(field, 0, 1), d.ink, d.pen)
    for index, point in enumerate(points):
        colour = c.theme.readable(c.theme.accent_for(index)) if d.colourful else c.theme.text
        d.pointer([origin, point], colour, vectors, broken=not vectors)
        if vectors and c.chance(0.3):
            d.pointer([point, (point[0], origin[1])], d.ink, head=False, broken=True)
    d.stroke(arc(Box.centred(*origin, field.height / 4, field.height / 4), -0.12, 0), d.ink, d.pen)
    worded = vectors and c.chance(0.4)
    for x, y in points:
        right, low = x > origin[0], y > origin[1]
        at = (x + (1 if right else -1), y + (0.6 if low else -0.6))
        d.tag(c.text("word") if worded else letter(c), at, (float(not right), float(not low)))


def construction(d: Diagram, box: Box, count: int) -> None:
    """A few long, thin lines between lettered points, with much blank paper among them."""
    c = d.c
    field = proportioned(box, 0.7, 2.2)
    field = field.inset(min(2 * c.size, field.width / 6, field.height / 6))
    points = [field.point(0, c.rng.random()), field.point(1, c.rng.random())]
    points += [field.point(c.rng.random(), 0), field.point(c.rng.random(), 1)]
    hub = anywhere(c, field.part(0.25, 0.25, 0.75, 0.75))
    pen = d.pen * c.pick([0.7, 1])
    for point in points:
        d.stroke([hub, point], c.theme.text, pen)
    for ends in c.rng.sample(list(combinations(points, 2)), min(count // 2, len(points))):
        d.pointer(ends, d.ink, c.chance(0.4), broken=c.chance(0.5))
    if c.chance(0.3):
        start = c.rng.random()
        reach = min(field.width, field.height) * c.rng.uniform(0.2, 0.5)
        d.stroke(arc(Box.centred(*hub, reach, reach), start, start + c.rng.uniform(0.3, 1)), d.ink, pen)
    for x, y in [*points, hub]:
        d.tag(letter(c), (x + 0.6, y - 0.6), (0, 1))
    if c.chance(_RULER_CHANCE):
        _ruler(d, field.part(0, 0.93, 1, 0.95).fit(15, c.pick([0, 0.5, 1])))


def _ruler(d: Diagram, box: Box) -> None:
    """A scale bar under its name, if its place is clear."""
    if not d.is_clear(box):
        return
    for cell in box.columns(5):
        top_left, top_right, bottom_right, bottom_left = cell.corners
        d.stroke([top_left, bottom_left, bottom_right, top_right], d.c.theme.text, d.pen)
    d.tag(d.c.capitalised_text("term"), box.point(0.5, -1), (0.5, 1), d.c.style(d.c.size * SMALL_PRINT))
