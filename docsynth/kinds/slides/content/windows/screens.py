"""What each sort of screenshot shows. Each fills a box."""

from dataclasses import replace

from docsynth.colour import WHITE, grey, hsl
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.drawing import Drawing
from docsynth.kinds.slides.content.parts import window_buttons
from docsynth.kinds.slides.content.pictures import draw_picture
from docsynth.kinds.slides.content.pictures.files import draw_cut_out
from docsynth.kinds.slides.content.windows import widgets
from docsynth.kinds.slides.content.windows.widgets import ROW, faint, text
from docsynth.layout.outlines import blob, rounded

_GREY_BARS = grey(222), grey(238), grey(50)
_CHROME_CHANCE = 0.65  # the others are cropped to their content
_ROOM_FOR_A_SIDEBAR = 30  # ems
_ROOM_FOR_TWO_PANES = 44  # ems
_TILE_WIDTH = 13  # ems, at least
_GROUP_SIDE = 12  # ems, at least
_BAND_HEIGHT = 8  # ems, at least
_PANES = (widgets.form, widgets.form, widgets.feed, widgets.workspace, widgets.prose, widgets.cards)


def program(d: Drawing, box: Box) -> None:
    c = d.c
    if c.chance(_CHROME_CHANCE):
        box = _title_bar(d, box)
    for widget in (widgets.tabs, widgets.toolbar):
        if c.chance(0.65):
            bar, box = _cut_row(c, box)
            widget(d, c, bar)
    _panes(d, _sidebar(d, box))


def web_page(d: Drawing, box: Box) -> None:
    c = d.c
    if c.chance(_CHROME_CHANCE):
        box = _address_bar(d, box)
    bar, box = _cut_row(c, box)
    on_bar = c.on(c.pick([c.theme.accent, c.theme.ground, grey(35)]))
    c.draw(bar, on_bar.theme.ground)
    brand, sections = c.columns(bar, [1, 3])
    text(d, on_bar, "word", brand, bold=True)
    widgets.tabs(d, on_bar, sections)
    if c.chance(0.35):
        banner, box = box.rows([2, 3])
        draw_picture(c, banner)
    else:
        box = _sidebar(d, box)
    _panes(d, widgets.heading(d, c, box.inset(1, 0.3)))


def dashboard(d: Drawing, box: Box) -> None:
    c = d.c
    box = _sidebar(d, _title_bar(d, box)).inset(0.8)
    for row in box.rows(c.pick([[1, 2], [1, 2, 2], [1, 1]]), 0.8):
        for tile in c.columns(
            row, max(1, min(c.rng.randint(2, 4), int(row.width / c.size / _TILE_WIDTH))), 0.8
        ):
            widgets.gauge(d, c, tile)


def dialog(d: Drawing, box: Box) -> None:
    c = d.c
    box = _title_bar(d, box).inset(0.8)
    if c.chance(0.4):
        bar, box = _cut_row(c, box)
        widgets.tabs(d, c, bar)
    foot = box.below(max(box.centre[1], box.bottom - ROW * c.size))
    widgets.form(d, c, box.above(foot.top - 0.5))
    for index, place in enumerate(c.columns(c.trim(foot, start=max(0, foot.width - 13 * c.size)), 2, 1)):
        widgets.button(d, c, place, primary=not index)


def phone(d: Drawing, box: Box) -> None:
    c = d.c
    bar, box = _cut_row(c, box)
    c.draw(bar, c.theme.accent)
    text(d, c.on(c.theme.accent), "term", bar, "centre", bold=True)
    main, dock = box.rows([12, 1])
    c.pick([widgets.feed, widgets.feed, widgets.cards, widgets.form, widgets.menu])(d, c, main)
    widgets.toolbar(d, c, dock)


def document(d: Drawing, box: Box) -> None:
    """The first page of a paper or a report."""
    c = d.c.in_font("serif")
    box = widgets.heading(d, c, box.part(0.07, 0.06, 0.93, 0.94))
    byline, box = _cut_row(c, box)
    text(d, c, "source", byline)
    first, *others = c.columns(box, c.pick([1, 2]))
    widgets.prose(d, c, first)
    for column in others:
        figure, rest = column.rows([2, 3], 1)
        draw_picture(c, figure.inset(0.5, 0))
        widgets.prose(d, c, rest)


