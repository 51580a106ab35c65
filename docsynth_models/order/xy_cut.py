"""The recursive XY-cut (Nagy and Seth, 1984), with columns tried before bands, as reading order needs.

`em` is the height of a line of the page's text.
"""

from itertools import groupby, pairwise

from docsynth.geometry import Box
from docsynth_models.order.units import Unit, X, Y, bounds, split, without

_OVERLAPS = (0.2, 0.6, 1.5)  # ems by which parts may overlap, tried in turn; a curled page needs more
_COLUMN_OVERLAP = 0.6  # ems by which columns may always overlap
_RAGGED = 2  # ems by which a band that is as wide as the page may fall short of it
_LABEL_WIDTH = 0.6  # of the text that they stand beside
_LABEL_LINES = 3
_HEADLINE_PARTS = 3
_SPARSE = 0.75  # of their strip's height, which they fill at most


def xy_cut(units: list[Unit], em: float) -> list[Unit]:
    """The units in reading order. Vertical rules hold their columns' bands together, and come last."""
    rules = [unit for unit in units if _is_vertical_rule(unit)]
    others = without(units, rules)
    if len(others) < 2:
        return others + rules
    for overlap in _OVERLAPS:
        parts = _parts(others, em, overlap)
        if len(parts) > 1:
            return [unit for part in parts for unit in xy_cut(part, em)] + rules
    return sorted(units, key=lambda unit: (unit.box.top, unit.box.left))


def columns_of(units: list[Unit], em: float, overlap: float = _COLUMN_OVERLAP) -> list[list[Unit]]:
    """The columns that the units stand in, from the left."""
    columns: list[list[Unit]] = []
    for strip in split([unit for unit in units if not _is_vertical_rule(unit)], X, overlap * em):
        if columns and not _are_columns(columns[-1], strip):
            columns[-1] += strip
        else:
            columns.append(strip)
    return columns if len(columns) > 1 else [units]


def _parts(units: list[Unit], em: float, overlap: float) -> list[list[Unit]]:
    """One cut: the columns in reading order or, if there are none, the bands."""
    columns = columns_of(units, em, max(overlap, _COLUMN_OVERLAP))
    if len(columns) > 1:
        if headline := _over_gutter(units, columns):
            return [headline, without(units, headline)]
        return _vertical_text_in_order(_headline_first(columns, em))
    return _rejoined(split(units, Y, overlap * em), em)


def _is_vertical_rule(unit: Unit) -> bool:
    return unit.is_rule and unit.box.height > unit.box.width


def _are_columns(left: list[Unit], right: list[Unit]) -> bool:
    """Whether two strips are read one after the other. A play's speakers and its speeches are not."""
    are_labelled = _are_labels(left, right) or _are_labels(right, left)
    return not are_labelled and any(_stand_abreast(a.box, b.box) for a in left for b in right)


def _stand_abreast(a: Box, b: Box) -> bool:
    return a.top < b.centre[1] < a.bottom or b.top < a.centre[1] < b.bottom


def _are_labels(strip: list[Unit], text: list[Unit]) -> bool:
    """Whether a strip is a few short lines, here and there beside a text."""
    if len(strip) < 2 or not all(0 < unit.line_count <= _LABEL_LINES for unit in strip):
        return False
    if sum(unit.line_count for unit in text) < len(strip):
        return False
    extent = bounds(strip)
    is_sparse = sum(unit.box.height for unit in strip) < _SPARSE * extent.height
    return is_sparse and extent.width < _LABEL_WIDTH * bounds(text).width


def _vertical_text_in_order(columns: list[list[Unit]]) -> list[list[Unit]]:
    """Reverses each run of columns whose lines follow each other against the page's direction."""

    def is_backwards(column: list[Unit]) -> bool:
        texts = [unit for unit in column if unit.line_count]
        return bool(texts) and all(unit.is_backwards for unit in texts)

    ordered: list[list[Unit]] = []
    for backwards, run in groupby(columns, is_backwards):
        alike = list(run)
        ordered += reversed(alike) if backwards else alike
    return ordered


def _over_gutter(units: list[Unit], columns: list[list[Unit]]) -> list[Unit]:
    """The highest units, if they are a headline so short that it hardly reaches the columns beside it."""
    downwards = sorted(units, key=lambda unit: unit.box.top)
    for count, following in enumerate(downwards[1 : _HEADLINE_PARTS + 1], 1):
        headline = downwards[:count]
        x, y = headline[-1].box.centre
        spans = [bounds(rest) for column in columns if (rest := without(column, headline))]
        is_between = any(before.right < x < after.left for before, after in pairwise(spans))
        is_stacked = all(unit.box.left < x < unit.box.right for unit in headline)
        if is_between and is_stacked and y < following.box.top:
            return headline
    return []


def _headline_first(columns: list[list[Unit]], em: float) -> list[list[Unit]]:
    """Moves a centred headline before the columns that it heads, if it is narrower than the middle one."""
    tops = [bounds(column).top for column in columns]
    for index in range(1, len(columns) - 1):
        neighbours_top = min(tops[index - 1], tops[index + 1])
        headline = [unit for unit in columns[index] if unit.box.centre[1] < neighbours_top]
        if headline and _is_centred_over(bounds(headline), bounds(columns[index]), em):
            first = index
            while first and tops[first - 1] > bounds(headline).centre[1]:
                first -= 1
            rest = without(columns[index], headline)
            return [*columns[:first], headline, *columns[first:index], rest, *columns[index + 1 :]]
    return columns


def _is_centred_over(headline: Box, column: Box, em: float) -> bool:
    """A column's own first lines are not, though they may stand higher than those beside them."""
    return min(headline.left - column.left, column.right - headline.right) > em / 2


def _rejoined(bands: list[list[Unit]], em: float) -> list[list[Unit]]:
    """Joins bands that make columns together: paragraphs may happen to end at one height in each."""
    full_width = bounds(unit for band in bands for unit in band).width - _RAGGED * em
    groups: list[list[Unit]] = []
    end = len(bands)
    while end:  # from the foot up, so that headings stay with the columns below them
        start = end - 1
        highest = 0 if groups else 1  # all bands together would be no cut
        if groups and start and _stands_alone(bands[start], bands[start - 1], em):
            highest = start
        for first in range(end - 2, highest - 1, -1):
            together = [unit for band in bands[first:end] for unit in band]
            if len(columns_of(together, em)) > 1:
                start = first
            elif len(split(together, X, 0)) == 1 and bounds(together).width > full_width:
                break  # no band above can open a gutter in this
        groups.append([unit for band in bands[start:end] for unit in band])
        end = start
    return groups[::-1]


def _stands_alone(band: list[Unit], above: list[Unit], em: float) -> bool:
    """Whether it is one line that is set off from the columns above, as a salutation is from a letterhead."""
    texts = [unit for unit in above if unit.line_count]
    is_one_line = [unit.line_count for unit in band] == [1]
    return is_one_line and (not texts or band[0].box.top - bounds(texts).bottom > em / 2)
