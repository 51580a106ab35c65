"""The page as a slide in a screen recording."""

from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from docsynth.assets import Assets
from docsynth.colour import BLACK
from docsynth.effects.scene.desktop import overlays
from docsynth.effects.scene.desktop.views import VIEWS, ViewName
from docsynth.effects.scene.desktop.widgets import Theme
from docsynth.effects.scene.easel import Easel, on_pixels
from docsynth.geometry import Box, Pixels
from docsynth.render.lettering import choices
from docsynth.render.scene import Scene, Shot, Take


@dataclass(frozen=True)
class Recorder(Scene):
    view: ViewName
    dark: bool
    inset: bool
    controls: bool
    captions: bool
    pointer: bool
    pen: bool

    def plan(self, size: tuple[int, int], aspect: float, rng: np.random.Generator) -> Shot:
        choose = choices(rng)
        slide = on_pixels(VIEWS[self.view].place(Box(0, 0, *size), aspect, choose))
        return Shot(size, [np.array(slide.corners)], partial(self._film, size, slide, choose))

    def _film(
        self, size: tuple[int, int], slide: Box, choose: Random, picture: Pixels, assets: Assets
    ) -> Take:
        easel = Easel.blank(size, BLACK, choose, assets)
        theme = Theme.any(choose, self.dark, easel.box)
        VIEWS[self.view].paint(easel, slide, theme, picture)
        easel.picture(picture, slide)
        if self.pen:
            overlays.pen_marks(easel, slide)

        front, cover = easel.in_front()
        if self.inset:
            overlays.inset(front, slide)
        if self.controls:
            overlays.controls(front, slide, theme)
        if self.captions:
            overlays.captions(front)
        if self.pointer:
            overlays.pointer(front, slide)
        return Take(easel.pixels, cover)
