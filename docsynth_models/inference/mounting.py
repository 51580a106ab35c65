"""Cuttings, such as the image of one word. A model of pages knows text only with paper round it."""

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth_models.inference.runtime import Predictor

CUTTING_SIDE = 160
"""An image whose short side has fewer pixels is a cutting."""
_MARGIN = 256  # pixels; a multiple of every output's stride


def predict_mounted(predictor: Predictor, cutting: Pixels) -> dict[str, Array]:
    """The maps of a cutting that is seen in the middle of a sheet of its own paper."""
    paper = np.median(cutting, axis=(0, 1)).tolist()
    sheet = cv2.copyMakeBorder(cutting, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=paper)
    maps = {}
    for name, [found] in predictor(sheet[None]).items():
        margin = _MARGIN // round(len(sheet) / found.shape[1])
        maps[name] = np.ascontiguousarray(found[:, margin:-margin, margin:-margin])
    return maps
