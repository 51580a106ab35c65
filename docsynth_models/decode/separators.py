"""Frames and rules. A frame is a ring, even with a few breaks, and what is left makes straight rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Box, Polygon
from docsynth.labels import Content, labels_on
from docsynth.masks import fill
from docsynth_models.decode.components import Component, components, rectangle
from docsynth_models.decode.targets import Target

# Of the page's short side:
_FRAME_SIDE = 0.08  # the least that a frame measures each way
_RULE_LENGTH = 0.03
_BREAK = 0.02  # about the widest break in a frame
_SMALLEST = 8  # pixels, for both, however small the page
_RULE_ASPECT = 4
_CLOSED = 0.8  # the fraction of each side of a frame that must be there
_HOLLOW = 0.01  # the most that may be filled of the middle half of a frame
_BOXY = 0.85  # the fraction of its box that a frame's hole fills
_FRAME_CLASS = 0.4  # the mean probability of being a frame rather than a rule, round such a hole
_HAIRLINE_BREAK = np.ones((3, 3), np.uint8)
_SIDE_SAMPLES = 15


class Shape(NamedTuple):
    """What may become a region."""

    component: Component
    label: str
    edges: list[Polygon]
    """Its outline, and then its holes."""


def find_separators(mask: Array, targets: Sequence[Target], of_frames: Array | None) -> list[Shape]:
    """The frames and rules in a mask, as far as these classes are painted for them. It erases the frames.

    `of_frames` is the probability of a class that is painted for frames alone, if there is one.
    """
    if not cv2.hasNonZero(mask):
        return []
    shapes: list[Shape] = []
    if frame := _label_for("frame", targets):
        shapes += _frames(mask, frame)
        if of_frames is not None:
            shapes += _touching_frames(mask, of_frames, frame)
    if rule := _label_for("rule", targets):
        shapes += _rules(mask, rule)
    return shapes


def _label_for(content: Content, targets: Sequence[Target]) -> str:
    """The label with this content that one of the classes takes, if there is any."""
    return next((label for label in labels_on("print", content) if any(t.takes(label) for t in targets)), "")


def _frames(mask: Array, label: str) -> Iterator[Shape]:
    least = _FRAME_SIDE * min(mask.shape)
    closing = 2 * int(_BREAK / 2 * min(mask.shape)) + 3  # a kernel's side, which is odd
    # First as they are, since adverts' frames all but touch; then with ever wider breaks closed.
    for reach in (1, closing // 3 | 1, closing):
        for group in components(cv2.dilate(mask, np.ones((reach, reach), np.uint8)), least**2):
            pixels = cv2.bitwise_and(group.mask, mask[group.window])
            x, y, width, height = cv2.boundingRect(pixels)
            if min(width, height) < max(least, _SMALLEST):
                continue
            component = Component(group.left + x, group.top + y, pixels[y : y + height, x : x + width])
            if edges := _ring(component):
                mask[component.window] &= ~component.mask
                yield Shape(component, label, edges)


def _touching_frames(mask: Array, of_frames: Array, label: str) -> list[Shape]:
    """Frames that have run into each other or into a rule. Each still has its own hole."""
    least = max(_FRAME_SIDE * min(mask.shape), _SMALLEST)
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _HAIRLINE_BREAK)
    shapes = []
    for hole in components(1 - closed, least**2):
        centre, width, height, angle = hole.rotated_box()
        if min(width, height) < least or hole.area < _BOXY * width * height:
            continue
        inner = rectangle(centre, width + 1, height + 1, angle)
        # A side that is shared is thicker, so the thinnest tells the frame's own thickness.
        depth = min(_depth(closed, *side) for side in zip(inner, np.roll(inner, -1, axis=0), strict=True))
        outer = rectangle(centre, width + 1 + 2 * depth, height + 1 + 2 * depth, angle)
        ring = _between(outer, inner, mask) if depth else None
        if ring and ring.mean(of_frames) > _FRAME_CLASS:  # or else it is a table's cell
            shapes.append(Shape(ring, label, [outer.tolist(), inner.tolist()]))
    for shape in shapes:
        mask[shape.component.window] &= np.invert(cv2.dilate(shape.component.mask, _HAIRLINE_BREAK))
    return shapes


def _depth(mask: Array, start: Array, end: Array) -> float:
    """How far the mask reaches outwards from one side of a hole, whose corners run clockwise."""
    across, down = (end - start) / np.hypot(*(end - start))
    steps = np.arange(0.5, _FRAME_SIDE * min(mask.shape))[:, None, None] * (down, -across)
    xs, ys = (np.linspace(start, end, _SIDE_SAMPLES) + steps).astype(np.intp).T
    is_inside = (xs >= 0) & (xs < mask.shape[1]) & (ys >= 0) & (ys < mask.shape[0])
    drawn = mask[ys * is_inside, xs * is_inside].astype(bool) & is_inside
    return float(np.median(drawn.cumprod(1).sum(1)))


def _between(outer: Array, inner: Array, mask: Array) -> Component:
    """The mask's pixels between two outlines."""
    rows, columns = Box.around(outer.tolist()).window(mask.shape[1], mask.shape[0])
    ring = np.zeros_like(mask[rows, columns])
    fill(ring, outer - (columns.start, rows.start), 1)
    fill(ring, inner - (columns.start, rows.start), 0)
    return Component(columns.start, rows.start, ring & mask[rows, columns])


