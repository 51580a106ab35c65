"""A sliver of the facing page, whose cut-off text has no label."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.geometry import Box
from docsynth.render.canvas import Canvas
from docsynth.render.neighbour import Neighbour
from docsynth.render.paint import blend, darken, matching, overlap
from docsynth.render.stages import Effect
from docsynth.render.textures import levels

_INK = (38, 34, 30)


@dataclass(frozen=True)
class FacingPage(Effect):
    stage = "surround"
    bound = True
    width: Annotated[float, Field(ge=0, le=250)]
    margin: Annotated[float, Field(ge=10, le=150)]

    @property
    def margins(self) -> Box:
        return Box(self.width, 0, 0, 0)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        layout = canvas.layout
        sheet = canvas.sheet
        unit = canvas.unit
        leftwards = canvas.outward > 0
        width = round(min(sheet.width, sheet.left if leftwards else canvas.width - sheet.right))
        if canvas.double or not width:
            return False
        # It is this sheet's own paper and shading, mirrored in the spine.
        columns = slice(0, width) if leftwards else slice(-width, None)
        page = matching(cv2.flip(canvas.surroundings.bare[:, columns], -1), canvas.pixels)
        margin = self.margin * unit
        if width > margin + 1:
            facing = Neighbour(canvas, rng)
            text = facing.column(facing.area.width, from_right=leftwards)
            x = width - margin - text.shape[1] if leftwards else margin
            under, text = overlap(page, text, x, facing.area.top + rng.normal(0, 5) * unit)
            if under.size:
                ink = layout.body.colour if layout.hand and layout.body else _INK
                blend(under, ink, levels(cv2.GaussianBlur(text, (0, 0), max(0.3, 0.4 * unit)), 1.2))
        if (tint := canvas.paper.tint) is not None:
            cells = max(1, round(tint.shape[1] * width / sheet.width))
            mirrored = cv2.flip(tint[:, :cells] if leftwards else tint[:, -cells:], 1)
            darken(page, cv2.resize(matching(mirrored, page), page.shape[1::-1]))
        from_spine = np.arange(width)[:: -canvas.outward] / unit
        fold = rng.uniform(0.88, 1) - rng.uniform(0.3, 0.7) * np.exp(-from_spine / rng.uniform(0.8, 3))
        darken(page, np.repeat(levels(fold[None], 255), len(page), axis=0))
        under, page = overlap(
            canvas.pixels, page, sheet.left - width if leftwards else sheet.right, sheet.top
        )
        under[:] = page
        return True
