"""Arabesques: leafy spirals packed into a shape and mirrored, as in headpieces and tailpieces."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np
import shapely

from docsynth.colour import Colour
from docsynth.geometry import SHIFT, Array, Box, Pixels, Point, fixed_point

Look = Literal["solid", "outlined", "reversed"]
Form = Literal["band", "pendant", "lozenge", "crest"]
_GRID = 3000  # points at which the free room is tracked while packing
_MOST = 90  # motifs in each half
_SMALLEST = 0.13  # of the largest radius, like the next two
_LEAST_ROSETTE = 0.3  # smaller motifs are mostly leaves
_LEAST_SPIRAL = 0.5
_SMALL_ROSETTE_CHANCE = 0.2
_PACKING = 0.93  # the fraction of a motif's radius that its neighbours keep out of
_LINE_WEIGHT = 0.035  # of a spiral's radius
_LEAF_LENGTH = (0.32, 0.5)
_PETALS = (3, 7)  # the last is not reached
_LEAF = np.array(
    [0, 0.2 + 0.2j, 0.5 + 0.3j, 0.75 + 0.22j, 1 + 0.22j, 0.85 - 0.04j, 0.55 - 0.2j, 0.25 - 0.13j]
)
_STEM_POINTS = 26


@dataclass(frozen=True)
class Scrollwork:
    """An arabesque that fills a form within a box."""

    box: Box
    colour: Colour
    form: Form
    scroll: float
    """The radius of the largest spirals."""
    seed: int
    look: Look = "solid"
    """Reversed is white on black."""
    bordered: bool = False

    @cached_property
    def _circles(self) -> list[tuple[complex, float]]:
        """Centres and radii in the left half, from the box's corner: each the largest that is still free."""
        half = self.box.width / 2
        height = self.box.height
        step = math.sqrt(half * height / _GRID)
        x, y = np.meshgrid(np.arange(step / 2, half, step), np.arange(step / 2, height, step))
        room = np.minimum(np.minimum(x, half - x + step), np.minimum(y, height - y))
        across, down = x / half, y / height
        slant = half * height / math.hypot(half, height)
        if self.form != "band":
            inside_edge = {
                "pendant": across - down**1.3,
                "crest": across + 1.2 * down - 0.7,
                "lozenge": across - np.abs(2 * down - 1) ** 1.5 + 0.1,
            }
            room = np.minimum(room, inside_edge[self.form] * slant)
        points = (x + 1j * y).ravel()
        room = room.ravel()
        rng = np.random.default_rng(self.seed)
        favour = rng.uniform(0.9, 1, len(points))
        circles = list[tuple[complex, float]]()
        for _ in range(_MOST):
            wasted = np.maximum(room - self.scroll, 0)
            best = int(np.argmax(np.minimum(room, self.scroll) * favour - 0.1 * wasted))
            radius = min(float(room[best]), self.scroll)
            if radius < self.scroll * _SMALLEST and circles:
                break
            circles.append((complex(points[best]), max(radius, step / 4)))
            room = np.minimum(room, np.abs(points - points[best]) - _PACKING * radius)
        return circles

    @cached_property
    def _parts(self) -> list[Array]:
        """The stems, leaves and petals of the left half, as polygons of complex numbers."""
        rng = np.random.default_rng(self.seed + 1)
        weight = rng.uniform(0.05, 0.1)
        spirals = _spiral(rng, weight), _spiral(rng, weight)
        rosette = _rosette(rng)
        leaf = [(_LEAF - 0.5) * 2.2]
        parts: list[Array] = []
        for centre, radius in self._circles:
            size = radius / self.scroll
            turn, flip, choice = rng.random(3)
            if size > _LEAST_SPIRAL:
                motif = spirals[int(2 * choice)]
            else:
                motif = rosette if size > _LEAST_ROSETTE or choice < _SMALL_ROSETTE_CHANCE else leaf
            spin = radius * np.exp(2j * np.pi * turn)
            parts += [centre + spin * (part.conj() if flip < 0.5 else part) for part in motif]
        return parts

    def outline(self) -> list[Point]:
        """The outline of its region."""
        if self.form == "band":
            return self.box.corners
        left = np.concatenate(self._parts)
        both = np.concatenate([left, self.box.width - left.conj()]) + complex(*self.box[:2])
        hull = cv2.convexHull(both.astype(np.complex64).view(np.float32).reshape(-1, 2))[:, 0]
        grown = shapely.Polygon(hull).buffer(0.08 * self.scroll, join_style="bevel")
        inside = shapely.clip_by_rect(grown.simplify(0.04 * self.scroll), *self.box)
        return [(x, y) for x, y in shapely.get_coordinates(inside)[:-1].tolist()]

    def coverage(self, width: int, height: int) -> Pixels:
        parts = self._parts
        scale = height / self.box.height
        fixed = fixed_point((np.concatenate(parts) * scale).view(float))
        polygons = np.split(fixed.reshape(-1, 2), np.cumsum([len(part) for part in parts])[:-1])
        left = np.zeros((height, (width + 1) // 2), np.uint8)
        line = max(1, round(self.scroll * scale * _LINE_WEIGHT))
        if self.look == "outlined":
            cv2.polylines(left, polygons, True, (255,), line, cv2.LINE_AA, SHIFT)
        else:  # where two parts overlap, the fill leaves a white line, as a cutter would
            cv2.fillPoly(left, polygons, (255,), cv2.LINE_AA, SHIFT)
        ink = np.hstack([left, left[:, : width // 2][:, ::-1]])
        if self.look == "reversed":
            ink = cv2.bitwise_not(ink)
        if self.bordered:
            cv2.rectangle(ink, (0, 0), (width - 1, height - 1), (255,), 2 * line)
        return ink


def _spiral(rng: np.random.Generator, weight: float) -> list[Array]:
    """A tapering stem that winds into a flower, with leaves along it, in the unit circle."""
    t = np.linspace(0, 1, _STEM_POINTS)
    heading = np.exp(2j * np.pi * rng.uniform(1.3, 1.8) * t)
    radius = 0.97 - 0.72 * t**0.85
    thickness = weight * (0.35 + np.sin(np.pi * t) ** 0.7) * 0.8
    parts = [np.concatenate([(radius + thickness) * heading, ((radius - thickness) * heading)[::-1]])]
    for index in range(1, _STEM_POINTS - 7, 2):
        outward = index > 11 and index % 4 == 1
        lean = 1j * np.exp(1j * rng.uniform(0.5, 0.95) * (-1 if outward else 1))
        parts.append((radius[index] + _LEAF * lean * rng.uniform(*_LEAF_LENGTH)) * heading[index])
    return parts + [0.3 * petal for petal in _rosette(rng)]


def _rosette(rng: np.random.Generator) -> list[Array]:
    petals = int(rng.integers(*_PETALS))
    spread = 2 * np.pi if petals > 3 else 2.4
    root = 0 if petals > 3 else -0.55
    return [
        root + (0.12 + _LEAF * (0.95 - root)) * np.exp(1j * spread * (i - 1) / petals) for i in range(petals)
    ]
