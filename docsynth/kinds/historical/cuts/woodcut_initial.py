"""A capital letter cut into a block of ornament."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.assets.faces import Face, rasterise, shape
from docsynth.colour import Colour
from docsynth.geometry import Box, Pixels
from docsynth.layout.elements import Stencil


@dataclass(frozen=True)
class WoodcutInitial:
    ground: Stencil
    face: Face
    letter: str
    white: bool
    """An open letter with a black edge, or else a black one with a white edge."""

    @property
    def box(self) -> Box:
        return self.ground.box

    @property
    def colour(self) -> Colour:
        return self.ground.colour

    def coverage(self, width: int, height: int) -> Pixels:
        ink, letter = self.ground.coverage(width, height), self._letter(width, height)
        edge = 2 * max(1, round(height / 55)) + 1
        halo = cv2.dilate(letter, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (edge, edge)))
        if self.white:
            return cv2.min(cv2.max(ink, halo), cv2.bitwise_not(letter))
        return cv2.max(cv2.min(ink, cv2.bitwise_not(halo)), letter)

    def _letter(self, width: int, height: int) -> Pixels:
        letter = np.zeros((height, width), np.uint8)
        shaped, box = shape(self.face, self.letter), self.face.ink_box(self.letter)
        if shaped and box:
            em = 0.7 * min(width / (box[2] - box[0]), height / (box[3] - box[1]))
            glyph = int(np.frombuffer(shaped.glyphs, np.float32)[0])
            [(data, (_, _, columns, rows, stride))] = rasterise(self.face, (em, 0, 0, em), [(glyph, 0, 0)])
            bitmap = np.frombuffer(data, np.uint8).reshape(rows, stride)[:height, : min(columns, width)]
            top, left = (height - bitmap.shape[0]) // 2, (width - bitmap.shape[1]) // 2
            letter[top : top + bitmap.shape[0], left : left + bitmap.shape[1]] = bitmap
        bolder = 1 + 2 * round(height / 90)
        return cv2.dilate(letter, np.ones((bolder, bolder), np.uint8))
