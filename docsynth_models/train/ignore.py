"""What people's labels of printed pages leave in doubt. It is ignored, so that it is not learnt wrongly."""

from dataclasses import replace

import cv2
import numpy as np

from docsynth.formats.common.completing import estimate_x_heights
from docsynth.formats.labels import PRINT_REGIONS
from docsynth.geometry import Box, Pixels, Polygon
from docsynth.labels import IGNORE, label_of
from docsynth.masks import Scheme, fill
from docsynth.page import Page, Region

_BACKGROUND = (*PRINT_REGIONS, "noise", "container")  # unless the scheme has a class for them
_WORKING = 700  # pixels on the page's long side, at which a picture's ink is found
_HATCHING = 11  # the widest gap between a picture's strokes, in those pixels


def without_doubts(page: Page, image: Pixels, scheme: Scheme) -> Page:
    if not scheme.paints("baseline"):
        return page
    estimate_x_heights(page)
    known = {*scheme.painted_labels("region"), *_BACKGROUND}
    doubts = [line.polygon for line in page.lines if len(line.baseline) < 2]
    regions = []
    for region in page.regions:
        if region.lines:  # whatever a tool calls it, it is a block of text
            regions.append(region if region.label in known else replace(region, label="paragraph"))
        elif label_of(region.label).is_text_block or region.label not in known:
            doubts.append(region.polygon)
        elif (
            label_of(region.label).content == "picture"
        ):  # a loose box would teach that bare paper is a picture
            doubts.append(region.polygon)
            regions += [Region(region.label, outline) for outline in _inked_parts(image, region.polygon)]
        else:
            regions.append(region)
    return replace(page, regions=regions + [Region(IGNORE, polygon) for polygon in doubts])


def _inked_parts(image: Pixels, outline: Polygon) -> list[Polygon]:
    rows, columns = Box.around(outline).window(image.shape[1], image.shape[0])
    if not image[rows, columns].size:
        return []
    corner, step = (columns.start, rows.start), max(1, max(image.shape) // _WORKING)
    grey = cv2.cvtColor(image[rows, columns][::step, ::step], cv2.COLOR_RGB2GRAY)
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    inside = np.zeros_like(ink)
    fill(inside, np.subtract(outline, corner) / step, 1)
    solid = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((_HATCHING, _HATCHING), np.uint8)) * inside
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [((own[:, 0] + 0.5) * step + corner).tolist() for own in contours if len(own) > 2]
