"""Shapes that are grown or shrunk with sharp corners can still be cut and joined."""

import pytest
import shapely

from docsynth.geometry.polygons import mitred

LINE = shapely.box(0, 0, 60, 14)


@pytest.mark.parametrize(
    "covers",
    [
        [[(27, 12), (46, 6), (14, 14)], [(41, -7), (4, 1), (28, 19)]],  # mitres cross as it shrinks
        [[(44, 17), (19, -3), (-4, 17)], [(20, 1), (-4, -1), (50, 6)]],  # and here as it grows
    ],
)
def test_closing_the_gaps_in_a_line_gives_a_valid_shape(covers):
    seen = LINE - shapely.Polygon(covers[0]) - shapely.Polygon(covers[1])
    grown = mitred(seen, 2)
    closed = mitred(grown, -2)
    assert grown.is_valid
    assert closed.is_valid
    assert (closed & LINE).area == pytest.approx(seen.area, rel=0.25)
