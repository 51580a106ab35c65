"""Partial labels, completed by a model's own predictions. Or it would unlearn what the pages never label."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import shapely

from docsynth.formats.common.inventory import Inventory, line_labels, region_labels
from docsynth.geometry.polygons import shape_of
from docsynth.labels import IGNORE, PARAGRAPH, TEXT
from docsynth.masks import Scheme
from docsynth.page import Line, Page, Region

_COVERED = 0.5  # the fraction of a line or a block that a prediction covers, if it is to give its label
_Shape = TypeVar("_Shape", Line, Region)


@dataclass(frozen=True, slots=True)
class Unlabelled:
    """The classes of a scheme that a set of pages never labels."""

    regions: frozenset[str]
    lines: frozenset[str]
    """The labels of lines that have a class of their own."""
    all_lines: bool
    """Whether the pages have no line at all."""

    @staticmethod
    def of(inventory: Inventory, scheme: Scheme) -> "Unlabelled":
        regions = region_labels(inventory)
        lines = line_labels(inventory)
        of_regions = scheme.painted_labels("region") | scheme.painted_labels("surroundings")
        of_lines = scheme.painted_labels("core") | scheme.painted_labels("baseline")
        is_text = {PARAGRAPH} if lines else set()  # whatever the tool calls its blocks
        return Unlabelled(
            frozenset(of_regions - regions - is_text - {IGNORE}), frozenset(of_lines - lines), not lines
        )

    def completed(self, page: Page, predicted: Page) -> Page:
        """The page with what was predicted in these classes. Its own lines, and its own roles, stay."""
        kept = [region for region in predicted.regions if region.label in self.regions | {IGNORE}]
        if self.all_lines:
            return replace(page, regions=[*page.regions, *kept, Region("", [], predicted.lines)])
        lines = iter(_relabelled(page.lines, TEXT, [li for li in predicted.lines if li.label in self.lines]))
        own = [
            replace(region, lines=[next(lines) for _ in region.lines])
            for region in _relabelled(page.regions, PARAGRAPH, [region for region in kept if region.lines])
        ]
        return replace(page, regions=own + [replace(region, lines=[]) for region in kept])


def _relabelled(shapes: list[_Shape], generic: str, predicted: list[_Shape]) -> list[_Shape]:
    """The shapes. One with the `generic` label takes that of a prediction which mostly covers it."""
    if not predicted:
        return shapes
    outlines = np.array([shape_of(shape.polygon) for shape in predicted])
    relabelled = []
    for shape in shapes:
        own = shape_of(shape.polygon)
        shared = shapely.area(shapely.intersection(own, outlines))
        takes = shape.label == generic and shared.max() > _COVERED * own.area
        relabelled.append(replace(shape, label=predicted[shared.argmax()].label) if takes else shape)
    return relabelled
