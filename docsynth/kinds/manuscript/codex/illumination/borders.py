"""Painted borders and headpieces. Their regions follow the paint."""

from collections.abc import Collection, Sequence

import numpy as np
import shapely

from docsynth.geometry import Box
from docsynth.geometry.polygons import parts_of
from docsynth.kinds.manuscript.codex.illumination import patterns
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, path
from docsynth.kinds.regions import regions_of
from docsynth.layout.elements import Block

_PANELS = (patterns.ivy, patterns.acanthus, patterns.acanthus, patterns.strewn, *patterns.OPAQUE)
_NARROWEST = 1.2
_BAR = (0.4, 1.1)  # widths
_MOTIF = (2.2, 4.2)  # sizes
_SPRIG = (0.7, 1.4)  # radii


def panel_border(il: Illuminator, inner: Box, outer: Box, sides: Collection[str]) -> list[Block]:
    """Fills the margins between two boxes with a pattern, on some sides."""
    strips = [strip for strip in _strips(inner, outer, sides) if min(strip.width, strip.height) > _NARROWEST]
    pattern = il.rng.choice(_PANELS)
    size = il.rng.uniform(*_MOTIF)
    state = il.rng.getstate()
    for strip in strips:
        il.rng.setstate(state)  # so that all sides have the same colours
        pattern(il, strip, min(size, strip.width, strip.height))
        il.rub(strip)
    shape = shapely.union_all([shapely.box(*strip) for strip in strips])
    if il.rng.random() < 0.6:
        colour = il.rng.choice([il.palette.gold, il.palette.red])
        for ring in (ring for rings in parts_of(shape) for ring in rings):
            il.outline(np.array(ring) @ [1, 1j], colour, il.rng.uniform(0.08, 0.35))
    return regions_of("ornament", shape)


def bar_border(il: Illuminator, inner: Box, outer: Box, sides: Collection[str]) -> list[Block]:
    """Bars along some sides of a box, from whose ends ivy sprays out towards the other box."""
    rng = il.rng
    width = rng.uniform(*_BAR)
    bars = _strips(inner, inner.inset(-width), sides)
    radius = rng.uniform(*_SPRIG)
    track = inner.inset(-width - radius)
    sprigs = []
    for corner, following in zip(path(track.corners), np.roll(path(track.corners), -1), strict=True):
        count = int(abs(following - corner) / radius / 1.7)
        sprigs += np.linspace(corner, following, count, endpoint=False).tolist()
    shape = shapely.union_all([shapely.box(*bar) for bar in bars])
    ends = shapely.multipoints([corner for bar in bars for corner in bar.corners])
    spots = shapely.points([(sprig.real, sprig.imag) for sprig in sprigs])
    grown = shapely.dwithin(spots, ends, rng.uniform(4, 22))
    if rng.random() < 0.3:
        grown |= shapely.dwithin(spots, shape, 1.5 * radius)
    grown &= shapely.within(spots, shapely.box(*outer))
    centres = np.array(sprigs)[grown]
    centres += 0.25 * radius * il.turns(len(centres))
    patterns.ivy_at(il, centres, radius * il.turns(len(centres)))
    for bar in bars:
        il.panel(bar, il.palette.gold, il.palette.black)
        patterns.bar(il, bar.inset(width * 0.2), rng.uniform(2, 5))
    foliage = shapely.buffer(spots[grown], 1.35 * radius, quad_segs=2)
    return regions_of(
        "ornament", shapely.union_all([shape, *foliage]).simplify(0.3 * radius) - shapely.box(*inner)
    )


def headpiece(il: Illuminator, box: Box) -> Block:
    """A band or a carpet of ornament over the start of a text."""
    pattern = il.rng.choice([patterns.plait, *patterns.OPAQUE])
    pattern(il, box, min(box.height, il.rng.uniform(*_MOTIF)))
    il.outline(path(box.corners), il.rng.choice([il.palette.gold, il.palette.red]), il.rng.uniform(0.1, 0.3))
    il.rub(box)
    return Block("ornament", outline=box.corners)


def _strips(inner: Box, outer: Box, sides: Collection[str]) -> Sequence[Box]:
    """The room between two boxes on each of these sides. The top and the bottom take in the corners."""
    left = outer.left if "left" in sides else inner.left
    right = outer.right if "right" in sides else inner.right
    strips = {
        "top": Box(left, outer.top, right, inner.top),
        "bottom": Box(left, inner.bottom, right, outer.bottom),
        "left": Box(outer.left, inner.top, inner.left, inner.bottom),
        "right": Box(inner.right, inner.top, outer.right, inner.bottom),
    }
    return [strips[side] for side in sides]
