"""Laying one frame over another, although the camera has shaken, moved or been cut to."""

from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels

IDENTITY = np.eye(3)
_POINTS = 60
_FEWEST = 8  # points that must agree on a motion
_AGREEING = 0.4  # and their fraction of all
_UNMOVED = 0.1  # pixels
_TOLERANCE = 0.7  # pixels, by which a point that agrees may miss
_WINDOW = (11, 11)
_UNTIL = (cv2.TERM_CRITERIA_COUNT + cv2.TERM_CRITERIA_EPS, 10, 0.03)
_FEATURES = 1000
_DISTINCT = 0.8  # a feature's best match is this much closer than the next
_MISMATCH = 2.0  # pixels, by which a match that agrees may miss
_LARGEST_ZOOM = 5


def relief(grey: Pixels) -> Pixels:
    """The picture without its lighting, so that points can be followed while the exposure drifts."""
    return cv2.addWeighted(grey, 1, cv2.blur(grey, (9, 9)), -1, 128)


class Landmarks:
    """Corners all over a picture, to be found again in others of the same shot."""

    def __init__(self, picture: Pixels) -> None:
        self._picture = picture
        corners = cv2.goodFeaturesToTrack(picture, _POINTS, 0.01, picture.size**0.5 / 16)
        self._points = np.empty((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)

    def motion(self, other: Pixels) -> Array | None:
        """The shift, turn and zoom that take this picture's points to the other's; None if most are gone."""
        if len(self._points) < _FEWEST:
            return None
        found, status, _ = cv2.calcOpticalFlowPyrLK(
            self._picture, other, self._points, None, winSize=_WINDOW, criteria=_UNTIL
        )
        seen = status.ravel() > 0
        before, after = self._points[seen], found.reshape(-1, 2)[seen]
        enough = max(_FEWEST, _AGREEING * len(self._points))
        if np.count_nonzero(np.abs(after - before).max(axis=1) < _UNMOVED) >= enough / 2:
            return IDENTITY  # even if more points move together, as those of a clip do
        if len(before) < enough:
            return None
        motion, agreeing = cv2.estimateAffinePartial2D(before, after, None, cv2.RANSAC, _TOLERANCE, 50)
        return np.vstack([motion, IDENTITY[2]]) if motion is not None and agreeing.sum() >= enough else None


def warped(picture: Array, motion: Array, onto: Array) -> Array:
    """The picture as it lay before the motion. Where it does not reach, `onto` shows."""
    if motion is IDENTITY and picture.shape == onto.shape:
        return picture
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, motion, onto.shape[::-1], onto.copy(), flags, cv2.BORDER_TRANSPARENT)


class Features(NamedTuple):
    """SIFT's points of a picture, and what each looks like from any camera."""

    points: Array
    looks: Array

    @staticmethod
    def of(grey: Pixels, mask: Pixels) -> "Features":
        left, top, width, height = cv2.boundingRect(mask)
        if not width:
            return Features(np.empty((0, 2)), np.empty(0))
        part = np.s_[top : top + height, left : left + width]
        stretched = cv2.normalize(grey[part], grey[part].copy(), 0, 255, cv2.NORM_MINMAX)
        found, looks = cv2.SIFT.create(_FEATURES).detectAndCompute(stretched, mask[part])
        return Features(np.array([(point.pt[0] + left, point.pt[1] + top) for point in found]), looks)


def perspective(first: Features, second: Features) -> tuple[Array, float] | None:
    """The homography from one view of a slide to another, and its zoom; None if too little is alike."""
    if min(len(first.points), len(second.points)) < _FEWEST:
        return None
    pairs = cv2.BFMatcher().knnMatch(first.looks, second.looks, 2)
    matches = [best for best, other in pairs if best.distance < _DISTINCT * other.distance]
    if len(matches) < _FEWEST:
        return None
    before = first.points[[match.queryIdx for match in matches]]
    after = second.points[[match.trainIdx for match in matches]]
    homography, agreeing = cv2.findHomography(before, after, cv2.USAC_DEFAULT, _MISMATCH, maxIters=1000)
    if homography is None or agreeing.sum() < _FEWEST:
        return None
    depth = homography[2] @ (*before[agreeing.ravel() > 0].mean(axis=0), 1)
    zoom = float(np.sqrt(abs(np.linalg.det(homography) / depth**3)))
    return (homography, zoom) if 1 / _LARGEST_ZOOM < zoom < _LARGEST_ZOOM else None
