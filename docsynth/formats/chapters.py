"""A talk's slides as WebVTT chapters, by which a player jumps to each. They are only written."""

import html
from collections.abc import Iterable
from itertools import groupby
from typing import BinaryIO

from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.outline import UNREAD, outline_of


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    """Each slide is a cue that lasts until the next one appears. Its identifier is the slide's number.

    Of two slides in one frame, the first names the cue.
    """
    pages = [page for _, page in entries]
    slides = [next(shown) for _, shown in groupby(outline_of(pages), lambda slide: slide.time)]
    starts = [slide.time or 0.0 for slide in slides]
    blocks = ["WEBVTT"]
    for slide, start, end in zip(slides, starts, [*starts[1:], options.duration], strict=True):
        words = slide.title.replace(UNREAD, "").split()
        title = html.escape(" ".join(words), quote=False) or f"Slide {slide.number}"
        blocks.append(f"{slide.number}\n{_timestamp(start)} --> {_timestamp(end)}\n{title}")
    file.write("\n".join(f"{block}\n" for block in blocks).encode())


def _timestamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02d}:{minutes % 60:02d}:{milliseconds / 1000:06.3f}"


FORMAT = Format(".vtt", None, dump, per_document=True, holds="text", needs_video=True)
