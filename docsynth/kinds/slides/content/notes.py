"""Short remarks beside or under a figure or a listing. Most have an arrow or a tail that points at it."""

from dataclasses import dataclass

from docsynth.colour import Colour
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.galley import Align
from docsynth.layout.outlines import arrow, rounded
from docsynth.layout.typesetting import extent

ROW_HEIGHT = 24
"""The room that a row of notes takes, with its arrows."""
_TYPE_SCALE = (0.65, 1)
_LARGEST_TYPE = 4.6
_LOOKS = weighted({"plain": 2, "outline": 1, "filled": 1, "bubble": 3})
_POINTED_CHANCE = 0.75
_COUNT = (1, 4)
_LEAST_HEIGHT = 5  # ems
_LEAST_WIDTH = 11  # ems
_ARROW = 9.0  # the room for one
_SHORT_OF_TARGET = 0.8


@dataclass(frozen=True)
class _Look:
    name: str
    accent: Colour
    fill: Colour
    pointed: bool


def add_notes_beside(c: Composer, box: Box) -> None:
    """Notes down a box, which point to the side that it starts from."""
    c, look = _styled(c)
    count = min(c.randint(_COUNT), int(box.height / (_LEAST_HEIGHT * c.size)))
    for row in box.rows(count) if count else ():
        if panel := _write(c, look, c.trim(row, start=_ARROW), "left", c.rng.random()):
            tip = c.point(row.inset(_SHORT_OF_TARGET, 0), 0, c.rng.uniform(0.25, 0.75))
            _draw(c, look, panel, c.point(panel, 0, 0.5), tip)


def add_notes_under(c: Composer, box: Box) -> None:
    """Notes across a box, which point to its top."""
    c, look = _styled(c)
    count = min(c.randint(_COUNT), int(box.width / (_LEAST_WIDTH * c.size)))
    for column in c.columns(box, count, 2) if count else ():
        if panel := _write(c, look, column.trim(top=_ARROW * c.rng.uniform(0.5, 1)), "centre", 0):
            tip = column.inset(0, _SHORT_OF_TARGET).point(c.rng.uniform(0.25, 0.75), 0)
            _draw(c, look, panel, panel.point(0.5, 0), tip)


def _styled(c: Composer) -> tuple[Composer, _Look]:
    accent = c.pick(c.theme.accents)
    name = c.pick(_LOOKS)
    filled = name == "filled" or (name == "bubble" and c.chance(0.5))
    fill = c.theme.tint(accent, c.pick([0.2, 1])) if filled else c.theme.ground
    small = c.sized(min(c.size * c.between(_TYPE_SCALE), _LARGEST_TYPE))
    return small, _Look(name, accent, fill, c.chance(_POINTED_CHANCE))


def _write(c: Composer, look: _Look, room: Box, align: Align, anchor: float) -> Box | None:
    """Sets a note's words, and returns the box of their panel."""
    inside = c.on(look.fill)
    text = c.capitalised_text(c.pick(["term", "phrase"]))
    lines = inside.fit(text, inside.style(), room.inset(1.5, 2), align, anchor)
    c.add("paragraph", lines)
    return extent(lines).inset(-1.4, -1.1) if lines else None


def _draw(c: Composer, look: _Look, panel: Box, start: Point, tip: Point) -> None:
    if look.name == "bubble":
        c.draw(_bubble(panel, start, tip), look.fill, c.pick([look.accent, c.theme.text]))
        return
    if look.name != "plain":
        c.draw(rounded(panel, c.pick([0, 1.2])), look.fill, look.accent)
    if look.pointed:
        c.draw(arrow(start, tip, 0.15, 1.6), c.theme.readable(look.accent))


def _bubble(panel: Box, start: Point, tip: Point) -> list[Point]:
    """A rounded panel with a tail from the side that `start` lies on."""
    outline = rounded(panel, 1.2)  # clockwise from the foot of its right side
    quarter = len(outline) // 4
    if start[1] == panel.top:
        corners, before, after = 3, panel.point(0.35, 0), panel.point(0.6, 0)
    elif start[0] > panel.centre[0]:
        corners, before, after = 4, panel.point(1, 0.35), panel.point(1, 0.65)
    else:
        corners, before, after = 2, panel.point(0, 0.65), panel.point(0, 0.35)
    return [*outline[: corners * quarter], before, tip, after, *outline[corners * quarter :]]
