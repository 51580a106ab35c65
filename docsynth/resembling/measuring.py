"""The measures of a scan: of its sheet, and of the text on it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels
from docsynth.labels import label_of
from docsynth.page import Line, Page

LEAST_LINES = 8  # on a page of running text
X_HEIGHT = 0.48  # of the type's size, in the usual bundled face
_DARK = 0.5  # of the paper's tone: a row or column this dark throughout lies beside the sheet
_FILLING = 0.99  # of the image: a sheet this large has no surround
_WORKING = 400  # pixels on the long side of the copy in which the sheet is found
_WHITE = 250  # the grey level of a bitonal scan's paper
_COLOURLESS = 2  # grey levels by which a grey scan's channels may differ
_LEAST_PICTURE = 0.02  # of the sheet; a smaller one is an ornament
_WIDEST_PICTURE = 3  # times its height, likewise


@dataclass(frozen=True, slots=True)
class Sheet:
    aspect: float
    mode: str
    on_dark: bool


@dataclass(frozen=True, slots=True)
class Text:
    """The measures of a page's text. Lengths are in percent of the sheet, as in the profile."""

    x_height: float
    pitch: float
    degrees: float
    columns: int
    pictures: int
    margins: dict[str, float]
    handwritten: bool


def measure_sheet(image: Pixels) -> tuple[Sheet, Box]:
    """Measures the sheet, and finds where it lies. A light surround counts as its margin."""
    step = math.ceil(max(image.shape) / _WORKING)
    small = image[::step, ::step]
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    paper = np.percentile(grey, 75)
    xs, ys = (np.flatnonzero(np.percentile(grey, 90, axis) >= _DARK * paper).tolist() for axis in (0, 1))
    box = Box(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1).scaled(step)
    coloured = np.ptp(small, axis=2).mean() > _COLOURLESS
    mode = "colour" if coloured else "bitonal" if paper >= _WHITE else "grey"
    on_dark = box.width * box.height < _FILLING * image.shape[0] * image.shape[1]
    return Sheet(box.width / box.height, mode, on_dark), box


def measure_text(page: Page, sheet: Box) -> Text | None:
    lines = [line for line in page.lines if line.baseline or line.polygon]
    if len(lines) < LEAST_LINES:
        return None
    lefts, starts, rights, ends = np.array([*map(_foot, lines)]).T
    usual = np.quantile(rights - lefts, 0.5, weights=np.abs(rights - lefts) + 1, method="inverted_cdf")
    body = np.flatnonzero(rights - lefts >= max(usual / 2, 1))  # without notes, numbers and turned lines
    ys = (starts + ends)[body] / 2
    drops = ys - ys[:, None]
    stacked = (lefts[body] < rights[body, None]) & (lefts[body, None] < rights[body])
    pitches = np.where(stacked & (drops > 1), drops, np.inf).min(1, initial=np.inf)
    if np.isfinite(pitches).sum() < LEAST_LINES / 2:
        return None
    pitch = float(np.median(pitches[np.isfinite(pitches)]))
    x_height = np.median([lines[index].x_height for index in body]) or X_HEIGHT * pitch
    outlines = [region.polygon for region in page.regions if label_of(region.label).content == "picture"]
    pictures = [Box.around(outline) for outline in outlines if outline]
    printed = Box.union([*pictures, *(Box.around(line.outline) for line in lines)])
    inner, outer = sorted([printed.left - sheet.left, sheet.right - printed.right])
    across, down = 100 / sheet.width, 100 / sheet.height
    return Text(
        x_height=float(x_height) * down,
        pitch=pitch * down,
        degrees=math.degrees(np.median(np.arctan2(ends - starts, rights - lefts)[body])),
        columns=int(np.median((np.abs(drops) < pitch / 2).sum(1))),
        pictures=sum(_is_picture(box, sheet) for box in pictures),
        handwritten=sum(line.handwritten for line in lines) > len(lines) / 2,
        margins={
            "inner": inner * across,
            "outer": outer * across,
            "top": (printed.top - sheet.top) * down,
            "bottom": (sheet.bottom - printed.bottom) * down,
        },
    )


def _foot(line: Line) -> tuple[float, ...]:
    """The x and y of the left end, and of the right end, of what the letters stand on."""
    points = [(x, y) for x, y in line.baseline] or Box.around(line.polygon).corners[2:]
    return *min(points), *max(points)


def _is_picture(box: Box, sheet: Box) -> bool:
    large = box.width * box.height >= _LEAST_PICTURE * sheet.width * sheet.height
    return large and box.width < _WIDEST_PICTURE * box.height
