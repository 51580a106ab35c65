"""Photographs, clip art and drawn landscapes."""

from itertools import accumulate

from docsynth.assets.pictures import PictureFile
from docsynth.colour import WHITE, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.space import clamp, proportioned
from docsynth.labels import IGNORE
from docsynth.layout.elements import Gradient, Picture
from docsynth.layout.outlines import ellipse, rounded

_NARROWEST = 0.75  # width over height
_WIDEST = (1.2, 2)  # width over height
_ANCHORS = (0, 0.4)
_CROP = (0.65, 1)  # the fraction of a photograph's width or height that is shown
_CLIP_ART_MARGINS = 0.08, 0.04  # fractions of the width and the height

_SKY_HUE = (195, 250)
_HAZE_HUES = (25, 45, 200)
_LAND_HUES = (25, 95, 130, 215)
_RIDGES = (3, 5)
_RIDGE_STEPS = 32


def crop_to(c: Composer, file: PictureFile, box: Box) -> Box:
    """A random part of a picture that has the box's proportions, in fractions of the picture."""
    ratio = box.width / box.height / file.aspect
    zoom = c.between(_CROP)
    width = zoom * min(1, ratio)
    height = zoom * min(1, 1 / ratio)
    return Box.at(c.rng.uniform(0, 1 - width), c.rng.uniform(0, 1 - height), width, height)


def add_picture(c: Composer, box: Box, bleed: bool = False) -> float:
    """Puts a picture in a box. With `bleed` it covers all of it, as one that runs off the slide does."""
    users = bool(c.assets.pictures) and c.slide.figure.own
    kind = "photo" if users else c.slide.figure.picture
    if kind == "clipart" and not bleed:
        box = _clip_art(c, box)
    else:
        if not bleed:
            box = proportioned(box, _NARROWEST, c.between(_WIDEST), c.pick(_ANCHORS))
        if kind == "landscape":
            _landscape(c, box)
        else:
            _photo(c, box, users, bleed)
    c.add("picture", [], box)
    if users:
        c.add(IGNORE, [], box)
    return box.bottom


def _clip_art(c: Composer, room: Box) -> Box:
    file = c.pick(c.assets.clipart)
    across, down = _CLIP_ART_MARGINS
    box = room.inset(room.width * across, room.height * down).fit(file.aspect)
    if c.theme.dark:
        c.draw(box, WHITE)
    c.layout.ground.append(Picture(file, box, mirror=(c.chance(0.5), False)))
    return box


def _photo(c: Composer, box: Box, users: bool, bleed: bool) -> None:
    file = c.photo(users)
    clip = [] if bleed else c.pick([[], [], [], [], rounded(box, 3), ellipse(box)])
    crop = crop_to(c, file, box)
    mirrored = not users and c.chance(0.5)
    c.layout.ground.append(Picture(file, box, crop, (mirrored, False), clip))
    if not (bleed or clip) and c.chance(c.slide.figure.outlined):
        c.draw(box, stroke=c.pick([c.theme.text, c.theme.accent]), width=0.4)


def _landscape(c: Composer, box: Box) -> None:
    rng = c.rng
    sky = hsl(c.between(_SKY_HUE), rng.uniform(0.4, 0.8), rng.uniform(0.3, 0.65))
    haze = hsl(c.pick(_HAZE_HUES), 0.7, 0.83)
    land = hsl(c.pick(_LAND_HUES), rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.3))
    ridges = c.randint(_RIDGES)
    side = min(box.width, box.height) * 0.12
    sun = Box.centred(*box.point(rng.uniform(0.15, 0.85), rng.uniform(0.15, 0.4)), side, side)
    c.draw(box, Gradient([[sky], [haze], [haze]]))
    c.draw(ellipse(sun, 2), mix(haze, WHITE, 0.7))
    for ridge in range(ridges):  # nearer ones are lower, smoother and darker
        steps = [rng.gauss(0, 0.03 / (1 + ridge / 2)) for _ in range(_RIDGE_STEPS)]
        heights = accumulate(steps, initial=0.42 + 0.48 * ridge / ridges)
        crest = [box.point(i / _RIDGE_STEPS, clamp(height, 0.05, 0.98)) for i, height in enumerate(heights)]
        c.draw([*crest, *box.corners[2:]], mix(mix(haze, sky, 0.4), land, (ridge + 1) / ridges))
