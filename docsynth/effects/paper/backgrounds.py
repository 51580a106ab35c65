"""One of the user's backgrounds as the paper, in place of the made-up tone and fibres."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from docsynth.colour import WHITE
from docsynth.geometry import Box
from docsynth.layout.elements import Layout, Picture
from docsynth.render.canvas import Canvas
from docsynth.render.ground import paint_ground
from docsynth.render.lettering import choices
from docsynth.render.paint import darken, resize, to_grey, wash
from docsynth.render.stages import Effect

_DARKEST = 100  # in luma; darker paper is lightened, or black pictures and rules would be labelled unseen
_STRETCH = 1.15  # a background whose proportions differ by more is cropped


@dataclass(frozen=True)
class Backgrounds(Effect):
    stage = "paper"
    crop: Annotated[float, Field(ge=0.3, le=1)]

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        if not canvas.assets.backgrounds:
            return False
        layout = canvas.layout
        choose = choices(rng)
        file = replace(choose.choice(canvas.assets.backgrounds), erased=True)  # its lettering has no labels
        wider = layout.width / layout.height / file.aspect
        across = self.crop * min(1, wider * _STRETCH)
        down = self.crop * min(1, _STRETCH / wider)
        crop = Box.at(choose.uniform(0, 1 - across), choose.uniform(0, 1 - down), across, down)
        picture = Picture(file, layout.box, crop, (choose.random() < 0.5, choose.random() < 0.5))
        paper = np.empty_like(canvas.in_colour())
        paint_ground(paper, Layout(layout.width, layout.height, ground=[picture]), canvas.scale)
        darkest = float(np.percentile(to_grey(resize(paper, 32, 32)), 5))
        if darkest < _DARKEST:
            wash(paper, WHITE, (_DARKEST - darkest) / (255 - darkest))
        darken(canvas.pixels, paper)
        canvas.paper.scanned = True
        return True
