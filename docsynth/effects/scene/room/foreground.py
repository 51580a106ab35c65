"""Who and what stands between the camera and the wall. It is all flat, and is placed in pixels."""

import math

import numpy as np

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.effects.scene.easel import Easel, any_colour
from docsynth.effects.scene.people import HEIGHT, seat, stand
from docsynth.effects.scene.room.shell import Room
from docsynth.effects.scene.room.walls import wood
from docsynth.effects.scene.signs import emblem, poster
from docsynth.geometry import Box, Point
from docsynth.layout.outlines import within

_MOST_IN_A_ROW = 9


def speaker(easel: Easel, room: Room, before_slide: bool, with_lectern: bool) -> None:
    """Someone beside the slide, or with head and shoulders in front of it."""
    choose = easel.choose
    lens, frame = room.lens, easel.box
    slide = Box.around(lens.corners(room.slide).tolist())
    if before_slide:
        x = slide.point(choose.betavariate(0.7, 0.7), 0)[0]
    else:
        gaps = (frame.left, slide.left), (slide.right, frame.right)
        start, end = max(gaps, key=lambda gap: (gap[1] - gap[0]) * choose.uniform(0.5, 1))
        x = start + (end - start) * choose.uniform(0.25, 0.75)
    z = lens.eye[2] * choose.triangular(0.03, 0.65, 0.1)
    on_the_way = lens.eye[0] * z / lens.eye[2]
    metre = lens.metre(on_the_way, room.wall.bottom - 1, z)
    feet = float(lens.project((on_the_way, room.wall.bottom, z))[1])
    top = max(feet - HEIGHT * metre, frame.height * 0.03)
    lowest = slide.point(0, choose.uniform(0.35, 0.9))[1] if before_slide else frame.height * 0.75
    if top > lowest:  # then the speaker is nearer
        top = lowest
        metre = max(metre, (min(feet, frame.bottom) - top) / HEIGHT)
    presenter(easel, (x, top), metre, 1 if x < slide.centre[0] else -1, with_lectern)


def presenter(easel: Easel, head: Point, metre: float, towards: int, with_lectern: bool) -> None:
    choose = easel.choose
    x, top = head
    if choose.random() < 0.15:
        stand(
            easel,
            (x - towards * metre * choose.uniform(0.5, 1), top + metre * choose.gauss(0, 0.06)),
            metre,
            towards,
        )
    stand(easel, head, metre, towards, from_behind=choose.random() < 0.08)
    if with_lectern:
        left = x + metre * choose.uniform(-0.6, 0.1)
        _lectern(
            easel, Box.at(left, top + 0.62 * metre, metre * choose.uniform(0.5, 0.95), 1.2 * metre), metre
        )


def _lectern(easel: Easel, box: Box, metre: float) -> None:
    choose = easel.choose
    colour = choose.choice((wood(choose), wood(choose), grey(choose.uniform(15, 240)), any_colour(choose)))
    taper = choose.uniform(0, 0.15)
    x, y = box.point(choose.random(), 0)
    easel.lines([[(x, y), (x, y - 0.2 * metre), (x - 0.12 * metre, y - 0.36 * metre)]], grey(15), metre / 90)
    if choose.random() < 0.6:
        lid = Box.at(box.point(choose.uniform(0, 0.4), 0)[0], y - 0.2 * metre, 0.33 * metre, 0.21 * metre)
        easel.rectangle(lid, grey(choose.choice((30, 170, 200))))
        emblem(easel, lid.part(0.35, 0.3, 0.65, 0.7), choose.choice((WHITE, any_colour(choose))))
    easel.polygon(within(box, (0, 0), (1, 0), (1 - taper, 1), (taper, 1)), mix(colour, BLACK, 0.4))
    easel.polygon(within(box, (0.14, 0), (1, 0), (1 - taper, 1), (taper + 0.12, 1)), colour)
    easel.rectangle(box.part(-0.04, 0, 1.04, 0.04), mix(colour, WHITE, 0.15))
    sign = box.part(0.22, 0.09, 0.9, choose.uniform(0.22, 0.75))
    if choose.random() < 0.7 and sign.overlaps(easel.box):
        easel.picture(poster(easel, (min(sign.width, 200), min(sign.height, 300))), sign)


