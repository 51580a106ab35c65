"""How a hand moves. Heights and amounts are in x-heights, at an irregularity of 1."""

import math

import numpy as np

from docsynth.geometry import Array
from docsynth.layout.elements import Hand
from docsynth.randomness import stream
from docsynth.render.writing.letterforms import lean
from docsynth.render.writing.motion import Motion, mesh_rows, sloping
from docsynth.render.writing.ribbons import Ribbon

_WAIST = 1.1  # above this height, a stroke is an ascender
_HEEL = 0.15  # and below this depth, a descender
_USUAL_STROKE = 0.16
_DIP = 45  # x-heights that are written with one dip of the pen


def hand_motion(ribbon: Ribbon, hand: Hand) -> Motion:
    """Bends the baselines, varies the letters and lets the ink flow."""
    unsteady = hand.irregularity
    baseline = sloping(ribbon) + ribbon.x_height * _curve(ribbon, hand)
    sizes = np.exp(unsteady * (0.07 * ribbon.drift("size", 30) + 0.13 * ribbon.drift("letter size", 3)))
    ascenders = hand.ascenders * np.exp(0.2 * unsteady * ribbon.drift("ascenders", 8))
    descenders = hand.descenders * np.exp(0.25 * unsteady * ribbon.drift("descenders", 8))

    x_heights = ribbon.x_heights
    _, tops, _, bottoms = ribbon.glyphs.line_boxes[ribbon.line_of].T
    rise = _WAIST * x_heights + np.maximum(-tops - _WAIST * x_heights, 0) * ascenders
    drop = _HEEL * x_heights + np.maximum(bottoms - _HEEL * x_heights, 0) * descenders
    rows = mesh_rows(ribbon, (baseline - rise * sizes).min(), (baseline + drop * sizes).max())

    # `height` is that of a node over the baseline, and `source` that of the ink which comes to it.
    downs = ((rows + 0.5) * ribbon.cell).astype(np.float32)
    height = (baseline - downs[:, None]) / x_heights
    source = height / sizes
    above = np.maximum(source - _WAIST, 0)
    below = np.maximum(-source - _HEEL, 0)
    source += below * (1 - 1 / descenders) - above * (1 - 1 / ascenders)

    slant = math.tan(math.radians(hand.slant)) + lean(ribbon.main.face) * hand.width
    shift = slant * (height - source)  # stretched strokes keep their slant
    shift += height * (unsteady * (0.07 * ribbon.drift("slant", 40) + 0.07 * ribbon.drift("letter slant", 7)))
    shift += np.minimum(np.square(above + below), 3) * (0.09 * unsteady * ribbon.drift("loops", 10))
    shift += unsteady * (0.17 * ribbon.drift("pace", 5) + 0.085 * ribbon.wobble("across", 3, rows))
    source += 0.07 * unsteady * ribbon.wobble("down", 3, rows)
    x = np.maximum.accumulate(ribbon.columns - shift * x_heights, axis=1)

    pressure = hand.pressure * (0.8 * ribbon.wobble("pressure", 3, rows) + 0.5 * ribbon.drift("force", 20))
    dryness = hand.drying * _dryness(ribbon, hand)
    usual = math.sqrt(ribbon.stroke * _USUAL_STROKE * ribbon.x_height) * 1.6**hand.weight
    tapering = 0.2 * np.minimum(above + below, 1.5)
    widths = usual * np.exp(0.38 * pressure + 0.5 * (0.5 * hand.drying - dryness) - tapering)
    density = hand.density * np.minimum(1 - 0.65 * dryness + 0.14 * (pressure - 0.5 * hand.pressure), 1)
    rounding = 0.055 * ribbon.x_height * (1 + 0.5 * max(hand.weight, 0))
    nib = rounding * (1 + 1.1 * hand.nib), rounding * (1 - 0.7 * hand.nib)
    return Motion(rows, x, -source * x_heights, baseline, sizes, widths, density, nib, grain=hand.grain)


def _curve(ribbon: Ribbon, hand: Hand) -> Array:
    """How far the baseline strays at each column: mostly as its neighbours do, and a little by itself."""
    choose = stream("curve", hand.seed)
    origins = np.array([(line.x, line.y) for line in ribbon.lines], np.float32) * ribbon.scale
    x = (origins[ribbon.line_of, 0] + ribbon.along.astype(np.float32)) / ribbon.x_height
    y = origins[ribbon.line_of, 1] / ribbon.x_height
    shared = np.sin(x / choose.uniform(9, 25) + y / choose.uniform(25, 80) + choose.uniform(0, math.tau))
    strays = hand.curve * (0.6 * shared + 0.17 * ribbon.drift("baseline", 45))
    return np.asarray(strays + 0.09 * hand.irregularity * ribbon.drift("bounce", 14))


def _dryness(ribbon: Ribbon, hand: Hand) -> Array:
    """From 0 where the pen is dipped to 1 just before its next dip."""
    onwards = np.array([-1 if line.right_to_left else 1 for line in ribbon.lines], np.float32)
    cells = ribbon.places.astype(np.float32) * onwards[ribbon.line_of]
    dip = _DIP * stream("dip", hand.seed).uniform(0.6, 2.5) * ribbon.x_height / ribbon.cell
    return np.asarray((cells / dip + 0.15 * ribbon.drift("dips", 120)) % 1)
