"""A scan of microfilm: grey, harsh or muddy, darker in its corners, scratched and dusty."""

from dataclasses import dataclass
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import grey
from docsynth.geometry import Array, Box
from docsynth.render.canvas import Canvas
from docsynth.render.paint import blend, darken, overlap, rim
from docsynth.render.stages import Effect, Fraction
from docsynth.render.textures import levels, patch, stroke, wobble

_COARSE = 48  # cells on each side of the vignette
_KEPT = 48  # grey levels between ink and paper, which no label loses if it had them
_BLACK, _CLEAR = 8, 250
_DUST_BOX = 30  # canvas units


@dataclass(frozen=True)
class Microfilm(Effect):
    exposure: Annotated[float, Field(ge=0.3, le=1.3)]
    gamma: Annotated[float, Field(ge=0.6, le=4)]
    vignette: Fraction
    scratches: Annotated[int, Field(ge=0, le=20)]
    dust: Annotated[int, Field(ge=0, le=100)]
    frame: Annotated[float, Field(ge=0, le=100)]

    @property
    def greyscale(self) -> bool:
        return True

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        self._shade_corners(canvas, rng)
        canvas.pixels = cv2.LUT(canvas.pixels, self._tone_curve(canvas))
        self._mask_frame(canvas, rng)
        upright = rng.random() < 0.5  # the way that the film ran
        for _ in range(self.scratches):
            _scratch(canvas, upright, rng)
        for _ in range(self.dust):
            _mote(canvas, rng)

    def _shade_corners(self, canvas: Canvas, rng: np.random.Generator) -> None:
        across, down = np.linspace(-1, 1, _COARSE, dtype=np.float32) + rng.normal(0, 0.2, (2, 1))
        away = across**2 + down[:, None] ** 2
        shade = (away / away.max()) ** 1.5 + 0.06 * patch(rng, 120, 120, (_COARSE, _COARSE))
        darken(canvas.pixels, cv2.resize(levels(shade, -130 * self.vignette, 255), canvas.size))

    def _tone_curve(self, canvas: Canvas) -> Array:
        """The film's response, eased as far as it must be to keep all that is labelled in sight."""
        outlines = [region.polygon for region in canvas.regions if not region.lines]
        outlines += [line.polygon for region in canvas.regions for line in region.lines]
        windows = [canvas.window(Box.around(outline).inset(-1)) for outline in outlines] or [canvas.pixels]
        ink, paper = np.array([cv2.minMaxLoc(window)[:2] for window in windows], int).T
        tones = np.arange(256)
        response = 255 * self.exposure * (tones / max(np.median(paper), 1)) ** self.gamma
        for ease in np.linspace(0, 1, 9):
            curve = (response.clip(0, 300) * (1 - ease) + tones * ease).round().clip(0, 255)
            if (curve[paper] - curve[ink] >= np.minimum(paper - ink, _KEPT)).all():
                break
        return np.asarray(curve, np.uint8)

    def _mask_frame(self, canvas: Canvas, rng: np.random.Generator) -> None:
        """The black or clear film round the exposure, on some of its sides."""
        image = Box(0, 0, *canvas.size)
        widths = self.frame * canvas.unit * rng.uniform(-0.7, 1, 4).clip(0)
        exposed = Box.union([image.trim(*widths), canvas.labelled.inset(-4 * canvas.unit)])
        tone = rng.choice((_BLACK, _BLACK, _CLEAR))
        for window in rim(exposed, *canvas.size):
            canvas.pixels[window] = tone
        if canvas.double and rng.random() < 0.5:  # the gap between the two halves of a book cradle
            width = rng.uniform(8, 50) * canvas.unit
            gap = Box.centred(canvas.spine, canvas.height / 2, width, canvas.height)
            for window in rim(Box.union([canvas.sheet, canvas.labelled]), *canvas.size, gap):
                canvas.pixels[window] = _BLACK


def _scratch(canvas: Canvas, upright: bool, rng: np.random.Generator) -> None:
    length, breadth = (canvas.height, canvas.width) if upright else (canvas.width, canvas.height)
    band = np.zeros((round(12 * canvas.unit) + 3, length), np.uint8)
    ends = np.stack([rng.uniform((-1, 0.6), (0.4, 2)) * length, rng.uniform(0.2, 0.8, 2) * len(band)], 1)
    stroke(band, ends, rng.uniform(0.4, 1.1) * canvas.unit, rng.uniform(50, 170))
    darken(band, levels(patch(rng, 400, 2, band.shape[::-1]), 60, 190))
    place = rng.random() * breadth
    under, band = overlap(canvas.pixels, *((band.T, place, 0) if upright else (band, 0, place)))
    if under.size:
        blend(under, grey(rng.choice((0, 0, 255))), band)


def _mote(canvas: Canvas, rng: np.random.Generator) -> None:
    """A grain of dust or a curling hair."""
    side = round(_DUST_BOX * canvas.unit) + 2
    mote = np.zeros((side, side), np.uint8)
    turns = rng.uniform(0, 7) + 1.2 * wobble(rng, 12, 1)
    reach = 0.04 * rng.random() ** 5
    hair = 0.5 + reach * np.stack([np.cos(turns), np.sin(turns)], 1).cumsum(0)
    width = rng.uniform(0.6, 1 if reach > 0.005 else 3) * canvas.unit
    stroke(mote, hair * side, width, rng.uniform(90, 230))
    under, mote = overlap(canvas.pixels, mote, *rng.random(2) * canvas.size)
    if under.size:
        blend(under, grey(rng.choice((0, 0, 255))), mote)
