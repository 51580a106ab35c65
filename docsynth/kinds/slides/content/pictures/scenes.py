"""Made-up photographs. Each fills the layout of a composer of its own, which is 100 high."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from docsynth.colour import BLACK, WHITE, Colour, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.drawing import anywhere
from docsynth.kinds.slides.content.pictures.files import draw_cut_out, draw_photo
from docsynth.kinds.slides.content.pictures.people import draw_bust, draw_person
from docsynth.layout.elements import Gradient, Layout, Picture
from docsynth.layout.outlines import blob, ellipse, turned
from docsynth.render.synthetic import Field, Photograph

_SHARPNESS = (0.45, 0.8)
_GRAIN = (0.01, 0.07)
_SKY_HUE = (195, 250)
_HAZE_HUES = (25, 45, 200)
_LAND_HUES = (25, 95, 130, 215)
_RIDGES = (2, 5)
_RIDGE_STEPS = 32
_TOWN_CHANCE = 0.35
_OUTDOORS_CHANCE = 0.55
_STAINS = (  # the ground, the cells and their nuclei
    (grey(205), grey(135), grey(45)),
    (grey(30), grey(185), grey(120)),
    ((244, 222, 232), (215, 130, 180), (85, 40, 130)),
    (BLACK, (30, 190, 70), (50, 70, 230)),
    (BLACK, (210, 50, 60), (250, 220, 90)),
    ((225, 232, 240), (110, 130, 200), (40, 40, 110)),
    ((60, 45, 35), (225, 205, 185), (190, 165, 140)),
)


def scene(c: Composer, box: Box, subject: Callable[[Composer, Box], None]) -> Photograph:
    """A subject as a picture that has the box's proportions."""
    layout = Layout(100 * box.width / box.height, 100)
    subject(replace(c, layout=layout), layout.box)
    return Photograph(layout, c.between(_SHARPNESS), c.between(_GRAIN))


def draw_clouds(c: Composer, box: Box, colours: list[Colour], cells: tuple[int, int]) -> None:
    """Fills a box with billows of these colours."""
    c.layout.ground.append(Picture(Field(colours, cells, c.rng.getrandbits(16)), box))


def landscape(c: Composer, box: Box) -> None:
    """Hills or a town under a sky."""
    rng = c.rng
    sky = hsl(c.between(_SKY_HUE), rng.uniform(0.4, 0.8), rng.uniform(0.2, 0.65))
    haze = hsl(c.pick(_HAZE_HUES), 0.7, 0.83)
    land = hsl(c.pick(_LAND_HUES), rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.35))
    ridges = c.randint(_RIDGES)
    town = c.chance(_TOWN_CHANCE)
    draw_clouds(c, box, [sky, sky, mix(sky, haze, 0.6), haze], (60, 110))
    for ridge in range(ridges):  # nearer ones are lower, smoother and darker
        colour = mix(mix(haze, sky, 0.4), land, (ridge + 1) / ridges)
        height = 0.35 + 0.5 * ridge / ridges
        if town and ridge >= ridges - 2:
            _buildings(c, box.part(0, height - 0.35, 1, 1), colour, haze)
            continue
        steps = [rng.gauss(0, 0.03 / (1 + ridge / 2)) for _ in range(_RIDGE_STEPS)]
        crest = [box.point(i / _RIDGE_STEPS, y) for i, y in enumerate(accumulate(steps, initial=height))]
        c.draw([*crest, *box.corners[2:]], colour)


def _buildings(c: Composer, box: Box, colour: Colour, lit: Colour) -> None:
    for plot in box.columns([c.rng.uniform(1, 2.5) for _ in range(7)], 1):
        wall = plot.part(0, c.rng.uniform(0, 0.6), 1, 1)
        c.draw(wall, mix(colour, grey(c.rng.uniform(40, 220)), 0.4))
        panes = [
            (5 * x, 8 * y) for x in range(min(5, int(wall.width / 5))) for y in range(int(wall.height / 8))
        ]
        c.repeat(
            Box.at(wall.left + 1.5, wall.top + 3, 2.5, 4), panes[:: c.pick([1, 2])], mix(colour, lit, 0.6)
        )


