"""Small parts that figures of every sort have."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from docsynth.colour import BLACK, Colour, luma, mix
from docsynth.geometry import Box, Point
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Pasted, Style, TextLine
from docsynth.layout.galley import Align
from docsynth.layout.outlines import ellipse

FINEST = 1.5
"""The least type size of a figure that was made elsewhere and scaled down."""
_MIDDLE = 0.34  # ems; of a digit, above its baseline
_LIGHTS = ((255, 95, 86), (255, 189, 46), (39, 201, 63))
_LIGHTS_CHANCE = 0.55
_SHADOW_OFFSET = 0.6
_VISIBLE = 8  # the least difference in luma at which a panel shows
_DASH = 1.3


def in_small_print(c: Composer, size: float) -> Composer:
    """A composer whose type has this size, which may be less than a slide's own text ever has."""
    return replace(c, size=max(size, FINEST))


def alike(c: Composer, what: str) -> Composer:
    """A composer whose lots fall the same way each time, so that like things on a slide have one look."""
    return replace(c, rng=Random(f"{what} {c.look_seed}"))


def pasted(c: Composer, box: Box) -> None:
    """Makes an area look as if it had been saved as a picture, on slides whose figures do."""
    figure = c.slide.figure
    if figure.pasted:
        c.layout.pasted.append(Pasted(box, figure.scale, figure.quality))


def label(
    c: Composer, text: str, style: Style, left: float, right: float, middle: float, align: Align
) -> list[TextLine]:
    """One line, centred on a height."""
    return c.one_line(text, style, left, right, middle + _MIDDLE * style.size, align)


def dot(centre: Point, diameter: float) -> list[Point]:
    """The outline of a disc, with no more points than its size needs."""
    return ellipse(Box.centred(*centre, diameter, diameter), 6 if diameter < 2 else 2)


def dashed(c: Composer, points: Sequence[Point], colour: Colour, width: float = 0.2) -> None:
    """Draws a broken line through some points."""
    for (x0, y0), (x1, y1) in pairwise(points):
        count = max(1, round(math.hypot(x1 - x0, y1 - y0) / (2 * _DASH)))
        across, down = (x1 - x0) / count, (y1 - y0) / count
        offsets = [(across * index, down * index) for index in range(count)]
        c.repeat([(x0, y0), (x0 + 0.6 * across, y0 + 0.6 * down)], offsets, None, colour, width)


def stands_out(c: Composer, fill: Colour | None) -> bool:
    """Whether a panel of this colour can be seen without an outline."""
    return fill is not None and abs(luma(fill) - luma(c.theme.ground)) >= _VISIBLE


def shadow(c: Composer, box: Box) -> None:
    """Draws the shadow of a panel that is yet to be drawn."""
    c.draw(box.shifted(_SHADOW_OFFSET, _SHADOW_OFFSET), mix(c.theme.ground, BLACK, 0.3))


def window_buttons(c: Composer, bar: Box) -> None:
    """Draws the three buttons at one end of a window's bar."""
    lights = c.chance(_LIGHTS_CHANCE)
    side = bar.height * 0.4
    for index, light in enumerate(_LIGHTS):
        step = bar.height * (0.6 + 0.65 * index)
        if lights:
            c.draw(dot((bar.left + step, bar.centre[1]), side), light)
        else:
            c.draw(Box.centred(bar.right - step, bar.centre[1], side, side * index / 2), stroke=c.theme.muted)
