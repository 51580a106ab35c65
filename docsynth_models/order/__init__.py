"""Reading order, left to right, from the regions' shapes alone: head, body, notes, footnotes, foot."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median, mode
from typing import Literal

from docsynth.geometry import Array, Box, Polygon
from docsynth.limits import MAX_ORDERED_REGIONS
from docsynth.page import Line, Page, Region
from docsynth_models.order.deskew import level_boxes
from docsynth_models.order.floats import in_order_round_insets, with_insets
from docsynth_models.order.xy_cut import Unit, bounds, in_order, split

_SMALL = 0.93  # of the body's x-height
_SHORT = 7  # the widest page number or catchword, in line heights
_OVERLAP = 0.5  # in line heights: how far two bands may overlap
_MARGIN = 0.33  # the widest column of marginal notes, against the rest


Orderer = Callable[[Page], Page]
"""A stage that returns the page with its regions, and their lines, in reading order."""


def order_page(page: Page, direction: Literal["ltr", "rtl"] = "ltr") -> Page:
    """A copy of the page with its regions, and the lines in each, in reading order.

    `direction` is the way in which columns are read, unless the page's lines state one.
    """
    stated = [line.direction for line in page.lines if line.direction in ("ltr", "rtl")]
    leftwards = (mode(stated) if stated else direction) == "rtl"
    boxes = _boxes([line.polygon for line in page.lines], page.lines, leftwards)
    regions = []
    for region in page.regions:
        count = len(region.lines)
        regions.append(replace(region, lines=[region.lines[i] for i in _in_rows(boxes[:count])]))
        boxes = boxes[count:]
    return replace(page, regions=reading_order(regions, leftwards))


def _boxes(polygons: list[Polygon], lines: list[Line], leftwards: bool) -> Array:
    boxes = level_boxes(polygons, lines)
    return boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) if leftwards else boxes


def _in_rows(boxes: Array) -> list[int]:
    rows: list[list[int]] = []
    for index in sorted(range(len(boxes)), key=lambda i: boxes[i, 1] + boxes[i, 3]):
        left, top, right, bottom = boxes[index]
        last = boxes[rows[-1][-1]] if rows else None
        if last is not None and (top + bottom) / 2 < last[3] and (left >= last[2] or right <= last[0]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: boxes[i, 0])]


def reading_order(regions: list[Region], leftwards: bool = False) -> list[Region]:
    lines = [line for region in regions for line in region.lines]
    boxes = _boxes([region.polygon for region in regions], lines, leftwards)
    units = [Unit(Box(*box), [region]) for box, region in zip(boxes.tolist(), regions, strict=True)]
    if not lines or len(units) > MAX_ORDERED_REGIONS:
        units.sort(key=lambda unit: unit.box.top)
    else:
        units = _arranged(units, median(map(_height, lines)), page=True)
    return [region for unit in units for region in unit.regions]


def _height(line: Line) -> float:
    return 2 * line.x_height or Box.around(line.polygon).height


def _size(units: list[Unit]) -> float:
    return median([_height(line) for unit in units for region in unit.regions for line in region.lines])


def _arranged(units: list[Unit], em: float, page: bool) -> list[Unit]:
    if len(units) < 2:
        return units
    total = sum(unit.lines for unit in units)
    units = with_insets(
        units, em, lambda inside: _arranged(inside, em, page and sum(u.lines for u in inside) > total / 2)
    )
    if not page:
        return in_order_round_insets(units, em)
    head = _edge(units, em, 0)
    foot = _edge([unit for unit in units if unit not in head], em, -1)
    notes = _marginal_notes([unit for unit in units if unit not in head + foot], em)
    footnotes = _footnotes([unit for unit in units if unit not in notes + head + foot], em)
    body = [unit for unit in units if unit not in notes + head + foot + footnotes]
    # Of two things in the head, the shorter is the page number, which comes first on either side.
    abreast = len(head) == 2 and len(split(head, 1, _OVERLAP * em)) == 1
    head = sorted(head, key=lambda unit: unit.box.width) if abreast else in_order(head, em)
    after = [unit for part in (footnotes, *split(foot, 1, _OVERLAP * em)) for unit in in_order(part, em)]
    return head + in_order_round_insets(body, em) + notes + after


def _marginal_notes(units: list[Unit], em: float) -> list[Unit]:
    """A narrow outer column of smaller type."""
    columns = split([unit for unit in units if unit.lines], 0, 0.6 * em)
    for notes in (columns[0], columns[-1]) if len(columns) > 1 else ():
        rest = [unit for column in columns if column is not notes for unit in column]
        widest = max(bounds(column).width for column in columns)
        narrow = bounds(notes).width < min(_MARGIN * bounds(rest).width, 0.85 * widest)
        if narrow and _size(notes) < _SMALL * _size(rest):
            return sorted(notes, key=lambda unit: unit.box.top)
    return []


def _edge(units: list[Unit], em: float, end: int) -> list[Unit]:
    """The page number and what stands with it, above (`end` 0) or below (-1) all else."""
    edge: list[Unit] = []
    bands = split([unit for unit in units if not unit.is_rule], 1, _OVERLAP * em)
    while len(bands) > 1 and len(edge) < 2 and all(unit.lines == 1 for unit in bands[end]):
        band = bands.pop(end)
        short = min(unit.box.width for unit in band) < _SHORT * em and not _tops_columns(band, units, em)
        if not (short if end else len(band) == 1 or (short and not edge)):
            break
        edge += band
    return edge


def _tops_columns(band: list[Unit], units: list[Unit], em: float) -> bool:
    """Whether these are headings, each centred on a block in a column of its own."""
    centres = [unit.box.centre[0] for unit in units if unit.lines > 1]
    return len(band) > 1 and all(any(abs(u.box.centre[0] - x) < em / 2 for x in centres) for u in band)


def _footnotes(units: list[Unit], em: float) -> list[Unit]:
    """The last bands, as long as their type is smaller than the body's."""
    bands = split([unit for unit in units if unit.lines], 1, 0.4 * em)
    footnotes: list[Unit] = []
    while len(bands) > 1 and not any(unit.inset or _size([unit]) > _SMALL * em for unit in bands[-1]):
        footnotes += bands.pop()
    return footnotes
