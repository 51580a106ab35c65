"""A theme's decorations. Each takes the slide and returns what it leaves free."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.decisions import Art
from docsynth.kinds.slides.ornaments import draw_broken_rule
from docsynth.layout.elements import Gradient
from docsynth.layout.outlines import blob, ellipse, rounded, star, wave


class _Size(NamedTuple):
    """How far a decoration reaches in from the slide's edge."""

    usual: tuple[float, float]
    bold: tuple[float, float]
    """On a slide with a few large words."""

    def draw(self, c: Composer) -> float:
        return c.between(self.bold if c.slide.is_poster else self.usual)


_SIDE_BAR = _Size((1.5, 9), (8, 30))
_BOTTOM_BAND = _Size((1.5, 6), (8, 26))
_TOP_STRIP = _Size((1.2, 5), (6, 20))
_FRAME = _Size((1.5, 4), (3, 8))
_PANEL = _Size((2, 5), (6, 15))
_FACETS = _Size((9, 20), (18, 36))
_CORNERS = _Size((8, 14), (20, 36))
_BUBBLE = _Size((3, 26), (3, 45))
_WAVES = _Size((5, 10), (14, 26))

_BAR_RIGHT_CHANCE = 0.2
_BAR_SHADED_CHANCE = 0.3
_BAR_ECHOED_CHANCE = 0.5
_BAND_PARTS = weighted({1: 2, 2: 1, 4: 1})
_BAND_EDGED_CHANCE = 0.4
_STRIP_PARTS = weighted({1: 2, 3: 1, 5: 1})
_STRIP_FLOATING_CHANCE = 0.4
_STRIP_ECHOED_CHANCE = 0.4
_FRAME_WEIGHT = (0.2, 0.9)
_FRAME_DOUBLE_CHANCE = 0.3
_PANEL_SHADED_CHANCE = 0.5
_FACET_COUNT = (3, 5)
_FACET_OPACITY = (0.3, 0.75)
_FACETS_RIGHT_CHANCE = 0.75
_CORNERS_ROUND_CHANCE = 0.35
_ONE_CORNER_CHANCE = 0.3
_BUBBLE_COUNT = (4, 11)
_BUBBLE_TINT = (0.08, 0.28)
_HEXAGONS_CHANCE = 0.4
_HOLLOW_CHANCE = 0.3
_WAVES_BELOW_CHANCE = 0.6
_WAVE_LAYERS = ((0.8, 0.3), (0.65, 0.6), (0.5, 1))  # each one's fraction of the depth, and its tint
_TRACE_COUNT = (3, 6)
_TRACE_TINT = (0.4, 0.9)
_DOT_STEP = (2, 3.2)
_DOT_ROWS = (4, 11)
_DOT_COLUMNS = (1, 3)
_DOTS_RIGHT_CHANCE = 0.6


def decorate(c: Composer) -> Box:
    """Draws the theme's art, and returns the room that it leaves free."""
    painter = _PAINTERS.get(c.slide.theme.art)
    return painter(c, c.layout.box) if painter else c.layout.box


def _flipped(c: Composer, points: Sequence[Point], across: bool, down: bool = False) -> list[Point]:
    width, height = c.layout.width, c.layout.height
    return [(width - x if across else x, height - y if down else y) for x, y in points]


def _side_bar(c: Composer, page: Box) -> Box:
    width = _SIDE_BAR.draw(c)
    right = c.chance(_BAR_RIGHT_CHANCE)
    first, second = c.theme.accents[:2]
    fill = Gradient([[first], [second]]) if c.chance(_BAR_SHADED_CHANCE) else first
    c.draw(_flipped(c, Box(0, 0, width, page.bottom).corners, right), fill)
    if c.chance(_BAR_ECHOED_CHANCE):
        echo = Box.at(width + c.pick([0, 0.7]), 0, 0.8, page.bottom)
        c.draw(_flipped(c, echo.corners, right), second)
    return page.trim(right=width + 1) if right else page.trim(left=width + 1)


def _bottom_band(c: Composer, page: Box) -> Box:
    band = page.below(page.bottom - _BOTTOM_BAND.draw(c))
    _in_accents(c, band.columns([c.rng.uniform(1, 3) for _ in range(c.pick(_BAND_PARTS))]))
    if c.chance(_BAND_EDGED_CHANCE):
        c.draw(band.above(band.top + 0.8), c.theme.accents[2])
    return page.above(band.top)


