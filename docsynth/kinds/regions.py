"""Regions of any shape."""

import shapely

from docsynth.geometry.polygons import parts_of
from docsynth.layout.elements import Block


def regions_of(label: str, shape: shapely.Geometry) -> list[Block]:
    """A region for each separate part of a shape, with its holes."""
    parts = [[[(x, y) for x, y in ring] for ring in rings] for rings in parts_of(shape)]
    return [Block(label, outline=outline, holes=holes) for outline, *holes in parts]
