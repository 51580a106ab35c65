"""Miniatures and coats of arms."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.colour import Colour, mix
from docsynth.geometry import Box, Pixels
from docsynth.kinds.historical.woodcuts.clip_art import cut_out, listed
from docsynth.kinds.historical.woodcuts.drawing import mottle
from docsynth.kinds.historical.woodcuts.people import ASPECT, draw_person
from docsynth.kinds.manuscript.codex.illumination import patterns
from docsynth.kinds.manuscript.codex.illumination.brush import (
    Illuminator,
    Palette,
    into,
    path,
    placed,
    points_of,
)
from docsynth.layout.elements import Block, Gradient, Shape
from docsynth.layout.outlines import ellipse
from docsynth.render.paint import blend, darken, resize

_DRAWN_HEIGHT = 170  # pixels, whatever the page's resolution
_SKIN = (236, 205, 175)
_TONES_TO_A_PIGMENT = 52
_MOST_FIGURES = 5
_SHIELD = np.array([0, 1, 1 + 0.5j, 0.9 + 0.72j, 0.72 + 0.9j, 0.5 + 1j, 0.28 + 0.9j, 0.1 + 0.72j, 0.5j])
_ORDINARIES = (
    np.array([[0.3j, 1 + 0.3j, 1 + 0.52j, 0.52j]]),  # a fess
    np.array([[0, 0.2, 0.93 + 0.66j, 0.8 + 0.82j, 0.18j]]),  # a bend
    np.array(
        [[0.5 + 0.2j, 0.95 + 0.62j, 0.84 + 0.78j, 0.5 + 0.45j, 0.16 + 0.78j, 0.05 + 0.62j]]
    ),  # a chevron
    np.array([0, 0.14, 0.14 + 0.8j, 0.8j]) + np.array([[0.17], [0.43], [0.69]]),  # pallets
    placed(patterns.FLOWER, np.array([0.27 + 0.24j, 0.73 + 0.24j, 0.5 + 0.66j]), 0.16),  # three roses
)


@dataclass(frozen=True, slots=True)
class Figure:
    """A piece of clip art, or else a person, painted in a book's pigments."""

    box: Box
    file: PictureFile | None
    palette: Palette
    seed: int

    def paint(self, pixels: Pixels, scale: float) -> None:
        under = pixels[self.box.scaled(scale).window(*pixels.shape[1::-1])]
        if not under.size:
            return
        rng = Random(self.seed)
        size = max(8, round(_DRAWN_HEIGHT * self.box.width / self.box.height)), _DRAWN_HEIGHT
        piece = cut_out(self.file, *size) if self.file else draw_person(*size, rng)
        pigments = np.array(rng.sample([*self.palette.bright, self.palette.gold], 5), np.uint8)
        by_tone = pigments[np.arange(256) // _TONES_TO_A_PIGMENT]
        by_tone[0] = _SKIN
        colours = cv2.applyColorMap(piece.tone, by_tone[:, None])
        darken(colours, cv2.convertScaleAbs(mottle(rng, *size, 7, 30), alpha=0.4, beta=165))  # folds
        blend(colours, self.palette.black, cv2.convertScaleAbs(piece.contours, alpha=0.7))
        shown = under.shape[1::-1]
        blend(under, resize(colours, *shown), resize(cv2.max(piece.mask, piece.contours), *shown))


def miniature(il: Illuminator, box: Box) -> Block:
    """A scene in a painted frame."""
    palette = il.palette
    width = min(box.width, box.height) * il.rng.uniform(0.015, 0.05)
    il.panel(box, palette.gold, palette.black)
    il.panel(box.inset(width), il.rng.choice(palette.bright), palette.black)
    paint_scene(il, box.inset(2 * width))
    il.rub(box)
    return Block("picture", outline=box.corners)


def paint_scene(il: Illuminator, box: Box) -> None:
    """Figures before gold, a pattern or a landscape."""
    palette = il.palette
    rng = il.rng
    backdrop = rng.random()
    if backdrop < 0.25:
        il.panel(box, palette.gold)
    elif backdrop < 0.5:
        patterns.diaper(il, box, rng.uniform(1.2, 2.5))
    else:
        sky = Gradient([[palette.blue], [mix(palette.blue, palette.white, 0.8)], [palette.white]])
        il.layout.ground.append(Shape(box.corners, sky))
        _hill(il, box, 0.45, mix(palette.green, palette.white, 0.3))
        for cell in box.part(0, 0.12, 1, 0.62).columns(rng.randint(1, 3)):
            _stand(il, cell, rng.choice(listed(il.clipart, "scenery")))
    _hill(il, box, 0.78, rng.choice([palette.green, mix(palette.green, palette.gold, 0.6)]))
    count = min(_MOST_FIGURES, max(1, round(box.width / box.height * rng.uniform(1.4, 3))))
    for cell in box.part(0.08, 0, 0.92, 0.97).columns(count):
        _stand(il, cell.part(-0.08, rng.uniform(0.08, 0.35), 1.08, 1), None)


def drollery(il: Illuminator, box: Box) -> Block:
    """A person or a beast that stands on the bare page."""
    file = il.rng.choice([None, il.rng.choice(listed(il.clipart, "figures"))])
    return Block("picture", outline=_stand(il, box, file).corners)


def arms(il: Illuminator, box: Box) -> Block:
    """A coat of arms, alone or in a wreath."""
    palette = il.palette
    rng = il.rng
    box = box.fit(1)
    shield = box.fit(0.85)
    outline = points_of(into(shield, _SHIELD))
    if rng.random() < 0.6:
        outline = ellipse(box, 2)
        ring = path(ellipse(box.inset(box.width * 0.08)))
        il.fill(ring, rng.choice([palette.white, palette.rose, palette.blue]))
        il.outline(ring, palette.green, box.width * 0.13)
        il.fill(
            placed(patterns.LEAF, ring, il.turns(len(ring)) * box.width * 0.08), palette.gold, palette.black
        )
        shield = shield.inset(box.width * 0.2, box.width * 0.24)
    field, charge = rng.sample([rng.choice(palette.bright), rng.choice([palette.gold, palette.white])], 2)
    il.fill(into(shield, _SHIELD), field, palette.black)
    il.fill(into(shield, rng.choice(_ORDINARIES)), charge, palette.black)
    il.rub(box)
    return Block("picture", outline=outline)


def _hill(il: Illuminator, box: Box, top: float, colour: Colour) -> None:
    along = np.linspace(0, 1, 14)
    crest = along + 1j * (top + 0.07 * np.sin(along * il.rng.uniform(3, 10) + il.rng.uniform(0, 6)))
    il.fill(into(box, np.concatenate([crest, [1 + 1j, 1j]])), colour)


def _stand(il: Illuminator, room: Box, file: PictureFile | None) -> Box:
    """Stands a figure on the foot of a box. Returns its own box."""
    box = room.fit(file.aspect if file else ASPECT, il.rng.random(), 1)
    il.layout.ground.append(Figure(box, file, il.palette, il.rng.getrandbits(32)))
    return box
