"""Connected components of a thresholded map, and the shapes round them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Polygon
from docsynth.limits import MAX_PIECES

_NEXT, _FIRST_CHILD, _PARENT = 0, 2, 3  # the columns of OpenCV's hierarchy of contours


class TooManyPiecesError(DocsynthError):
    """A page has more lines or regions than any real one."""


def check_count(pieces: int) -> None:
    """Refuses a page with too many pieces, where keeping some would lose the others in silence."""
    if pieces > MAX_PIECES:
        raise TooManyPiecesError(f"the page has {pieces:,} lines or regions; the limit is {MAX_PIECES:,}")


class RotatedBox(NamedTuple):
    centre: Array
    width: float
    height: float
    angle: float
    """In degrees, clockwise and within 45."""


@dataclass(frozen=True, slots=True)
class Component:
    """A connected component, at its place in the map."""

    left: int
    top: int
    mask: Array
    """uint8, 1 on the component, the size of its bounding box."""

    @property
    def window(self) -> tuple[slice, slice]:
        """The map's rows and columns that `mask` covers."""
        height, width = self.mask.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)

    @property
    def area(self) -> int:
        return cv2.countNonZero(self.mask)

    @property
    def solidity(self) -> float:
        """The fraction of its convex hull that it fills."""
        hull = cv2.convexHull(cv2.findNonZero(self.mask))
        return self.area / cv2.countNonZero(cv2.fillConvexPoly(np.zeros_like(self.mask), hull, (1,)))

    def mean(self, values: Array) -> float:
        """The mean of a map over the component."""
        return float(cv2.mean(values[self.window], self.mask)[0])

    def rotated_box(self) -> RotatedBox:
        """The smallest rectangle round the pixels' centres."""
        contours, _ = cv2.findContours(self.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        centre, (width, height), angle = cv2.minAreaRect(np.concatenate(contours))
        turns = round(angle / 90)
        if turns % 2:
            width, height = height, width
        return RotatedBox(
            np.add(centre, (self.left + 0.5, self.top + 0.5)), width, height, angle - 90 * turns
        )


def components(mask: Array, min_box_area: float = 1, left: int = 0, top: int = 0) -> Iterator[Component]:
    """The components of a mask that lies at `left` and `top`, from the largest bounding box down."""
    mask = np.ascontiguousarray(mask).view(np.uint8)
    # Contours are quicker than labelling on sparse maps.
    contours, hierarchy = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return
    links = hierarchy[0]
    outer = np.flatnonzero(links[:, _PARENT] < 0).tolist()
    boxes = {index: cv2.boundingRect(contours[index]) for index in outer}
    box_areas = {index: width * height for index, (_, _, width, height) in boxes.items()}
    large = [index for index in outer if box_areas[index] >= min_box_area]
    check_count(len(large))
    for index in sorted(large, key=lambda index: -box_areas[index]):
        edges = [contours[index]]
        hole = links[index, _FIRST_CHILD]
        while hole >= 0:
            edges.append(contours[hole])
            hole = links[hole, _NEXT]
        x, y, width, height = boxes[index]
        filled = cv2.fillPoly(np.zeros((height, width), np.uint8), edges, (1,), offset=(-x, -y))
        yield Component(left + x, top + y, filled & mask[y : y + height, x : x + width])


def rectangle(centre: Array, width: float, height: float, angle: float) -> Array:
    """The corners of a rotated box, clockwise from the top left."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    return np.asarray(centre + corners @ np.array([[cos, sin], [-sin, cos]]))


def as_polygon(points: Array, shape: tuple[int, ...]) -> Polygon:
    """The points as a Page holds them: rounded, and clipped to a map of this shape."""
    polygon: Polygon = np.minimum(np.maximum(points, 0.0), (shape[1], shape[0])).round(2).tolist()
    return polygon


def as_score(probability: float) -> float:
    """A mean probability as a Page holds it."""
    return round(min(probability, 1), 3)
