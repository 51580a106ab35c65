"""Covers, section headers and closing slides: large type anywhere on the slide, and little else."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.furniture.parts import ACROSS
from docsynth.kinds.slides.layouts.placeholders import within_margins
from docsynth.kinds.slides.logos import add_logo
from docsynth.kinds.slides.ornaments import DISCS, draw_rule, in_disc
from docsynth.kinds.slides.titles import add_kicker, add_subtitle, on_band, set_title, title_decor
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent

_TITLE_HEIGHT = (0.4, 0.55)  # at most, of the room
_TITLE_WIDTH = weighted({1.0: 3, 0.8: 1, 0.62: 1})
_ANCHORS = weighted({0.08: 1, 0.3: 2, 0.45: 8, 0.7: 1, 0.95: 2})
_UNDER_TITLE = (1, 5)
_UNDER_SUBTITLE = (2, 9)
_RULE_WEIGHT = (0.2, 0.7)
_SUBTITLE_CHANCES = {"title": 0.8, "section": 0.35, "closing": 0.15}
_SUBTITLE_SIZE = (0.35, 0.62)  # of the title's
_DETAILS = {
    "title": ("person", "brand", "date", "footer", "handle"),
    "section": (),
    "closing": ("person", "handle", "url"),
}
_MOST_DETAILS = 3
_DETAIL_SIZE = (0.7, 1.05)  # ems
_COMPANIONS = {
    "title": weighted({"none": 8, "logo-above": 4, "logo-beside": 2, "sponsors": 3, "picture": 2}),
    "section": weighted({"none": 5, "number-above": 2, "number-beside": 2, "picture": 1}),
    "closing": weighted({"none": 6, "logo-above": 1, "sponsors": 2, "picture": 1}),
}
_BESIDE = (3.5, 8)
_ROOM_FOR_COMPANION = 95
_LOGO_HEIGHT = (11, 28)
_SPONSORS = (1, 5)
_SPONSOR_HEIGHT = (7, 13)
_NUMBER_SIDE = (14, 30)
_NUMBER_FORMS = ("{}", "{:02}", "{:02}", "{}.")


def opening(c: Composer, free: Box) -> None:
    """A large title with what goes under it, and perhaps a logo, a section's number or a picture."""
    area = within_margins(c, free).inset(2, 2)
    alone = c.template or area.width < _ROOM_FOR_COMPANION
    companion = "none" if alone else c.pick(_COMPANIONS[c.slide.layout])
    across = ACROSS[c.slide.title.align]
    if companion == "sponsors":
        area = _sponsors(c, area)
    elif companion in ("picture", "logo-beside", "number-beside"):
        _with_neighbour(c, area, companion)
        return
    width = area.width * c.pick(_TITLE_WIDTH)
    left = area.left + (area.width - width) * across
    box = c.mirrored(Box.at(left, area.top, width, area.height), area)

    def write(aside: Composer) -> float:
        room = box
        if companion in ("logo-above", "number-above"):
            height = min(c.between(_LOGO_HEIGHT), box.height * 0.33)
            spot = box.above(box.top + height).fit(c.pick([1.5, 4]), abs(across - c.right_to_left))
            _companion(aside, companion, spot, abs(across - c.right_to_left))
            room = box.below(spot.bottom + c.between(_UNDER_TITLE) + 2)
        return _lettering(aside, room, free)

    c.settle(box, c.pick(_ANCHORS), write)


def _with_neighbour(c: Composer, area: Box, companion: str) -> None:
    share = c.rng.uniform(0.5, 0.8) if companion == "picture" else c.rng.uniform(0.22, 0.35)
    leads = companion != "picture" or c.chance(0.3)
    side, box = c.side_and_rest(area, share, 1, leads, c.between(_BESIDE))
    if companion == "picture":
        spot = side.part(0, 0.12, 1, 0.88)
    else:
        spot = Box.centred(*side.centre, side.width, min(side.width, c.between(_NUMBER_SIDE), side.height))
    if leads:
        _companion(c, companion, spot, 0.5)
    c.settle(box, 0.5, lambda aside: _lettering(aside, box, box.inset(-2.5, 0)))
    if not leads:
        _companion(c, companion, spot, 0.5)


def _companion(c: Composer, companion: str, box: Box, across: float) -> None:
    if companion == "picture":
        add_picture(c, box)
    elif companion.startswith("logo"):
        add_logo(c, box, across)
    else:
        square = box.fit(1, across)
        text = c.pick(_NUMBER_FORMS).format(c.rng.randint(1, 9))
        colour = c.pick(c.theme.accents)
        if c.chance(0.5):
            c.add("paragraph", in_disc(c, text.rstrip("."), square, colour, c.pick(DISCS)))
        else:
            style = c.style(square.height * 0.8, c.theme.readable(colour), bold=c.chance(0.7))
            c.add("paragraph", c.fit(text, style, square))


def _sponsors(c: Composer, area: Box) -> Box:
    """A row of logos along the top or the bottom. Returns the rest."""
    height = c.between(_SPONSOR_HEIGHT)
    below = c.chance(0.65)
    row = area.below(area.bottom - height) if below else area.above(area.top + height)
    places = c.columns(row, _SPONSORS[1], 4)
    count = c.randint(_SPONSORS)
    for place in places[:count] if c.chance(0.5) else places[-count:]:
        add_logo(c, place)
    return area.above(row.top - 4) if below else area.below(row.bottom + 4)


def _lettering(c: Composer, box: Box, span: Box) -> float:
    """The title, subtitle and details, from the top of a box. A band reaches across the `span`."""
    layout = c.slide.layout
    align = c.slide.title.align
    decor = title_decor(c)
    banded = decor in ("band", "box")
    pad = c.between(_UNDER_TITLE) + 1.5 * banded
    top = box.top + pad if banded else add_kicker(c, box, align)
    room = box.below(top).above(top + (box.bottom - top) * c.between(_TITLE_HEIGHT))
    text = c.capitalised_text("farewell") if layout == "closing" else ""
    on_title = on_band(c, c.theme.structure) if banded else c
    title = set_title(on_title, room, align, c.slide.title.display, text=text)
    if not title.lines:
        return box.top
    c.add("title", title.lines)
    y = title.bottom + pad
    if banded:
        ends = span if decor == "band" else box.inset(-2.5, 0)
        band = Box(ends.left, extent(title.lines).top - pad, ends.right, y)
        c.draw(rounded(band, 2 if decor == "box" else 0), c.theme.structure)
    elif decor != "none":
        y += 1
        draw_rule(c, (box.left, y), (box.right, y), c.theme.accent, c.between(_RULE_WEIGHT))
    y += 3 * (decor != "none")
    size = title.lines[0].size
    if c.slide.title.subtitle or c.chance(_SUBTITLE_CHANCES[layout]):
        y = add_subtitle(c, box.below(y), align, min(size * c.between(_SUBTITLE_SIZE), 7)) + c.between(
            _UNDER_SUBTITLE
        )
    style = c.style(min(c.size * c.between(_DETAIL_SIZE), size * 0.6), bold=c.chance(0.2))
    for what in c.rng.sample(_DETAILS[layout], min(len(_DETAILS[layout]), c.rng.randint(0, _MOST_DETAILS))):
        detail = c.wrap([(c.text(what), style)], box.below(y), align)
        if detail.complete:
            c.add("paragraph", detail.lines)
            y = detail.bottom + style.size * 0.3
    return y
