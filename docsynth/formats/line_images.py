"""A line of a page as an image of its own: straight, dark on light, and free of its neighbours."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Pixels, Polygon, subdivide, upright_box
from docsynth.geometry.polygons import quadrilateral
from docsynth.masks import fill
from docsynth.page import Line

HEIGHT = 48
_MARGIN = 0.12  # of the line's height, left blank on each side
_CONTEXT = 0.6  # of the line's height, looked at above and below to tell whose a stroke is
_WIDEST = 32_000  # OpenCV resamples no more


@dataclass(frozen=True, slots=True)
class _Track:
    """A path with a point for each pixel of its length. Places by it are given as along and down."""

    points: Array
    tangents: Array

    @staticmethod
    def through(path: Array, reach: float) -> "_Track":
        """Directions are taken over `reach` pixels, so that a jagged baseline does not shear letters."""
        run = np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()]
        steps = np.arange(max(1, int(run[-1])) + 1.0)

        def at(along: Array) -> Array:
            return np.stack([np.interp(along, run, axis) for axis in path.T], 1)

        tangents = at(steps + reach) - at(steps - reach)
        return _Track(at(steps), tangents / np.hypot(*tangents.T).clip(1e-9)[:, None])

    def frames(self, along: Array) -> tuple[Array, Array]:
        """Points and the directions down from them. Past its ends, the track goes straight on."""
        nearest = np.rint(along).astype(int).clip(0, len(self.points) - 1)
        tangents = self.tangents[nearest]
        return self.points[nearest] + tangents * (along - nearest)[:, None], tangents[:, ::-1] * (-1, 1)

    def locate(self, points: Array) -> Array:
        stride = max(1, len(self.points) // 200)
        xs, ys = self.points[::stride].T
        nearest = stride * (np.square(points[:, :1] - xs) + np.square(points[:, 1:] - ys)).argmin(1)
        (dx, dy), (cos, sin) = (points - self.points[nearest]).T, self.tangents[nearest].T
        return np.stack([nearest + dx * cos + dy * sin, dy * cos - dx * sin], 1)


@dataclass(frozen=True, slots=True)
class LineImage:
    pixels: Pixels
    """H x W, uint8, grey."""
    _track: _Track
    _window: Box

    def to_page(self, points: Polygon | Array | list[tuple[float, float]]) -> Polygon:
        """Where points of this image lie on the page."""
        shares = np.reshape(points, (-1, 2)) / self.pixels.shape[::-1]
        along, down = (shares * (self._window.width, self._window.height) + self._window[:2]).T
        origins, normals = self._track.frames(along)
        return list((origins + normals * down[:, None]).round(2).tolist())


def straighten(image: Pixels, line: Line, height: int = HEIGHT) -> LineImage | None:
    """Cuts a line out of an RGB or grey page; None if it has no extent there.

    The line follows its baseline, or else its outline's lower edge. With no outline, it needs an x-height.
    """
    outlined = len(line.polygon) > 2
    if len(line.baseline) > 1 and line.baseline[0] != line.baseline[-1]:
        path = np.array(line.baseline, float)
    elif outlined:
        path = np.array(quadrilateral(line.polygon, [])[:1:-1])
    else:
        return None
    size = Box.around(line.polygon or line.baseline)
    page = Box(0, 0, *image.shape[1::-1])
    if not size.inset(-1).overlaps(page) or max(size.width, size.height) > 2 * max(page):
        return None
    track = _Track.through(path, reach=4 * line.x_height or 2 * min(size.width, size.height, 40) + 1)
    if not outlined:
        outline = np.array(Box(0, -1.9 * line.x_height, len(track.points), 0.7 * line.x_height).corners)
    elif len(path) == 2 and upright_box(line.polygon):
        outline = track.locate(np.array(line.polygon, float))
    else:
        counts = np.array([len(line.polygon)])
        outline = track.locate(subdivide(np.array(line.polygon, float), counts, np.array([True]), 20)[0])
    extent = Box.around(outline.tolist())
    if min(extent.width, extent.height) < 1:
        return None
    window = extent.inset(-2 * _MARGIN * extent.height, -_MARGIN * extent.height)
    width = min(max(1, round(window.width * height / window.height)), _WIDEST)

    # Large type is cleaned at its own size and then reduced, which keeps thin strokes.
    finer = min(math.ceil(window.height / height / 1.25), _WIDEST // width)
    rows, columns = height * finer, width * finer
    extra = round(_CONTEXT * rows)
    scale = np.array([columns / window.width, rows / window.height])
    origin = window.left, window.top - extra / scale[1]
    along = origin[0] + (np.arange(columns) + 0.5) / scale[0]
    strip = _sampled(image, track, along, origin[1] + (np.arange(rows + 2 * extra) + 0.5) / scale[1])
    inside = np.zeros_like(strip)
    fill(inside, ((outline - origin) * scale).tolist(), 1)
    feet = 0 if line.baseline and extent.top < 0 else extent.point(0, 0.75)[1]
    waist = round((feet - (line.x_height / 2 or 0.22 * extent.height) - origin[1]) * scale[1])
    alone = _alone(strip, inside, min(max(waist, 0), len(strip) - 1), math.ceil(max(scale[1], rows / 40)))
    return LineImage(
        cv2.resize(alone[extra : extra + rows], (width, height), None, 0, 0, cv2.INTER_AREA), track, window
    )


def _sampled(image: Pixels, track: _Track, along: Array, down: Array) -> Pixels:
    origins, normals = track.frames(along)
    reached = np.concatenate([origins + normals * down[0], origins + normals * down[-1]])
    last = np.array(image.shape[1::-1]) - 1
    low, high = (np.clip(edge, 0, last).astype(int) for edge in (reached.min(0) - 3, reached.max(0) + 3))
    part = image[low[1] : high[1] + 1, low[0] : high[0] + 1]
    grey = cv2.cvtColor(part, cv2.COLOR_RGB2GRAY) if part.ndim == 3 else part
    starts, normals, down = (a.T.astype(np.float32, order="C") for a in (origins - low - 0.5, normals, down))
    xs, ys = starts[:, None] + normals[:, None] * down[:, None]
    return cv2.remap(grey, xs, ys, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _alone(strip: Pixels, inside: Pixels, waist: int, slack: int) -> Pixels:
    """Covers all but the line's own strokes with its paper. `waist` is the row through its small letters."""
    kernel = np.ones((2 * slack + 1, 2 * slack + 1), np.uint8)
    near = cv2.dilate(inside, kernel)
    around = _tones(strip, cv2.dilate(near, kernel))
    if not around[-1]:
        return strip
    # Paper is the commonest tone around the line, and ink the far end of the tones inside it.
    paper, tones = int(np.searchsorted(around, around[-1] / 2)), _tones(strip, inside)
    darkest, lightest = np.searchsorted(tones, (0.02 * tones[-1], 0.98 * tones[-1])).tolist()
    if lightest - paper > paper - darkest:
        strip, paper, darkest = 255 - strip, 255 - paper, 255 - lightest
    ink = strip < math.ceil((paper + darkest) / 2)
    count, strokes = cv2.connectedComponents(ink.view(np.uint8))
    inked = np.flatnonzero(ink)
    owners = strokes.take(inked).astype(np.intp)
    # A stroke that misses the waist is a neighbour's if it leaves the outline, or mostly lies along it.
    areas = np.bincount(owners, minlength=count)
    within, nearby = (np.bincount(owners, mask.take(inked), count) for mask in (inside, near))
    foreign = (within < 0.5 * areas) | (nearby < 0.9 * areas)
    foreign[strokes[waist][inside[waist].view(bool)]] = False
    theirs = np.zeros_like(inside)
    theirs.put(inked[foreign[owners]], 1)
    # A stroke's pale edge goes with it, but not at the cost of a stroke of ours.
    covered = cv2.dilate(theirs, kernel)
    covered.put(inked[~foreign[owners]], 0)
    return cv2.copyTo(strip, (near > covered).view(np.uint8), np.full_like(strip, paper))


def _tones(strip: Pixels, mask: Pixels) -> Array:
    """How many of the masked pixels are as dark as each tone, or darker."""
    return cv2.calcHist([strip], [0], mask, [256], [0, 256]).cumsum(dtype=float)
