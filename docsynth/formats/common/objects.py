"""A page as one flat list, for the formats of object detectors."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from docsynth.geometry import Polygon
from docsynth.geometry.polygons import quadrilateral
from docsynth.labels import IGNORE
from docsynth.page import Line, Page

Level = Literal["regions", "lines", "words"]


class Object(NamedTuple):
    """A region, a line or a word."""

    label: str
    polygon: Polygon
    score: float
    holes: list[Polygon]
    text: str = ""
    line: Line | None = None
    """The line that it is, or that it is a word of."""

    @property
    def quadrilateral(self) -> Polygon:
        """The tightest rectangle round it, clockwise from the top left as its text reads."""
        return quadrilateral(self.polygon, self.line.baseline if self.line else [])


def objects(page: Page, level: Level) -> Iterator[Object]:
    """The outlined objects of this level, and the `ignore` regions. A word has its line's label."""
    return (item for item in _all(page, level) if len(item.polygon) > 2)


def _all(page: Page, level: Level) -> Iterator[Object]:
    for region in page.regions:
        if level == "regions" or region.label == IGNORE:
            yield Object(region.label, region.polygon, region.score, region.holes)
        if level == "regions":
            continue
        for line in region.lines:
            # A line stands in for words that have no outlines, so that no text is left as background.
            outlined = line.words and all(len(word.polygon) > 2 for word in line.words)
            if level == "words" and outlined:
                yield from (Object(line.label, w.polygon, w.score, [], w.text, line) for w in line.words)
            else:
                holes = region.holes if line.polygon == region.polygon else []
                yield Object(line.label, line.polygon, line.score, holes, line.text, line)


def classes_of(page: Page, level: Level) -> set[str]:
    """The labels of the page's objects at this level."""
    return {item.label for item in (page.regions if level == "regions" else page.lines)} - {IGNORE}
