"""Summaries as one PNG: histograms of the sizes above bars of the shares, with a colour for each source."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docsynth.bundled import bundled
from docsynth.io.output_file import save_picture
from docsynth.stats.measuring import LINES, Summary
from docsynth.stats.table import FONTS, Rows, compared_shares

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")  # colour-blind safe
_INK = "#222222"
_FAINT = "#cccccc"
_WIDTH = 1680
_MARGIN = 24
_ROW = 26
_BAR = 14
_PLOT_HEIGHT = 220
_BINS = 25
_NAME_WIDTH = 190
_STEPS = [digit * 10.0**power for power in range(-2, 9) for digit in (1, 2, 3, 4, 6, 8)]  # for round ticks


def write_picture(summaries: Sequence[Summary], out: str | Path) -> None:
    """Draws the summaries as a PNG."""
    spreads = {heading: [s.spreads[heading] for s in summaries] for heading in summaries[0].spreads}
    shares = dict(compared_shares(summaries))
    if FONTS in shares:  # the long tail would dwarf every bar
        shares[FONTS] = {
            name: row for name, row in shares[FONTS].items() if any(name in s.fonts for s in summaries)
        }
    rows = [
        [_legend(summaries)],
        [_histogram(heading, columns, _WIDTH // len(spreads)) for heading, columns in spreads.items()],
        [_bars(heading, figures, _WIDTH // max(3, len(shares))) for heading, figures in shares.items()],
    ]
    heights = [max((panel.height for panel in row), default=0) for row in rows]
    sheet = Image.new("RGB", (_WIDTH + _MARGIN, sum(heights) + _MARGIN), "white")
    for number, row in enumerate(rows):
        for place, panel in enumerate(row):
            sheet.paste(panel, (_MARGIN + place * panel.width, _MARGIN + sum(heights[:number])))
    save_picture(np.asarray(sheet), out)


def _legend(summaries: Sequence[Summary]) -> Image.Image:
    panel, pen = _panel("", _WIDTH, _ROW * len(summaries))
    for number, (summary, colour) in enumerate(zip(summaries, cycle(_COLOURS))):
        top = number * _ROW
        pen.rectangle((0, top + 2, 30, top + 16), colour)
        pen.text((40, top), f"{summary.name} ({summary.pages:,} pages)", _INK, _font(17))
    return panel


def _histogram(heading: str, columns: list[list[float]], width: int) -> Image.Image:
    """Draws an outline for each source. All have the same area, however many lines their sources have."""
    panel, pen = _panel(heading, width, _PLOT_HEIGHT + 2 * _ROW + 10)
    right, bottom = width - 2 * _MARGIN, _ROW + 6 + _PLOT_HEIGHT
    end = max((float(np.percentile(column, 98)) for column in columns if column), default=0) or 1
    step = next(step for step in _STEPS if step * _BINS >= end and (step % 1 == 0 or heading != LINES))
    edges = np.arange(_BINS + 1) * step
    shares = [np.histogram(column, edges)[0] / max(1, len(column)) for column in columns]
    for x in np.linspace(0, right, 6):
        pen.line((x, _ROW + 6, x, bottom), _FAINT)
        label = f"{x / right * edges[-1]:g}"
        pen.text((x, bottom + 6), label, _INK, _font(14), anchor="mt" if x else "lt")
    xs = np.repeat(np.linspace(0, right, _BINS + 1), 2)[1:-1]
    for heights, colour in zip(shares, cycle(_COLOURS)):
        if heights.any():
            ys = bottom - np.repeat(heights, 2) / np.max(shares) * _PLOT_HEIGHT
            pen.line(list(zip(xs, ys, strict=True)), colour, 3, "curve")
    return panel


def _bars(heading: str, rows: Rows, width: int) -> Image.Image:
    pitch = _BAR * len(next(iter(rows.values()))) + 10
    panel, pen = _panel(heading, width, _ROW + 6 + pitch * len(rows))
    figures = [figure or 0 for name, row in rows.items() for figure in row if name != "background"]
    room = width - _NAME_WIDTH - 3 * _MARGIN
    longest = max(figures, default=0) or 1
    for number, (name, row) in enumerate(rows.items()):
        top = _ROW + 6 + number * pitch
        pen.text((_NAME_WIDTH - 8, top + (pitch - 10) / 2), name[:30], _INK, _font(13), anchor="rm")
        for place, (figure, colour) in enumerate(zip(row, cycle(_COLOURS))):
            if figure is not None:
                y = top + place * _BAR
                end = _NAME_WIDTH + room * min(1, figure / longest)
                pen.rectangle((_NAME_WIDTH, y, end, y + _BAR - 3), colour)
                if figure > longest:  # the background's bar is broken, so that the classes can be seen
                    pen.line((end - 12, y - 1, end - 18, y + _BAR - 2), "white", 4)
                pen.text((end + 5, y + _BAR / 2 - 1), f"{figure:.2f}", _INK, _font(12), anchor="lm")
    return panel


def _panel(heading: str, width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    panel = Image.new("RGB", (width, height + _MARGIN), "white")
    pen = ImageDraw.Draw(panel)
    pen.text((0, 0), heading, _INK, _font(18))
    return panel, pen


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = bundled("fonts/faces/office-swiss-regular.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
