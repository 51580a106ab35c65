"""Large views, such as a newspaper's. The network sees them band by band, so that it takes no more memory."""

import math
from collections import defaultdict

import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth.memory import give_back_memory
from docsynth_models.decode.targets import as_bytes
from docsynth_models.inference.runtime import Predictor

MOST_AREAS = 1.5
"""A view with more working areas than this is seen in bands."""
_STEP = 32  # pixels; bands begin where the network's coarsest cells do
_CONTEXT = 3 * _STEP  # what a band shows above and below the rows that it is used for
_LEAST_ROWS = 8 * _STEP


def predict_in_bands(predictor: Predictor, view: Pixels, area: int) -> dict[str, Array]:
    """The maps of a view, as bytes, from overlapping bands of about `area` pixels each."""
    height, width, _ = view.shape
    count = math.ceil(height / max(area / width - 2 * _CONTEXT, _LEAST_ROWS))
    rows = math.ceil(height / count / _STEP) * _STEP
    bands = defaultdict(list)
    for top in range(0, height, rows):
        for name, maps in _band(predictor, view, top, rows).items():
            bands[name].append(maps)
    whole = {name: np.concatenate(bands.pop(name), axis=1) for name in list(bands)}
    give_back_memory()  # decoding them takes much
    return whole


def _band(predictor: Predictor, view: Pixels, top: int, rows: int) -> dict[str, Array]:
    """The maps of some rows, which are seen with their context."""
    above = min(top, _CONTEXT)
    maps = {}
    for name, [found] in predictor(view[None, top - above : top + rows + _CONTEXT]).items():
        stride = 2 ** round(math.log2(view.shape[1] / found.shape[2]))
        maps[name] = as_bytes(found)[:, above // stride : (above + rows) // stride]
    return maps
