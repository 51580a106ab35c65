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
from docsynth.kinds.historical.cuts.drawing import (
    Drawing,
    draw_figures,
    draw_photo,
    draw_scene,
    draw_vignette,
)
from docsynth.kinds.historical.decisions import PictureDecision
from docsynth.render.paint import resize

_DETAIL = 12.5  # the drawing's pixels for each unit of the page
_LARGEST = 560  # and on its long side at most
_PITCH = {"woodcut": 4.4, "engraving": 2.9, "halftone": 3.2}  # of lines or dots, in the drawing's pixels
_FAINTEST = 18  # a lighter tone leaves no ink
_TRIANGLE = np.abs(np.arange(256) * 2 - 255).astype(np.uint8)
_DRAWERS = {"scene": draw_scene, "figures": draw_figures, "vignette": draw_vignette}


@dataclass(frozen=True)
class Engraving:
    box: Box
    colour: Colour
    decision: PictureDecision
    files: tuple[PictureFile, ...]
    """The clip art to draw from, or the one photograph."""
    seed: int

    def outlines(self) -> list[list[Point]]:
        """Round the ink, so that blank sky is no part of the picture. One for each separate piece."""
        height, width = self._cut[0].tone.shape
        scale = self.box.width / width, self.box.height / height
        return [[(x, y) for x, y in (ring * scale + self.box[:2]).tolist()] for ring in self._cut[1]]

    def coverage(self, width: int, height: int) -> Pixels:
        drawing, technique = self._cut[0], self.decision.technique
        zoom = width / drawing.tone.shape[1]
        tone = resize(drawing.tone, width, height)
        if technique == "binarised":
            ink = _above(tone, 115, 12)
        elif (pitch := _PITCH[technique] * zoom) < 2.2:  # finer than the pixels: only its grey is left
            ink = tone
        else:
            if technique == "halftone":
                ink = _screened(tone, _dots(width, height, pitch), pitch)
            else:
                ink = _screened(
                    tone, _lines(cv2.resize(drawing.phase, (width, height)), _PITCH[technique]), pitch
                )
            if technique == "engraving":  # shadows are cross-hatched
                slant = (
                    np.arange(width, dtype=np.float32) * 0.8
                    - np.arange(height, dtype=np.float32)[:, None] * 0.6
                )
                ink = cv2.max(
                    ink, _screened(cv2.addWeighted(tone, 1, tone, 0, -70), _lines(slant, pitch), pitch)
                )
        if technique == "halftone" and self.decision.subject == "photo" and self.decision.border == "none":
            return ink
        lines = resize(cv2.GaussianBlur(drawing.contours, (3, 3), 0.6), width, height)
        return cv2.max(ink, _above(lines, 78 if technique == "woodcut" else 118, max(2.0, 1.6 * zoom)))

    @cached_property
    def _cut(self) -> tuple[Drawing, list[Array]]:
        """The drawing without stray specks, and the rings round what is left, in its pixels."""
        detail = min(_DETAIL, _LARGEST / max(self.box.width, self.box.height))
        detail = max(detail, 48 / min(self.box.width, self.box.height))
        width, height = round(self.box.width * detail), round(self.box.height * detail)
        drawing, rng = Drawing.blank(width, height), Random(self.seed)
        if self.decision.subject == "photo":
            draw_photo(drawing, self.files[0], rng)
        else:
            _DRAWERS[self.decision.subject](drawing, self.files, rng)
        if self.decision.border == "box":
            for inset in (1, 6)[: rng.randint(1, 2)]:
                cv2.rectangle(
                    drawing.contours, (inset, inset), (width - 1 - inset, height - 1 - inset), (255,), 2
                )
            return drawing, [np.array(Box(0, 0, width, height).corners)]
        if self.decision.border == "oval":
            oval = (width / 2 - 0.5, height / 2 - 0.5), (width - 5, height - 5), 0
            _keep(drawing, cv2.ellipse(np.zeros_like(drawing.tone), oval, (255,), -1))
            cv2.ellipse(drawing.contours, oval, (255,), 2)
        return drawing, _trace(drawing, 115 if self.decision.technique == "binarised" else _FAINTEST)


def _keep(drawing: Drawing, mask: Pixels) -> None:
    drawing.tone, drawing.contours = cv2.min(drawing.tone, mask), cv2.min(drawing.contours, mask)


def _trace(drawing: Drawing, faintest: int) -> list[Array]:
    height, width = drawing.tone.shape
    inked = ((drawing.tone > faintest) | (drawing.contours > 60)).view(np.uint8)
    grow = 2 * round(max(width, height) / 60) + 5
    joined = cv2.dilate(inked, np.ones((grow, grow), np.uint8))  # closes gaps, then gives most of it back
    found, _ = cv2.findContours(
        cv2.erode(joined, np.ones((grow - 4,) * 2, np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    large = [contour for contour in found if cv2.contourArea(contour) > 0.02 * width * height]
    _keep(drawing, cv2.drawContours(np.zeros_like(inked), large, -1, (255,), -1))
    rings = []
    for contour in large:
        points = cv2.approxPolyDP(contour, 1.2, True)[:, 0] + 0.5
        if len(points) > 2:
            solid = shapely.Polygon(points).buffer(2.5, join_style="bevel").buffer(-1.5, join_style="mitre")
            clipped = shapely.clip_by_rect(solid, 0, 0, width, height).simplify(0.5)
            rings += [
                np.array(part.exterior.coords[:-1]) for part in shapely.get_parts(clipped) if part.area > 20
            ]
    return rings


def _above(values: Pixels, threshold: float, gain: float) -> Pixels:
    """A threshold with a soft edge."""
    return cv2.addWeighted(values, gain, values, 0, 128 - gain * threshold)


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
