"""Diagrams of unlike parts, which only the arrows between them make one figure."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.charts.series import draw_sparkline
from docsynth.kinds.slides.content.diagrams import networks, sequences, specimens, stacks, systems
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.drawing import name
from docsynth.kinds.slides.content.pictures import draw_picture
from docsynth.kinds.slides.content.pictures.files import draw_cut_out
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import arrow

_STAGES = (2, 4)
_HEADED_CHANCE = 0.6
_TALLEST_STAGE = 1.5  # its height over its width
_DOWNWARD_ASPECT = (0.45, 1.1)  # in a box that is taller than this, stages go down
_MOST_ROWS = 6

# In ems
_STAGE_WIDTH = 17
_ARROW_ROOM = 3.5
_HEADING_HEIGHT = 2
_ROW_HEIGHT = 4.5


def stages(d: Diagram, box: Box, count: int) -> None:
    """Pictures, plots and small diagrams, each leading to the next."""
    c = d.c
    if box.height > box.width * c.between(_DOWNWARD_ASPECT):
        _stages_down(d, proportioned(box, 0.6, 1.5))
        return
    gap = min(_ARROW_ROOM * c.size, box.width / 8)
    cells = c.columns(box, d.fitting(c.randint(_STAGES), box.width, _STAGE_WIDTH), gap)
    headed = c.chance(_HEADED_CHANCE)
    previous = None
    for cell in cells:
        d.room = cell = proportioned(cell, 1 / _TALLEST_STAGE, cell.width)
        if headed:
            heading = cell.above(cell.top + min(_HEADING_HEIGHT * c.size, cell.height / 4))
            d.write(c, name(c, heading), heading, bold=d.bold)
            d.room = cell.below(heading.bottom + 0.5)
        roomy = min(d.room.width, d.room.height) > 0.6 * _STAGE_WIDTH * c.size
        c.pick(_PARTS if roomy else _PLAIN_PARTS)(d, d.room, min(count, 3))
        if previous:
            ends = [c.point(previous, 1 + 0.5 / cell.width, 0.5), c.point(cell, -0.5 / cell.width, 0.5)]
            if d.black_edges:
                d.pointer(ends, d.ink)
            else:
                c.draw(arrow(ends[0], ends[1], gap / 3, gap * 0.7), c.theme.accent)
        previous = cell


def _stages_down(d: Diagram, box: Box) -> None:
    """Pictures one under another, with remarks far out on either side."""
    c = d.c
    gap = min(_ARROW_ROOM * c.size * 0.7, box.height / 12)
    draw = c.pick([_thing, _organ, _organ, _picture])
    previous = None
    for row in box.rows(d.fitting(c.randint(_STAGES), box.height, _ROW_HEIGHT * 1.5), gap):
        left, middle, right = row.columns(3, 1)
        draw(d, middle, 1)
        d.taken.append(middle)
        for side in c.rng.sample([left, right], c.pick([1, 1, 2])):
            if c.chance(0.4):
                d.node_in(side, 1, 0.6)
            else:
                d.write(c, c.capitalised_text("term"), side, anchor=c.rng.random())
        if previous:
            d.pointer([previous.point(0.5, 1), middle.point(0.5, 0)], d.ink)
        previous = middle


def ladder(d: Diagram, box: Box, count: int) -> None:
    """Nodes that lead down to each other, each with a sentence beside it."""
    c = d.c
    previous = None
    for row in box.rows(d.fitting(min(count, _MOST_ROWS), box.height, _ROW_HEIGHT)):
        cell, words = c.columns(row, [1, 2], 1.5)
        node = d.node_in(cell, 1, 0.62)
        d.write(c, c.capitalised_text("sentence"), words.inset(0, 0.4), "left")
        if previous:
            d.connect(previous, node, "straight" if d.black_edges else "thick")
        previous = node


def _picture(d: Diagram, box: Box, count: int) -> None:
    draw_picture(d.c, proportioned(box, 0.9, 1.6))


def _thing(d: Diagram, box: Box, count: int) -> None:
    draw_cut_out(d.c, box, d.c.pick([d.c.assets.objects, d.c.assets.people]))


def _organ(d: Diagram, box: Box, count: int) -> None:
    specimens.draw_organ(d.c, box)


def _plot(d: Diagram, box: Box, count: int) -> None:
    plot = proportioned(box, 1, 1.8).part(0.03, 0.03, 0.97, 0.97)
    draw_sparkline(Chart(d.c, plot, colours=list(d.c.theme.accents[:2])), plot)
    d.c.line([plot.corners[0], plot.corners[3], plot.corners[2]], d.ink, d.pen)


_PLAIN_PARTS = (_picture, _thing, _plot)
_PARTS = weighted(
    {
        _picture: 2,
        _thing: 1,
        _plot: 1,
        networks.states: 2,
        networks.neurons: 1,
        networks.tree: 1,
        sequences.flow: 1,
        stacks.cells: 2,
        stacks.layers: 2,
        stacks.solids: 1,
        systems.architecture: 1,
    }
)
