"""Indexes and tables of contents."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.flow import Passage
from docsynth.kinds.historical.prose import add_heading, open_list
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.typesetting import make_run, split_at_gaps

_NUMBERS = weighted({"run-on": 2, "apart": 1, "leaders": 2})  # how an entry's page number follows it
_ENTRIES = (4, 30)
_PAUSES = ",;:،؛、，"  # with which a passage of a corpus may end
_NUMBER_WIDTH = 2.6  # sizes
_APART = 2.5  # ems; a page number further than this from its entry is a line of its own


def set_index(c: Compositor, area: Box) -> None:
    """Fills the columns with entries and their page numbers, in groups."""
    flow = open_list(c, area)
    numbers = c.pick(_NUMBERS)
    is_contents = c.chance(0.5)
    while not flow.full:
        if c.chance(0.6):
            add_heading(flow, "chapter" if is_contents else "letter")
        passage = Passage(flow)
        for _ in range(c.randint(_ENTRIES)):
            _entry(c, passage, c.capitalised_text("phrase" if is_contents else "term"), numbers)
        flow.count(passage.close())
    flow.finish()


def _entry(c: Compositor, passage: Passage, text: str, numbers: str) -> None:
    number = c.language.number(c.randint((1, 640)))
    style = c.style()
    rise, _ = rise_and_drop(style)
    run_on = numbers == "run-on"
    number_width = 0.0 if run_on else _NUMBER_WIDTH * c.size
    if run_on:
        text = f"{text.rstrip(_PAUSES)}, {number}."
    galley = c.hyphenated((text, style))
    hang = 0.0
    while galley and (box := passage.room(c.size)):
        room = c.trim(box, hang, number_width)
        y = box.top + rise
        line = galley.take(room.left, room.right, y, "right" if c.right_to_left else "left", "paragraph")
        lines = [line] if line else []
        if line and not galley and not run_on:
            if c.right_to_left or galley.right_to_left:  # leaders only run rightwards
                lines += c.one_line(number, style, box.left, box.right, y, c.aligned("right"))
            else:
                _lead_to(line, number, style, box.right, numbers == "leaders")
        passage.put([part for line in lines for part in split_at_gaps(line, _APART)], c.pitch)
        hang = c.size


def _lead_to(line: TextLine, number: str, style: Style, right: float, dotted: bool) -> None:
    """Carries a line on to a page number at the right edge, with or without dots."""
    last = make_run(number, style, style.size)
    if last is None:
        return
    last.x = right - line.x - last.width
    step = style.size
    x = (int((line.right + 0.4 * step) / step) + 1) * step - line.x  # dots stand under one another
    while dotted and x < last.x - 0.7 * step and (dot := make_run(".", style, step)):
        dot.x = x
        line.runs.append(dot)
        x += step
    line.runs.append(last)
