"""Pages so pale that a segmenter takes their text for show-through."""

import cv2
import numpy as np

from docsynth.geometry import Pixels

_SIDE = 1000  # pixels at which strokes are measured
_STROKE = np.ones((11, 11), np.uint8)  # wider than a stroke, and narrower than a scan's border
_FAINT = 0.05, 0.4  # how much darker than the paper such a page's strongest strokes are
_DEEP = 0.8


def deepened(grey: Pixels) -> Pixels | None:
    """The page with ink of ordinary depth; None if it has that already, or no ink at all."""
    scale = _SIDE / max(grey.shape)
    small = cv2.resize(
        grey, [max(1, round(scale * side)) for side in grey.shape[::-1]], None, 0, 0, cv2.INTER_AREA
    )
    ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _STROKE)
    depths = ground - small
    depth = float(np.percentile(depths, 99.8))
    paper = float(np.median(ground[depths >= depth]))
    if not _FAINT[0] * paper < depth < _FAINT[1] * paper:
        return None
    tones = paper - (paper - np.arange(256)) * _DEEP * paper / depth
    return cv2.LUT(grey, tones.clip(0, 255).astype(np.uint8))
