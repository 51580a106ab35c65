"""The picture of a run's curves: the loss, and the validation scores."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docsynth.bundled import bundled
from docsynth.geometry import Box, Pixels

VALIDATION = "validation/"
_SCALE = 2  # drawn large and then reduced, since Pillow's lines are jagged
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"]
Curves = dict[str, list[tuple[float, float]]]


def draw_curves(records: Sequence[dict[str, float]]) -> Pixels:
    image = Image.new("RGB", (1200 * _SCALE, 460 * _SCALE), "white")
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.truetype(bundled("fonts/faces/office-swiss-regular.ttf"), 14 * _SCALE)
    last = max([1, *(record["step"] for record in records)])
    losses = [(r["step"], math.log10(max(r["loss"], 1e-6))) for r in records if "loss" in r]
    scores: Curves = {}
    for record in records:
        for name, value in record.items():
            if name.startswith(VALIDATION):
                scores.setdefault(name.removeprefix(VALIDATION), []).append((record["step"], value))
    levels = [level for _, level in losses] or [0]
    worst = min([0.9, *(value for curve in scores.values() for _, value in curve)])
    left, right = (panel.scaled(_SCALE) for panel in Box(70, 45, 1170, 410).columns(2, 90))
    span = min(levels) - 0.05, max(levels) + 0.05
    _plot(pen, left, "Training loss", {"": losses}, last, span, lambda level: f"{10**level:.2g}")
    _plot(pen, right, "Validation", scores, last, (math.floor(worst * 10) / 10, 1), "{:.2f}".format)
    return np.asarray(image.reduce(_SCALE))


def _plot(
    pen: ImageDraw.ImageDraw,
    panel: Box,
    title: str,
    curves: Curves,
    last: float,
    span: tuple[float, float],
    label: Callable[[float], str],
) -> None:
    (low, high), gap = span, 8 * _SCALE
    pen.text((panel.left, panel.top - 2 * gap), title, "black", anchor="ls")
    pen.text((panel.centre[0], panel.bottom + 3.5 * gap), "step", "#555555", anchor="mt")
    for share in np.linspace(0, 1, 6).tolist():
        x, y = panel.point(share, 1 - share)
        pen.line([(panel.left, y), (panel.right, y)], "#dddddd", _SCALE)
        pen.text((panel.left - gap, y), label(low + share * (high - low)), "#555555", anchor="rm")
        pen.text((x, panel.bottom + gap), f"{share * last:,.0f}", "#555555", anchor="mt")
    for number, (name, curve) in enumerate(curves.items()):
        colour = _COLOURS[number % len(_COLOURS)]
        points = [panel.point(step / last, (high - value) / (high - low)) for step, value in curve]
        pen.line(points, colour, 2 * _SCALE, "curve")
        if name:
            for point in points:
                pen.circle(point, 3 * _SCALE, colour)
            corner = panel.right - gap, panel.bottom - 2.4 * gap * (len(curves) - number)
            pen.text(corner, f"{name}  {curve[-1][1]:.3f}", colour, anchor="rt")
