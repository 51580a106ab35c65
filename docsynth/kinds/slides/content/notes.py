"""Short remarks beside a figure or a listing, each with an arrow that points at it."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.outlines import arrow, rounded
from docsynth.layout.typesetting import extent

_ARROW = 9.0  # the room for an arrow, between what is remarked on and its notes


def add_notes(c: Composer, box: Box, target: float) -> None:
    """Notes down a box, with arrows that end at `target`, to its left."""
    rng, c = c.rng, c.sized(min(c.size * c.rng.uniform(0.65, 0.9), 3.8))
    accent, look = rng.choice(c.theme.accents), rng.choice(["plain", "plain", "outline", "filled"])
    fill = c.theme.tint(accent, rng.choice([0.2, 1])) if look == "filled" else c.theme.ground
    own, count = c.on(fill), min(rng.randint(1, 4), int(box.height / (5 * c.size)))
    for row in box.trim(left=_ARROW).rows(count) if count else ():
        style, text = own.style(), c.say(rng.choice(["term", "phrase"]))
        if lines := own.fit(text, style, row.inset(1.5, 2), "left", rng.random()):
            panel = extent(lines).inset(-1.4, -1.1)
            if look != "plain":
                c.draw(rounded(panel, rng.choice([0, 1.2])), fill, accent)
            tip = target, row.top + row.height * rng.uniform(0.25, 0.75)
            c.draw(arrow(panel.point(0, 0.5), tip, 0.15, 1.6), c.theme.readable(accent))
            c.add("paragraph", lines)
