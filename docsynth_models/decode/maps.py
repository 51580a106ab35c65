"""The probabilities that baselines are linked, split and scored by."""

from dataclasses import dataclass

import numpy as np

from docsynth.geometry import Array
from docsynth_models.decode.tracing import Fragment

# In x-heights from a baseline:
_BAND_MIDDLE = 0.4
_LINE_TOP = 1.3
_LINE_BOTTOM = 0.5
_NEIGHBOURS = 13  # how far beyond those other lines are counted: about five lines


@dataclass(frozen=True, slots=True)
class Maps:
    """What a page's maps tell about the places that a baseline runs through."""

    body: Array
    """The probability of baseline or x-height band."""
    blocks: Array | None
    """That of any text block, if the scheme paints them."""
    folios: Array | None
    """That of a page number, likewise."""
    separators: Array | None
    """That of a frame or a rule, likewise."""
    body_integral: Array
    """The integral image of the pixels that count as body."""
    has_band: bool

    def along(self, values: Array, fragment: Fragment) -> Array:
        """A map's values through the middle of a fragment's body."""
        lift = _BAND_MIDDLE * fragment.x_height if self.has_band else 0
        return np.asarray(values[np.maximum(fragment.ys - lift, 0).astype(np.intp), fragment.xs])

    def mean_along(self, values: Array, fragment: Fragment) -> float:
        return float(self.along(values, fragment).sum()) / fragment.length

    def neighbouring_text(self, fragment: Fragment) -> Array:
        """How many pixels of other lines lie above and below each of a fragment's points."""
        offsets = np.array([-_NEIGHBOURS - _LINE_TOP, -_LINE_TOP, _LINE_BOTTOM, _NEIGHBOURS + _LINE_BOTTOM])
        ys = fragment.ys + offsets[:, None] * fragment.x_height
        rows = np.minimum(np.maximum(ys, 0), len(self.body)).astype(np.intp)
        sums = self.body_integral[rows, fragment.xs + 1] - self.body_integral[rows, fragment.xs]
        return np.asarray((sums[1] - sums[0]) + (sums[3] - sums[2]))
