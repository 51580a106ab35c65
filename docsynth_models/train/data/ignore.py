"""Ignore masks for partial labels. What real labels of print leave in doubt is left out of the loss."""

from dataclasses import replace

import cv2
import numpy as np

from docsynth.formats.common.completing import estimate_x_heights
from docsynth.geometry import Box, Pixels, Polygon
from docsynth.labels import IGNORE, PARAGRAPH, label_of, labels_on
from docsynth.masks import Scheme, fill, with_stand_ins
from docsynth.page import Page, Region

_BACKGROUND = (*labels_on("print"), "noise", "container")  # unless the scheme has a class for them
_WORKING_SIDE = 700  # pixels on the page's long side, at which a picture's ink is found
_HATCHING = 11  # the widest gap between a picture's strokes, in those pixels


def with_ignore_regions(page: Page, image: Pixels, scheme: Scheme) -> Page:
    """A real page as a model of baselines learns it, with an `ignore` region over all that is in doubt."""
    page = with_stand_ins(page, scheme)
    estimate_x_heights(page)
    known = {*scheme.painted_labels("region"), *_BACKGROUND}
    ignored = [line.polygon for line in page.lines if len(line.baseline) < 2]
    regions = []
    for region in page.regions:
        label = label_of(region.label)
        if region.lines:  # whatever a tool calls it, it is a block of text
            regions.append(region if region.label in known else replace(region, label=PARAGRAPH))
        elif label.is_text_block or region.label not in known:
            ignored.append(region.polygon)
        elif label.content == "picture":  # a loose box would teach that bare paper is a picture
            ignored.append(region.polygon)
            regions += [Region(region.label, outline) for outline in _inked_parts(image, region.polygon)]
        else:
            regions.append(region)
    return replace(page, regions=regions + [Region(IGNORE, polygon) for polygon in ignored])


def _inked_parts(image: Pixels, outline: Polygon) -> list[Polygon]:
    """The outlines of the ink inside a region, with its hatching closed."""
    rows, columns = Box.around(outline).window(image.shape[1], image.shape[0])
    if not image[rows, columns].size:
        return []
    corner = (columns.start, rows.start)
    step = max(1, max(image.shape) // _WORKING_SIDE)
    grey = cv2.cvtColor(image[rows, columns][::step, ::step], cv2.COLOR_RGB2GRAY)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    inside = np.zeros_like(ink)
    fill(inside, np.subtract(outline, corner) / step, 1)
    solid = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((_HATCHING, _HATCHING), np.uint8)) * inside
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [((contour[:, 0] + 0.5) * step + corner).tolist() for contour in contours if len(contour) > 2]
