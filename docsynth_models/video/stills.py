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
from docsynth_models.video.cells import beyond_a_pointer, by_cell, by_pixel, differ, grown
from docsynth_models.video.decoding import Frame, Video
from docsynth_models.video.sampling import STEP, Sampler
from docsynth_models.video.steadying import Steadier

# Seconds:
_REST, _LONG_REST = 0.9, 3.9  # after which a cell has settled; and one that moves by habit
_FLEETING = 1.6  # a shorter still may be the middle of a fade, and belongs to the next

_RESTLESS, _HOTTEST = 5, 10  # a cell's heat rises by one with each sample in which it moves, and else falls
_HABIT, _HABIT_SAMPLES = 0.25, 30  # a cell moves by habit if it has in this fraction of so many samples
# Fractions of the cells:
_INSET = 0.15  # no more than these move by habit, or else it is the slides that change so often
_MOSTLY = 0.3  # if more are restless, a slide could come and go unseen among them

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
        if ended := watch.see(time, frame):
            yield ended
        on_time(time)
    if watch is None:
        raise DocsynthError(f"{video.shown} has no frame that can be decoded")
    yield watch.still or watch.glimpse


class _Movement:
    """How each cell has moved of late."""

    def __init__(self, time: float, shape: tuple[int, ...]) -> None:
        self._time = time
        self._heat = np.zeros(shape)
        self._habit = np.zeros(shape)
        self.moving = np.zeros(shape, bool)
        self.rests_since = np.full(shape, time)

    def add(self, time: float, moving: Array) -> None:
        self.moving = grown(moving)
        cooling = (time - self._time) / STEP
        self._heat = np.clip(self._heat + np.where(self.moving, 1, -cooling), 0, _HOTTEST)
        self._habit += (self.moving - self._habit) / _HABIT_SAMPLES
        self.rests_since[moving] = self._time = time

    @property
    def restless(self) -> Array:
        """The cells that have been moving for seconds."""
        return self._heat >= _RESTLESS

    @property
    def habitual(self) -> Array:
        """The cells that move again and again, as those of a speaker's inset do."""
        cells = grown(self._habit > _HABIT, 2)
        return cells if cells.mean() < _INSET else np.zeros_like(cells)

    @property
    def settled(self) -> Array:
        rest = np.where(self.habitual, _LONG_REST, _REST)
        return np.asarray((self.rests_since <= self._time - rest) & ~grown(self.restless))


class _Watch:
    """Follows the samples, and remembers what the current still shows."""

    def __init__(self, time: float, frame: Frame) -> None:
        self._steadier = Steadier(frame)
        self._memory = np.zeros_like(self._steadier.latest)
        self._known = np.ones_like(by_cell(self._memory), bool)  # the cells that have settled in this still
        self._differs_since = np.full(self._known.shape, time)
        self._movement = _Movement(time, self._known.shape)
        self.still: Still | None = None
        self.glimpse = Still(time, frame, ~self._known, ~self._known)
        """Stands for a video that is too short to come to rest."""

    def see(self, time: float, frame: Frame) -> Still | None:
        """Takes in the next sample. If a new still begins, it gives the one that has ended."""
        before, detail = self._steadier.latest, self._steadier.follow(frame)
        self._movement.add(time, differ(detail, before))
        differing = differ(detail, self._memory) & self._known
        self._differs_since = np.where(differing, np.minimum(self._differs_since, time), np.inf)
        settled = self._movement.settled
        start = self._start_of_next(time, settled)
        ended = None if start is None else self._begin(start, frame, settled)
        if self.still:
            self._learn(settled & ~self._known)
            self._update(self.still, frame, settled)
        return ended

    def expects(self, frame: Frame) -> bool:
        """Whether both the latest sample and this later frame show the current still."""
        ignored = grown(self._movement.restless) | self._movement.habitual
        if self.still is None or ignored.mean() > _MOSTLY:
            return False
        if beyond_a_pointer(np.isfinite(self._differs_since) & ~ignored).any():
            return False
        return not beyond_a_pointer(
            differ(self._steadier.peek(frame), self._steadier.latest) & ~ignored
        ).any()

    def _start_of_next(self, time: float, settled: Array) -> float | None:
        """When a new still has begun, if one has."""
        new = beyond_a_pointer(settled & (self._differs_since <= time - _REST))
        if new.any():
            return float(np.median(np.maximum(self._movement.rests_since, self._differs_since)[new]))
        return time if self._steadier.is_astray and settled.mean() > 1 - _MOSTLY else None

    def _begin(self, start: float, frame: Frame, settled: Array) -> Still | None:
        ended = self.still
        if ended and start - ended.start < _FLEETING:
            start, ended = max(ended.start, start - 2 * STEP), None
        self.still = Still(start, frame, np.zeros_like(settled), ~settled)
        self._steadier = Steadier(frame, self._steadier.size)
        self._memory = self._steadier.latest.copy()
        self._known = settled
        self._differs_since[:] = np.inf
        return ended

    def _learn(self, cells: Array) -> None:
        """Remembers what these cells show, which something has hidden so far."""
        if cells.any():
            cv2.copyTo(self._steadier.latest, by_pixel(cells, self._memory), self._memory)
            self._known = self._known | cells

    def _update(self, still: Still, frame: Frame, settled: Array) -> None:
        """Keeps the frame if it shows the still more sharply, and with less in the way, than any before."""
        restless = self._movement.restless & self._movement.moving
        if restless.mean() < 2 * _MOSTLY:  # or else the camera is on something else
            still.restless |= restless
        differing = np.isfinite(self._differs_since)
        strength = np.sqrt(by_cell(self._steadier.latest**2))
        clarity = strength[settled & ~differing].sum() - strength[differing].sum()
        clarity *= _KEY_FRAME if frame.stored.key_frame else 1
        if clarity > still.clarity:
            still.frame, still.clarity, still.unsettled = frame, clarity, ~settled | differing
