"""The chart being drawn, and the looks of the programs that draw charts."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from docsynth.colour import WHITE, Colour, grey
from docsynth.kinds.slides.content import palettes
from docsynth.kinds.slides.content.drawing import Drawing


class Look(NamedTuple):
    ground: Colour | None
    """With none, the chart stands on the slide, in its colours and font."""
    palette: palettes.Palette
    """With none, any."""
    axes: Literal["box", "corner", "arrows", "foot", "none"]
    grid: float
    """The chance of one."""
    shade: Colour | None = None
    """Of the plot's area."""
    font: str = "office"


LOOKS = {
    "theme": Look(None, (), "foot", 0.8),
    "framed": Look(WHITE, palettes.PLOTTING, "box", 0.35),
    "shaded": Look(WHITE, palettes.STATISTICS, "none", 1, grey(234)),
    "office": Look(WHITE, palettes.OFFICE, "foot", 0.9),
    "open": Look(WHITE, (), "corner", 0.2, font="sans"),
    "dark": Look(grey(26), palettes.GLOWING, "none", 0.9, font="sans"),
    "textbook": Look(WHITE, palettes.GREYS, "arrows", 0, font="serif"),
}


@dataclass
class Chart(Drawing):
    look: Look = LOOKS["theme"]
    colours: list[Colour] = field(default_factory=list)
    """One for each series."""

    def __post_init__(self) -> None:
        """Picks the habits that all its panels share."""
        super().__post_init__()
        c = self.c
        self.gridded = c.chance(self.look.grid)
        self.stacked = c.chance(0.25)
        self.marked = c.chance(0.45)
        self.uncertain = c.chance(0.25)
        self.valued = c.chance(0.35)
        self.pen = c.pick([0.2, 0.3, 0.45, 0.6])
        self.scale = c.pick(palettes.SCALES)
