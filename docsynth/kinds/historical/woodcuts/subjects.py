"""What pictures show: a vignette, a row of figures, a scene or a photograph."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import Box
from docsynth.kinds.historical.woodcuts.clip_art import cut_out, darkness, listed
from docsynth.kinds.historical.woodcuts.drawing import Drawing, Piece, edges, graded, mottle, over
from docsynth.kinds.historical.woodcuts.people import ASPECT, draw_person
from docsynth.render.paint import resize

_VIGNETTE_CANDIDATES = 4  # of which the one that best fits the box is drawn
_VIGNETTE_GROUND_CHANCE = 0.4
_FIGURES_GROUND_CHANCE = 0.5
_PERSON_CHANCE = 0.65
_PEOPLED_CHANCE = 0.55  # of a landscape
_FIGURES_TO_A_SQUARE = (1.5, 2.3)  # of the row
_MOST_FIGURES = 6
_STOUTNESS = (0.75, 1.35)  # of a figure, against its own proportions
_LANDMARKS = (2, 5)
_CREST_POINTS = 48
_DARK_PHOTO = 110  # a mean tone that a printer would have lightened

# Fractions of the picture's height
_FEET = 0.95
_SHORTER = (0, 0.2)
_FOREGROUND_TOP = (0.1, 0.5)

# Textures: the width and height of their features in pixels, and the angle of their hatching in radians
_FOLD_WIDTH = (7, 14)
_FOLD_LENGTH = (15, 50)
_FIGURE_ANGLE = (-1.3, 1.3)
_FURROW_LENGTH = (18, 60)
_FURROW_WIDTH = (6, 14)
_PHOTO_ANGLE = (-0.8, 0.8)


def draw_vignette(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random) -> None:
    """Draws one piece of clip art, which may stand on a strip of ground."""
    height, width = drawing.tone.shape
    suitable = listed(clipart, "figures", "scenery", "objects", "line-drawings")
    files = rng.sample(suitable, _VIGNETTE_CANDIDATES)
    file = min(files, key=lambda file: abs(math.log(file.aspect * height / width)))
    if rng.random() < _VIGNETTE_GROUND_CHANCE:
        _terrain(drawing, height * 0.82, height, rng, tapered=True)
    _figure(drawing, file, Box(1, 1, width - 1, height * _FEET), rng)


def draw_figures(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random, top: float = 0.0) -> None:
    """Draws a row of figures. With a `top`, they are the foreground of a scene, and crowd each other."""
    height, width = drawing.tone.shape
    if not top and rng.random() < _FIGURES_GROUND_CHANCE:
        _terrain(drawing, height * 0.84, height, rng, tapered=True)
    count = round(width / (height * (1 - top)) * rng.uniform(*_FIGURES_TO_A_SQUARE))
    row = Box(0, height * top, width, height * _FEET).inset(width * 0.03, 0)
    for cell in row.columns(max(1, min(_MOST_FIGURES, count))):
        file = None if rng.random() < _PERSON_CHANCE else rng.choice(listed(clipart, "figures"))
        overlap = cell.width * 0.1 if top else 0.0
        box = cell.inset(-overlap, 0).trim(top=cell.height * rng.uniform(*_SHORTER))
        _figure(drawing, file, box, rng)


def draw_scene(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random) -> None:
    """Draws a landscape, which may have figures before it."""
    height, width = drawing.tone.shape
    horizon = height * rng.uniform(0.25, 0.5)
    scenery = listed(clipart, "scenery")
    if rng.random() < 0.75:
        _sky(drawing, horizon, rng)
    _terrain(drawing, horizon, height * 0.8, rng)
    for _ in range(rng.randint(*_LANDMARKS) + width // height):
        size = height * rng.uniform(0.25, 0.6)
        foot = horizon + height * rng.uniform(0.15, 0.3)
        box = Box.at(rng.uniform(-0.3 * size, width - 0.6 * size), foot - size, size, size)
        _figure(drawing, rng.choice(scenery), box, rng)
    _terrain(drawing, height * 0.62, height + 1, rng)
    if rng.random() < _PEOPLED_CHANCE:
        draw_figures(drawing, clipart, rng, top=rng.uniform(*_FOREGROUND_TOP))


def draw_photo(drawing: Drawing, files: Sequence[PictureFile], rng: Random) -> None:
    """Draws a part of the first photograph."""
    height, width = drawing.tone.shape
    source, _ = darkness(files[0])
    rows, columns = source.shape
    part = Box(0, 0, columns, rows).fit(width / height, rng.random(), rng.random())
    drawing.crop = Box(part.left / columns, part.top / rows, part.right / columns, part.bottom / rows)
    tone = resize(source[part.inset(-0.5).window(columns, rows)], width, height)
    if cv2.mean(tone)[0] > _DARK_PHOTO:  # a light one keeps its blank sky
        tone = cv2.convertScaleAbs(cv2.equalizeHist(tone), alpha=0.85)
    tone = graded(tone, 1.15, -38)
    photo = Piece(np.full_like(tone, 255), tone, edges(cv2.blur(tone, (3, 3)), 45))
    drawing.lay(photo, 0, 0, rng.uniform(*_PHOTO_ANGLE), relief=10)


def _figure(drawing: Drawing, file: PictureFile | None, box: Box, rng: Random) -> None:
    """Clip art, or else a person, standing on the foot of a box and shaded so as not to look flat."""
    box = box.fit((file.aspect if file else ASPECT) * rng.uniform(*_STOUTNESS), down=1)
    width, height = max(4, round(box.width)), max(4, round(box.height))
    piece = cut_out(file, width, height) if file else draw_person(width, height, rng)
    if rng.random() < 0.5:
        piece = Piece(*(cv2.flip(plane, 1) for plane in piece))
    folds = mottle(rng, width, height, rng.uniform(*_FOLD_WIDTH), rng.uniform(*_FOLD_LENGTH))
    shaded = piece._replace(tone=cv2.addWeighted(piece.tone, 0.72, folds, 0.45, -52))
    drawing.lay(shaded, round(box.left), round(box.top), rng.uniform(*_FIGURE_ANGLE), relief=8)


def _sky(drawing: Drawing, horizon: float, rng: Random) -> None:
    height, width = drawing.tone.shape
    clouds = mottle(rng, width, int(horizon * 1.6) + 4, width / 5, height / 14)
    tone = graded(clouds, rng.uniform(0.4, 0.8), rng.uniform(-35, 20))
    billows = over(clouds, 85)
    sky = Piece(np.full_like(tone, 255), cv2.min(tone, billows), edges(billows, 100))
    drawing.lay(sky, 0, 0, angle=0, relief=2)


def _terrain(drawing: Drawing, top: float, bottom: float, rng: Random, tapered: bool = False) -> None:
    """A ridge of land between two heights; tapered, a strip of ground for figures to stand on."""
    width = drawing.tone.shape[1]
    first = max(0, int(top))
    height = max(4, int(bottom) - first)
    t = np.linspace(0, 1, _CREST_POINTS)
    hills = 0.12 * np.sin(t * rng.uniform(3, 11) + rng.uniform(0, 7))
    crest = 0.2 + hills + 0.06 * np.sin(t * rng.uniform(15, 40))
    foot = crest + (1 - crest) * np.sin(np.pi * t) ** 0.4 if tapered else np.full_like(t, 1.1)
    xs, ys = np.r_[t, t[::-1]] * (width - 1), np.r_[crest, foot[::-1]] * height
    outline = np.stack([xs, ys], 1).astype(np.int32)
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline], (255,))
    furrows = mottle(rng, width, height, rng.uniform(*_FURROW_LENGTH), rng.uniform(*_FURROW_WIDTH))
    contours = cv2.polylines(edges(furrows, 50), [outline[:_CREST_POINTS]], False, (255,), 2)
    land = Piece(mask, graded(furrows, 0.7, rng.uniform(-50, 15)), contours)
    angle = 0.0 if tapered else rng.uniform(-0.6, 0.6)
    drawing.lay(land, 0, first, angle, relief=7)
