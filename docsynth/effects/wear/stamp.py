"""A library's stamp. It has no label, and goes where it covers the least that has one."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Layout, Style, TextLine
from docsynth.layout.outlines import ellipse
from docsynth.render.canvas import Canvas
from docsynth.render.lettering import choices, inscribe, ribbon
from docsynth.render.paint import dye, multiply, overlap
from docsynth.render.stages import Effect
from docsynth.render.textures import bank, levels, patch, stroke

_INKS = {"black": (40, 38, 40), "violet": (105, 70, 165), "blue": (60, 85, 165), "red": (195, 60, 60)}
_OWNERS = (
    "BIBLIOTHECA REGIA",
    "STADTBIBLIOTHEK",
    "BIBLIOTHEQUE PUBLIQUE",
    "COLLEGE LIBRARY",
    "EX BIBL. ACAD.",
    "LANDESARCHIV",
)
_MIDDLES = ("B.R.", "K.B.", "No 27", "1874", "L.S.", "DUPL.", "A")
_TRIES = 60
_MOST_COVERED = 0.3  # of the stamp's box; a page with no better place gets no stamp


@dataclass(frozen=True)
class Stamp(Effect):
    stage = "wear"
    shape: Literal["round", "oval", "box"]
    colour: Literal["black", "violet", "blue", "red"]
    size: Annotated[float, Field(ge=40, le=250)]
    strength: Annotated[float, Field(ge=0.1, le=0.85)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        centre = self._place(canvas.layout, rng)
        if centre is None:
            return False
        side = max(8, round(self.size * canvas.unit))
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(0, 14), 1)
        if self.shape == "oval":
            turn = turn @ np.array([[1, 0, 0], [0, 0.68, 0.16 * side], [0, 0, 1]])
        die = cv2.warpAffine(self._die(canvas, side, rng), turn, (side, side))
        pressure = patch(rng, 70, 70, (side, side)) + 0.7 * cv2.resize(bank(2, 8)[:120, :120], (side, side))
        die = multiply(die, levels(pressure, 60, 215))
        x, y = centre * canvas.scale - side / 2
        dye(*overlap(canvas.in_colour(), levels(die, self.strength), x, y), _INKS[self.colour])
        return True

    def _place(self, layout: Layout, rng: np.random.Generator) -> Array | None:
        half = self.size * max(layout.width, layout.height) / 2000
        centres = half + rng.random((_TRIES, 2)) * (layout.width - 2 * half, layout.height - 2 * half)
        lines = [line for block in layout.blocks for line in block.lines]
        boxes = [_line_box(line) for line in lines]
        boxes += [Box.around(block.outline) for block in layout.blocks if block.outline and not block.holes]
        taken = np.array(boxes).reshape(-1, 1, 4)
        shared = np.minimum(taken[..., 2:], centres + half) - np.maximum(taken[..., :2], centres - half)
        covered = shared.clip(0).prod(2).sum(0) / (2 * half) ** 2
        return centres[covered.argmin()] if covered.min() <= _MOST_COVERED else None

    def _die(self, canvas: Canvas, side: int, rng: np.random.Generator) -> Pixels:
        choose = choices(rng)
        box = Box(0, 0, side, side)
        die: Pixels = np.zeros((side, side), np.uint8)
        style = Style(canvas.assets.fonts.pick(choose, "serif").bold, 1)
        owner = choose.choice(_OWNERS)
        middle = choose.choice(_MIDDLES)
        if self.shape == "box":
            stroke(die, np.array(box.part(0.06, 0.31, 0.94, 0.69).corners), side / 55, closed=True)
            inscribe(die, owner, style, box.part(0.1, 0.35, 0.9, 0.5))
            inscribe(die, middle, style, box.part(0.1, 0.5, 0.9, 0.66))
            return die
        legend, _ = ribbon(owner, style, 0.14 * side)
        offsets = np.arange(side, dtype=np.float32) - side / 2
        radius = np.hypot(offsets, offsets[:, None])
        angle = np.arctan2(offsets, -offsets[:, None])
        die = cv2.remap(legend, (angle / 5.2 + 0.5) * legend.shape[1], 0.44 * side - radius, cv2.INTER_LINEAR)
        for inset, width in ((0.02, 45), (0.05, 110), (0.215, 90)):
            stroke(die, np.array(ellipse(box.inset(inset * side))), side / width, closed=True)
        inscribe(die, middle, style, box.inset(0.28 * side))
        return die


def _line_box(line: TextLine) -> Box:
    start = line.left - line.x
    end = line.right - line.x
    xx, yx, xy, yy = line.axes
    ends = (start, -line.size), (end, 0.3 * line.size)
    return Box.around((line.x + a * xx + d * xy, line.y + a * yx + d * yy) for a, d in ends)
