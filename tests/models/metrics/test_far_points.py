"""One mistyped number in a label file must not cost gigabytes."""

import tracemalloc
from dataclasses import replace

import pytest

from docsynth import Line, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models.metrics import Scores
from docsynth_models.metrics.cbad import cbad

GOOD = Line("text", "", corners(Box(10, 20, 300, 50)), [[10, 45], [300, 45]], x_height=12)
OTHER = Line("text", "", corners(Box(10, 70, 300, 100)), [[10, 95], [300, 95]], x_height=12)


def page_with(line, width=400):
    return Page(width, 200, [Region("paragraph", line.polygon, [line, OTHER])])


@pytest.mark.parametrize("scheme", ["slides", "historical-rich"])
@pytest.mark.parametrize(
    "page",
    [
        page_with(replace(GOOD, baseline=[[10, 45], [4e8, 45]])),
        page_with(replace(GOOD, baseline=[[10, 45], [-1e300, 1e300]])),
        page_with(replace(GOOD, polygon=[[10, 20], [300, 20], [4e12, 4e12], [10, 50]])),
        page_with(replace(GOOD, baseline=[[10, 45], [300, 46]], x_height=1e15)),
        page_with(replace(GOOD, baseline=[[10, 45], [4e9, 45]]), width=4 * 10**9),
    ],
    ids=["baseline", "slanting baseline", "outline", "x-height", "page"],
)
def test_a_far_point_is_scored_in_ordinary_memory(page, scheme):
    scores = Scores(named_scheme(scheme))
    tracemalloc.start()
    try:
        score = scores.add(page, page)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert score == pytest.approx(1) and peak < 50e6


def test_a_long_line_is_scored_along_its_whole_length():
    truth = [[[0, y], [4000, y]] for y in (100, 140)]
    found = [[[0, 100], [4000, 100]], [[2000, 140], [4000, 140]]]
    assert cbad(truth, found) == pytest.approx((0.75, 1), abs=0.005)
