"""Program listings, indented and coloured as an editor would show them."""

import re
from dataclasses import replace

from docsynth.assets.text.language import language
from docsynth.colour import grey, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.layout.elements import Span, Style, TextLine
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import ASCENT, DESCENT, extent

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
_BOLD_KEYWORDS_CHANCE = 0.3
_TYPE_SCALE = (0.55, 1.05)
_TABS = weighted({2: 1, 4: 2})
_BLANK_LINE_CHANCE = 0.4  # after each snippet
_DARK_PANEL = (0, 45)
_PANEL_RADII = weighted({0: 2, 1: 1})
_FULL_WIDTH_CHANCE = 0.5
_OUTLINED_CHANCE = 0.2

# In ems
_LEAST_LEADING = 1.08
_MOST_LEADING = 1.7
_USUAL_LEADING = 1.15
_SHORTEST_LINE = 20
_NARROWEST_SPACE = 0.45
_PADDING = 0.7


def add_code(c: Composer, box: Box, count: int | None = None) -> float:
    """Sets a listing and returns its bottom. With a count of lines, it is a snippet within a list."""
    decision = c.slide.code
    numbered = not (count or decision.proportional) and decision.numbered
    count = count or decision.lines
    light = c.pick([grey(240), grey(225), mix(grey(250), c.theme.accent, 0.15)])
    fill = {"light": light, "dark": grey(c.between(_DARK_PANEL))}.get(decision.panel)
    c = c.on(fill or c.theme.ground)
    most = min(box.width / _SHORTEST_LINE, box.height / (_USUAL_LEADING * count))
    size = max(SMALLEST, min(c.size * c.between(_TYPE_SCALE), most))
    plain, styles = _styles(c, size)
    pad = 0 if decision.panel == "none" else size * _PADDING
    column = max(plain.face.space, _NARROWEST_SPACE) * size
    leading = c.rng.triangular(_LEAST_LEADING, _MOST_LEADING, _USUAL_LEADING)
    tab = c.pick(_TABS)
    inner = box.inset(pad)
    lines = list[TextLine]()
    y = inner.top + ASCENT * size
    for number, text in enumerate(_listing(c, count), 1):
        if y + DESCENT * size > inner.bottom:
            break
        text = text.replace("\t", " " * tab)
        spans = _highlighted(text, plain, styles) if decision.coloured else [(text, plain)]
        indent = len(text) - len(text.lstrip())
        if numbered:
            spans = [(f"{number}  ", replace(plain, colour=c.theme.muted)), *spans]
            indent = 1 if number < 10 else 0
        if line := c.galley(*spans).take(inner.left + indent * column, inner.right, y, "left", "text"):
            line.language = language("code").tag
            lines.append(line)
        y += leading * size
    if not lines:
        return box.top
    used = extent(lines).inset(-pad)
    right = box.right if c.chance(_FULL_WIDTH_CHANCE) else min(box.right, used.right + size)
    if decision.panel != "none":
        stroke = c.theme.muted if decision.panel == "outline" or c.chance(_OUTLINED_CHANCE) else None
        c.draw(rounded(Box(box.left, box.top, right, used.bottom), c.pick(_PANEL_RADII)), fill, stroke)
    c.add("code", lines)
    return used.bottom


def _styles(c: Composer, size: float) -> tuple[Style, dict[str, Style]]:
    """The plain style, and one for each kind of token."""
    family = c.theme.body if c.slide.code.proportional else c.theme.mono
    plain = Style(family.regular, size, c.theme.text, ligatures=False)
    styles = {name: replace(plain, colour=c.theme.readable(colour)) for name, colour in _COLOURS.items()}
    if c.chance(_BOLD_KEYWORDS_CHANCE):
        styles["keyword"] = replace(styles["keyword"], face=family.bold)
    return plain, styles


def _listing(c: Composer, count: int) -> list[str]:
    lines: list[str] = []
    while len(lines) < count:
        lines += language("code").make(c.rng, c.slide.code.language).split("\n")
        if c.chance(_BLANK_LINE_CHANCE):
            lines.append("")
    return lines[:count]


def _highlighted(text: str, plain: Style, styles: dict[str, Style]) -> list[Span]:
    spans = []
    end = 0
    for token in _TOKENS.finditer(text):
        spans += [(text[end : token.start()], plain), (token[0], styles[str(token.lastgroup)])]
        end = token.end()
    return [*spans, (text[end:], plain)]
