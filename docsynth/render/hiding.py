"""Cutting a page's labels back to what can be seen: inside the image, and with nothing in front."""

import math
from dataclasses import replace

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from docsynth.geometry import SHIFT, Box, Pixels, Polygon, fixed_point
from docsynth.geometry.polygons import area, is_simple, length, mitred, parts_of, rings, shape_of
from docsynth.labels import SLIDE, label_of
from docsynth.page import NO_CELL, Line, Page, Region, Word

_WHOLE = 0.99  # of a word's outline must be in sight for it to keep its text
_LEAST_AREA = 4.0  # square pixels
_GRID = 0.01  # pixels, to which points are rounded

# In heights of a line
_NARROW_GAP = 0.8  # what is narrower, such as a pointer, does not divide it
_SLIVER = 0.4  # what is left of it must be thicker


def visible_part(page: Page, cover: Pixels) -> Page:
    """The page without what lies outside its image, or under the `cover`, which is 255 where it hides."""
    sight = _Sight(cover)
    regions = (_slide(one, sight) if one.label == SLIDE else _region(one, sight) for one in page.regions)
    return page.with_regions(filter(None, regions))


class _Sight:
    """The part of an image in which the page can be seen."""

    def __init__(self, cover: Pixels) -> None:
        self._height, self._width = cover.shape
        self._hidden = cv2.threshold(cover, 127, 255, cv2.THRESH_BINARY)[1]
        self.box = Box(0, 0, self._width, self._height)
        self.frame = shapely.box(*self.box)

    def in_frame(self, box: Box) -> bool:
        return self.box.contains(box)

    def reaches(self, points: Polygon) -> bool:
        """Whether any of the box round the points is in the frame."""
        return self.box.overlaps(Box.around(points))

    def is_clear(self, points: Polygon) -> bool:
        """Whether all between the points is in sight."""
        box = Box.around(points)
        if not self.in_frame(box):
            return False
        rows, columns = box.window(self._width, self._height)
        window = self._hidden[rows, columns]
        if not (window.size and cv2.hasNonZero(window)):
            return True
        # The box round a slanting shape holds much that the shape does not.
        hull = cv2.convexHull(fixed_point(np.subtract(points, (columns.start, rows.start))))
        inside = cv2.fillConvexPoly(np.zeros_like(window), hull, (255,), shift=SHIFT)
        return not cv2.hasNonZero(cv2.bitwise_and(inside, window))

    def part_of(self, shape: BaseGeometry) -> BaseGeometry:
        """What is in sight of a shape."""
        if not self.in_frame(Box(*shape.bounds)):
            shape = shape & self.frame
        if not shape.area:
            return shapely.Polygon()
        rows, columns = Box(*shape.bounds).inset(-2).window(self._width, self._height)
        offset = columns.start, rows.start
        window = self._hidden[rows, columns]
        contours, _ = cv2.findContours(window, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=offset)
        for contour in contours:
            # A contour runs through the centres of its pixels.
            hidden = _shape((cv2.approxPolyDP(contour, 0.7, True)[:, 0] + 0.5).tolist())
            shape -= mitred(hidden, 0.7, limit=2)
        return shape


def _shape(outline: Polygon) -> BaseGeometry:
    """The area within an outline. Few need the repair, which takes most of the time."""
    polygon: BaseGeometry = shapely.polygons(outline if len(outline) > 2 else None)
    return polygon if shapely.is_valid(polygon) else shape_of(outline)


def _rings(shape: BaseGeometry) -> list[Polygon]:
    """The clockwise outline and the holes of a shape's largest part; nothing if that is a speck."""
    found = rings(shapely.orient_polygons(shapely.set_precision(shape, _GRID)))
    return [np.round(ring, 2).tolist() for ring in found] if found and area(found[0]) >= _LEAST_AREA else []


def _outline(shape: BaseGeometry) -> Polygon:
    return next(iter(_rings(shape)), [])


def _slide(region: Region, sight: _Sight) -> Region | None:
    """The slide goes on behind whoever stands before it, and ends only with the image."""
    if sight.in_frame(Box.around(region.polygon)) and is_simple(region.polygon):
        return region
    outline = _outline(_shape(region.polygon) & sight.frame)
    if not outline:
        return None
    first = min(range(len(outline)), key=lambda index: math.dist(outline[index], region.polygon[0]))
    return replace(region, polygon=outline[first:] + outline[:first])


