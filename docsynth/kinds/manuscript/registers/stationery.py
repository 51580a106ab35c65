"""What is on a register's or a form's page before any entry: its print, its rules and its writing lines."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from docsynth.colour import Colour, hsl
from docsynth.geometry import Box, Pixels
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting.pens import Ink, choose_pen
from docsynth.kinds.historical.compositor import RULE_SPARE
from docsynth.kinds.manuscript.registers.decisions import WritingLines
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.kinds.tables.ruling import Rule
from docsynth.layout.elements import Block, PenStroke

_PRINTERS_INKS: tuple[Ink, ...] = weighted({"black": 14, "brown": 1, "blue": 1, "red": 1})
_FAINT_WIDTH = 0.06
_FAINT = (0.15, 0.5)  # of full ink
_DOTTED = (0.45, 1)
_DOT_DISTANCE = (0.25, 0.6)
_KNOT_DISTANCE = 15  # between the points of a rule by hand
_TREMOR = 0.05
_ASKEW = 0.22  # how far its ends miss their places
_SECOND_STROKE = 0.35


def choose_printer(s: Scribe, x_height: float) -> Scribe:
    """The press that printed the page, with type of this x-height."""
    roman = ["didone", "didone", "antiqua", "sans" if s.chance(0.4) else "antiqua"]
    group = "fraktur" if s.language.tag == "de" and s.chance(0.6) else s.pick(roman)
    pen = choose_pen(s, group, s.pick(_PRINTERS_INKS))
    return s.with_pen(pen, x_height, 3 * x_height)


@dataclass(frozen=True, slots=True)
class Feint:
    """Faint or dotted lines to write on, evenly down a box, the last at its foot. They are background."""

    box: Box
    colour: Colour
    count: int
    strength: float
    dot_distance: float = 0.0

    def coverage(self, width: int, height: int) -> Pixels:
        scale = height / self.box.height
        pitch = height / self.count
        thickness = max(1.0, _FAINT_WIDTH * scale * (2 if self.dot_distance else 1))
        from_line = np.abs((np.arange(height) + 0.5) % pitch - (pitch - thickness))
        down = np.clip(thickness / 2 + 0.5 - from_line, 0, 1)
        along = (np.arange(width) + 0.5) / scale
        if self.dot_distance:
            across = np.clip(1.5 * np.cos(along * math.tau / self.dot_distance), 0, 1)
        else:
            across = 0.8 + 0.2 * np.sin(along * 0.3)
        coverage = np.zeros((height, width), np.uint8)
        coverage[down > 0] = np.outer(down[down > 0], across) * (255 * self.strength)
        return coverage


def choose_feint(s: Scribe, sort: WritingLines, ink: Colour) -> Feint:
    """Writing lines that are yet to be given a place: in this ink, or in a stationer's pale blue."""
    if sort == "dotted":
        return Feint(s.layout.box, ink, 1, s.between(_DOTTED), s.between(_DOT_DISTANCE))
    blue = hsl(s.between((190, 235)), s.between((0.1, 0.5)), 0.4)
    return Feint(s.layout.box, s.pick([ink, blue]), 1, s.between(_FAINT))


def draw_feint(s: Scribe, feint: Feint, box: Box, count: int) -> None:
    """Puts so many writing lines in a box."""
    if count > 0 and box.width > 0:
        s.layout.ink.append(replace(feint, box=box, count=count))


def rule_by_hand(s: Scribe, rules: Iterable[Rule], density: float = 1.0) -> None:
    """Draws rules along a ruler, which miss their ends a little. Each is a region."""
    for start, end, weight, double in rules:
        first, last = ([s.jitter(value, _ASKEW) for value in point] for point in (start, end))
        knots = np.linspace(first, last, 2 + int(math.dist(start, end) / _KNOT_DISTANCE))
        knots += [[s.jitter(0, _TREMOR), s.jitter(0, _TREMOR)] for _ in knots]
        beside = (0, _SECOND_STROKE) if start[1] == end[1] else (_SECOND_STROKE, 0)
        paths = [knots, knots + beside] if double else [knots]
        for path in paths:
            points = [(x, y) for x, y in path.tolist()]
            s.layout.ink.append(PenStroke(points, s.pen.ink, weight, s.between((0, 0.4)), density))
        ink = shapely.MultiPoint(np.concatenate(paths)).convex_hull
        outline = ink.buffer(
            weight / 2 + RULE_SPARE, cap_style="square", join_style="mitre"
        ).oriented_envelope
        s.layout.blocks.append(Block("rule", outline=shapely.get_coordinates(outline)[:-1].tolist()))


def draw_brace(s: Scribe, cell: Box) -> None:
    """Draws the brace by which a spanning heading takes in the columns under it. It is background."""
    depth = min(0.5, 0.06 * cell.width)
    box = Box(cell.left, cell.bottom - depth, cell.right, cell.bottom + depth)
    half = [(0.04, 0.9), (0.12, 0.4), (0.3, 0.45), (0.45, 0.55), (0.5, 0.05)]
    for side in (half, [(1 - across, down) for across, down in half]):
        s.layout.ink.append(PenStroke([box.point(*point) for point in side], s.pen.ink, 0.16, 0.9))
