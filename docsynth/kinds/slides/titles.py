"""Titles and other large type, with the small words over and under them."""

from dataclasses import replace

from docsynth.assets.text.spelling import capitalised, in_capitals
from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.typesetting import Paragraph, set_paragraph

_TINIEST = 1.0  # the least size that a profile may ask for
_SHRINKS = (1, 0.85, 0.72, 0.6, 0.48, 0.36)
_CAPITALS_SIZE = 0.88
_CAPITALS_TRACKING = weighted({0: 2, 0.04: 1, 0.1: 1})
_KICKER_SIZE = (0.35, 0.55)  # of the title's
_ITALIC_SUBTITLE_CHANCE = 0.1
_BOLD_SUBTITLE_CHANCE = 0.2


def title_type(c: Composer, size: float) -> Style:
    """The type of the slide's title, at a size."""
    decision = c.slide.title
    theme = c.theme
    colour = theme.readable(theme.accent) if decision.coloured else theme.text
    return Style(
        theme.title.face(decision.bold, decision.variant == "italic"),
        size,
        theme.muted if decision.variant == "pale" else colour,
        underline=decision.variant == "underlined" and not c.right_to_left,
    )


def set_large(
    c: Composer, text: str, style: Style, box: Box, align: Align, anchor: float = 0.0, label: str = "title"
) -> Paragraph:
    """Words in a box, in smaller type until they fit, and in two tones if the title has them."""
    skipped = c.layout.skipped_words
    size = min(style.size, box.height / LINE)
    words = text.split()
    cut = c.rng.randint(1, max(1, len(words) - 1))
    for shrink in _SHRINKS:
        c.layout.skipped_words = skipped
        sized = replace(style, size=max(size * shrink, _TINIEST))
        spans = [(text, sized)]
        if (other := _second_tone(c, sized)) and words[cut:]:
            spans = [(" ".join([*words[:cut], ""]), sized), (" ".join(words[cut:]), other)]
        large = set_paragraph(c.layout, spans, box, label, c.aligned(align), c.slide.title.leading, anchor)
        if large.complete:
            break
    return large


def _second_tone(c: Composer, style: Style) -> Style | None:
    theme = c.theme
    if c.slide.title.variant == "two-weight":
        return replace(style, face=theme.title.face(style.face is not theme.title.bold))
    if c.slide.title.variant == "two-tone":
        return replace(
            style, colour=theme.readable(theme.accents[1]) if style.colour == theme.text else theme.text
        )
    return None


def set_title(
    c: Composer, box: Box, align: Align, scale: float = 1.0, anchor: float = 0.0, text: str = ""
) -> Paragraph:
    """The slide's title in a box: in smaller type, then shorter, until it fits. Not yet on the slide."""
    decision = c.slide.title
    skipped = c.layout.skipped_words
    style = title_type(c, decision.size * scale)
    if decision.case == "upper":
        style = replace(style, size=style.size * _CAPITALS_SIZE, tracking=c.pick(_CAPITALS_TRACKING))
    for count in (decision.words, min(decision.words, 3), 1):
        c.layout.skipped_words = skipped
        words = " ".join(c.words(count)) if c.verbatim else _cased(text or _heading(c, count), decision.case)
        title = set_large(c, words, style, box, align, anchor)
        if title.complete and title.lines:
            break
        text = ""
    return title


def add_kicker(c: Composer, box: Box, align: Align) -> float:
    """Puts a few small words at the top of a box, if the title has them. Returns where it may start."""
    if not c.slide.title.kicker:
        return box.top
    colour = c.pick([c.theme.muted, c.theme.readable(c.theme.accent), c.theme.text])
    style = c.style(min(c.size, c.slide.title.size * c.between(_KICKER_SIZE)), colour, c.chance(0.5))
    text = c.capitalised_text("term")
    row = box.above(box.top + style.size * LINE)
    c.add("subtitle", c.fit(c.language.upper(text) if c.chance(0.5) else text, style, row, align))
    return row.bottom + style.size * 0.4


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
        if not text or text.endswith(("?", "!")):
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


def add_subtitle(c: Composer, box: Box, align: Align, size: float, what: str = "phrase") -> float:
    """Puts a subtitle at the top of a box, if all of it fits, and returns its bottom."""
    colour = c.pick([c.theme.muted, c.theme.text, c.theme.readable(c.theme.accents[1])])
    text = c.capitalised_text(what)
    italic = c.chance(_ITALIC_SUBTITLE_CHANCE)
    subtitle = c.wrap([(text, c.style(size, colour, c.chance(_BOLD_SUBTITLE_CHANCE), italic))], box, align)
    if not subtitle.complete:
        return box.top
    c.add("subtitle", subtitle.lines)
    return subtitle.bottom


def title_decor(c: Composer) -> str:
    """The band or rule that goes with the title. A template has its own."""
    return "none" if c.template else c.slide.title.decor
