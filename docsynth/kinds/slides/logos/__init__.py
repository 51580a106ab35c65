"""Logos: an emblem, a word mark, or both. Their lettering, however large, is `text` in a `logo` region."""

from dataclasses import replace

from docsynth.assets.text.spelling import in_capitals
from docsynth.colour import BLACK, WHITE, Colour, hsl, readable_on
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.logos.emblems import Inks, badge, draw_emblem
from docsynth.layout.elements import Span, Style, TextLine
from docsynth.layout.outlines import ellipse, rounded
from docsynth.layout.typesetting import extent, set_paragraph

_WIDE = 2.2  # a box of these proportions has room for a name beside an emblem
_TALL_ENOUGH = 9  # for a name under one
_SMALLEST = 1.6  # type size
_GROUPS = weighted(
    {"sans": 9, "office": 2, "headline": 4, "display": 2, "serif": 3, "condensed": 1, "hand": 1}
)
_CASES = weighted({"as-written": 4, "lower": 3, "upper": 3})
_TRACKING = weighted({0.0: 3, 0.05: 1, 0.14: 1})  # of capitals
_BOLD_CHANCE = 0.7
_TWO_TONE_CHANCE = 0.25
_LONG_NAME_CHANCE = 0.25
_SECOND_LINE_CHANCE = 0.3
_OWN_COLOURS_CHANCE = 0.7
_PLAIN_CHANCE = 0.25  # all in the colour of text
_ON_TILE_CHANCE = 0.25  # on a dark slide, it comes with a white ground
_NAME_HEIGHT = (0.55, 0.85)  # of an emblem's beside it


def add_logo(c: Composer, room: Box, across: float = 0.5) -> Box:
    """Puts a logo in the room, at this fraction of the spare width, and returns the box that it takes."""
    tiled = c.theme.dark and c.chance(_ON_TILE_CHANCE)
    margin = room.height * 0.1 if tiled else 0
    first = len(c.layout.ground)
    c = c.on(WHITE) if tiled else c
    inner = room.inset(min(margin, room.width / 4))
    if inner.width > _WIDE * inner.height:
        lockup = c.pick([_side_by_side] * 5 + [_word_mark] * 3 + [_plaque, _lone_emblem])
    else:
        lockup = c.pick(
            [_lone_emblem, _lone_emblem, _monogram] + [_stacked] * 4 * (inner.height > _TALL_ENOUGH)
        )
    inks = _inks(c)
    lines, box = lockup(c, inner, across, inks) or _lone_emblem(c, inner, across, inks)
    if tiled:
        box = Box.union([box, *(extent([line]) for line in lines)]).inset(-margin)
        c.draw(box, WHITE)
        c.layout.ground.insert(first, c.layout.ground.pop())
    c.add("logo", lines, box)
    return box


Lockup = tuple[list[TextLine], Box]
"""A logo's lettering, and the box round all of it."""


def _inks(c: Composer) -> Inks:
    if c.chance(_PLAIN_CHANCE):
        return [c.theme.text]
    if not c.chance(_OWN_COLOURS_CHANCE):
        return [c.theme.readable(c.pick(c.theme.accents))]
    count = c.pick([1, 1, 2, 2, 4])
    return [
        hsl(c.rng.uniform(0, 360), c.rng.uniform(0.55, 1), 0.6 if c.theme.dark else 0.42)
        for _ in range(count)
    ]


def _name(c: Composer, colour: Colour, second_colour: Colour) -> list[Span]:
    """A name in type of size 1, perhaps in two weights or colours."""
    family = c.assets.fonts.pick(c.rng, c.pick(_GROUPS))
    text = c.capitalised_text("brand" if c.chance(_LONG_NAME_CHANCE) else "trademark")
    case = "as-written" if c.verbatim else c.pick(_CASES)
    text = {"lower": text.lower(), "upper": in_capitals(text)}.get(case, text)
    style = Style(family.face(c.chance(_BOLD_CHANCE)), 1, colour, c.pick(_TRACKING) if case == "upper" else 0)
    if not (text.isascii() and c.chance(_TWO_TONE_CHANCE)):
        return [(text, style)]
    cut = len(text) // 2
    other = replace(style, face=c.pick([family.regular, style.face]), colour=second_colour)
    return [(text[:cut], style), (text[cut:], other)]


def _sized(c: Composer, name: list[Span], width: float, height: float) -> tuple[list[Span], float]:
    """The name as large as it goes on one line, and its width. Nothing if that is too small to read."""
    ems = c.galley(*name).width
    size = min(height / LINE, width / ems) if ems else 0
    if size < _SMALLEST:
        return [], 0
    return [(text, replace(style, size=size)) for text, style in name], size * ems


