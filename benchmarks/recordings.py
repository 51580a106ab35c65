"""Recorded talks that are made up from images of slides, so that the time of each change is known."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from pathlib import Path

import av
import cv2
import numpy as np
from numpy.random import Generator

from docsynth.geometry import Array, Pixels
from docsynth.io.images import on_white, read_pixels

WIDTH, HEIGHT = SIZE = 1280, 720
STYLES = ("screen", "camera", "edited")
_SHORTEST = 3  # seconds of a slide, a step of a build-up, or a shot
_BUILD_UPS, _CLIPS, _FADES = 0.3, 0.15, 0.4  # the fractions of the slides that have one
_RING = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
Shot = Callable[[float], Pixels]
"""What is seen at a second."""


def wander(rng: Generator, period: float) -> Callable[[float], float]:
    """A smooth course between -1 and 1 that does not repeat."""
    speeds, phases = rng.uniform(0.5, 1.7, 3) * math.tau / period, rng.uniform(0, math.tau, 3)
    return lambda time: float(np.sin(speeds * time + phases).mean())


def stop_and_go(rng: Generator, move: float, rest: float) -> Callable[[float], float]:
    """A course between 0 and 1 that takes about `move` seconds to each place, and `rest` seconds there."""
    times = np.cumsum(rng.uniform(0.3, 1.7, (2000, 2)) * (move, rest))
    places = rng.random(2000).repeat(2)
    return lambda time: float(np.interp(time, times, places))


def clutter(rng: Generator, width: int, height: int, things: int) -> Pixels:
    """Stands for a room or a photograph: patches of colour, with things and edges on them."""
    patches = rng.uniform(40, 150, (5, 8, 1)) + rng.uniform(0, 40, (5, 8, 3))
    picture = cv2.resize(patches.astype(np.uint8), (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(things):
        corners = rng.random(2) * (width, height) + rng.normal(0, rng.uniform(4, 50), (4, 2))
        colour = (rng.uniform(0, 190) + rng.uniform(0, 60, 3)).tolist()
        cv2.fillPoly(picture, [cv2.convexHull(corners.astype(np.int32))], colour, cv2.LINE_AA)
    return picture


class Speaker:
    """A figure in a striped shirt, who sways and waves."""

    def __init__(self, rng: Generator) -> None:
        self._shirt = rng.uniform(20, 230, 3)
        self._sway, self._wave = wander(rng, 4), stop_and_go(rng, 0.7, 2)

    def draw(self, picture: Pixels, time: float, x: float, top: float, head: float) -> None:
        """`head` is half the height of the head, whose middle is at `x` and `top`."""
        x += 0.3 * head * self._sway(time)

        def stroke(start: tuple[float, float], end: tuple[float, float], width: float, colour: Array) -> None:
            ends = [(round(x + across * head), round(top + down * head)) for across, down in (start, end)]
            cv2.line(picture, ends[0], ends[1], colour.tolist(), max(1, round(width * head)), cv2.LINE_AA)

        skin, angle = np.array([205, 160, 130]), 2.2 * self._wave(time)
        hand = 1.2 + 3.5 * math.sin(angle), 2 + 3.5 * math.cos(angle)
        stroke((0, 2.4), (0, 14), 2.8, self._shirt)
        stroke((1.2, 2), hand, 0.7, self._shirt)
        stroke(hand, hand, 0.8, skin)
        for row in np.arange(2, 7, 0.6):
            stroke((-1.2, row), (1.2, row), 0.15, self._shirt * 0.6)
        stroke((0, -0.2), (0, 0.3), 1.6, skin)
        for start, end in (
            ((-0.45, -0.1), (-0.2, -0.1)),
            ((0.2, -0.1), (0.45, -0.1)),
            ((-0.2, 0.6), (0.2, 0.6)),
        ):
            stroke(start, end, 0.12, skin * 0.3)


@dataclass(frozen=True)
class Step:
    """A slide, or a stage of its build-up."""

    start: float
    file: Path
    shown: float
    """The fraction of its ink that it shows."""
    fade: float
    clip: tuple[float, float] | None
    """When a clip on it begins and stops playing."""


class Show:
    """The slides in their order, from any one on, each for about `pace` seconds."""

    def __init__(self, files: list[Path], seconds: float, pace: float, rng: Generator) -> None:
        self.steps: list[Step] = []
        self.changes: list[float] = []
        """When each slide appears: the middle of its fade."""
        first, time = rng.integers(len(files)), 0.0
        for file in cycle(files[first:] + files[:first]):
            if time > seconds - _SHORTEST:
                break
            fade = rng.uniform(0.3, 1.5) if time and rng.random() < _FADES else 0
            self.changes.append(time + fade / 2)
            stay = _SHORTEST + rng.gamma(2, (pace - _SHORTEST) / 2)
            extra = rng.choice(["build-up", "clip", ""], p=[_BUILD_UPS, _CLIPS, 1 - _BUILD_UPS - _CLIPS])
            stages = [*sorted(rng.uniform(0.25, 0.8, rng.integers(1, 4))), 1] if extra == "build-up" else [1]
            clip = (time + rng.uniform(0, 3), time + stay + 3) if extra == "clip" else None
            for shown in stages:
                self.steps.append(Step(time, file, shown, fade, clip))
                time += fade + max(stay / len(stages), _SHORTEST) + (5 if clip else 0)
                fade = 0
        self._film = clutter(rng, *SIZE, 500)
        self._pan = wander(rng, 12), wander(rng, 9)

    def __call__(self, time: float) -> Pixels:
        place = bisect_right(self.steps, time, key=lambda step: step.start) - 1
        step = self.steps[place]
        picture = self._picture(step, time)
        if time >= step.start + step.fade:
            return picture
        part = (time - step.start) / step.fade
        return cv2.addWeighted(picture, part, self._picture(self.steps[place - 1], time), 1 - part, 0)

    def _picture(self, step: Step, time: float) -> Pixels:
        picture = _slide(step.file, step.shown).copy()
        if step.clip:
            time = float(np.clip(time, *step.clip))
            time += 100 * (time // 4)  # the clip has cuts of its own
            left, top = (round(200 * (1 + pan(time))) for pan in self._pan)
            picture[330:630, 640:1100] = self._film[top : top + 300, left : left + 460]
        return picture


@lru_cache(maxsize=4)
def _slide(file: Path, shown: float) -> Pixels:
    """The slide between black bars. It is bare below the gap between lines that is nearest to `shown`."""
    pixels = on_white(read_pixels(file))
    if shown < 1:
        ground = cv2.medianBlur(cv2.resize(pixels, (128, 96), interpolation=cv2.INTER_AREA), 31)
        edges = np.count_nonzero(cv2.Canny(pixels, 100, 200), axis=1)
        wanted = np.searchsorted(edges.cumsum(), shown * edges.sum())
        cut = np.argmin(edges + np.abs(np.arange(len(pixels)) - wanted) / 4)
        pixels = np.vstack([pixels[:cut], cv2.resize(ground, pixels.shape[1::-1])[cut:]])
    zoom = min(WIDTH / pixels.shape[1], HEIGHT / pixels.shape[0])
    left, top = (np.array(SIZE) - zoom * np.array(pixels.shape[1::-1])) / 2
    return cv2.warpAffine(pixels, np.array([[zoom, 0, left], [0, zoom, top]]), SIZE, flags=cv2.INTER_CUBIC)


def screen(show: Shot, rng: Generator) -> Shot:
    """As a screen recorder sees the show, with a pointer and the speaker's inset."""
    office, speaker = clutter(rng, 256, 160, 25), Speaker(rng)
    across, down = stop_and_go(rng, 1, 4), stop_and_go(rng, 1, 4)
    top = rng.choice([8, HEIGHT - 168])
    arrow = np.array([(0, 0), (0, 26), (7, 20), (12, 30), (16, 28), (11, 18), (19, 18)])

    def shot(time: float) -> Pixels:
        picture, inset = show(time), office.copy()
        speaker.draw(inset, time, 128, 60, 36)
        picture[top : top + 160, -264:-8] = inset
        pointer = (arrow + np.array([150 + 900 * across(time), 60 + 600 * down(time)])).astype(np.int32)
        cv2.fillPoly(picture, [pointer], (255, 255, 255))
        return cv2.polylines(picture, [pointer], True, (0, 0, 0), 2, cv2.LINE_AA)

    return shot


