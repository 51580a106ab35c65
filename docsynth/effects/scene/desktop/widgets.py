"""The parts of programs: bars of words and icons, thumbnails, and people's tiles."""

from functools import cache
from random import Random
from typing import Literal, NamedTuple, Self

import cv2
import numpy as np

from docsynth.colour import BLACK, WHITE, Colour, grey, mix, readable_on
from docsynth.effects.scene.easel import Easel, any_colour
from docsynth.effects.scene.people import portrait
from docsynth.effects.scene.signs import emblem, stock_line, write
from docsynth.geometry import Box, Pixels
from docsynth.layout.outlines import diamond, ellipse, star, within
from docsynth.randomness import stream
from docsynth.render.paint import resize
from docsynth.render.textures import stroke

Items = Literal["words", "icons", "both"]
_STRIPS = 8  # of each sort, from which all bars are cut
_STRIP = 24, 2400  # its height and length in pixels


class Theme(NamedTuple):
    panel: Colour
    well: Colour
    """Of the area in which a document lies."""
    ink: Colour
    accent: Colour
    bar: float
    """The height of a bar, in pixels."""

    @classmethod
    def any(cls, choose: Random, dark: bool, frame: Box) -> Self:
        accent = any_colour(choose, 1, 0.3, 0.55)
        panel = mix(
            grey(choose.uniform(20, 65) if dark else choose.uniform(215, 252)),
            accent,
            choose.random() ** 4 / 5,
        )
        well = choose.choice((mix(panel, BLACK, choose.uniform(0.08, 0.5)), mix(panel, grey(128), 0.2)))
        ink = mix(readable_on(panel), panel, choose.uniform(0.1, 0.4))
        return cls(panel, well, ink, accent, max(frame.width, frame.height) * choose.uniform(0.018, 0.032))


def _icon(choose: Random) -> Pixels:
    icon = np.zeros((_STRIP[0], _STRIP[0]), np.uint8)
    box = Box(3, 3, _STRIP[0] - 3, _STRIP[0] - 3)
    for _ in range(choose.randint(1, 3)):
        scribble = [box.point(choose.randint(0, 2) / 2, choose.randint(0, 2) / 2) for _ in range(3)]
        play = within(box, (0.15, 0), (0.95, 0.5), (0.15, 1))
        shapes = (box.corners, ellipse(box, 3), diamond(box), star(box, 6, 0.6), play, scribble, scribble)
        points = np.array(choose.choice(shapes))
        stroke(icon, points, 2.4, closed=choose.random() < 0.7)
        if choose.random() < 0.25:
            cv2.fillPoly(icon, [points.astype(np.int32)], (255,))
        box = box.inset(3)
    return icon


@cache
def _strip(items: Items, number: int) -> Pixels:
    choose = stream("strip", items, number)
    height, length = _STRIP
    parts: list[Pixels] = []
    while sum(part.shape[1] for part in parts) < length:
        if items == "icons" or (items == "both" and choose.random() < 0.6):
            parts.append(_icon(choose))
        else:
            word = stock_line("word", choose)
            parts.append(resize(word, word.shape[1], height))
        parts.append(np.zeros((height, choose.choice((14, 14, 22, 22, 50))), np.uint8))
    return np.hstack(parts)[:, :length]


def row_of(easel: Easel, items: Items, box: Box, colour: Colour) -> None:
    """Fills a box with a row of menus or buttons."""
    height, length = _STRIP
    wanted = min(max(1, round(box.width * height / max(box.height, 1))), length)
    start = easel.choose.randint(0, length - wanted)
    easel.stencil(_strip(items, easel.choose.randrange(_STRIPS))[:, start : start + wanted], box, colour)


def toolbar(easel: Easel, box: Box, theme: Theme, items: Items = "both") -> None:
    choose = easel.choose
    easel.rectangle(box, mix(theme.panel, theme.ink, choose.uniform(0, 0.1)))
    easel.rectangle(box.below(box.bottom - 1), mix(theme.panel, theme.ink, 0.2))
    row = box.inset(box.height / 3, box.height / 5)
    row_of(easel, items, row.part(0, 0, choose.uniform(0.25, 0.8), 1), theme.ink)
    row_of(easel, "icons", row.part(choose.uniform(0.82, 0.96), 0, 1, 1), theme.ink)


