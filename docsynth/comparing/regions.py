"""Matching found regions to true ones.

People outline regions loosely and divide them freely, so they are not matched one to one.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from docsynth.geometry import Array
from docsynth.geometry.polygons import mitred, shape_of
from docsynth.labels import IGNORE
from docsynth.page import Page, Region

_SLACK = 0.005  # of the page's longer side, by which true regions are grown
_LEAST_ON = 0.5  # of a found region, which must lie on true ones of its label


class RegionMatch(NamedTuple):
    """The regions of one label that count on a true and on a found page."""

    true: list[Region]
    found: list[Region]
    missed: list[Region]
    """The true ones that no rightly found one touches."""
    extra: list[Region]
    """The found ones that lie mostly off the true ones."""


def match_regions(truth: Page, found: Page, label: str) -> RegionMatch:
    """Compares two pages of one size. What is found where there is no ground truth does not count."""
    true = _labelled(truth, label)
    predicted = _labelled(found, label)
    is_ignored = _lie_on(predicted, shapely.union_all(shapes(_labelled(truth, IGNORE))))
    predicted = list(compress(predicted, ~is_ignored))
    grown = [mitred(shape, _SLACK * max(truth.width, truth.height)) for shape in shapes(true)]
    is_right = _lie_on(predicted, shapely.union_all(grown))
    is_hit = shapely.intersects(np.array(grown, object), shapely.union_all(shapes(predicted)[is_right]))
    return RegionMatch(true, predicted, list(compress(true, ~is_hit)), list(compress(predicted, ~is_right)))


def shapes(regions: list[Region]) -> Array:
    """The filled outline of each region."""
    return np.array([shape_of(region.polygon) for region in regions], object)


def _labelled(page: Page, label: str) -> list[Region]:
    return [region for region in page.regions if region.label == label and shape_of(region.polygon).area]


def _lie_on(regions: list[Region], ground: shapely.Geometry) -> Array:
    filled = shapes(regions)
    return np.asarray(shapely.area(shapely.intersection(filled, ground)) >= _LEAST_ON * shapely.area(filled))
