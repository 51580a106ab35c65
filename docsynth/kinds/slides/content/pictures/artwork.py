"""Pictures with no rectangle of their own: clip art, things, flat illustrations and sheets of thumbnails."""

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.drawing import Drawing
from docsynth.kinds.slides.content.pictures.files import any_tones, draw_cut_out, draw_photo, graded
from docsynth.kinds.slides.content.pictures.people import draw_person
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import blob, ellipse, rounded

_SHARE = (0.7, 1)  # of the room, on a side
_MOST_SIDE = 62  # of a lone thing, whose file is small
_SUBJECTS = weighted({"thing": 6, "person": 2, "symbol": 2})
_BACKED_CHANCE = 0.25
_THUMBNAILS = ((2, 7), (2, 7), (8, 16))  # in a row
_MOST_THUMBNAILS = 96
_LEAST_THUMBNAIL = 3.5
_FEW_THUMBNAILS = 4  # wider gaps would make so few into separate pictures
_GAPS = (0, 0.3, 0.6)
_WIDE_GAPS = (0, 0.3, 0.6, 1.2)
_GREY_CHANCE = 0.4
_RAGGED_CHANCE = 0.3  # that rows differ in length


def clip_art(d: Drawing, room: Box) -> None:
    c = d.c
    file = c.pick(c.assets.clipart)
    box = _some_of(c, room).fit(file.aspect)
    if c.theme.dark:
        c.draw(box, WHITE)
    draw_cut_out(c, box, [file])


def lone_thing(d: Drawing, room: Box) -> None:
    """An object, a person or a large symbol, perhaps on a disc."""
    c = d.c
    box = _some_of(c, Box.centred(*room.centre, min(room.width, _MOST_SIDE), min(room.height, _MOST_SIDE)))
    subject = c.pick(_SUBJECTS)
    if c.chance(_BACKED_CHANCE):
        box = box.fit(1)
        c.draw(ellipse(box), c.theme.tint(c.pick(c.theme.accents), 0.3))
        box = box.inset(box.width * 0.15)
    if subject == "symbol":
        d.symbol(box, c.pick([c.theme.text, *c.theme.accents]))
    else:
        draw_cut_out(c, box, c.assets.people if subject == "person" else c.assets.objects)


def illustration(d: Drawing, room: Box) -> None:
    """People and things round a large screen or object, in the flat style of stock drawings."""
    c = d.c
    box = proportioned(room, 0.9, 1.7)
    colour = c.pick(c.theme.accents)
    if c.chance(0.7):
        c.draw(blob(box, c.rng, 0.15), c.theme.tint(colour, c.rng.uniform(0.12, 0.4)))
    if c.chance(0.5):
        _monitor(c, box.part(0.18, 0.12, 0.82, 0.94))
    else:
        draw_cut_out(c, box.part(0.2, 0.15, 0.8, 0.94), down=1)
    for place in c.rng.sample(box.part(0.05, 0.02, 0.95, 0.24).columns(5), c.rng.randint(1, 3)):
        draw_cut_out(c, place)
    for place in c.rng.sample(
        [box.part(0, 0.3, 0.32, 0.95), box.part(0.68, 0.3, 1, 0.95)], c.rng.randint(1, 2)
    ):
        if c.chance(0.65):
            draw_person(c, place)
        else:
            draw_cut_out(c, place, c.pick([c.assets.people, c.assets.objects]), down=1)
    if c.chance(0.5):
        c.line([box.point(0.03, 0.95), box.point(0.97, 0.95)], c.theme.muted, 0.4)


def _monitor(c: Composer, box: Box) -> None:
    case = mix(c.theme.accent, (40, 40, 60), 0.7)
    screen = box.part(0.04, 0.05, 0.96, 0.72)
    c.draw(box.part(0.44, 0.75, 0.56, 1), case)
    c.draw(box.part(0.3, 0.96, 0.7, 1), case)
    c.draw(rounded(box.part(0, 0, 1, 0.8), 1.5), case)
    c.draw(screen, mix(c.theme.accent, WHITE, c.pick([0.1, 0.9])))
    for cell in c.cells(screen.part(0.06, 0.1, 0.94, 0.9), 3, 2, box.height * 0.05):
        c.draw(cell.part(0, 0, c.rng.uniform(0.4, 1), 1), mix(c.pick(c.theme.accents), WHITE, 0.4))


def montage(d: Drawing, room: Box) -> None:
    """Small photographs that touch, or nearly: they are one picture."""
    c = d.c
    across = max(2, min(c.randint(c.pick(_THUMBNAILS)), int(room.width / _LEAST_THUMBNAIL)))
    height = min(room.height, room.width / across * c.rng.uniform(0.7, 1))
    down = max(1, min(int(room.height / height), _MOST_THUMBNAILS // across))
    tones = graded(0, 0, c.rng.uniform(1, 1.8)) if c.chance(_GREY_CHANCE) else any_tones(c)
    gap = c.pick(_WIDE_GAPS if across > _FEW_THUMBNAILS else _GAPS)
    ragged = across > _FEW_THUMBNAILS and c.chance(_RAGGED_CHANCE)
    for index, row in enumerate(Box.centred(*room.centre, room.width, height * down).rows(down, gap)):
        count = c.rng.randint(2, across) if ragged and index else across
        for cell in c.columns(row, across, gap)[:count]:
            draw_photo(c, cell, tones=tones)


def _some_of(c: Composer, room: Box) -> Box:
    share = c.between(_SHARE)
    return Box.centred(*room.centre, room.width * share, room.height * share)
