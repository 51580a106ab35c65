"""The other side of the leaf, mirrored and soft, seen through the paper."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.wear.ghosts import ghost_strength, seep
from docsynth.geometry import Box
from docsynth.labels import PARAGRAPH
from docsynth.layout.typesetting import extent
from docsynth.render.canvas import Canvas
from docsynth.render.neighbour import Neighbour
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels

_WIDEST = 42  # ems in a column; a wider type area has several of about half that
_SAME_MARGINS = 0.55  # of written pages; on the others, the back is written out into their margins
_INNER_MARGIN = 0.035  # of a double page's width


@dataclass(frozen=True)
class ShowThrough(Effect):
    stage = "wear"
    strength: Annotated[float, Field(ge=0, le=0.6)]
    softness: Annotated[float, Field(ge=0.005, le=0.2)]
    patchiness: Fraction
    brown: Fraction = 0

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        back = Neighbour(canvas, rng)
        if canvas.layout.hand:
            back.area = _main_text(canvas)
            if rng.random() > _SAME_MARGINS:
                margins = rng.uniform(0.02, 0.2, 4)
                back.area = Box.union([back.area, canvas.sheet.part(*margins[:2], *1 - margins[2:])])
        soft = cv2.GaussianBlur(back.strip, (0, 0), max(0.3, self.softness * back.em))
        strength = ghost_strength(canvas, self.strength)
        gain = 1 + 4 * self.softness + self.brown  # ink that bleeds also spreads
        back.strip = levels(soft, strength * gain).clip(0, round(255 * strength))
        area = back.area.shifted(*rng.normal(0, 0.4 * back.em, 2))
        for box in _columns(canvas, area, back.em):
            seep(canvas, cv2.flip(back.column(box.width), 1), box[:2], self.patchiness, self.brown, rng)


def _main_text(canvas: Canvas) -> Box:
    """The box round the paragraphs and the middle of the sheet."""
    lines = [line for block in canvas.layout.blocks if block.label == PARAGRAPH for line in block.lines]
    boxes = [extent(lines).scaled(canvas.scale)] if lines else []
    return Box.union([*boxes, canvas.sheet.part(0.2, 0.15, 0.8, 0.75)])


def _columns(canvas: Canvas, area: Box, em: float) -> list[Box]:
    """The columns of the back of each page, within the sheet's type area."""
    pages = [area]
    if canvas.double:
        inner = _INNER_MARGIN * canvas.sheet.width
        pages = [area._replace(right=canvas.spine - inner), area._replace(left=canvas.spine + inner)]
    ems = pages[0].width / em
    return [
        box for page in pages for box in page.columns(1 if ems < _WIDEST else round(2 * ems / _WIDEST), em)
    ]
