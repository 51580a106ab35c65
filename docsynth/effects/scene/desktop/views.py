"""The programs in which a slide is shown. Each leaves room for the slide, and later paints round it."""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from docsynth.colour import BLACK, WHITE, grey, mix
from docsynth.effects.scene.desktop.widgets import (
    Theme,
    row_of,
    taskbar,
    text_panel,
    thumbnails,
    tile,
    title_bar,
    toolbar,
)
from docsynth.effects.scene.easel import Easel, any_colour
from docsynth.effects.scene.signs import backdrop, emblem, poster, write
from docsynth.geometry import Box, Pixels

ViewName = Literal["full", "window", "editor", "meeting", "stream", "presenter"]


class View(NamedTuple):
    place: Callable[[Box, float, Random], Box]
    """The box of a slide of this aspect in a frame."""
    paint: Callable[[Easel, Box, Theme, Pixels], None]


def _within(
    left: float, top: float, right: float, bottom: float, least: float
) -> Callable[[Box, float, Random], Box]:
    """Leaves from `least` of these fractions of the frame free at its edges, up to all of them."""

    def place(frame: Box, aspect: float, choose: Random) -> Box:
        margins = [margin * choose.uniform(least, 1) for margin in (left, top, right, bottom)]
        return frame.part(margins[0], margins[1], 1 - margins[2], 1 - margins[3]).fit(aspect)

    return place


def _place_full(frame: Box, aspect: float, choose: Random) -> Box:
    if choose.random() < 0.25:  # the recording has black room for the speaker
        return frame.part(0, 0, choose.uniform(0.75, 0.9), 1).fit(aspect, choose.choice((0, 0.5)))
    return frame.fit(aspect)


def _place_stream(frame: Box, aspect: float, choose: Random) -> Box:
    margin = choose.choice((0, choose.uniform(0.01, 0.08)))
    width = choose.uniform(0.5, 0.8)
    left = choose.choice((margin, 1 - margin - width, (1 - width) / 4))
    return frame.part(left, margin, left + width, 1 - margin).fit(aspect, down=choose.uniform(0.1, 0.7))


def _beside(slide: Box, frame: Box) -> Box:
    """The wider of the two strips at a slide's sides."""
    return max(frame._replace(right=slide.left), frame._replace(left=slide.right), key=lambda box: box.width)


