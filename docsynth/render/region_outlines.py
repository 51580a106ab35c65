"""The outline of a block's region: as the layout gives it, or drawn round the ink of its lines."""

import math
from statistics import fmean

import numpy as np
import shapely

from docsynth.geometry import Array, Box, Point, Polygon, upright_box
from docsynth.layout.elements import UPRIGHT, Block
from docsynth.render.placement import Placement

_THINNEST = 0.25  # pixels; a thinner region is dropped
_STOUT = 3.5  # pixels; no warp or rounding can fold a box that is thicker
Ring = list[Point]


def region_rings(block: Block, ink: list[list[float]], scale: float, sheet: Box, spread: float) -> list[Ring]:
    """A region's outline and then its holes, in pixels of the sheet; nothing if the block makes no region.

    `ink` holds the box of each of its lines, in pixels, and `sheet` is in the layout's units.
    """
    if block.label and block.outline:
        return _given_rings(block, ink, scale, sheet, spread)
    if block.label and ink:
        return _round_ink(block, ink, scale)
    return []


def follows_its_writing(block: Block) -> bool:
    """Whether it is a region whose outline is drawn round lines that are all written aslant."""
    if not (block.label and block.lines) or block.outline or block.avoids:
        return False
    if not all(line.hand and line.axes == UPRIGHT for line in block.lines):
        return False
    return all(line.angle for line in block.lines) or all(
        line.slope and not line.angle for line in block.lines
    )


def slanting_ring(block: Block, outlines: list[Array], spread: float) -> Ring:
    """The parallelogram round such lines' outlines. Its sides stay upright if they only slope."""
    angle = math.radians(block.lines[0].angle)
    cos = math.cos(angle)
    sin = math.sin(angle)
    slope = fmean(line.slope for line in block.lines)
    to_page = np.array([[1, slope], [0, 1]]) @ [[cos, sin], [-sin, cos]]
    level = np.concatenate(outlines) @ np.linalg.inv(to_page)
    box = Box(*level.min(0).tolist(), *level.max(0).tolist()).inset(-spread)
    return [(x, y) for x, y in (box.corners @ to_page).tolist()]


def _given_rings(block: Block, ink: list[list[float]], scale: float, sheet: Box, spread: float) -> list[Ring]:
    inside = [(min(max(x, 0), sheet.right), min(max(y, 0), sheet.bottom)) for x, y in block.outline]
    box = Box.around(inside).scaled(scale)
    if min(box.width, box.height) < _THINNEST:
        return []
    rings = [[(x * scale, y * scale) for x, y in ring] for ring in (inside, *block.holes)]
    if ink and len(inside) == 4 and not block.holes:  # a swash may reach out of a table's box
        rings[0] = Box.union([box.inset(-spread), *ink]).corners
    elif spread and upright_box(inside):
        rings[0] = box.inset(-spread).corners
    return rings


def _round_ink(block: Block, ink: list[list[float]], scale: float) -> list[Ring]:
    """The box round the lines, less those parts of the boxes that the block avoids which have no ink."""
    box = Box.union(ink)
    avoided = [notch for avoid in block.avoids if (notch := avoid.scaled(scale)).overlaps(box)]
    if avoided:
        line_height = min(bottom - top for _, top, _, bottom in ink)
        notches = shapely.union_all([shapely.box(*_opened(notch, box, line_height)) for notch in avoided])
        inked = shapely.union_all(shapely.box(*np.transpose(ink)))
        shape = shapely.box(*box).difference(notches.difference(inked)).simplify(0.5)
        if isinstance(shape, shapely.Polygon) and not shape.is_empty:
            return [[(x, y) for x, y in ring.coords[:-1]] for ring in (shape.exterior, *shape.interiors)]
    return [box.corners]


def _opened(notch: Box, box: Box, reach: float) -> Box:
    """The notch, widened to a side of the box that it nearly reaches: letters overhang their column."""
    left = box.left if 0 < notch.left - box.left < reach else notch.left
    right = box.right if 0 < box.right - notch.right < reach else notch.right
    return Box(left, notch.top, right, notch.bottom)


def simple_polygon(placed: Polygon, on_sheet: Ring, placement: Placement) -> Polygon:
    """A placed ring, repaired if it would touch itself in whole pixels, which PAGE and ALTO forbid."""
    box = upright_box(on_sheet)
    if box is not None and min(box.width, box.height) >= _STOUT:
        return placed
    if shapely.is_valid(shapely.polygons(np.rint(placed))):
        return placed
    shape: shapely.geometry.base.BaseGeometry = shapely.Polygon(placed).buffer(0)
    if shape.area <= 2 * shape.length:  # thin all over, like a rule; anything else only sheds its slivers
        shape = shape.union(shapely.LinearRing(placed).buffer(0.75, quad_segs=1))
    on_page = shape.intersection(shapely.box(0, 0, placement.width, placement.height))
    parts = shapely.get_parts(shapely.set_precision(on_page, 1).simplify(0.3))
    largest = max(parts, key=shapely.area, default=on_page.envelope)
    points: Polygon = shapely.get_coordinates(shapely.get_exterior_ring(largest))[:-1].tolist()
    return points
