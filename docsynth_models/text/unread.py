"""What a slide shows as text, but its text layer lacks: pictures of words, and letters drawn as shapes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from docsynth.geometry import Array, Box, Pixels
from docsynth.geometry.polygons import corners
from docsynth.io.pdf import BULLET_SIGNS
from docsynth.labels import BULLET
from docsynth.page import Line

_SHORTEST = 1.8  # line heights; what is shorter, beside words, is a marker or an icon
_FARTHEST_BULLET = 3  # line heights
_SHARED = 0.4  # of a line's height or of a word's, where the word lies in the line
_CLEARANCE = 0.1  # line heights round a word
_LEAST_CONTRAST = 32  # of 255
_LETTERED = 0.4  # the fraction of the columns of pixels in a stretch of text that cross a stroke
_SCRAP = 0.5  # of the height of the line that it lies in


def without_scraps(found: list[Line], read: list[Line]) -> Iterator[Line]:
    """The found lines, but for small ones inside a line that is read, as in a wide space between words."""
    spans = [Box.around(line.polygon) for line in read]
    for line in found:
        box = Box.around(line.polygon)
        if not any(box.height < _SCRAP * span.height and span.contains(box) for span in spans):
            yield line


def unread_parts(line: Line, inks: Array, grey: Pixels, scale: float) -> Iterator[Line]:
    """The found line if none of the words' `inks` lies in it, and else its lettered stretches without any.

    `scale` takes the line's coordinates to those of the image.
    """
    box = Box.around(line.polygon)
    left, top, right, bottom = inks.T
    shared = np.minimum(bottom, box.bottom) - np.maximum(top, box.top)
    is_inside = (
        (shared > _SHARED * np.minimum(bottom - top, box.height)) & (left < box.right) & (right > box.left)
    )
    if not is_inside.any():
        yield line
        return
    start = box.left
    clearance = _CLEARANCE * box.height
    for first, last in [*sorted(inks[is_inside, ::2].tolist()), (box.right + clearance, box.right)]:
        stretch = Box(start, box.top, first - clearance, box.bottom)
        if stretch.width > _SHORTEST * box.height and _is_lettered(stretch.scaled(scale), grey):
            yield replace(line, polygon=corners(stretch), wrapped=line.wrapped or start > box.left)
        start = max(start, last + clearance)


def with_lone_bullets(read: list[Line], unread: list[Line]) -> list[Line]:
    """All the lines. A read one that is only a bullet becomes the marker of the unread one beside it."""
    bullets = [line for line in read if line.text in BULLET_SIGNS]
    marked = []
    for line in unread:
        box = Box.around(line.polygon)
        reach = box.inset(-_FARTHEST_BULLET * box.height, 0)
        if bullet := next((each for each in bullets if reach.contains(Box.around(each.polygon))), None):
            bullets.remove(bullet)
            line = replace(line, label=BULLET, marker=bullet.polygon, marker_text=bullet.text)
        marked.append(line)
    return [line for line in read if line.text not in BULLET_SIGNS or line in bullets] + marked


def _is_lettered(box: Box, grey: Pixels) -> bool:
    """Letters vary both ways, and a rule or an underline only one way."""
    tones = grey[box.window(*grey.shape[::-1])]
    return bool(tones.size) and all(
        (np.ptp(tones, axis) >= _LEAST_CONTRAST).mean() > _LETTERED for axis in (0, 1)
    )
