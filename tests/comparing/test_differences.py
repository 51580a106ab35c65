"""What counts as a difference between a prediction and the ground truth."""

import pytest

from docsynth import Line, Page, Region
from docsynth.comparing.differences import Comparison
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme


def line(left=100, top=100, right=500, bottom=120, label="text", text="", baseline=None):
    points = [[left, baseline], [right, baseline]] if baseline else []
    return Line(label, text, corners(Box(left, top, right, bottom)), points)


def region(label, *edges):
    return Region(label, corners(Box(*edges)))


def page(*parts):
    regions = [
        Region("paragraph", part.polygon, [part]) if isinstance(part, Line) else part for part in parts
    ]
    return Page(800, 600, regions)


def kinds(truth, found, scheme="slides", others=()):
    comparison = Comparison([truth, *others], named_scheme(scheme))
    return [difference.kind for difference in comparison.differences(truth, found)]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ([line(90, 95, 470, 128)], []),
        ([], ["missed"]),
        ([line(), line(top=300, bottom=320)], ["extra"]),
        ([line(right=340), line(left=350)], ["too short", "extra"]),
        ([line(right=700)], ["too long"]),
        ([line(label="title")], ["wrong label"]),
        ([line(text="cafe\u0301  noir ")], []),
        ([line(text="cafe noir")], ["wrong text"]),
    ],
)
def test_each_fault_of_a_line_has_its_kind(found, expected):
    assert kinds(page(line(text="café noir")), page(*found), others=[page(line(label="title"))]) == expected


def test_a_prediction_may_be_at_another_scale():
    assert kinds(page(line()), Page(400, 300, page(line(50, 50, 250, 60)).regions)) == []


def test_a_line_on_the_right_baseline_is_found_however_loose_the_true_outline():
    others = [line(top=top, bottom=top + 20, baseline=top + 15) for top in (40, 70)]
    truth = page(*others, line(bottom=200, baseline=115))
    assert kinds(truth, page(*others, line(baseline=116)), "historical-rich") == []
    lower = line(top=150, bottom=170, baseline=165)
    assert kinds(truth, page(*others, lower), "historical-rich") == ["missed", "extra"]


@pytest.mark.parametrize("label", ["ignore", "stamp", "table"])
def test_lines_are_not_extra_where_the_truth_draws_none(label):
    unknown = region(label, 50, 250, 600, 400)
    assert kinds(page(line(), unknown), page(line(), line(top=300, bottom=320), unknown)) == []


def test_only_what_the_set_labels_is_compared():
    table = region("table", 100, 300, 500, 500)
    assert kinds(page(line()), page(line(label="title"), table)) == []
    assert kinds(page(line()), page(line(), table), others=[page(table)]) == ["extra"]
    assert kinds(page(table), page(line())) == ["missed"]
    assert kinds(page(), page(line()), others=[page(line())]) == ["extra"]


def test_a_region_may_be_found_in_parts_but_not_under_another_label():
    truth = page(region("picture", 100, 100, 500, 500))
    assert (
        kinds(truth, page(region("picture", 100, 100, 500, 290), region("picture", 100, 300, 500, 500))) == []
    )
    tables = [page(region("table", 0, 0, 9, 9))]
    assert kinds(truth, page(region("table", 100, 100, 500, 500)), others=tables) == ["missed", "extra"]


@pytest.mark.parametrize(
    "points", [[], [[5, 5]], [[5, 5]] * 4, [[0, 0], [9, 9]], [[0, 0], [90, 90], [90, 0], [0, 90]]]
)
def test_odd_outlines_do_not_hide_a_missed_line(points):
    odd = [Region(label, points, [Line("text", "", points, points)]) for label in ("ignore", "picture")]
    truth = page(line(baseline=115), region("ignore", 600, 500, 700, 590), *odd)
    assert "missed" in kinds(truth, page(*odd), "historical-rich")
