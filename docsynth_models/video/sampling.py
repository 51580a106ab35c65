"""Which frames are decoded: the key frames, and those between two of them only if something changes there."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from statistics import median

from docsynth_models.video.decoding import Frame, Packet, Video

STEP = 0.5
"""The seconds between two samples, where something changes."""
_MOST_BYTES, _MOST_PACKETS = 2**25, 10_000  # of a group that is held; some recorders make only one key frame
_HELD = 0.3  # seconds; a frame that stays longer may be the only one of its slide
_BURST = 4  # a packet may bring a new picture if it has so many times the usual size,
_OF_KEY = 0.25  # and this fraction of its key frame's
_FEW = 20  # packets have no usual size, as each may be a slide
_LOOK_AHEAD = 2.0  # seconds after which the next key frame is compared again
_REPEATS = 8  # samples of one frame, after which all has come to rest
Sample = tuple[float, Frame]
"""A second, and the frame that is shown then."""


@dataclass
class _Group:
    """A group of pictures: the packets from one key frame up to the next."""

    start: float
    packets: list[Packet] = field(default_factory=list)
    size: int = 0
    goes_on: bool = False
    """Whether it is too long to hold, so that the rest follows as a group without a key frame."""

    @property
    def has_key(self) -> bool:
        return self.packets[0].is_keyframe


class Sampler:
    """Gives a video's samples in order. `is_expected` tells whether a later frame would bring nothing new."""

    def __init__(self, video: Video, is_expected: Callable[[Frame], bool]) -> None:
        self._video = video
        self._is_expected = is_expected
        self._last = -math.inf  # the time of the latest sample

    def __iter__(self) -> Iterator[Sample]:
        # Key frames are decoded ahead, which would disturb the decoder of the others.
        with Video(self._video.path, self._video.shown) as keys:
            key = None
            for group, following in pairwise(chain(self._groups(), [None])):
                assert group
                end = following.start if following else self._video.duration
                if key:
                    yield self._taken(key.time, key)
                is_due = following and following.has_key and end - self._last > STEP / 2
                key = keys.key_frame(following.packets[0]) if following and is_due else None
                if end - self._last > 2.1 * STEP or group.goes_on:
                    yield from self._between(group, end, key)
            self._video.damaged += keys.damaged

    def _groups(self) -> Iterator[_Group]:
        group = None
        for packet in self._video.packets():
            if group and (
                packet.is_keyframe or group.size > _MOST_BYTES or len(group.packets) > _MOST_PACKETS
            ):
                group.goes_on = not packet.is_keyframe
                yield group
                group = None
            group = group or _Group(self._video.time_of(packet))
            group.packets.append(packet)
            group.size += packet.size
        if group:
            yield group

    def _between(self, group: _Group, end: float, key: Frame | None) -> Iterator[Sample]:
        """The samples of a group, until the next `key` frame shows that nothing more happens in it."""
        look = self._last_burst(group)
        for time, frame in chain([(self._last, None)], self._shown(group, end)):
            if frame and time - self._last > 0.9 * STEP:
                yield self._taken(time, frame)
            if key and self._last >= look:
                if self._is_expected(key):
                    return
                look = self._last + _LOOK_AHEAD

    def _last_burst(self, group: _Group) -> float:
        """When a picture may come for the last time. It need not stay until the next key frame."""
        first, *others = group.packets
        sizes = [packet.size for packet in others]
        usual = median(sizes) if len(sizes) > _FEW else 0
        least = max(_BURST * usual, _OF_KEY * first.size)
        return max((self._video.time_of(p) for p in others if p.size > least), default=-math.inf)

    def _shown(self, group: _Group, end: float) -> Iterator[Sample]:
        """Each frame, and again at each step while it stays: recorders write none while nothing moves."""
        for frame, following in pairwise(chain(self._decoded(group, end), [None])):
            assert frame
            until = frame.time if group.goes_on else end  # the decoder still holds the frames after the last
            stay = (following.time if following else until) - frame.time
            for repeat in range(min(max(round(stay / STEP), 1), _REPEATS)):
                yield frame.time + repeat * STEP, frame

    def _decoded(self, group: _Group, end: float) -> Iterator[Frame]:
        video = self._video
        times = sorted(map(video.time_of, group.packets))
        held = {time for time, following in pairwise([*times, end]) if following - time > _HELD}
        if group.has_key:
            video.restart()
        for packet in group.packets:
            time = video.time_of(packet)
            if time >= group.start or not group.has_key:  # or else it depends on the group before
                yield from video.decode(packet, time in held)
        if not group.goes_on:
            yield from video.decode(None)

    def _taken(self, time: float, frame: Frame) -> Sample:
        self._last = time
        return time, frame
