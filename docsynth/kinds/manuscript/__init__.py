"""Pages that were written by hand or typed, from medieval books to carbon copies.

Lengths are in percent of the page's height, as in print.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from docsynth.assets import Assets
from docsynth.geometry import Box
from docsynth.kinds.asides import order_asides
from docsynth.kinds.handwriting.additions import add_archive_marks
from docsynth.kinds.handwriting.pens import Pen, choose_pen, ink_colour
from docsynth.kinds.historical.margins import surround
from docsynth.kinds.historical.typecase import reach
from docsynth.kinds.manuscript.as_print import as_print
from docsynth.kinds.manuscript.decisions import ManuscriptDecision
from docsynth.kinds.manuscript.drift import Drift
from docsynth.kinds.manuscript.genres import GENRES
from docsynth.kinds.manuscript.scribe import Scribe, typecase_of
from docsynth.kinds.space import blank_page
from docsynth.kinds.spreads import lay_out_opening
from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Layout

_NARROWEST = 50
_NARROWEST_COLUMN = 9  # ems; writing shrinks until a column is this wide
_SMALLEST_X_HEIGHT = 0.42  # nobody writes smaller, unless the lines leave no room
_CRAMPED = 0.4  # of the pitch
_OVERHANG = 2  # x-heights that slanting loops and flourishes reach past a line
_LONGEST_LOOPS = 1.65  # pitches from the top of the ascenders to the foot of the descenders


@dataclass(frozen=True, slots=True)
class Manuscript(ManuscriptDecision):
    """A written or typed page."""

    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        """Lays out one page, or a double page."""
        return lay_out_opening(self, aspect, assets, rng)

    def lay_out_leaf(self, aspect: float, assets: Assets, book: Random, rng: Random) -> Layout:
        """Writes the head and the foot, then the text, and last what later hands added."""
        layout = replace(blank_page(aspect, _NARROWEST), spine="left" if self.recto else "right")
        area = self.margins.inside(layout.box, self.recto)
        s = replace(self._scribe(layout, area, assets, book), rng=rng)
        layout.body = s.style()
        layout.hand = s.pen.hand

        surround(s, _with_room_to_stray(s, area), partial(GENRES[self.genre], s))
        add_archive_marks(s, self.additions, s.x_height)
        order_asides(layout)
        return layout

    def _scribe(self, layout: Layout, area: Box, assets: Assets, rng: Random) -> Scribe:
        writing = self.writing
        language = assets.corpus_language or assets.prose(f"print-{self.language}")
        assets = assets.for_language(language)
        pitch = area.height / writing.lines
        chooser = Typesetter(layout, assets, language, rng, pitch)
        pen = replace(
            choose_pen(chooser, writing.script, writing.ink, writing.care), word_gap=writing.word_gap
        )
        if writing.faint:
            pen = pen.faded(rng)
        scribe = Scribe(
            layout,
            assets,
            language,
            rng,
            pitch,
            as_print(self),
            typecase_of(pen.face),
            rubric=ink_colour(rng, "red") if writing.script == "book-hand" else pen.ink,
            slope=math.tan(math.radians(writing.slope)) * min(1, area.height / area.width),
            page=self,
            pen=pen,
            drift=Drift.draw(area, pitch, writing.fan, writing.drift, rng),
        )
        return scribe.with_pen(pen, self._x_height(pen, pitch, area.width / self.columns), pitch)

    def _x_height(self, pen: Pen, pitch: float, measure: float) -> float:
        """The one that was decided, or the nearest that can be read and leaves room for loops and words."""
        wanted = max(self.writing.x_height * pitch, min(_SMALLEST_X_HEIGHT, pitch * _CRAMPED))
        loops = (sum(reach(pen.face)) / pen.face.x_height - 1) * pen.loops
        return min(
            wanted, _LONGEST_LOOPS * pitch / (1 + loops), measure / _NARROWEST_COLUMN / pen.style(1).size
        )


def _with_room_to_stray(s: Scribe, area: Box) -> Box:
    """The part of an area from which no line slopes or drifts off the sheet."""
    across, down = s.drift.reach
    sheet = s.layout.box
    overhang = _OVERHANG * s.x_height
    safe = sheet.inset(min(across + overhang, sheet.width / 4), min(overhang, sheet.height / 8))
    area = Box(*map(max, area[:2], safe[:2]), *map(min, area[2:], safe[2:]))
    return area.inset(0, s.clearance(area) + down)