def portrait(c: Composer, box: Box) -> None:
    """A head and shoulders, or a group of people."""
    _backdrop(c, box)
    if box.width < 1.3 * box.height or c.chance(0.5):
        draw_bust(c, Box.centred(box.width * c.jitter(0.5, 0.1), 55, 90, 94))
        return
    draw = c.pick([draw_bust, draw_person])
    for place in box.columns(c.rng.randint(2, 5)):
        draw(c, place.below(c.rng.uniform(15, 40)).inset(-3, 0))


def still_life(c: Composer, box: Box) -> None:
    """Things in front of a wall or a view."""
    _backdrop(c, box)
    for _ in range(c.rng.randint(1, 4)):
        side = c.rng.uniform(0.4, 0.85)
        left = c.rng.uniform(0, 1 - side)
        top = c.rng.uniform(0.5, 1) * (1 - side)
        draw_cut_out(
            c, box.part(left, top, left + side, top + side), c.pick([c.assets.objects, c.assets.clipart])
        )


def _backdrop(c: Composer, box: Box) -> None:
    if c.chance(_OUTDOORS_CHANCE):
        draw_photo(c, box)
        return
    wall = hsl(c.rng.uniform(0, 360), c.rng.uniform(0, 0.4), c.rng.uniform(0.2, 0.85))
    c.draw(box, Gradient([[mix(wall, WHITE, 0.3), wall], [wall, mix(wall, BLACK, 0.4)]]))
    for _ in range(c.rng.randint(0, 5)):  # doors, shelves and tables
        part = Box.centred(*anywhere(c, box), c.rng.uniform(8, 90), c.rng.uniform(8, 70))
        c.draw(part, mix(wall, grey(c.rng.uniform(0, 255)), 0.5))


def micrograph(c: Composer, box: Box) -> None:
    """Cells, rods or grains on a mottled ground."""
    ground, body, core = c.pick(_STAINS)
    draw_clouds(c, box, [ground, ground, mix(ground, body, c.rng.uniform(0.2, 1))], (200, 140))
    side = 7 * 6 ** c.rng.random()
    stretch = c.rng.uniform(1, 2.5)
    count = min(30, 1 + int(c.rng.uniform(0.05, 0.3) * box.width * box.height / side**2))
    for _ in range(4):
        places = [anywhere(c, box) for _ in range(count)]
        cell = turned(blob(Box.centred(0, 0, side * stretch, side), c.rng, 0.12), c.rng.random() * math.tau)
        c.repeat(cell, places, mix(body, ground, c.rng.uniform(0, 0.4)), mix(body, core, 0.7), side / 25)
        c.repeat(ellipse(Box.centred(0, 0, side * 0.35, side * 0.3), 4), places, core)


def abstract(c: Composer, box: Box) -> None:
    """The glowing networks, rings and streaks of stock pictures about technology."""
    hue = c.pick([190, 210, 225, 270, c.rng.uniform(0, 360)])
    glow = hsl(c.jitter(hue, 30), 0.9, 0.65)
    draw_clouds(c, box, [hsl(hue, 0.8, 0.04), hsl(hue, 0.8, 0.16), hsl(hue, 0.8, 0.45)], (50, 40))
    points = sorted(anywhere(c, box) for _ in range(c.rng.randint(10, 40)))
    x, y = box.point(c.jitter(0.5, 0.2), 0.5)
    motif = c.pick(["network", "rings", "rays"])
    for index, point in enumerate(points[:14]):
        colour = mix(glow, BLACK, c.rng.uniform(0, 0.6))
        if motif == "network":
            c.line(c.rng.sample(points, 3), colour, 0.4)
        elif motif == "rings":
            c.draw(ellipse(Box.centred(x, y, 14 * index, 9 * index)), None, colour, c.rng.uniform(0.3, 1.5))
        else:
            c.line([(x, y), (point[0] * 7 % box.width, point[1])], colour, c.rng.uniform(0.3, 2))
    c.repeat(ellipse(Box.centred(0, 0, 2.2, 2.2), 6), points, mix(glow, WHITE, 0.5))
    if c.chance(0.5):
        draw_cut_out(c, box.part(0.2, 0.2, 0.8, 0.8))
