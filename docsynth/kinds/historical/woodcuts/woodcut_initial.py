"""A capital letter cut into a block of ornament."""

from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.assets.fonts.faces import Face, impression
from docsynth.colour import Colour
from docsynth.geometry import Box, Pixels
from docsynth.kinds.historical.woodcuts.drawing import square
from docsynth.layout.elements import Stencil

_LETTER = 0.7  # of the block
_BLOCK_OVER_EDGE = 55
_BLOCK_OVER_BOLDENING = 90


@dataclass(frozen=True)
class WoodcutInitial:
    """A letter in the middle of another stencil."""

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

    @property
    def letter_box(self) -> Box:
        """The room for the letter."""
        return Box.centred(*self.box.centre, _LETTER * self.box.width, _LETTER * self.box.height)

    def coverage(self, width: int, height: int) -> Pixels:
        ink = self.ground.coverage(width, height)
        letter = self._letter(width, height)
        if not self.white:
            letter = cv2.dilate(letter, square(1 + 2 * round(height / _BLOCK_OVER_BOLDENING)))
        edge = 2 * max(1, round(height / _BLOCK_OVER_EDGE)) + 1
        halo = cv2.dilate(letter, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (edge, edge)))
        if self.white:
            return cv2.min(cv2.max(ink, halo), cv2.bitwise_not(letter))
        return cv2.max(cv2.min(ink, cv2.bitwise_not(halo)), letter)

    def _letter(self, width: int, height: int) -> Pixels:
        letter = np.zeros((height, width), np.uint8)
        if ink := self.face.ink_box(self.letter):
            em = _LETTER * min(width / ink.width, height / ink.height)
            bitmap = impression(self.face, self.letter, (em, 0, 0, em))[:height, :width]
            top = (height - bitmap.shape[0]) // 2
            left = (width - bitmap.shape[1]) // 2
            letter[top : top + bitmap.shape[0], left : left + bitmap.shape[1]] = bitmap
        return letter
