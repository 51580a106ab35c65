"""Printed pages from 1500 to 1930. Lengths are in percent of the page's height."""

import math
from dataclasses import dataclass, replace
from random import Random

from docsynth.assets import Assets
from docsynth.colour import BLACK, hsl
from docsynth.geometry import Box
from docsynth.kinds.historical import margins
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.genres import GENRES
from docsynth.kinds.historical.typecase import choose_typecase
from docsynth.layout.elements import Layout

_NARROWEST = 50  # a very slim page keeps this width, and grows taller
_COLUMN, _DEPTH = 11, 14  # type shrinks until a column is this many sizes wide and the page this many deep


@dataclass(frozen=True, slots=True)
class Leaf(LeafDecision):
    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        """In the paper's order: the frame, the margins, the columns, and the pictures in them."""
        width = max(100 * aspect, _NARROWEST)
        layout = Layout(width, width / aspect, spine="left" if self.recto else "right")
        area = self._print_space(layout.box)
        measure = area.width * (0.8 if self.marginal_notes else 1) / self.columns
        size = min(self.type.size, measure / _COLUMN, area.height / _DEPTH)
        rubric = hsl(rng.uniform(2, 14), 0.75, rng.uniform(0.33, 0.42)) if self.type.red else BLACK
        case, prose = choose_typecase(self, assets.fonts, rng), assets.prose(f"print-{self.language}")
        c = Compositor(layout, self, case, assets, prose, rng, size, BLACK, rubric)
        layout.body = c.style()
        if self.genre == "blank":
            return layout

        if self.frame and self.genre not in ("newspaper", "adverts"):  # there, frames go round adverts
            area = frame(c, area, self.border).inset(min(size * rng.uniform(0.5, 1.5), area.width * 0.06))
        c = replace(c, slope=math.tan(math.radians(self.type.skew)) * min(1, area.height / area.width))
        area = area.inset(0, abs(c.slope) * max(area.right - width / 2, width / 2 - area.left))
        area, strip = margins.note_margin(c, area)
        area = margins.head(c, area)
        body_starts = len(layout.blocks)
        area = margins.foot(c, area)
        foot = layout.blocks[body_starts:]
        area = margins.footnotes(c, area)
        notes = layout.blocks[body_starts + len(foot) :]
        del layout.blocks[body_starts:]  # set first, to know the room that is left, but read last

        GENRES[self.genre](c, area)
        if strip:
            margins.marginal_notes(c, Box(strip.left, area.top, strip.right, area.bottom))
        layout.blocks += notes + sorted(foot, key=lambda block: block.label == "page-number")
        return layout

    def _print_space(self, page: Box) -> Box:
        m = self.margins
        left, right = (m.inner, m.outer) if self.recto else (m.outer, m.inner)
        return page.part(left / 100, m.top / 100, 1 - right / 100, 1 - m.bottom / 100)
