"""Titles, with their subtitles and the bands and rules that go with them."""

from dataclasses import replace

from docsynth.assets.text import capitalised
from docsynth.colour import BLACK, Colour, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.furniture import structure_colour
from docsynth.layout.elements import Gradient, Style
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import Align, Paragraph, extent, set_paragraph, shift

_LEADING = 1.15
_TINIEST = 1.0  # the least size that a profile may ask for


def set_title(c: Composer, box: Box, align: Align, scale: float = 1.0, anchor: float = 0.0) -> Paragraph:
    """The slide's title in a box: in smaller type, then shorter, until it fits. Not yet on the slide."""
    decision, theme, skipped = c.slide.title, c.theme, c.layout.skipped_words
    colour = theme.readable(theme.accent) if decision.coloured else theme.text
    size = min(decision.size * scale * (0.88 if decision.case == "upper" else 1), box.height / LINE)
    tracking = c.rng.choice([0, 0, 0.04, 0.1]) if decision.case == "upper" else 0
    align = "start" if align == "left" else align
    for count in (decision.words, min(decision.words, 3), 1):
        text = (
            " ".join(c.prose.words(c.rng, count))
            if c.assets.corpus
            else _cased(_heading(c, count), decision.case)
        )
        for shrink in (1, 0.85, 0.72, 0.6, 0.45)[: 5 if count == 1 else 4]:
            c.layout.skipped_words = skipped
            style = Style(theme.title.face(decision.bold), max(size * shrink, _TINIEST), colour, tracking)
            title = set_paragraph(c.layout, [(text, style)], box, "title", align, _LEADING, anchor)
            if title.complete and title.lines:
                return title
    return title


def on_band(c: Composer, fill: Colour) -> Composer:
    """For a title on a band. A deep band is the accent's own hue, so a title in that hue would fade."""
    theme = c.theme.on(fill)
    return replace(c, theme=replace(theme, accents=(theme.text, *theme.accents[1:])) if theme.dark else theme)


def _heading(c: Composer, count: int) -> str:
    """Near this many words, of whole headings, so that it never breaks off."""
    text = ""
    while (wanted := count - len(text.split())) > (2 if text else 0):
        some = [c.say("term" if wanted < 2 else "heading") for _ in range(4)]
        more = min(some, key=lambda heading: abs(len(heading.split()) - wanted))
        text += (" " if text[-1:] in "?!" else " – " if ":" in text + more else ": ") + more
    return text.strip()


def _cased(text: str, case: str) -> str:
    if case == "title":
        return " ".join(capitalised(word) if len(word) > 3 else word for word in text.split())
    return text.upper() if case == "upper" else text


def add_subtitle(c: Composer, box: Box, align: Align, size: float) -> float:
    """Returns the subtitle's bottom."""
    colour = c.rng.choice([c.theme.muted, c.theme.text, c.theme.readable(c.theme.accents[1])])
    subtitle = c.wrap([(c.say("phrase"), c.style(size, colour, italic=c.chance(0.1)))], box, align)
    if not subtitle.complete:
        return box.top
    c.add("subtitle", subtitle.lines)
    return subtitle.bottom


def head_title(c: Composer, free: Box, frame: Box) -> Box:
    """A title across the top of the frame, whose band spans all that is free. Returns the rest."""
    decision, rng = c.slide.title, c.rng
    banded = decision.decor in ("band", "box")
    fill = rng.choice([structure_colour(c)] * 3 + [c.theme.tint(c.theme.accent, 0.16)])
    own = on_band(c, fill) if banded else c
    pad = decision.size * rng.uniform(0.25, 0.45 if c.slide.theme.style == "beamer" else 0.8)
    top = free.top + pad if decision.decor == "band" else frame.top + pad * (decision.decor == "box")
    indent = 2.5 * (decision.decor in ("tick", "box"))
    box = Box(
        frame.left + indent, top, frame.right - indent, top + min(3.5 * decision.size, frame.height * 0.4)
    )
    title = set_title(own, box, decision.align)
    if not title.lines:
        return frame
    if len(title.lines) == 1 and not banded:  # a placeholder has room for two lines, and centres one
        shift(title.lines, 0, drop := rng.uniform(0, 0.5) * decision.size)
        title.bottom += drop
    c.add("title", title.lines)
    bottom, ink = title.bottom, extent(title.lines)
    if decision.subtitle:
        size = min(ink.height * 0.62, max(c.size, decision.size * 0.5), title.lines[0].size * 0.7)
        bottom = add_subtitle(
            own, Box(box.left, bottom + 0.5, box.right, bottom + 0.6 + size * LINE), decision.align, size
        )

    accent, y = c.theme.accent, bottom + rng.uniform(0.8, 2.5)
    if decision.decor == "band":
        shaded = Gradient([[fill, mix(fill, BLACK, 0.6)]]) if own.theme.dark and c.chance(0.35) else fill
        c.draw(free.above(y := bottom + pad), shaded)
        if c.chance(0.3):
            c.draw(Box(free.left, y, free.right, y + 0.7), c.theme.accents[1])
    elif decision.decor == "box":
        c.draw(rounded(frame.above(y := bottom + pad), rng.choice([0, 1.5])), fill)
    elif decision.decor == "rule":
        span = rng.choice([frame, frame, free])
        c.line(
            [(span.left, y), (span.right, y)],
            rng.choice([accent, accent, c.theme.muted]),
            rng.uniform(0.15, 0.7),
        )
    elif decision.decor == "dash":
        length = rng.uniform(7, 22)
        across = {"left": 0, "centre": 0.5, "right": 1}[decision.align]
        c.draw(Box.at(box.left + (box.width - length) * across, y, length, rng.uniform(0.5, 1)), accent)
    elif decision.decor == "tick":
        c.draw(Box.at(frame.left, ink.top, rng.uniform(0.3, 1.3), bottom - ink.top), accent)
    return frame.below(y + rng.uniform(2, 7))
