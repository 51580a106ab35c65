"""The bare room: its walls, its floor, and its ceiling with the lamps."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docsynth.colour import BLACK, WHITE, grey, hsl, mix
from docsynth.effects.scene.easel import Easel, Light, any_colour, cloud
from docsynth.effects.scene.room.lens import NEAR, Lens
from docsynth.effects.scene.room.walls import Venue, plaster, wall_picture, wood
from docsynth.geometry import Array, Box
from docsynth.layout.outlines import ellipse
from docsynth.render.paint import to_rgb
from docsynth.render.textures import levels

_LIGHT_CELLS = 32, 20


@dataclass(frozen=True, slots=True)
class Room:
    """Its boxes are in metres on the front wall, whose bottom edge is the floor."""

    venue: Venue
    wall: Box
    slide: Box
    lens: Lens


def paint_shell(easel: Easel, room: Room, glow: float, detail: float) -> None:
    """Fills the frame. `glow` is how many grey levels the slide sheds on what is round it.

    Large surfaces are painted at a fraction of the frame's size, their `detail`.
    """
    small = easel.another(np.multiply(easel.size, detail).tolist(), BLACK)
    coarse = replace(room, lens=room.lens.zoomed(small.size[0] / easel.size[0]))
    _ceiling_and_floor(small, coarse)
    _walls(small, coarse)
    _light(small, coarse, easel.light, glow)
    cv2.resize(small.pixels, easel.size, dst=easel.pixels)
    _lamps(easel.in_full_light(), room)


def _ceiling_and_floor(easel: Easel, room: Room) -> None:
    choose = easel.choose
    wall, lens = room.wall, room.lens
    ceiling = grey(choose.uniform(8, 60)) if room.venue == "stage" else mix(plaster(choose), BLACK, 0.15)
    floor = choose.choice((wood(choose), any_colour(choose, 0.4, 0.1, 0.4), grey(choose.uniform(30, 190))))
    easel.rectangle(easel.box, ceiling)
    easel.rectangle(easel.box.below(lens.flat((0, lens.eye[1]))[1]), floor)
    for y, colour in ((wall.top, ceiling), (wall.bottom, floor)):
        pitch = choose.uniform(0.5, 1.6)
        grid = _grid(room, y, pitch, pitch)
        across = np.stack([grid[:, :-1], grid[:, 1:]], 2).reshape(-1, 2, 3)
        along = np.stack([grid[:-1], grid[1:]], 2).reshape(-1, 2, 3)
        joints = np.concatenate(choose.choice(([across], [along], [across, along])))
        seam = mix(colour, choose.choice((BLACK, BLACK, WHITE)), choose.uniform(0.05, 0.35))
        easel.lines(_in_sight(easel, lens, joints), seam)


def _grid(room: Room, y: float, across: float, along: float) -> Array:
    """Rows of points on a level plane."""
    xs = np.arange(room.wall.left + across / 2, room.wall.right, max(across, room.wall.width / 24))
    zs = np.arange(8) * along
    grid = np.full((len(zs), len(xs), 3), y)
    grid[..., 0] = xs
    grid[..., 2] = zs[:, None]
    return grid


def _in_sight(easel: Easel, lens: Lens, shapes: Array) -> Array:
    """The pixels of those of N shapes that are in front of the camera, and reach into the frame."""
    seen = lens.project(shapes[(lens.depth(shapes) > NEAR).all(1)])
    return np.asarray(seen[((seen.max(1) > 0) & (seen.min(1) < easel.size)).all(1)])


def _walls(easel: Easel, room: Room) -> None:
    wall, lens = room.wall, room.lens
    seen = lens.seen_of(wall, easel.box.inset(-2))
    metre = math.sqrt(easel.box.width * easel.box.height / (seen.width * seen.height))
    picture = wall_picture(easel, room.venue, seen, min(metre, lens.metre(0, 0)))
    for x, in_sight in ((wall.left, seen.left == wall.left), (wall.right, seen.right == wall.right)):
        depth = float(lens.depth([(x, wall.top, 0), (x, wall.bottom, 0)]).min())
        if in_sight and depth > NEAR:
            z = (NEAR - depth) / min(lens.matrix[2, 2], -0.01)
            side = lens.project(
                [(x, wall.top, 0), (x, wall.top, z), (x, wall.bottom, z), (x, wall.bottom, 0)]
            )
            shade = easel.choose.uniform(0.6, 1.1)
            replace(easel, light=(shade, shade, shade)).paste(picture, side)
    easel.paste(picture, lens.corners(seen))


def _light(easel: Easel, room: Room, light: Light, glow: float) -> None:
    """Uneven light, the grain of all surfaces, and the slide's glow."""
    choose = easel.choose
    pools = levels(cloud(choose, 60, 40, _LIGHT_CELLS), choose.uniform(8, 30), 138)
    gain = cv2.resize(cv2.transform(to_rgb(pools), np.diag(light)), easel.size)
    cv2.multiply(easel.pixels, gain, dst=easel.pixels, scale=1 / 128)

    halo = easel.another(_LIGHT_CELLS, BLACK)
    halo.polygon(room.lens.corners(room.slide) * _LIGHT_CELLS / easel.size, grey(glow))
    cv2.add(easel.pixels, cv2.resize(cv2.blur(halo.pixels, (7, 7)), easel.size), dst=easel.pixels)
    grain = levels(cloud(choose, 380, 240, easel.size, rough=True), choose.uniform(0.5, 5), 128)
    cv2.multiply(easel.pixels, to_rgb(grain), dst=easel.pixels, scale=1 / 128)


def _lamps(easel: Easel, room: Room) -> None:
    """Rows of spots, tubes or panels in the ceiling."""
    choose = easel.choose
    size = choose.choice(((0.16, 0.16), (0.25, 0.25), (1.2, 0.12), (0.12, 1), (0.6, 0.6), (1.2, 0.5)))
    box = Box.centred(0, 0, *size)
    outline = np.array(
        [(x, 0, z + 0.7) for x, z in (ellipse(box, 6) if box.width * box.height < 0.1 else box.corners)]
    )
    places = _grid(room, room.wall.top, box.width + choose.uniform(0.4, 2), choose.uniform(1.1, 2.2))
    lamps = _in_sight(easel, room.lens, places.reshape(-1, 1, 3) + outline)
    colour = choose.choice((WHITE, (255, 240, 205), hsl(choose.uniform(180, 320), 1, 0.8), grey(70)))
    easel.lines(lamps, mix(colour, grey(70), 0.6), 2, closed=True)
    easel.polygons(lamps, colour)
