"""Shapes that are grown or shrunk with sharp corners can still be cut and joined."""

import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from docsynth.geometry.polygons import mitred

LINE = shapely.box(0, 0, 60, 14)
POINTS = st.tuples(st.integers(-5, 65), st.integers(-8, 22))


@given(cover=st.lists(POINTS, min_size=3, max_size=5), distance=st.integers(2, 6))
@example(cover=[(24, 14), (16, 11), (58, 14)], distance=3)  # the mitres of this notch cross
def test_closing_the_gaps_in_a_line_gives_a_valid_shape(cover, distance):
    seen = LINE - shapely.multipoints(cover).convex_hull
    grown = mitred(seen, distance)
    closed = mitred(grown, -distance)
    assert grown.is_valid
    assert closed.is_valid
    assert (grown & LINE).area >= 0.99 * seen.area
