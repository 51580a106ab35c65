"""Printed pages from 1470 to 1930.

Lengths are in percent of the page's height. A "size" is that of the body type, and a "line" its pitch.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from docsynth.assets import Assets
from docsynth.colour import BLACK, Colour, hsl
from docsynth.geometry import Box
from docsynth.kinds.asides import order_asides
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.genres import GENRES
from docsynth.kinds.historical.margins import surround
from docsynth.kinds.historical.readers import add_readers_marks
from docsynth.kinds.historical.typecase import choose_typecase
from docsynth.kinds.space import blank_page
from docsynth.kinds.spreads import lay_out_opening
from docsynth.layout.elements import Layout

_NARROWEST = 50
_NARROWEST_COLUMN = 11  # sizes; type shrinks until a column is this wide
_SHALLOWEST_PAGE = 14  # and the print space this deep
_LEFT_BY_NOTES = 0.8  # of the width
_WITHIN_FRAME = (0.5, 1.5)  # sizes
_MOST_WITHIN_FRAME = 0.06  # of the width


@dataclass(frozen=True, slots=True)
class Leaf(LeafDecision):
    """A page of historical print."""

    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        """Lays out one page, or a double page."""
        return lay_out_opening(self, aspect, assets, rng)

    def lay_out_leaf(self, aspect: float, assets: Assets, book: Random, rng: Random) -> Layout:
        """Lays out the frame, the margins, the columns and the pictures in them, in the paper's order."""
        layout = replace(blank_page(aspect, _NARROWEST), spine="left" if self.recto else "right")
        area = self.margins.inside(layout.box, self.recto)
        c = replace(self._compositor(layout, area, assets, book), rng=rng)
        layout.body = c.style()
        if self.genre != "blank":
            self._print(c, area)
        add_readers_marks(c)
        if not (self.genre == "newspaper" and self.masthead):  # whose date bar is read where it stands
            order_asides(layout)
        return layout

    def _print(self, c: Compositor, area: Box) -> None:
        if self.frame and self.genre not in ("newspaper", "adverts"):  # there, frames go round adverts
            hole = frame(c, area, self.border)
            area = hole.inset(min(c.size * c.between(_WITHIN_FRAME), area.width * _MOST_WITHIN_FRAME))
        c = replace(c, slope=math.tan(math.radians(self.type.skew)) * min(1, area.height / area.width))
        furthest_from_middle = max(area.right - c.layout.width / 2, c.layout.width / 2 - area.left)
        surround(c, area.inset(0, abs(c.slope) * furthest_from_middle), partial(GENRES[self.genre], c))

    def _compositor(self, layout: Layout, area: Box, assets: Assets, rng: Random) -> Compositor:
        measure = area.width * (_LEFT_BY_NOTES if self.marginal_notes else 1) / self.columns
        size = min(self.type.size, measure / _NARROWEST_COLUMN, area.height / _SHALLOWEST_PAGE)
        rubric = _red(rng) if self.type.red else BLACK
        language = assets.corpus_language or assets.prose(f"print-{self.language}")
        assets = assets.for_language(language)
        case = choose_typecase(self, assets.fonts, rng)
        return Compositor(layout, assets, language, rng, size, self, case, rubric)


def _red(rng: Random) -> Colour:
    hue = rng.uniform(2, 14)
    lightness = rng.uniform(0.33, 0.42)
    return hsl(hue, 0.75, lightness)
