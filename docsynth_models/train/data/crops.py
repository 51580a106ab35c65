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
from docsynth_models.networks.base import GREY, MULTIPLE
from docsynth_models.train.data.photometric import degraded, toned

Crop = tuple[Pixels, Pixels]
"""An image as H x W x 3, and its masks as layers x H x W."""
_VARIED = 0.8  # the fraction of pages that are zoomed and stretched
_FULL_PAGE_ZOOMS = (0.88, 1.1)
_CROP_ZOOMS = (0.7, 1.4)
_MOST_STRETCH = 1.06
_TURNED = 0.08  # the fraction of crops that lie on their side or upside down
_ASKEW = 0.08  # and of those that are skewed
_MOST_SKEW = 17  # degrees
_TONED = 0.5  # and of those whose tones are changed
_LEAST_LINEAR_SCALE = 0.7  # linear interpolation is several times faster, but below this it misses strokes


@dataclass(frozen=True)
class CropSampler:
    """Scales, turns and crops pages at random."""

    size: tuple[int, int]
    area: int
    """The pixel count at which the model will see pages."""
    full_page: bool
    """Whether a crop shows the page from its top left, as the class of a line on a slide depends on that."""
    vary: bool = True
    """Whether pages are zoomed and stretched."""
    degrees: float = 0
    tones: bool = False
    """Whether some crops get another contrast and colour cast."""
    damage: bool = False
    """Whether some are also blurred, faded or the like."""
    poses: bool = False
    """Whether some crops are turned or skewed, as pages may come from a scanner."""
    real: bool = False
    """Whether the labels come from another tool, and so do not say how lines are written or wrapped."""
    count: int = 1
    """The crops from each page."""

    def crops(self, image: Pixels, page: Page, scheme: Scheme, random: Random) -> Iterator[Crop]:
        """Yields the crops of one page."""
        scaled = image
        for number in range(self.count):
            if self.full_page or number % 2 == 0:  # scaling a large page costs more than cutting a crop
                scaled = rescaled(image, self._scaled_size(page, random))
            height, width = scaled.shape[:2]
            degrees = self._angle(random)
            scaled_to_crop = self._placement(width, height, degrees, random)
            page_to_crop = scaled_to_crop * (width / page.width, height / page.height, 1)
            pixels = _cut(scaled, scaled_to_crop, self.size)
            if self.damage:
                pixels = degraded(pixels, random)
            if self.tones and random.random() < _TONED:
                pixels = toned(pixels, random)
            is_turned = self.poses and abs(degrees) > max(self.degrees, _MOST_SKEW)
            yield pixels, self._masks(page, scheme, page_to_crop, is_turned)

    def _scaled_size(self, page: Page, random: Random) -> tuple[int, int]:
        if self.full_page:
            scale = min(self.size[0] / page.width, self.size[1] / page.height)
        else:
            scale = math.sqrt(self.area / (page.width * page.height))
        stretch = 1.0
        if self.vary and random.random() < _VARIED:
            low, high = _FULL_PAGE_ZOOMS if self.full_page else _CROP_ZOOMS
            scale *= low * (high / low) ** random.random()
            stretch = _MOST_STRETCH ** random.uniform(-1, 1)
        return max(1, round(page.width * scale * stretch)), max(1, round(page.height * scale / stretch))

    def _angle(self, random: Random) -> float:
        """Draws the degrees by which a crop is turned."""
        lot = random.random() if self.poses else 1
        if lot < _TURNED:
            return random.choice([90, 180, 180, 270])  # the half turn is the hardest to see
        most = max(self.degrees, _MOST_SKEW) if lot < _TURNED + _ASKEW else self.degrees
        return most * random.uniform(-1, 1)

    def _placement(self, width: int, height: int, degrees: float, random: Random) -> Array:
        """Draws the affine map from a scaled page of this size to its crop."""
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        if not self.full_page:
            matrix[:, 2] -= _start(width, self.size[0], random), _start(height, self.size[1], random)
        return matrix

    def _masks(self, page: Page, scheme: Scheme, matrix: Array, is_turned: bool) -> Pixels:
        """Draws a crop's masks. What lies beyond the page is ignored.

        A turned crop teaches only which way it lies, since such a page is set upright and seen again.
        """
        move = partial(_move, matrix=matrix)
        moved = page.moved(move, self.size, math.hypot(*matrix[:, 1]), words=False)
        masks = np.full((len(scheme.layers), *self.size[::-1]), IGNORE_ID, np.uint8)
        for mask, layer in zip(masks, scheme.layers, strict=True):
            is_unknown = self.real and (layer.paints("writing") or layer.paints("wrapped"))
            if not is_unknown and (layer.paints("writing") or not is_turned):
                mask[:] = draw_mask(moved, scheme, layer.name)
        outside = np.full(masks.shape[1:], IGNORE_ID, np.uint8)
        fill(outside, move(Box(0, 0, page.width, page.height).corners), 0)
        masks |= outside
        return masks


def rescaled(image: Pixels, size: tuple[int, int]) -> Pixels:
    """Resizes an image by the fastest method that keeps its strokes."""
    small = size[0] < _LEAST_LINEAR_SCALE * image.shape[1]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if small else cv2.INTER_LINEAR)


def _move(points: Sequence[Sequence[float]], matrix: Array) -> Polygon:
    (a, b, c), (d, e, f) = matrix.tolist()
    return [[a * x + b * y + c, d * x + e * y + f] for x, y in points]


def _start(side: int, crop: int, random: Random) -> int:
    """Draws where a crop begins. Some lie against an edge, and some hang over the far one as padding does."""
    last = side - crop + random.randrange(MULTIPLE)
    slack = crop // 8  # a start this far beyond an edge is moved to the edge
    start = random.randint(-slack, max(0, side - crop + slack))
    return max(0, min(last, start))


def _cut(image: Pixels, matrix: Array, size: tuple[int, int]) -> Pixels:
    """Cuts a crop out of an image, and pads it with grey."""
    width, height = size
    is_upright = matrix[0, 0] == 1
    if is_upright:
        left, top = (-round(shift) for shift in matrix[:, 2])
        part = image[top : top + height, left : left + width]
        below = height - part.shape[0]
        right = width - part.shape[1]
        return cv2.copyMakeBorder(part, 0, below, 0, right, cv2.BORDER_CONSTANT, value=(GREY,) * 3)
    centres = matrix.copy()  # OpenCV counts from the centre of the first pixel
    centres[:, 2] += matrix[:, :2].sum(1) / 2 - 0.5
    return cv2.warpAffine(image, centres, size, borderValue=(GREY,) * 3)
