"""The foot of a slide: logos, a date, a line of text and the number, in any of their usual orders."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.furniture.parts import ACROSS, add_number, small_print
from docsynth.kinds.slides.logos import add_logo
from docsynth.kinds.slides.ornaments import draw_rule
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import extent

_PADDING = 2.4  # within the footer
_LIFT = (0, 2)  # under it
_GAP = (2.5, 6)  # between its parts
_LEAST_ROOM = 18
_LOGO_HEIGHT = (6, 11)
_LOGO_ASPECTS = (1, 1.6, 3, 4, 5)
_WIDEST_LOGO = 0.35  # of the room
_LOGO_COUNTS = weighted({1: 7, 2: 2, 3: 1})
_PLACES: dict[str, tuple[Align, ...]] = {  # from the edges inwards
    "logo": weighted({"left": 5, "right": 4}),
    "number": weighted({"right": 14, "left": 4, "centre": 3}),
    "date": weighted({"left": 3, "right": 1}),
    "text": weighted({"centre": 4, "left": 5, "right": 1}),
}


def footer(c: Composer, free: Box) -> Box:
    """Puts on the slide whatever the head has not taken. Returns what is left free."""
    decision = c.slide.footer
    wanted = {
        "logo": c.slide.theme.logo and not c.logo_above,
        "number": decision.number and not decision.number_above,
        "date": decision.date,
        "text": decision.text,
    }
    if not any(wanted.values()):
        return free
    height = c.between(_LOGO_HEIGHT) if wanted["logo"] else decision.size * LINE + _PADDING
    strip = free.below(free.bottom - height - c.between(_LIFT))
    inner = strip.inset(c.rng.uniform(2, max(2, c.slide.theme.margin)), 0).above(strip.top + height)
    if c.chance(decision.band):
        band = c.pick([c.theme.structure, c.theme.tint(c.theme.text, 0.1)])
        c.draw(strip, band)
        c = c.on(band)
        inner = inner.above(strip.bottom)
    elif c.chance(decision.rule):
        above, beyond = inner.shifted(0, -0.7).corners[:2]
        draw_rule(c, above, beyond, c.theme.tint(c.theme.accent, 0.7))
    parts = [(part, c.pick(places)) for part, places in _PLACES.items() if wanted[part]]
    _arrange(c, inner, parts + parts[:1] * (c.pick(_LOGO_COUNTS) - 1) * wanted["logo"])
    return free.above(strip.top - 0.7)


def _arrange(c: Composer, strip: Box, parts: list[tuple[str, Align]]) -> None:
    """Puts each part at its end of what the others leave. Only the last may take the middle."""
    style = small_print(c)
    gap = c.between(_GAP)
    room = strip
    for index, (part, place) in enumerate(parts):
        if place == "centre" and index + 1 < len(parts):
            place = "right"
        if room.width < _LEAST_ROOM:
            break
        if taken := _add(c, part, room, style, place):
            before, after = room._replace(right=taken.left - gap), room._replace(left=taken.right + gap)
            room = max(before, after, key=lambda side: side.width)


def _add(c: Composer, part: str, room: Box, style: Style, place: Align) -> Box | None:
    if part == "number":
        return add_number(c, room, style, place)
    if part == "logo":
        aspect = min(c.pick(_LOGO_ASPECTS), room.width * _WIDEST_LOGO / room.height)
        box = c.mirrored(room.inset(0, 0.8).fit(aspect, ACROSS[place]), room)
        return add_logo(c, box, abs(ACROSS[place] - c.right_to_left))
    lines = c.fit(c.capitalised_text("date" if part == "date" else "footer"), style, room, place)
    c.add("footer", lines)
    return extent(lines) if lines else None
