"""How a hand moves. Heights and amounts are in x-heights, at an irregularity of 1."""

import math
from typing import NamedTuple

import numpy as np

from docsynth.geometry import Array
from docsynth.layout.elements import Hand
from docsynth.randomness import stream
from docsynth.render.writing.flourishes import flourishes
from docsynth.render.writing.letterforms import lean
from docsynth.render.writing.motion import Motion, mesh_rows, sloping, straight_boxes
from docsynth.render.writing.ribbons import Ribbon

_WAIST = 1.1  # above this height, a stroke is an ascender
_HEEL = 0.15  # and below this depth, a descender
_USUAL_STROKE = 0.16
_DIP = 45  # x-heights that are written with one dip of the pen


class _Build(NamedTuple):
    """The proportions of the letters at each column of the mesh."""

    baseline: Array
    """In pixels down from the ribbon's."""
    sizes: Array
    ascenders: Array
    descenders: Array


def hand_motion(ribbon: Ribbon, hand: Hand) -> Motion:
    """Bends the baselines, varies the letters and lets the ink flow."""
    additions = list(flourishes(ribbon, hand)) if hand.flourishes or hand.blots else []
    build = _build(ribbon, hand)
    slant = math.tan(math.radians(hand.slant)) + lean(ribbon.main.face) * hand.width
    rows = _rows(ribbon, hand, build, slant, straight_boxes(ribbon, additions))

    # `height` is that of a node over the baseline, and `source` that of the ink which comes to it.
    downs = ((rows + 0.5) * ribbon.cell).astype(np.float32)
    height = (build.baseline - downs[:, None]) / ribbon.x_heights
    source = height / build.sizes
    above = np.maximum(source - _WAIST, 0)
    below = np.maximum(-source - _HEEL, 0)
    source += below * (1 - 1 / build.descenders) - above * (1 - 1 / build.ascenders)
    looping = np.minimum(above + below, 1.7)

    shift = slant * (height - source)  # stretched strokes keep their slant
    shift += hand.irregularity * _straying(ribbon, rows, height, looping)
    source += 0.09 * hand.irregularity * ribbon.wobble("down", 3, rows)
    x = np.maximum.accumulate(ribbon.columns - shift * ribbon.x_heights, axis=1)
    y = -source * ribbon.x_heights

    widths, density = _flow(ribbon, hand, rows, looping)
    rounding = 0.06 * ribbon.x_height * (1 + 0.4 * abs(hand.weight))
    motion = Motion(rows, x, y, build.baseline, build.sizes, widths, density, rounding, grain=hand.grain)
    motion.nib = hand.nib
    motion.slant = slant
    motion.additions = additions
    return motion


def _build(ribbon: Ribbon, hand: Hand) -> _Build:
    unsteady = hand.irregularity
    through = _through_words(ribbon)
    haste = stream("haste", hand.seed).uniform(0, 0.4) * unsteady  # letters dwindle as a word goes on
    swell = 0.08 * ribbon.drift("size", 25) + 0.15 * ribbon.drift("letter size", 3)
    bounce = 0.1 * ribbon.drift("bounce", 14) + 0.1 * through * ribbon.drift("word's tilt", 20)
    return _Build(
        sloping(ribbon) + ribbon.x_height * (_curve(ribbon, hand) + unsteady * bounce),
        np.exp(unsteady * swell - haste * through),
        hand.ascenders * np.exp(0.2 * unsteady * ribbon.drift("ascenders", 8)),
        hand.descenders * np.exp(0.25 * unsteady * ribbon.drift("descenders", 8)),
    )


def _through_words(ribbon: Ribbon) -> Array:
    """From -0.5 at the start of each word to 0.5 at its end."""
    ends = [(0.5, -0.5) if run.shaped.right_to_left else (-0.5, 0.5) for run in ribbon.glyphs.runs]
    return ribbon.across_runs(np.array(ends))


