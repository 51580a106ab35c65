"""Classes that were painted as regions: text blocks, pictures and users' own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce

import cv2
import numpy as np
import shapely

from docsynth.geometry import Array, Polygon
from docsynth.geometry.polygons import rings
from docsynth.labels import label_of
from docsynth.page import Region
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Component, as_polygon, as_score, components, rectangle
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.separators import Shape, find_separators
from docsynth_models.decode.targets import Target, pooled

_SMALLEST_BLOCK = 9  # pixels in its bounding box; a larger block stands or falls with its lines
_BLOCK_TOLERANCE = 1.0  # pixels by which an outline may leave the predicted edge
_PICTURE_TOLERANCE = 1.5
_SOLID = 0.65  # a picture that fills less of its hull, as a border round the text does, keeps its outline
_HOLE = 0.2  # the least hole that is kept, as a fraction of the box
_STRAY = 0.8  # the fraction of a picture that a larger one covers, from which it is dropped
_SKEW = 6  # degrees: a picture turned by less lies on a skewed page
# The most that a rotated box may have of the upright one's area, to be preferred:
_TIGHTER_IF_SKEWED = 0.99
_TIGHTER_IF_TURNED = 0.75  # or a round picture's box would stand at any angle


def find_regions(layers: Layers, targets: Sequence[Target], decoding: Decoding) -> list[Region]:
    """The regions of these classes, without lines."""
    separators = [target for target in targets if label_of(target.label).is_separator]
    by_sort = defaultdict(list)
    for target in targets:
        if target not in separators:
            by_sort[_sort_of(target), target.layer].append(target)
    found = defaultdict(list)  # several layers may show the same pictures
    for (sort, layer), alike in by_sort.items():
        for region in _of_sort(layers.maps, alike, decoding, layers.stride(layer)):
            polygon, *holes = (layers.placed(layer, ring) for ring in [region.polygon, *region.holes])
            found[sort].append(replace(region, polygon=polygon, holes=holes))
    regions = found.pop("text", [])
    regions += [region for alike in found.values() for region in _outermost(alike)]
    # Frames and rules are pooled: a plain frame's side looks like a rule, and only the whole shape tells.
    values = layers.pooled(separators)
    if values is not None:
        frames = [t for t in separators if all(label_of(label).content == "frame" for label in t.labels)]
        mask = (values >= decoding.threshold).view(np.uint8)
        shapes = find_separators(mask, separators, layers.pooled(frames))
        regions += _sure_regions(shapes, values, decoding)
    return regions


def _sort_of(target: Target) -> str:
    """What its classes have in common, among which a network may waver: being text, or being a picture."""
    content = label_of(target.label).content
    return content if content in ("text", "picture") else target.label


def _of_sort(
    maps: Mapping[str, Array], targets: Sequence[Target], decoding: Decoding, stride: int
) -> Iterator[Region]:
    """The regions in the pooled probabilities of one layer's like classes, in that layer's pixels."""
    values = pooled(maps, targets)
    mask = values >= decoding.threshold
    if not mask.any():
        return
    if targets[0].holds_text:
        shapes = _blocks(maps, targets, mask, stride)
    else:
        shapes = _figures(maps, targets, mask, decoding, stride)
    yield from _sure_regions(shapes, values, decoding)


def _blocks(
    maps: Mapping[str, Array], targets: Sequence[Target], mask: Array, stride: int
) -> Iterator[Shape]:
    """Text is divided by the likeliest class of each pixel, since a heading touches its paragraph."""
    likeliest = reduce(np.maximum, (target.map(maps) for target in targets))
    for target in targets:
        for component in components(mask & (target.map(maps) == likeliest), _SMALLEST_BLOCK / stride**2):
            yield Shape(component, target.label, _outline(component, _BLOCK_TOLERANCE / stride)[:1])


def _figures(
    maps: Mapping[str, Array], targets: Sequence[Target], mask: Array, decoding: Decoding, stride: int
) -> Iterator[Shape]:
    """Each component takes the class with the most probability in it."""
    least = decoding.min_region * mask.size
    for component in components(mask, least):
        if component.area < least:
            continue
        target = max(targets, key=lambda target: component.mean(target.map(maps)))
        if decoding.pictures == "box" and component.solidity >= _SOLID:
            yield Shape(component, target.label, _box(component))
        else:
            yield Shape(component, target.label, _outline(component, max(1, _PICTURE_TOLERANCE / stride)))


def _sure_regions(shapes: Iterable[Shape], values: Array, decoding: Decoding) -> Iterator[Region]:
    """A region for each shape whose pixels are probable enough."""
    for component, label, edges in shapes:
        score = component.mean(values)
        if edges and score >= decoding.min_score:
            polygon, *holes = (as_polygon(np.array(ring), values.shape) for ring in edges)
            yield Region(label, polygon, holes=holes, score=as_score(score))


def _box(component: Component) -> list[Polygon]:
    """The component's box, which is upright unless turning it clearly helps."""
    centre, width, height, angle = component.rotated_box()
    tighter = _TIGHTER_IF_SKEWED if abs(angle) < _SKEW else _TIGHTER_IF_TURNED
    if (width + 1) * (height + 1) <= tighter * component.mask.size:
        return [rectangle(centre, width + 1, height + 1, angle).tolist()]
    height, width = component.mask.shape
    centre = np.array([component.left + width / 2, component.top + height / 2])
    return [rectangle(centre, width, height, 0).tolist()]


def _outline(component: Component, tolerance: float) -> list[Polygon]:
    """The component's outer edge and its large holes, simplified by Douglas and Peucker's method."""
    # Contours run through pixel centres. On a copy one pixel wider and taller they are the pixels' edges.
    grown = cv2.dilate(np.pad(component.mask, (0, 1)), np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(grown, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outer, *holes = sorted(contours, key=cv2.contourArea, reverse=True)
    edges: list[Polygon] = []
    for contour in [outer, *(hole for hole in holes if cv2.contourArea(hole) > _HOLE * grown.size)]:
        points = cv2.approxPolyDP(contour, tolerance, closed=True)[:, 0]
        if len(points) < 4:
            return edges or _box(component)
        shape = shapely.make_valid(shapely.Polygon(np.add(points, (component.left, component.top))))
        edges += rings(shape)[:1]
    return edges


def _outermost(regions: list[Region]) -> list[Region]:
    """Drops each region that earlier ones mostly cover, such as a stray bit inside a picture's box."""
    kept: list[Region] = []
    covered: shapely.Geometry = shapely.Polygon()
    for region in regions:
        shape = shapely.make_valid(shapely.Polygon(region.polygon, region.holes))
        if shape.intersection(covered).area < _STRAY * shape.area:
            kept.append(region)
            covered = shapely.union(covered, shape)
    return kept