def audience(easel: Easel, rows: int, highest: float, facing: bool = False) -> None:
    """Rows of listeners and chairs, from the `highest` y down to the frame's bottom edge."""
    choose = easel.choose
    frame = easel.box
    nearest = math.sqrt(frame.width * frame.height) * choose.uniform(0.35, 1.15)  # pixels to the metre
    chair = choose.choice((any_colour(choose, 0.8, 0.12, 0.45), grey(choose.uniform(15, 90))))
    full = choose.uniform(0.35, 0.9)
    lowest = max(highest, frame.bottom - 0.4 * nearest)
    for row in range(rows):
        back = (rows - 1 - row) / max(rows - 1, 1)
        metre = nearest / (1 + 0.55 * (rows - 1 - row))
        y = lowest + (highest - lowest) * (back if rows > 1 else choose.random())
        if rows == 1:  # they must not float
            metre = max(metre, (frame.bottom - y) / 0.9)
        pitch = max(metre * choose.uniform(0.55, 0.8), frame.width / _MOST_IN_A_ROW)
        for x in np.arange(pitch * choose.uniform(-0.3, 0.5), frame.right + pitch / 3, pitch).tolist():
            if choose.random() < 0.08 and not facing:
                _laptop(easel, Box.centred(x + pitch / 2, y + 0.4 * metre, 0.3 * metre, 0.2 * metre))
            if choose.random() < full:
                seat(
                    easel,
                    (x + choose.gauss(0, 0.06 * metre), y + choose.gauss(0, 0.04 * metre)),
                    metre,
                    facing,
                )
            if not facing:
                _chair(easel, Box.at(x - 0.24 * metre, y + 0.5 * metre, 0.48 * metre, metre), chair)
        if rows > 1:
            desk = mix(chair, BLACK, choose.uniform(0.3, 0.8))
            easel.rectangle(frame.below(y + 0.72 * metre), desk)


def _chair(easel: Easel, box: Box, colour: Colour) -> None:
    if box.overlaps(easel.box):
        easel.pill(box, mix(colour, WHITE, 0.12), box.width / 4)
        easel.pill(box.inset(box.width / 25), mix(colour, BLACK, easel.choose.uniform(0, 0.4)), box.width / 4)


def _laptop(easel: Easel, box: Box) -> None:
    easel.rectangle(box.inset(-box.width / 20), grey(15))
    easel.in_full_light().picture(poster(easel, (box.width, box.height)), box)


def clutter(easel: Easel, room: Room) -> None:
    """The edge of a platform or a table, with monitors, projectors and plants on it."""
    choose = easel.choose
    lens, frame = room.lens, easel.box
    z = lens.eye[2] * choose.uniform(0.1, 0.35)
    y = room.wall.bottom - choose.choice((0, 0, 0.4, 0.75))
    middle = lens.eye[0] * z / lens.eye[2]
    reach = room.slide.width * choose.uniform(0.3, 0.8)
    front = lens.corners(Box(middle - reach, y, middle + reach, room.wall.bottom + 0.5), z)
    if front[:, 1].min() > frame.bottom * 1.2:
        return
    colour = choose.choice((wood(choose), grey(choose.uniform(10, 60)), grey(220)))
    easel.polygon(front, colour)
    easel.lines([front[:2]], mix(colour, WHITE, 0.3), 2)
    thing = choose.choice((_plant, _case, _case))
    for _ in range(choose.randint(0, 5)):
        x = middle + choose.uniform(-reach, reach)
        box = Box.at(x, y - 0.4, choose.uniform(0.3, 0.7), 0.4)
        thing(easel, Box.around(lens.corners(box, z).tolist()))


def _plant(easel: Easel, box: Box) -> None:
    choose = easel.choose
    easel.polygon(within(box, (0.25, 0.5), (0.75, 0.5), (0.68, 1), (0.32, 1)), grey(215))
    for lightness in (0.12, 0.3):
        leaves = [
            [box.point(0.5, 0.55), box.point(choose.gauss(0.5, 0.3), choose.uniform(-0.3, 0.55))]
            for _ in range(12)
        ]
        easel.lines(leaves, hsl(choose.uniform(85, 135), 0.5, lightness), box.height / 12)


def _case(easel: Easel, box: Box) -> None:
    tone = easel.choose.choice((18, 30, 50, 205))
    easel.polygon(within(box, (0.05, 0.1), (0.95, 0.15), (1, 1), (0, 1)), grey(tone))
    easel.polygon(within(box, (0.15, 0.35), (0.6, 0.38), (0.6, 0.8), (0.15, 0.8)), grey(tone * 0.6))