def _set(c: Composer, spans: list[Span], left: float, width: float, middle: float) -> list[TextLine]:
    """A name from `_sized`, centred on a height."""
    size = spans[0][1].size
    box = Box(left, middle - size, left + width * 1.001, middle + size)
    return set_paragraph(c.layout, spans, box, "text", "left", LINE, 0.5).lines


def _ink(lines: list[TextLine]) -> Box:
    """A box within their ink. A region grows from its outline to hold its lines."""
    return extent(lines).inset(0, 0.35 * min(line.size for line in lines))


def _lettering(c: Composer, inks: Inks) -> list[Span]:
    first, second = c.theme.readable(inks[0]), c.theme.readable(inks[-1])
    return _name(c, *c.pick([(c.theme.text, first), (first, second), (first, c.theme.muted)]))


def _lone_emblem(c: Composer, room: Box, across: float, inks: Inks) -> Lockup:
    mark = room.fit(1, across)
    draw_emblem(c, mark, inks)
    return [], mark


def _monogram(c: Composer, room: Box, across: float, inks: Inks) -> Lockup | None:
    """A letter or two on a badge."""
    mark = room.fit(1, across)
    [(text, style), *_] = _name(c, readable_on(inks[0]), BLACK)
    letters = text[: c.rng.randint(1, 2)]
    if c.verbatim or not (letters.isascii() and letters.isalpha()):
        return None
    spans, width = _sized(c, [(letters.upper(), style)], mark.width * 0.5, mark.height * 0.55)
    if not spans:
        return None
    c.draw(badge(c, mark), inks[0])
    return _set(c, spans, mark.centre[0] - width / 2, width, mark.centre[1]), mark


def _word_mark(c: Composer, room: Box, across: float, inks: Inks) -> Lockup | None:
    spans, width = _sized(c, _lettering(c, inks), room.width, room.height * 0.85)
    lines = _set(c, spans, room.left + (room.width - width) * across, width, room.centre[1]) if spans else []
    return (lines, _ink(lines)) if lines else None


def _plaque(c: Composer, room: Box, across: float, inks: Inks) -> Lockup | None:
    """A name on a slab or in an oval, filled or outlined."""
    filled = c.chance(0.7)
    colour = readable_on(inks[0]) if filled else c.theme.readable(inks[0])
    spans, width = _sized(c, _name(c, colour, colour), room.width * 0.7, room.height * 0.55)
    if not spans:
        return None
    height = spans[0][1].size * LINE / 0.55
    box = Box.at(
        room.left + (room.width - width / 0.7) * across, room.centre[1] - height / 2, width / 0.7, height
    )
    weight = 0 if filled else height * 0.05
    edge = box.inset(weight / 2)
    outline = c.pick([edge.corners, rounded(edge, height * c.pick([0.15, 0.5])), ellipse(edge)])
    c.draw(outline, inks[0] if filled else None, None if filled else colour, weight)
    return _set(c, spans, box.centre[0] - width / 2, width, box.centre[1]), box


def _side_by_side(c: Composer, room: Box, across: float, inks: Inks) -> Lockup | None:
    """An emblem, and beside it a name of one line or two."""
    side = min(room.height, room.width * 0.3)
    start = side * c.rng.uniform(1.12, 1.3)
    heights = (
        c.pick([[0.5, 0.5], [0.62, 0.34]]) if c.chance(_SECOND_LINE_CHANCE) else [c.between(_NAME_HEIGHT)]
    )
    names = [_sized(c, _lettering(c, inks), room.width - start, side * height) for height in heights]
    if not all(spans for spans, _ in names):
        return None
    left = room.left + (room.width - start - max(width for _, width in names)) * across
    mark = Box.at(left, room.centre[1] - side / 2, side, side)
    draw_emblem(c, mark, inks)
    lines: list[TextLine] = []
    for (spans, width), row in zip(names, mark.rows(heights), strict=True):
        lines += _set(c, spans, left + start, width, row.centre[1])
    return lines, Box.union([mark, _ink(lines)]) if lines else mark


def _stacked(c: Composer, room: Box, across: float, inks: Inks) -> Lockup | None:
    """An emblem over a name."""
    upper, lower = room.rows([c.rng.uniform(1.8, 3), 1], room.height * 0.04)
    spans, width = _sized(c, _lettering(c, inks), room.width, lower.height)
    if not spans:
        return None
    side = min(upper.height, upper.width)
    whole = max(side, width)
    middle = room.left + (room.width - whole) * across + whole / 2
    mark = Box.at(middle - side / 2, upper.bottom - side, side, side)
    draw_emblem(c, mark, inks)
    lines = _set(c, spans, middle - width / 2, width, lower.top + spans[0][1].size * LINE / 2)
    return lines, Box.union([mark, _ink(lines)]) if lines else mark
