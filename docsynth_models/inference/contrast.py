"""Contrast stretching, for pages so pale that a segmenter takes their text for show-through."""

import cv2
import numpy as np

from docsynth.geometry import Pixels

_SIDE = 1000  # pixels at which strokes are measured
_STROKE = np.ones((11, 11), np.uint8)  # wider than a stroke, and narrower than a scan's border
_FAINT = 0.05, 0.4  # how much darker than the paper such a page's strongest strokes are
_DEEP = 0.8  # and how much darker they become
_STRONGEST = 99.8  # a percentile of all pixels


def stretch_contrast(image: Pixels) -> Pixels | None:
    """An RGB page with ink of ordinary depth; None if it has that already, or no ink at all."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    size = [max(1, round(side * _SIDE / max(grey.shape))) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _STROKE)
    depths = ground - small
    depth = float(np.percentile(depths, _STRONGEST))
    paper = float(np.median(ground[depths >= depth]))
    if not _FAINT[0] * paper < depth < _FAINT[1] * paper:
        return None
    tones = paper - (paper - np.arange(256)) * _DEEP * paper / depth
    return cv2.cvtColor(cv2.LUT(grey, tones.clip(0, 255).astype(np.uint8)), cv2.COLOR_GRAY2RGB)
