"""What stands at the edge of a diagram and belongs to it: a key, a scale, a spine, or numbers."""

from docsynth.colour import BLACK
from docsynth.geometry import Box
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.drawing import letter
from docsynth.kinds.slides.content.parts import dot
from docsynth.layout.outlines import arrow, rounded

_MOST_BADGES = 6
_KEY_ENTRIES = (2, 4)
_SWATCH_CHANCE = 0.5  # otherwise the names stand on their colours

# In ems
_KEY_HEIGHT = 1.7
_ENTRY_WIDTH = 7
_ROOM_FOR_A_KEY = 12
_SCALE_WIDTH = 6.5
_SCALE_END = 3.4
_ROOM_FOR_A_SCALE = (26, 11)
_SPINE_WIDTH = 2.4
_BADGE = 1.6


def add_key(d: Diagram, box: Box) -> Box:
    """Names some colours along the head or the foot of a box, and returns what that leaves."""
    c = d.c
    if min(box.width, box.height) < _ROOM_FOR_A_KEY * c.size:
        return box
    count = d.fitting(c.randint(_KEY_ENTRIES), box.width, _ENTRY_WIDTH, 1)
    height = _KEY_HEIGHT * c.size
    above = c.chance(0.5)
    row = box.above(box.top + height) if above else box.below(box.bottom - height)
    strip = row.fit(count * _ENTRY_WIDTH / _KEY_HEIGHT, c.pick([0, 0.5, 1]))
    swatches = c.chance(_SWATCH_CHANCE)
    for index, entry in enumerate(c.columns(strip, count)):
        colour = c.theme.accent_for(index)
        if swatches:
            swatch, words = c.columns(entry, [_KEY_HEIGHT, _ENTRY_WIDTH - _KEY_HEIGHT])
            c.draw(swatch.inset(height / 4), colour, d.ink)
            d.write(c, c.capitalised_text("word"), words, "left")
        else:
            c.draw(entry, colour, d.ink)
            d.write(c.on(colour), c.capitalised_text("word"), entry.inset(0.4, 0.2))
    d.taken.append(strip)
    return box.trim(top=height + 1) if above else box.trim(bottom=height + 1)


def add_scale(d: Diagram, box: Box) -> Box:
    """A broad arrow between two named ends, down one side of a box. Returns what it leaves."""
    c = d.c
    if box.width < _ROOM_FOR_A_SCALE[0] * c.size or box.height < _ROOM_FOR_A_SCALE[1] * c.size:
        return box
    width = _SCALE_WIDTH * c.size
    side, rest = c.side_and_rest(box, width, box.width - width, c.chance(0.5), 1.5)
    end = _SCALE_END * c.size
    colour = c.pick(c.theme.accents)
    for panel in side.above(side.top + end), side.below(side.bottom - end):
        c.draw(rounded(panel, c.pick([0, 1])), colour)
        d.write(c.on(colour), c.capitalised_text("term"), panel.inset(0.5, 0.3), bold=d.bold)
    shaft = side.inset(0, end + 1)
    start, tip = c.rng.sample([shaft.point(0.5, 0), shaft.point(0.5, 1)], 2)
    head = min(width / 2, shaft.height)
    c.draw(arrow(start, tip, head / 2, head), colour)
    d.taken.append(side)
    return rest


def add_spine(d: Diagram, box: Box) -> Box:
    """A bar down one side of a box, whose name reads upwards. Returns what it leaves."""
    c = d.c
    if min(box.width, box.height) < _ROOM_FOR_A_KEY * c.size:
        return box
    width = _SPINE_WIDTH * c.size
    bar, rest = c.side_and_rest(box, width, box.width - width, c.chance(0.7), 1.5)
    fill, stroke = d.colours()
    c.draw(rounded(bar, c.pick([0, 1])), fill, stroke)
    style = c.on(fill).style(c.size * c.rng.uniform(1, 1.35), bold=d.bold)
    d.tag(c.capitalised_text("term"), bar.centre, style=style, upwards=True, widest=bar.height - 2)
    d.taken.append(bar)
    return rest


def add_badges(d: Diagram) -> None:
    """Puts a lone character on a small disc or tile beside some parts, where there is room."""
    c = d.c
    side = _BADGE * c.size
    fill = c.pick([c.theme.text, c.theme.accent, c.theme.accents[1], BLACK])
    discs = c.chance(0.5)
    numbered = c.chance(0.6)
    for index, part in enumerate(c.rng.sample(d.taken, min(len(d.taken), _MOST_BADGES))):
        place = part.inset(-side / 2 - 0.5).point(*c.pick([(0, 0), (1, 0), (0, 0.5), (1, 0.5), (0.2, 1)]))
        badge = Box.centred(*place, side, side)
        if d.is_clear(badge):
            c.draw(dot(place, side) if discs else badge, fill)
            d.write(c.on(fill), str(index + 1) if numbered else letter(c), badge.inset(0.1), bold=d.bold)
            d.taken.append(badge)