def _full(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    choose = easel.choose
    side = _beside(slide, easel.box)
    if side.width > easel.box.width / 12 and choose.random() < 0.5:
        tile(easel, side.fit(choose.choice((4 / 3, 16 / 9)), down=choose.choice((0, 0, 0.5, 1))))


def _wallpaper(easel: Easel, theme: Theme) -> None:
    choose = easel.choose
    frame = easel.box
    easel.picture(backdrop(easel, (frame.width / 2, frame.height / 2))[0].pixels, frame)
    left = choose.choice((theme.bar, frame.right - 2.5 * theme.bar))
    for row in range(choose.choice((0, 2, 6))):
        icon = Box.at(left, (1.5 + 2.8 * row) * theme.bar, 1.5 * theme.bar, 1.5 * theme.bar)
        emblem(easel, icon, any_colour(choose))
        write(easel, "word", icon.part(-0.3, 1.05, 1.3, 1.45), WHITE, 0.5)


def _chrome(easel: Easel, box: Box, theme: Theme) -> None:
    """Fills the top of a window with as many bars as fit."""
    if box.height < theme.bar / 2:
        return
    title, *others = box.rows(max(1, round(box.height / theme.bar)))
    title_bar(easel, title, theme)
    for row in others:
        toolbar(easel, row, theme, easel.choose.choice(("words", "icons", "both", "both")))
        if easel.choose.random() < 0.25:  # an address or a search field
            field = row.part(0.15, 0.12, 0.8, 0.88)
            easel.pill(field, mix(theme.panel, theme.well, 0.7), field.height / 2)
            write(easel, "sentence", field.part(0.03, 0.12, 0.7, 0.88), theme.ink)


def _foot(easel: Easel, slide: Box, theme: Theme) -> None:
    """A taskbar or a status bar, if there is room under the slide."""
    bar = easel.box.below(max(slide.bottom, easel.box.bottom - 1.3 * theme.bar))
    if bar.height > theme.bar * 0.6:
        easel.choose.choice((taskbar, toolbar))(easel, bar, theme)


def _window(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    """A browser, a PDF viewer or a slide show, which floats or fills the screen."""
    choose = easel.choose
    frame = easel.box
    gap = choose.choice((0, 0, theme.bar * choose.random()))
    well = slide.inset(-gap)
    top = 0.0
    if choose.random() < 0.45:
        _wallpaper(easel, theme)
        top = max(0, well.top - theme.bar * choose.randint(1, 3))
    else:
        well = Box(0, well.top, frame.right, frame.bottom)
    easel.rectangle(well._replace(top=top).inset(-1), grey(90))
    easel.rectangle(well, choose.choice((BLACK, theme.well, theme.well)))
    _chrome(easel, Box(well.left, top, well.right, well.top), theme)
    _foot(easel, slide, theme)


def _editor(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    choose = easel.choose
    frame = easel.box
    top = slide.top - min(theme.bar * choose.random(), slide.top / 3)
    easel.rectangle(frame, theme.well)
    column = Box(0, top, min(slide.left * 0.9, frame.width * 0.18), frame.bottom)
    easel.rectangle(column, theme.panel)
    thumbnails(easel, column, picture, theme)
    notes = Box(column.right + 1, slide.bottom + theme.bar / 2, frame.right, frame.bottom)
    easel.rectangle(notes, theme.panel)
    text_panel(easel, notes.inset(theme.bar / 3), theme.ink, theme.bar * 0.6)
    pane = Box(slide.right + theme.bar, top, frame.right, frame.bottom)
    if pane.width > 4 * theme.bar:
        easel.rectangle(pane, theme.panel)
        text_panel(easel, pane.inset(theme.bar / 2), theme.ink, theme.bar * 0.6)
    _chrome(easel, frame.above(top), theme)
    _foot(easel, slide, theme)
    easel.rectangle(slide.inset(-1), mix(theme.well, BLACK, 0.25))


def _meeting(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    choose = easel.choose
    frame = easel.box
    easel.rectangle(frame, choose.choice((BLACK, grey(28), theme.well)))
    side = _beside(slide, frame).inset(2, slide.top)
    side = side.trim(left=max(0, side.width - frame.width / 4))
    if choose.random() < 0.25:
        easel.rectangle(side, theme.panel)
        text_panel(easel, side.inset(theme.bar / 3), theme.ink, theme.bar * 0.6)
    elif side.width > theme.bar:
        rows = side.rows(max(1, round(side.height / side.width * 1.6)), 2)
        for place, row in enumerate(rows[: choose.randint(1, 6)]):
            tile(easel, row, filmed=place < 2 and choose.random() < 0.7)
    _chrome(easel, frame.above(min(slide.top, theme.bar * choose.randint(0, 2))), theme)
    buttons = frame.below(max(slide.bottom, frame.bottom - 2 * theme.bar))
    if buttons.height > theme.bar:
        row_of(easel, "icons", buttons.part(0.25, 0.15, 0.75, 0.6), grey(215))
        row_of(easel, "words", buttons.part(0.25, 0.62, 0.75, 0.9), grey(190))
        easel.pill(buttons.part(0.9, 0.25, 0.97, 0.75), (220, 45, 45), theme.bar / 4)


def _stream(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    """A conference's own layout, with the speaker, logos and the talk's name."""
    choose = easel.choose
    frame = easel.box
    ground, ink = backdrop(easel, (frame.width / 2, frame.height / 2))
    easel.picture(ground.pixels, frame)
    side = _beside(slide, frame)
    side = Box(side.left, slide.top, side.right, slide.bottom).inset(side.width * choose.uniform(0, 0.1), 0)
    speaker, logo = side.rows(2, theme.bar / 2)[:: choose.choice((1, 1, -1))]
    if side.width > theme.bar:
        tile(easel, speaker.fit(choose.uniform(0.8, 1.8)))
        if choose.random() < 0.4:
            easel.picture(poster(easel, (logo.width, logo.height)), logo)
        else:
            emblem(easel, logo.part(0.2, 0.05, 0.8, 0.55), ink)
            write(easel, "name", logo.part(0.05, 0.6, 0.95, 0.9), ink, 0.5)
    for strip in (frame.above(slide.top), frame.below(slide.bottom)):
        if strip.height > 1.5 * theme.bar and choose.random() < 0.7:
            line = Box.centred(
                *strip.centre, strip.width * 0.9, min(strip.height * 0.6, theme.bar * choose.uniform(1, 2.5))
            )
            write(easel, "heading", line, ink, choose.choice((0, 0.5, 1)))
    if choose.random() < 0.4:
        easel.rectangle(
            slide.inset(-choose.uniform(0.05, 0.4) * theme.bar), choose.choice((ink, BLACK, theme.accent))
        )


def _presenter(easel: Easel, slide: Box, theme: Theme, picture: Pixels) -> None:
    """The speaker's own view, with the next slide and the notes."""
    frame = easel.box
    easel.rectangle(frame, grey(easel.choose.uniform(0, 45)))
    following, notes = Box(slide.right, slide.top, frame.right, frame.bottom).inset(theme.bar, 0).rows((2, 3))
    thumbnails(easel, following, picture, theme)
    text_panel(easel, notes, grey(230), theme.bar * 0.9)
    row_of(
        easel, "both", Box.at(slide.left, slide.bottom + theme.bar / 2, slide.width / 2, theme.bar), grey(220)
    )
    row_of(easel, "both", Box.at(theme.bar, theme.bar / 3, frame.width / 2, theme.bar * 0.7), grey(220))


VIEWS: dict[ViewName, View] = {
    "full": View(_place_full, _full),
    "window": View(_within(0.12, 0.2, 0.12, 0.12, least=0.05), _window),
    "editor": View(_within(0.22, 0.28, 0.1, 0.16, least=0.5), _editor),
    "meeting": View(_within(0.01, 0.1, 0.26, 0.12, least=0.45), _meeting),
    "stream": View(_place_stream, _stream),
    "presenter": View(_within(0.03, 0.12, 0.42, 0.3, least=0.75), _presenter),
}
