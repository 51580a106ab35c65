"""The screen on the wall, and what projecting and photographing do to the slide's tones."""

from random import Random
from typing import Literal

import cv2
import numpy as np

from docsynth.colour import BLACK, Colour, grey, mix
from docsynth.effects.scene.easel import Easel, Light, cloud
from docsynth.effects.scene.room.fittings import hang
from docsynth.effects.scene.room.shell import Room
from docsynth.effects.scene.room.walls import drapery
from docsynth.effects.scene.signs import backdrop
from docsynth.geometry import Array, Box, Pixels
from docsynth.render.paint import darken, to_rgb
from docsynth.render.textures import levels

Screen = Literal["framed", "hanging", "wall", "display"]
_CELLS = 24, 16  # of the maps of smooth light
_STRONGEST_GLARE = 130  # of 255, so that what lies under it still shows


def mount(easel: Easel, room: Room, screen: Screen, unlit: Colour) -> None:
    """Paints what is round the slide. `unlit` is the colour of the cloth where no picture falls on it."""
    if screen == "wall":
        return
    choose = easel.choose
    lens, slide = room.lens, room.slide
    cloth = _cloth(slide, screen, choose)
    border = slide.height * choose.uniform(0.008, 0.04 if screen == "display" else 0.07)
    outer = cloth.inset(-border)
    dark = grey(choose.choices((choose.uniform(4, 35), choose.uniform(120, 230)), (6, 1))[0])
    if screen == "hanging":
        outer = outer.trim(top=-slide.height * choose.uniform(0, 0.25))
        roller = Box(outer.left - border, outer.top - 0.12, outer.right + border, outer.top)
        easel.polygon(lens.corners(roller), grey(choose.choice((25, 225))))
    elif choose.random() < 0.5:
        legs = [[(x, outer.bottom), (x, room.wall.bottom)] for x in (outer.left * 0.8, outer.right * 0.8)]
        easel.lines(lens.flat(legs), dark, lens.metre(0, 0) / 20)
    elif screen == "framed":
        skirt = Box(outer.left, outer.bottom, outer.right, max(room.wall.bottom, outer.bottom + 0.1))
        hang(
            easel,
            room,
            skirt,
            lambda *_: drapery(choose, (160, 24), skirt.width, grey(choose.uniform(15, 50))),
        )
    easel.polygon(lens.corners(outer), dark)
    if screen == "framed" and room.venue == "stage" and choose.random() < 0.25:  # in the event's colours
        hang(easel, room, outer, lambda easel, size: backdrop(easel, size)[0].pixels)
    if cloth != slide:
        easel.in_full_light().polygon(lens.corners(cloth), mix(unlit, BLACK, choose.uniform(0.1, 0.35)))


def _cloth(slide: Box, screen: Screen, choose: Random) -> Box:
    """The part of a screen that could show a picture. It is often of another shape than the slide."""
    if choose.random() < (0.25 if screen == "hanging" else 0.6):
        return slide
    aspect = choose.choice((1, 4 / 3, 1.6) if screen == "hanging" else (4 / 3, 1.6, 16 / 9))
    width = max(slide.width, slide.height * aspect) * (1 if screen == "display" else choose.uniform(1, 1.12))
    height = min(width / aspect, slide.height * 1.5)
    return Box.centred(0, (height - slide.height) * choose.uniform(-0.4, 0.4), width, height)


def toned(picture: Pixels, black: Colour, white: Colour, gamma: float, saturation: float) -> Pixels:
    """The picture between this black and this white. No two tones become one, so no line is lost."""
    ramp = np.linspace(0, 1, 256)[:, None]
    curve = 0.3 * ramp + 0.7 * ramp**gamma
    table = np.rint(np.add(black, curve * np.subtract(white, black))).astype(np.uint8)
    if saturation < 1:
        picture = cv2.transform(
            picture, saturation * np.eye(3) + (1 - saturation) * np.array([0.3, 0.59, 0.11])
        )
    return cv2.LUT(picture, table[None])


def shade(picture: Pixels, choose: Random, moire: bool) -> None:
    """Darkens a picture away from the projector's hot spot, a little differently in each colour."""
    height, width = picture.shape[:2]
    distance = _distance(choose.uniform(0.2, 0.8), choose.uniform(0.1, 0.9), 1, 1)
    loss = choose.uniform(0, 0.55) ** 2 * distance / distance.max()
    gain = levels(
        loss[..., None] * np.array([choose.uniform(0.7, 1.3) for _ in range(3)], np.float32), -255, 255
    )
    if moire:
        bands = _bands(choose, (width // 3 + 1, height // 3 + 1))
        gain = cv2.subtract(cv2.resize(gain, bands.shape[1::-1]), bands)
    darken(picture, cv2.resize(gain, (width, height)))


def _bands(choose: Random, size: tuple[int, int]) -> Pixels:
    """Where the display's pixels beat against the sensor's."""
    across, down = (np.linspace(0, choose.uniform(-170, 170), side, dtype=np.float32) for side in size)
    phase = across + down[:, None] + cloud(choose, 30, 20, size) * choose.uniform(0, 14)
    depth = choose.uniform(4, 14)
    shift = choose.choice((0, 2))  # between the colours
    return cv2.merge([levels(np.sin(phase + channel * shift), depth, depth) for channel in range(3)])


def dazzle(picture: Pixels, choose: Random, light: Light) -> None:
    """Adds the reflection of a lamp or a window."""
    distance = _distance(
        choose.random(), choose.random() ** 2, choose.uniform(0.05, 0.5), choose.uniform(0.1, 0.7)
    )
    spot = to_rgb(levels(np.exp(-distance), choose.uniform(0.4, 1) * _STRONGEST_GLARE))
    veil = cv2.transform(spot, np.diag(light) / max(light))
    cv2.bitwise_not(picture, picture)
    darken(picture, cv2.resize(cv2.bitwise_not(veil), picture.shape[1::-1]))
    cv2.bitwise_not(picture, picture)


def _distance(x: float, y: float, across: float, down: float) -> Array:
    """The squared distance of each cell from a point, in these units. All are fractions of the picture."""
    columns, rows = (np.linspace(0, 1, cells, dtype=np.float32) for cells in _CELLS)
    return np.asarray(((columns - x) / across) ** 2 + ((rows[:, None] - y) / down) ** 2)
