"""A page as one flat list, for the formats of object detectors."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from docsynth.geometry import Polygon
from docsynth.labels import IGNORE
from docsynth.page import Line, Page

Level = Literal["regions", "lines", "words"]


class Object(NamedTuple):
    label: str
    polygon: Polygon
    score: float
    holes: list[Polygon]
    text: str = ""
    line: Line | None = None
    """The line that it is, or that it is a word of."""

    @property
    def baseline(self) -> Polygon:
        return self.line.baseline if self.line else []


def objects(page: Page, level: Level) -> Iterator[Object]:
    """Regions without ground truth occur at every level. A word has its line's label."""
    return (item for item in _all(page, level) if len(item.polygon) > 2)


def _all(page: Page, level: Level) -> Iterator[Object]:
    for region in page.regions:
        if level == "regions" or region.label == IGNORE:
            yield Object(region.label, region.polygon, region.score, region.holes)
        for line in region.lines if level != "regions" else ():
            # A line stands in for words that have no outlines, so that no text is left as background.
            by_words = level == "words" and line.words and all(len(w.polygon) > 2 for w in line.words)
            for part in line.words if by_words else [line]:
                yield Object(line.label, part.polygon, part.score, [], part.text, line)


def classes_of(page: Page, level: Level) -> set[str]:
    return {item.label for item in (page.regions if level == "regions" else page.lines)} - {IGNORE}
