"""The same measures for every source. Lengths are fractions of the page, so resolution does not matter."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from docsynth.errors import DocsynthError
from docsynth.formats.shapes import resized
from docsynth.generator import Generator
from docsynth.geometry.polygons import area, length
from docsynth.io.omissions import Omissions, warn
from docsynth.masks import Scheme, draw_mask
from docsynth.page import Line, Page
from docsynth.stats.columns import Column, open_columns

_MASK_SIDE = 1600  # a baseline's width is in pixels, so masks are compared at one size
HEIGHT = "line height, % of page height"
LENGTH = "line length, % of page width"
LINES = "lines on a page"


@dataclass(slots=True)
class Summary:
    """The measures of one source of pages."""

    name: str
    pages: int
    shares: dict[str, dict[str, float]] = field(default_factory=dict)
    """Under each heading, a figure for each class, label or font. Empty where the source cannot tell."""
    spreads: dict[str, list[float]] = field(default_factory=dict)
    """Under each heading, a figure for each line or page."""
    fonts: dict[str, float] = field(default_factory=dict)
    """The percentage of lines in each face, the most used first."""


def summarise(
    given: Generator | str | Path | Sequence[Generator | str | Path],
    count: int = 200,
    scheme: Scheme | None = None,
    progress: bool = False,
    omissions: Omissions | None = None,
) -> list[Summary]:
    """Measures up to `count` pages of each generator, dataset, or folder or file of labels.

    All masks follow one scheme: by default that of the first generator or dataset. A file that cannot be
    read is skipped with a warning, or is told to `omissions`.
    """
    given = [given] if isinstance(given, Generator | str | Path) else given
    if count < 1:
        raise DocsynthError(f"the count must be 1 or more, not {count}")
    omissions = omissions or Omissions(on_skip=warn)
    sources = [source for one in given for source in open_columns(one, count, omissions)]
    scheme = scheme or next((source.scheme for source in sources if source.scheme), None)
    return [_summary(source, scheme, progress) for source in sources]


def _summary(source: Column, scheme: Scheme | None, progress: bool) -> Summary:
    lines = Counter[str]()
    regions = Counter[str]()
    pixels = np.zeros(256)
    spreads: dict[str, list[float]] = {LINES: [], HEIGHT: [], LENGTH: []}
    quiet = None if progress else True
    for index in tqdm(range(source.count), source.name, unit="page", delay=1, leave=False, disable=quiet):
        page = source.page(index)
        lines.update(line.label for line in page.lines)
        regions.update(region.label for region in page.regions)
        spreads[LINES].append(len(page.lines))
        for span, height in map(line_size, page.lines):
            spreads[LENGTH] += [100 * span / page.width] if span else []
            spreads[HEIGHT] += [100 * height / page.height] if height else []
        if scheme:
            pixels += _class_fractions(page, scheme)
    classes = scheme.layer().names_by_id if scheme else {}
    shares = {
        "mask classes, % of pixels": {name: 100 * pixels[id] / source.count for id, name in classes.items()},
        "line labels, % of lines": _percentages(lines),
        "regions on a page": {label: count / source.count for label, count in regions.most_common()},
    }
    return Summary(source.name, source.count, shares, spreads, _percentages(source.fonts))


def line_size(line: Line) -> tuple[float, float]:
    """A line's length and its mean height, however it is turned; 0 for what its labels do not tell."""
    if len(line.polygon) < 3:
        return length(line.baseline), 0
    x, y = np.subtract(line.baseline[-1], line.baseline[0]) if line.baseline else (0, 0)
    along = np.array([x, y]) / math.hypot(x, y) if x or y else np.array([1, 0])
    span = float(np.ptp(line.polygon @ along))
    return span, area(line.polygon) / span if span else 0  # its mean height, even if it curls


def _class_fractions(page: Page, scheme: Scheme) -> np.ndarray:
    scale = _MASK_SIDE / max(page.width, page.height)
    mask = draw_mask(resized(page, math.ceil(page.width * scale), math.ceil(page.height * scale)), scheme)
    return cv2.calcHist([mask], [0], None, [256], [0, 256]).ravel() / mask.size


def _percentages(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    return {name: 100 * count / total for name, count in counts.most_common()}
