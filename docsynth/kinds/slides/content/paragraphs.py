"""Running text: paragraphs, quotations, formulas and callouts, and the emphasis within a line."""

import re
from dataclasses import replace

from docsynth.assets.scripts import BIDIRECTIONAL
from docsynth.assets.text import capitalised, language
from docsynth.colour import BLACK, WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Span, Style
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent

_LINK, _ALERT, _MARKER_PENS = (5, 99, 193), (215, 20, 20), ((255, 255, 0), (255, 235, 130), (170, 255, 170))
_SCRIPTS = re.compile(r"([_^])(\w+)")


def some_words(c: Composer, count: int) -> list[str]:
    """Near this many words that read as a whole: a term, a phrase or sentences."""
    if count > 8:
        return c.prose.words(c.rng, count - 4)
    what = "term" if count < 3 else "phrase"
    return min((c.say(what).split() for _ in range(2)), key=lambda words: abs(len(words) - count))


def emphasised(c: Composer, words: list[str], style: Style) -> list[Span]:
    """The words, now and then with a few in bold, italics, colour or code, or with a link."""
    rng, theme = c.rng, c.theme
    if not c.chance(c.slide.body.emphasis):
        return [(" ".join(words), style)]
    start = rng.randrange(len(words))
    end = start + rng.randint(1, 3)
    marked = " ".join(words[start:end])
    kind = rng.choice(
        ["bold", "bold", "lead", "lead", "italic", "colour", "colour", "link", "code", "pen", "note"]
    )
    if c.assets.corpus and (kind in ("lead", "note") or BIDIRECTIONAL.search(" ".join(words))):
        kind = "bold"  # a user's text gets no additions, and pens and underlines only run rightwards
    if kind == "lead":
        return [(f"{c.say('term')}: ", replace(style, face=theme.body.bold)), (" ".join(words), style)]
    if kind in ("bold", "italic"):
        other = replace(style, face=theme.body.face(kind == "bold", kind == "italic"))
    elif kind == "colour":
        colour = theme.readable(rng.choice([theme.accent, theme.accents[1], _ALERT]))
        other = replace(style, colour=colour, face=theme.body.face(c.chance(0.4)))
    elif kind == "link":
        other = replace(style, colour=theme.readable(_LINK), underline=True)
        marked = marked if c.assets.corpus or c.chance(0.4) else c.prose.make(rng, "url")
    elif kind == "code":
        other = replace(style, face=theme.mono.regular, size=style.size * 0.92, ligatures=False)
        marked = marked if c.assets.corpus else language("code").make(rng, "inline")
    elif kind == "pen":
        other = replace(style, colour=BLACK, highlight=rng.choice(_MARKER_PENS))
    else:
        note = replace(style, size=style.size * 0.62, rise=0.55)
        return [(" ".join(words), style), (str(rng.randint(1, 9)), note)]
    return [(" ".join([*words[:start], ""]), style), (marked, other), (" ".join(["", *words[end:]]), style)]


def add_paragraphs(c: Composer, box: Box) -> float:
    body, top, headed = c.slide.body, box.top, c.chance(0.2)
    bottom = top
    for _ in range(body.paragraphs):
        heading = c.wrap([(c.say("heading"), c.style(bold=True))] * headed, box.below(top), body.align)
        words = some_words(c, max(1, round(body.words * c.rng.uniform(0.6, 1.4))))
        words[0] = words[0] if c.assets.corpus else capitalised(words[0])
        text = c.wrap(
            emphasised(c, words, c.style()), box.below(heading.bottom + headed * c.size * 0.2), body.align
        )
        if not text.lines or (top > box.top and not text.complete):
            break
        c.add("paragraph", heading.lines + text.lines)
        bottom, top = text.bottom, text.bottom + c.size * (body.leading - 0.7 + body.spacing)
    return bottom


def add_quote(c: Composer, box: Box) -> float:
    inner, centred = box.inset(box.width * c.rng.uniform(0.03, 0.14), 0), c.chance(0.5)
    words = " ".join(c.prose.words(c.rng, c.rng.randint(6, 20)))
    style = c.style(c.size * c.rng.uniform(1, 1.35), italic=c.chance(0.7))
    text = words if c.assets.corpus else f"“{words}”"
    quote = c.wrap(
        [(text, style)], inner.trim(bottom=c.size * 2), "centre" if centred else "left", c.rng.uniform(0, 0.4)
    )
    if not quote.lines:
        return box.top
    source = c.wrap(
        [(c.say("source"), c.style(c.size * 0.8, c.theme.muted))],
        inner.below(quote.bottom + c.size * 0.7),
        "right",
    )
    c.add("paragraph", quote.lines + source.lines)
    if not centred:
        c.draw(
            Box(box.left, extent(quote.lines).top, box.left + box.width * 0.006, quote.bottom), c.theme.accent
        )
    return source.bottom


def add_formula(c: Composer, box: Box) -> float:
    family, bottom = c.assets.fonts.pick(c.rng, "beamer-serif"), box.top
    style = Style(family.italic, c.size * c.rng.uniform(1, 1.3), c.theme.text)
    scripts = {
        "^": replace(style, size=style.size * 0.68, rise=0.55),
        "_": replace(style, size=style.size * 0.68, rise=-0.25),
    }
    for _ in range(c.rng.randint(1, 3)):
        first, *rest = _SCRIPTS.split(language("code").make(c.rng, "formula"))
        spans = [(first, style)]
        for mark, script, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            spans += [(script, scripts[mark]), (after, style)]
        formula = c.wrap(spans, box.below(bottom + c.size * 0.6).trim(bottom=c.size * 0.2), "centre")
        if formula.complete:
            c.add("formula", formula.lines)
            bottom = formula.bottom + c.size * 0.2
    return bottom


def add_callout(c: Composer, box: Box) -> None:
    """A remark in a box of its own, or a source line, where the slide has room to spare."""
    if c.chance(0.3):
        c.add("paragraph", c.fit(c.say("source"), c.style(c.size * 0.55, c.theme.muted), box, "left", 1))
        return
    accent = c.rng.choice(c.theme.accents)
    fill = c.rng.choice([accent, c.theme.tint(accent, 0.2), mix(accent, WHITE, 0.8), c.theme.ground])
    width = box.width * c.rng.uniform(0.35, 0.9)
    room = Box.at(box.left + (box.width - width) * c.rng.choice([0.5, 0.5, 1]), box.top, width, box.height)
    own = c.on(fill)
    lines = own.fit(c.say("phrase"), own.style(c.size * 0.9, bold=c.chance(0.4)), room.inset(2.5, 2))
    if lines:
        panel = extent(lines).inset(-2.2, -1.5)
        c.draw(rounded(panel, c.rng.choice([0, 1.5])), fill, accent)
        c.add("paragraph", lines)
