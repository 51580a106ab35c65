"""Painted initials. Each is a region with one line, which is its letter."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import shapely

from docsynth.assets.fonts.faces import Face, impression
from docsynth.colour import Colour, mix
from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import one_ring, rings
from docsynth.kinds.manuscript.codex.decisions import InitialSort
from docsynth.kinds.manuscript.codex.illumination import patterns
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, box_of, into, placed
from docsynth.kinds.manuscript.codex.illumination.miniatures import paint_scene
from docsynth.labels import INITIAL
from docsynth.layout.elements import Block, Style
from docsynth.layout.typesetting import fit_glyph

IN_A_BOX = ("boxed", "white-vine", "historiated")
WITH_A_SHAFT = "IJPFΙΡΓІРГ"
_TRACED_EM = 200  # pixels
_PENWORK = 0.1  # of the box's shorter side, left round the letter
_LARGEST_BEAD = 0.25  # its radius
_SMALLEST_SCENE = 5
_TEETH = 9  # where the two colours of a puzzle initial meet


def paint_initial(
    il: Illuminator, letter: str, face: Face, box: Box, sort: InitialSort, colour: Colour, shaft: float = 0.0
) -> Block:
    """Fills a box with an initial. Its stem may run on as a `shaft`, this far below the box."""
    palette = il.palette
    room = box if sort == "plain" else box.inset(_PENWORK * min(box.width, box.height))
    shapes, aspect = _trace(face, letter)
    room = room.fit(aspect)
    other = palette.red if colour != palette.red else palette.blue
    if sort in IN_A_BOX:
        colour = _paint_ground(il, box, sort)
    elif sort != "plain":
        _flourish(il, box, mix(other, palette.white, il.rng.uniform(0.1, 0.45)))

    style = Style(face, 1, colour)
    boldening = room.height * il.rng.uniform(0.01, 0.045)
    for shape in shapes:
        il.outline(into(room, shape), colour, boldening)
    if sort not in ("plain", "flourished"):  # the letter is paint, and the type only its dark edge
        style = Style(face.hollowed(), 1, (0, 0, 0))
        for shape in shapes:
            il.fill(into(room, shape), colour)
    if sort == "puzzle":
        _puzzle(il, room, shapes, other)
    il.rub(box)

    lines = (
        [replace(line, label=INITIAL, handwritten=True)] if (line := fit_glyph(letter, style, room)) else []
    )
    painted = room.inset(-boldening) if sort == "plain" else box
    if not shaft:
        return Block(INITIAL, lines, painted.corners)
    stem = _shaft(il, room, np.concatenate(shapes), box.bottom + shaft, colour)
    [outline, *_] = rings(shapely.box(*painted) | shapely.box(*stem))
    return Block(INITIAL, lines, [(x, y) for x, y in outline])


def tendrils(il: Illuminator, strip: Box, y: float, colour: Colour) -> None:
    """Hairlines that run up and down a strip of the margin from an initial at the height `y`."""
    rng = il.rng
    colour = mix(colour, il.palette.white, rng.uniform(0.1, 0.45))
    along = np.linspace(0, 1, 18)
    for end in (strip.top, strip.bottom):
        for _ in range(rng.randint(1, 3)):
            sway = np.sin(along * rng.uniform(3, 8) + rng.uniform(0, 6)) * along**2
            xs = strip.right - strip.width * (rng.uniform(0.05, 0.4) + 0.3 * along**2 + 0.3 * sway)
            line = xs + 1j * (y + (end - y) * rng.uniform(0.45, 1) * along)
            curl = patterns.spiral(rng.uniform(0.6, 1.4)) - 1
            curl = (curl if end > y else curl.conj()) * strip.width * rng.uniform(0.15, 0.35)
            il.stroke(np.concatenate([line, line[-1] + curl]), colour)
        beads = line[1 : rng.randint(2, 10)] - strip.width * 0.12
        if rng.random() < 0.3:  # a cascade, in the two colours
            hooks = placed(patterns.IVY, beads, 0.5j * strip.width)
            il.fill_in_turn(hooks, [il.palette.red, il.palette.blue])
        else:
            il.outline(placed(patterns.CIRCLE, beads, strip.width * 0.1), colour)


@cache
def _trace(face: Face, letter: str) -> tuple[list[Array], float]:
    """The pieces of a letter as polygons, in fractions of the box of its ink, and that box's aspect."""
    ink = np.pad(impression(face, letter, (_TRACED_EM, 0, 0, _TRACED_EM)), 1)
    contours, [family] = cv2.findContours((ink > 60).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    polygons = [cv2.approxPolyDP(contour, 0.8, True)[:, 0].tolist() for contour in contours]
    parents = family[:, 3].tolist()
    shapes = []
    for number, polygon in enumerate(polygons):
        if parents[number] < 0:
            holes = [hole for hole, its in zip(polygons, parents, strict=True) if its == number and hole[2:]]
            shapes.append(np.array(one_ring(polygon, holes), float) @ [1, 1j])
    box = box_of(np.concatenate(shapes)).inset(-0.5)
    moved = [shape - complex(box.left, box.top) for shape in shapes]
    return [shape.real / box.width + 1j * shape.imag / box.height for shape in moved], box.width / box.height


def _paint_ground(il: Illuminator, box: Box, sort: InitialSort) -> Colour:
    """Paints the box behind a letter. Returns a colour in which the letter stands out."""
    palette = il.palette
    side = min(box.width, box.height)
    if sort == "white-vine":
        patterns.white_vine(il, box, side / il.rng.uniform(2, 4))
        return palette.gold
    first, second = il.rng.sample([palette.blue, il.rng.choice([palette.rose, palette.red])], 2)
    ground, colour = il.rng.choice([(palette.gold, first), (first, palette.gold), (first, second)])
    il.panel(box, palette.gold, palette.black)
    il.panel(box.inset(side * 0.05), ground)
    field = box.inset(side * 0.2)
    if sort == "historiated" and side > _SMALLEST_SCENE:
        paint_scene(il, field)
    elif il.rng.random() < 0.5:
        il.panel(field, second if colour != second else palette.gold)
        patterns.curls(il, box.inset(side * 0.06), side / 3.5, palette.white)
    else:
        il.rng.choice([patterns.ivy, patterns.diaper, patterns.strewn])(il, field, side / 3)
    return colour


def _flourish(il: Illuminator, box: Box, colour: Colour) -> None:
    """Penwork in and round a letter: curls, a frame and a row of beads."""
    side = min(box.width, box.height)
    inner = box.inset(side * 0.08)
    patterns.curls(il, inner, il.rng.uniform(0.7, 1.3) + side / 16, colour)
    frame = into(inner, np.array([1, 0, 1j, 1 + 1j, 1]))
    il.stroke(frame[: il.rng.randint(3, 5)], colour)
    radius = min(side * 0.04, _LARGEST_BEAD)
    along = np.linspace(0.04, 0.96, int(side / radius / 2.4))
    beads = np.concatenate([along + 0.04j, along * 1j + 0.04])
    il.outline(placed(patterns.CIRCLE, into(box, beads), radius), colour)


def _puzzle(il: Illuminator, room: Box, shapes: list[Array], colour: Colour) -> None:
    """Paints the middle of a letter in a second colour, which meets the first along jagged lines."""
    down = np.linspace(0, 1, _TEETH)
    edge = il.rng.uniform(0.14, 0.24) + 0.05 * (-1) ** np.arange(_TEETH)
    middle = shapely.Polygon(np.c_[np.r_[edge, 1 - edge], np.r_[down, down[::-1]]])
    for shape in shapes:
        if len(shape) > 3:
            letter = shapely.Polygon(np.c_[shape.real, shape.imag]).buffer(0)
            for part in shapely.get_parts(letter & middle):
                il.fill(into(room, shapely.get_coordinates(part) @ [1, 1j]), colour)


def _shaft(il: Illuminator, room: Box, letter: Array, bottom: float, colour: Colour) -> Box:
    """Lengthens a letter's stem downwards. Returns the box of what was added."""
    foot = letter.real[letter.imag > 0.9]
    x = room.left + room.width * float(foot.min() + min(foot.max(), foot.min() + 0.6)) / 2
    width = room.height * 0.16
    stem = Box(x - width / 2, room.bottom - width, x + width / 2, bottom)
    il.fill(into(stem, np.array([0, 1, 1 + 0.7j, 0.7 + 0.9j, 1j, 0.2 + 0.85j, 0.6j])), colour)
    return stem.inset(-width * 0.3, 0)
