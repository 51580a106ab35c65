"""Presentation slides. Lengths are in percent of the slide's height; ems are multiples of the type size."""

from dataclasses import dataclass
from random import Random

from docsynth.assets import Assets
from docsynth.kinds.slides.art import decorate
from docsynth.kinds.slides.backgrounds import paint_background, use_template
from docsynth.kinds.slides.beamer import beamer_bars
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.decisions import SlideDecision
from docsynth.kinds.slides.furniture import footer
from docsynth.kinds.slides.layouts import LAYOUTS
from docsynth.kinds.slides.layouts.pictures import bleed
from docsynth.kinds.slides.theme import make_theme
from docsynth.kinds.space import blank_page
from docsynth.layout.elements import Layout

_NARROWEST = 125
_LAST_READ = ("footer", "slide-number", "logo")


@dataclass(frozen=True, slots=True)
class Slide(SlideDecision):
    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        layout = blank_page(aspect, _NARROWEST)
        theme = make_theme(self.theme, assets, rng)
        prose = assets.prose() if assets.corpus else assets.prose(self.language)
        c = Composer(layout, assets, prose, rng, self.body.size, self, theme, list_seed=rng.random())
        layout.body = c.style()
        free, picture = bleed(c)
        if assets.backgrounds and self.theme.template:
            c = use_template(c)
        else:
            paint_background(c)
            if not picture:
                free = decorate(c)
        if self.layout != "empty":
            free = beamer_bars(c, free) if self.theme.style == "beamer" else footer(c, free)
            LAYOUTS[self.layout](c, free)
            if picture:
                add_picture(c, picture, bleed=True)
            layout.blocks.sort(key=lambda block: block.label in _LAST_READ)
        return layout
