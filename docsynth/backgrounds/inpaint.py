"""Inpainting a scan: the sheet is cut out of its border, and its print is replaced by its own paper.

Lengths are in pixels of a working copy of a fixed size, so the scan's resolution does not matter.
"""

import cv2
import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Pixels
from docsynth.limits import MIN_PAPER_SIDE
from docsynth.randomness import array_stream
from docsynth.render.paint import to_grey

_WORKING = 700  # pixels on the working copy's long side

# The sheet
_DARKEST_PAPER = 90
_STROKE = 7  # the side of the ink that is closed over
_SPECK = 5  # the side of the stray paper that is dropped
_DIMMEST, _BRIGHTEST = 0.72, 1.25  # of the middle's paper
_YELLOWEST, _BLUEST = 0.7, 1.09  # blue over red, against that of the middle's paper
_CLEAN_EDGE = 0.97  # the share of each edge of the crop that must lie on the sheet
_TRIM_DOWN, _TRIM_ACROSS = 6, 8  # a little more goes, for the edges of the leaves beneath

# Bare paper. Tones are logarithms of grey levels, so that shade does not change their differences.
_BLACK = 8  # grey levels added, or noise in black would be large
_FINE, _COARSE = 1, 4  # the blurs between which letters lie
_LETTER = 3  # the blur that pools them
_WIDEST_INK = 25
_USUAL = 0.7  # the quantile of the paper's tones that stands for all of it
_INK = 0.3  # below the paper nearby
_STAIN = 0.45  # below the usual paper
_GLARE = 0.2  # above the usual paper
_QUIET = 0.06  # the quantile of unrest that is the paper's own
_BUSY = 2  # times that unrest is print
_LEAST_BUSY, _MOST_BUSY = 0.003, 0.024  # but within these bounds
_LINE_GAP = 13  # narrower gaps in the print are not bare
_MARGIN = 9
_OTHER_TONE = 0.1  # from the margins' tone
_LEAST_BARE = 0.01  # of the sheet

# The paper's tone and grain
_SMOOTHING = 6
_COARSEST = 8  # pixels on a side of the smallest copy
_TRUST = 1.3  # times the share of bare paper nearby, whose tone then outweighs the coarser copy's
_PATCH = 15  # the side of a piece of grain
_CALMEST = 0.4  # the share of the bare paper that grain is taken from
_LEAST_GRAIN = 0.25  # grey levels


def blank_paper(scan: Pixels) -> Pixels:
    """The blank sheet of an RGB scan. An error's message goes after the scan's name."""
    if min(scan.shape[:2]) < MIN_PAPER_SIDE:
        raise DocsynthError(f"is too small: a side has under {MIN_PAPER_SIDE} pixels")
    zoom = max(scan.shape) / _WORKING
    sheet = scan[_find_sheet(_shrunk(scan, zoom), zoom)]
    small = _shrunk(sheet, zoom)
    bare, unrest = _find_bare(to_grey(small))
    patches = cv2.erode(bare, _square(_PATCH + 2), borderValue=(0,))
    if bare.mean() < _LEAST_BARE or not patches.any():
        raise DocsynthError("shows too little bare paper")
    tone = cv2.resize(_inpainted(small.astype(np.float32), bare.astype(np.float32)), sheet.shape[1::-1])

    # Show-through can be too faint to find and still be seen, so all grain comes from the calmest places.
    unrest = cv2.blur(unrest, (_PATCH, _PATCH))
    calm = (patches > 0) & (unrest <= np.quantile(unrest[patches > 0], _CALMEST))
    grain = _quilt(sheet - tone, np.argwhere(calm) * zoom, round(_PATCH * zoom / 2))
    if grain.std() < _LEAST_GRAIN:
        raise DocsynthError("has flat paper, as a bitonal or cleaned scan does, with no texture to take")
    return np.asarray((tone + grain).round().clip(0, 255), np.uint8)


