"""Classes that were painted as regions: text blocks, pictures and users' own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import cv2
import numpy as np
import shapely

from docsynth.geometry import Array, Polygon
from docsynth.geometry.polygons import rings
from docsynth.labels import label_of
from docsynth.page import Region
from docsynth_models.config import Decoding
from docsynth_models.decode.components import Component, as_score, components, on_page, rectangle
from docsynth_models.decode.separators import Shape, find_separators
from docsynth_models.decode.targets import Target, pooled

_SMALLEST_BLOCK = 9  # pixels in its bounding box; a larger block stands or falls with its lines
_BLOCK_TOLERANCE = 1.0  # pixels by which an outline may leave the predicted edge
_PICTURE_TOLERANCE = 1.5
_STRAY = 0.8  # the fraction of a picture that a larger one covers, from which it is dropped
_SKEW = 6  # degrees: a picture turned by less lies on a skewed page
# The most that a rotated box may have of the upright one's area, to be preferred:
_TIGHTER_IF_SKEWED = 0.99
_TIGHTER_IF_TURNED = 0.75  # or a round picture's box would stand at any angle


def find_regions(maps: Mapping[str, Array], targets: Sequence[Target], decoding: Decoding) -> list[Region]:
    """The regions of these classes, without lines."""
    separators = []
    by_label = defaultdict(list)  # several layers may show the same pictures
    for target in targets:
        if label_of(target.label).is_separator:
            separators.append(target)
        else:
            by_label[target.label].append(target)
    regions = []
    for label, alike in by_label.items():
        found = [region for target in alike for region in _of_class(target.map(maps), label, decoding)]
        regions += found if label_of(label).is_text_block else _outermost(found)
    # Frames and rules are pooled: a plain frame's side looks like a rule, and only the whole shape tells.
    values = pooled(maps, separators)
    if values is not None:
        shapes = find_separators((values >= decoding.threshold).view(np.uint8), separators)
        regions += _sure_regions(shapes, values, decoding)
    return regions


def _of_class(values: Array, label: str, decoding: Decoding) -> Iterator[Region]:
    """The regions in the probabilities of one class, from the largest down."""
    mask = (values >= decoding.threshold).view(np.uint8)
    if not cv2.hasNonZero(mask):
        return
    if label_of(label).is_text_block:
        shapes = [Shape(c, label, _outline(c, _BLOCK_TOLERANCE)) for c in components(mask, _SMALLEST_BLOCK)]
    else:
        least = decoding.min_region * mask.size
        outline = _box if decoding.pictures == "box" else _outline
        shapes = [Shape(c, label, outline(c)) for c in components(mask, least) if c.area >= least]
    yield from _sure_regions(shapes, values, decoding)


def _sure_regions(shapes: Iterable[Shape], values: Array, decoding: Decoding) -> Iterator[Region]:
    """A region for each shape whose pixels are probable enough."""
    for component, label, edges in shapes:
        score = component.mean(values)
        if edges and score >= decoding.min_score:
            polygon, *holes = (on_page(np.array(ring), values.shape) for ring in edges)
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


def _outline(component: Component, tolerance: float = _PICTURE_TOLERANCE) -> list[Polygon]:
    """The component's outer edge, simplified by Douglas and Peucker's method."""
    # Contours run through pixel centres. On a copy one pixel wider and taller they are the pixels' edges.
    grown = cv2.dilate(np.pad(component.mask, (0, 1)), np.ones((2, 2), np.uint8))
    contour = max(cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len)
    points = cv2.approxPolyDP(contour, tolerance, closed=True)[:, 0]
    if len(points) < 4:
        return _box(component)
    return rings(shapely.make_valid(shapely.Polygon(np.add(points, (component.left, component.top)))))[:1]


def _outermost(regions: list[Region]) -> list[Region]:
    """Drops each region that earlier ones mostly cover, such as a stray bit inside a picture's box."""
    kept: list[Region] = []
    covered: shapely.Geometry = shapely.Polygon()
    for region in regions:
        shape = shapely.make_valid(shapely.Polygon(region.polygon))
        if shape.intersection(covered).area < _STRAY * shape.area:
            kept.append(region)
            covered = shapely.union(covered, shape)
    return kept
