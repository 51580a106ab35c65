"""The fine detail of frames, as a camera that had not shaken would have seen it."""

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth_models.video.aligning import IDENTITY, Landmarks, relief, warped
from docsynth_models.video.cells import detail_of
from docsynth_models.video.decoding import Frame

_AREA = 320 * 180
_ASTRAY = 0.1  # of the frame's longer side


class Steadier:
    """Lays later frames over the one that it is made with."""

    def __init__(self, first: Frame, size: tuple[int, ...] | None = None) -> None:
        self.size = size or first.luma(_AREA).shape[::-1]
        picture = self._picture(first)
        self._landmarks = Landmarks(picture)
        self._to_landmarks = self._to_latest = IDENTITY  # the motions from the first frame
        self.latest = detail_of(picture)

    def follow(self, frame: Frame) -> Array:
        """The detail of the next frame, which becomes the `latest`."""
        picture = self._picture(frame)
        motion = self._motion_to(picture)
        if motion is None:  # after a cut or a new slide, the camera is taken to be where it was
            self._landmarks, self._to_landmarks = Landmarks(picture), self._to_latest
        else:
            self._to_latest = motion
        self.latest = warped(detail_of(picture), self._to_latest, self.latest)
        return self.latest

    def peek(self, frame: Frame) -> Array:
        """The detail of a frame that is yet to come."""
        picture = self._picture(frame)
        motion = self._motion_to(picture)
        return warped(detail_of(picture), self._to_latest if motion is None else motion, self.latest)

    @property
    def is_astray(self) -> bool:
        """Whether the camera has moved so far that much of what it sees is new."""
        corners = np.array([(0, 0, 1), (*self.size, 1)]).T
        return bool(np.abs(self._to_latest @ corners - corners).max() > _ASTRAY * max(self.size))

    def _picture(self, frame: Frame) -> Pixels:
        return relief(cv2.resize(frame.luma(_AREA), self.size))  # a recording may change its shape

    def _motion_to(self, picture: Pixels) -> Array | None:
        motion = self._landmarks.motion(picture)
        if motion is None:
            return None
        return self._to_landmarks if motion is IDENTITY else motion @ self._to_landmarks
