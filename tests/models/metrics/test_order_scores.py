"""The score of reading order."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from docsynth import Line, Page, Region
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models.metrics import Scores
from docsynth_models.metrics.order import kendall_tau, order_agreement
from docsynth_models.metrics.report import report


def lines(count, left=10):
    return [Line("text", "a", corners(Box.at(left, 10 + 20 * row, 100, 16))) for row in range(count)]


def page_of(*blocks, size=(300, 300)):
    outlines = (corners(Box.around(point for line in block for point in line.polygon)) for block in blocks)
    return Page(*size, [Region("paragraph", *pair) for pair in zip(outlines, blocks, strict=True)])


def result_of(*pairs):
    scores = Scores(named_scheme("slides"))
    for truth, found in pairs:
        scores.add(truth, found)
    return scores.result()


LEFT, RIGHT = lines(4), lines(4, left=150)
TRUTH = page_of(LEFT, RIGHT)


def test_tau_counts_every_pair():
    ranks = random.Random(1).sample(range(100), 30)
    signs = [1 if a < b else -1 for a, b in combinations(ranks, 2)]
    assert kendall_tau(ranks) == pytest.approx(sum(signs) / len(signs))


def test_a_reversed_page_scores_worst_and_keeps_its_headline():
    result = result_of((TRUTH, page_of(RIGHT[::-1], LEFT[::-1])))
    assert result["order"] == {"tau": -1, "exact": 0, "matched": 1, "pages": 1}
    assert result["headline"] == 1
    assert "reading order  -1.000  0.000    1.000      1" in report(result)


def test_pages_are_averaged():
    swapped = (12 - 16) / 28  # the pairs within a column are right, and those across are wrong
    order = result_of((TRUTH, TRUTH), (TRUTH, page_of(RIGHT, LEFT)))["order"]
    assert order == pytest.approx(
        {"tau": (1 + swapped) / 2, "exact": 0.5, "matched": 1, "pages": 2}, abs=1e-4
    )


def test_pages_in_columns_are_also_scored_on_their_own():
    single = page_of(LEFT)
    result = result_of((single, single), (TRUTH, TRUTH), (TRUTH, page_of(RIGHT, LEFT)))
    assert [result["order_in_columns"][key] for key in ("exact", "pages")] == [0.5, 2]


def test_neither_blocks_nor_scale_nor_missed_and_false_lines_matter():
    false = Line("text", "", corners(Box(10, 250, 110, 266)))
    found = page_of([false], LEFT[:1], LEFT[2:] + RIGHT[:2], RIGHT[2:])
    found = found.moved(lambda points: [[2 * x + 3, 2 * y + 3] for x, y in points], (600, 600), 2)
    assert result_of((TRUTH, found))["order"] == {"tau": 1, "exact": 1, "matched": 7 / 8, "pages": 1}


def test_regions_are_compared_where_the_truth_has_no_lines():
    rule = Region("rule", corners(Box(130, 10, 132, 90)))
    truth = Page(300, 300, [rule, *(replace(region, lines=[]) for region in TRUTH.regions)]).with_ids()
    assert order_agreement(truth, Page(300, 300, [*TRUTH.regions, rule])).tau == 1
    assert order_agreement(truth, page_of(RIGHT, LEFT)).tau == -1


def test_a_page_with_one_line_found_has_no_order_to_score():
    assert "order" not in result_of((TRUTH, page_of(LEFT[:1])), (TRUTH, Page(300, 300)))


@pytest.mark.parametrize(("name", "scored"), [("coco", False), ("page", True), ("alto", True)])
def test_lists_of_boxes_are_no_true_order(name, scored, tmp_path):
    FORMATS[name].write([("a.png", TRUTH)], tmp_path, Options())
    [stored] = read_labelled(tmp_path)
    assert len(stored.page.lines) == 8
    assert (order_agreement(stored.page, TRUTH) is not None) == scored
    assert order_agreement(TRUTH, stored.page).tau == 1, "a prediction counts in the order of its file"


def test_icdars_boxes_are_no_true_order(tmp_path):
    (tmp_path / "gt_a.txt").write_text('10, 10, 110, 26, "a"\n10, 30, 110, 46, "b"\n')
    [stored] = read_labelled(tmp_path)
    assert len(stored.page.lines) == 2 and order_agreement(stored.page, TRUTH) is None


def test_three_thousand_lines_are_all_matched():
    columns = [lines(300, left=110 * column) for column in range(10)]
    truth, found = (page_of(*blocks, size=(1100, 6100)) for blocks in (columns, columns[::-1]))
    agreement = order_agreement(truth, found)
    assert agreement.matched == 3000 and agreement.tau == pytest.approx(-0.8, abs=0.001)
