"""Where list items begin. A segmenter labels an item's lines alike, but only the first has a marker."""

from dataclasses import replace
from statistics import fmean

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.geometry.polygons import corners
from docsynth.labels import BULLET
from docsynth.page import Line, Page

# In line heights:
_REACH = 3.0  # how far before its line a marker may start
_INTO_LINE = 0.1  # how far into the line the search goes, so that a close marker stands free
_ROOM = 0.7  # above and below the line's middle
_GROUND = 2  # the stretch before the line whose median is the background
_SMALLEST = 0.1  # the side of a square that has a marker's least area

_CONTRAST = 0.3  # of the text's own
_EXTREMES = 2, 98  # the percentiles of a line's tones that give its contrast


def with_markers(page: Page, grey: Pixels) -> Page:
    """Adds the markers that are drawn, not set as text. The image may be of another size."""
    scale = np.divide(grey.shape[::-1], (page.width, page.height))
    boxes = [Box.around(line.polygon) for line in page.lines if line.polygon]

    def marked(line: Line) -> Line:
        if line.label != BULLET or line.marker or not line.polygon:
            return line
        found = find_marker(grey, np.multiply(line.polygon, scale).tolist())
        if not found:
            return line
        marker = np.divide(found, scale).round(2).tolist()
        middle = Box.centred(*Box.around(marker).centre, 0, 0)
        is_text = any(box.overlaps(middle) for box in boxes)
        return line if is_text else replace(line, marker=marker)

    return replace(page, regions=[replace(r, lines=[*map(marked, r.lines)]) for r in page.regions])


def find_marker(grey: Pixels, outline: Polygon) -> Polygon:
    """The box of the nearest mark that stands free before a line; nothing if there is none."""
    height, width = grey.shape
    line = Box.around(outline)
    size = min(cv2.minAreaRect(np.array(outline, np.float32))[1])
    middle = fmean(y for _, y in sorted(outline)[:2])
    start = Box.centred(line.left, middle, 0, 2 * _ROOM * size)
    rows, columns = start.trim(left=-_REACH * size, right=-_INTO_LINE * size).window(width, height)
    strip = grey[rows, columns]
    text = grey[line.window(width, height)]
    if not (text.size and strip.size):
        return []
    contrast = np.ptp(np.percentile(text, _EXTREMES))
    ground = np.median(strip[:, -max(round(_GROUND * size), 1) :])
    marks = np.abs(strip - ground) > _CONTRAST * contrast
    found = []
    for x, y, across, down, area in cv2.connectedComponentsWithStats(marks.view(np.uint8))[2][1:].tolist():
        stands_free = x > 0 and y > 0 and x + across < strip.shape[1] and y + down < len(strip)
        if stands_free and area >= (_SMALLEST * size) ** 2:
            found.append(Box.at(columns.start + x, rows.start + y, across, down))
    return corners(max(found, key=lambda box: box.right)) if found else []
