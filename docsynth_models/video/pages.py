"""What is kept of a video that has been watched, and its slides as pages that are yet to be read."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from docsynth.geometry import Pixels
from docsynth.io.documents import DocumentPage, name_of
from docsynth.io.omissions import Omissions
from docsynth.io.pages import Origin, Scan
from docsynth.page import Page


@dataclass(frozen=True)
class Shown:
    """A slide that a video shows."""

    page: Page
    """It has the `time` at which the slide first appears."""
    moment: float
    """The second of its clearest frame, which the page is of."""


@dataclass(frozen=True, kw_only=True)
class VideoPage(DocumentPage):
    """A slide of a video. Its image is its clearest frame, which has been segmented already."""

    shown: Shown
    duration: float
    """The seconds of the whole video."""

    def __str__(self) -> str:
        return f"slide {self.number} of {self.given}"

    @property
    def lines(self) -> Page:
        return replace(self.shown.page, source=self.source, number=self.number)

    @property
    def size(self) -> tuple[int, int]:
        return self.shown.page.width, self.shown.page.height

    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        pixels = _frame(self.origin, self.given, self.shown.moment)
        return Scan(pixels, self.size, self.source, self.number)


@lru_cache(maxsize=2)  # a page is asked for its image, its text and its overlay in turn
def _frame(origin: Origin, given: str, moment: float) -> Pixels:
    from docsynth_models.video.decoding import Video  # FFmpeg is slow to load

    with Video(Path(origin.document), given) as video:
        return video.frame_at(moment).pixels


@dataclass(frozen=True)
class Talk:
    """The slides of a video."""

    slides: list[Shown]
    duration: float
    """The seconds that could be read."""
    fault: str = ""
    """What is wrong with the file, such as `is cut short at 4:07`."""

    def pages(self, file: Path, folder: str, omissions: Omissions) -> list[VideoPage]:
        """Their names begin with `folder`."""
        if self.fault:
            omissions.skip(f"part of {file}, which {self.fault}")
        omissions.count("videos that show no slide", not self.slides)
        name, path = name_of(file, folder), file.absolute()
        return [
            VideoPage(f"{name}-{number:04d}", path, str(file), number, shown=shown, duration=self.duration)
            for number, shown in enumerate(self.slides, 1)
        ]

    def to_json(self) -> bytes:
        return TypeAdapter(Talk).dump_json(self)

    @staticmethod
    def from_json(text: str) -> "Talk":
        return TypeAdapter(Talk).validate_json(text)
