"""Program listings, indented and coloured as an editor would show them."""

import re
from dataclasses import replace

from docsynth.assets.text import language
from docsynth.colour import grey, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.layout.elements import Shape, Span, Style, TextLine
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import ASCENT, DESCENT, Galley, extent

_TOKENS = re.compile(
    r"""(?P<comment>(?:\#\ |//|--\ ).*)|(?P<string>"[^"]*"|'[^']*')|(?P<number>\b\d+\b)"""
    r"|(?P<keyword></?\w+|\b(?:[A-Z]{2,}|def|class|return|if|else|for|in|while|import|from|with|as|int|void|public"
    r"|static|const|var|new|float|double|sudo|do|done|echo)\b)"
)
_COLOURS = {
    "comment": (60, 135, 60),
    "string": (175, 45, 30),
    "number": (150, 60, 170),
    "keyword": (10, 70, 220),
}


def add_code(c: Composer, box: Box, count: int | None = None) -> float:
    decision, rng = c.slide.code, c.rng
    fill = {
        "light": rng.choice([grey(240), grey(225), mix(grey(250), c.theme.accent, 0.15)]),
        "dark": grey(rng.uniform(0, 45)),
    }
    c = c.on(fill.get(decision.panel, c.theme.ground))
    wanted = box.height / (1.15 * (count or decision.lines))  # a long listing is set small
    size = max(SMALLEST, min(c.size * rng.uniform(0.55, 1.05), box.width / 20, wanted))
    family = c.theme.body if decision.proportional else c.theme.mono
    plain = Style(family.regular, size, c.theme.text, ligatures=False)
    styles = {name: replace(plain, colour=c.theme.readable(colour)) for name, colour in _COLOURS.items()}
    if c.chance(0.3):
        styles["keyword"] = replace(styles["keyword"], face=family.bold)
    inner, column = box.inset(size * 0.7 * (decision.panel != "none")), max(plain.face.space, 0.45) * size
    numbered, leading, tab = (
        decision.numbered and not (count or decision.proportional),
        rng.triangular(1.08, 1.7, 1.15),
        rng.choice([2, 4, 4]),
    )
    lines: list[TextLine] = []
    y = inner.top + ASCENT * size
    for number, text in enumerate(_listing(c, count or decision.lines), 1):
        if y + DESCENT * size > inner.bottom:
            break
        text = text.replace("\t", " " * tab)
        spans = _highlighted(text, plain, styles) if decision.coloured else [(text, plain)]
        indent = len(text) - len(text.lstrip())
        if numbered:
            spans, indent = [(f"{number}  ", replace(plain, colour=c.theme.muted)), *spans], int(number < 10)
        if line := Galley(spans).take(inner.left + indent * column, inner.right, y, "left", "text"):
            lines.append(line)
        y += leading * size
    if not lines:
        return box.top
    panel = extent(lines).inset(inner.left - box.left and -0.7 * size)
    panel = Box(
        box.left, box.top, box.right if c.chance(0.5) else min(box.right, panel.right + size), panel.bottom
    )
    if decision.panel != "none":
        stroke = c.theme.muted if decision.panel == "outline" or c.chance(0.2) else None
        c.layout.ground.append(Shape(rounded(panel, rng.choice([0, 0, 1])), fill.get(decision.panel), stroke))
    c.add("code", lines)
    return panel.bottom


def _listing(c: Composer, count: int) -> list[str]:
    lines: list[str] = []
    while len(lines) < count:
        lines += language("code").make(c.rng, c.slide.code.language).split("\n") + [""] * c.chance(0.4)
    return lines[:count]


def _highlighted(text: str, plain: Style, styles: dict[str, Style]) -> list[Span]:
    spans, end = [], 0
    for token in _TOKENS.finditer(text):
        spans += [(text[end : token.start()], plain), (token[0], styles[str(token.lastgroup)])]
        end = token.end()
    return [*spans, (text[end:], plain)]
