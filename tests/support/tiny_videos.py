"""Short, small videos of generated slides."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np

import docsynth
from docsynth.geometry import Box
from docsynth.page import Line, Page, Region

WIDTH, HEIGHT = SIZE = 512, 288
TITLES = ["Why we measure", "The first results", "Open questions", "Thanks to all"]
ITEMS = ["Every page needs words", "Quick brown foxes jump", "Nothing is lost here", "Small steps go far"]


@cache
def slide(number, items=3):
    """RGB pixels of a title and the first `items` lines below it."""
    pixels = np.full((HEIGHT, WIDTH, 3), 250, np.uint8)
    cv2.putText(pixels, TITLES[number], (30, 55), cv2.FONT_HERSHEY_DUPLEX, 1.2, (20, 40, 120), 2, cv2.LINE_AA)
    for row in range(items):
        text = ITEMS[(number + row) % len(ITEMS)]
        cv2.putText(
            pixels, text, (50, 115 + 40 * row), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 1, cv2.LINE_AA
        )
    return pixels


@cache
def generated(number):
    settings = {"layout": "content", "content": "list", "language": "english"}
    return cv2.resize(docsynth.Generator(seed=3, size=WIDTH, settings=settings)[number].image, SIZE)


def steadily(picture_at, seconds, rate=4):
    """Frames at a fixed rate, from a function of the time."""
    return [(number / rate, picture_at(number / rate)) for number in range(seconds * rate)]


def write_video(path, frames, codec="libx264", options=None, muxing=None, prepare=None, end=None):
    """Writes (second, pixels) frames. The last one stays until `end`. `prepare` may change the stream."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    quick = {"libx264": {"preset": "superfast"}, "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"}}
    frames = [*frames, (end - 0.25, frames[-1][1])] if end else frames
    with av.open(Path(path).absolute(), "w", options=muxing) as file:
        stream = file.add_stream(codec, 4, quick.get(codec, {}) | (options or {}))
        stream.codec_context.height, stream.codec_context.width = frames[0][1].shape[:2]
        stream.codec_context.time_base = Fraction(1, 1000)
        stream.codec_context.thread_count = 1
        if prepare:
            prepare(stream)
        for second, pixels in frames:
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
            frame.pts, frame.time_base = round(1000 * second), Fraction(1, 1000)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return Path(path)


def write_talk(path, numbers=(0, 1), **options):
    """Slides that stay for four seconds each."""
    frames = steadily(lambda time: slide(numbers[int(time // 4)]), 4 * len(numbers), rate=2)
    return write_video(path, frames, end=4 * len(numbers), **options)


def write_sound(path):
    with av.open(path, "w") as file:
        stream = file.add_stream("aac", 8000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 4096), np.float32), "fltp", "mono")
        frame.sample_rate = 8000
        file.mux([*stream.encode(frame), *stream.encode()])


def inked(pixels):
    """Stands in for a segmenter: each row of small dark marks on a light ground is a line."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    marks = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)) > 50
    _, _, patches, _ = cv2.connectedComponentsWithStats(cv2.dilate(marks.view(np.uint8), np.ones((3, 15))))
    boxes = [Box(x, y, x + w, y + h) for x, y, w, h, _ in patches[1:].tolist() if w > 2 * h]
    outlines = [[list(corner) for corner in box.corners] for box in boxes]
    regions = [Region("text", outline, [Line("text", "", outline)]) for outline in outlines]
    return Page(grey.shape[1], grey.shape[0], regions)
