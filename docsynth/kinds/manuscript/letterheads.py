"""The printed head of a sheet of writing paper."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting.pens import Ink, choose_pen
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.manuscript.scribe import Scribe

_FOUNTS = weighted({"didone": 4, "antiqua": 3, "poster": 2, "sans": 2, "fraktur": 1})
_INKS: tuple[Ink, ...] = weighted({"black": 7, "blue": 2, "red": 1})
_X_HEIGHT = (0.42, 0.65)
_PITCH = (2.6, 3.4)  # x-heights
_NAME = (1.2, 3)  # sizes
_CORNER = (0.3, 0.45)  # of the width
_DEEPEST = 0.3  # of the area
_EMBLEM = (4, 8)  # its height
_SMALL_LINES = ("heading", "term", "phrase", "reference", "place")


def letterhead(s: Scribe, area: Box) -> tuple[Box, float]:
    """Prints a name and some small lines, across the head or in its corner.

    Returns the area in which writing may start beside it, and its bottom.
    """
    x_height = s.between(_X_HEIGHT)
    pen = choose_pen(s, s.pick(_FOUNTS), s.pick(_INKS))
    printer = replace(s.with_pen(pen, x_height, x_height * s.between(_PITCH)), slope=0).steady()
    in_corner = s.chance(0.5)
    box = area.part(0, 0, s.between(_CORNER) if in_corner else 1, _DEEPEST)
    box = s.mirrored(box, area)
    y = box.top
    if s.chance(0.2):
        side = min(s.between(_EMBLEM), box.height / 2)
        s.layout.blocks += picture(printer, Box.centred(box.centre[0], y + side / 2, side * 1.2, side))
        y += side + printer.size
    name = s.capitalised_text("heading")
    name = printer.capitals(name, pen.face) if s.chance(0.7) else name
    lines, y = display_line(printer, name, box.below(y), s.between(_NAME))
    printer.add("heading", lines)
    y += printer.size * 0.6
    small = []
    for _ in range(s.randint((0, 7 if in_corner else 3))):
        lines, bottom = printer.write(s.capitalised_text(s.pick(_SMALL_LINES)), box.below(y), "centre")
        small += lines
        y = bottom + max(0, printer.pitch - printer.size)
    printer.add("paragraph", small)
    if s.chance(0.5):
        printer.rule_across(box.inset(box.width * s.pick([0, 0.35]), 0), y + 0.5, 0.1, s.chance(0.3))
    bottom = y + 1.5 + s.clearance(area)
    return s.trim(area, start=box.width + s.size) if in_corner else area.below(bottom), bottom
