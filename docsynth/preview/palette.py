"""A colour for each label, in middle tones that show on light and dark pages alike."""

import math
from functools import cache
from zlib import crc32

import cv2
import numpy as np

from docsynth.colour import Colour, hsl, luma
from docsynth.labels import LABELS

_PARTS: dict[str, Colour] = {"marker": (255, 150, 0), "baseline": (235, 0, 200), "border": (205, 190, 0)}
"""Of what is drawn but is no label."""
_FIXED = _PARTS | {name: label.colour for name, label in LABELS.items() if label.colour}
"""These have the same colours in every preview."""
_SPARE = [
    colour
    for hue in range(0, 360, 10)
    for saturation in (1, 0.55)
    for lightness in (0.3, 0.4, 0.5, 0.62, 0.72)
    if 75 <= luma(colour := hsl(hue, saturation, lightness)) <= 175
]
_APART = 22  # in CIELAB; nearer colours look the same in a thin line


class Palette:
    """Gives a label without a fixed colour one by its name, unless another already looks like that."""

    def __init__(self) -> None:
        self._given = dict(_FIXED)

    def __getitem__(self, label: str) -> Colour:
        if label not in self._given:
            preferred = _SPARE[crc32(label.encode(errors="replace")) % len(_SPARE)]
            self._given[label] = preferred if self._room(preferred) >= _APART else max(_SPARE, key=self._room)
        return self._given[label]

    def _room(self, colour: Colour) -> float:
        return min(math.dist(_lab(colour), _lab(other)) for other in self._given.values())


@cache
def _lab(colour: Colour) -> list[float]:
    return list(map(float, cv2.cvtColor(np.array([[colour]], np.float32) / 255, cv2.COLOR_RGB2Lab)[0, 0]))
