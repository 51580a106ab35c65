"""An entry of an index or a catalogue: a number, words with a hanging indent, and a page or a price."""

from typing import Literal, NamedTuple

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Passage
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Span, TextLine
from docsynth.layout.galley import make_run
from docsynth.layout.typesetting import joined

FigurePlace = Literal["run-on", "apart", "dots", "dashes"]
"""How a figure follows its entry: at once, or at the column's edge, with or without leaders."""
FIGURE_PLACES: tuple[FigurePlace, ...] = ("run-on", "run-on", "apart", "apart", "dots", "dots", "dashes")
_LEADERS = {"dots": (".", 1), "dashes": ("—", 2.5)}  # and their distance, in ems

# In sizes
_NUMBER_WIDTH = 2.8
_FIGURE_WIDTH = 2.6
_APART = 2.5  # a figure further than this from its entry is a line of its own


class Entry(NamedTuple):
    """What an entry says."""

    spans: list[Span]
    figure: str = ""
    """Its page or its price."""
    number: str = ""


def set_entry(c: Compositor, passage: Passage, entry: Entry, place: FigurePlace, hang: float) -> None:
    """Adds an entry's lines to a passage. All but the first are indented by `hang`."""
    style = c.style()
    rise, _ = rise_and_drop(style)
    at_edge = bool(entry.figure) and place != "run-on"
    galley = c.hyphenated(*entry.spans, ("" if at_edge else f" {entry.figure}", style))
    tab = _NUMBER_WIDTH * c.size if entry.number else 0.0
    number = entry.number
    indent = 0.0
    while galley and (box := passage.room(c.size)):
        y = box.top + rise
        cell = c.trim(box, end=box.width - tab + 0.4 * c.size)
        lines = c.one_line(number, style, cell.left, cell.right, y, c.aligned("right"))
        room = c.trim(box, tab + indent, _FIGURE_WIDTH * c.size * at_edge)
        line = galley.take(room.left, room.right, y, c.start_side, "paragraph")
        lines = joined([*lines, line] if line else lines)
        if line and at_edge and not galley:
            lines = _with_figure(c, lines[0], entry.figure, box, place)
        passage.put(lines, c.pitch)
        number = ""
        indent = hang


def _with_figure(c: Compositor, line: TextLine, text: str, box: Box, place: FigurePlace) -> list[TextLine]:
    """Carries a line on to a figure at the edge of its column, or leaves that as a line of its own."""
    free = box._replace(right=line.left) if c.right_to_left else box._replace(left=line.right)
    free = c.trim(free, 0.3 * c.size)
    figures = c.one_line(text, c.style(), free.left, free.right, line.y, c.aligned("right"))
    if not figures:
        return [line]
    [figure] = figures
    gap = c.trim(free, end=figure.right - figure.left + 0.3 * c.size)
    is_led = place in _LEADERS and _lead(c, line, gap, *_LEADERS[place])
    return joined([line, figure]) if is_led or gap.width < _APART * c.size else [line, figure]


def _lead(c: Compositor, line: TextLine, gap: Box, sign: str, ems: float) -> bool:
    """Adds leaders across a gap, which stand under those of other lines. Returns whether the face has any."""
    style = c.style()
    step = style.size * ems
    places = range(int(gap.left / step) + 1, int((gap.right - style.size * (ems - 0.6)) / step) + 1)
    for place in reversed(places) if c.right_to_left else places:
        if not (run := make_run(sign, style, step)):
            return False
        run.x = place * step - line.x
        if run.x + run.width <= gap.right - line.x:
            line.runs.append(run)
    return True
