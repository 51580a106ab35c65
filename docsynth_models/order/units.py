"""What is ordered: regions with their deskewed boxes, on a page that reads from left to right."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from docsynth.deskew import deskewed_boxes
from docsynth.geometry import Box, Polygon
from docsynth.labels import LABELS, PARAGRAPH, TABLE, TEXT, Label, label_of
from docsynth.page import Line, Page, Region

X, Y = 0, 1
"""The axes along which units are split: into columns, and into bands."""
_RULE_SLACK = 5  # times the overlap of text: a rule runs on over the gutter, into the next column's frame
_MOST_TRIMMED = 0.4  # of a unit's extent, at each end, so that a thin one keeps its middle


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A region, or several that are read together."""

    box: Box
    regions: list[Region]
    is_float: bool = False
    """Whether columns run on past it, as they do past a picture or text in a box."""
    is_backwards: bool = False
    """Whether it is vertical text whose lines follow each other against the page's direction."""

    @property
    def label(self) -> Label:
        """That of its first region."""
        return label_of(self.regions[0].label)

    @property
    def has_role(self) -> bool:
        """Whether more is known of it than that it is text."""
        name = self.regions[0].label
        return self.is_float or (name in LABELS and name not in (PARAGRAPH, TEXT))

    @property
    def line_count(self) -> int:
        return sum(len(region.lines) for region in self.regions)

    @property
    def is_rule(self) -> bool:
        return not self.is_float and self.label.content == "rule"


def region_outline(region: Region) -> Polygon:
    """Text is outlined by its lines, since people and networks both draw its regions loosely."""
    points = [point for line in region.lines for point in line.polygon or line.baseline]
    is_text = label_of(region.label).is_text_block and region.label != TABLE
    return (points if is_text else region.polygon) or region.polygon or points or [[0, 0]]


def units_of(page: Page) -> list[Unit]:
    """A unit for each region of an upright page."""
    boxes = deskewed_boxes([*map(region_outline, page.regions)], page.lines).tolist()
    return [Unit(Box(*box), [region]) for box, region in zip(boxes, page.regions, strict=True)]


def bounds(units: Iterable[Unit]) -> Box:
    return Box.union(unit.box for unit in units)


def without(units: list[Unit], others: Iterable[Unit]) -> list[Unit]:
    dropped = set(others)
    return [unit for unit in units if unit not in dropped]


def line_height(units: Iterable[Unit]) -> float:
    """The median height of the lines of some units that have lines."""
    return median(_height(line) for unit in units for region in unit.regions for line in region.lines)


def _height(line: Line) -> float:
    if line.x_height:
        return 2 * line.x_height
    return Box.around(line.polygon).height if line.polygon else 0.0


def split(units: list[Unit], axis: int, overlap: float) -> list[list[Unit]]:
    """Columns (`X`) or bands (`Y`) that overlap by no more than this."""
    spans = []
    for unit in units:
        low, high = unit.box[axis], unit.box[axis + 2]
        slack = _RULE_SLACK if axis == X and unit.is_rule else 1
        trim = min(slack * overlap / 2, _MOST_TRIMMED * (high - low))
        spans.append((low + trim, high - trim, unit))
    parts: list[list[Unit]] = []
    reach = 0.0
    for low, high, unit in sorted(spans, key=lambda span: span[0]):
        if not parts or low > reach:
            parts.append([])
            reach = high
        parts[-1].append(unit)
        reach = max(reach, high)
    return parts
