"""Where list items begin. A segmenter labels an item's lines alike, but only the first has a marker."""

from dataclasses import replace
from statistics import fmean

import cv2
import numpy as np
import regex

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.geometry.polygons import corners
from docsynth.labels import BULLET, TEXT
from docsynth.page import Line, Page

# In line heights:
_REACH = 3.0  # how far before its line a marker may start
_INTO_LINE = 0.1  # how far into the line the search goes, so that a close marker stands free
_ROOM = 0.7  # above and below the line's middle
_GROUND = 2  # the stretch before the line whose median is the background
_SMALLEST = 0.1  # the side of a square that has a marker's least area
_LARGEST_DOT = 0.4
_OFF_MIDDLE = 0.2  # by which a dot may lie above or below the line's middle

_SOLID = 0.65  # of the square round it, which a dot fills
EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Extended_Pictographic}?\ufe0f|[\U0001f300-\U0001faff]")
_CONTRAST = 0.3  # of the text's own
_EXTREMES = 2, 98  # the percentiles of a line's tones that give its contrast


def with_markers(page: Page, grey: Pixels) -> Page:
    """Adds the markers that are drawn, not set as text. The image may be of another size.

    A model takes an emoji for a marker. A line that begins with one is an item only if a dot comes before it.
    """
    scale = np.divide(grey.shape[::-1], (page.width, page.height))
    boxes = [Box.around(line.polygon) for line in page.lines if line.polygon]

    def marked(line: Line) -> Line:
        if line.label != BULLET or line.marker or not line.polygon:
            return line
        has_emoji = bool(EMOJI.match(line.text))
        found = find_marker(grey, np.multiply(line.polygon, scale).tolist(), only_dots=has_emoji)
        if not found:
            return replace(line, label=TEXT) if has_emoji else line
        marker = np.divide(found, scale).round(2).tolist()
        middle = Box.centred(*Box.around(marker).centre, 0, 0)
        is_text = any(box.overlaps(middle) for box in boxes)
        return line if is_text else replace(line, marker=marker)

    return replace(page, regions=[replace(r, lines=[*map(marked, r.lines)]) for r in page.regions])


def find_marker(grey: Pixels, outline: Polygon, only_dots: bool = False) -> Polygon:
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
            mark = Box.at(columns.start + x, rows.start + y, across, down)
            found += [mark] if not only_dots or _is_dot(mark, area, middle, size) else []
    return corners(max(found, key=lambda box: box.right)) if found else []


def _is_dot(mark: Box, area: int, middle: float, size: float) -> bool:
    is_small = max(mark.width, mark.height) < _LARGEST_DOT * size
    is_solid = area > _SOLID * max(mark.width, mark.height) ** 2
    return is_small and is_solid and abs(mark.centre[1] - middle) < _OFF_MIDDLE * size
