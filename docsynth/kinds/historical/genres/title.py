"""Title pages."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.ornaments import divider, tailpiece
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.historical.prose import tapered
from docsynth.kinds.space import proportioned
from docsynth.layout.elements import TextLine
from docsynth.layout.typesetting import shift

# Fractions of the print space
_TITLE_DEPTH = (0.5, 0.72)
_TITLE_DEPTH_OVER_PICTURE = (0.38, 0.55)
_IMPRINT_TOP = 0.8
_RULE_INSET = (0, 0.3)

_OLD_AIR = (0.2, 0.9)  # sizes between the lines
_MODERN_AIR = (0.8, 2.4)
_AIR_SPREAD = (0.6, 1.3)
_MOST_LINES = 14
_MAIN_LINE = weighted({0: 1, 1: 2, 2: 1})  # which of them is the largest
_SMALL_LINES = ("joint", "phrase")
_LARGE_SCALE = (0.35, 0.7)  # of the main line
_LEAST_LARGE = 1.1
_LARGE_LINES = ("heading", "title", "phrase")
_BLURB_LINES = (1, 3)
_WIDEST_PICTURE = (0.8, 1.6)  # its aspect
_DEVICE_CHANCE = 0.7  # a printer's mark, where there is no picture
_RULE_WEIGHT = (0.08, 0.25)
_DOUBLE_RULE_CHANCE = 0.3
_IMPRINT = {"place": 1.3, "imprint": 0.9, "phrase": 0.8, "year": 1.0}  # its lines and their sizes
_PRIVILEGE_CHANCE = 0.4  # the phrase among them


def set_title_page(c: Compositor, area: Box) -> None:
    """Sets a title, a picture or a printer's mark, and an imprint."""
    air = c.between(_MODERN_AIR if c.leaf.modern else _OLD_AIR)
    imprint, foot = _imprint(c, area.part(0, _IMPRINT_TOP, 1, 1))
    room = area.part(0, 0, 1, c.between(_TITLE_DEPTH_OVER_PICTURE if c.leaf.pictures else _TITLE_DEPTH))
    under_title = min(_title(c, room, air), room.bottom + c.size)
    middle = Box(area.left, under_title, area.right, foot - 2 * c.size)
    if c.leaf.pictures and middle.height > 0:
        c.layout.blocks += picture(c, proportioned(middle, 0, c.between(_WIDEST_PICTURE)))
    elif c.chance(_DEVICE_CHANCE):
        tailpiece(c, middle, 0.5)
    if c.chance(0.6):
        span = area.inset(area.width * c.between(_RULE_INSET), 0)
        c.rule_across(span, foot - c.size, c.between(_RULE_WEIGHT), c.chance(_DOUBLE_RULE_CHANCE))
    c.add("paragraph", imprint)


def _title(c: Compositor, room: Box, air: float) -> float:
    """Large and small lines by turns, down a box. Returns their bottom."""
    y = room.top + c.size * air * c.rng.random()
    main = c.pick(_MAIN_LINE)
    largest = c.leaf.type.heading_size
    for index in range(_MOST_LINES):
        if room.bottom - y < c.size:
            break
        if index > main + 1 and c.chance(0.35):
            y = tapered(c, room.below(y), c.between(_BLURB_LINES)) + c.size * air
            continue
        small = (index - main) % 2 == 1
        if index == main:
            scale = largest
            what = "title"
        elif small:
            scale = c.between((0.8, 1.3))
            what = c.pick(_SMALL_LINES)
        else:
            scale = max(_LEAST_LARGE, largest * c.between(_LARGE_SCALE))
            what = c.pick(_LARGE_LINES)
        lines, bottom = display_line(c, c.capitalised_text(what), room.below(y), scale, red=not small)
        c.add("heading", lines)
        y = bottom + c.size * air * c.between(_AIR_SPREAD)
        if air > 1 and c.chance(0.15) and y + c.size < room.bottom:
            divider(c, room.below(y).above(y + c.size))
            y += c.size * (1 + air)
    return y


def _imprint(c: Compositor, box: Box) -> tuple[list[TextLine], float]:
    """Place, printer and year at the foot of a box, and their top."""
    lines = []
    y = box.top
    for what, scale in _IMPRINT.items():
        if what != "phrase" or c.chance(_PRIVILEGE_CHANCE):
            face = None if what == "place" else c.either_face()
            text = c.capitalised_text(what)
            line, bottom = display_line(c, text, box.below(y), scale, face, red=what == "place")
            lines += line
            y = bottom + c.size * 0.35
    drop = max(0.0, box.bottom - y)
    shift(lines, 0, drop)
    return lines, box.top + drop