def camera(show: Shot | None, rng: Generator) -> Shot:
    """As a hand-held camera sees the show in a room, with the speaker in front; or the speaker alone."""
    room, speaker, walk = clutter(rng, *SIZE, 90), Speaker(rng), stop_and_go(rng, 4, 6)
    if show:
        cv2.putText(
            room, "Annual Meeting", (80, 600), cv2.FONT_HERSHEY_DUPLEX, 1.2, (235, 235, 235), 2, cv2.LINE_AA
        )
    size = rng.uniform(0.5, 0.85)
    corners = _RING * size + rng.uniform(0.04, 0.96 - size, 2) * (1, 0.6) + rng.uniform(-0.04, 0.04, (4, 2))
    small = round(WIDTH * size), round(HEIGHT * size)
    keystone = cv2.getPerspectiveTransform(*np.array([_RING * small, corners * SIZE], np.float32))
    contrast, haze = rng.uniform(0.5, 0.8), rng.uniform(25, 50)
    shake = [wander(rng, period) for period in (1.5, 1.5, 2, 25, 25)]
    exposure, grain = wander(rng, 20), rng.integers(0, 9, (HEIGHT + 50, WIDTH, 3), np.uint8)

    def shot(time: float) -> Pixels:
        picture = room.copy()
        if show:
            washed = cv2.convertScaleAbs(cv2.resize(show(time), small), None, contrast, haze)
            cv2.warpPerspective(washed, keystone, SIZE, picture, borderMode=cv2.BORDER_TRANSPARENT)
        speaker.draw(picture, time, WIDTH * walk(time), *((300, 38) if show else (200, 80)))
        right, down, turn, drift, rise = (course(time) for course in shake)
        pose = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), 0.6 * turn, 1.06)
        pose[:, 2] += np.array([8 * right + 20 * drift, 8 * down + 10 * rise])
        picture = cv2.warpAffine(picture, pose, SIZE, borderMode=cv2.BORDER_REPLICATE)
        return cv2.addWeighted(picture, 1 + 0.2 * exposure(time), grain[rng.integers(50) :][:HEIGHT], 1, -4)

    return shot


