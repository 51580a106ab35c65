"""Shapes and pictures: everything that lies under the ink."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.geometry import SHIFT, Array, Box, Pixels, Point, fixed_point, upright_box
from docsynth.layout.elements import Gradient, Layout, Pasted, Picture, Shape
from docsynth.render.paint import blend, flood, matching, multiply, resize, through_jpeg, value, wash

_BLOAT = 0.65  # pixels that OpenCV's anti-aliasing adds on each side of a polygon


def paint_ground(pixels: Pixels, layout: Layout, scale: float) -> None:
    """Paints the paper's colour, then the shapes, pictures and paintings in order."""
    flood(pixels, layout.paper)
    for element in layout.ground:
        if isinstance(element, Picture):
            _paint_picture(pixels, element, scale)
        elif isinstance(element, Shape):
            paint_shape(pixels, element, scale)
        else:
            element.paint(pixels, scale)


def paint_shape(pixels: Pixels, shape: Shape, scale: float, origin: Point = (0, 0)) -> None:
    """Paints a shape on pixels whose top left corner lies at `origin` on the page."""
    if shape.offsets:
        _paint_copies(pixels, shape, scale, origin)
        return
    if isinstance(shape.fill, Gradient) or shape.opacity < 1:
        _paint_soft(pixels, shape, scale)
        return
    box = upright_box(shape.points) if shape.closed else _as_rule(shape)
    if box is not None:
        _paint_box(pixels, box.scaled(scale).shifted(-origin[0], -origin[1]), shape, shape.width * scale)
        return
    bar = len(shape.points) == 4 and shape.stroke is None
    points = [_fixed(_slimmed(shape.points, _BLOAT / scale) if bar else shape.points, scale, origin)]
    _paint_polygons(pixels, points, shape, scale)


def _paint_polygons(pixels: Pixels, polygons: Sequence[Array], shape: Shape, scale: float) -> None:
    """Paints polygons, given in fixed point, in a shape's colours."""
    if isinstance(shape.fill, tuple):
        for polygon in polygons:  # in one call, their overlaps would be left empty
            cv2.fillPoly(pixels, [polygon], value(pixels, shape.fill), cv2.LINE_AA, SHIFT)
    if shape.stroke is not None:
        thickness = max(1, round(shape.width * scale - 0.6))  # anti-aliasing adds about a pixel
        colour = value(pixels, shape.stroke)
        cv2.polylines(pixels, polygons, shape.closed, colour, thickness, cv2.LINE_AA, SHIFT)


def _paint_copies(pixels: Pixels, shape: Shape, scale: float, origin: Point) -> None:
    box = upright_box(shape.points) if shape.closed else _as_rule(shape)
    if box is None:
        copies = np.array(shape.offsets)[:, None] + shape.points
        _paint_polygons(pixels, list(_fixed(copies, scale, origin)), shape, scale)
        return
    box = box.scaled(scale).shifted(-origin[0], -origin[1])
    for across, down in shape.offsets:
        _paint_box(pixels, box.shifted(across * scale, down * scale), shape, shape.width * scale)


def _slimmed(corners: Sequence[Point], by: float) -> list[Point]:
    """Each corner moved in along both its edges, so that a slanting rule is no bolder than a level one."""
    moved = []
    for index, (x, y) in enumerate(corners):
        dx = dy = 0.0
        for to_x, to_y in (corners[index - 1], corners[(index + 1) % len(corners)]):
            fraction = by / max(math.hypot(to_x - x, to_y - y), 2 * by)
            dx += (to_x - x) * fraction
            dy += (to_y - y) * fraction
        moved.append((x + dx, y + dy))
    return moved


def _as_rule(shape: Shape) -> Box | None:
    ax, ay = shape.points[0]
    bx, by = shape.points[-1]
    return Box.around(shape.points) if len(shape.points) == 2 and (ax == bx or ay == by) else None


