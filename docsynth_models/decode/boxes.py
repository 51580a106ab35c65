"""Lines that were painted as boxes: each core is found, classed, and grown back by its border."""

from collections.abc import Iterator, Mapping
from functools import reduce

import numpy as np

from docsynth.geometry import Array, Box
from docsynth.labels import TABLE
from docsynth.page import Line
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Component, as_polygon, as_score, components, rectangle
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Targets, pooled

_LEAST_INSIDE = {TABLE: 0.55, "chart": 0.7, "diagram": 0.7}  # the score of a line in such a region
_SMALLEST = 2  # pixels in a core's bounding box
_FULL = 0.92  # a core that fills this much of its box is one upright line
_NECK = 0.4  # rows this much emptier than those above and below them join two lines
_RAGGED = 3  # first and last rows that are this many times emptier than the fullest do not count
_SLACK = 0.75  # pixels by which a measured border may differ from the one that the core implies
# A line is slanted if its rotated box:
_TIGHTER = 0.95  # has less than this of the upright box's area,
_FILLED = 0.8  # is filled to more than this,
_MIN_SLANT = 0.2  # is turned by this many degrees,
_MIN_ASPECT = 2  # and is this many times as long as it is high.


def find_boxes(maps: Mapping[str, Array], targets: Targets, shrink: float, decoding: Decoding) -> list[Line]:
    """A line for each core. `shrink` is the fraction of its height that the scheme took off each side."""
    classes = [target.map(maps) for target in targets.boxes]
    core = reduce(np.add if decoding.vote == "probability" else np.maximum, classes)
    border = pooled(maps, targets.borders) if decoding.fit_borders and targets.borders else None
    growth = shrink / (1 - 2 * shrink) if targets.boxes[0].part == "core" else 0.0
    lines = []
    for component in _cores(core >= decoding.threshold):
        score = component.mean(core)
        too_low = len(component.mask) < decoding.min_height * len(core)
        too_small = component.area < decoding.min_area * core.size
        if score < min(decoding.min_score, *_LEAST_INSIDE.values()) or too_low or too_small:
            continue
        outline = _slanted(component, growth)
        if outline is None:
            outline = np.array(_upright(component, core, border, growth).corners)
        votes = [_vote(component, probabilities, decoding) for probabilities in classes]
        label = targets.boxes[int(np.argmax(votes))].label
        lines.append(Line(label, "", as_polygon(outline, core.shape), score=as_score(score)))
    return lines


def sure_boxes(lines: list[Line], layers: Layers, targets: Targets, decoding: Decoding) -> list[Line]:
    """The lines that score enough. A lone digit makes a weak line, so it needs less where such are common."""
    lenient = [target for target in targets.regions if target.label in _LEAST_INSIDE]

    def is_expected(line: Line) -> bool:
        middle = np.array([Box.around(line.polygon).centre])
        return any(
            layers.at(target.layer, middle)[target.channel, 0] >= decoding.threshold
            for target in lenient
            if line.score >= _LEAST_INSIDE[target.label]
        )

    return [line for line in lines if line.score >= decoding.min_score or is_expected(line)]


def _vote(component: Component, probabilities: Array, decoding: Decoding) -> float:
    """How strongly one class claims a core."""
    if decoding.vote == "probability":
        return component.mean(probabilities)
    return float(np.sum(probabilities[component.window][component.mask > 0] >= decoding.threshold))


def _is_full(component: Component) -> bool:
    return bool(component.area >= _FULL * component.mask.size)


def _cores(mask: Array) -> Iterator[Component]:
    """The components, with lines parted that a few stray pixels have joined to the line below."""
    for component in components(mask, _SMALLEST):
        if _is_full(component):
            yield component
            continue
        rows = component.mask.sum(1)
        fullest_above = np.maximum.accumulate(rows)
        fullest_below = np.maximum.accumulate(rows[::-1])[::-1]
        necks = rows < _NECK * np.minimum(fullest_above, fullest_below)
        if necks.any():
            parted = np.where(necks[:, None], 0, component.mask)
            yield from components(parted, _SMALLEST, component.left, component.top)
        else:
            yield component


def _slanted(component: Component, growth: float) -> Array | None:
    """The outline of a line that a rotated box fits clearly better than an upright one."""
    if _is_full(component):
        return None
    centre, width, height, angle = component.rotated_box()
    short, long = sorted((width + 0.5, height + 0.5))
    is_tighter = (width + 1) * (height + 1) < _TIGHTER * component.mask.size
    is_filled = component.area > _FILLED * short * long
    if not (is_tighter and is_filled) or abs(angle) < _MIN_SLANT or long < _MIN_ASPECT * short:
        return None
    short = min(short, component.area / long + 0.5)  # a bump must not widen the whole line
    width, height = (long, short) if width > height else (short, long)
    borders = 2 * growth * short
    return rectangle(centre, width + borders, height + borders, angle)


def _upright(component: Component, core: Array, border: Array | None, growth: float) -> Box:
    """The box of a line: that of its core, grown by the predicted border or else by the implied one."""
    rows, columns = component.window
    if not _is_full(component):
        filled = component.mask.sum(1)
        first, last = np.flatnonzero(filled >= filled.max() / _RAGGED)[[0, -1]]
        rows = slice(component.top + first, component.top + last + 1)
    box = Box(columns.start, rows.start, columns.stop, rows.stop)
    down = growth * box.height
    across = min(down, box.width)  # a lone "1" gave up no more than a third of its width on each side
    if border is None:
        return box.inset(-across, -down)
    # The border's own pixels tell more, as a small core's height is rounded and a tall one may be turned.
    least = max(growth * min(box.width, box.height) - _SLACK, 0)
    left, right = _borders(core.T, border.T, columns, rows, least, across + _SLACK)
    above, below = _borders(core, border, rows, columns, least, down + _SLACK)
    return box.trim(-left, -above, -right, -below)


def _borders(
    core: Array, border: Array, rows: slice, columns: slice, least: float, most: float
) -> list[float]:
    """The thickness of the predicted border above these rows and below them, within bounds."""
    reach = int(most) + 1
    width = columns.stop - columns.start
    thicknesses = []
    for outside in (slice(max(rows.start - reach, 0), rows.start), slice(rows.stop, rows.stop + reach)):
        measured = float(border[outside, columns].sum() + core[outside, columns].sum()) / width
        thicknesses.append(min(max(measured, least), most))
    return thicknesses
