"""Lines that run up or down the page, as in adverts and the heads of tables."""

from collections.abc import Iterator

import numpy as np

from docsynth.geometry import Array
from docsynth_models.decode.components import Piece, pieces

_ASPECT = 2.5  # the least height of such a baseline, for its width
_SHORTEST = 5  # times the baseline's thickness
_X_HEIGHT = 0.008  # of the page's height, for schemes that do not paint it


def turned_baselines(
    body: Array, base: Array, threshold: float, thickness: int
) -> Iterator[tuple[Piece, Array, float]]:
    """Each one's pixels, its two ends and its x-height. Without a band to go by, text runs upwards."""
    for piece in pieces(base >= threshold, _SHORTEST * thickness):
        height, width = piece.mask.shape
        if height < max(_SHORTEST * thickness, _ASPECT * width):
            continue
        rows, columns = np.nonzero(piece.mask)
        fit = np.polynomial.Polynomial.fit(rows + piece.top + 0.5, columns + piece.left + 0.5, 1)
        ys = np.linspace(piece.top, piece.top + height - 1, 9).astype(np.intp)
        steps = np.arange(1, len(body) // 10)
        depths = []
        for side in (-1, 1):
            xs = (fit(ys)[:, None] + side * steps).astype(np.intp).clip(0, body.shape[1] - 1)
            depths.append(int(np.append(body[ys[:, None], xs].mean(0) >= threshold, False).argmin()))
        ends = np.array([[fit(y), y] for y in (piece.top + height, piece.top)])
        x_height = max(depths) + 0.5 if max(depths) > thickness else _X_HEIGHT * len(body)
        yield piece, ends[::-1] if depths[1] > max(depths[0], thickness) else ends, x_height
