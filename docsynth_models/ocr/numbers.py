"""The numbers of a slide's list items, which stand outside the lines that a segmenter finds."""

import re
from collections.abc import Callable
from dataclasses import replace

from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Line

# In line heights:
_REACH = 1.6  # from a marker's end to the start of its number
_LOW = 0.12  # by which a full stop lies below the line's middle, where a bullet is
_TALL = 0.6  # as a bracket is
_NUMBER = re.compile(r"\(?(\d{1,2}|[a-z]|[ivx]+)[.)]")


def with_number(line: Line, read: Callable[[Line], Line]) -> Line:
    """The line with its marker's text, if that is a number. `read` transcribes a line."""
    if not (line.marker and line.text) or line.marker_text:
        return line
    box, mark = Box.around(line.polygon), Box.around(line.marker)
    if mark.centre[1] < box.centre[1] + _LOW * box.height and mark.height < _TALL * box.height:
        return line
    # Tesseract reads a number more surely with the words after it.
    start = max(mark.right - _REACH * box.height, 0)
    whole = Box.union([box, mark])._replace(left=start)
    words = read(Line(line.label, "", corners(whole))).words
    if not (words and _NUMBER.fullmatch(words[0].text)):
        return line
    return replace(line, marker=words[0].polygon, marker_text=words[0].text)
