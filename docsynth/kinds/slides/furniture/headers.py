"""The head of a slide: the talk's name, its sections, a banner, a logo or the number. None is a title."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.furniture.parts import ACROSS, add_number, small_print
from docsynth.kinds.slides.logos import add_logo
from docsynth.kinds.slides.ornaments import draw_rule
from docsynth.layout.elements import Gradient
from docsynth.layout.galley import Align

_MARGIN = (2, 5)
_LINE_PADDING = (2.2, 4)
_LINE_PLACES: tuple[Align, ...] = weighted({"left": 4, "right": 2, "centre": 1})
_BAND_CHANCE = 0.3
_RULE_CHANCE = 0.3
_LOGO_HEIGHT = (6.5, 13)
_LOGO_ASPECTS = (1, 1, 1.5, 2.5, 3.5)
_LOGO_LAST_CHANCE = 0.75
_WIDEST_CORNER = 0.27  # of the room
_NUMBER_WIDTH = 13
_BANNER_HEIGHT = (8, 14)
_BANNER_TYPE = (0.25, 0.36)  # of its height
_CORNER_TYPE = (1.1, 1.7)  # of the footer's
_SECTIONS = (3, 6)
_SIDEBAR_WIDTH = (19, 28)
_SIDEBAR_FIRST_CHANCE = 0.8


def header(c: Composer, free: Box) -> Box:
    """Puts on the slide what stands above the title or down its side. Returns what is left free."""
    kind = c.slide.footer.header
    if kind == "sidebar":
        free = _sidebar(c, free)
    if kind == "tabs":
        free = _tabs(c, free)
    worded = kind in ("line", "banner") or (kind == "corner" and not c.slide.has_head_title)
    if not worded and (c.slide.has_head_title or not (c.logo_above or _number_above(c))):
        return free
    height = c.slide.footer.size * LINE + c.between(_LINE_PADDING)
    if kind == "banner" or c.logo_above:
        height = c.between(_BANNER_HEIGHT)
    strip = free.above(free.top + height)
    if kind == "banner" or (worded and c.chance(_BAND_CHANCE)):
        fill = c.pick([c.theme.structure, c.theme.structure, c.theme.tint(c.theme.text, 0.12)])
        c = c.on(fill)
        c.draw(strip, Gradient([[fill, c.theme.tint(c.theme.accents[1], 0.3)]]) if c.chance(0.4) else fill)
    elif worded and c.chance(_RULE_CHANCE):
        draw_rule(c, strip.corners[3], strip.corners[2], c.theme.muted)
    room = _logo_and_number(c, strip.inset(c.between(_MARGIN), height * 0.12))
    if worded:
        large = c.style(height * c.between(_BANNER_TYPE), bold=c.chance(0.5))
        style = large if kind == "banner" else small_print(c)
        c.add("header", c.fit(c.capitalised_text("footer"), style, room, c.pick(_LINE_PLACES)))
    return free.below(strip.bottom)


def beside_title(c: Composer, box: Box) -> tuple[Box, float]:
    """Fills the corners beside a title across the top. Returns the title's room, and their bottom."""
    kind = c.slide.footer.header
    if c.template or not c.slide.has_head_title or kind in ("line", "banner"):
        return box, box.top
    row = box.above(box.top + min(c.between(_LOGO_HEIGHT), box.height))
    room = _logo_and_number(c, row)
    if kind == "corner":
        corner = c.trim(room, start=room.width * (1 - _WIDEST_CORNER))
        style = c.style(c.slide.footer.size * c.between(_CORNER_TYPE), bold=c.chance(0.5))
        c.add("header", c.fit(c.capitalised_text("footer"), style, corner, "right"))
        room = c.trim(room, end=corner.width + 3)
    return room.above(box.bottom), box.top if room == row else row.bottom


def _number_above(c: Composer) -> bool:
    return c.slide.footer.number and c.slide.footer.number_above


def _logo_and_number(c: Composer, row: Box) -> Box:
    """Puts whichever of them belongs at the head at an end of a row, and returns the rest."""
    if _number_above(c):
        corner = c.trim(row, start=row.width - _NUMBER_WIDTH)
        row = c.trim(row, end=add_number(c, corner, small_print(c), "right").width + 3)
    if not c.logo_above:
        return row
    place = "right" if c.chance(_LOGO_LAST_CHANCE) else "left"
    aspect = min(c.pick(_LOGO_ASPECTS), row.width * _WIDEST_CORNER / row.height)
    box = c.mirrored(row.fit(aspect, ACROSS[place]), row)
    length = add_logo(c, box, abs(ACROSS[place] - c.right_to_left)).width + 4
    return c.trim(row, end=length) if place == "right" else c.trim(row, start=length)


def _tabs(c: Composer, free: Box) -> Box:
    strip = free.above(free.top + c.slide.footer.size * LINE + c.between(_LINE_PADDING))
    _sections(c, strip, c.columns(strip, c.randint(_SECTIONS), c.pick([0, 0.5])), "centre")
    return free.below(strip.bottom)


def _sidebar(c: Composer, free: Box) -> Box:
    width = min(c.between(_SIDEBAR_WIDTH), free.width * _WIDEST_CORNER)
    leads = c.chance(_SIDEBAR_FIRST_CHANCE)
    side, rest = c.side_and_rest(free, width, free.width - width, leads)
    count = c.randint(_SECTIONS)
    top = c.rng.uniform(0.05, 0.25)
    _sections(c, side, side.part(0, top, 1, top + count * c.rng.uniform(0.08, 0.12)).rows(count), "left")
    return rest


def _sections(c: Composer, bar: Box, boxes: list[Box], align: Align) -> None:
    """The names of a talk's sections, of which one is picked out."""
    fill = c.pick([c.theme.structure, c.theme.tint(c.theme.text, 0.08)])
    c.draw(bar, fill)
    current = c.pick(boxes)
    marked = c.pick(c.theme.accents)
    c.draw(current, marked)
    for box in boxes:
        style = c.on(marked if box is current else fill).style(c.slide.footer.size * 1.1, bold=box is current)
        c.add("header", c.fit(c.capitalised_text("term"), style, box.inset(1.5, 0.3), align))
