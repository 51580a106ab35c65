"""A line as Tesseract reads it best."""

from dataclasses import replace

import cv2
import numpy as np

from docsynth.formats.line_images import LineImage, straighten
from docsynth.geometry import Pixels
from docsynth.page import Line

_SMOOTHING = 0.7  # pixels; grain and ragged edges read as punctuation
_INK = 1  # the percentile of a line's tones that becomes black
_PAPER = 0.1  # tones up to this share of the way from paper to ink become white, and show-through with them


def prepare(grey: Pixels, line: Line, binarise: bool) -> LineImage | None:
    """Cuts a line out, and makes its ink black and its paper white; None if there is nothing to see."""
    if not (cut := straighten(grey, _roomy(line))):
        return None
    tones = cv2.GaussianBlur(cut.pixels.astype(np.float32), (0, 0), _SMOOTHING)
    ink, paper = np.percentile(tones, (_INK, 50))
    if paper - ink < 1:
        return None
    # Each line has its own black and white, so neither a dark border nor a stain elsewhere can erase it.
    pixels = (255 * (tones - ink) / ((1 - _PAPER) * (paper - ink))).clip(0, 255).astype(np.uint8)
    if binarise:
        cv2.threshold(pixels, 0, 255, cv2.THRESH_OTSU, pixels)
    return replace(cut, pixels=pixels)


def _roomy(line: Line) -> Line:
    """The line without its outline if it has a baseline, by which it is then cut out with more room."""
    return replace(line, polygon=[]) if line.baseline and line.x_height else line
