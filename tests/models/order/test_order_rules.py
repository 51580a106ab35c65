"""The rules of the reading order. Each page is also read in a mirror, from right to left."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from support.ordered_pages import BY_ROLE, BY_SHAPE, COLUMNS, LEFT, PAGES, RIGHT
from support.sketches import block, page_of, rule, shape

from docsynth import Line, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Cell
from docsynth_models.order import order_page


def shuffled(page, seed):
    rng = random.Random(seed)
    regions = [replace(region, lines=rng.sample(region.lines, len(region.lines))) for region in page.regions]
    return replace(page, regions=rng.sample(regions, len(regions)))


def is_restored(page, *direction):
    backwards = replace(page, regions=[replace(r, lines=r.lines[::-1]) for r in page.regions[::-1]])
    return all(order_page(given, *direction) == page for given in (page, backwards, shuffled(page, 0)))


def moved(page, move):
    return page.moved(lambda points: [move(x, y) for x, y in points], (page.width, page.height), 1)


def mirrored(page):
    return moved(page, lambda x, y: [page.width - x, y])


def reflected(page):
    """In a mirror, as a page of Hebrew: the baselines still run from left to right."""
    page = stating(mirrored(page), "rtl")
    for line in page.lines:
        line.baseline.reverse()
    return page


def stating(page, direction):
    regions = [
        replace(r, lines=[replace(line, direction=direction) for line in r.lines]) for r in page.regions
    ]
    return replace(page, regions=regions)


def one_region(lines, cells=()):
    outline = corners(Box.around(point for line in lines for point in line.polygon))
    return page_of(Region("table", outline, lines, cells=list(cells)))


@pytest.mark.parametrize("name", PAGES)
def test_regions(name):
    page = page_of(*PAGES[name])
    assert is_restored(page)
    assert is_restored(reflected(page))


def leaf(left):
    return [
        block(left, 40, 1, 40, "page-number"),
        block(left + 200, 40, 1, 200, "running-title"),
        block(left, 100, 20, 250),
        block(left + 270, 100, 20, 250),
        block(left + 540, 200, 2, 80, "marginal-note"),
        block(left, 540, 2, 520, "footnote"),
        block(left + 440, 600, 1, 80, "catchword"),
    ]


def test_a_spread_is_read_page_by_page():
    spread = Page(1500, 700, [*leaf(60), *leaf(800), shape("stamp", 600, 300, 300, 100)])
    assert is_restored(spread)
    assert is_restored(stating(mirrored(spread), "rtl"))


def test_a_note_may_reach_the_fold_of_a_spread():
    left = [block(100, 100, 10, 560), block(20, 200, 2, 60, "marginal-note")]
    right = [block(800, 100, 10, 560), block(675, 200, 2, 115, "marginal-note")]
    assert is_restored(Page(1500, 700, left + right))


@pytest.mark.parametrize(("label", "right"), [("paragraph", 420), ("list", 600)], ids=["close", "slide"])
def test_two_columns_on_a_wide_page_are_no_spread(label, right):
    columns = [block(left, 100, 10, label=label) for left in (LEFT, right)]
    assert is_restored(Page(1000, 500, [*columns, block(LEFT, 320, 2, label="footnote")]))


@pytest.mark.parametrize("orientation", [90, 180, -90, 14, 257])
def test_a_turned_page_is_read_as_its_orientation_says(orientation):
    cos, sin = math.cos(math.radians(orientation)), math.sin(math.radians(orientation))

    def turn(x, y):
        return [1000 + (x - 750) * cos + (y - 350) * sin, 1000 + (y - 350) * cos - (x - 750) * sin]

    page = moved(Page(2000, 2000, leaf(400)), turn)
    assert is_restored(replace(page, orientation=orientation))


def test_a_dense_page_of_adverts_goes_column_by_column():
    places = [(20 + 140 * column, 20 + 80 * row) for column in range(7) for row in range(36)]
    adverts = [(block(left, top, 3, 120), rule(left, top + 68, 120)) for left, top in places]
    assert is_restored(Page(1000, 3000, [region for advert in adverts for region in advert]))


def test_glosses_come_before_the_line_that_they_stand_over():
    def gloss(left, top):
        return replace(block(left, top, 1, 60, size=10).lines[0], label="interlinear")

    [short], [full] = block(LEFT + 100, 100, 1, 80).lines, block(LEFT, 124, 1).lines
    assert is_restored(one_region([gloss(200, 90), short, gloss(LEFT, 114), gloss(320, 111), full]))


@pytest.mark.parametrize("degrees", [-40, 35, 180])
def test_a_slanted_note_is_read_on_its_own_slant(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    lines = [block(left, 20 * row, 1, 60).lines[0] for row, left in enumerate((0, 90, 0, 90))]
    [note] = moved(one_region(lines), lambda x, y: [820 + x * cos - y * sin, 500 + x * sin + y * cos]).regions
    assert is_restored(page_of(*COLUMNS, replace(note, label="marginal-note")))


def test_the_lines_own_direction_wins():
    page = page_of(*COLUMNS)
    assert is_restored(stating(mirrored(page), "rtl"), "ltr")
    assert is_restored(stating(page, "ltr"), "rtl")


def test_a_region_reads_its_rows_in_its_own_direction():
    row = block(LEFT, 20, 1, direction="ltr").lines + block(RIGHT, 20, 1, direction="ltr").lines
    hebrew = stating(page_of(*COLUMNS[::-1]), "rtl")
    assert is_restored(page_of(*one_region(row).regions, *hebrew.regions))


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize(
    "bend",
    [
        lambda x, y: [x * math.cos(0.2) + y * math.sin(0.2), y * math.cos(0.2) - x * math.sin(0.2)],
        lambda x, y: [x, y - (x - 420) ** 2 / 1500],
    ],
    ids=["skewed", "curled"],
)
def test_rows_of_lines_on_a_bent_page(bend, mirror):
    lines = [block(left, top, 1, 60).lines[0] for top in range(100, 300, 20) for left in range(LEFT, 740, 80)]
    page = moved(one_region(lines), bend)
    assert is_restored(mirrored(page), "rtl") if mirror else is_restored(page)


def test_tight_lines_that_overlap_are_not_one_row():
    indented = block(LEFT + 40, 100, 1, 260).lines
    assert is_restored(one_region(indented + block(LEFT, 108, 1).lines))


def test_a_tables_lines_go_cell_by_cell():
    places = [(1, 1), (0, 0), (1, 0), (0, 1)]  # cells may be listed in any order
    cells = [Cell(row, column, []) for row, column in places]
    lines = []
    for row, column in sorted(places):
        lines += block(LEFT + 340 * column, 100 + 60 * row, 2, cell=places.index((row, column))).lines
    outside = block(LEFT, 60, 1).lines
    assert is_restored(one_region(lines + outside, cells))


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
@pytest.mark.parametrize(
    "turn", [lambda x, y: [900 - y, x], lambda x, y: [y, 900 - x]], ids=["downwards", "upwards"]
)
def test_vertical_text_starts_on_the_side_of_its_letters_tops(turn, direction):
    assert is_restored(moved(page_of(block(LEFT, 100, 3), block(LEFT, 200, 3)), turn), direction)


def test_lines_that_state_top_to_bottom_need_no_baselines():
    lines = [
        Line("text", "", corners(Box.at(left, 100, 20, 300)), direction="ttb") for left in (200, 170, 140)
    ]
    assert is_restored(one_region(lines))


def test_regions_without_lines_are_ordered_too():
    assert is_restored(page_of(*(replace(r, lines=[]) for r in BY_ROLE["notes, footnotes and catchword"])))
    assert is_restored(page_of(*(replace(r, lines=[]) for r in BY_SHAPE["columns come before bands"])))


def test_too_many_regions_go_from_the_top_down(monkeypatch):
    monkeypatch.setattr("docsynth_models.order.MAX_ORDERED_REGIONS", 40)
    regions = [block(LEFT + 340 * (row % 2), 2 * row, 1) for row in range(41)]
    assert is_restored(page_of(*regions))


def test_odd_pages_lose_nothing_and_stay_as_they_were():
    rng = np.random.default_rng(0)
    labels = ["paragraph", "caption", "picture", "frame", "rule", "title", "page-number", "footnote", "mine"]
    for _ in range(150):
        regions = []
        for number in range(rng.integers(0, 12)):
            left, top, width = rng.integers(0, 8, 3) * 50.0
            region = block(left, top, 3, width, rng.choice(labels), size=rng.choice([0, 14, 20]))
            region.lines = region.lines[: rng.integers(0, 4)]
            if rng.random() < 0.1:
                region = Region(region.label, [], [Line("text", "shapeless", [])])
            regions.append(replace(region, id=str(number), parent=str(rng.integers(0, 12))))
        page = page_of(*regions)
        before = page.to_json()
        ordered = order_page(page)
        assert page.to_json() == before
        assert sorted((r.id, len(r.lines)) for r in ordered.regions) == sorted(
            (r.id, len(r.lines)) for r in regions
        )
