"""Finding what overlaps on a page."""

import numpy as np
import shapely

CUTS = {"picture", "ornament", "initial"}


def shape(region):
    return shapely.Polygon(region.polygon, region.holes)


def collisions(page):
    """Pairs of things that should stand apart and do not. A line counts by its x-height band."""
    bands = [
        (line.text, shapely.LineString(line.baseline).buffer(-0.8 * line.x_height, single_sided=True))
        for line in page.lines
        if line.label != "initial"  # which counts by its region
        if line.text.strip(".") and shapely.LineString(line.baseline).length > 6.5
    ]
    others = [
        (r.label, shape(r).buffer(-0.7)) for r in page.regions if r.label in CUTS | {"frame", "rule", "music"}
    ]
    names, shapes = zip(*bands, *others, strict=True) if bands or others else ((), ())
    pairs = shapely.STRtree(shapes).query(np.array(shapes, object), "intersects").T
    return [(names[a], names[b]) for a, b in pairs if a < b and not {names[a], names[b]} <= {"rule", "frame"}]
