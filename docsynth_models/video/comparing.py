"""Whether a later still shows the same slide as an earlier one.

A build-up only adds ink, and a speaker only covers it. So a slide has changed if its lettering is gone from a
ground that is still to be seen, or if little of it is left at all.
"""

from functools import cached_property

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth_models.video.aligning import IDENTITY, perspective, warped
from docsynth_models.video.views import MARGIN, View

_WINDOW = (15, 7)  # pixels, in which strokes are compared
_INK = 3.0  # grey levels from pixel to pixel
_ALIKE = 0.5  # the correlation of strokes that are the same
_OTHER_GROUND = 24  # grey levels
_BETWEEN_STROKES = (11, 11)  # in so many pixels,
_GLIMPSE = 0.05  # lettering lets this fraction of its ground show
_FOOT = 0.86  # of the frame's height: below lie captions and a player's controls
_SPECK = 20  # pixels
_POINTER = 0.07  # of the slide's side, with the window's reach round it
# Fractions of the ink in question:
_ERASED_LETTERING, _ERASED_TITLE, _ERASED_INK = 0.12, 0.25, 0.3
_LOST = 0.7
_ENOUGH = 0.2  # to judge by


class Overlay:
    """A later view laid over an earlier one, with a mask for each thing that can become of the ink."""

    def __init__(self, earlier: View, later: View, motion: Array, zoom: float = 1.0) -> None:
        self._earlier = earlier
        self.zoom = zoom
        self._before = _softened(earlier.grey, 1 / self.zoom)
        self._after = warped(_softened(later.grey, self.zoom), motion, self._before)
        blank = np.zeros_like(earlier.grey)
        self._seen = warped(np.ones_like(later.grey), motion, blank).view(bool)
        self._calm = warped(later.steady.view(np.uint8), motion, blank).view(bool)
        self._steady = self._calm & earlier.steady

        before, after = _strokes(self._before), _strokes(self._after)
        old, new = _local(before * before), _local(after * after)
        alike = _local(before * after) > _ALIKE * np.sqrt(old * (new + _INK**2 / 4))
        self._ink = (old > _INK**2) & earlier.slide
        self._ink[round(_FOOT * len(blank)) :] = False
        self._lost = self._ink & ~alike & self._seen
        self._gained = (new > _INK**2) & ~alike & self._calm & earlier.slide

    @property
    def adds_ink(self) -> bool:
        return not (self._is_slight(self._gained) or self._is_slight(self._gained & ~self._people()))

    @property
    def hides_lettering(self) -> bool:
        return not self._is_slight(self._lost & self._earlier.lettering)

    @property
    def is_same_slide(self) -> bool:
        lettering = self._ink & self._earlier.lettering
        marks = lettering if lettering.any() else self._ink
        judged = self._steady if _share(self._steady, marks) > _ENOUGH else self._seen
        if _share(judged, marks) < _ENOUGH or _share(self._lost, marks & judged) > _LOST:
            return False
        erased = self._lost & judged & ~self._covered
        title = self._ink & self._earlier.title
        parts = (lettering, _ERASED_LETTERING), (title, _ERASED_TITLE), (self._ink, _ERASED_INK)
        return all(
            _share(erased, part & judged) < most or self._is_slight(erased & part) for part, most in parts
        )

    def _people(self) -> Array:
        """What covers the slide from its lower edge up, and moves somewhere. A new picture does neither."""
        slide = self._earlier.slide
        patches: Array = cv2.connectedComponents((self._covered & slide).view(np.uint8))[1]
        lower_edge = slide & ~np.pad(slide[1:], ((0, 1), (0, 0)))
        people = np.intersect1d(patches[lower_edge], patches[~self._calm & self._seen])
        return np.isin(patches, people[people > 0])

    @cached_property
    def _covered(self) -> Array:
        """Where the ground itself is hidden. The ink that is kept tells how the exposure has changed."""
        kept = self._ink & self._seen & ~self._lost
        gain, offset = _exposure(self._before[kept], self._after[kept])
        ground = _ground(self._before)
        shows = cv2.absdiff(cv2.addWeighted(ground, gain, ground, 0, offset), self._after) < _OTHER_GROUND
        hidden = cv2.blur(shows.astype(np.float32), _BETWEEN_STROKES) < _GLIMPSE
        return cv2.dilate(hidden.view(np.uint8), MARGIN, iterations=2).view(bool)

    def _is_slight(self, part: Array) -> bool:
        """Whether it is no more than a pointer, and some specks, would make."""
        _, _, patches, _ = cv2.connectedComponentsWithStats(part.view(np.uint8))
        patches = patches[1:][patches[1:, cv2.CC_STAT_AREA] > _SPECK]
        side = _POINTER * np.count_nonzero(self._earlier.slide) ** 0.5
        is_narrow = (patches[:, cv2.CC_STAT_WIDTH] < side).all()
        return bool(is_narrow and patches[:, cv2.CC_STAT_AREA].sum() < side**2)


def in_same_shot(earlier: View, later: View) -> Overlay:
    """The overlay, if the camera has at most shaken."""
    motion = earlier.landmarks.motion(later.relief) if earlier.grey.shape == later.grey.shape else None
    return Overlay(earlier, later, IDENTITY if motion is None else motion)


def from_elsewhere(earlier: View, later: View) -> Overlay | None:
    """The overlay, if another camera or the screen itself shows some of the earlier view's lettering."""
    found = perspective(earlier.features, later.features)
    return Overlay(earlier, later, *found) if found else None


def _softened(grey: Pixels, finer: float) -> Pixels:
    """With no more detail than the other view has, if this one is so many times `finer`."""
    return cv2.GaussianBlur(grey, (0, 0), 0.8 * max(finer, 1))


def _strokes(grey: Pixels) -> Array:
    """Upright edges alone, since any two lines of text have the same level ones."""
    return cv2.Sobel(grey, cv2.CV_32F, 1, 0, ksize=1, scale=0.5)


def _local(values: Array) -> Array:
    return cv2.blur(values, _WINDOW)


def _ground(grey: Pixels) -> Pixels:
    """The picture without its lettering, even that of a bold title."""
    return cv2.resize(cv2.medianBlur(np.ascontiguousarray(grey[::4, ::4]), 13), grey.shape[::-1])


def _exposure(before: Pixels, after: Pixels) -> tuple[float, float]:
    """The gain and offset that take the first greys to the second."""
    if not before.size:
        return 1, 0
    gain = after.std() / max(before.std(), 1)
    return float(gain), float(after.mean() - gain * before.mean())


def _share(part: Array, whole: Array) -> float:
    return int(np.count_nonzero(part & whole)) / max(int(np.count_nonzero(whole)), 1)