def _curve(ribbon: Ribbon, hand: Hand) -> Array:
    """How far the baseline strays at each column: mostly as its neighbours do, and a little by itself."""
    choose = stream("curve", hand.seed)
    origins = np.array([(line.x, line.y) for line in ribbon.lines]) * ribbon.scale
    x = (origins[ribbon.line_of, 0] + ribbon.along) / ribbon.x_height
    y = origins[ribbon.line_of, 1] / ribbon.x_height
    shared = np.sin(x / choose.uniform(9, 25) + y / choose.uniform(25, 80) + choose.uniform(0, math.tau))
    return np.asarray(hand.curve * (0.6 * shared + 0.17 * ribbon.drift("baseline", 45)), np.float32)


def _rows(ribbon: Ribbon, hand: Hand, build: _Build, slant: float, boxes: Array) -> Array:
    """The rows of the mesh that the ink of these straight boxes may reach."""
    # A slanted loop is stretched by the columns that it leans over, and not by those of its foot.
    first, last = ribbon.columns.searchsorted(boxes[:, ::2].T)
    heads = np.rint(boxes[:, 1] * (slant * (1 - hand.ascenders) / ribbon.cell)).astype(np.intp)
    feet = np.rint(boxes[:, 3] * (slant * (1 - hand.descenders) / ribbon.cell)).astype(np.intp)
    ends = [first + feet + step for step in (-3, 0, 3)] + [last + heads + step for step in (-3, 0, 3)]
    near = np.clip([(first + last) // 2, *ends], 0, len(ribbon.columns) - 1)
    baseline, sizes, ascenders, descenders = (values[near] for values in build)
    x_heights = ribbon.x_heights[near]
    rise = -boxes[:, 1] + np.maximum(-boxes[:, 1] - _WAIST * x_heights, 0) * (ascenders - 1)
    drop = boxes[:, 3] + np.maximum(boxes[:, 3] - _HEEL * x_heights, 0) * (descenders - 1)
    return mesh_rows(ribbon, (baseline - rise * sizes).min(), (baseline + drop * sizes).max())


def _straying(ribbon: Ribbon, rows: Array, height: Array, looping: Array) -> Array:
    """How far to the right of its place the ink at each node lies."""
    shift = height * (0.08 * ribbon.drift("slant", 40) + 0.08 * ribbon.drift("letter slant", 7))
    shift += np.square(looping) * (0.1 * ribbon.drift("loops", 10))
    shift += 0.17 * ribbon.drift("pace", 5)
    return np.asarray(shift + 0.1 * ribbon.wobble("across", 3, rows))


def _flow(ribbon: Ribbon, hand: Hand, rows: Array, looping: Array) -> tuple[Array, Array]:
    """The width of the strokes at each node, in pixels, and the density of their ink."""
    pressure = hand.pressure * (0.85 * ribbon.wobble("pressure", 2.5, rows) + 0.4 * ribbon.drift("force", 20))
    dryness = hand.drying * _dryness(ribbon, hand)
    usual = math.sqrt(ribbon.stroke * _USUAL_STROKE * ribbon.x_height) * 1.7 ** (hand.weight + 0.3 * hand.nib)
    widths = usual * np.exp(0.42 * pressure - 0.2 * looping + 0.45 * (0.4 * hand.drying - dryness))
    density = hand.density * np.minimum(0.15 * pressure + (1.08 - 0.62 * dryness), 1)
    return widths, density


def _dryness(ribbon: Ribbon, hand: Hand) -> Array:
    """From 0 where the pen is dipped to 1 just before its next dip. It runs dry slowly at first."""
    onwards = np.array([-1 if line.right_to_left else 1 for line in ribbon.lines], np.float32)
    cells = ribbon.places.astype(np.float32) * onwards[ribbon.line_of]
    dip = _DIP * stream("dip", hand.seed).uniform(0.6, 2.5) * ribbon.x_height / ribbon.cell
    return np.asarray(((cells / dip + 0.15 * ribbon.drift("dips", 120)) % 1) ** 1.4)
