"""Titles that cannot be a slide's. On a slide that has none, a network may take each label for one."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import median

from docsynth.geometry import Box
from docsynth.labels import PARAGRAPH, TEXT, TITLE
from docsynth.page import Line, Region

_MOST_TITLES = 2  # blocks, as a title and its subtitle may be
_LARGER = 1.15  # times the other lines' height, at which one of many titles stands out


def without_stray_titles(regions: list[Region]) -> list[Region]:
    """The regions. Of many title blocks, those whose type is no larger than the rest become paragraphs."""
    others = [line for region in regions if region.label != TITLE for line in region.lines]
    if not others or sum(region.label == TITLE for region in regions) <= _MOST_TITLES:
        return regions
    least = _LARGER * _height(others)
    return [_as_text(r) if r.label == TITLE and _height(r.lines) < least else r for r in regions]


def _height(lines: Iterable[Line]) -> float:
    return median(Box.around(line.polygon).height for line in lines)


def _as_text(block: Region) -> Region:
    return replace(block, label=PARAGRAPH, lines=[replace(line, label=TEXT) for line in block.lines])
