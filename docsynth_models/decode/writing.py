"""How lines are written, and which way up a page lies, from a layer that was painted with `writing`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from docsynth.geometry import Array
from docsynth.page import Line
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.sampling import body_points
from docsynth_models.decode.targets import Target

_TURNS = {"upwards": 90, "upside-down": 180, "downwards": 270}
"""The degrees clockwise that set such lines upright."""
_PAGE_VOTE = 6  # the page's verdict counts as much as this many x-heights of a line's own


def text_by_turn(maps: Mapping[str, Array], targets: Sequence[Target]) -> dict[int, float]:
    """The fraction of a page's text that each clockwise turn would set upright."""
    amounts = dict.fromkeys([0, *_TURNS.values()], 0.0)
    for target in targets:
        amounts[_TURNS.get(target.name, 0)] += float(np.square(target.map(maps)).sum())  # faint guesses fade
    total = sum(amounts.values())
    return {turn: amount / total for turn, amount in amounts.items()} if total else {0: 1.0}


def with_writing(lines: list[Line], layers: Layers, targets: Sequence[Target]) -> list[Line]:
    """The lines with their direction, and whether they are handwritten. Short ones follow the page."""
    upright = [target for target in targets if target.name not in _TURNS]
    if not (lines and upright):
        return lines
    found = layers.at(upright[0].layer, body_points(lines).reshape(-1, 2))[[t.channel for t in upright]]
    lengths = [math.dist(line.baseline[0], line.baseline[-1]) / line.x_height for line in lines]
    votes = found.reshape(len(upright), len(lines), -1).mean(2) * lengths
    votes += _PAGE_VOTE * votes.sum(1, keepdims=True) / sum(lengths)
    half = votes.sum(0) / 2
    leftwards = votes[[target.name.startswith("rtl") for target in upright]].sum(0) > half
    by_hand = votes[[target.name.endswith("hand") for target in upright]].sum(0) > half
    return [
        replace(line, direction="rtl" if is_leftwards else "ltr", handwritten=bool(is_by_hand))
        for line, is_leftwards, is_by_hand in zip(lines, leftwards, by_hand, strict=True)
    ]