def _region(region: Region, sight: _Sight) -> Region | None:
    ends = [point for line in region.lines for point in (*line.polygon, *line.baseline, *line.marker)]
    if sight.is_clear(region.polygon + ends) and is_simple(region.polygon):
        return region
    if not sight.reaches(region.polygon + ends):
        return None
    lines = [piece for line in region.lines for piece in _pieces(line, sight)]
    if region.lines and not lines and label_of(region.label).is_text_block:
        return None

    whole = shape_of(region.polygon, region.holes) if region.holes else _shape(region.polygon)
    seen = sight.part_of(whole)
    if lines and not seen.equals(whole):
        shapes = np.array([_shape(line.polygon) for line in lines])
        seen = shapely.union_all([seen, *shapes[~shapely.covers(seen, shapes)]])
    if shapely.get_num_geometries(seen) > 1 and len(parts_of(seen)) > 1:  # it stays one region
        seen = seen.convex_hull & mitred(whole, _GRID) & sight.frame
    if not (found := _rings(seen)):
        return None

    cells = {}
    for place, cell in enumerate(region.cells):
        if sight.is_clear(cell.polygon):
            cells[place] = cell
        elif outline := _outline(sight.part_of(_shape(cell.polygon))):
            cells[place] = replace(cell, polygon=outline)
    places = {old: new for new, old in enumerate(cells)}
    lines = [replace(line, cell=places.get(line.cell, NO_CELL)) for line in lines]
    return replace(region, polygon=found[0], holes=found[1:], lines=lines, cells=[*cells.values()])


def _pieces(line: Line, sight: _Sight) -> list[Line]:
    """What is in sight of a line, as lines in reading order."""
    if sight.is_clear([*line.polygon, *line.baseline, *line.marker]):
        return [line]
    if not sight.reaches(line.polygon):
        return []
    whole = _shape(line.polygon)
    seen = sight.part_of(whole)
    if not seen.area:
        return []
    baseline = shapely.linestrings(line.baseline)
    if whole.area - seen.area > _GRID:
        height = min(whole.area / baseline.length, baseline.length)
        closed = mitred(mitred(seen, _NARROW_GAP * height / 2), -_NARROW_GAP * height / 2) & whole
        stout = mitred(mitred(closed, -_SLIVER * height / 2), _SLIVER * height / 2) & closed & sight.frame
        outlines = [_outline(part) for part in shapely.get_parts(stout) if part.area]
    else:
        outlines = [line.polygon if sight.in_frame(Box.around(line.polygon)) else _outline(seen)]

    pieces = [piece for outline in outlines if outline and (piece := _piece(line, outline, seen, sight))]
    if len(pieces) > 1:
        pieces.sort(key=lambda one: baseline.project(shapely.Point(one.baseline[0])))
    if line.direction == "rtl":
        pieces.reverse()
    if pieces and line.marker and sight.is_clear(line.marker):
        pieces[0] = replace(pieces[0], marker=line.marker, marker_text=line.marker_text)
    return pieces[:1] + [replace(piece, wrapped=True) for piece in pieces[1:]]


def _piece(line: Line, outline: Polygon, seen: BaseGeometry, sight: _Sight) -> Line | None:
    """The part of a line within an outline. If any of its words is cut, it has no text."""
    shape = _shape(outline)
    box = Box.around(outline)
    words = []
    for word in line.words:
        if not box.overlaps(Box.around(word.polygon)):
            continue
        if sight.is_clear(word.polygon) and shapely.contains_xy(shape, *Box.around(word.polygon).centre):
            words.append(word)
            continue
        whole = _shape(word.polygon)
        inside = whole & shape
        if (inside & seen).area >= _WHOLE * whole.area > 0 and sight.in_frame(Box.around(word.polygon)):
            words.append(word)
        elif cut := _outline(inside):
            words.append(Word("", cut))
    if not all(word.text for word in words):
        words = [replace(word, text="") for word in words]
    text = " ".join(word.text for word in words).strip()

    path = shapely.linestrings(line.baseline)
    along = shapely.line_locate_point(path, shapely.points(outline))
    points = shapely.get_coordinates(substring(path, along.min(), along.max()))
    baseline = np.clip(points, 0, sight.box[2:]).round(2).tolist()
    if not words or length(baseline) < 1:
        return None
    return replace(
        line, text=text, polygon=outline, baseline=baseline, words=words, marker=[], marker_text=""
    )
