"""The colours of programs that draw figures."""

from dataclasses import replace

from docsynth.colour import WHITE, Colour, grey, hsl
from docsynth.kinds.slides.composer import Composer

Palette = tuple[Colour, ...]

PLOTTING: Palette = ((40, 115, 185), (245, 130, 30), (50, 160, 60), (210, 50, 50), (145, 105, 190))
OFFICE: Palette = ((68, 114, 196), (237, 125, 49), (165, 165, 165), (255, 192, 0), (112, 173, 71))
STATISTICS: Palette = ((248, 118, 109), (0, 186, 56), (97, 156, 255), (199, 124, 255), (183, 159, 0))
PRIMARIES: Palette = ((0, 0, 230), (230, 0, 0), (0, 150, 0), (0, 0, 0), (200, 0, 200))
GLOWING: Palette = ((126, 178, 109), (234, 184, 57), (110, 208, 224), (239, 132, 60), (226, 77, 66))
GREYS: Palette = (grey(40), grey(150), grey(95), grey(195))

SCALES: tuple[Palette, ...] = (
    ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)),
    ((0, 0, 140), (0, 110, 255), (60, 255, 200), (255, 230, 0), (255, 50, 0), (130, 0, 0)),
    ((0, 0, 5), (110, 30, 125), (225, 80, 100), (252, 250, 190)),
    ((40, 80, 175), (235, 235, 235), (180, 20, 40)),
    (WHITE, (120, 175, 215), (10, 50, 110)),
    ((255, 250, 200), (250, 150, 60), (135, 0, 40)),
    (grey(10), grey(245)),
)
"""From low values to high."""


def any_palette(c: Composer) -> Palette:
    """One of the programs', or hues that are picked at random."""
    hue = c.rng.uniform(0, 360)
    step = c.rng.uniform(25, 140)
    made = tuple(hsl(hue + step * index, c.rng.uniform(0.4, 0.9), 0.45) for index in range(5))
    return c.pick([PLOTTING, OFFICE, STATISTICS, PRIMARIES, made, made])


def in_palette(c: Composer, palette: Palette) -> Composer:
    """A composer with these accents in place of the theme's."""
    return replace(c, theme=replace(c.theme, accents=palette))
