"""How a page lies in its scan, and the view of it that a model reads: upright, and dark on light."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docsynth.formats.shapes import on_page
from docsynth.geometry import Array, Pixels, Polygon
from docsynth.page import Page

_QUARTER_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_POLARITY_SIDE = 800  # pixels at which strokes are judged
_SURROUNDINGS = 13, 13  # pixels there


@dataclass(frozen=True, slots=True)
class Pose:
    """What is done to a scan before a model sees it."""

    negative: bool = False
    """Whether it is inverted."""
    degrees: float = 0
    """By how much it is turned clockwise."""
    zoom: float = 1.0
    """Its area, as a multiple of the model's working area."""

    def turned(self, degrees: float) -> "Pose":
        """The same, turned further."""
        return replace(self, degrees=round((self.degrees + degrees) % 360, 2))

    def upright_size(self, size: tuple[int, int]) -> tuple[int, int]:
        """The width and height that hold an image of this size once it is turned."""
        width, height = np.abs(self._rotation) @ size
        return max(1, round(width)), max(1, round(height))

    def view(self, image: Pixels) -> Pixels:
        """The image inverted and turned. New corners continue its edges."""
        if self.negative:
            image = ~image
        if self.degrees in _QUARTER_TURNS:
            return cv2.rotate(image, _QUARTER_TURNS[int(self.degrees)])
        if not self.degrees:
            return image
        size = image.shape[1], image.shape[0]
        upright = self.upright_size(size)
        # OpenCV counts from the centre of the first pixel.
        shift = np.subtract(upright, 1) / 2 - self._rotation @ np.subtract(size, 1) / 2
        edge = np.median(np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]]), axis=0)
        matrix = np.c_[self._rotation, shift]
        return cv2.warpAffine(image, matrix, upright, flags=cv2.INTER_CUBIC, borderValue=edge.tolist())

    def in_scan(self, page: Page, size: tuple[int, int]) -> Page:
        """A page that was found in the view, in the coordinates of the scan, which has this size."""
        if not self.degrees:
            return page
        scan = Page(*size)
        rotation = self._rotation
        shift = np.divide(size, 2) - np.divide((page.width, page.height), 2) @ rotation

        def move(points: Polygon) -> Polygon:
            return on_page((points @ rotation + shift).round(2).tolist(), scan) if points else []

        return replace(page.moved(move, size, 1), orientation=self.degrees)

    @property
    def _rotation(self) -> Array:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return np.array([[cos, -sin], [sin, cos]])


def may_be_negative(image: Pixels) -> bool:
    """Whether an RGB page's fine detail is lighter than its surroundings more often than darker."""
    step = max(1, max(image.shape) // _POLARITY_SIDE)
    grey = np.ascontiguousarray(image[::step, ::step, 1], np.float32)
    detail = grey - cv2.blur(grey, _SURROUNDINGS)
    return bool((detail * detail * detail).sum() > 0)


def skew_of(page: Page) -> float:
    """The degrees by which most of a page's baselines fall to the right."""
    runs = np.array([np.subtract(line.baseline[-1], line.baseline[0]) for line in page.lines]).reshape(-1, 2)
    runs = runs[runs[:, 0] > np.abs(runs[:, 1])]
    if not len(runs):
        return 0.0
    angles = np.degrees(np.arctan2(runs[:, 1], runs[:, 0]))
    return float(np.quantile(angles, 0.5, weights=runs[:, 0], method="inverted_cdf"))