def _paint_box(pixels: Pixels, box: Box, shape: Shape, width: float) -> None:
    """Paints a box snapped to whole pixels, as slide viewers draw upright edges."""
    left = round(box.left)
    top = round(box.top)
    right = round(box.right)
    bottom = round(box.bottom)
    if isinstance(shape.fill, tuple):
        corner = max(left, right - 1), max(top, bottom - 1)
        cv2.rectangle(pixels, (left, top), corner, value(pixels, shape.fill), -1)
    if shape.stroke is not None:
        thickness = max(1, round(width))
        colour = value(pixels, shape.stroke)
        for step in range(-(thickness // 2), thickness - thickness // 2):
            cv2.rectangle(pixels, (left + step, top + step), (right + step, bottom + step), colour, 1)


def _fixed(points: Sequence[Point] | Array, scale: float, origin: Point) -> Array:
    return fixed_point(np.multiply(points, scale) - origin, snap=np.trunc)


def _cut(pixels: Pixels, box: Box, scale: float) -> tuple[Pixels, Point]:
    rows, columns = box.scaled(scale).window(pixels.shape[1], pixels.shape[0])
    return pixels[rows, columns], (columns.start, rows.start)


def _coverage(like: Pixels, points: Sequence[Point], scale: float, origin: Point) -> Pixels:
    blank = np.zeros(like.shape[:2], np.uint8)
    return cv2.fillPoly(blank, [_fixed(points, scale, origin)], (255,), cv2.LINE_AA, SHIFT)


def _paint_soft(pixels: Pixels, shape: Shape, scale: float) -> None:
    """Paints a shape that is graded or translucent."""
    reach = shape.width if shape.stroke else 0
    under, origin = _cut(pixels, Box.around(shape.points).inset(-reach), scale)
    if not under.size:
        return
    if isinstance(shape.fill, Gradient):
        over = _graded(shape.fill, under)
        outline = () if upright_box(shape.points) else shape.points
        _lay(under, over, _coverage(under, outline, scale, origin) if outline else None, shape.opacity)
    else:
        over = under.copy()
        paint_shape(
            over, Shape(shape.points, shape.fill, shape.stroke, shape.width, shape.closed), scale, origin
        )
        wash(under, over, shape.opacity)


def _graded(gradient: Gradient, like: Pixels) -> Pixels:
    stops = matching(np.array(gradient.rows, np.uint8), like)
    rows, columns = stops.shape[:2]
    # Resizing leaves half a cell flat at each edge, so first go to a fine grid from corner to corner.
    fine = 32
    spread = np.array([[(columns - 1) / (fine - 1), 0, 0], [0, (rows - 1) / (fine - 1), 0]])
    flags = cv2.INTER_CUBIC if min(rows, columns) > 2 else cv2.INTER_LINEAR
    grid = cv2.warpAffine(
        stops, spread, (fine, fine), None, flags | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    )
    return cv2.resize(grid, (like.shape[1], like.shape[0]))


def _lay(under: Pixels, over: Pixels, coverage: Pixels | None, opacity: float) -> None:
    if coverage is not None:
        blend(under, over, coverage if opacity == 1 else cv2.convertScaleAbs(coverage, alpha=opacity))
    elif opacity < 1:
        wash(under, over, opacity)
    else:
        under[:] = matching(over, under)


def _paint_picture(pixels: Pixels, picture: Picture, scale: float) -> None:
    under, origin = _cut(pixels, picture.box, scale)
    if not under.size:
        return
    height, width = under.shape[:2]
    if isinstance(picture.file, PictureFile):
        source = picture.file.load(1 << max(10, (max(pixels.shape) - 1).bit_length()))
        over = resize(_cropped(source, picture.crop), width, height)
    else:
        over = picture.file.pixels(width, height)
    if any(picture.mirror):
        over = cv2.flip(over, -1 if all(picture.mirror) else int(picture.mirror[0]))
    coverage = _coverage(under, picture.clip, scale, origin) if picture.clip else None
    if over.shape[2] == 4:
        alpha = cv2.extractChannel(over, 3)
        over = cv2.cvtColor(over, cv2.COLOR_RGBA2RGB)
        coverage = alpha if coverage is None else multiply(coverage, alpha)
    if picture.tones:
        over = cv2.transform(over, np.array(picture.tones, np.float32))
    _lay(under, over, coverage, picture.opacity)


def _cropped(source: Pixels, crop: Box) -> Pixels:
    height, width = source.shape[:2]
    left = min(int(crop.left * width), width - 1)
    top = min(int(crop.top * height), height - 1)
    right = max(round(crop.right * width), left + 1)
    bottom = max(round(crop.bottom * height), top + 1)
    return source[top:bottom, left:right]


def degrade_pasted(pixels: Pixels, pasted: Pasted, scale: float) -> None:
    """Shrinks, compresses and enlarges an area again, in place."""
    area, _ = _cut(pixels, pasted.box, scale)
    if area.size:
        height, width = area.shape[:2]
        small = resize(area, max(1, round(width * pasted.scale)), max(1, round(height * pasted.scale)))
        area[:] = cv2.resize(through_jpeg(small, pasted.quality), (width, height))
