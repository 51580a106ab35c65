"""The look of each level of a list: its type, its marker and its indent."""

from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase

from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.decisions import Marker
from docsynth.layout.elements import Run, Style, TextLine
from docsynth.layout.galley import make_run
from docsynth.layout.numerals import roman
from docsynth.layout.outlines import ellipse

_USUAL_SYMBOLS = {"office": "••••••••–●■▪○-", "beamer": "►▶●●•"}
_PUNCTUATION = weighted({"{}.": 6, "{})": 2, "({})": 1})
_ALIKE_CHANCE = 0.45  # all levels have one symbol
_BOLD_CHANCE = 0.25  # for the outer level of a nested list
_UPPER_CHANCE = 0.4
_LIFT = (0.4, 1.05, 0.55)  # least, most and commonest

# In ems
_SMALL_SYMBOLS = "•◦▪▫‣"
_SMALL_WIDTH = (0.2, 0.4)
_LARGE_WIDTH = (0.4, 0.66)
_DASH_WIDTHS = {"-": 0.3, "–": 0.55, "—": 0.8}
_BALL = 0.95
_BALL_MIDDLE = 0.33  # above the baseline
_BALL_TYPE = 0.62
_LINE_HEIGHT = 0.9
_LEAST_GAP = 0.04


@dataclass(frozen=True, slots=True)
class Level:
    style: Style
    marker_style: Style
    kind: Marker
    pattern: str
    """The symbol, or the punctuation round `{}`."""
    upper: bool
    left: float
    """Where the marker starts, from the list's edge."""
    text_left: float
    lift: float
    """The height of a symbol's middle, in x-heights."""
    ball: Colour | None = None
    """The colour of the disc that each number stands on, as in Beamer."""

    def ball_under(self, line: TextLine, marker: Run) -> list[Point]:
        """The outline of that disc."""
        side = _BALL * self.style.size
        x = line.x + marker.x + marker.width / 2
        return ellipse(Box.centred(x, line.y - _BALL_MIDDLE * self.style.size, side, side), 3)

    def marker(self, number: int) -> Run | None:
        """The marker of the item with this number, placed from the start of the item's text."""
        count = {
            "symbol": "",
            "number": str(number),
            "letter": ascii_lowercase[(number - 1) % 26],
            "roman": roman(number),
        }[self.kind]
        style = self.marker_style
        run = make_run(self.pattern.format(count.upper() if self.upper else count), style)
        if run is None:
            return None
        run.x = min(self.left - self.text_left, -run.width - _LEAST_GAP * self.style.size)
        if self.kind == "symbol" and (ink := style.face.ink_box(self.pattern)):
            middle = self.style.face.x_height * self.lift * self.style.size
            run.x = self.left - self.text_left - ink[0] * style.size
            run.y = -middle - (ink[1] + ink[3]) / 2 * style.size
        elif self.ball:
            run.x = self.left - self.text_left + (_BALL * self.style.size - run.width) / 2
            run.y = style.face.cap_height * style.size / 2 - _BALL_MIDDLE * self.style.size
        return run


def list_levels(c: Composer) -> list[Level]:
    """The levels of a list, from the outermost in. They are the same for every list on a slide."""
    c = replace(c, rng=Random(c.look_seed))
    decision = c.slide.list
    nested = decision.depth > 1
    shrink = c.between((decision.shrink, 1)) if nested else 1
    indent = c.between((0, decision.indent)) if nested else 0
    alike = c.chance(_ALIKE_CHANCE)
    lift = c.rng.triangular(*_LIFT)
    levels = []
    symbol = ""
    left = 0.0
    for depth in range(decision.depth):
        bold = nested and not depth and c.chance(_BOLD_CHANCE)
        style = c.style(c.size * shrink**depth, bold=bold)
        marker_style = replace(style, colour=c.theme.readable(c.theme.accent)) if decision.coloured else style
        kind = decision.inner_marker if depth else decision.marker
        upper = c.chance(_UPPER_CHANCE)
        pattern = c.pick(_PUNCTUATION)
        widest = ball = None
        if kind != "symbol":
            sample = {"number": "8" * len(str(decision.items)), "letter": "d", "roman": "iii"}[kind]
            widest = make_run(pattern.format(sample.upper() if upper else sample), marker_style)
        if widest is None:
            kind = "symbol"
            pattern = symbol = symbol if alike and symbol else _symbol(c)
            width, marker_style = _symbol_style(c, symbol, marker_style)
        elif decision.balls and kind == "number":
            ball = c.theme.readable(c.theme.accent)
            pattern, width = "{}", _BALL * style.size
            marker_style = replace(style, size=style.size * _BALL_TYPE, colour=c.theme.on(ball).text)
        else:
            width = widest.width
        text_left = left + width + decision.gap * _LINE_HEIGHT * style.size
        levels.append(Level(style, marker_style, kind, pattern, upper, left, text_left, lift, ball))
        left = text_left + indent * style.size
    return levels


def _symbol(c: Composer) -> str:
    return c.pick(c.assets.fonts.bullets if c.slide.list.any_symbol else _USUAL_SYMBOLS[c.slide.theme.style])


def _symbol_style(c: Composer, symbol: str, text: Style) -> tuple[float, Style]:
    """A width for the symbol's ink beside this text, and the style that gives it that width."""
    ems = c.between(_SMALL_WIDTH if symbol in _SMALL_SYMBOLS else _LARGE_WIDTH)
    width = text.size * _DASH_WIDTHS.get(symbol, ems)
    face = c.assets.fonts.symbol(symbol)
    left, top, right, bottom = face.ink_box(symbol) or (0, 0, 1, 1)
    return width, Style(face, width / max(right - left, bottom - top), text.colour)
