"""Short remarks beside a figure or a listing, each with an arrow or a tail that points at it."""

from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.outlines import arrow, rounded
from docsynth.layout.typesetting import extent

_TYPE_SCALE = (0.65, 0.9)
_LARGEST_TYPE = 3.8
_LOOKS = weighted({"plain": 2, "outline": 1, "filled": 1, "bubble": 2})
_COUNT = (1, 4)
_LEAST_HEIGHT = 5  # ems
_ARROW = 9.0  # the room for one
_SHORT_OF_TARGET = 0.8


def add_notes(c: Composer, box: Box) -> None:
    """Notes down a box, with arrows to the side that it starts from."""
    c = c.sized(min(c.size * c.between(_TYPE_SCALE), _LARGEST_TYPE))
    accent = c.pick(c.theme.accents)
    look = c.pick(_LOOKS)
    fill = (
        c.theme.tint(accent, c.pick([0.2, 1]))
        if look == "filled" or (look == "bubble" and c.chance(0.5))
        else c.theme.ground
    )
    inside = c.on(fill)
    count = min(c.randint(_COUNT), int(box.height / (_LEAST_HEIGHT * c.size)))
    for row in box.rows(count) if count else ():
        text = c.capitalised_text(c.pick(["term", "phrase"]))
        room = c.trim(row, start=_ARROW).inset(1.5, 2)
        if lines := inside.fit(text, inside.style(), room, "left", c.rng.random()):
            panel = extent(lines).inset(-1.4, -1.1)
            tip = c.point(row.inset(_SHORT_OF_TARGET, 0), 0, c.rng.uniform(0.25, 0.75))
            if look == "bubble":
                c.draw(_bubble(panel, tip), fill, c.pick([accent, c.theme.text]))
            else:
                if look != "plain":
                    c.draw(rounded(panel, c.pick([0, 1.2])), fill, accent)
                c.draw(arrow(c.point(panel, 0, 0.5), tip, 0.15, 1.6), c.theme.readable(accent))
            c.add("paragraph", lines)


def _bubble(panel: Box, tip: Point) -> list[Point]:
    """A rounded panel with a tail on the side that faces the tip."""
    outline = rounded(panel, 1.2)  # clockwise from the foot of its right side
    if tip[0] > panel.right:
        return [*outline, panel.point(1, 0.35), tip, panel.point(1, 0.65)]
    half = len(outline) // 2
    return [*outline[:half], panel.point(0, 0.65), tip, panel.point(0, 0.35), *outline[half:]]
