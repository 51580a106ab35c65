"""The colours and weights that an editor gives to the tokens of a listing."""

import re
from dataclasses import dataclass, replace

from docsynth.assets.fonts.families import Family
from docsynth.colour import hsl
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Span, Style

_TOKENS = re.compile(
    r"""(?P<comment>(?:\#\ |(?<!:)//|--\ |/\*).*)|(?P<string>"[^"]*"|'[^']*')|(?P<number>\b\d+\b)"""
    r"|(?P<keyword></?[\w.]+|^\$|\b(?:[A-Z]{2,}|def|class|return|if|else|for|in|while|import|from|with|as|int"
    r"|void|public|private|static|const|var|let|fn|func|function|new|float|double|auto|struct|try|await|async"
    r"|sudo|do|done|end|then|echo)\b)|(?P<name>\b\w+(?=[(:]))"
)
_USUAL_HUES = {"comment": 120, "string": 8, "number": 290, "keyword": 222, "name": 40}
_PHOSPHORS = ((40, 220, 40), (255, 190, 60), (200, 200, 200))
_PHOSPHOR_CHANCE = 0.3
_USUAL_CHANCE = 0.5
_PLAIN_TOKEN_CHANCE = 0.25
_BOLD_KEYWORDS_CHANCE = 0.3
_ITALIC_COMMENTS_CHANCE = 0.3
_SATURATION = (0.45, 0.95)


@dataclass(frozen=True, slots=True)
class Highlighter:
    plain: Style
    tokens: dict[str, Style]

    def spans(self, text: str) -> list[Span]:
        spans = []
        end = 0
        for token in _TOKENS.finditer(text) if self.tokens else ():
            if style := self.tokens.get(str(token.lastgroup)):
                spans += [(text[end : token.start()], self.plain), (token[0], style)]
                end = token.end()
        return [*spans, (text[end:], self.plain)]


def highlighter(c: Composer, family: Family, size: float, glowing: bool) -> Highlighter:
    """A colour scheme that suits the composer's ground. A `glowing` one may be an old terminal's."""
    colour = c.pick(_PHOSPHORS) if glowing and c.chance(_PHOSPHOR_CHANCE) else c.theme.text
    plain = Style(family.regular, size, colour, ligatures=False)
    if not c.slide.code.coloured:
        return Highlighter(plain, {})
    turn = 0 if c.chance(_USUAL_CHANCE) else c.between((0, 360))
    saturation = c.between(_SATURATION)
    faces = {
        "keyword": family.face(bold=c.chance(_BOLD_KEYWORDS_CHANCE)),
        "comment": family.face(italic=c.chance(_ITALIC_COMMENTS_CHANCE)),
    }
    tokens = {}
    for token, hue in _USUAL_HUES.items():
        if token == "keyword" or not c.chance(_PLAIN_TOKEN_CHANCE):
            shade = c.theme.readable(hsl(hue + turn, saturation, 0.68 if c.theme.dark else 0.4))
            tokens[token] = replace(plain, face=faces.get(token, plain.face), colour=shade)
    return Highlighter(plain, tokens)
