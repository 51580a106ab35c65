"""Plates: pages of pictures alone."""

import math

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.pictures import picture

_NUMBERED_CHANCE = 0.5
_NUMBER_SIZE = 0.9
_SPARE = (0, 0.2)  # of the height, over and under a single picture
_GAP = 2


def set_plate(c: Compositor, area: Box) -> None:
    """Sets a grid of pictures, often under the plate's number."""
    count = c.leaf.pictures
    if c.chance(_NUMBERED_CHANCE):
        text = c.capitalised_text("plate")
        align = c.aligned(c.pick(["right", "centre"]))
        lines, bottom = display_line(c, text, area, _NUMBER_SIZE, c.case.contrast, align=align)
        c.add("heading", lines)
        area = area.below(bottom + c.size * 0.6)
    if count == 1:
        area = area.inset(0, area.height * c.between(_SPARE))
    across = max(1, math.isqrt(count))
    for cell in c.cells(area, max(1, math.ceil(count / across)), across, _GAP)[:count]:
        c.layout.blocks += picture(c, cell)
