"""A picture as a press can print it: black lines or dots on bare paper."""

import math
from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np
import shapely

from docsynth.assets.pictures import PictureFile
from docsynth.colour import Colour
from docsynth.geometry import Array, Box, Pixels, Point
from docsynth.geometry.polygons import mitred
from docsynth.kinds.historical.decisions import PictureDecision
from docsynth.kinds.historical.woodcuts.drawing import Drawing, graded, square
from docsynth.kinds.historical.woodcuts.line_work import draw_diagram, draw_map
from docsynth.kinds.historical.woodcuts.subjects import draw_figures, draw_photo, draw_scene, draw_vignette
from docsynth.layout.elements import Picture
from docsynth.render.paint import resize
from docsynth.render.users_pictures import lettering_of

_DRAWERS = {
    "scene": draw_scene,
    "figures": draw_figures,
    "vignette": draw_vignette,
    "photo": draw_photo,
    "map": draw_map,
    "diagram": draw_diagram,
}

# In the drawing's pixels
_DETAIL = 12.5  # for each unit of the page
_SHORTEST = 48  # sides
_LONGEST = 560
_PITCH = {"woodcut": 4.4, "engraving": 2.9, "halftone": 3.2}  # of lines or dots
_BORDER_INSETS = (1, 6)
_BORDER_WEIGHT = 2

# Tones, out of 255
_FAINTEST = 18  # a lighter one leaves no ink
_BINARISED = 115
_CROSS_HATCHED = 70  # an engraving's shadows begin here
_WOODCUT_CONTOUR = 78
_FINE_CONTOUR = 118
_FAINTEST_CONTOUR = 60

_FINEST_PITCH = 2.2  # in the image's pixels; of a finer screen only its grey is left
_SPECK = 0.02  # of the picture's area
_TRIANGLE = np.abs(np.arange(256) * 2 - 255).astype(np.uint8)


@dataclass(frozen=True)
class Engraving:
    """A picture that is hatched, screened or binarised in a box."""

    box: Box
    colour: Colour
    decision: PictureDecision
    files: tuple[PictureFile, ...]
    """The clip art to draw from, or the one photograph."""
    seed: int

    def outlines(self) -> list[list[Point]]:
        """An outline round each separate piece of the ink, so that blank sky is no part of the picture."""
        drawing, rings = self._cut
        height, width = drawing.tone.shape
        scale = self.box.width / width, self.box.height / height
        return [[(x, y) for x, y in (ring * scale + self.box[:2]).tolist()] for ring in rings]

    def lettering(self) -> list[list[Point]]:
        """The outlines of the lettering that it shows, if it is cut from a user's picture."""
        drawing, _ = self._cut
        return lettering_of(Picture(self.files[0], self.box, drawing.crop)) if drawing.crop else []

    def coverage(self, width: int, height: int) -> Pixels:
        drawing, _ = self._cut
        decision = self.decision
        zoom = width / drawing.tone.shape[1]
        ink = self._shading(resize(drawing.tone, width, height), zoom)
        if (decision.technique, decision.subject, decision.border) == ("halftone", "photo", "none"):
            return ink
        lines = resize(cv2.GaussianBlur(drawing.contours, (3, 3), 0.6), width, height)
        threshold = _WOODCUT_CONTOUR if decision.technique == "woodcut" else _FINE_CONTOUR
        return cv2.max(ink, _above(lines, threshold, max(2.0, 1.6 * zoom)))

    def _shading(self, tone: Pixels, zoom: float) -> Pixels:
        technique = self.decision.technique
        height, width = tone.shape
        if technique == "binarised":
            return _above(tone, _BINARISED, 12)
        pitch = _PITCH[technique] * zoom
        if pitch < _FINEST_PITCH:
            return tone
        if technique == "halftone":
            return _screened(tone, _dots(width, height, pitch), pitch)
        drawing, _ = self._cut
        hatching = _lines(cv2.resize(drawing.phase, (width, height)), _PITCH[technique])
        ink = _screened(tone, hatching, pitch)
        if technique == "woodcut":
            return ink
        across, down = (np.arange(side, dtype=np.float32) for side in (width, height))
        crossing = _lines(across * 0.8 - down[:, None] * 0.6, pitch)
        return cv2.max(ink, _screened(graded(tone, 1, -_CROSS_HATCHED), crossing, pitch))

    @cached_property
    def _cut(self) -> tuple[Drawing, list[Array]]:
        """The drawing without stray specks, and the rings round what is left, in its pixels."""
        short, long = sorted((self.box.width, self.box.height))
        detail = max(min(_DETAIL, _LONGEST / long), _SHORTEST / short)
        width, height = round(self.box.width * detail), round(self.box.height * detail)
        drawing = Drawing.blank(width, height)
        rng = Random(self.seed)
        _DRAWERS[self.decision.subject](drawing, self.files, rng)
        if self.decision.border == "box":
            for inset in _BORDER_INSETS[: rng.randint(1, 2)]:
                far = width - 1 - inset, height - 1 - inset
                cv2.rectangle(drawing.contours, (inset, inset), far, (255,), _BORDER_WEIGHT)
            return drawing, [np.array(Box(0, 0, width, height).corners)]
        if self.decision.border == "oval":
            oval = (width / 2 - 0.5, height / 2 - 0.5), (width - 5, height - 5), 0
            drawing.keep(cv2.ellipse(np.zeros_like(drawing.tone), oval, (255,), -1))
            cv2.ellipse(drawing.contours, oval, (255,), _BORDER_WEIGHT)
        return drawing, _trace(drawing, _BINARISED if self.decision.technique == "binarised" else _FAINTEST)