def _top_strip(c: Composer, page: Box) -> Box:
    strip = page.above(_TOP_STRIP.draw(c))
    echo = page.below(page.bottom - 1.2)
    if c.chance(_STRIP_FLOATING_CHANCE):
        strip = strip.inset(5, 0).shifted(0, 3).above(4.5)
    _in_accents(c, strip.columns(c.pick(_STRIP_PARTS), c.pick([0, 1])))
    if c.chance(_STRIP_ECHOED_CHANCE):
        c.draw(echo, c.theme.accent)
    return page.below(strip.bottom).above(echo.top)


def _in_accents(c: Composer, parts: list[Box]) -> None:
    for index, part in enumerate(parts):
        c.draw(part, c.theme.accent_for(index))


def _frame(c: Composer, page: Box) -> Box:
    inset = _FRAME.draw(c)
    outline = rounded(page.inset(inset), c.pick([0, 0, 3]))
    c.draw(outline, stroke=c.theme.accent, width=c.between(_FRAME_WEIGHT))
    if c.chance(_FRAME_DOUBLE_CHANCE):
        c.draw(page.inset(inset - 1), stroke=c.theme.accents[1])
    return page.inset(inset + 0.5)


def _panel(c: Composer, page: Box) -> Box:
    first, second = c.theme.accents[:2]
    shaded = Gradient([[first, second], [second, mix(first, WHITE, 0.4)]])
    c.draw(page, shaded if c.chance(_PANEL_SHADED_CHANCE) else first)
    panel = page.inset(_PANEL.draw(c))
    c.draw(rounded(panel, c.pick([0, 0, 2.5])), c.theme.ground)
    return panel


def _facets(c: Composer, page: Box) -> Box:
    width = _FACETS.draw(c)
    right = c.chance(_FACETS_RIGHT_CHANCE)
    for index in range(c.randint(_FACET_COUNT)):
        top = c.rng.uniform(0.5, 1) * width
        bottom = c.rng.uniform(0, 0.4) * width
        facet = [(0, 0), (top, 0), (bottom, page.bottom), (0, page.bottom)]
        facet = _flipped(c, facet, right, index % 2 == 1)
        c.draw(facet, c.theme.accents[index % 2], opacity=c.between(_FACET_OPACITY))
    splinter = [(0, page.bottom * 0.6), (4, page.bottom), (0, page.bottom)]
    c.draw(_flipped(c, splinter, not right), c.theme.accent)
    return page.trim(left=3, right=width - 2) if right else page.trim(left=width - 2, right=3)


def _corners(c: Composer, page: Box) -> Box:
    size = _CORNERS.draw(c)
    across = c.chance(0.5)
    round_ = c.chance(_CORNERS_ROUND_CHANCE)
    for down in (True,) if c.chance(_ONE_CORNER_CHANCE) else (False, True):
        for index, fraction in enumerate((1, 0.7, 0.4)[: c.rng.randint(1, 3)]):
            a = size * fraction * c.rng.uniform(1, 1.2)
            b = size * fraction
            corner = ellipse(Box.centred(0, 0, 1.5 * b, 1.5 * b)) if round_ else [(0, 0), (a, 0), (0, b)]
            colour = c.theme.tint(c.theme.accents[index], 1.3 - fraction * 0.7)
            c.draw(_flipped(c, corner, across != down, down), colour)
    return page.inset(size * 0.7, size * 0.35)


def _bubbles(c: Composer, page: Box) -> Box:
    """Circles or hexagons, faint enough for text to cross them."""
    hexagons = c.chance(_HEXAGONS_CHANCE)
    hollow = c.chance(_HOLLOW_CHANCE)
    x, y = page.point(c.pick([0, 1, 1]), c.pick([0, 0.5, 1, 1]))
    for _ in range(c.randint(_BUBBLE_COUNT)):
        size = _BUBBLE.draw(c)
        box = Box.centred(c.rng.gauss(x, 17), c.rng.gauss(y, 24), size, size)
        colour = c.theme.tint(c.pick(c.theme.accents[:3]), c.between(_BUBBLE_TINT))
        outline = star(box, 3, 1) if hexagons else ellipse(box)
        c.draw(outline, None if hollow else colour, colour if hollow else None, 0.6)
    return page


def _waves(c: Composer, page: Box) -> Box:
    depth = _WAVES.draw(c)
    down = c.chance(_WAVES_BELOW_CHANCE)
    for fraction, tint in _WAVE_LAYERS[c.rng.randint(0, 1) :]:
        crest = wave(0, page.right, depth * fraction, depth * 0.25, c.rng.uniform(0.5, 1.4), c.rng.random())
        water = _flipped(c, [(0, -1), *crest, (page.right, -1)], False, down)
        c.draw(water, c.theme.tint(c.theme.accent, tint))
    return page.trim(bottom=depth) if down else page.trim(top=depth - 2)


