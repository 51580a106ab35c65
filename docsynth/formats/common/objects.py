"""A page as one flat list, for the formats of object detectors."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from docsynth.formats.common.completing import outline_of
from docsynth.geometry import Polygon, upright_box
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
        baseline = self.line.baseline if self.line else []
        box = upright_box(self.polygon)
        if box and _runs_right(baseline):
            return [[x, y] for x, y in box.corners]
        return quadrilateral(self.polygon, baseline)


def _runs_right(baseline: Polygon) -> bool:
    """Whether it is level and runs from left to right, or is unknown."""
    return not baseline or (baseline[0][1] == baseline[-1][1] and baseline[0][0] < baseline[-1][0])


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
            if level == "words" and line.words and all(len(word.polygon) > 2 for word in line.words):
                for word in line.words:
                    yield Object(line.label, word.polygon, word.score, [], word.text, line)
            else:
                holes = region.holes if line.polygon == region.polygon else []
                yield Object(line.label, outline_of(line), line.score, holes, line.text, line)


def classes_of(page: Page, level: Level) -> set[str]:
    """The labels of the page's objects at this level."""
    return {item.label for item in (page.regions if level == "regions" else page.lines)} - {IGNORE}
