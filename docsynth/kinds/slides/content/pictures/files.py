"""Bundled pictures, cropped, mirrored and recoloured so that none looks the same twice."""

import math
from collections.abc import Sequence

from docsynth.assets.pictures import PictureFile
from docsynth.colour import Colour, hsl
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Picture

Tones = tuple[tuple[float, ...], ...]

_CROP = (0.65, 1)  # the fraction of a photograph's width or height that is shown
_CLOSE_CROP = (0.3, 0.65)
_CLOSE_CHANCE = 0.35
_LUMA = (0.299, 0.587, 0.114)
_TREATMENTS = weighted({"none": 3, "graded": 4, "turned": 3, "grey": 1, "duotone": 1})
_SATURATION = (0.45, 1.3)
_CONTRAST = (0.75, 1.2)


def crop_to(c: Composer, file: PictureFile, box: Box, zooms: tuple[float, float] = _CROP) -> Box:
    """A random part of a picture that has the box's proportions, in fractions of the picture."""
    ratio = box.width / box.height / file.aspect
    zoom = c.between(zooms)
    width = zoom * min(1, ratio)
    height = zoom * min(1, 1 / ratio)
    return Box.at(c.rng.uniform(0, 1 - width), c.rng.uniform(0, 1 - height), width, height)


def draw_photo(c: Composer, box: Box, clip: Sequence[Point] = (), tones: Tones | None = None) -> None:
    """Fills a box with part of a bundled photograph."""
    file = c.pick(c.assets.photos + 2 * c.assets.views)
    crop = crop_to(c, file, box, _CLOSE_CROP if c.chance(_CLOSE_CHANCE) else _CROP)
    tones = any_tones(c) if tones is None else tones
    c.layout.ground.append(Picture(file, box, crop, (c.chance(0.5), False), clip, tones=tones))


def draw_cut_out(c: Composer, room: Box, files: Sequence[PictureFile] = (), down: float = 0.5) -> Box:
    """Draws a thing with no ground as large as it goes, and returns its box."""
    file = c.pick(files or c.assets.objects)
    box = room.fit(file.aspect, down=down)
    c.layout.ground.append(Picture(file, box, mirror=(c.chance(0.5), False), tones=any_tones(c)))
    return box


def any_tones(c: Composer) -> Tones:
    """A random recolouring, or none."""
    treatment = c.pick(_TREATMENTS)
    if treatment == "none":
        return ()
    if treatment == "duotone":
        hue = c.rng.uniform(0, 360)
        return duotone(hsl(hue, 0.7, 0.14), hsl(c.jitter(hue, 50), 0.6, 0.85))
    saturation = 0 if treatment == "grey" else c.between(_SATURATION)
    return graded(c.jitter(0, 0.5 if treatment == "turned" else 0.04), saturation, c.between(_CONTRAST))


def graded(turn: float, saturation: float, contrast: float) -> Tones:
    """Turns the hues by a fraction of the circle, scales their saturation, and then all light about grey."""
    cos = math.cos(turn * math.tau) * saturation
    sin = math.sin(turn * math.tau) * saturation / math.sqrt(3)
    weights = (cos, -sin, sin)
    return tuple(
        (
            *(contrast * (weights[(old - new) % 3] + (1 - cos) * _LUMA[old]) for old in range(3)),
            90 * (1 - contrast),
        )
        for new in range(3)
    )


def duotone(dark: Colour, light: Colour) -> Tones:
    """Prints black in one colour and white in another."""
    return tuple(
        (*((high - low) / 255 * weight for weight in _LUMA), low)
        for low, high in zip(dark, light, strict=True)
    )
