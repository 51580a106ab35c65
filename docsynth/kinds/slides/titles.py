"""Titles, with their subtitles and the bands and rules that go with them."""

from dataclasses import replace

from docsynth.assets.survey import Room
from docsynth.assets.text.spelling import capitalised, in_capitals
from docsynth.colour import BLACK, Colour, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.layout.elements import Gradient, Style
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import Align, Paragraph, extent, set_paragraph, shift

_TINIEST = 1.0  # the least size that a profile may ask for
_SHRINKS = (1, 0.85, 0.72, 0.6, 0.45)  # the last is for a title that is down to one word
_CAPITALS_SIZE = 0.88
_CAPITALS_TRACKING = weighted({0: 2, 0.04: 1, 0.1: 1})
_ITALIC_SUBTITLE_CHANCE = 0.1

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


def set_title(c: Composer, box: Box, align: Align, scale: float = 1.0, anchor: float = 0.0) -> Paragraph:
    """The slide's title in a box: in smaller type, then shorter, until it fits. Not yet on the slide."""
    decision = c.slide.title
    theme = c.theme
    skipped = c.layout.skipped_words
    colour = theme.readable(theme.accent) if decision.coloured else theme.text
    size = min(decision.size * scale * (_CAPITALS_SIZE if decision.case == "upper" else 1), box.height / LINE)
    tracking = c.pick(_CAPITALS_TRACKING) if decision.case == "upper" else 0
    align = c.aligned(align)
    for count in (decision.words, min(decision.words, 3), 1):
        text = " ".join(c.words(count)) if c.verbatim else _cased(_heading(c, count), decision.case)
        for shrink in _SHRINKS if count == 1 else _SHRINKS[:-1]:
            c.layout.skipped_words = skipped
            style = Style(theme.title.face(decision.bold), max(size * shrink, _TINIEST), colour, tracking)
            title = set_paragraph(c.layout, [(text, style)], box, "title", align, decision.leading, anchor)
            if title.complete and title.lines:
                return title
    return title


def on_band(c: Composer, fill: Colour) -> Composer:
    """A composer for a title on a band. A deep band is the accent's hue, in which a title would fade."""
    theme = c.theme.on(fill)
    return replace(c, theme=replace(theme, accents=(theme.text, *theme.accents[1:])) if theme.dark else theme)


def _heading(c: Composer, count: int) -> str:
    """A heading of near this many words, made of whole headings, so that it never breaks off."""
    text = ""
    while (wanted := count - len(text.split())) > (2 if text else 0):
        some = [c.capitalised_text("term" if wanted < 2 else "heading") for _ in range(4)]
        more = min(some, key=lambda heading: abs(len(heading.split()) - wanted))
        if text[-1:] in "?!":
            text += f" {more}"
        elif ":" in text + more:
            text += f" – {more}"
        else:
            text += f": {more}"
    return text.strip()


def _cased(text: str, case: str) -> str:
    if case == "title":
        return " ".join(capitalised(word) if len(word) > 3 else word for word in text.split())
    return in_capitals(text) if case == "upper" else text


def add_subtitle(c: Composer, box: Box, align: Align, size: float) -> float:
    """Puts a subtitle at the top of a box, if all of it fits, and returns its bottom."""
    colour = c.pick([c.theme.muted, c.theme.text, c.theme.readable(c.theme.accents[1])])
    text = c.capitalised_text("phrase")
    italic = c.chance(_ITALIC_SUBTITLE_CHANCE)
    subtitle = c.wrap([(text, c.style(size, colour, italic=italic))], box, align)
    if not subtitle.complete:
        return box.top
    c.add("subtitle", subtitle.lines)
    return subtitle.bottom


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
    title = set_title(on_title, box, decision.align)
    if not title.lines:
        return frame
    if len(title.lines) == 1 and not banded:  # a placeholder has room for two lines, and centres one
        drop = c.rng.uniform(0, 0.5) * decision.size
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
    y = bottom + (pad if banded else c.between(_OVER_DECOR))
    if decor == "band":
        _band(on_title, free.above(y))
    elif decor == "box":
        c.draw(rounded(frame.above(y), c.pick([0, 1.5])), on_title.theme.ground)
    elif decor == "rule":
        span = c.pick([frame, frame, free])
        colour = c.pick([accent, accent, c.theme.muted])
        c.line([(span.left, y), (span.right, y)], colour, c.between(_RULE_WEIGHT))
    elif decor == "dash":
        length = c.between(_DASH_LENGTH)
        along = {"left": 0, "centre": 0.5, "right": 1}[decision.align]
        dash = Box.at(box.left + (box.width - length) * along, y, length, c.between(_DASH_WEIGHT))
        c.draw(c.mirrored(dash, box), accent)
    elif decor == "tick":
        tick = Box.at(frame.left, ink.top, c.between(_TICK_WEIGHT), bottom - ink.top)
        c.draw(c.mirrored(tick, frame), accent)
    return frame.below(y + c.between(_OVER_BODY))


def title_decor(c: Composer) -> str:
    """The band or rule that goes with the title. A template has its own."""
    return "none" if c.template else c.slide.title.decor


def title_in_room(c: Composer, room: Room, margin: float) -> None:
    """Sets the title in the strip that a template has for it."""
    box = room.box.inset(margin, _ROOM_PADDING)
    c.add("title", set_title(on_band(c, room.colour), box, c.slide.title.align, anchor=0.6).lines)


def _band(c: Composer, band: Box) -> None:
    """Draws a band in the colour that the composer stands on."""
    fill = c.theme.ground
    shaded = c.theme.dark and c.chance(_SHADED_BAND_CHANCE)
    c.draw(band, Gradient([[fill, mix(fill, BLACK, 0.6)]]) if shaded else fill)
    if c.chance(_EDGED_BAND_CHANCE):
        c.draw(Box.at(band.left, band.bottom, band.width, 0.7), c.theme.accents[1])
