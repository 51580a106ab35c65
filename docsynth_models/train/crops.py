"""From a page to training crops of one size. The Page is moved with the pixels, and masks are drawn anew."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Polygon
from docsynth.masks import IGNORE_ID, Scheme, draw_mask, fill
from docsynth.page import Page
from docsynth_models.networks.base import GREY

Crop = tuple[Pixels, Pixels]
"""An image as H x W x 3, and its masks as layers x H x W."""
_VARIED = 0.8  # the share of pages that are zoomed and stretched
_WHOLE_ZOOMS, _CROP_ZOOMS, _STRETCH = (0.88, 1.1), (0.7, 1.4), 1.06


@dataclass(frozen=True)
class CropSampler:
    size: tuple[int, int]
    area: int
    """The pixel count at which the model will see pages."""
    whole: bool
    """Whether a crop shows the page from its top left, as the class of a line on a slide depends on that."""
    vary: bool = True
    degrees: float = 0
    count: int = 1
    """Crops from each page."""

    def crops(self, image: Pixels, page: Page, scheme: Scheme, random: Random) -> Iterator[Crop]:
        width, height = self.size
        scaled = image
        for number in range(self.count):
            if self.whole or number % 2 == 0:  # scaling a large page costs more than cutting a crop
                size = self._scaled_size(page, random)
                scaled = rescaled(image, size)
            turn = cv2.getRotationMatrix2D(
                (size[0] / 2, size[1] / 2), self.degrees * random.uniform(-1, 1), 1
            )
            if not self.whole:
                turn[:, 2] -= _start(size[0], width, random), _start(size[1], height, random)
            matrix = turn * (size[0] / page.width, size[1] / page.height, 1)
            seen = page.moved(
                partial(_move, matrix=matrix), self.size, math.hypot(*matrix[:, 1]), words=False
            )
            masks = np.stack([draw_mask(seen, scheme, layer.name) for layer in scheme.layers])
            outside = np.full((height, width), IGNORE_ID, np.uint8)
            fill(outside, _move(Box(0, 0, page.width, page.height).corners, matrix), 0)
            yield _cut(scaled, turn, self.size), masks | outside

    def _scaled_size(self, page: Page, random: Random) -> tuple[int, int]:
        if self.whole:
            scale = min(self.size[0] / page.width, self.size[1] / page.height)
        else:
            scale = math.sqrt(self.area / (page.width * page.height))
        zoom, stretch = 1.0, 1.0
        if self.vary and random.random() < _VARIED:
            low, high = _WHOLE_ZOOMS if self.whole else _CROP_ZOOMS
            zoom, stretch = low * (high / low) ** random.random(), _STRETCH ** random.uniform(-1, 1)
        across, down = scale * zoom * stretch, scale * zoom / stretch
        return max(1, round(page.width * across)), max(1, round(page.height * down))


def rescaled(image: Pixels, size: tuple[int, int]) -> Pixels:
    """Linear interpolation is several times faster, and misses no stroke until the scale is about 0.7."""
    small = size[0] < 0.7 * image.shape[1]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if small else cv2.INTER_LINEAR)


def _move(points: Sequence[Sequence[float]], matrix: Array) -> Polygon:
    (a, b, c), (d, e, f) = matrix.tolist()
    return [[a * x + b * y + c, d * x + e * y + f] for x, y in points]


def _start(side: int, crop: int, random: Random) -> int:
    """Where a crop begins. Some lie against an edge, and some hang over the far one as padding does."""
    return max(
        0, min(side - crop + random.randrange(32), random.randint(-crop // 8, max(0, side - crop * 7 // 8)))
    )


def _cut(image: Pixels, turn: Array, size: tuple[int, int]) -> Pixels:
    if turn[0, 0] == 1:
        left, top = (-round(shift) for shift in turn[:, 2])
        part = image[top : top + size[1], left : left + size[0]]
        below, right = size[1] - part.shape[0], size[0] - part.shape[1]
        return cv2.copyMakeBorder(part, 0, below, 0, right, cv2.BORDER_CONSTANT, value=(GREY,) * 3)
    centres = turn.copy()  # OpenCV counts from the centre of the first pixel
    centres[:, 2] += turn[:, :2].sum(1) / 2 - 0.5
    return cv2.warpAffine(image, centres, size, borderValue=(GREY,) * 3)
