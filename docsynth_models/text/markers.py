"""Where list items begin. A segmenter labels an item's lines alike, but only the first has a marker."""

from dataclasses import replace

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.geometry.polygons import corners
from docsynth.page import Line, Page

_REACH = 3.0  # in line heights: how far before its line a marker may start
_ROOM = 0.7  # likewise, above and below the line's middle
_CONTRAST = 0.3  # of the text's own


def with_markers(page: Page, grey: Pixels) -> Page:
    """Adds the markers that are drawn, not set as text. The image may be of another size."""
    scale = np.divide(grey.shape[::-1], (page.width, page.height))
    boxes = [Box.around(line.polygon) for line in page.lines if line.polygon]

    def marked(line: Line) -> Line:
        if line.label != "bullet" or line.marker or not line.polygon:
            return line
        if not (found := find_marker(grey, np.multiply(line.polygon, scale).tolist())):
            return line
        marker = np.divide(found, scale).round(2).tolist()
        middle = Box.centred(*Box.around(marker).centre, 0, 0)
        return line if any(box.overlaps(middle) for box in boxes) else replace(line, marker=marker)

    return replace(page, regions=[replace(r, lines=[*map(marked, r.lines)]) for r in page.regions])


def find_marker(grey: Pixels, outline: Polygon) -> Polygon:
    """The box of the nearest mark that stands free before a line; nothing if there is none."""
    line, (height, width) = Box.around(outline), grey.shape
    size = min(cv2.minAreaRect(np.array(outline, np.float32))[1])
    middle = np.mean([y for _, y in sorted(outline)[:2]])
    before = Box(
        line.left - _REACH * size, middle - _ROOM * size, line.left + 0.1 * size, middle + _ROOM * size
    )
    rows, columns = before.window(width, height)
    text, strip = grey[line.window(width, height)], grey[rows, columns]
    if not (text.size and strip.size):
        return []
    contrast = np.ptp(np.percentile(text, (2, 98)))
    ground = np.median(strip[:, -max(round(2 * size), 1) :])
    marks = np.abs(strip - ground) > _CONTRAST * contrast
    found = [
        Box.at(columns.start + x, rows.start + y, w, h)
        for x, y, w, h, area in cv2.connectedComponentsWithStats(marks.view(np.uint8))[2][1:].tolist()
        if x > 0 and y > 0 and x + w < strip.shape[1] and y + h < len(strip) and area >= (size / 10) ** 2
    ]
    return corners(max(found, key=lambda box: box.right)) if found else []
