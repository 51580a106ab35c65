"""A line of a page as an image of its own: straight, dark on light, and free of its neighbours."""

import math
import re
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.formats.common.completing import ASCENT, DESCENT
from docsynth.formats.common.neighbours import StripLayout, without_neighbours
from docsynth.geometry import Array, Box, Pixels, Polygon, subdivide
from docsynth.geometry.polygons import quadrilateral
from docsynth.masks import fill
from docsynth.page import Line

HEIGHT = 48
_MARGIN = 0.12  # of the line's height, left blank on each side
_CONTEXT = 0.6  # of the line's height, looked at above and below to tell whose a stroke is
_WIDEST = 32_000  # OpenCV resamples no more
_X_HEIGHT = 0.44  # of the line's height, if it is not known
_MARKS_TOP = 1.8  # x-heights
_MARKED = re.compile(r"[^A-Za-hk-z0-9,.\s-]")
"""Any character that may have a part which floats above or below the line."""


@dataclass(frozen=True, slots=True)
class _Track:
    """A path with a point for each pixel of its length. Places by it are given as along and down."""

    points: Array
    tangents: Array
    is_straight: bool

    @staticmethod
    def through(path: Array, reach: float) -> "_Track":
        """The track along a path. Directions are taken over `reach` pixels, which smooths a jagged one."""
        run = np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()]
        steps = np.arange(max(1, int(run[-1])) + 1.0)

        def at(along: Array) -> Array:
            return np.stack([np.interp(along, run, axis) for axis in path.T], 1)

        tangents = at(steps + reach) - at(steps - reach)
        return _Track(at(steps), tangents / np.hypot(*tangents.T).clip(1e-9)[:, None], len(path) == 2)

    def frames(self, along: Array) -> tuple[Array, Array]:
        """Points and the directions down from them. Past its ends, the track goes straight on."""
        nearest = np.rint(along).astype(int).clip(0, len(self.points) - 1)
        tangents = self.tangents[nearest]
        return self.points[nearest] + tangents * (along - nearest)[:, None], tangents[:, ::-1] * (-1, 1)

    def locate(self, points: Array) -> Array:
        """Points of the page as along and down."""
        stride = max(1, len(self.points) // 200)
        xs, ys = self.points[::stride].T
        nearest = stride * (np.square(points[:, :1] - xs) + np.square(points[:, 1:] - ys)).argmin(1)
        dx, dy = (points - self.points[nearest]).T
        cos, sin = self.tangents[nearest].T
        return np.stack([nearest + dx * cos + dy * sin, dy * cos - dx * sin], 1)

    def locate_outline(self, outline: Polygon) -> Array:
        """An outline as along and down. Its edges bend where the track does."""
        points = np.array(outline, float)
        if not self.is_straight:
            points, _ = subdivide(points, np.array([len(points)]), np.array([True]), 20)
        return self.locate(points)


@dataclass(frozen=True, slots=True)
class LineImage:
    """A line that has been cut out and straightened."""

    pixels: Pixels
    """H x W, uint8, grey."""
    _track: _Track
    _window: Box

    def to_page(self, points: Polygon | Array | list[tuple[float, float]]) -> Polygon:
        """Where points of this image lie on the page."""
        fractions = np.reshape(points, (-1, 2)) / self.pixels.shape[::-1]
        along, down = (fractions * (self._window.width, self._window.height) + self._window[:2]).T
        origins, normals = self._track.frames(along)
        return list((origins + normals * down[:, None]).round(2).tolist())


def straighten(image: Pixels, line: Line, height: int = HEIGHT) -> LineImage | None:
    """Cuts a line out of a page; None if it has no extent there.

    `image` is RGB or grey, and `height` is that of the result in pixels. The `line` is followed along its
    baseline, or else its outline's lower edge. With no outline, it needs an x-height.
    """
    track = _track_of(line, Box(0, 0, *image.shape[1::-1]))
    if track is None:
        return None
    if len(line.polygon) > 2:
        outline = track.locate_outline(line.polygon)
    else:
        outline = np.array(
            Box(0, -ASCENT * line.x_height, len(track.points), DESCENT * line.x_height).corners
        )
    extent = Box.around(outline.tolist())
    if min(extent.width, extent.height) < 1:
        return None
    window = _window_of(line, extent)
    width = min(max(1, round(window.width * height / window.height)), _WIDEST)

    # Large type is cleaned at its own size and then reduced, which keeps thin strokes.
    finer = min(math.ceil(window.height / height / 1.25), _WIDEST // width)
    rows, columns = height * finer, width * finer
    extra = round(_CONTEXT * rows)
    scale = np.array([columns / window.width, rows / window.height])
    origin = window.left, window.top - extra / scale[1]
    along = origin[0] + (np.arange(columns) + 0.5) / scale[0]
    down = origin[1] + (np.arange(rows + 2 * extra) + 0.5) / scale[1]
    strip = _sampled(image, track, along, down)

    def mask_of(outlines: list[Array]) -> Pixels:
        mask = np.zeros_like(strip)
        for points in outlines:
            fill(mask, ((points - origin) * scale).tolist(), 1)
        return mask

    feet = 0 if line.baseline and extent.top < 0 else extent.point(0, 0.75)[1]
    x_height = line.x_height or _X_HEIGHT * extent.height
    waist = round((feet - x_height / 2 - origin[1]) * scale[1])
    marked = [word.polygon for word in line.words if len(word.polygon) > 2 and _MARKED.search(word.text)]
    layout = StripLayout(
        inside=mask_of([outline]),
        has_marks=bool(_MARKED.search(line.text)),
        marked_words=mask_of([*map(track.locate_outline, marked)]) if marked else None,
        waist=min(max(waist, 0), len(strip) - 1),
        x_height=x_height * scale[1],
        slack=math.ceil(max(scale[1], rows / 40)),
    )
    alone = without_neighbours(strip, layout)[extra : extra + rows]
    return LineImage(cv2.resize(alone, (width, height), interpolation=cv2.INTER_AREA), track, window)


def _track_of(line: Line, page: Box) -> _Track | None:
    if len(line.baseline) > 1 and line.baseline[0] != line.baseline[-1]:
        path = np.array(line.baseline, float)
    elif len(line.polygon) > 2:
        path = np.array(quadrilateral(line.polygon, [])[:1:-1])
    else:
        return None
    size = Box.around(line.outline)
    longest = max(size.width, size.height, *np.ptp(path, axis=0))
    if not size.inset(-1).overlaps(page) or longest > 2 * max(page):
        return None
    return _Track.through(path, reach=4 * line.x_height or 2 * min(size.width, size.height, 40) + 1)


def _window_of(line: Line, extent: Box) -> Box:
    """What the image shows. It has room for marks, which people's outlines often leave out."""
    window = extent.inset(-2 * _MARGIN * extent.height, -_MARGIN * extent.height)
    if not (line.baseline and extent.top < 0 and _MARKED.search(line.text)):
        return window
    x_height = min(line.x_height, extent.height)
    return window._replace(top=min(window.top, -_MARKS_TOP * x_height))


def _sampled(image: Pixels, track: _Track, along: Array, down: Array) -> Pixels:
    """The page's grey tones at each of these places along the track and down from it."""
    origins, normals = track.frames(along)
    reached = np.concatenate([origins + normals * down[0], origins + normals * down[-1]])
    last = np.array(image.shape[1::-1]) - 1
    low, high = (np.clip(edge, 0, last).astype(int) for edge in (reached.min(0) - 3, reached.max(0) + 3))
    part = image[low[1] : high[1] + 1, low[0] : high[0] + 1]
    grey = cv2.cvtColor(part, cv2.COLOR_RGB2GRAY) if part.ndim == 3 else part
    starts, normals, down = (a.T.astype(np.float32, order="C") for a in (origins - low - 0.5, normals, down))
    xs, ys = starts[:, None] + normals[:, None] * down[:, None]
    return cv2.remap(grey, xs, ys, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
