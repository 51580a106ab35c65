"""Connected pieces of a thresholded map."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array, Polygon
from docsynth.limits import MAX_PIECES


@dataclass(frozen=True, slots=True)
class Piece:
    left: int
    top: int
    mask: Array
    """uint8, 1 on the piece, the size of its bounding box."""

    @property
    def window(self) -> tuple[slice, slice]:
        height, width = self.mask.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)

    def mean(self, values: Array) -> float:
        return float(cv2.mean(values[self.window], self.mask)[0])

    def rotated_box(self) -> tuple[Array, float, float, float]:
        """The least rectangle round the pixels' centres: centre, width, height, and an angle within 45°."""
        outlines, _ = cv2.findContours(self.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        centre, (width, height), angle = cv2.minAreaRect(np.concatenate(outlines))
        turns = round(angle / 90)
        width, height = (height, width) if turns % 2 else (width, height)
        return np.add(centre, (self.left + 0.5, self.top + 0.5)), width, height, angle - 90 * turns


def pieces(mask: Array, least_box: float = 1, left: int = 0, top: int = 0) -> Iterator[Piece]:
    """The pieces whose bounding boxes have this area. Contours are quicker than labels on sparse maps."""
    mask = np.ascontiguousarray(mask).view(np.uint8)
    outlines, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return
    outer = [int(index) for index in np.flatnonzero(links[0, :, 3] < 0)]
    boxes = [(cv2.boundingRect(outlines[index]), index) for index in outer]
    for (x, y, width, height), index in sorted(boxes, key=lambda b: -b[0][2] * b[0][3])[:MAX_PIECES]:
        if width * height < least_box:
            return
        own, hole = [outlines[index]], links[0, index, 2]
        while hole >= 0:
            own.append(outlines[hole])
            hole = links[0, hole, 0]
        filled = cv2.fillPoly(np.zeros((height, width), np.uint8), own, (1,), offset=(-x, -y))
        yield Piece(left + x, top + y, filled & mask[y : y + height, x : x + width])


def rectangle(centre: Array, width: float, height: float, angle: float) -> Array:
    """Corners, clockwise from the top left."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    return np.asarray(centre + corners @ np.array([[cos, sin], [-sin, cos]]))


def on_page(points: Array, shape: tuple[int, ...]) -> Polygon:
    polygon: Polygon = np.minimum(np.maximum(points, 0.0), (shape[1], shape[0])).round(2).tolist()
    return polygon
