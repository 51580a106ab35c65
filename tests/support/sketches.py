"""Pages sketched from a few blocks. A line is 20 pixels high, and a column of text is 300 wide."""

from docsynth import Line, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners


def block(left, top, lines=5, width=300, label="paragraph", size=20, **fields):
    """A region of text whose lines are `size` high."""
    rows = [Box.at(left, top + size * row, width, size) for row in range(lines)]
    made = [Line("text", "", corners(row), corners(row)[:1:-1], x_height=size / 2, **fields) for row in rows]
    return Region(label, corners(Box.union(rows)), made)


def shape(label, left, top, width, height):
    """A region without lines."""
    return Region(label, corners(Box.at(left, top, width, height)))


def rule(left, top, width):
    return shape("rule", left, top, width, 2)


def page_of(*regions):
    return Page(1000, 1000, list(regions))
