"""Choosing the scale of a second pass, at which a page's type has the size that the model reads best."""

import math

import numpy as np

from docsynth.io.pages import Scan
from docsynth.page import Page
from docsynth_models.config import Preprocessing

# A zoom is an area, as a multiple of the model's working area.
LARGEST_ZOOM = 6
_SMALLEST_ZOOM = 1 / 9
_UNSEEN_ZOOM = 4.0  # after a first pass that has found no line
_WORTHWHILE = 1.3  # a second pass changes the area by at least this factor
_MOST_ENLARGED = 4  # a pass has at most this many pixels for each of the scan's own
_SMALL_TYPE = 0.15  # the fraction of the text that counts as a page's smaller type


def first_zoom(scan: Scan, preprocessing: Preprocessing) -> float:
    """The zoom of a first pass. A small image, such as a cutting of one word, is enlarged only so far."""
    return min(1, _MOST_ENLARGED * _own_zoom(scan, preprocessing))


def better_zoom(found: Page, scan: Scan, preprocessing: Preprocessing) -> float | None:
    """The zoom for a second pass, given the baselines of the first; None if it would gain little."""
    available = _own_zoom(scan, preprocessing)
    first = first_zoom(scan, preprocessing)
    if not found.lines:  # blank, or set too small to be seen
        return _UNSEEN_ZOOM if available >= _UNSEEN_ZOOM else None
    least, most = preprocessing.x_height
    small, usual = _x_heights(found, first * preprocessing.area)
    zoom = first
    if usual < least:
        wanted = first * least * most / max(usual, 1) ** 2
        zoom = min(wanted, max(min(LARGEST_ZOOM, _MOST_ENLARGED * available), 1))
    elif small > most:  # even the smaller type must be large, or a title page would lose its imprint
        zoom = first * max(least * most / small**2, _SMALLEST_ZOOM)
    return zoom if max(zoom / first, first / zoom) >= _WORTHWHILE else None


def _own_zoom(scan: Scan, preprocessing: Preprocessing) -> float:
    return float(scan.pixels.shape[0] * scan.pixels.shape[1] / preprocessing.area)


def _x_heights(page: Page, area: float) -> tuple[float, float]:
    """The sizes of the page's smaller type and of its usual type, in pixels of an image of this area."""
    lengths = [math.dist(line.baseline[0], line.baseline[-1]) + 1 for line in page.lines]
    sizes = np.array([line.x_height for line in page.lines]) * math.sqrt(area / (page.width * page.height))
    small, usual = np.quantile(sizes, [_SMALL_TYPE, 0.5], weights=lengths, method="inverted_cdf")
    return float(small), float(usual)
