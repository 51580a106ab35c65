"""Erasing the marks from a sheet of paper, such as a folio number or an owner's note."""

import cv2
import numpy as np

from docsynth.assets.survey import Survey
from docsynth.geometry import Box, Pixels
from docsynth.io.images import on_white

_COARSE = 128  # pixels on each side of the paper's tone
_SOFT_EDGE = 0.003  # of the long side


def erase_marks(pixels: Pixels, found: Survey) -> Pixels:
    """RGB pixels in which each mark is inpainted with the tone round it and the grain of the bare paper."""
    paper = on_white(pixels)
    height, width = paper.shape[:2]
    edge = 1 + round(_SOFT_EDGE * max(width, height))
    marked: Pixels = np.zeros((height, width), np.uint8)
    for outline in found.marks:
        cv2.fillConvexPoly(marked, np.rint(np.multiply(outline, (width, height))).astype(np.int32), (255,))
    marked = cv2.dilate(marked, np.ones((2 * edge + 1, 2 * edge + 1), np.uint8))

    def coarse(image: Pixels) -> Pixels:
        return cv2.resize(image, (_COARSE, _COARSE), interpolation=cv2.INTER_AREA)

    tone = cv2.resize(cv2.inpaint(coarse(paper), coarse(marked), 3, cv2.INPAINT_NS), (width, height))
    bare = Box(0, 0, width, height).part(*found.body.box).window(width, height)
    patch = tone.astype(np.int16)
    if paper[bare].size:
        grain = paper[bare].astype(np.int16) - tone[bare]
        padding = (0, height - grain.shape[0]), (0, width - grain.shape[1]), (0, 0)
        patch += np.pad(grain, padding, "symmetric")
    opacity = cv2.blur(marked, (2 * edge + 1, 2 * edge + 1)) / np.float32(255)
    return cv2.blendLinear(patch.clip(0, 255).astype(np.uint8), paper, opacity, 1 - opacity)
