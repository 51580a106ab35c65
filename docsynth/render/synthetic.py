"""Pictures that are worked out and not read from a file."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.colour import Colour
from docsynth.geometry import Pixels
from docsynth.layout.elements import Layout
from docsynth.render.ground import paint_ground
from docsynth.render.paint import to_rgb
from docsynth.render.textures import CLOUD, SIDE, bank, levels

_GRAIN = (2, 40, 0.9)  # the wavelengths and the slope of its bank


@dataclass(frozen=True, slots=True)
class Field:
    """Smooth noise in a scale of colours: a heat map, a sky, a map or a tissue."""

    colours: Sequence[Colour]
    """From the lowest value to the highest."""
    cells: tuple[int, int]
    """How much of the noise it shows, across and down. A billow is some 50 cells wide."""
    seed: int
    steps: int = 256
    """How many colours the scale has. With few, they lie in bands, as between contours."""
    blocky: bool = False
    """Whether each cell is a flat block."""

    def pixels(self, width: int, height: int) -> Pixels:
        across, down = (min(max(count, 2), SIDE // 2) for count in self.cells)
        left, top = divmod(self.seed % (SIDE // 2) ** 2, SIDE // 2)
        noise = bank(*_GRAIN) if self.blocky else bank(*CLOUD)
        values = np.empty((down, across), np.uint8)
        cv2.normalize(
            noise[top : top + down, left : left + across], values, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U
        )
        spread = cv2.resize(values, (width, height), interpolation=int(not self.blocky))
        return cv2.applyColorMap(spread, self._scale())

    def _scale(self) -> Pixels:
        places = np.arange(256) * self.steps // 256 / (self.steps - 1) * (len(self.colours) - 1)
        stops = range(len(self.colours))
        channels = [np.interp(places, stops, channel) for channel in zip(*self.colours, strict=True)]
        return np.stack(channels, axis=1).astype(np.uint8)[:, None]


@dataclass(frozen=True, slots=True)
class Photograph:
    """The ground of a layout of its own, made soft and grainy like a photograph."""

    layout: Layout
    sharpness: float
    """The fraction of the final resolution at which it is painted."""
    grain: float
    """The deviation of the light and shade on it, as a fraction."""

    def pixels(self, width: int, height: int) -> Pixels:
        columns = max(1, round(width * self.sharpness))
        rows = max(1, round(height * self.sharpness))
        small = np.empty((rows, columns, 3), np.uint8)
        paint_ground(small, self.layout, max(columns / self.layout.width, rows / self.layout.height))
        if self.grain:
            noise = levels(bank(*_GRAIN)[:rows, :columns], 128 * self.grain, 128)
            cv2.multiply(small, to_rgb(cv2.resize(noise, (columns, rows))), small, scale=1 / 128)
        return cv2.resize(small, (width, height))
