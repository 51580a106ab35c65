"""The one reader of video files: their packets, and their frames as a player shows them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import av
import cv2
import numpy as np
from av.video.stream import VideoStream

from docsynth.errors import DocsynthError, plural
from docsynth.geometry import Pixels
from docsynth.io.video import clock

Packet: TypeAlias = "av.Packet[Any]"
_CONTAINERS = "mov,matroska,avi,mpegts,flv"  # FFmpeg would also follow a playlist, whatever its suffix
_PLAIN_LUMA = {"yuv420p", "yuvj420p", "yuv422p", "yuvj422p", "yuv444p", "yuvj444p", "nv12"}
_SLACK = 1.0  # seconds by which a whole file may fall short of the duration that it states
_BLOCK_HEADER = 64  # bytes, at most, that Matroska has round a packet
_SAME_TIME = 1e-4


class Posture(NamedTuple):
    """How a player sets a stored frame right."""

    pixel_aspect: float
    transposed: bool
    across: int
    down: int
    """Each is -1 if that axis is then reversed."""

    def upright(self, pixels: Pixels) -> Pixels:
        pixels = cv2.transpose(pixels) if self.transposed else pixels
        return np.ascontiguousarray(pixels[:: self.down, :: self.across])


@dataclass(eq=False)
class Frame:
    """A decoded frame, which is converted only as far as it is asked for."""

    time: float
    stored: av.VideoFrame
    posture: Posture
    _lumas: dict[int, Pixels] = field(default_factory=dict)

    @cached_property
    def pixels(self) -> Pixels:
        """Upright RGB. If its pixels are not square, the coarser side is stretched."""
        pixels: Pixels = self.stored.to_ndarray(format="rgb24")
        if (aspect := self.posture.pixel_aspect) != 1:
            across, down = max(aspect, 1), max(1 / aspect, 1)
            pixels = cv2.resize(pixels, None, fx=across, fy=down, interpolation=cv2.INTER_CUBIC)
        return self.posture.upright(pixels)

    def luma(self, area: int) -> Pixels:
        """Upright grey, of about so many square pixels."""
        if area not in self._lumas:
            stored = self.stored
            stored = stored if stored.format.name in _PLAIN_LUMA else stored.reformat(format="gray")
            plane = np.asarray(stored.planes[0], np.uint8).reshape(stored.height, -1)[:, : stored.width]
            shape = stored.width * self.posture.pixel_aspect / stored.height
            size = round((area * shape) ** 0.5), round((area / shape) ** 0.5)
            self._lumas[area] = self.posture.upright(_scaled(plane, size))
        return self._lumas[area]


def _scaled(grey: Pixels, size: tuple[int, int]) -> Pixels:
    """Halves it while it can, which OpenCV does many times as fast as any other reduction."""
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(grey, size)


class Video:
    """An open video file, with one decoder. Times are seconds on a player's clock."""

    def __init__(self, path: Path, shown: object = None, threads: int = 1) -> None:
        self.path = path
        self.shown = shown or path
        self._file = _opened(path, self.shown)
        try:
            self._stream = self._picture_stream()
        except DocsynthError:
            self._file.close()
            raise
        self._decoder = self._stream.codec_context
        self._decoder.thread_count = threads
        self._decoder.thread_type = "AUTO"
        self._tick = float(self._stream.time_base or 1)
        self._start = (self._file.start_time or 0) / av.time_base
        self._posture: Posture | None = None
        self._is_cut = False
        self.stated_duration = (self._file.duration or 0) / av.time_base
        """0 if the file does not say, as when a browser has recorded it."""
        self.duration = 0.0
        """How far it has been read."""
        self.damaged = 0
        """How many packets could not be decoded."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def _picture_stream(self) -> VideoStream:
        """The largest. A recording of sound may have a cover, which is no video."""
        cover = av.stream.Disposition.attached_pic
        streams = [stream for stream in self._file.streams.video if not stream.disposition & cover]
        if not streams:
            holds = "only sound" if self._file.streams.audio else "nothing to see"
            raise DocsynthError(f"{self.shown} has no video: it holds {holds}")
        known = [stream for stream in streams if stream.codec_context]
        if not known:
            raise DocsynthError(f"{self.shown} has a codec that FFmpeg cannot decode")
        return max(known, key=lambda stream: stream.codec_context.width * stream.codec_context.height)

    def time_of(self, item: "Packet | av.VideoFrame") -> float:
        return (item.pts or 0) * self._tick - self._start

    def packets(self) -> Iterator[Packet]:
        """The picture's packets in the order of decoding, as far as the file goes."""
        position = 0
        try:
            for packet in self._file.demux():
                if packet.is_corrupt or not packet.size:
                    continue
                if packet.pts is None:
                    packet.pts = packet.dts
                end = ((packet.pts or 0) + (packet.duration or 0)) * float(packet.time_base or 0)
                self.duration = max(self.duration, end - self._start)
                position = max(position, (packet.pos or 0) + packet.size)
                if packet.stream_index == self._stream.index:
                    yield packet
        except av.FFmpegError:
            self._is_cut = True
        if self.stated_duration:
            self._is_cut |= self.duration + max(self._start, 0) < self.stated_duration - _SLACK
        else:  # its recorder never finished it, and may have stopped within a packet
            self._is_cut |= (self._file.size or 0) - position > _BLOCK_HEADER

    @property
    def fault(self) -> str:
        """What is wrong with it, once all its packets have been; empty if it is whole."""
        if self._is_cut:
            whole = f" of {clock(self.stated_duration)}" if self.stated_duration > self.duration else ""
            return f"is cut short at {clock(self.duration)}{whole}"
        return f"has {plural(self.damaged, 'damaged frame')}" if self.damaged else ""

    def restart(self) -> None:
        """Makes the decoder ready for any key frame."""
        self._decoder.flush_buffers()

    def decode(self, packet: "Packet | None", needed: bool = True) -> list[Frame]:
        """The frames that are ready after this packet; after None, all that are left.

        A packet that is not `needed` is decoded only if other frames depend on it.
        """
        self._decoder.skip_frame = "DEFAULT" if needed else "NONREF"
        try:
            return [self._frame(stored) for stored in self._decoder.decode(packet)]
        except av.FFmpegError:
            self.damaged += 1
            return []

    def key_frame(self, packet: Packet) -> Frame | None:
        self.restart()
        return next(iter(self.decode(packet) or self.decode(None)), None)

    def frame_at(self, time: float) -> Frame:
        """The frame that has this time."""
        # A file's index may be missing or lead past the frame, and then it is read from further back.
        for lead in (0, 30, time + 30):
            with suppress(av.FFmpegError):
                self._file.seek(round((time - lead + self._start) / self._tick), stream=self._stream)
                frame = next(self._frames_from(time, self.packets()), None)
                if frame and frame.time < time + _SAME_TIME:
                    return frame
        raise DocsynthError(f"cannot read the frame at {clock(time)} of {self.shown}")

    def _frames_from(self, time: float, packets: Iterable[Packet]) -> Iterator[Frame]:
        for packet in packets:
            is_it = abs(self.time_of(packet) - time) < _SAME_TIME
            yield from (frame for frame in self.decode(packet, is_it) if frame.time > time - _SAME_TIME)
        yield from (frame for frame in self.decode(None) if frame.time > time - _SAME_TIME)

    def _frame(self, stored: av.VideoFrame) -> Frame:
        self._posture = self._posture or _posture(stored, float(self._stream.sample_aspect_ratio or 1))
        return Frame(self.time_of(stored), stored, self._posture)


def _opened(path: Path, shown: object) -> av.container.InputContainer:
    options = {"format_whitelist": _CONTAINERS}
    try:
        return av.open(path, container_options=options)
    except FileNotFoundError:
        raise DocsynthError(f"no such file: {shown}") from None
    except PermissionError as error:
        raise DocsynthError(f"cannot read {shown}: {error.strerror}") from None
    except av.FFmpegError:
        with suppress(OSError), path.open("rb") as file:
            if file.read(8).endswith(b"ftyp"):
                raise DocsynthError(f"{shown} is cut short or damaged, and lacks its index") from None
        raise DocsynthError(f"{shown} is not a readable video") from None


def _posture(stored: av.VideoFrame, pixel_aspect: float) -> Posture:
    """From the display matrix, which takes (x, y) to (ax + cy, bx + dy)."""
    matrix = stored.side_data.get("DISPLAYMATRIX")
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
    transposed = abs(b) > abs(a)
    across, down = (c, b) if transposed else (a, d)
    return Posture(pixel_aspect, transposed, -1 if across < 0 else 1, -1 if down < 0 else 1)
