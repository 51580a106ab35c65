"""A colour for each label, in middle tones that show on light and dark pages alike."""

import math
from functools import cache
from zlib import crc32

import cv2
import numpy as np

from docsynth.colour import Colour, hsl, luma
from docsynth.labels import IGNORE, SLIDE_LINES, label_of

_PARTS: dict[str, Colour] = {"marker": (255, 150, 0), "baseline": (235, 0, 200), "border": (205, 190, 0)}
"""Of what is drawn but is no label."""
_ALWAYS = (*SLIDE_LINES, "marker", "baseline", IGNORE)  # these keep their colours in every preview
_SPARE = [
    colour
    for hue in range(0, 360, 10)
    for saturation in (1, 0.55)
    for lightness in (0.3, 0.4, 0.5, 0.62, 0.72)
    if 75 <= luma(colour := hsl(hue, saturation, lightness)) <= 175
]
_APART = 22  # in CIELAB; nearer colours look the same in a thin line


class Palette:
    """Gives each label its usual colour, unless another label of this preview already looks like that."""

    def __init__(self) -> None:
        self._given = {name: _preferred(name) for name in _ALWAYS}

    def __getitem__(self, label: str) -> Colour:
        if label not in self._given:
            preferred = _preferred(label)
            self._given[label] = preferred if self._room(preferred) >= _APART else max(_SPARE, key=self._room)
        return self._given[label]

    def _room(self, colour: Colour) -> float:
        return min(math.dist(_lab(colour), _lab(other)) for other in self._given.values())


def _preferred(name: str) -> Colour:
    spare = _SPARE[crc32(name.encode(errors="replace")) % len(_SPARE)]
    return label_of(name).colour or _PARTS.get(name) or spare


@cache
def _lab(colour: Colour) -> list[float]:
    return list(map(float, cv2.cvtColor(np.array([[colour]], np.float32) / 255, cv2.COLOR_RGB2Lab)[0, 0]))