def _circuits(c: Composer, page: Box) -> Box:
    """Thin traces that end in rings: easily taken for letters."""
    reach = 13 if c.slide.is_poster else 6
    colour = c.theme.tint(c.theme.accent, c.between(_TRACE_TINT))
    for across in (False, True):
        for _ in range(c.randint(_TRACE_COUNT)):
            x = c.rng.uniform(0.5, reach)
            to = c.rng.uniform(0.8, reach)
            bend = c.rng.uniform(2, 25)
            end = bend + abs(to - x) + c.rng.uniform(2, 18)
            down = c.chance(0.5)
            trace = [(x, 0), (x, bend), (to, bend + abs(to - x)), (to, end)]
            ring = ellipse(Box.centred(to, end + 0.8, 1.6, 1.6), 4)
            c.line(_flipped(c, trace, across, down), colour)
            c.draw(_flipped(c, ring, across, down), stroke=colour)
    return page.inset(reach, 0)


def _dots(c: Composer, page: Box) -> Box:
    """Rows of small marks at one side: easily taken for bullets."""
    step = c.between(_DOT_STEP)
    columns = c.randint(_DOT_COLUMNS) + (2 if c.slide.is_poster else 0)
    square = c.chance(0.5)
    right = c.chance(_DOTS_RIGHT_CHANCE)
    down = c.chance(0.5)
    size = step * c.rng.uniform(0.3, 0.7)
    for row in range(c.randint(_DOT_ROWS)):
        for column in range(columns):
            mark = Box.centred(2 + column * step, 4 + row * step, size, size)
            outline = _flipped(c, mark.corners if square else ellipse(mark, 4), right, down)
            c.draw(outline, c.theme.accent_for((row + column) % 3, square))
    return page.trim(right=columns * step) if right else page.trim(left=columns * step)


def _blobs(c: Composer, page: Box) -> Box:
    """Soft shapes that swell in from two opposite corners."""
    size = _CORNERS.draw(c)
    across = c.chance(0.5)
    for down in (False, True):
        for fraction in (1.6, 1.1)[c.rng.randint(0, 1) :]:
            outline = blob(Box.centred(0, 0, size * fraction * 1.2, size * fraction), c.rng, 0.25)
            c.draw(_flipped(c, outline, across != down, down), c.pick([*c.theme.accents[:3], c.theme.text]))
    return page.inset(size * 0.75, size * 0.35)


def _confetti(c: Composer, page: Box) -> Box:
    """Discs, rings, sparkles and crosses down the sides: easily taken for lone letters."""
    width = _CORNERS.draw(c) * 0.8
    shapes = c.rng.sample(("disc", "ring", "sparkle", "cross", "triangle"), 2)
    for across in (False, True):
        y = page.height * c.pick([0.1, 0.9])
        for _ in range(c.randint(_BUBBLE_COUNT)):
            side = width * c.rng.uniform(0.15, 0.55)
            box = Box.centred(c.rng.uniform(0, width - side / 2), c.rng.gauss(y, 16), side, side)
            shape = c.pick(shapes)
            outlines = {
                "sparkle": star(box, 4, 0.3),
                "cross": star(box, 4, 0.12),
                "triangle": ellipse(box, 16),
            }
            outline = _flipped(c, outlines.get(shape) or ellipse(box, 3), across)
            colour = c.pick(c.theme.accents)
            c.draw(
                outline, None if shape == "ring" else colour, colour if shape == "ring" else None, side / 6
            )
    return page.inset(width, 0)


def _stitches(c: Composer, page: Box) -> Box:
    """Broken rules above and below, or all round: easily taken for lines of text."""
    frame = page.inset(_FRAME.draw(c))
    stroke = c.pick(["dashed", "dashed", "dotted", "stitched"])
    colour = c.pick([c.theme.text, c.theme.accent])
    weight = c.between(_FRAME_WEIGHT)
    for start, end in list(pairwise([*frame.corners, frame.corners[0]]))[:: c.pick([1, 2])]:
        draw_broken_rule(c, start, end, colour, weight, stroke)
    return frame.inset(1.5)


_PAINTERS: dict[Art, Callable[[Composer, Box], Box]] = {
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
    "blobs": _blobs,
    "confetti": _confetti,
    "stitches": _stitches,
}
