"""A pinhole camera before a wall.

Lengths are in metres from the middle of the slide: x to the right, y down, and z out of the wall.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from docsynth.geometry import Array, Box

NEAR = 0.15
"""The least depth of what can be drawn. The slide's middle has a depth of 1."""


@dataclass(frozen=True, slots=True)
class Lens:
    matrix: Array
    """3 x 4, from metres to pixels."""
    eye: tuple[float, float, float]

    @classmethod
    def looking_from(cls, eye: tuple[float, float, float]) -> Self:
        """It faces the slide's middle, which falls on (0, 0), where a metre takes a pixel."""
        x, y, z = eye
        distance = math.hypot(x, y, z)
        level = math.hypot(x, z)
        forward = np.array(eye) / -distance
        right = np.array([z, 0, -x]) / level
        down = np.array([-x * y / level, level, -z * y / level]) / distance
        return cls(np.column_stack([[right, down, forward / distance], (0, 0, 1)]), eye)

    def then(self, homography: ArrayLike) -> "Lens":
        """The same view, with its image moved."""
        matrix = np.asarray(homography) @ self.matrix
        return Lens(matrix / matrix[2, 3], self.eye)

    def zoomed(self, factor: float, across: float = 0, down: float = 0) -> "Lens":
        return self.then(np.array([[factor, 0, across], [0, factor, down], [0, 0, 1]]))

    def depth(self, points: ArrayLike) -> Array:
        return np.asarray(np.asarray(points) @ self.matrix[2, :3] + 1)

    def project(self, points: ArrayLike) -> Array:
        """The pixels of points whose last axis is x, y and z."""
        seen = np.asarray(points) @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], NEAR))

    def flat(self, points: ArrayLike, z: float = 0) -> Array:
        """The pixels of points that lie this far before the wall, whose last axis is x and y."""
        points = np.asarray(points)
        return self.project(np.concatenate([points, np.full_like(points[..., :1], z, float)], -1))

    def corners(self, box: Box, z: float = 0) -> Array:
        return self.project([(x, y, z) for x, y in box.corners])

    def metre(self, x: float, y: float, z: float = 0) -> float:
        """How many pixels high a metre is at this point."""
        return math.dist(*self.project([(x, y - 0.05, z), (x, y + 0.05, z)]).tolist()) * 10

    def seen_of(self, wall: Box, frame: Box) -> Box:
        """The box round all of the wall that is in the frame."""
        to_wall = np.linalg.inv(self.matrix[:, [0, 1, 3]])
        rays = np.column_stack([frame.corners, np.ones(4)]) @ to_wall.T
        seen = Box.around((rays[:, :2] / np.maximum(rays[:, 2:], 1e-3)).tolist())
        return Box(*map(max, seen[:2], wall[:2]), *map(min, seen[2:], wall[2:]))
