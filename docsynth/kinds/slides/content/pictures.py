"""Photographs, clip art, drawn landscapes and rows of icons."""

from itertools import accumulate
from random import Random

from docsynth.assets.pictures import PictureFile
from docsynth.colour import WHITE, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Gradient, Picture
from docsynth.layout.outlines import ellipse, rounded
from docsynth.page import IGNORE


def crop_to(file: PictureFile, box: Box, rng: Random) -> Box:
    """A random part of a picture that has the box's proportions, in shares of the picture."""
    ratio, zoom = box.width / box.height / file.aspect, rng.uniform(0.65, 1)
    width, height = zoom * min(1, ratio), zoom * min(1, 1 / ratio)
    return Box.at(rng.uniform(0, 1 - width), rng.uniform(0, 1 - height), width, height)


def add_picture(c: Composer, box: Box, bleed: bool = False) -> float:
    """With `bleed` the picture covers the whole box, as one that runs off the slide's edge does."""
    rng, kind = c.rng, c.slide.figure.picture
    own = bool(c.assets.pictures) and c.slide.figure.own
    if kind == "clipart" and not (own or bleed):
        file = rng.choice(c.assets.clipart)
        box = box.inset(box.width * 0.08, box.height * 0.04).fit(file.aspect)
        if c.theme.dark:
            c.draw(box, WHITE)
        c.layout.ground.append(Picture(file, box, mirror=(c.chance(0.5), False)))
    else:
        if not bleed:
            box = box.fit(
                min(max(box.width / box.height, 0.75), rng.uniform(1.2, 2)), down=rng.choice([0, 0.4])
            )
        if kind == "landscape" and not own:
            _landscape(c, box)
        else:
            file = rng.choice(c.assets.pictures if own else c.assets.photos)
            clip = () if bleed else rng.choice([(), (), (), (), rounded(box, 3), ellipse(box)])
            c.layout.ground.append(
                Picture(file, box, crop_to(file, box, rng), (not own and c.chance(0.5), False), clip)
            )
            if not (bleed or clip) and c.chance(0.2):
                c.draw(box, stroke=rng.choice([c.theme.text, c.theme.accent]), width=0.4)
    c.add("picture", [], box)
    if own:
        c.add(IGNORE, [], box)
    return box.bottom


def _landscape(c: Composer, box: Box) -> None:
    rng = c.rng
    sky, haze = (
        hsl(rng.uniform(195, 250), rng.uniform(0.4, 0.8), rng.uniform(0.3, 0.65)),
        hsl(rng.choice([25, 45, 200]), 0.7, 0.83),
    )
    land, ridges = (
        hsl(rng.choice([25, 95, 130, 215]), rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.3)),
        rng.randint(3, 5),
    )
    c.draw(box, Gradient([[sky], [haze], [haze]]))
    sun = min(box.width, box.height) * 0.12
    c.draw(
        ellipse(Box.centred(*box.point(rng.uniform(0.15, 0.85), rng.uniform(0.15, 0.4)), sun, sun), 2),
        mix(haze, WHITE, 0.7),
    )
    for ridge in range(ridges):
        heights = accumulate(
            (rng.gauss(0, 0.03 / (1 + ridge / 2)) for _ in range(32)), initial=0.42 + 0.48 * ridge / ridges
        )
        crest = [box.point(i / 32, min(0.98, max(0.05, height))) for i, height in enumerate(heights)]
        c.draw([*crest, *box.corners[2:]], mix(mix(haze, sky, 0.4), land, (ridge + 1) / ridges))


def add_icons(c: Composer, box: Box) -> float:
    """Icons with a few words each: in a row, or down the side, where they are not list markers."""
    rng, discs, count = c.rng, c.chance(0.5), c.slide.parts + 1
    wide = box.width > 1.4 * box.height and c.chance(0.7)
    most = box.width / (7 * c.size) if wide else box.height / (3.2 * c.size)
    count = max(1, min(count, int(most)))
    cells = (
        box.columns(count, 3)
        if wide
        else box.above(min(box.bottom, box.top + count * 5 * c.size)).rows(count, 2)
    )
    for index, cell in enumerate(cells):
        side = (
            min(cell.width * 0.5, cell.height * 0.4, 20)
            if wide
            else min(cell.height * 0.85, cell.width * 0.3)
        )
        mark = (
            Box.centred(cell.centre[0], cell.top + cell.height * 0.1 + side / 2, side, side)
            if wide
            else Box.at(cell.left, cell.top, side, side)
        )
        colour = c.theme.accents[index % len(c.theme.accents) * discs]
        if discs:
            c.draw(ellipse(mark), colour)
        c.icon(mark.inset(side * (0.22 if discs else 0.06)), c.theme.on(colour).text if discs else colour)
        room = cell.below(mark.bottom + 2.5) if wide else cell.trim(left=side + c.size * 0.8)
        heading = c.wrap(
            [(c.say("term"), c.style(c.size * 0.95, bold=True))], room, "centre" if wide else "left"
        )
        text = c.wrap(
            [(c.say(rng.choice(["phrase", "sentence"])), c.style(c.size * 0.72))],
            room.below(heading.bottom + 0.5),
            "centre" if wide else "left",
        )
        c.add("paragraph", heading.lines + text.lines)
    return cells[-1].bottom
