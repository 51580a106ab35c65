"""The order of a page's body: it is cut into columns and bands until every piece stands alone."""

from dataclasses import dataclass
from itertools import groupby

from docsynth.geometry import Box
from docsynth.page import Region
from docsynth_models.order.deskew import turn_of

_OVERLAPS = (0.2, 0.6, 1.5)  # in line heights; a curled page needs the larger ones


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A region, or several that are read together, with its box on the levelled page."""

    box: Box
    regions: list[Region]
    inset: bool = False
    """Columns run on past it: a picture, or text in a box."""

    @property
    def lines(self) -> int:
        return sum(len(region.lines) for region in self.regions)

    @property
    def is_rule(self) -> bool:
        return self.regions[0].label == "rule" and not self.inset


def bounds(units: list[Unit]) -> Box:
    return Box.union(unit.box for unit in units)


def split(units: list[Unit], axis: int, overlap: float) -> list[list[Unit]]:
    """Columns (axis 0) or bands (axis 1) that overlap by no more than this."""
    spans = []
    for unit in units:
        low, high = unit.box[axis], unit.box[axis + 2]
        spare = min(overlap / 2, (high - low) * 0.4)
        spans.append((low + spare, high - spare, unit))
    parts: list[list[Unit]] = []
    reach = 0.0
    for low, high, unit in sorted(spans, key=lambda span: span[0]):
        if not parts or low > reach:
            parts.append([])
            reach = high
        parts[-1].append(unit)
        reach = max(reach, high)
    return parts


def columns_of(units: list[Unit], em: float, overlap: float = 0.6) -> list[list[Unit]]:
    """Only what stands side by side makes columns: a short line below an indented one does not."""
    columns = split([unit for unit in units if not _is_upright_rule(unit)], 0, overlap * em)
    boxes = [bounds(column) for column in columns]
    abreast = any(a.top < b.centre[1] < a.bottom for a in boxes for b in boxes if a is not b)
    return columns if abreast else [units]


def in_order(units: list[Unit], em: float) -> list[Unit]:
    """`em` is the height of a line. Upright rules bind their columns together, and come last."""
    rules = [unit for unit in units if _is_upright_rule(unit)]
    if len(units) - len(rules) < 2:
        return sorted(units, key=_is_upright_rule)
    for overlap in _OVERLAPS:
        if len(columns := columns_of(units, em, max(overlap, 0.6))) > 1:
            # The first line of text that runs downwards is on the right.
            runs = groupby(_under_headlines(columns), _runs_downwards)
            parts = [part for downwards, run in runs for part in list(run)[:: -1 if downwards else 1]]
            return [unit for part in parts for unit in in_order(part, em)] + rules
        if len(bands := split([u for u in units if u not in rules], 1, overlap * em)) > 1:
            return [unit for band in _rejoined(bands, em) for unit in in_order(band, em)] + rules
    return sorted(units, key=lambda unit: (unit.box.top, unit.box.left))


def _runs_downwards(units: list[Unit]) -> bool:
    return {turn_of(line) for unit in units for region in unit.regions for line in region.lines} == {1}


def _is_upright_rule(unit: Unit) -> bool:
    return unit.is_rule and unit.box.height > unit.box.width


def _under_headlines(columns: list[list[Unit]]) -> list[list[Unit]]:
    """A centred headline can be narrower than the middle one of the columns that it heads."""
    tops = [bounds(column).top for column in columns]
    for index in range(1, len(columns) - 1):
        start = max(tops[index - 1], tops[index + 1])
        headline = [
            unit for unit in columns[index] if unit.box.centre[1] < min(tops[index - 1], tops[index + 1])
        ]
        rest = [unit for unit in columns[index] if unit not in headline]
        if headline and start - bounds(headline).bottom < 3 * bounds(headline).height:
            first = index
            while first and tops[first - 1] > bounds(headline).centre[1]:
                first -= 1
            return [*columns[:first], headline, *columns[first:index], rest, *columns[index + 1 :]]
    return columns


def _rejoined(bands: list[list[Unit]], em: float) -> list[list[Unit]]:
    """Paragraphs that happen to end at one height in every column do not end the columns."""
    bands = bands[::-1]  # from the foot up, so that headings stay with the columns below them
    groups, start, width = [], 0, Box.union(map(bounds, bands)).width
    while start < len(bands):
        end = start + 1
        for stop in range(start + 2, len(bands) + (start > 0)):
            together = [unit for band in bands[start:stop] for unit in band]
            if len(columns_of(together, em)) > 1:
                end = stop
            elif len(split(together, 0, 0)) == 1 and bounds(together).width > width - 2 * em:
                break
        groups.append([unit for band in bands[start:end] for unit in band])
        start = end
    return groups[::-1]
