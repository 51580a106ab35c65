"""The title across the top of a slide, with its band or rule."""

from docsynth.assets.survey import Room
from docsynth.colour import BLACK, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.furniture.headers import beside_title
from docsynth.kinds.slides.furniture.parts import ACROSS
from docsynth.kinds.slides.ornaments import draw_rule
from docsynth.kinds.slides.titles import add_kicker, add_subtitle, on_band, set_title, title_decor
from docsynth.layout.elements import Gradient
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent, shift

_TALLEST_EMS = 3.5  # of a title across the top
_TALLEST_FRACTION = 0.4  # of the frame's height
_PADDING = {"office": (0.25, 0.8), "beamer": (0.25, 0.45)}  # ems within a band
_INDENT = 2.5  # past a tick, or within a box
_ROOM_PADDING = 0.8
_OVER_DECOR = (0.8, 2.5)
_OVER_BODY = (2, 7)
_SHADED_BAND_CHANCE = 0.35
_EDGED_BAND_CHANCE = 0.3
_RULE_WEIGHT = (0.15, 0.7)
_TICK_WEIGHT = (0.3, 1.3)
_DASH_LENGTH = (7, 22)
_DASH_WEIGHT = (0.5, 1)


def head_title(c: Composer, free: Box, frame: Box) -> Box:
    """Sets a title across the top of the frame, whose band spans all that is free. Returns the rest."""
    decision = c.slide.title
    decor = title_decor(c)
    banded = decor in ("band", "box")
    on_title = c
    pad = 0.0
    if banded:
        on_title = on_band(c, c.pick([c.theme.structure] * 3 + [c.theme.tint(c.theme.accent, 0.16)]))
        pad = decision.size * c.between(_PADDING[c.slide.theme.style])
    top = (free.top if decor == "band" else frame.top) + pad
    height = min(_TALLEST_EMS * decision.size, _TALLEST_FRACTION * frame.height)
    indent = _INDENT if decor in ("tick", "box") else 0
    box = frame.inset(indent, 0).below(top).above(top + height)
    under = len(c.layout.ground)
    box, corners = beside_title(on_title, box)
    kicked = add_kicker(on_title, box, decision.align)
    box = box.shifted(0, kicked - box.top)
    title = set_title(on_title, box, decision.align)
    if not title.lines:
        return frame.below(max(corners, kicked, frame.top))
    if len(title.lines) == 1 and not decision.kicker:  # a placeholder has room for two lines, and centres one
        drop = max(0 if banded else c.rng.uniform(0, 0.5) * decision.size, (corners - title.bottom) / 2)
        shift(title.lines, 0, drop)
        title.bottom += drop
    c.add("title", title.lines)
    bottom = title.bottom
    ink = extent(title.lines)
    if decision.subtitle:
        size = min(ink.height * 0.62, max(c.size, decision.size * 0.5), title.lines[0].size * 0.7)
        one_line = box.below(bottom + 0.5).above(bottom + 0.6 + size * LINE)
        bottom = add_subtitle(on_title, one_line, decision.align, size)

    accent = c.theme.accent
    y = max(bottom, corners) + (pad if banded else c.between(_OVER_DECOR))
    if banded:
        on_top = c.layout.ground[under:]
        del c.layout.ground[under:]
        _band(on_title, free.above(y) if decor == "band" else frame.above(y))
        c.layout.ground += on_top
    elif decor == "rule":
        span = c.pick([frame, frame, free])
        colour = c.pick([accent, accent, c.theme.muted])
        draw_rule(c, (span.left, y), (span.right, y), colour, c.between(_RULE_WEIGHT))
    elif decor == "dash":
        length = c.between(_DASH_LENGTH)
        along = ACROSS[decision.align]
        dash = Box.at(box.left + (box.width - length) * along, y, length, c.between(_DASH_WEIGHT))
        c.draw(c.mirrored(dash, box), accent)
    elif decor == "tick":
        tick = Box.at(ink.left - _INDENT, ink.top, c.between(_TICK_WEIGHT), ink.height)
        c.draw(c.mirrored(tick, ink), accent)
    return frame.below(y + c.between(_OVER_BODY))


def title_in_room(c: Composer, room: Room, margin: float) -> None:
    """Sets the title in the strip that a template has for it."""
    box = room.box.inset(margin, _ROOM_PADDING)
    c.add("title", set_title(on_band(c, room.colour), box, c.slide.title.align, anchor=0.6).lines)


def _band(c: Composer, band: Box) -> None:
    """Draws a band in the colour that the composer stands on."""
    fill = c.theme.ground
    if c.slide.title.decor == "box":
        c.draw(rounded(band, c.pick([0, 1.5])), fill)
        return
    shaded = c.theme.dark and c.chance(_SHADED_BAND_CHANCE)
    c.draw(band, Gradient([[fill, mix(fill, BLACK, 0.6)]]) if shaded else fill)
    if c.chance(_EDGED_BAND_CHANCE):
        c.draw(Box.at(band.left, band.bottom, band.width, 0.7), c.theme.accents[1])
