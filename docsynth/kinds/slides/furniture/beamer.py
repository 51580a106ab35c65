"""Beamer's navigation bars. Each takes the area that is free and returns what it leaves free."""

from dataclasses import dataclass
from functools import cached_property

from docsynth.colour import BLACK, WHITE, Colour, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.furniture.footers import footer
from docsynth.kinds.slides.furniture.parts import slide_number
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.outlines import diamond, ellipse

_HEADLINES = {"none": 10, "split": 4, "sections": 6, "sidebar": 1}
_SMALLEST = 2
_PALE_CHANCE = 0.3  # all bars but the first are nearly the slide's colour
_SECTIONS = (3, 5)
_DOTS = (2, 7)  # one for each slide of a section
_DOT = 1.4  # across
_DOT_PITCH = (1.6, 2.1)
_DOT_LIGHTNESS = (0.45, 0.9)
_CURRENT_CHANCE = 0.08  # of a dot being filled
_DOTS_HEIGHT = 2.4
_SIDEBAR_WIDTH = 17
_SIDEBAR_ENTRIES = (3, 7)
_FOOTLINE = (3, 3, 2, 1)  # the widths for the author, the title, the date and the number
_SYMBOLS_CHANCE = 0.5


def beamer_bars(c: Composer, free: Box) -> Box:
    """Draws a headline or a sidebar, and a footline or an ordinary footer."""
    deep = c.theme.structure
    shades = mix(deep, BLACK, 0.55), mix(deep, BLACK, 0.25), deep
    if c.chance(_PALE_CHANCE):
        shades = deep, c.theme.tint(c.theme.text, 0.08), c.theme.tint(c.theme.text, 0.16)
    bars = _Bars(c, shades, max(c.slide.footer.size, _SMALLEST))
    [headline] = c.rng.choices(list(_HEADLINES), list(_HEADLINES.values()))
    if headline == "sidebar":
        return bars.sidebar(free)
    if headline != "none":
        free = bars.split(free) if headline == "split" else bars.sections(free)
    return bars.footline(free) if c.slide.footer.text else footer(c, free)


@dataclass(frozen=True)
class _Bars:
    c: Composer
    shades: tuple[Colour, Colour, Colour]
    size: float

    @cached_property
    def height(self) -> float:
        return self.size * LINE + 1

    def split(self, free: Box) -> Box:
        c = self.c
        bar = free.above(free.top + self.height * 1.2)
        first, second = c.columns(bar, 2)
        self._bar("header", c.capitalised_text("heading"), first, self.shades[0], "right")
        self._bar("header", c.capitalised_text("heading"), second, self.shades[2], "left")
        return free.below(bar.bottom)

    def sections(self, free: Box) -> Box:
        c = self.c
        shade = self.shades[0]
        names = free.above(free.top + self.height)
        bar = names.trim(bottom=-_DOTS_HEIGHT)
        c.draw(bar, shade)
        pitch = c.between(_DOT_PITCH)
        ink = mix(shade, WHITE, c.between(_DOT_LIGHTNESS))
        for box in c.columns(names, c.randint(_SECTIONS)):
            self._bar("header", c.capitalised_text("term"), box, shade, "left")
            for index in range(c.randint(_DOTS)):
                dot = Box.at(box.left + 1.6 + pitch * index, box.bottom + 0.2, _DOT, _DOT)
                c.draw(ellipse(c.mirrored(dot, box), 6), WHITE if c.chance(_CURRENT_CHANCE) else None, ink)
        return free.below(bar.bottom)

    def sidebar(self, free: Box) -> Box:
        c = self.c
        side = c.trim(free, end=free.width - _SIDEBAR_WIDTH)
        c.draw(side, c.theme.structure)
        for row in range(c.randint(_SIDEBAR_ENTRIES)):
            entry = Box.at(side.left, side.top + 18 + 7 * row, side.width, 6)
            self._bar("header", c.capitalised_text("term"), entry, c.theme.structure, "left")
        return c.trim(free, start=side.width)

    def footline(self, free: Box) -> Box:
        c = self.c
        strip = free.below(free.bottom - self.height)
        entries = [("footer", c.capitalised_text(what)) for what in ("brand", "heading", "date")]
        entries.append(("slide-number", slide_number(c)))
        for index, box in enumerate(c.columns(strip, _FOOTLINE if c.slide.footer.number else 2)):
            self._bar(*entries[index], box, self.shades[min(index, 2)], "centre")
        if c.chance(_SYMBOLS_CHANCE):
            _navigation_symbols(c, strip)
        return free.above(strip.top - 2)

    def _bar(self, label: str, text: str, box: Box, fill: Colour, align: Align) -> None:
        c = self.c
        c.draw(box, fill)
        style = Style(c.theme.body.regular, self.size, c.theme.on(fill).text)
        c.add(label, c.fit(text, style, box.inset(1.5, 0.2), align))


def _navigation_symbols(c: Composer, footline: Box) -> None:
    """Faint squares, each between two triangles."""
    for index in range(12):
        mark = Box.at(footline.right - 34 + 2.7 * index, footline.top - 2.2, 1.1, 1.1)
        outline = (diamond(mark)[:3], mark.corners, diamond(mark)[1:])[index % 3]
        c.draw(outline, stroke=c.theme.tint(c.theme.structure, 0.3))
