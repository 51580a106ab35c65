"""A deck's palette and fonts, made from a hue and a few choices, so that there is no fixed number."""

from dataclasses import dataclass, replace
from random import Random

from docsynth.assets import Assets
from docsynth.assets.fonts import Family
from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, luma, mix, with_luma
from docsynth.kinds.slides.decisions import ThemeDecision

_HARMONIES = (
    (25, -25, 50, -50),
    (180, 30, 210, -40),
    (120, 240, 60, 180),
    (175, -120, -165, 20),
    (0, 0, 8, 180),
)
_TEXT_CONTRAST = 115  # the least difference in luma between coloured text and its ground
_DARK = 140


@dataclass(frozen=True, slots=True)
class Theme:
    ground: Colour
    """The colour that text stands on, near enough."""
    text: Colour
    accents: tuple[Colour, ...]
    body: Family
    title: Family
    mono: Family

    @property
    def dark(self) -> bool:
        return luma(self.ground) < _DARK

    @property
    def accent(self) -> Colour:
        return self.accents[0]

    @property
    def muted(self) -> Colour:
        return self.readable(mix(self.text, self.ground, 0.33))

    def tint(self, colour: Colour, strength: float) -> Colour:
        return mix(self.ground, colour, strength)

    def readable(self, colour: Colour) -> Colour:
        """The colour, lightened or darkened as far as text in it needs."""
        if self.dark:
            return with_luma(colour, max(luma(colour), luma(self.ground) + _TEXT_CONTRAST))
        return with_luma(colour, min(luma(colour), luma(self.ground) - _TEXT_CONTRAST))

    def on(self, ground: Colour) -> "Theme":
        """The theme for text inside a shape of this colour."""
        dark = luma(ground) < _DARK
        keeps = dark == self.dark and abs(luma(self.text) - luma(ground)) > _TEXT_CONTRAST + 20
        return replace(self, ground=ground, text=self.text if keeps else WHITE if dark else grey(15))


def make_theme(decision: ThemeDecision, assets: Assets, rng: Random) -> Theme:
    hue, saturation = decision.hue + rng.uniform(-12, 12), decision.saturation
    dark = decision.background == "dark" or (decision.dark and decision.background not in ("white", "light"))
    if decision.background == "white":
        ground = WHITE
    elif dark:
        deep = hsl(hue + rng.uniform(-20, 20), saturation * rng.uniform(0.3, 1), 0.3)
        ground = rng.choice([BLACK, grey(rng.uniform(18, 60)), *[with_luma(deep, rng.uniform(18, 88))] * 4])
    else:
        ground = hsl(rng.choice([hue, hue, 45]), saturation * rng.random(), rng.uniform(0.89, 0.975))
    low, high = (115, 190) if dark else (55, 135)
    accents = [with_luma(hsl(hue, saturation, 0.45), rng.uniform(low, high))]
    for turn in rng.choice(_HARMONIES):
        colour = hsl(hue + turn, min(1, saturation * rng.uniform(0.7, 1.15)), 0.5)
        accents.append(with_luma(colour, rng.uniform(low + 20, high + 45)))
    if dark:
        text = rng.choice([WHITE, WHITE, grey(rng.uniform(215, 245)), mix(WHITE, accents[0], 0.15)])
    else:
        text = rng.choice(
            [BLACK, BLACK, BLACK, grey(rng.uniform(25, 90)), with_luma(accents[0], rng.uniform(35, 85))]
        )
    body = assets.fonts.pick(rng, decision.font)
    title = assets.fonts.pick(rng, decision.title_font)
    return Theme(
        ground, text, tuple(accents), body, title if decision.paired else body, assets.fonts.pick(rng, "mono")
    )
