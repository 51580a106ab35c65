"""A ruler, a colour card or a shelf label, laid beside the book."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from docsynth.colour import grey
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Style
from docsynth.render.canvas import Canvas
from docsynth.render.lettering import choices, inscribe
from docsynth.render.paint import blend, darken, flood, matching, overlap
from docsynth.render.stages import Effect
from docsynth.render.textures import levels, patch, stroke

_PATCHES = (
    *((35, 60, 150), (0, 150, 205), (30, 145, 75), (245, 225, 40), (215, 40, 40), (210, 45, 130)),
    *((245, 245, 242), (70, 55, 50), (25, 25, 25)),
)
_OWNERS = ("Stadtbibliothek", "University Library", "Bibliotheque municipale", "Landesbibliothek")
_PLACES = ("", " am Markt", " of the County", " du Nord", " Special Collections")


@dataclass(frozen=True)
class Card(Effect):
    stage = "surround"
    kind: Literal["ruler", "colours", "greys", "label"]
    side: Literal["foot", "fore-edge"]
    width: Annotated[float, Field(ge=30, le=200)]

    @property
    def margins(self) -> Box:
        room = 1.2 * self.width
        return Box(0, 0, 0, room) if self.side == "foot" else Box(0, 0, room, 0)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        room = canvas.room
        breadth = max(2, round(self.width * canvas.unit))
        span = room.width if self.side == "foot" else room.height
        length = max(2, round(span * rng.uniform(0.55, 1)))
        start = (span - length) * rng.random()
        card = self._draw(canvas, length, breadth, rng)
        if self.side == "foot":
            x, y = room.left + start, room.bottom - breadth
        else:
            card = np.rot90(card, canvas.outward)
            x = room.right - breadth if canvas.outward > 0 else room.left
            y = room.top + start
        under, over = overlap(canvas.pixels, matching(card, canvas.pixels), x, y)
        under[:] = over

    def _draw(self, canvas: Canvas, length: int, breadth: int, rng: np.random.Generator) -> Pixels:
        choose = choices(rng)
        box = Box(0, 0, length, breadth)
        style = Style(
            canvas.assets.fonts.pick(choose, choose.choice(("office", "serif"))).face(
                bold=choose.random() < 0.5
            ),
            1,
        )
        dark = self.kind != "label" and choose.random() < 0.3
        card = flood(np.empty((breadth, length, 3), np.uint8), grey(35 if dark else choose.uniform(215, 248)))
        marks = np.zeros((breadth, length), np.uint8)
        owner = choose.choice(_OWNERS) + choose.choice(_PLACES)
        if self.kind == "label":
            owner_row, *rows = box.inset(0.03 * length, 0.05 * breadth).rows(choose.randint(2, 3))
            inscribe(marks, owner, style, owner_row)
            shelf_mark = f"Sign. {choose.choice('ABHMQ')} {choose.randint(10, 9999)}"
            for text, row in zip([shelf_mark, "example.org/books/start"], rows, strict=False):
                inscribe(marks, text, style, row.part(0, 0.05, choose.uniform(0.5, 1), 0.95))
        else:
            scale = box if self.kind == "ruler" else box.part(0, 0, 1, 0.55)
            _graduate(marks, scale, choose.uniform(40, 65) * canvas.unit, style)
        if self.kind == "ruler":
            inscribe(marks, owner, style, box.part(0.05, 0.62, 0.95, 0.98))
        elif self.kind != "label":
            colours = _PATCHES if self.kind == "colours" else [grey(245 * 0.82**step) for step in range(14)]
            cells = box.part(0.02, 0.42, 0.98, 0.94).columns(len(colours), breadth / 40)
            for cell, colour in zip(cells, colours, strict=True):
                flood(card[cell.window(length, breadth)], colour)
        blend(card, grey(230 if dark else 30), marks)
        darken(card, levels(patch(rng, 60, 15, (length, breadth)), 4, 245))
        return card


def _graduate(marks: Pixels, box: Box, centimetre: float, style: Style) -> None:
    for tick in range(int(10 * box.width / centimetre) - 5):
        x = (tick + 3) * centimetre / 10
        depth = 0.14 if tick % 5 else 0.22 if tick % 10 else 0.3
        stroke(marks, np.array([(x, 0), (x, depth * box.height)]), centimetre / 55)
        if tick % 10 == 0:
            place = Box.centred(x, 0.48 * box.height, centimetre / 2, 0.32 * box.height)
            inscribe(marks, str(tick // 10), style, place)
