"""Regions that were painted with an edge, as a slide's figures, tables and code are. Each is a box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import corners
from docsynth.labels import CODE, ICON, LOGO, PICTURE, TABLE
from docsynth.masks import EDGE_REACH
from docsynth.page import Line, Region
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Component, as_polygon, as_score, components
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Target, pooled

_LENIENCY = 0.6  # of the threshold: a network is unsure of the blank parts of a diagram or a listing
_RAGGED = 0.2  # outer rows and columns that are less full than this, against the fullest, do not count
_SMALLEST = 0.005  # of the page: a chart, a table or the like that is smaller could not be read
_REACHED = 0.25  # a line that lies this much in a listing or a table belongs to it
_INSIDE = 0.5  # a box that lies this much in a larger one is a part of it
_FIGURES = (PICTURE, "chart", "diagram", "screenshot")  # of these, it is hard to tell one from several
_SEAM = 0.5  # the mean probability of an edge, along a line right across a figure, that makes it two
_SEAM_WAVER = 3  # the layer's pixels within which a seam counts as straight
_NARROWEST = 0.25, 10  # a part beside a seam has this fraction of the whole, and this many of those pixels
_NECK = 0.25  # of their joint box's short side: two figures whose corners overlap by less are told apart
_SCRAP = 0.25  # a figure that touches one with more than four times its area is a part of it,
_SURE = 0.98  # unless it has this score


def find_panels(
    layers: Layers, targets: Sequence[Target], edges: Sequence[Target], decoding: Decoding, lines: list[Line]
) -> list[Region]:
    """The regions of these classes of one layer. They are pooled, since a network wavers among them."""
    panels: list[Region] = []
    for panel in _panels(layers, targets, edges, decoding):
        if panel.label in (CODE, TABLE):
            panel = _over_its_lines(panel, lines)
        for place, larger in enumerate(panels):
            if _is_part(panel, larger):
                panels[place] = replace(larger, polygon=corners(Box.around(larger.polygon + panel.polygon)))
                break
        else:
            panels.append(panel)
    return panels


def _panels(
    layers: Layers, targets: Sequence[Target], edges: Sequence[Target], decoding: Decoding
) -> Iterator[Region]:
    """A region for each probable component, from the largest down."""
    stride = layers.stride(targets[0].layer)
    inner = pooled(layers.maps, targets)
    edge = pooled(layers.maps, edges)
    whole = inner + edge

    def likeliest(component: Component) -> str:
        return max(targets, key=lambda target: component.mean(target.map(layers.maps))).label

    parts: list[Component] = []
    for component in components(inner >= _LENIENCY * decoding.threshold):
        parts += _parted(component, edge) if likeliest(component) in _FIGURES else [component]
    for component in sorted(parts, key=lambda part: -part.mask.size):
        box = _body(component).scaled(stride).inset(-EDGE_REACH)
        score = component.mean(whole)
        label = likeliest(component)
        least = decoding.min_region if label in (ICON, LOGO) else max(decoding.min_region, _SMALLEST)
        if score >= decoding.min_score and box.width * box.height >= least * np.prod(layers.shape):
            yield Region(label, as_polygon(np.array(box.corners), layers.shape), score=as_score(score))


def _parted(component: Component, edge: Array) -> Iterator[Component]:
    """The component, cut along its seams. One gap in the edge between two figures would join them."""
    body = _body(component)
    values = edge[body.window(*edge.shape[::-1])]
    level, row = _strongest_seam(values)
    upright, column = _strongest_seam(values.T)
    if max(level, upright) < _SEAM:
        yield from _staggered(component) or [component]
        return
    mask = component.mask.copy()
    if level > upright:
        mask[int(body.top) - component.top + row] = 0
    else:
        mask[:, int(body.left) - component.left + column] = 0
    for part in components(mask, 1, component.left, component.top):
        yield from _parted(part, edge)


def _staggered(component: Component) -> list[Component]:
    """The two figures in it, if they meet only at a corner. One box round both would take in other text."""
    reach = round(_NECK * min(component.mask.shape) / 2)
    square = np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
    eroded = cv2.erode(component.mask, square, borderValue=(0,))
    cores = list(components(eroded, 1, component.left, component.top))
    if len(cores) != 2:
        return []
    spans = zip(cores[0].window, cores[1].window, strict=True)
    if any(one.start < other.stop and other.start < one.stop for one, other in spans):
        return []
    return [
        Component(core.left - reach, core.top - reach, cv2.dilate(np.pad(core.mask, reach), square))
        for core in cores
    ]


def _strongest_seam(edge: Array) -> tuple[float, int]:
    """The mean probability of the inner row that is most like an edge, and its index."""
    fraction, pixels = _NARROWEST
    margin = max(int(fraction * len(edge)), pixels)
    if len(edge) <= 2 * margin:
        return 0, 0
    means = cv2.dilate(edge, np.ones((_SEAM_WAVER, 1), np.uint8)).mean(1)[margin:-margin]
    return float(means.max()), margin + int(means.argmax())


def _is_part(panel: Region, larger: Region) -> bool:
    """Whether a panel lies in a larger one, or is a doubtful scrap of a figure that it touches."""
    box, other = Box.around(panel.polygon), Box.around(larger.polygon)
    if box.fraction_in(other) > _INSIDE:
        return True
    is_scrap = panel.score < _SURE and box.width * box.height < _SCRAP * other.width * other.height
    are_figures = panel.label in _FIGURES and larger.label in _FIGURES
    return is_scrap and are_figures and box.inset(-EDGE_REACH / 2).overlaps(other)


def _over_its_lines(panel: Region, lines: list[Line]) -> Region:
    """The panel, grown until it cuts through no line."""
    box = Box.around(panel.polygon)
    others = [Box.around(line.polygon) for line in lines]
    while reached := [other for other in others if other.fraction_in(box) > _REACHED]:
        others = [other for other in others if other not in reached]
        box = Box.union([box, *reached])
    return replace(panel, polygon=corners(box))


def _body(component: Component) -> Box:
    """The component's box, without its thin spurs."""

    def span(filled: Array) -> Array:
        return np.flatnonzero(filled >= _RAGGED * filled.max())[[0, -1]] + (0, 1)

    left, right = component.left + span(component.mask.sum(0))
    top, bottom = component.top + span(component.mask.sum(1))
    return Box(left, top, right, bottom)
