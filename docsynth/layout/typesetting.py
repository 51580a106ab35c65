"""Setting paragraphs in boxes, and moving the lines that come of it."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from docsynth.assets.fonts.shaping import ink_reach
from docsynth.geometry import Box
from docsynth.layout.elements import UPRIGHT, Axes, Block, Layout, Run, Span, Style, TextLine
from docsynth.layout.galley import Align, Galley, make_run

ASCENT = 0.85
"""The room that a line needs above its baseline, in ems."""
DESCENT = 0.25
"""And below it."""
_SLACK = 1e-6  # for rounding, where a box was made to fit its text
_MIRRORED = str.maketrans("()", ")(")


@dataclass(slots=True)
class Paragraph:
    """What `set_paragraph` returns: lines that are placed, but not yet on the page."""

    lines: list[TextLine]
    bottom: float
    """Where the next thing may start."""
    complete: bool
    """Whether the box had room for every word."""
    right_to_left: bool = False


def set_paragraph(
    layout: Layout,
    spans: Sequence[Span],
    box: Box,
    label: str = "text",
    align: Align = "start",
    leading: float = 1.2,
    anchor: float = 0.0,
) -> Paragraph:
    """Wraps text in a box. To be on the page, the lines must then go into a `Block` of the layout.

    Args:
        layout: Gives the language, and counts the words that no font can draw.
        spans: The text, as pairs of a string and its `Style`.
        box: The room for it. What does not fit is left out.
        label: The label of its lines.
        align: Where they stand in the box's width.
        leading: The distance between baselines, in ems.
        anchor: The fraction of the spare height that goes above the text.
    """
    galley = Galley(spans, None, layout.language, layout.script)
    layout.skipped_words += galley.skipped
    layout.asked += spans
    size = max((style.size for _, style in spans), default=0.0)
    lines: list[TextLine] = []
    y = box.top + ASCENT * size
    bottom = box.top
    overflows = False
    while y + DESCENT * size <= box.bottom + _SLACK:
        line = galley.take(box.left, box.right, y, align, label)
        if line is None:
            break
        taller, deeper = (0.0, 0.0) if galley.plain else _overhang(line, size)
        line.y += taller
        overflows = line.y + deeper + DESCENT * size > box.bottom + _SLACK
        if overflows:
            break
        lines.append(line)
        bottom = line.y + deeper + DESCENT * size
        y = line.y + deeper + leading * size
    drop = (box.bottom - bottom) * anchor if lines else 0.0
    shift(lines, 0, drop)
    complete = not (overflows or galley or galley.too_wide)
    return Paragraph(lines, bottom + drop, complete, galley.right_to_left)


def add_text(
    layout: Layout,
    label: str,
    text: str,
    style: Style,
    box: Box,
    align: Align = "start",
    leading: float = 1.2,
) -> float:
    """Wraps text in a box and puts it on the page. Returns its bottom, where the next thing may start.

    Args:
        layout: The page.
        label: The label of the new region and of its lines.
        text: The words. A newline starts a new line.
        style: Their face, size and colour.
        box: The room for them. What does not fit is left out.
        align: Where the lines stand in the box's width.
        leading: The distance between baselines, in ems.
    """
    block = Block(label)
    line_height = (ASCENT + DESCENT) * style.size
    top = bottom = box.top
    for part in text.splitlines():
        paragraph = set_paragraph(layout, [(part, style)], box.below(top), label, align, leading)
        block.lines += paragraph.lines
        bottom = max(paragraph.bottom, top + line_height)  # a blank line takes room too
        top = bottom - line_height + leading * style.size
    layout.blocks.append(block)
    return bottom


def _overhang(line: TextLine, size: float) -> tuple[float, float]:
    """The room that a line needs above and below beyond what Latin letters do, as Arabic may."""
    taller = deeper = 0.0
    for run in line.runs:
        rise, drop = ink_reach(run.style.face, run.shaped)
        taller = max(taller, rise * run.style.size - ASCENT * size)
        deeper = max(deeper, drop * run.style.size - DESCENT * size)
    return taller, deeper


def hang_marker(item: Paragraph, marker: Run, indent: float) -> None:
    """Gives a list item its marker. Both are placed for text that reads rightwards from this indent."""
    first = item.lines[0]
    if item.right_to_left:
        shift(item.lines, -indent, 0)
        text = marker.shaped.text  # "12." reads ".12" from the left, and "a)" reads "(a"
        visual = "".join(reversed(re.split(r"(\w+)", text))).translate(_MIRRORED)
        if turned := make_run(visual, marker.style):
            marker.shaped = turned.shaped._replace(text=text)
        marker.x = first.right - first.x - marker.x - marker.width
    first.marker = marker


def shift(lines: Iterable[TextLine], across: float, down: float) -> None:
    """Moves lines."""
    for line in lines:
        line.x += across
        line.y += down


def extent(lines: Sequence[TextLine]) -> Box:
    """The room that upright lines take."""
    return Box.union((ln.left, ln.y - ASCENT * ln.size, ln.right, ln.y + DESCENT * ln.size) for ln in lines)


def turn(lines: Iterable[TextLine], axes: Axes, x: float, y: float) -> None:
    """Turns upright lines about a point."""
    xx, yx, xy, yy = axes
    for line in lines:
        along = line.x - x
        down = line.y - y
        line.x = x + along * xx + down * xy
        line.y = y + along * yx + down * yy
        line.axes = axes


def rotate(lines: Iterable[TextLine], degrees: float, x: float, y: float) -> None:
    """Turns lines that have a hand clockwise about a point."""
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    for line in lines:
        across = line.x - x
        down = line.y - y
        line.x = x + across * cos - down * sin
        line.y = y + across * sin + down * cos
        line.angle += degrees


def split_at_gaps(line: TextLine, ems: float) -> list[TextLine]:
    """The line, in several wherever two words stand further apart than this."""
    runs = line.runs
    cuts = [
        number
        for number, (before, run) in enumerate(pairwise(runs), 1)
        if run.x - before.x - before.width > ems * run.style.size
    ]
    if not cuts or any(run.level for run in runs):
        return [line]
    return [
        replace(line, runs=runs[start:end], marker=None if start else line.marker)
        for start, end in pairwise([0, *cuts, len(runs)])
    ]


def joined(parts: Sequence[TextLine]) -> list[TextLine]:
    """Lines that stand on one baseline, in reading order, as one line; none of none."""
    if len(parts) < 2:
        return list(parts)
    longest = max(parts, key=lambda part: part.right - part.left)  # whose language and direction count
    runs: list[Run] = []
    for part in parts:
        part.runs[0].gap = part.runs[0].style.space if runs else 0.0
        runs += [replace(run, x=run.x + part.x - longest.x) for run in part.runs]
    return [replace(longest, runs=runs)]


def fit_glyph(character: str, style: Style, box: Box, axes: Axes = UPRIGHT) -> TextLine | None:
    """One character as decoration, as large as the box allows and centred in it by its ink."""
    ink = style.face.ink_box(character)
    if ink is None:
        return None
    along, across = (box.width, box.height) if axes[0] else (box.height, box.width)
    size = min(along / ink.width, across / ink.height)
    run = make_run(character, replace(style, size=size)) if size > 0 else None
    if run is None:
        return None
    x, y = box.centre
    ink_x, ink_y = ink.centre
    line = TextLine("", [run], x - ink_x * size, y - ink_y * size)
    turn([line], axes, x, y)
    return line
