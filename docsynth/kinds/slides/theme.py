"""A deck's palette and fonts, made from a hue and a few choices, so that there is no fixed number."""

from dataclasses import dataclass, replace
from random import Random

from docsynth.assets import Assets
from docsynth.assets.fonts.families import Family
from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, luma, mix, with_luma
from docsynth.kinds.slides.decisions import ThemeDecision

_HUE_SPREAD = 12  # degrees
_HARMONIES = (  # turns of the hue for the other accents
    (25, -25, 50, -50),
    (180, 30, 210, -40),
    (120, 240, 60, 180),
    (175, -120, -165, 20),
    (0, 0, 8, 180),
)
_TEXT_CONTRAST = 115  # the least difference in luma between coloured text and its ground
_DARK = 140  # a ground under this luma takes light text
_STRUCTURE_LUMA = 105  # at most
_STANDS_OUT = 35  # the least difference in luma between a band and the slide

_CREAM = 45  # a hue
_LIGHT_GROUND = (0.89, 0.975)  # lightness

# In luma
_GREY_GROUND = (18, 60)
_DEEP_GROUND = (18, 88)
_ACCENT_ON_DARK = (115, 190)
_ACCENT_ON_LIGHT = (55, 135)
_OFF_WHITE_TEXT = (215, 245)
_GREY_TEXT = (25, 90)
_COLOURED_TEXT = (35, 85)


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

    @property
    def structure(self) -> Colour:
        """The deep shade of the accent that bands are filled with."""
        shade = min(luma(self.accent), _STRUCTURE_LUMA)
        ground = luma(self.ground)
        if abs(shade - ground) <= _STANDS_OUT:
            shade = ground - _STANDS_OUT
        return with_luma(self.accent, shade)

    def accent_for(self, index: int, colourful: bool = True) -> Colour:
        """The colour of one of a series: each accent in turn, or the first for all."""
        return self.accents[index % len(self.accents)] if colourful else self.accent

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
        if dark == self.dark and abs(luma(self.text) - luma(ground)) > _TEXT_CONTRAST + 20:
            return replace(self, ground=ground)
        return replace(self, ground=ground, text=WHITE if dark else grey(15))


def make_theme(decision: ThemeDecision, assets: Assets, rng: Random, ground: Colour | None = None) -> Theme:
    """The colours and fonts of a slide. With a `ground`, they suit it, and no background is decided."""
    hue = decision.hue + rng.uniform(-_HUE_SPREAD, _HUE_SPREAD)
    if ground is not None:
        dark = luma(ground) < _DARK
    else:
        plain = decision.background in ("white", "light", "dark")
        dark = decision.background == "dark" if plain else decision.dark
        ground = WHITE if decision.background == "white" else _ground(hue, decision.saturation, dark, rng)
    accents = _accents(hue, decision.saturation, dark, rng)
    text = _text(accents[0], dark, rng)
    body = assets.fonts.pick(rng, decision.font)
    title = assets.fonts.pick(rng, decision.title_font) if decision.paired else body
    if decision.bold_text:
        body = replace(body, regular=body.bold, italic=body.bold_italic)
    theme = Theme(ground, text, accents, body, title, assets.fonts.pick(rng, "mono"))
    if decision.coloured_text:  # as a title often is, so that colour does not tell them apart
        return replace(theme, text=theme.readable(rng.choice(accents[:2])))
    return theme


def _ground(hue: float, saturation: float, dark: bool, rng: Random) -> Colour:
    if not dark:
        return hsl(rng.choice([hue, hue, _CREAM]), saturation * rng.random(), rng.uniform(*_LIGHT_GROUND))
    deep = hsl(hue + rng.uniform(-20, 20), saturation * rng.uniform(0.3, 1), 0.3)
    slate = grey(rng.uniform(*_GREY_GROUND))
    deep = with_luma(deep, rng.uniform(*_DEEP_GROUND))
    return rng.choice([BLACK, slate, *[deep] * 4])


def _accents(hue: float, saturation: float, dark: bool, rng: Random) -> tuple[Colour, ...]:
    """The deck's own hue, then lighter ones that go with it."""
    low, high = _ACCENT_ON_DARK if dark else _ACCENT_ON_LIGHT
    accents = [with_luma(hsl(hue, saturation, 0.45), rng.uniform(low, high))]
    for turn in rng.choice(_HARMONIES):
        colour = hsl(hue + turn, min(1, saturation * rng.uniform(0.7, 1.15)), 0.5)
        accents.append(with_luma(colour, rng.uniform(low + 20, high + 45)))
    return tuple(accents)


def _text(accent: Colour, dark: bool, rng: Random) -> Colour:
    if dark:
        return rng.choice([WHITE, WHITE, grey(rng.uniform(*_OFF_WHITE_TEXT)), mix(WHITE, accent, 0.15)])
    soft = grey(rng.uniform(*_GREY_TEXT))
    coloured = with_luma(accent, rng.uniform(*_COLOURED_TEXT))
    return rng.choice([BLACK, BLACK, BLACK, soft, coloured])
