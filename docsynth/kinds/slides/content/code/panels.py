"""What a listing stands on: a panel, a frame, two rules, or the window of an editor or a terminal."""

from dataclasses import replace

from docsynth.assets.text.language import language
from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.parts import label, shadow, stands_out, window_buttons
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent, shift

_RADII = weighted({0: 3, 1: 1, 2: 1})
_OUTLINED_CHANCE = 0.35
_SHADOW_CHANCE = 0.15
_SIDE_BAR_CHANCE = 0.12
_CORNER_TAG_CHANCE = 0.18
_FILE_NAME_SIZE = 0.85  # ems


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
    outlined = not stands_out(c, fill) or kind == "window" or c.chance(_OUTLINED_CHANCE)
    c.draw(rounded(box, radius), fill, edge if outlined else None)
    if fill and bar:
        strip = box.above(box.top + bar)
        c.draw(rounded(strip, radius), _bar_colour(c, fill))
        window_buttons(c.on(_bar_colour(c, fill)), strip)
    elif fill and c.chance(_SIDE_BAR_CHANCE):
        c.draw(box.trim(right=box.width - 0.5), c.theme.accent)


def _bar_colour(c: Composer, fill: Colour) -> Colour:
    return mix(fill, c.on(fill).theme.text, 0.15)


def mark_row(c: Composer, panel: Box, line: TextLine) -> None:
    """Draws a band across the panel, behind one line."""
    row = extent([line]).inset(0, -0.05 * line.size)
    c.draw(panel.inset(0.6, 0).below(row.top).above(row.bottom), c.theme.tint(c.theme.accent, 0.2))


def add_file_name(
    c: Composer, panel: Box, fill: Colour | None, bar: float, lines: list[TextLine], style: Style
) -> list[TextLine]:
    """The lines, with a file's name in a window's bar, or at times on a tag in a free corner."""
    if fill and bar:
        return _file_name(c.on(_bar_colour(c, fill)), panel.above(panel.top + bar), style) + lines
    strip = panel.below(panel.bottom - 1.6 * style.size).shifted(0, -0.3)
    if len(lines) < 3 or not c.chance(_CORNER_TAG_CHANCE) or not (name := _file_name(c, strip, style)):
        return lines
    shift(name, panel.right - style.size - name[0].right, 0)
    tag = extent(name).inset(-0.4 * style.size, -0.2 * style.size)
    if any(tag.overlaps(extent([line])) for line in lines):
        return lines
    c.draw(tag, c.theme.ground, c.theme.muted)
    return lines + name


def _file_name(c: Composer, bar: Box, style: Style) -> list[TextLine]:
    style = replace(style, size=style.size * _FILE_NAME_SIZE, colour=c.theme.text)
    room = bar.inset(bar.height * 2.5, 0)
    return label(
        c, language("code").make(c.rng, "file"), style, room.left, room.right, bar.centre[1], "centre"
    )