def title_bar(easel: Easel, box: Box, theme: Theme) -> None:
    choose = easel.choose
    ground = choose.choice((theme.panel, theme.panel, theme.accent))
    ink = mix(readable_on(ground), ground, 0.2)
    easel.rectangle(box, ground)
    write(
        easel, "sentence", box.part(0.12, 0.18, choose.uniform(0.4, 0.85), 0.82), ink, choose.choice((0, 1))
    )
    if choose.random() < 0.5:
        for place, colour in enumerate(((250, 95, 85), (250, 190, 45), (45, 200, 65)), 1):
            centre = box.left + place * 0.7 * box.height, box.centre[1]
            easel.disc(Box.centred(*centre, 0.45 * box.height, 0.45 * box.height), colour)
    else:
        row_of(easel, "icons", box.trim(left=box.width - 3.5 * box.height).inset(box.height / 4), ink)


def taskbar(easel: Easel, box: Box, theme: Theme) -> None:
    choose = easel.choose
    ground = choose.choice((grey(25), grey(235), mix(theme.accent, BLACK, 0.5)))
    easel.rectangle(box, ground)
    left = box.left + box.width * choose.choice((0, 0.2, 0.3))
    for place in range(choose.randint(4, 12)):
        button = Box.at(left + 1.2 * place * box.height, box.top, box.height, box.height)
        emblem(easel, button.inset(box.height / 6), any_colour(choose, 1, 0.4, 0.7))
    row_of(easel, "both", box.part(0.8, 0.28, 0.99, 0.72), readable_on(ground))


def text_panel(easel: Easel, box: Box, colour: Colour, height: float) -> None:
    """Notes or a chat, in lines of this height."""
    choose = easel.choose
    for top in np.arange(box.top, box.bottom - height, max(1.35 * height, box.height / 14)).tolist():
        if choose.random() < 0.85:
            write(
                easel, "sentence", Box.at(box.left, top, box.width * choose.uniform(0.6, 1), height), colour
            )


def thumbnails(easel: Easel, box: Box, picture: Pixels, theme: Theme) -> None:
    """A column of small slides. They are made of the one slide, with its body shifted."""
    choose = easel.choose
    width = max(2, round(box.width * 0.74))
    height = max(2, round(width * picture.shape[0] / picture.shape[1]))
    small = resize(picture, width, height)
    for top in np.arange(
        box.top + height * choose.uniform(0.05, 0.2), box.bottom - height, height * 1.18
    ).tolist():
        place = Box.at(box.left + box.width * 0.17, top, width, height)
        other = small.copy()
        other[height // 4 :] = np.roll(
            small[height // 4 :, :: choose.choice((1, -1))], choose.randrange(height), 0
        )
        easel.rectangle(place.inset(-1), choose.choices((theme.accent, grey(150)), (1, 4))[0])
        easel.picture(other, place)


def tile(easel: Easel, box: Box, filmed: bool = True) -> None:
    """Someone in a call, with a name. Without a camera, there is only a badge."""
    choose = easel.choose
    if filmed:
        easel.picture(portrait(easel, (box.width, box.height)), box)
    else:
        easel.rectangle(box, grey(choose.uniform(25, 60)))
        if choose.random() < 0.5:
            write(easel, "name", box.part(0.15, 0.4, 0.85, 0.6), WHITE, 0.5)
        else:
            easel.disc(box.part(0.3, 0.25, 0.7, 0.75).fit(1), any_colour(choose))
    if choose.random() < 0.6:
        tag = box.trim(top=box.height - min(box.height / 6, easel.box.height / 30), right=box.width / 2)
        easel.rectangle(tag, BLACK, 0.6)
        write(easel, "sentence", tag, WHITE)
