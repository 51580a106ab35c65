"""What every slide of a deck repeats: the footer, the slide number and the logo."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.layout.elements import Style
from docsynth.layout.outlines import diamond, ellipse, rounded, star
from docsynth.layout.typesetting import Align

_DECK_LENGTHS = (9, 30, 120)
_SLIDES_TO_COME = (0, 40)
_NUMBER_FORMS = weighted({"{}": 6, "{} / {}": 1, "{}/{}": 1})

_PADDING = 2.4  # within the footer
_LIFT = (0, 2)  # under it
_SLOTS = (3, 7, 2)  # the widths for the date, the text and the number
_TEXT_FIRST_CHANCE = 0.5  # where there is no date, the text takes its place

_CORNER_LOGO = (7, 12)
_CORNER_MARGIN = 2.5
_FOOTER_LOGO = (6, 9)
_BADGE_CHANCE = 0.6  # the logo's icon stands in a shape
_BRAND_CHANCE = 0.7
_BRAND_ROOM = 8
_BRAND_SIZE = (0.35, 0.6)  # of the logo's height


def slide_number(c: Composer) -> str:
    number = c.page_number(_DECK_LENGTHS)
    total = number + c.randint(_SLIDES_TO_COME)
    return c.pick(_NUMBER_FORMS).format(number, total)


def footer(c: Composer, free: Box) -> Box:
    """Puts the date, the footer's text, the number and the logo on the slide. Returns what is left free."""
    decision = c.slide.footer
    theme = c.slide.theme
    logo_below = theme.logo and c.chance(theme.logo_below)
    rest = _corner_logo(c, free) if theme.logo and not logo_below else free
    date = c.capitalised_text("date") if not logo_below and decision.date else ""
    text = c.capitalised_text("footer") if decision.text else ""
    number = slide_number(c) if decision.number else ""
    if not (date or text or number or logo_below):
        return rest
    height = c.between(_FOOTER_LOGO) if logo_below else decision.size * LINE + _PADDING
    strip = free.below(free.bottom - height - c.between(_LIFT))
    inner = strip.inset(c.rng.uniform(2, max(2, theme.margin)), 0).above(strip.top + height)
    if not logo_below and c.chance(decision.band):
        band = c.pick([c.theme.structure, c.theme.tint(c.theme.text, 0.1)])
        c.draw(strip, band)
        c = c.on(band)
        inner = inner.above(strip.bottom)
    elif c.chance(decision.rule):
        c.line(inner.corners[:2], c.theme.tint(c.theme.accent, 0.7))

    first, middle, last = c.columns(inner, _SLOTS, 2)
    text_align: Align = "centre"
    if logo_below:
        _logo(c, first.inset(0, 0.8))
    elif not date and c.chance(_TEXT_FIRST_CHANCE):
        middle = Box.union([first, middle])
        text_align = "left"
    style = Style(c.theme.body.regular, decision.size, c.pick([c.theme.muted, c.theme.muted, c.theme.text]))
    if date:
        c.add("footer", c.fit(date, style, first, "left"))
    if text:
        c.add("footer", c.fit(text, style, middle, text_align))
    if number:
        c.add("slide-number", c.fit(number, style, last, "right"))
    return rest.above(strip.top)


def _corner_logo(c: Composer, free: Box) -> Box:
    size = c.between(_CORNER_LOGO)
    right, top = free.inset(_CORNER_MARGIN).corners[1]
    _logo(c, c.mirrored(Box.at(right - size, top, size, size), free))
    return c.trim(free, end=size + 4)


def _logo(c: Composer, box: Box) -> None:
    """A mark at the start of a box and, where there is room, a name beside it."""
    mark = c.mirrored(box.fit(1, 0), box)
    colour = c.theme.readable(c.pick(c.theme.accents))
    if c.chance(_BADGE_CHANCE):
        c.draw(c.pick([ellipse(mark), rounded(mark, 1), diamond(mark), star(mark, 3, 1)]), colour)
        c.icon(mark.inset(mark.width * 0.27), c.theme.on(colour).text, "")
    else:
        c.icon(mark, colour, "")
    room = c.trim(box, start=mark.width + 0.8)
    style = Style(c.theme.title.bold, box.height * c.between(_BRAND_SIZE), colour)
    named = room.width > _BRAND_ROOM and c.chance(_BRAND_CHANCE)
    c.add("logo", c.fit(c.capitalised_text("brand"), style, room, "left") if named else [], mark)
