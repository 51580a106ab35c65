"""Other sheets of the bundle, which lie askew under this one. Their cut-off text has no label."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.surround.leaves import cast_shadow, lay_leaf, other_paper, sheet_outline
from docsynth.geometry import Box
from docsynth.render.canvas import Canvas
from docsynth.render.neighbour import Neighbour
from docsynth.render.paint import dye, overlap
from docsynth.render.stages import Effect

_INK = (70, 58, 48)
_MARGIN = 25  # canvas units between the side of a sheet and its text


@dataclass(frozen=True)
class Pile(Effect):
    stage = "surround"
    count: Annotated[int, Field(ge=1, le=6)]
    width: Annotated[float, Field(ge=3, le=120)]

    @property
    def margins(self) -> Box:
        return Box(*[self.width / 2] * 4)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        reach = self.width * canvas.unit
        for _ in range(self.count - 1):
            box = canvas.sheet.shifted(*rng.uniform(-reach, reach, 2))
            turn = cv2.getRotationMatrix2D(box.centre, rng.normal(0, self.width / 25), 1)
            lay_leaf(canvas, cv2.transform(np.array([box.corners]), turn)[0], other_paper(canvas, rng), rng)
        self._lay_written(canvas, canvas.sheet.shifted(*rng.uniform(-reach, reach, 2)), rng)
        cast_shadow(canvas, sheet_outline(canvas), rng)

    def _lay_written(self, canvas: Canvas, box: Box, rng: np.random.Generator) -> None:
        """The next sheet, with the ends of its lines if it stands out far enough."""
        lay_leaf(canvas, np.array(box.corners), other_paper(canvas, rng), rng)
        shift = box.left - canvas.sheet.left
        margin = _MARGIN * canvas.unit
        if abs(shift) > margin + 1:
            beneath = Neighbour(canvas, rng)
            text = beneath.column(abs(shift) - margin, from_right=shift > 0)
            x = canvas.sheet.right if shift > 0 else box.left + margin
            dye(*overlap(canvas.pixels, text, x, box.top + beneath.area.top), _INK)
