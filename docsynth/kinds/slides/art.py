"""A theme's decorations. Each takes the area that is free and returns what it leaves free.

`bold` is for title slides and section headers, where decorations are larger.
"""

from collections.abc import Callable

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.decisions import Art
from docsynth.layout.elements import Gradient
from docsynth.layout.outlines import ellipse, rounded, star, wave


def decorate(c: Composer, bold: bool) -> Box:
    painter = _PAINTERS.get(c.slide.theme.art)
    return painter(c, c.layout.box, bold) if painter else c.layout.box


def _flipped(c: Composer, points: list[Point], across: bool, down: bool = False) -> list[Point]:
    width, height = c.layout.width, c.layout.height
    return [(width - x if across else x, height - y if down else y) for x, y in points]


def _side_bar(c: Composer, page: Box, bold: bool) -> Box:
    width, right = c.rng.uniform(8, 30) if bold else c.rng.uniform(1.5, 9), c.chance(0.2)
    first, second = c.theme.accents[:2]
    fill = Gradient([[first], [second]]) if c.chance(0.3) else first
    c.draw(_flipped(c, Box(0, 0, width, page.bottom).corners, right), fill)
    if c.chance(0.5):
        c.draw(
            _flipped(c, Box.at(width + c.rng.choice([0, 0.7]), 0, 0.8, page.bottom).corners, right), second
        )
    return page.trim(right=width + 1) if right else page.trim(left=width + 1)


def _bottom_band(c: Composer, page: Box, bold: bool) -> Box:
    band = page.below(page.bottom - (c.rng.uniform(8, 26) if bold else c.rng.uniform(1.5, 6)))
    parts = band.columns([c.rng.uniform(1, 3) for _ in range(c.rng.choice([1, 1, 2, 4]))])
    for part, colour in zip(parts, c.theme.accents, strict=False):
        c.draw(part, colour)
    if c.chance(0.4):
        c.draw(band.above(band.top + 0.8), c.theme.accents[2])
    return page.above(band.top)


def _top_strip(c: Composer, page: Box, bold: bool) -> Box:
    strip = page.above(c.rng.uniform(6, 20) if bold else c.rng.uniform(1.2, 5))
    if c.chance(0.4):
        strip = strip.inset(5, 0).shifted(0, 3).above(4.5)
    for part, colour in zip(
        strip.columns(c.rng.choice([1, 1, 3, 5]), c.rng.choice([0, 1])), c.theme.accents, strict=False
    ):
        c.draw(part, colour)
    if c.chance(0.4):
        c.draw(page.below(page.bottom - 1.2), c.theme.accent)
    return page.trim(top=strip.bottom, bottom=1.2)


def _frame(c: Composer, page: Box, bold: bool) -> Box:
    inset = c.rng.uniform(1.5, 4) * (1 + bold)
    c.draw(
        rounded(page.inset(inset), c.rng.choice([0, 0, 3])),
        stroke=c.theme.accent,
        width=c.rng.uniform(0.2, 0.9),
    )
    if c.chance(0.3):
        c.draw(page.inset(inset - 1), stroke=c.theme.accents[1])
    return page.inset(inset + 0.5)


def _panel(c: Composer, page: Box, bold: bool) -> Box:
    first, second = c.theme.accents[:2]
    c.draw(page, Gradient([[first, second], [second, mix(first, WHITE, 0.4)]]) if c.chance(0.5) else first)
    panel = page.inset(c.rng.uniform(2, 5) * (1 + 2 * bold))
    c.draw(rounded(panel, c.rng.choice([0, 0, 2.5])), c.theme.ground)
    return panel


def _facets(c: Composer, page: Box, bold: bool) -> Box:
    width, right = c.rng.uniform(18, 36) if bold else c.rng.uniform(9, 20), c.chance(0.75)
    for index in range(c.rng.randint(3, 5)):
        top, bottom = c.rng.uniform(0.5, 1) * width, c.rng.uniform(0, 0.4) * width
        points = _flipped(
            c, [(0, 0), (top, 0), (bottom, page.bottom), (0, page.bottom)], right, index % 2 == 1
        )
        c.draw(points, c.theme.accents[index % 2], opacity=c.rng.uniform(0.3, 0.75))
    c.draw(
        _flipped(c, [(0, page.bottom * 0.6), (4, page.bottom), (0, page.bottom)], not right), c.theme.accent
    )
    return page.trim(left=3, right=width - 2) if right else page.trim(left=width - 2, right=3)


