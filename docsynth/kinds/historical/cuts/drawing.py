"""What a picture shows, before it is cut: tones, contours and the run of the hatching."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import Array, Box, Pixels
from docsynth.kinds.historical.cuts.people import ASPECT, draw_person
from docsynth.randomness import array_stream
from docsynth.render.paint import resize

_FIGURES = "horse pig engraving-gown engraving-statue engraving-rabbit engraving-tiger geranium"
_SCENERY = "tree tree autumn-tree castle cottage chalet sailing-boat engraving-capitol engraving-bamboo"
_OBJECTS = "books butterfly frog horn pumpkin saw strawberry teapot wasp"
"""Names of the bundled clip art that would not be out of place in an old book."""


@dataclass(slots=True)
class Drawing:
    """Three planes of one size, which does not depend on the page's resolution."""

    tone: Pixels
    """0 for bare paper, 255 for black."""
    contours: Pixels
    phase: Array
    """Distance across the hatching, in the drawing's pixels."""

    @staticmethod
    def blank(width: int, height: int) -> "Drawing":
        tone, contours = np.zeros((2, height, width), np.uint8)
        return Drawing(tone, contours, np.zeros((height, width), np.float32))

    def lay(
        self, left: int, top: int, mask: Pixels, tone: Pixels, contours: Pixels, angle: float, relief: float
    ) -> None:
        """Cover what is behind with a thing of its own hatching, which bends with its shading."""
        height, width = self.tone.shape
        rows, columns = (
            slice(max(top, 0), min(top + mask.shape[0], height)),
            slice(max(left, 0), min(left + mask.shape[1], width)),
        )
        if rows.stop <= rows.start or columns.stop <= columns.start:
            return
        own = slice(rows.start - top, rows.stop - top), slice(columns.start - left, columns.stop - left)
        down, across = (np.arange(side, dtype=np.float32) for side in mask[own].shape)
        phase = cv2.blur(tone[own], (9, 9)) * np.float32(relief / 255)
        phase += down[:, None] * math.cos(angle)
        phase += across * math.sin(angle)
        for plane, values in ((self.tone, tone[own]), (self.contours, contours[own]), (self.phase, phase)):
            cv2.copyTo(values, mask[own], plane[rows, columns])


@cache
def _folds() -> Pixels:
    """Smooth noise, stretched one way or the other into drapery, bark, clouds and furrows."""
    noise = cv2.resize(
        array_stream("folds").random((64, 64), np.float32), (512, 512), interpolation=cv2.INTER_CUBIC
    )
    return np.asarray(np.clip(noise * 255, 0, 255), np.uint8)


def _mottle(rng: Random, width: int, height: int, across: float, down: float) -> Pixels:
    """With features of about this many pixels."""
    columns, rows = (
        min(500, max(4, int(8 * side / size))) for side, size in ((width, across), (height, down))
    )
    x, y = rng.randrange(512 - columns), rng.randrange(512 - rows)
    return cv2.resize(_folds()[y : y + rows, x : x + columns], (width, height))


def _over(values: Pixels, threshold: int) -> Pixels:
    return cv2.threshold(values, threshold, 255, cv2.THRESH_BINARY)[1]


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _edges(tone: Pixels, threshold: int) -> Pixels:
    return cv2.Canny(tone, threshold, 2.5 * threshold)


def _rim(mask: Pixels, thickness: int) -> Pixels:
    inner = cv2.erode(mask, _square(thickness + 1), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return cv2.subtract(mask, inner)


@lru_cache(maxsize=96)
def _darkness(file: PictureFile) -> tuple[Pixels, Pixels | None]:
    """A picture's tone, and its alpha if it has any."""
    pixels = file.load(640)
    tone = cv2.bitwise_not(
        cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY if pixels.shape[2] == 4 else cv2.COLOR_RGB2GRAY)
    )
    if pixels.shape[2] == 3:
        return tone, None
    alpha = np.ascontiguousarray(pixels[..., 3])
    return cv2.multiply(tone, alpha, scale=1 / 255), alpha


