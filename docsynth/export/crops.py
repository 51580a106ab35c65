"""The figures of a page as images of their own."""

import math
from collections.abc import Collection
from typing import NamedTuple

from docsynth.formats.common.straightening import Straightening
from docsynth.formats.common.upright import straight_copy
from docsynth.formats.text import joined
from docsynth.geometry import Pixels, Polygon, upright_box
from docsynth.geometry.polygons import area, quadrilateral
from docsynth.labels import SLIDE, is_figure
from docsynth.page import Page, Region

_MOST_SKEWED = math.radians(16)
_RECTANGULAR = 0.9  # of the rectangle round an outline, which it must fill to tell its skew


class Crop(NamedTuple):
    """A figure in the index. Its box is in the pixels of the page's image."""

    file: str
    page: str
    region: str
    label: str
    left: int
    top: int
    right: int
    bottom: int
    caption: str


def is_cropped(region: Region, classes: Collection[str]) -> bool:
    """Whether it has one of these labels or, if none is given, is a picture or another figure."""
    return region.label in classes if classes else is_figure(region.label)


def cut_out(image: Pixels, region: Region, orientation: float) -> Pixels | None:
    """The region, upright and without its skew; None if it has no extent. A slide loses its keystone."""
    if region.label == SLIDE and len(region.polygon) == 4 and not upright_box(region.polygon):
        return Straightening(region.polygon).pixels(image)
    return straight_copy(image, _rectangle(region.polygon, orientation)) if len(region.polygon) > 2 else None


def _rectangle(outline: Polygon, orientation: float) -> Polygon:
    """The corners round an outline, clockwise from what is the top left when it stands upright."""
    angle = -math.radians(orientation)
    (x0, y0), (x1, y1), *_ = tightest = quadrilateral(outline, [])
    skew = math.remainder(math.atan2(y1 - y0, x1 - x0) - angle, math.pi / 2)
    if abs(skew) < _MOST_SKEWED and area(outline) > _RECTANGULAR * area(tightest):
        angle += skew
    return quadrilateral(outline, [[0, 0], [math.cos(angle), math.sin(angle)]])


def caption_of(figure: Region, page: Page) -> str:
    """The text of its captions: those that name it as their parent, or else one that is read next."""
    place = next(place for place, region in enumerate(page.regions) if region is figure)
    children = [region for region in page.regions if figure.id and region.parent == figure.id]
    following = [region for region in page.regions[place + 1 : place + 2] if not region.parent]
    captions = (region for region in children or following if region.label == "caption")
    return joined(line for caption in captions for line in caption.lines if line.text.strip())
