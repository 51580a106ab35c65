"""Covering the areas without ground truth, for a format in which they would count as background."""

import numpy as np

from docsynth.formats import Format
from docsynth.formats.common.objects import Level, objects
from docsynth.geometry import Pixels
from docsynth.geometry.polygons import one_ring
from docsynth.labels import IGNORE, SLIDE
from docsynth.masks import fill
from docsynth.page import Page

_GREY = 114  # what YOLO pads its images with, and so knows as nothing


def count_ignored(page: Page) -> int:
    """How many areas of the page have no ground truth."""
    return sum(item.label == IGNORE for item in objects(page, "lines"))


def may_cover(format: Format, page: Page, with_image: bool) -> bool:
    """Whether an export in this format paints over them."""
    if format.covers_ignored == "if generated":
        return with_image and bool(page.decision)
    return format.covers_ignored == "always" or (format.covers_ignored == "with images" and with_image)


def covered(image: Pixels, page: Page, level: Level) -> Pixels:
    """A copy of the image in which these areas are flat grey, apart from the labelled objects on them."""
    labelled = objects(page, "regions" if level == "regions" else "lines")
    items = [item for item in labelled if item.label != SLIDE]  # which lies under the areas, and not on them
    mask = np.zeros(image.shape[:2], np.uint8)
    for item in sorted(items, key=lambda item: item.label != IGNORE):
        fill(mask, one_ring(item.polygon, item.holes), int(item.label == IGNORE))
    result = image.copy()
    result[mask.view(bool)] = _GREY
    return result