def _trace(drawing: Drawing, faintest: int) -> list[Array]:
    """Erases stray specks from a drawing, and returns the rings round what is left."""
    height, width = drawing.tone.shape
    inked = ((drawing.tone > faintest) | (drawing.contours > _FAINTEST_CONTOUR)).view(np.uint8)
    grow = 2 * round(max(width, height) / 60) + 5
    joined = cv2.erode(cv2.dilate(inked, square(grow)), square(grow - 4))  # closes gaps, and leaves a margin
    found, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    large = [contour for contour in found if cv2.contourArea(contour) > _SPECK * width * height]
    drawing.keep(cv2.drawContours(np.zeros_like(inked), large, -1, (255,), -1))
    rings = []
    for contour in large:
        points = cv2.approxPolyDP(contour, 1.2, True)[:, 0] + 0.5
        if len(points) > 2:
            solid = mitred(shapely.Polygon(points).buffer(2.5, join_style="bevel"), -1.5)
            parts = shapely.get_parts(shapely.clip_by_rect(solid, 0, 0, width, height).simplify(0.5))
            rings += [np.array(part.exterior.coords[:-1]) for part in parts if part.area > 20]
    return rings


def _above(values: Pixels, threshold: float, gain: float) -> Pixels:
    """A threshold with a soft edge."""
    return graded(values, gain, 128 - gain * threshold)


def _lines(phase: Array, pitch: float) -> Pixels:
    return cv2.LUT((phase * np.float32(256 / pitch)).astype(np.int32).astype(np.uint8), _TRIANGLE)


def _dots(width: int, height: int, pitch: float) -> Pixels:
    across, down = (
        np.cos(np.arange(side, dtype=np.float32) * (math.tau / 1.414 / pitch)) for side in (width, height)
    )
    return np.asarray(np.outer(down, across * 127) + 128, np.uint8)


def _screened(tone: Pixels, screen: Pixels, pitch: float) -> Pixels:
    """Ink wherever the tone is above the screen, with edges a pixel wide, and none for the faintest tones."""
    ink = cv2.addWeighted(tone, pitch / 2, screen, -pitch / 2, 128)
    return cv2.min(ink, _above(tone, _FAINTEST + 16, 8))
