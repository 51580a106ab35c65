"""Regions that were painted with an edge, as a slide's figures, tables and code are. Each is a box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import corners
from docsynth.labels import CODE, ICON, LOGO, TABLE
from docsynth.masks import EDGE_REACH
from docsynth.page import Line, Region
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Component, as_polygon, as_score, components
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.targets import Target, pooled

_RAGGED = 0.2  # outer rows and columns that are less full than this, against the fullest, do not count
_SMALLEST = 0.005  # of the page: a chart, a table or the like that is smaller could not be read
_REACHED = 0.25  # a line that lies this much in a listing or a table belongs to it
_INSIDE = 0.5  # a box that lies this much in a larger one is a part of it


def find_panels(
    layers: Layers, targets: Sequence[Target], edges: Sequence[Target], decoding: Decoding, lines: list[Line]
) -> list[Region]:
    """The regions of these classes of one layer. They are pooled, since a network wavers among them."""
    panels: list[Region] = []
    for panel in _panels(layers, targets, edges, decoding):
        if panel.label in (CODE, TABLE):
            panel = _over_its_lines(panel, lines)
        box = Box.around(panel.polygon)
        for place, larger in enumerate(panels):
            if box.fraction_in(Box.around(larger.polygon)) > _INSIDE:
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
    whole = inner + pooled(layers.maps, edges)
    for component in components(inner >= decoding.threshold):
        box = _body(component).scaled(stride).inset(-EDGE_REACH)
        score = component.mean(whole)
        label = max(targets, key=lambda target: component.mean(target.map(layers.maps))).label
        least = decoding.min_region if label in (ICON, LOGO) else max(decoding.min_region, _SMALLEST)
        if score >= decoding.min_score and box.width * box.height >= least * np.prod(layers.shape):
            yield Region(label, as_polygon(np.array(box.corners), layers.shape), score=as_score(score))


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
