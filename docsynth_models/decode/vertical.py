"""Lines that run up or down the page, as in adverts and the heads of tables."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

from docsynth.geometry import Array
from docsynth_models.decode.components import Component, components

_ASPECT = 2.5  # the least height of such a baseline, for its width
_SHORTEST = 5  # times the baseline's thickness
_SAMPLES = 9  # rows in which the band beside it is measured
_FEWEST_BANDS = 10  # a band fits the page's height this many times at least
_X_HEIGHT = 0.008  # of the page's height, for schemes that do not paint it


class VerticalLine(NamedTuple):
    component: Component
    baseline: Array
    """Its two ends, in the order in which the text runs."""
    x_height: float


def vertical_lines(body: Array, base: Array, threshold: float, thickness: int) -> Iterator[VerticalLine]:
    """The tall components of baseline. Text runs upwards, unless its band lies on the right."""
    for component in components(base >= threshold, _SHORTEST * thickness):
        height, width = component.mask.shape
        if height < max(_SHORTEST * thickness, _ASPECT * width):
            continue
        rows, columns = np.nonzero(component.mask)
        x_at = Polynomial.fit(rows + component.top + 0.5, columns + component.left + 0.5, 1)
        top, bottom = component.top, component.top + height
        ys = np.linspace(top, bottom - 1, _SAMPLES).astype(np.intp)
        left, right = (_band_depth(body, x_at(ys), ys, side, threshold) for side in (-1, 1))
        depth = max(left, right)
        x_height = depth + 0.5 if depth > thickness else _X_HEIGHT * len(body)
        runs_downwards = right > max(left, thickness)
        ends = (top, bottom) if runs_downwards else (bottom, top)
        yield VerticalLine(component, np.array([[x_at(y), y] for y in ends]), x_height)


def _band_depth(body: Array, xs: Array, ys: Array, side: int, threshold: float) -> int:
    """How many pixels the body reaches from these points, to the left (-1) or to the right (1)."""
    steps = side * np.arange(1, len(body) // _FEWEST_BANDS)
    columns = (xs[:, None] + steps).astype(np.intp).clip(0, body.shape[1] - 1)
    in_band = body[ys[:, None], columns].mean(0) >= threshold
    return int(np.append(in_band, False).argmin())
