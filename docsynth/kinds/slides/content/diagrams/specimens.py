"""Illustrations of organs, cells and apparatus, with their parts named at the ends of leaders."""

from docsynth.colour import BLACK, WHITE, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.diagrams.routes import bezier
from docsynth.kinds.slides.content.drawing import anywhere
from docsynth.kinds.slides.content.parts import dot
from docsynth.kinds.slides.content.pictures import draw_picture
from docsynth.kinds.slides.content.pictures.files import draw_cut_out
from docsynth.kinds.space import proportioned
from docsynth.layout.elements import Picture
from docsynth.layout.outlines import blob
from docsynth.render.synthetic import Field

_SUBJECTS = weighted({"organ": 5, "branches": 2, "object": 2, "clip art": 2, "picture": 2})
_FLESH_HUES = (5, 15, 25, 35, 45, 340, 95, 205)
_SIDES = ((True, True), (True, True), (True, False), (False, True))
_NAMED_CHANCE = 0.8
_NAME_WIDTH = 7  # ems
_NAME_HEIGHT = 2.8  # ems


def anatomy(d: Diagram, box: Box, count: int) -> None:
    c = d.c
    box = proportioned(box, 0.7, 2.2)
    margin = min(_NAME_WIDTH * c.size, box.width * 0.24)
    left, right = c.pick(_SIDES)
    middle = box.trim(left=left * (margin + 1), right=right * (margin + 1))
    subject = _subject(c, middle)
    rows = Box(box.left, subject.top, box.right, subject.bottom)
    for row in rows.rows(d.fitting(count + 2, rows.height, _NAME_HEIGHT, 1)):
        if left and c.chance(_NAMED_CHANCE):
            _leader(d, subject, Box.at(subject.left - 1 - margin, row.top, margin, row.height))
        if right and c.chance(_NAMED_CHANCE):
            _leader(d, subject, Box.at(subject.right + 1, row.top, margin, row.height))


def _leader(d: Diagram, subject: Box, room: Box) -> None:
    """A name beside the subject, and a line from it to some part."""
    c = d.c
    written = len(d.lines)
    d.write(c, c.capitalised_text("term"), room.inset(0, 0.2))
    if len(d.lines) > written:
        on_right = room.left > subject.left
        x, y = d.taken[-1].inset(-0.8).point(not on_right, 0.5)
        reach = c.rng.uniform(0.15, 0.5)
        part = subject.point(1 - reach if on_right else reach, 0.5)
        d.stroke(
            [(x, y), (subject.right if on_right else subject.left, y), (part[0], (3 * y + part[1]) / 4)],
            c.theme.text,
            0.15,
        )


def _subject(c: Composer, room: Box) -> Box:
    """Draws something with parts, and returns its box."""
    subject = c.pick(_SUBJECTS)
    if subject in ("object", "clip art"):
        return draw_cut_out(c, room, c.assets.objects if subject == "object" else c.assets.clipart)
    if subject == "picture":
        draw_picture(c, room, c.pick(["micrograph", "photo"]))
    elif subject == "branches":
        _branches(c, room)
    else:
        draw_organ(c, room)
    return room


def draw_organ(c: Composer, box: Box) -> None:
    """A shaded body with smaller ones, vessels and granules in it."""
    flesh = hsl(c.pick(_FLESH_HUES), c.rng.uniform(0.4, 0.8), c.rng.uniform(0.6, 0.8))
    outline = blob(box, c.rng, c.rng.uniform(0.1, 0.4))
    shades = Field([mix(flesh, BLACK, 0.3), flesh, mix(flesh, WHITE, 0.6)], (90, 70), c.rng.getrandbits(16))
    c.layout.ground.append(Picture(shades, box, clip=outline))
    c.draw(outline, None, mix(flesh, BLACK, 0.5), c.rng.uniform(0.15, 0.6))
    inside = box.part(0.25, 0.25, 0.75, 0.75)
    for _ in range(c.rng.randint(2, 7)):
        colour = hsl(c.pick(_FLESH_HUES), 0.6, c.rng.uniform(0.4, 0.8))
        part = Box.centred(
            *anywhere(c, inside),
            box.width * c.rng.uniform(0.08, 0.35),
            box.height * c.rng.uniform(0.08, 0.35),
        )
        c.draw(blob(part, c.rng, 0.3), colour, mix(colour, BLACK, 0.4))
        c.line(
            bezier([anywhere(c, box.part(0.12, 0.12, 0.88, 0.88)) for _ in range(4)]),
            colour,
            c.rng.uniform(0.2, 0.8),
        )
    c.repeat(
        dot((0, 0), 1), [anywhere(c, inside) for _ in range(c.rng.randint(0, 25))], mix(flesh, BLACK, 0.5)
    )


def _branches(c: Composer, box: Box) -> None:
    """Nerves, vessels or rivers."""
    colour = c.pick([c.theme.text, hsl(c.pick(_FLESH_HUES), 0.7, 0.5)])
    for column in box.columns(c.rng.randint(1, 3)):
        body = column.point(c.jitter(0.5, 0.15), c.jitter(0.4, 0.2))
        for _ in range(7):
            limb = bezier([body, *(anywhere(c, column) for _ in range(2))])
            c.line(limb, colour, 0.5)
            c.line(bezier([limb[6], limb[9], anywhere(c, column)]), colour, 0.15)
        c.draw(blob(Box.centred(*body, column.width / 4, column.height / 6), c.rng, 0.4), colour)