def cover(d: Drawing, box: Box) -> None:
    """The front of a book."""
    c = d.c
    c = c.on(hsl(c.rng.uniform(0, 360), c.rng.uniform(0.2, 0.8), c.pick([0.15, 0.3, 0.5, 0.92])))
    c = c.in_font(c.pick(["sans", "serif", "display", "condensed"]))
    c.draw(box, c.theme.ground)
    front, foot = box.rows([8, 1])
    title, art = c.rng.sample(front.rows(2), 2)
    if c.chance(0.5):
        draw_picture(c, art)
    else:
        draw_cut_out(c, art.part(0.1, 0.08, 0.9, 0.92), c.assets.clipart)
    large = replace(c, size=max(c.size, box.width * c.rng.uniform(0.09, 0.14)))
    d.write(large, c.capitalised_text("heading"), title.part(0.08, 0.1, 0.92, 0.9), bold=True)
    text(d, c, "brand", foot, "centre")


def catalogue(d: Drawing, box: Box) -> None:
    """A page of many small tiles, in named groups."""
    c = d.c
    box = _sidebar(d, _address_bar(d, box) if c.chance(0.4) else box).inset(0.6)
    for row in box.rows(max(1, min(c.rng.randint(1, 4), int(box.height / c.size / _GROUP_SIDE))), 0.8):
        across = max(1, min(c.rng.randint(1, 3), int(row.width / c.size / _GROUP_SIDE)))
        for group in c.columns(row, [c.rng.uniform(1, 2) for _ in range(across)], 0.8):
            bar, rest = _cut_row(c, group)
            on_bar = c.on(c.pick([c.theme.ground, *c.theme.accents]))
            c.draw(bar, on_bar.theme.ground)
            text(d, on_bar, "term", bar, bold=True)
            widgets.tiles(d, c, rest)


def poster(d: Drawing, box: Box) -> None:
    """An infographic: a heading over bands of pictures and small print."""
    c = d.c
    c = c.on(hsl(c.rng.uniform(0, 360), c.rng.uniform(0.3, 0.8), c.pick([0.2, 0.35, 0.85, 0.95])))
    c.draw(box, c.theme.ground)
    box = widgets.heading(d, replace(c, size=c.size * 1.3), box.inset(1))
    for index, band in enumerate(box.rows(max(1, min(5, int(box.height / c.size / _BAND_HEIGHT))), 1)):
        art, words = c.side_and_rest(band, 1, c.rng.uniform(1, 2.5), index % 2 == 0, 1)
        c.draw(blob(art, c.rng, 0.2), c.theme.tint(c.pick(c.theme.accents), 0.5))
        draw_cut_out(c, art.part(0.15, 0.1, 0.85, 0.9))
        on_panel = c.on(c.pick([c.theme.ground, WHITE]))
        c.draw(rounded(words, 1), on_panel.theme.ground)
        c.pick([widgets.prose, widgets.prose, widgets.tiles, widgets.gauge])(d, on_panel, words)


def _cut_row(c: Composer, box: Box) -> tuple[Box, Box]:
    """A bar from the top of a box, and the rest."""
    y = box.top + min(ROW * c.size, box.height / 3)
    return box.above(y), box.below(y)


def _title_bar(d: Drawing, box: Box) -> Box:
    c = d.c.on(d.c.pick([d.c.theme.accent, *_GREY_BARS]))
    bar, rest = _cut_row(c, box)
    c.draw(bar, c.theme.ground)
    window_buttons(c, bar)
    text(d, c, "heading", bar.inset(2.3 * bar.height, 0), c.pick(["left", "centre"]))
    return rest


def _address_bar(d: Drawing, box: Box) -> Box:
    c = d.c
    bar, rest = _cut_row(c, box)
    c.draw(bar, c.theme.tint(c.theme.text, 0.12))
    window_buttons(c, bar)
    field = bar.inset(min(2.6 * bar.height, bar.width * 0.4), 0.3)
    c.draw(rounded(field, 1), c.theme.ground)
    d.write(c, c.text("url"), field.inset(1.5, 0.2), "left")
    return rest


def _sidebar(d: Drawing, box: Box) -> Box:
    """Draws a menu down one side if there is room, and returns the rest."""
    c = d.c
    if box.width < _ROOM_FOR_A_SIDEBAR * c.size or c.chance(0.3):
        return box
    side, rest = c.columns(box, [10 * c.size, box.width - 10 * c.size])
    on_side = c.on(c.pick([c.theme.ground, c.theme.tint(c.theme.text, 0.06), grey(45)]))
    c.draw(side, on_side.theme.ground, faint(c))
    widgets.menu(d, on_side, side.inset(0.3))
    return rest


def _panes(d: Drawing, box: Box) -> None:
    c = d.c
    for pane in c.columns(box.inset(0.5), [3, 2] if box.width > _ROOM_FOR_TWO_PANES * c.size else 1, 1):
        c.pick(_PANES)(d, c, pane)