def _ring(component: Component) -> list[Polygon]:
    """The outer and inner edges, if the component runs round most of a hollow box."""
    centre, width, height, angle = component.rotated_box()
    pivot = centre - (component.left + 0.5, component.top + 0.5)
    rotation: Array = cv2.getRotationMatrix2D(tuple(pivot), angle, 1)
    rotation[:, 2] += (width / 2, height / 2) - pivot
    size = int(width) + 1, int(height) + 1
    upright = cv2.warpAffine(component.mask, rotation, size, flags=cv2.INTER_NEAREST)
    depths = []
    for side in (upright.T, upright, upright.T[::-1], upright[::-1]):  # each seen from outside
        outer = side[: max(len(side) // 4, 1)]
        drawn = outer.any(0)
        if drawn.mean() < _CLOSED:
            return []
        depths.append(float(np.median(len(outer) - outer[::-1].argmax(0)[drawn])))
    rows, columns = upright.shape
    if upright[rows // 4 : -rows // 4, columns // 4 : -columns // 4].mean() > _HOLLOW:
        return []
    left, top, right, bottom = depths
    shift = rectangle(np.zeros(2), left - right, top - bottom, angle)[2]
    hole = rectangle(centre + shift, width + 1 - left - right, height + 1 - top - bottom, angle)
    return [rectangle(centre, width + 1, height + 1, angle).tolist(), hole.tolist()]


def _rules(mask: Array, label: str) -> Iterator[Shape]:
    shortest = max(_RULE_LENGTH * min(mask.shape), _SMALLEST)
    for component in components(mask, shortest):
        for part in _straight_parts(component, shortest):
            centre, width, height, angle = part.rotated_box()
            thickness, length = sorted((width, height))
            if length >= max(shortest, _RULE_ASPECT * thickness):
                yield Shape(part, label, [rectangle(centre, width + 1, height + 1, angle).tolist()])


def _straight_parts(component: Component, shortest: float) -> Iterator[Component]:
    """Takes rules that meet apart, by a morphological opening along each axis."""
    box = component.rotated_box()
    if min(box.width, box.height) <= shortest / 2:
        yield component
        return
    length = int(shortest) | 1
    for kernel in (np.ones((1, length), np.uint8), np.ones((length, 1), np.uint8)):
        opened = cv2.morphologyEx(component.mask, cv2.MORPH_OPEN, kernel)
        yield from components(opened, shortest, component.left, component.top)