def _shrunk(pixels: Pixels, zoom: float) -> Pixels:
    size = max(1, round(pixels.shape[1] / zoom)), max(1, round(pixels.shape[0] / zoom))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def _find_sheet(small: Pixels, zoom: float) -> tuple[slice, slice]:
    """The scan's rows and columns that hold only the sheet: the largest area of the middle's paper colour."""
    closed = cv2.morphologyEx(cv2.blur(small, (2, 2)), cv2.MORPH_CLOSE, _square(_STROKE)).astype(np.float32)
    height, width = closed.shape[:2]
    middle = closed[height // 4 : height - height // 4, width // 4 : width - width // 4].reshape(-1, 3)
    lighter_half_without_glare = slice(len(middle) // 2, len(middle) * 9 // 10 + 1)
    paper = middle[np.argsort(middle.sum(1))[lighter_half_without_glare]].mean(0)
    if paper.mean() < _DARKEST_PAPER:
        raise DocsynthError("is too dark to be paper")
    ratio = closed / np.maximum(paper, 1)
    alike = (
        (ratio.mean(2) > _DIMMEST)
        & (ratio.mean(2) < _BRIGHTEST)
        & (ratio[..., 2] < _BLUEST * ratio[..., 0])
        & (ratio[..., 2] > _YELLOWEST * ratio[..., 0])
    )
    alike = cv2.morphologyEx(alike.astype(np.uint8), cv2.MORPH_OPEN, _square(_SPECK))
    contours, _ = cv2.findContours(alike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        raise DocsynthError("shows no sheet of paper")
    hull = cv2.convexHull(max(contours, key=cv2.contourArea))
    inside = cv2.fillPoly(np.zeros_like(alike), [hull], (1,))
    left, top, across, down = cv2.boundingRect(hull)
    right, bottom = left + across, top + down
    while min(right - left, bottom - top) > 4 * _PATCH:
        box = inside[top:bottom, left:right]
        edges = [edge.mean() for edge in (box[:, 0], box[0], box[:, -1], box[-1])]
        if min(edges) > _CLEAN_EDGE:
            rows = slice(round((top + _TRIM_DOWN) * zoom), round((bottom - _TRIM_DOWN) * zoom))
            return rows, slice(round((left + _TRIM_ACROSS) * zoom), round((right - _TRIM_ACROSS) * zoom))
        worst = np.argmin(edges)
        left, top, right, bottom = np.add(
            (left, top, right, bottom), np.eye(4, dtype=int)[worst] * (1, 1, -1, -1)
        )
    raise DocsynthError("shows no sheet of paper")


def _find_bare(grey: Pixels) -> tuple[Pixels, Array]:
    """1 where nothing is printed or shows through, and how much the tone varies at the scale of letters."""
    tones = np.log(grey.astype(np.float32) + _BLACK)
    detail = cv2.GaussianBlur(tones, (0, 0), _FINE) - cv2.GaussianBlur(tones, (0, 0), _COARSE)
    unrest = np.sqrt(cv2.GaussianBlur(detail**2, (0, 0), _LETTER))
    around = cv2.morphologyEx(cv2.blur(tones, (3, 3)), cv2.MORPH_CLOSE, _square(_WIDEST_INK))
    usual = np.quantile(around, _USUAL)
    dark = (tones < around - _INK) | (tones < usual - _STAIN) | (tones > usual + _GLARE)
    quiet = float(np.quantile(unrest[~dark], _QUIET)) if not dark.all() else 0
    busy = unrest > min(max(_BUSY * quiet, _LEAST_BUSY), _MOST_BUSY)
    marked = cv2.morphologyEx((dark | busy).astype(np.uint8), cv2.MORPH_CLOSE, _square(_LINE_GAP))
    # The flat inside of a picture is as calm as paper, but it is enclosed and has another tone.
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(1 - marked)
    areas = numbers.astype(np.intp)
    if count > 1:
        means = np.bincount(areas.ravel(), tones.ravel()) / np.maximum(stats[:, cv2.CC_STAT_AREA], 1)
        margins = np.concatenate(
            [edge.ravel() for side in (areas, areas.T) for edge in (side[:_MARGIN], side[-_MARGIN:])]
        )
        margins = margins[margins > 0]
        paper = np.median(means[margins]) if len(margins) else usual
        marked[(np.abs(means - paper) > _OTHER_TONE)[areas]] = 1
    return 1 - cv2.dilate(marked, _square(3)), unrest


def _inpainted(colours: Array, known: Array) -> Array:
    """The known colours, smoothed, and carried on into the gaps from ever coarser copies."""
    weight = cv2.GaussianBlur(known, (0, 0), _SMOOTHING)[..., None]
    total = cv2.GaussianBlur(colours * known[..., None], (0, 0), _SMOOTHING)
    nearby: Array = total / np.maximum(weight, 1e-9)
    if min(known.shape) < _COARSEST:
        return nearby
    half = known.shape[1] // 2, known.shape[0] // 2
    halved = cv2.resize(known, half, interpolation=cv2.INTER_AREA)
    mean = (
        cv2.resize(colours * known[..., None], half, interpolation=cv2.INTER_AREA)
        / np.maximum(halved, 1e-9)[..., None]
    )
    coarse = cv2.resize(_inpainted(mean, halved), known.shape[::-1])
    trust = np.minimum(_TRUST * weight, 1)
    blended: Array = nearby * trust + coarse * (1 - trust)
    return blended


def _quilt(grain: Array, centres: Array, half: int) -> Array:
    """Grain all over, from overlapping patches whose weights keep its strength the same everywhere."""
    rng = array_stream("quilt")
    height, width = grain.shape[:2]
    ramp = np.sin((np.arange(2 * half, dtype=np.float32) + 0.5) * np.pi / (2 * half))
    window = np.outer(ramp, ramp)[..., None]
    corners = np.clip(centres.astype(int) - half, 0, (height - 2 * half, width - 2 * half))
    quilt = np.zeros((height + 3 * half, width + 3 * half, 3), np.float32)
    for top in range(0, height + half, half):
        count = len(lefts := range(0, width + half, half))
        for left, (y, x), (down, across) in zip(
            lefts, rng.choice(corners, count), rng.choice((1, -1), (count, 2)), strict=True
        ):
            piece = grain[y : y + 2 * half, x : x + 2 * half]
            piece = (piece - cv2.mean(piece)[:3])[::down, ::across]
            quilt[top : top + 2 * half, left : left + 2 * half] += piece * window
    return quilt[half : half + height, half : half + width]