def _corners(c: Composer, page: Box, bold: bool) -> Box:
    size, across = c.rng.uniform(20, 36) if bold else c.rng.uniform(8, 14), c.chance(0.5)
    round_ = c.chance(0.35)
    for down in (False, True)[c.chance(0.3) :]:
        for index, share in enumerate((1, 0.7, 0.4)[: c.rng.randint(1, 3)]):
            a, b = size * share * c.rng.uniform(1, 1.2), size * share
            points = ellipse(Box.centred(0, 0, 1.5 * b, 1.5 * b)) if round_ else [(0, 0), (a, 0), (0, b)]
            c.draw(
                _flipped(c, points, across != down, down),
                c.theme.tint(c.theme.accents[index], 1.3 - share * 0.7),
            )
    return page.inset(size * 0.7, size * 0.35)


def _bubbles(c: Composer, page: Box, bold: bool) -> Box:
    """Faint enough for text to cross them."""
    hexagons, hollow = c.chance(0.4), c.chance(0.3)
    x, y = page.point(c.rng.choice([0, 1, 1]), c.rng.choice([0, 0.5, 1, 1]))
    for _ in range(c.rng.randint(4, 11)):
        size = c.rng.uniform(3, 45 if bold else 26)
        box = Box.centred(c.rng.gauss(x, 17), c.rng.gauss(y, 24), size, size)
        colour = c.theme.tint(c.rng.choice(c.theme.accents[:3]), c.rng.uniform(0.08, 0.28))
        outline = star(box, 3, 1) if hexagons else ellipse(box)
        c.draw(outline, None if hollow else colour, colour if hollow else None, 0.6)
    return page


def _waves(c: Composer, page: Box, bold: bool) -> Box:
    depth, down = c.rng.uniform(14, 26) if bold else c.rng.uniform(5, 10), c.chance(0.6)
    for share, strength in ((0.8, 0.3), (0.65, 0.6), (0.5, 1))[c.rng.randint(0, 1) :]:
        crest = wave(0, page.right, depth * share, depth * 0.25, c.rng.uniform(0.5, 1.4), c.rng.random())
        c.draw(
            _flipped(c, [(0, -1), *crest, (page.right, -1)], False, down),
            c.theme.tint(c.theme.accent, strength),
        )
    return page.trim(bottom=depth) if down else page.trim(top=depth - 2)


def _circuits(c: Composer, page: Box, bold: bool) -> Box:
    """Thin traces that end in rings: easily taken for letters."""
    reach, colour = 14 if bold else 7, c.theme.tint(c.theme.accent, c.rng.uniform(0.4, 0.9))
    for across in (False, True):
        for _ in range(c.rng.randint(3, 6)):
            x, to, bend = c.rng.uniform(0.5, reach - 1), c.rng.uniform(0.8, reach - 1), c.rng.uniform(2, 25)
            end, down = bend + abs(to - x) + c.rng.uniform(2, 18), c.chance(0.5)
            c.line(
                _flipped(c, [(x, 0), (x, bend), (to, bend + abs(to - x)), (to, end)], across, down), colour
            )
            c.draw(_flipped(c, ellipse(Box.centred(to, end + 0.8, 1.6, 1.6), 4), across, down), stroke=colour)
    return page.inset(reach - 1, 0)


def _dots(c: Composer, page: Box, bold: bool) -> Box:
    """Rows of small marks at one side: easily taken for bullets."""
    step, columns, square = c.rng.uniform(2, 3.2), c.rng.randint(1, 3) + 2 * bold, c.chance(0.5)
    across, down, size = c.chance(0.6), c.chance(0.5), step * c.rng.uniform(0.3, 0.7)
    for row in range(c.rng.randint(4, 11)):
        for column in range(columns):
            mark = Box.centred(2 + column * step, 4 + row * step, size, size)
            outline = _flipped(c, mark.corners if square else ellipse(mark, 4), across, down)
            c.draw(outline, c.theme.accents[(row + column) % 3 * square])
    return page.trim(right=columns * step) if across else page.trim(left=columns * step)


_PAINTERS: dict[Art, Callable[[Composer, Box, bool], Box]] = {
    "side-bar": _side_bar,
    "bottom-band": _bottom_band,
    "top-strip": _top_strip,
    "frame": _frame,
    "panel": _panel,
    "facets": _facets,
    "corners": _corners,
    "bubbles": _bubbles,
    "waves": _waves,
    "circuits": _circuits,
    "dots": _dots,
}
