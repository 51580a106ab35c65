"""Small things that designs put round text: rules that are not text, and discs with a character that is."""

import math

from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import diamond, ellipse, rounded, star

_STROKES = weighted({"solid": 13, "dashed": 3, "dotted": 2, "double": 1, "stitched": 1})
_DASH = (0.7, 2.6)
_DOT = (0.4, 0.8)
_DOUBLE_GAP = 0.7
_IN_DISC = (0.42, 0.56)  # the type size, in diameters
DISCS = weighted({"disc": 6, "ring": 2, "tile": 2, "hexagon": 1, "diamond": 1})


def draw_rule(c: Composer, start: Point, end: Point, colour: Colour, weight: float = 0.2) -> None:
    """A level or upright rule that is solid, dashed, dotted or double."""
    stroke = c.pick(_STROKES)
    if stroke in ("solid", "double"):
        c.line([start, end], colour, weight)
    if stroke == "double":
        c.line(
            [
                (x + _DOUBLE_GAP * (start[0] == end[0]), y + _DOUBLE_GAP * (start[1] == end[1]))
                for x, y in (start, end)
            ],
            colour,
        )
    elif stroke != "solid":
        draw_broken_rule(c, start, end, colour, weight, stroke)


def draw_broken_rule(
    c: Composer, start: Point, end: Point, colour: Colour, weight: float, stroke: str
) -> None:
    """A rule that is `dashed`, `dotted`, or `stitched` with two rows of dashes, like typed equals signs."""
    length = math.dist(start, end)
    mark = c.between(_DOT if stroke == "dotted" else _DASH)
    step = mark * (c.rng.uniform(2, 3.5) if stroke == "dotted" else c.rng.uniform(1.3, 2))
    if length < step:
        return
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    offsets = [(dx * step * index, dy * step * index) for index in range(int(length / step))]
    if stroke == "stitched":
        offsets += [(x + _DOUBLE_GAP * abs(dy), y + _DOUBLE_GAP * abs(dx)) for x, y in offsets]
    if stroke == "dotted":
        c.repeat(Box.centred(*start, mark, mark), offsets, colour)
    else:
        c.repeat([start, (start[0] + dx * mark, start[1] + dy * mark)], offsets, stroke=colour, width=weight)


def in_disc(
    c: Composer, text: str, box: Box, colour: Colour, shape: str, bold: bool = True
) -> list[TextLine]:
    """Draws one of the `DISCS` in a square, and returns the lines of a character or two within it."""
    if shape == "ring":
        c.draw(ellipse(box, 2), stroke=colour, width=box.width * 0.05)
        ink = c.theme.readable(colour)
    else:
        outlines = {"tile": rounded(box, box.width / 8), "hexagon": star(box, 3, 1), "diamond": diamond(box)}
        c.draw(outlines.get(shape) or ellipse(box, 2), colour)
        ink = c.theme.on(colour).text
    size = box.width * c.between(_IN_DISC) * (0.75 if shape == "diamond" else 1)
    return c.fit(
        text, c.style(size, ink, bold), box.inset(box.width * (0.22 if shape == "diamond" else 0.14))
    )
