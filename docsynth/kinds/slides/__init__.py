"""Presentation slides. Lengths are in percent of the slide's height; ems are multiples of the type size."""

from dataclasses import dataclass, replace
from random import Random

from docsynth.assets import Assets
from docsynth.geometry import Box
from docsynth.kinds.slides.art import decorate
from docsynth.kinds.slides.backgrounds import paint_background
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.decisions import SlideDecision
from docsynth.kinds.slides.furniture.beamer import beamer_bars
from docsynth.kinds.slides.furniture.footers import footer
from docsynth.kinds.slides.furniture.headers import header
from docsynth.kinds.slides.layouts import LAYOUTS
from docsynth.kinds.slides.layouts.pictures import bleed
from docsynth.kinds.slides.templates import lay_template
from docsynth.kinds.slides.theme import make_theme
from docsynth.kinds.space import blank_page
from docsynth.labels import label_of
from docsynth.layout.elements import Block, Layout

_NARROWEST = 125


@dataclass(frozen=True, slots=True)
class Slide(SlideDecision):
    def lay_out(self, aspect: float, assets: Assets, rng: Random) -> Layout:
        layout = blank_page(aspect, _NARROWEST)
        template = None
        if self.uses_template(assets):
            template = lay_template(layout, rng.choice(assets.backgrounds), self.theme.mirrored, rng)
        language = assets.prose(self.language)
        assets = assets.for_slides_in(language)
        theme = make_theme(self.theme, assets, rng, template.body.colour if template else None)
        c = Composer(layout, assets, language, rng, self.body.size, self, theme, rng.random(), template)
        layout.body = c.style()
        if template is None:
            self._on_own_theme(c)
        elif self.layout != "empty":
            LAYOUTS[self.layout](c, template.body.box)
        return layout

    def uses_template(self, assets: Assets) -> bool:
        """Whether it stands on one of the user's backgrounds, which then has none of our art or furniture."""
        return bool(assets.backgrounds) and self.theme.template

    def _on_own_theme(self, c: Composer) -> None:
        free, picture = bleed(c)
        paint_background(c)
        if self.layout == "full-slide":  # it would cover any art and furniture
            LAYOUTS[self.layout](c, free)
            return
        if not picture:
            free = decorate(c)
        if self.layout == "empty":
            return
        c = replace(c, logo_above=self.theme.logo and not c.chance(self.theme.logo_below))
        free = header(c, free)
        free = beamer_bars(c, free) if self.theme.style == "beamer" else footer(c, free)
        LAYOUTS[self.layout](c, free)
        if picture:
            add_picture(c, picture, bleed=True)
        c.layout.blocks.sort(key=lambda block: _place_in_order(block, c))


def _place_in_order(block: Block, c: Composer) -> tuple[bool, float]:
    """Furniture is read last, from the side where lines start. Logos that are content keep their order."""
    if label_of(block.label).place != "foot":
        return False, 0
    x = Box.around(block.outline).left if block.outline else block.lines[0].left
    return True, 0 if c.slide.layout == "logos" else -x if c.right_to_left else x
