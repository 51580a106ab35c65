"""Where a prediction differs from the ground truth, line by line and region by region."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import median
from typing import Literal, NamedTuple

import shapely

from docsynth.comparing.matching import matched_lines
from docsynth.comparing.regions import match_regions, shapes
from docsynth.formats.shapes import resized
from docsynth.geometry import Box
from docsynth.geometry.polygons import area, length
from docsynth.labels import LIST, PARAGRAPH, label_of
from docsynth.masks import Scheme, with_stand_ins
from docsynth.page import Line, Page, Region

Kind = Literal["missed", "extra", "too short", "too long", "wrong label", "wrong text"]
_LEAST_SHARED = 0.8  # of a line's length; DetEval asks as much of its area


class Difference(NamedTuple):
    """One fault of a prediction. What was missed has no `found`, and what is extra has no `true`."""

    kind: Kind
    true: Line | Region | None
    found: Line | Region | None


class Comparison:
    """Compares predictions with true pages, in whatever those label.

    A set that outlines no tables, or no lines, says nothing about the ones that a model finds.

    Args:
        truths: All true pages of the set.
        scheme: The mask scheme that fits them.
    """

    def __init__(self, truths: Iterable[Page], scheme: Scheme) -> None:
        self._scheme = scheme
        of_lines: set[str] = set()
        of_regions: set[str] = set()
        for page in truths:
            of_lines.update(line.label for line in page.lines)
            of_regions.update(region.label for region in with_stand_ins(page, scheme).regions)
        self._has_lines = bool(of_lines)
        if scheme.paints("baseline"):  # in print a region has the role, and on a slide a line
            of_lines.clear()
        if self._has_lines:
            of_regions -= {PARAGRAPH, LIST, *of_lines}
        self._lines_have_roles = len(of_lines) > 1
        labels = map(label_of, sorted(of_regions))
        self._roles = [label.name for label in labels if label.scored and not label.is_separator]

    def differences(self, truth: Page, found: Page) -> list[Difference]:
        """The faults of a prediction at any scale, in the coordinates of the true page."""
        found = resized(found, truth.width, truth.height)
        truth = with_stand_ins(truth, self._scheme)
        differences = list(self._of_lines(truth, found)) if self._has_lines else []
        for role in self._roles:
            match = match_regions(truth, found, role)
            differences += [Difference("missed", region, None) for region in match.missed]
            differences += [Difference("extra", None, region) for region in match.extra]
        return differences

    def _of_lines(self, truth: Page, found: Page) -> Iterator[Difference]:
        true_lines, found_lines = truth.lines, found.lines
        partners = _partners(true_lines, found_lines)
        unlabelled = shapely.union_all(shapes([*filter(_has_unknown_lines, truth.regions)]))

        def counts(line: Line) -> bool:
            return not shapely.contains_xy(unlabelled, *Box.around(line.outline).centre)

        for place, true in enumerate(true_lines):
            if place in partners:
                partner = found_lines[partners[place]]
                yield from (Difference(kind, true, partner) for kind in self._faults(true, partner))
            elif counts(true):
                yield Difference("missed", true, None)
        matched = set(partners.values())
        for place, line in enumerate(found_lines):
            if place not in matched and counts(line):
                yield Difference("extra", None, line)

    def _faults(self, true: Line, found: Line) -> Iterator[Kind]:
        true_box, found_box = Box.around(true.outline), Box.around(found.outline)
        if _reaches_past(true_box, found_box):
            yield "too short"
        if _reaches_past(found_box, true_box):
            yield "too long"
        if self._lines_have_roles and true.label != found.label:
            yield "wrong label"
        if true.text and found.text and plain_text(true) != plain_text(found):
            yield "wrong text"


def plain_text(line: Line) -> str:
    """Its text as it is compared: composed, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", line.text).split())


def _partners(true: list[Line], found: list[Line]) -> dict[int, int]:
    """The place of the found line for the place of each true one that has a match.

    Tools draw outlines so unalike that lines which are left over get a second chance, by their baselines.
    """
    partners = dict(matched_lines(true, found))
    taken = set(partners.values())
    true_left = [place for place, line in enumerate(true) if place not in partners and _has_baseline(line)]
    found_left = [place for place, line in enumerate(found) if place not in taken and _has_baseline(line)]
    outlined = [line for line in true + found if len(line.polygon) > 2 and _has_baseline(line)]
    if true_left and found_left and outlined:
        height = median(area(line.polygon) / length(line.baseline) for line in outlined)
        true_bands = [_as_band(true[place], height) for place in true_left]
        found_bands = [_as_band(found[place], height) for place in found_left]
        partners |= {true_left[a]: found_left[b] for a, b in matched_lines(true_bands, found_bands)}
    return partners


def _has_baseline(line: Line) -> bool:
    return length(line.baseline) > 0


def _as_band(line: Line, height: float) -> Line:
    band = shapely.LineString(line.baseline).buffer(height / 2, cap_style="flat")
    return replace(line, polygon=shapely.get_coordinates(band).tolist())


def _has_unknown_lines(region: Region) -> bool:
    """Whether nothing counts inside it, or it is text whose lines nobody drew."""
    label = label_of(region.label)
    return not label.scored or (label.is_text_block and not region.lines)


def _reaches_past(box: Box, other: Box) -> bool:
    """Whether much of a line's length is beyond the other's ends, and more than a loose outline explains."""
    if box.width >= box.height:
        extent, height = box.width, box.height
        shared = min(box.right, other.right) - max(box.left, other.left)
    else:
        extent, height = box.height, box.width
        shared = min(box.bottom, other.bottom) - max(box.top, other.top)
    return shared < _LEAST_SHARED * extent and extent - shared > height
