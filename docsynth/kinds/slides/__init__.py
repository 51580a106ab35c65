"""Presentation slides. Lengths are in percent of the slide's height."""

from dataclasses import dataclass
from random import Random

from docsynth.assets import Assets
from docsynth.kinds.slides.art import decorate
from docsynth.kinds.slides.backgrounds import paint_background, use_template
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.decisions import SlideDecision
from docsynth.kinds.slides.furniture import beamer_bars, footer
from docsynth.kinds.slides.layouts import LAYOUTS, bleed
from docsynth.kinds.slides.theme import make_theme
from docsynth.layout.elements import Layout

_NARROWEST = 125  # an upright slide keeps this width, and grows taller
_LAST_READ = ("footer", "slide-number", "logo")


@dataclass(frozen=True, slots=True)
class Slide(SlideDecision):
    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        width = max(100 * aspect, _NARROWEST)
        layout, theme = Layout(width, width / aspect), make_theme(self.theme, assets, rng)
        c = Composer(
            layout, self, theme, assets, assets.prose(self.language), rng, self.body.size, rng.random()
        )
        layout.body = c.style()
        free, picture = bleed(c)
        if assets.backgrounds and self.theme.template:
            c = use_template(c)
        else:
            paint_background(c)
            if not picture:
                free = decorate(c, bold=self.layout in ("title", "section"))
        if self.layout != "empty":
            free = beamer_bars(c, free) if self.theme.style == "beamer" else footer(c, free)
            LAYOUTS[self.layout](c, free)
            if picture:
                add_picture(c, picture, bleed=True)
            layout.blocks.sort(key=lambda block: block.label in _LAST_READ)
        return layout