def _clip_art(file: PictureFile, width: int, height: int) -> tuple[Pixels, Pixels, Pixels]:
    source, alpha = _darkness(file)
    tone = resize(source, width, height)
    mask = _over(resize(source if alpha is None else alpha, width, height), 60)
    if not file.path.stem.startswith("engraving"):
        return mask, tone, cv2.max(_edges(tone, 50), _rim(mask, 2))
    # A line drawing is hollow: fill it, keep its lines, and hatch what it has solid.
    found, _ = cv2.findContours(cv2.dilate(mask, _square(3)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    lines = cv2.subtract(cv2.convertScaleAbs(tone, alpha=1.25), cv2.erode(_over(tone, 150), _square(4)))
    return cv2.drawContours(np.zeros_like(mask), found, -1, (255,), -1), tone, lines


def _figure(drawing: Drawing, file: PictureFile | None, box: Box, rng: Random) -> None:
    """Clip art, or else a person, standing on the foot of a box and shaded so as not to look flat."""
    box = box.fit((file.aspect if file else ASPECT) * rng.uniform(0.9, 1.15), down=1)
    width, height = max(4, round(box.width)), max(4, round(box.height))
    planes = _clip_art(file, width, height) if file else draw_person(width, height, rng)
    mask, tone, contours = (cv2.flip(plane, 1) for plane in planes) if rng.random() < 0.5 else planes
    folds = _mottle(rng, width, height, rng.uniform(7, 14), rng.uniform(15, 50))
    shaded = cv2.addWeighted(tone, 0.72, folds, 0.45, -52)
    drawing.lay(round(box.left), round(box.top), mask, shaded, contours, rng.uniform(-1.3, 1.3), 8)


def _terrain(drawing: Drawing, top: float, bottom: float, rng: Random, tapered: bool = False) -> None:
    """A ridge of land between two heights; tapered, a strip of ground for figures to stand on."""
    width, first = drawing.tone.shape[1], max(0, int(top))
    height = max(4, int(bottom) - first)
    t = np.linspace(0, 1, 48)
    crest = (
        0.2
        + 0.12 * np.sin(t * rng.uniform(3, 11) + rng.uniform(0, 7))
        + 0.06 * np.sin(t * rng.uniform(15, 40))
    )
    foot = crest + (1 - crest) * np.sin(np.pi * t) ** 0.4 if tapered else np.full(48, 1.1)
    outline = np.stack([np.r_[t, t[::-1]] * (width - 1), np.r_[crest, foot[::-1]] * height], 1).astype(
        np.int32
    )
    mask = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline], (255,))
    furrows = _mottle(rng, width, height, rng.uniform(18, 60), rng.uniform(6, 14))
    tone = cv2.addWeighted(furrows, 0.7, furrows, 0, rng.uniform(-50, 15))
    contours = cv2.polylines(_edges(furrows, 50), [outline[:48]], False, (255,), 2)
    drawing.lay(0, first, mask, tone, contours, rng.uniform(-0.6, 0.6) * (not tapered), 7)


def _among(clipart: Sequence[PictureFile], names: str) -> list[PictureFile]:
    by_name = {file.path.stem: file for file in clipart}
    return [by_name[name] for name in names.split()]


def draw_vignette(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random) -> None:
    height, width = drawing.tone.shape
    files = _among(clipart, f"{_FIGURES} {_SCENERY} {_OBJECTS}")
    files += [file for file in clipart if file.path.stem.startswith("engraving")]
    file = min(rng.sample(files, 4), key=lambda file: abs(math.log(file.aspect * height / width)))
    if rng.random() < 0.4:
        _terrain(drawing, height * 0.82, height, rng, tapered=True)
    _figure(drawing, file, Box(1, 1, width - 1, height * 0.95), rng)


def draw_figures(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random, top: float = 0.0) -> None:
    height, width = drawing.tone.shape
    if not top and rng.random() < 0.5:
        _terrain(drawing, height * 0.84, height, rng, tapered=True)
    count = max(1, min(6, round(width / (height * (1 - top)) * rng.uniform(1.5, 2.3))))
    for cell in Box(0, height * top, width, height * 0.95).inset(width * 0.03, 0).columns(count):
        file = None if rng.random() < 0.75 else rng.choice(_among(clipart, _FIGURES))
        _figure(
            drawing,
            file,
            cell.inset(-cell.width * 0.1 * bool(top), 0).trim(top=cell.height * rng.uniform(0, 0.2)),
            rng,
        )


def draw_scene(drawing: Drawing, clipart: Sequence[PictureFile], rng: Random) -> None:
    height, width = drawing.tone.shape
    horizon = height * rng.uniform(0.25, 0.5)
    if rng.random() < 0.75:
        clouds = _mottle(rng, width, int(horizon * 1.6) + 4, width / 5, height / 14)
        sky = cv2.addWeighted(clouds, rng.uniform(0.4, 0.8), clouds, 0, rng.uniform(-35, 20))
        billows = _over(clouds, 85)
        drawing.lay(0, 0, np.full_like(sky, 255), cv2.min(sky, billows), _edges(billows, 100), 0, 2)
    _terrain(drawing, horizon, height * 0.8, rng)
    for _ in range(rng.randint(2, 5) + width // height):
        size = height * rng.uniform(0.25, 0.6)
        foot = horizon + height * rng.uniform(0.15, 0.3)
        box = Box.at(rng.uniform(-0.3 * size, width - 0.6 * size), foot - size, size, size)
        _figure(drawing, rng.choice(_among(clipart, _SCENERY)), box, rng)
    _terrain(drawing, height * 0.62, height + 1, rng)
    draw_figures(drawing, clipart, rng, top=rng.uniform(0.1, 0.5))


def draw_photo(drawing: Drawing, file: PictureFile, rng: Random) -> None:
    height, width = drawing.tone.shape
    source, _ = _darkness(file)
    part = Box(0, 0, *source.shape[::-1]).fit(width / height, rng.random(), rng.random())
    crop = source[part.inset(-0.5).window(*source.shape[::-1])]
    tone = resize(crop, width, height)
    if cv2.mean(tone)[0] > 110:  # a printer would have lightened it; a light one keeps its blank sky
        tone = cv2.convertScaleAbs(cv2.equalizeHist(tone), alpha=0.85)
    tone = cv2.addWeighted(tone, 1.15, tone, 0, -38)
    contours = _edges(cv2.blur(tone, (3, 3)), 45)
    drawing.lay(0, 0, np.full_like(tone, 255), tone, contours, rng.uniform(-0.8, 0.8), 10)
