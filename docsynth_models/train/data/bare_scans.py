"""Scans without labels, which a run learns from by self-training."""

from dataclasses import dataclass
from pathlib import Path

from docsynth.inputs.finding import find_pages
from docsynth.io.omissions import Omissions
from docsynth.io.pages import LabelledRef, Origin, PageRef, Scan
from docsynth.page import Page
from docsynth.parallel import Threads, count_cores, map_pages

MOST_SCANS = 100
"""Predicting a scan's labels takes as long as several steps, so a larger collection is sampled."""


@dataclass
class BareScan(LabelledRef):
    """A scan with an empty annotation."""

    ref: PageRef
    size: tuple[int, int]

    def __post_init__(self) -> None:
        self.name = self.ref.name

    def __str__(self) -> str:
        return str(self.ref)

    def scan(self, area: float = float("inf"), words: bool = False) -> Scan:
        return self.ref.scan(area, words)

    @property
    def page(self) -> Page:
        return Page(*self.size)

    @property
    def split(self) -> str:
        return ""

    @property
    def origin(self) -> Origin:
        return self.ref.origin

    @property
    def suffix(self) -> str:
        return self.ref.suffix

    @property
    def encoded(self) -> bytes:
        return self.ref.encoded


def bare_scans(path: str | Path, omissions: Omissions) -> list[BareScan]:
    """The readable pages in a folder or a document, or an even sample of them."""
    found = list(find_pages(path, omissions))
    chosen = [found[index] for index in spread(len(found), MOST_SCANS)]
    omissions.count(f"scans beyond an even sample of {MOST_SCANS} passed over", len(found) - len(chosen))
    with Threads(count_cores(None)) as pool:
        return [BareScan(ref, size) for ref, size in map_pages(pool, _size, chosen, len(chosen), omissions)]


def spread(total: int, most: int) -> list[int]:
    """At most so many indices, evenly spaced."""
    count = min(total, most)
    return [number * total // count for number in range(count)]


def _size(ref: PageRef) -> tuple[int, int]:
    return ref.scan(area=1).size
