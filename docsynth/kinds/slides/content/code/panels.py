"""What a listing stands on: a panel, a frame, two rules, or the window of an editor or a terminal."""

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.parts import shadow, window_buttons
from docsynth.layout.outlines import rounded

_RADII = weighted({0: 3, 1: 1, 2: 1})
_OUTLINED_CHANCE = 0.35
_SHADOW_CHANCE = 0.15
_SIDE_BAR_CHANCE = 0.12


def panel_colour(c: Composer) -> Colour | None:
    """The fill of the panel that was decided, if it has one."""
    hue = c.between((0, 360))
    dark = c.pick([BLACK, grey(c.between((18, 50))), hsl(c.jitter(230, 70), 0.3, 0.16)])
    light = c.pick([grey(c.between((205, 248))), hsl(hue, 0.4, c.between((0.8, 0.96)))])
    if c.theme.dark:
        light = c.pick([light, WHITE])
    fills = {"light": light, "dark": dark, "window": c.pick([dark, dark, WHITE])}
    return fills.get(c.slide.code.panel)


def draw_panel(c: Composer, box: Box, fill: Colour | None, bar: float) -> None:
    """Draws it, with a window's bar of this height."""
    kind = c.slide.code.panel
    edge = c.pick([c.theme.muted, c.theme.text, c.theme.accent, c.theme.tint(c.theme.text, 0.3)])
    if kind == "rules":
        c.line(box.corners[:2], edge)
        c.line(box.corners[2:], edge)
        return
    radius = c.pick(_RADII)
    if fill and c.chance(_SHADOW_CHANCE):
        shadow(c, box)
    outlined = kind in ("outline", "window") or c.chance(_OUTLINED_CHANCE)
    c.draw(rounded(box, radius), fill, edge if outlined else None)
    if fill and bar:
        strip = box.above(box.top + bar)
        c.draw(rounded(strip, radius), bar_colour(c, fill))
        window_buttons(c.on(bar_colour(c, fill)), strip)
    elif fill and c.chance(_SIDE_BAR_CHANCE):
        c.draw(box.trim(right=box.width - 0.5), c.theme.accent)


def bar_colour(c: Composer, fill: Colour) -> Colour:
    return mix(fill, c.on(fill).theme.text, 0.15)
