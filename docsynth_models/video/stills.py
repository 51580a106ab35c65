"""The stretches of a video in which the picture stands still, but for whatever keeps moving in it.

Each sample is steadied, and its fine detail is compared cell by cell. A new still begins when enough cells
have come to rest on something new. It may yet show the same slide: `slides` decides that.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Array
from docsynth_models.video.aligning import IDENTITY, Landmarks, relief, warped
from docsynth_models.video.decoding import Frame, Video
from docsynth_models.video.sampling import STEP, Sampler

_AREA = 320 * 180
_CELL = 8  # pixels
_DIFFERENT = 0.2  # of the energy of both cells, in their difference. Half the contrast is still the same
_NOISE = 2.0  # grey levels
_REST = 0.9  # seconds
_FLEETING = 1.6  # seconds; a shorter still may be the middle of a fade, and belongs to the next
_RESTLESS, _HOTTEST = 5, 10  # a cell's heat rises by one with each sample in which it moves, and else falls
_POINTER = 4  # cells that a change must exceed
_MOSTLY = 0.3  # of the cells: if more are restless, a slide could come and go unseen among them
_ASTRAY = 0.1  # of the frame's side: a camera that has moved further shows a new picture
_KEY_FRAME = 1.05  # times as clear as it seems, since encoders spend most on it


@dataclass(eq=False)
class Still:
    """A picture that stays, from the second `start` on."""

    start: float
    frame: Frame
    """Its clearest one."""
    restless: Array
    """The cells that kept moving at some time, as those of a clip or a speaker do."""
    unsettled: Array
    """The cells that are moving in `frame`."""
    clarity: float = -np.inf


def find_stills(video: Video, on_time: Callable[[float], object]) -> Iterator[Still]:
    """Yields each still when it has ended. `on_time` is told how far the video has been read."""
    watch: _Watch | None = None

    def is_expected(frame: Frame) -> bool:
        return watch is not None and watch.expects(frame)

    for time, frame in Sampler(video, is_expected):
        watch = watch or _Watch(time, frame)
        ended = watch.see(time, frame)
        if ended and watch.still and watch.still.start - ended.start < _FLEETING:
            watch.still.start = max(ended.start, watch.still.start - 2 * STEP)
        elif ended:
            yield ended
        on_time(time)
    if watch is None:
        raise DocsynthError(f"{video.shown} has no frame that can be decoded")
    yield watch.still or watch.glimpse


class _Watch:
    """What is known of each cell. The pictures lie as the first frame of the current still does."""

    _latest: Array
    """The detail of the latest sample."""

    def __init__(self, time: float, frame: Frame) -> None:
        self._size = frame.luma(_AREA).shape[::-1]
        self._time = time
        self._anchor(frame)
        self._memory = np.zeros_like(self._latest)  # what the still shows
        cells = _by_cell(self._memory)
        self._known = np.ones_like(cells, bool)  # whether the cell has rested in this still
        self._heat = np.zeros_like(cells)
        self._rests_since = np.full(cells.shape, time)
        self._differs_since = np.full(cells.shape, time)
        self.still: Still | None = None
        self.glimpse = Still(time, frame, ~self._known, ~self._known)
        """Stands for a video that is too short to come to rest."""

    def see(self, time: float, frame: Frame) -> Still | None:
        """Takes in the next sample. If a new still begins, it gives the one that has ended."""
        detail = self._steadied(frame)
        moving = _differ(detail, self._latest)
        differing = _differ(detail, self._memory) & self._known
        cooling = (time - self._time) / STEP
        self._heat = np.clip(self._heat + np.where(_grown(moving), 1, -cooling), 0, _HOTTEST)
        self._rests_since[moving] = time
        self._differs_since[~differing] = np.inf
        self._differs_since[differing & np.isinf(self._differs_since)] = time
        self._latest, self._time = detail, time

        restless = self._heat >= _RESTLESS
        resting = (self._rests_since <= time - _REST) & ~_grown(restless)
        new = _beyond_a_pointer(resting & (self._differs_since <= time - _REST))
        ended = None
        if new.any() or (self._is_astray() and resting.mean() > 1 - _MOSTLY):
            since = np.maximum(self._rests_since, self._differs_since)[new]
            start = float(np.median(since)) if new.any() else time
            ended = self.still
            self.still = Still(
                max(start, ended.start + STEP if ended else 0), frame, restless & moving, moving
            )
            self._begin(frame, resting)
            differing[:] = False
        self._learn(resting & ~self._known)
        self._rate(frame, differing, ~resting)
        if self.still and restless.mean() < 2 * _MOSTLY:
            self.still.restless |= restless & _grown(moving)
        return ended

    def expects(self, frame: Frame) -> bool:
        """Whether both the latest sample and this later frame show the current still."""
        restless = _grown(self._heat >= _RESTLESS)
        if self.still is None or restless.mean() > _MOSTLY:
            return False
        if _beyond_a_pointer(np.isfinite(self._differs_since) & ~restless).any():
            return False
        picture = self._picture(frame)
        motion = self._landmarks.motion(picture)
        detail = warped(
            _detail(picture), self._pose if motion is None else _after(self._base, motion), self._latest
        )
        return not _beyond_a_pointer(_differ(detail, self._latest) & ~restless).any()

    def _picture(self, frame: Frame) -> Array:
        return relief(cv2.resize(frame.luma(_AREA), self._size))  # a recording may change its shape

    def _anchor(self, frame: Frame) -> None:
        picture = self._picture(frame)
        self._landmarks = Landmarks(picture)
        self._base = self._pose = IDENTITY  # the motions to the landmarks' frame, and to the latest
        self._latest = _detail(picture)

    def _begin(self, frame: Frame, resting: Array) -> None:
        self._anchor(frame)
        self._memory = self._latest.copy()
        self._known = resting
        self._differs_since[:] = np.inf

    def _steadied(self, frame: Frame) -> Array:
        picture = self._picture(frame)
        motion = self._landmarks.motion(picture)
        if motion is None:
            self._landmarks, self._base = Landmarks(picture), self._pose
        else:
            self._pose = _after(self._base, motion)
        return warped(_detail(picture), self._pose, self._latest)

    def _is_astray(self) -> bool:
        corners = np.array([(0, 0, 1), (*self._size, 1)]).T
        return bool(np.abs(self._pose @ corners - corners).max() > _ASTRAY * max(self._size))

    def _learn(self, cells: Array) -> None:
        """Remembers what these cells show, which something has hidden so far."""
        if cells.any():
            pixels = cv2.resize(cells.view(np.uint8), self._size, interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(self._latest, pixels, self._memory)
            self._known = self._known | cells

    def _rate(self, frame: Frame, differing: Array, unsettled: Array) -> None:
        """Keeps the frame if it shows the still more sharply, and with less in the way, than any before."""
        if self.still is None:
            return
        strength = np.sqrt(_by_cell(self._latest**2))
        clarity = strength[~unsettled & ~differing].sum() - strength[differing].sum()
        clarity *= _KEY_FRAME if frame.stored.key_frame else 1
        if clarity > self.still.clarity:
            self.still.frame, self.still.clarity, self.still.unsettled = frame, clarity, unsettled | differing


def _after(first: Array, second: Array) -> Array:
    return first if second is IDENTITY else second @ first


def _detail(picture: Array) -> Array:
    """Softened, so that it hardly matters where between two pixels an edge lies."""
    return cv2.GaussianBlur(picture.astype(np.float32) - 128, (3, 3), 0)


def _by_cell(values: Array) -> Array:
    """The mean of each cell."""
    for _ in range(_CELL.bit_length() - 1):
        values = cv2.resize(values, None, fx=0.5, fy=0.5)
    return values


def _differ(detail: Array, other: Array) -> Array:
    excess = (detail - other) ** 2 - _DIFFERENT * (detail**2 + other**2)
    cells = _by_cell(excess) > _NOISE**2
    cells[[0, -1]] = cells[:, [0, -1]] = False  # a shaking camera's rim comes and goes
    return cells


def _grown(cells: Array) -> Array:
    return cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)


def _beyond_a_pointer(cells: Array) -> Array:
    """Those of the cells that lie in patches larger than a pointer."""
    if np.count_nonzero(cells) <= _POINTER:
        return np.zeros_like(cells)
    patches: Array = cv2.connectedComponents(_grown(cells).view(np.uint8))[1]
    is_large = np.bincount(patches[cells], minlength=patches.max() + 1) > _POINTER
    return np.asarray(cells & is_large[patches])
