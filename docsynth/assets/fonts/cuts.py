"""The ways in which typefounders cut a display face anew: wider, fatter, open, shaded or patterned."""

from typing import Literal, NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Pixels

Finish = Literal["solid", "hollow", "open", "tooled", "shadowed", "inline", "hatched", "pearled"]
"""How a letter is inked. A `hollow` one has an edge of one pixel, at any size."""

# In ems
_EDGE = 0.022
_TOOLING = 0.02
_SHADOW = 0.06
_PATTERN = 0.075


class Cut(NamedTuple):
    """How a face's letters differ from its font's."""

    width: float = 1.0
    weight: float = 0.0
    """What is added to each side of a stroke, in ems."""
    finish: Finish = "solid"


AS_DRAWN = Cut()


def finished(ink: Pixels, finish: Finish, em: float) -> Pixels:
    """A letter of `em` pixels in this finish. Its top left corner stays, and a shadow makes it larger."""
    edge = 1 if finish == "hollow" else max(1, round(_EDGE * em))
    inside = _eroded(ink, edge)
    if finish == "shadowed":
        return _shadowed(ink, inside, max(1, round(_SHADOW * em)))
    if finish == "tooled":  # the lower right of each stroke stays black
        step = max(1, round(_TOOLING * em))
        inside = cv2.min(inside, np.pad(inside, (0, step))[step:, step:])
    elif finish == "inline":
        inside = inside - _eroded(inside, edge)
    elif finish in ("hatched", "pearled"):
        down, across = (np.cos(np.arange(side) * 2 * np.pi / max(3, _PATTERN * em)) for side in ink.shape)
        pattern = down[:, None] + (across if finish == "pearled" else 0 * across)
        inside = np.asarray(inside * np.clip(pattern + 0.3, 0, 1), np.uint8)
    return cv2.subtract(ink, inside)


def _eroded(ink: Pixels, depth: int) -> Pixels:
    kernel = np.ones((3, 3), np.uint8)
    return cv2.erode(ink, kernel, iterations=depth, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))


def _shadowed(ink: Pixels, inside: Pixels, depth: int) -> Pixels:
    """An open letter that stands out from the page, with black sides."""
    block = cv2.dilate(np.pad(ink, (0, depth)), np.eye(depth + 1, dtype=np.uint8), anchor=(depth, depth))
    return cv2.subtract(block, np.pad(inside, (0, depth)))