def edited(show: Show, rng: Generator) -> Shot:
    """Cuts between the screen, the camera and, in the middle of a slide, the speaker alone."""
    views, alone = [screen(show, rng), camera(show, rng)], camera(None, rng)
    cuts = np.cumsum(_SHORTEST + rng.exponential(15, 2000))
    slides = zip(show.changes, show.changes[1:], strict=False)
    away = [(start + _SHORTEST, end - _SHORTEST) for start, end in slides if end - start > 3 * _SHORTEST][::2]

    def shot(time: float) -> Pixels:
        is_away = any(start < time < end for start, end in away)
        return alone(time) if is_away else views[np.searchsorted(cuts, time) % 2](time)

    return shot


def frames(style: str, show: Show, seconds: float, rate: int, rng: Generator) -> Iterator[Pixels]:
    shot = {"screen": screen, "camera": camera, "edited": edited}[style](show, rng)
    return (shot(number / rate) for number in range(round(seconds * rate)))


def record(path: Path, pictures: Iterator[Pixels], rate: int, key_interval: float) -> None:
    """Encodes H.264 with x264's preset `veryfast`, as OBS does."""
    with av.open(path, "w") as file:
        stream = file.add_stream(
            "libx264", rate, {"preset": "veryfast", "g": str(round(key_interval * rate))}
        )
        stream.codec_context.width, stream.codec_context.height = SIZE
        for picture in pictures:
            planes: Pixels = cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        file.mux(stream.encode())
