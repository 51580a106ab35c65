"""The slides in a photograph, a video's frame or a handout, each as it would be seen from straight ahead."""

import math
from dataclasses import replace

import cv2
import numpy as np
import shapely

from docsynth.formats.shapes import on_page
from docsynth.geometry import Array, Box, Pixels, Polygon
from docsynth.geometry.perspective import between_centres, homography, projected, scaling
from docsynth.labels import SLIDE
from docsynth.page import Page, Region


class Straightening:
    """The homography between a slide's four corners, clockwise from the top left, and an upright box."""

    def __init__(self, corners: Polygon) -> None:
        top, right, bottom, left = map(math.dist, corners, corners[1:] + corners[:1])
        self.size = max(1, round((top + bottom) / 2)), max(1, round((left + right) / 2))
        """The slide's width and height: about what it has in the image."""
        self._to_image = homography(self.size, corners)

    def pixels(self, image: Pixels, zoom: float = 1.0) -> Pixels:
        """The slide's pixels, from a copy of the image that is `zoom` times its size."""
        width, height = (max(1, round(side * zoom)) for side in self.size)
        from_copy = scaling(self.size[0] / width, self.size[1] / height)
        matrix = between_centres(scaling(zoom, zoom) @ self._to_image @ from_copy)
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, matrix, (width, height), None, flags, cv2.BORDER_REPLICATE)

    def on_slide(self, page: Page) -> Page:
        """Labels in the image's coordinates, moved into the slide's own."""
        to_slide = np.linalg.inv(self._to_image)
        return page.moved(lambda points: _projected(points, to_slide), self.size, 1)

    def in_image(self, slide: Page, size: tuple[int, int]) -> Page:
        """Labels in the slide's coordinates, moved into an image of this size and clipped to it."""
        image = Page(*size)
        return slide.moved(lambda points: on_page(_projected(points, self._to_image), image), size, 1)


def by_slide(page: Page) -> list[Page]:
    """A page for each `slide` region, row by row: that region, and then those on it or nearest to it."""
    slides = [region for region in page.regions if region.label == SLIDE and len(region.polygon) > 2]
    if not slides:
        return [page]
    bottoms = [Box.around(slide.polygon).bottom for slide in slides]
    slides.sort(key=lambda slide: (sum(bottom < _middle(slide).y for bottom in bottoms), _middle(slide).x))
    outlines = [shapely.Polygon(slide.polygon) for slide in slides]
    groups = [[slide] for slide in slides]
    for region in page.regions:
        if not any(region is slide for slide in slides):
            groups[int(shapely.distance(outlines, _middle(region)).argmin())].append(region)
    return [replace(page, regions=regions) for regions in groups]


def straightened(slide: Page) -> Page:
    """One of `by_slide`'s pages in the coordinates of its slide. Any other page is returned as it is."""
    straightening = _straightening(slide)
    return straightening.on_slide(slide) if straightening else slide


def straightened_pixels(slide: Page, image: Pixels) -> Pixels:
    """What `straightened` shows, from its page's image at any size."""
    straightening = _straightening(slide)
    return straightening.pixels(image, len(image) / slide.height) if straightening else image


def _straightening(slide: Page) -> Straightening | None:
    frame = slide.regions[0].polygon if slide.regions and slide.regions[0].label == SLIDE else []
    is_quadrilateral = len(frame) == 4 and cv2.isContourConvex(np.array(frame, np.float32))
    return Straightening(frame) if is_quadrilateral else None


def _middle(region: Region) -> shapely.Point:
    points = region.polygon or [point for line in region.lines for point in line.polygon] or [[0, 0]]
    return shapely.Point(Box.around(points).centre)


def _projected(points: Polygon, matrix: Array) -> Polygon:
    if not points:
        return []
    moved: Polygon = projected(np.array(points, float), matrix).round(2).tolist()
    return moved
