"""What hangs on the front wall, or before it. Much of it is as square and as bright as a slide."""

from collections.abc import Callable

import numpy as np

from docsynth.colour import BLACK, WHITE, grey, hsl, mix
from docsynth.effects.scene.easel import Easel, any_colour, snapshot
from docsynth.effects.scene.people import portrait
from docsynth.effects.scene.room.lens import NEAR
from docsynth.effects.scene.room.shell import Room
from docsynth.effects.scene.room.walls import Venue, plaster, wood
from docsynth.effects.scene.signs import poster, write
from docsynth.geometry import Box, Pixels
from docsynth.layout.outlines import ellipse

_LARGEST = 300  # pixels on the long side of a picture that is hung


def hang(easel: Easel, room: Room, box: Box, paint: Callable[[Easel, tuple[float, float]], Pixels]) -> None:
    """Lays a picture on the wall, and paints it only if it is in sight."""
    corners = room.lens.corners(box)
    in_front = room.lens.depth([(x, y, 0) for x, y in box.corners]).min() > NEAR
    if in_front and Box.around(corners.tolist()).overlaps(easel.box):
        metre = min(room.lens.metre(*box.centre), _LARGEST / max(box.width, box.height))
        easel.paste(paint(easel, (max(box.width * metre, 8), max(box.height * metre, 8))), corners)


def _door(easel: Easel, room: Room, x: float, y: float) -> None:
    choose = easel.choose
    box = Box.at(x, room.wall.bottom - 2.1, choose.choice((0.95, 1.7)), 2.1)
    colour = choose.choice((wood(choose), wood(choose), plaster(choose), any_colour(choose, 0.5)))
    easel.polygon(room.lens.corners(box.inset(-0.07, -0.05)), mix(colour, BLACK, choose.uniform(0.2, 0.8)))
    easel.polygon(room.lens.corners(box), colour)
    easel.polygon(room.lens.corners(box.part(0.8, 0.5, 0.94, 0.52)), grey(200))
    if choose.random() < 0.5:
        hang(easel.in_full_light(), room, Box.centred(box.centre[0], box.top - 0.3, 0.5, 0.18), poster)


def _board(easel: Easel, room: Room, x: float, y: float) -> None:
    """A whiteboard or a blackboard."""
    choose = easel.choose
    box = Box.centred(x, room.wall.bottom - 1.5, choose.uniform(1.2, 4), choose.uniform(0.9, 1.4))
    ground, ink = choose.choice(
        ((grey(235), any_colour(choose, 1, 0.1, 0.4)), (hsl(150, 0.25, 0.2), grey(200)))
    )
    easel.polygon(room.lens.corners(box.inset(-0.04)), choose.choice((grey(170), wood(choose))))
    easel.polygon(room.lens.corners(box), ground)
    starts = [
        box.point(choose.uniform(0.05, 0.7), choose.uniform(0.1, 0.9)) for _ in range(choose.randint(0, 7))
    ]
    step = box.width / 100
    for left, top in starts:
        scrawl = [(left + i * step + choose.gauss(0, step), top + choose.gauss(0, 0.025)) for i in range(24)]
        easel.lines([room.lens.flat(scrawl)], mix(ink, ground, 0.3))


def _window(easel: Easel, room: Room, x: float, y: float) -> None:
    choose = easel.choose
    box = Box.centred(x, y, choose.uniform(0.8, 2.4), choose.uniform(1, 2))
    daylight = easel.in_full_light()
    if choose.random() < 0.5:
        hang(daylight, room, box, snapshot)
    else:
        daylight.polygon(room.lens.corners(box), hsl(choose.uniform(180, 230), 0.5, choose.uniform(0.75, 1)))
    panes = [pane.corners for row in box.rows(choose.choice((1, 2, 14))) for pane in row.columns(2)]
    easel.lines(room.lens.flat(panes), grey(choose.uniform(20, 220)), room.lens.metre(x, y) / 40, closed=True)


def _notice(easel: Easel, room: Room, x: float, y: float) -> None:
    choose = easel.choose
    box = Box.centred(x, y, choose.uniform(0.25, 1), choose.uniform(0.25, 1))
    hang(easel, room, box, choose.choice((poster, poster, snapshot)))


def _banner(easel: Easel, room: Room, x: float, y: float) -> None:
    """One that stands on the floor, hangs down the wall, or runs above or under the screen."""
    choose = easel.choose
    slide = room.slide
    high = slide.height * choose.uniform(0.12, 0.3)
    boxes = (
        Box.at(x, room.wall.bottom - 2.1, choose.uniform(0.8, 1.2), 2.1),
        Box.centred(x, y, slide.height * choose.uniform(0.25, 0.6), slide.height * choose.uniform(0.8, 1.4)),
        Box.centred(0, choose.choice((-1, 1)) * (slide.bottom * 1.15 + high), slide.width, high),
    )
    hang(easel, room, choose.choices(boxes, (3, 3, 1.5))[0], poster)


def _letters(easel: Easel, room: Room, x: float, y: float) -> None:
    """The event's name, straight on the wall."""
    choose = easel.choose
    across = choose.uniform(0.3, 0.7) * room.slide.width
    box = Box.around(room.lens.corners(Box.centred(x, y, across, across / 4)).tolist())
    if box.width < easel.box.width:
        write(easel.in_full_light(), "name", box, choose.choice((WHITE, grey(30), any_colour(choose))))


