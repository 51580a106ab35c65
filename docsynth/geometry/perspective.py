"""Homographies, as 3 x 3 matrices."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docsynth.geometry import Array, Box


def homography(size: tuple[int, int], corners: ArrayLike) -> Array:
    """The matrix that takes a picture of this size to these corners, clockwise from its top left."""
    upright = np.array(Box(0, 0, *size).corners, np.float32)
    return cv2.getPerspectiveTransform(upright, np.array(corners, np.float32))


def shifting(across: float, down: float) -> Array:
    return np.array([[1, 0, across], [0, 1, down], [0, 0, 1]])


def scaling(across: float, down: float) -> Array:
    return np.diag([across, down, 1.0])


def between_centres(matrix: Array) -> Array:
    """A matrix as OpenCV's warps take it, which count from the centre of the first pixel."""
    return np.asarray(shifting(-0.5, -0.5) @ matrix @ shifting(0.5, 0.5))


def projected(points: Array, matrix: Array) -> Array:
    """Where the matrix takes these N x 2 points."""
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0])
