"""The words of an item or a paragraph, and the emphasis among them."""

import re
from dataclasses import replace

from docsynth.assets.text.language import language
from docsynth.assets.text.unicode import BIDIRECTIONAL
from docsynth.colour import BLACK
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Span, Style

SUPERSCRIPT = 0.55
SUBSCRIPT = -0.25
"""Their rise, in ems."""

_LONGEST_TERM = 2  # words
_LONGEST_PHRASE = 8  # words
_OVERRUN = 4  # the words that it takes to finish a sentence

_EMPHASES = weighted(
    {"bold": 2, "lead": 2, "italic": 1, "colour": 2, "link": 1, "code": 2, "maths": 2, "pen": 1, "note": 1}
)
_MARKED_WORDS = (1, 3)
_LINK = (5, 99, 193)
_ALERT = (215, 20, 20)
_MARKER_PENS = ((255, 255, 0), (255, 235, 130), (170, 255, 170))
_BOLD_COLOUR_CHANCE = 0.4
_WORDED_LINK_CHANCE = 0.4  # other links show their address
_CHIP_CHANCE = 0.3  # code stands on a grey patch
_CODE_SIZE = 0.92
_NOTE_SIZE = 0.62
_SCRIPTS = re.compile(r"([_^])(\w+)")


def some_words(c: Composer, count: int) -> list[str]:
    """Near this many words that read as a whole: a term, a phrase or sentences."""
    if count > _LONGEST_PHRASE:
        return c.words(count - _OVERRUN)
    what = "phrase" if count > _LONGEST_TERM else "term"
    return min(
        (c.capitalised_text(what).split() for _ in range(2)), key=lambda words: abs(len(words) - count)
    )


def emphasised(c: Composer, words: list[str], style: Style) -> list[Span]:
    """The words, now and then with a few in bold, italics, colour or code, or with a link."""
    theme = c.theme
    text = " ".join(words)
    if not c.chance(c.slide.body.emphasis):
        return [(text, style)]
    start = c.rng.randrange(len(words))
    end = start + c.randint(_MARKED_WORDS)
    marked = " ".join(words[start:end])
    kind = c.pick(_EMPHASES)
    if (c.verbatim and kind in ("lead", "note", "maths")) or BIDIRECTIONAL.search(text):
        kind = "bold"  # a user's text gets no additions, and pens and underlines only run rightwards
    if kind == "lead":
        return [(f"{c.capitalised_text('term')}: ", replace(style, face=theme.body.bold)), (text, style)]
    if kind == "note":
        note = replace(style, size=style.size * _NOTE_SIZE, rise=SUPERSCRIPT)
        return [(text, style), (str(c.rng.randint(1, 9)), note)]
    if kind == "maths":
        before, after = " ".join([*words[:end], ""]), " ".join(["", *words[end:]])
        return [(before, style), *_inline_maths(c, style), (after, style)]
    if kind == "colour":
        colour = theme.readable(c.pick([theme.accent, theme.accents[1], _ALERT]))
        other = replace(style, colour=colour, face=theme.body.face(c.chance(_BOLD_COLOUR_CHANCE)))
    elif kind == "link":
        other = replace(style, colour=theme.readable(_LINK), underline=True)
        marked = marked if c.verbatim or c.chance(_WORDED_LINK_CHANCE) else c.text("url")
    elif kind == "code":
        other = replace(style, face=theme.mono.regular, size=style.size * _CODE_SIZE, ligatures=False)
        if c.chance(_CHIP_CHANCE) and not c.verbatim:
            other = replace(other, highlight=theme.tint(theme.text, 0.1))
        marked = marked if c.verbatim else language("code").make(c.rng, "inline")
    elif kind == "pen":
        other = replace(style, colour=BLACK, highlight=c.pick(_MARKER_PENS))
    else:
        other = replace(style, face=theme.body.face(kind == "bold", kind == "italic"))
    return [(" ".join([*words[:start], ""]), style), (marked, other), (" ".join(["", *words[end:]]), style)]


def _inline_maths(c: Composer, style: Style) -> list[Span]:
    """A formula within a sentence, which is no region of its own."""
    style = replace(style, face=c.assets.fonts.pick(c.rng, c.pick(["beamer-serif", "serif"])).italic)
    small = replace(style, size=style.size * _NOTE_SIZE)
    scripts = {"^": replace(small, rise=SUPERSCRIPT), "_": replace(small, rise=SUBSCRIPT)}
    first, *rest = _SCRIPTS.split(language("code").make(c.rng, "formula"))
    spans = [(first, style)]
    for mark, script, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans += [(script, scripts[mark]), (after, style)]
    return spans