def _loudspeaker(easel: Easel, room: Room, x: float, y: float) -> None:
    choose = easel.choose
    box = Box.centred(x, y, choose.uniform(0.2, 0.5), choose.uniform(0.3, 0.9))
    tone = choose.choice((25, 25, 45, 210))
    easel.polygon(room.lens.corners(box), grey(tone * 0.6))
    easel.polygon(room.lens.corners(box, 0.25), grey(tone))


def _globe(easel: Easel, room: Room, x: float, y: float) -> None:
    """A lantern or a clock."""
    choose = easel.choose
    side = choose.uniform(0.25, 0.7)
    outline = room.lens.flat(ellipse(Box.centred(x, y, side, side), 2))
    colour = choose.choice((grey(230), (255, 235, 190), hsl(choose.uniform(200, 340), 1, 0.6)))
    easel.in_full_light().polygon(outline, colour)
    easel.lines([outline], mix(colour, BLACK, 0.5), 2, closed=True)


def _pillar(easel: Easel, room: Room, x: float, y: float) -> None:
    choose = easel.choose
    box = Box(x, room.wall.top, x + choose.uniform(0.08, 0.7), room.wall.bottom)
    colour = choose.choice((plaster(choose), wood(choose), grey(30)))
    easel.polygon(room.lens.corners(box), mix(colour, BLACK, 0.35))
    easel.polygon(room.lens.corners(box, 0.15), colour)


def _truss(easel: Easel, room: Room, x: float, y: float) -> None:
    """A lattice girder over the screen or beside it, with spotlights."""
    choose = easel.choose
    lens, slide = room.lens, room.slide
    depth = choose.uniform(0.25, 0.5)
    along = np.arange(-slide.width * 0.9, slide.width * 0.9, depth)
    zigzag = np.column_stack([along, np.arange(len(along)) % 2 * depth])
    chords = np.array([[(along[0], side), (along[-1], side)] for side in (0, depth)])
    if choose.random() < 0.7:
        place = np.array([0, slide.top - depth - choose.uniform(0.15, 0.9)])
    else:
        zigzag, chords, place = zigzag[:, ::-1], chords[..., ::-1], np.array([x, 0])
    colour = choose.choice((grey(choose.uniform(70, 220)), any_colour(choose, 1, 0.3, 0.6)))
    metre = lens.metre(*place)
    easel.lines([lens.flat(zigzag + place, 0.2)], colour, metre / 60)
    easel.lines(lens.flat(chords + place, 0.2), colour, metre / 30)
    glow = choose.choice((WHITE, hsl(choose.uniform(0, 360), 1, 0.7), grey(60)))
    for across, down in lens.flat(zigzag[1 :: choose.choice((2, 4, 6))] + place, 0.4).tolist():
        easel.disc(Box.centred(across, down, metre * 0.3, metre * 0.36), grey(18))
        easel.in_full_light().disc(Box.centred(across, down, metre * 0.16, metre * 0.16), glow)


def _relay(easel: Easel, room: Room, x: float, y: float) -> None:
    """A screen that shows the speaker."""
    choose = easel.choose
    slide = room.slide
    width = slide.width * choose.uniform(0.35, 1)
    away = slide.right + width / 2 + slide.width * choose.uniform(0.03, 0.3)
    box = Box.centred(away if x > 0 else -away, 0, width, min(slide.height, width / choose.uniform(0.8, 1.8)))
    easel.polygon(room.lens.corners(box.inset(-0.06)), grey(15))
    hang(easel.in_full_light(), room, box, portrait)


_FITTINGS: dict[Venue, dict[Callable[[Easel, Room, float, float], None], float]] = {
    "classroom": {
        _door: 2,
        _board: 3,
        _window: 1.5,
        _notice: 3,
        _banner: 1,
        _loudspeaker: 2,
        _globe: 0.7,
        _pillar: 1,
    },
    "hall": {
        _door: 2,
        _board: 0.7,
        _window: 0.5,
        _notice: 1.5,
        _banner: 3,
        _letters: 1,
        _loudspeaker: 3,
        _pillar: 1.5,
    },
    "stage": {_banner: 3, _letters: 1.5, _loudspeaker: 1.5, _globe: 1, _truss: 3.5, _relay: 1.2},
}


def furnish(easel: Easel, room: Room, keep_clear: bool) -> None:
    """Spreads fittings over what is seen of the wall; if it must be `keep_clear`, mostly beside the slide."""
    choose = easel.choose
    seen = room.lens.seen_of(room.wall, easel.box)
    fittings = _FITTINGS[room.venue]
    for fitting in choose.choices([*fittings], [*fittings.values()], k=choose.randint(1, 7)):
        places = [seen.point(choose.random(), choose.uniform(0.1, 0.8)) for _ in range(4)]
        x, y = next(
            (place for place in places if not keep_clear or abs(place[0]) > room.slide.right), places[0]
        )
        if room.lens.depth((x, y, 0)) > 2 * NEAR:
            fitting(easel, room, x, y)
