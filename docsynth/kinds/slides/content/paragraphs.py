"""Running text: paragraphs, quotations and callouts."""

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.wording import emphasised, some_words
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent

_LENGTH = (0.6, 1.4)  # of a paragraph, against a typical one
_PANEL_PADDING = (0.4, 1.1)  # ems
_OUTLINED_CHANCE = 0.35
_SLATE = (35, 38, 48)

_QUOTE_WORDS = (6, 20)
_QUOTE_SIZE = (1, 1.35)  # ems
_QUOTE_INSET = (0.03, 0.14)  # of the width
_QUOTE_ANCHOR = (0, 0.4)  # of the spare height
_CENTRED_QUOTE_CHANCE = 0.5
_ITALIC_QUOTE_CHANCE = 0.7

_SOURCE_SIZE = 0.55
_CALLOUT_SIZE = 0.9
_CALLOUT_WIDTH = (0.35, 0.9)  # of the room
_CALLOUT_PLACES = weighted({0.5: 2, 1: 1})  # fractions of the spare width
_BOLD_CALLOUT_CHANCE = 0.4


def add_paragraphs(c: Composer, box: Box) -> float:
    """Sets some paragraphs and returns their bottom. On a panel, they look much as a listing does."""
    if not c.slide.body.boxed:
        return _add_prose(c, box)
    fill = c.pick(
        [c.theme.ground, c.theme.tint(c.theme.text, 0.1), c.theme.tint(c.theme.accent, 0.2), _SLATE]
    )
    pad = c.size * c.between(_PANEL_PADDING)
    inner = box.inset(pad)
    bottom = _add_prose(c.on(fill), inner)
    if bottom <= inner.top:
        return box.top
    edge = c.theme.muted if fill == c.theme.ground or c.chance(_OUTLINED_CHANCE) else None
    c.draw(rounded(box.above(bottom + pad), c.pick([0, 1.2])), fill, edge)
    return bottom + pad


def _add_prose(c: Composer, box: Box) -> float:
    body = c.slide.body
    top = box.top
    bottom = box.top
    headed = c.chance(body.headings)
    for _ in range(body.paragraphs):
        spans = [(c.capitalised_text("heading"), c.style(bold=True))] if headed else []
        heading = c.wrap(spans, box.below(top), body.align)
        words = some_words(c, max(1, round(body.words * c.between(_LENGTH))))
        words[0] = c.language.capitalise(words[0])
        room = box.below(heading.bottom + c.size * 0.2 if headed else heading.bottom)
        text = c.wrap(emphasised(c, words, c.style()), room, body.align)
        if not text.lines or (top > box.top and not text.complete):
            break
        c.add("paragraph", heading.lines + text.lines)
        bottom = text.bottom
        top = text.bottom + c.size * (body.leading - 0.7 + body.spacing)
    return bottom


def add_quote(c: Composer, box: Box) -> float:
    inner = box.inset(box.width * c.between(_QUOTE_INSET), 0)
    centred = c.chance(_CENTRED_QUOTE_CHANCE)
    words = " ".join(c.words(c.randint(_QUOTE_WORDS)))
    style = c.style(c.size * c.between(_QUOTE_SIZE), italic=c.chance(_ITALIC_QUOTE_CHANCE))
    text = words if c.verbatim else f"“{words}”"
    room = inner.trim(bottom=c.size * 2)
    quote = c.wrap([(text, style)], room, "centre" if centred else "left", c.between(_QUOTE_ANCHOR))
    if not quote.lines:
        return box.top
    room = inner.below(quote.bottom + c.size * 0.7)
    source = c.wrap([(c.capitalised_text("source"), c.style(c.size * 0.8, c.theme.muted))], room, "right")
    c.add("paragraph", quote.lines + source.lines)
    if not centred:
        bar = Box(box.left, extent(quote.lines).top, box.left + box.width * 0.006, quote.bottom)
        c.draw(c.mirrored(bar, box), c.theme.accent)
    return source.bottom


def add_callout(c: Composer, box: Box) -> None:
    """A remark in a box of its own, or a source line, where the slide has room to spare."""
    if c.chance(c.slide.body.sources):
        style = c.style(c.size * _SOURCE_SIZE, c.theme.muted)
        c.add("paragraph", c.fit(c.capitalised_text("source"), style, box, "left", 1))
        return
    accent = c.pick(c.theme.accents)
    fill = c.pick([accent, c.theme.tint(accent, 0.2), mix(accent, WHITE, 0.8), c.theme.ground])
    width = box.width * c.between(_CALLOUT_WIDTH)
    room = Box.at(box.left + (box.width - width) * c.pick(_CALLOUT_PLACES), box.top, width, box.height)
    text = c.capitalised_text("phrase")
    bold = c.chance(_BOLD_CALLOUT_CHANCE)
    style = c.on(fill).style(c.size * _CALLOUT_SIZE, bold=bold)
    if lines := c.fit(text, style, room.inset(2.5, 2)):
        c.draw(rounded(extent(lines).inset(-2.2, -1.5), c.pick([0, 1.5])), fill, accent)
        c.add("paragraph", lines)
