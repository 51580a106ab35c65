"""Each rule of the reading order, with a page that comes out wrong without it.

A page lists its regions in their right order. It is also read in a mirror, from right to left.
"""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from support.sketches import block, page_of, rule, shape

from docsynth import Line, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Cell
from docsynth_models.order import order_page

LEFT, RIGHT = 100, 440
COLUMNS = [block(LEFT, 100, 10), block(RIGHT, 100, 10)]


def owned(caption, parent):
    return replace(caption, parent=parent)


def named(region, name):
    return replace(region, id=name)


BY_SHAPE = {
    "columns come before bands": [block(LEFT, 100), block(LEFT, 220), block(RIGHT, 100), block(RIGHT, 220)],
    "columns run on below a heading, though their paragraphs end together": [
        block(LEFT, 40, 2, width=640),
        *(block(left, top) for left in (LEFT, RIGHT) for top in (100, 220)),
    ],
    "a short line below an indented one is no column": [block(300, 100, 2, 100), block(LEFT, 150, 2, 100)],
    "a narrow headline comes before the three columns that it heads": [
        block(400, 100, 2, 100),
        *(block(left, 160, 10, 200) for left in (130, 350, 570)),
    ],
    "a column that starts higher than its neighbours has no headline": [
        block(130, 120, 9, 200),
        block(350, 100, 1, 200),
        block(350, 120, 9, 200),
        block(570, 120, 9, 200),
    ],
    "a rule may run on into the next column": [
        block(LEFT, 100),
        rule(LEFT, 210, 365),
        block(LEFT, 220),
        block(RIGHT, 100),
        block(RIGHT, 220),
        block(LEFT, 330, 2, 640),
    ],
    "a vertical rule holds no bands together": [
        block(LEFT, 100, 2, width=640),
        block(LEFT, 160),
        block(RIGHT, 150),
        shape("rule", 419, 100, 2, 200),
    ],
    "bands may overlap": [block(LEFT, 100, 2, width=640), block(LEFT, 125), block(RIGHT, 120)],
    "a page number stands above both columns": [block(700, 60, 1, 40), *COLUMNS],
    "the page number comes before the running title": [
        block(700, 60, 1, 40),
        block(300, 60, 1, 240),
        *COLUMNS,
    ],
    "a page number stands below both columns": [*COLUMNS, block(LEFT, 320, 1, 40)],
    "a long last line stays in its column": [COLUMNS[0], block(LEFT, 320, 1), COLUMNS[1]],
    "a catchword comes before the page number below it": [
        *COLUMNS,
        block(660, 310, 1, 80),
        block(400, 340, 1, 40),
    ],
    "the foot is read in rows": [
        *COLUMNS,
        block(LEFT, 310, 1, 80),
        block(660, 310, 1, 80),
        block(LEFT, 340, 1, 40),
    ],
    "a picture in one column is read there": [
        shape("picture", LEFT, 100, 300, 200),
        block(RIGHT, 100, 10),
    ],
    "narrow blocks side by side are no columns for a picture to span": [
        block(LEFT, 100, 3, 80),
        block(320, 100, 3, 80),
        shape("picture", LEFT, 180, 300, 100),
        block(LEFT, 300, 3, 80),
        block(320, 300, 3, 80),
    ],
    "short headings of columns are no page numbers": [
        region for left in (LEFT, RIGHT) for region in (block(left + 110, 70, 1, 80), block(left, 100))
    ],
    "small notes in the margin come after the body": [
        block(200, 100, 10, 600),
        block(60, 120, 3, 120, size=14),
    ],
    "a narrow column in the body's type is no margin": [block(60, 120, 3, 120), block(200, 100, 10, 600)],
    "a wide column of small type is no margin": [block(LEFT, 100, 14, size=14), block(RIGHT, 100, 10)],
    "small type at the foot comes after both columns": [*COLUMNS, block(LEFT, 320, 2, size=14)],
    "columns run on past a picture": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 200),
        block(LEFT, 440),
        block(RIGHT, 100),
        block(RIGHT, 440),
    ],
    "and past its caption": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(220, 410, 1, 400),
        block(LEFT, 450),
        block(RIGHT, 100),
        block(RIGHT, 450),
    ],
    "and past text in a frame": [
        block(LEFT, 100),
        shape("frame", LEFT, 220, 640, 100),
        block(120, 240, 3, 600),
        block(LEFT, 340),
        block(RIGHT, 100),
        block(RIGHT, 340),
    ],
    "and past text between two rules": [
        block(LEFT, 100),
        rule(LEFT, 220, 640),
        block(120, 240, 3, 600),
        rule(LEFT, 320, 640),
        block(LEFT, 340),
        block(RIGHT, 100),
        block(RIGHT, 340),
    ],
    "but not past a whole section between two rules": [
        *(block(left, 100) for left in (LEFT, RIGHT)),
        rule(LEFT, 220, 640),
        block(120, 240, 15, 600),
        rule(LEFT, 560, 640),
        *(block(left, 580) for left in (LEFT, RIGHT)),
    ],
    "nor past columns between two rules": [
        *(block(left, 100) for left in (LEFT, RIGHT)),
        rule(LEFT, 220, 640),
        *(block(left, 240, 3) for left in (LEFT, RIGHT)),
        rule(LEFT, 320, 640),
        *(block(left, 340) for left in (LEFT, RIGHT)),
    ],
    "floats below the columns keep their order": [
        *COLUMNS,
        *(
            region
            for top in (320, 460)
            for region in (shape("frame", LEFT, top, 640, 100), block(120, top + 20, 3, 600))
        ),
    ],
    "and come before a column beside them": [
        *COLUMNS,
        shape("picture", LEFT, 320, 640, 100),
        block(780, 100, 16, 200),
    ],
    "a play's centred speakers come between the short lines that they speak": [
        region
        for top in (100, 200, 300)
        for region in (block(380, top, 1, 100), block(LEFT, top + 30, 3, 200))
    ],
    "and so do those that hang before them": [
        region for top in (100, 200, 300) for region in (block(20, top, 1, 60), block(LEFT, top, 4))
    ],
    "and the stage directions after them": [
        region for top in (100, 200, 300) for region in (block(LEFT, top, 4), block(RIGHT, top + 60, 1, 160))
    ][:-2],
    "a narrow block is no page number": [COLUMNS[0], block(RIGHT, 40, 2, 80), COLUMNS[1]],
    "a border round the page is no float": [
        shape("frame", 60, 40, 720, 400),
        block(700, 60, 1, 40),
        *COLUMNS,
    ],
}

BY_ROLE = {
    "a marginal note in the body's type": [block(200, 100, 10, 600), block(60, 120, 3, 120, "marginal-note")],
    "a footnote in the body's type": [*COLUMNS, block(LEFT, 320, 2, label="footnote")],
    "a running title of two lines": [block(RIGHT, 40, 2, label="running-title"), *COLUMNS],
    "notes, footnotes and catchword": [
        *COLUMNS,
        block(760, 340, 3, 120, "marginal-note"),
        block(LEFT, 320, 2, label="footnote"),
        block(LEFT, 380, 1, label="catchword"),
    ],
    "the head is read in rows": [
        *(block(left, top, 1, label="header") for top in (20, 50) for left in (LEFT, RIGHT)),
        *COLUMNS,
    ],
    "notes go round the text": [
        block(200, 100, 20, 500),
        *(
            block(left, top, 2, 120, "marginal-note")
            for left, top in [(400, 40), (60, 120), (60, 400), (720, 110), (720, 300), (300, 520)]
        ),
    ],
    "an initial comes just before its paragraph": [
        block(LEFT, 100),
        shape("initial", 40, 220, 50, 60),
        block(LEFT, 220),
        shape("initial", 40, 340, 50, 60),
        block(LEFT, 340),
    ],
    "a painted border holds no columns together": [
        shape("ornament", 60, 40, 720, 400),
        *(block(left, top) for left in (LEFT, RIGHT) for top in (100, 220)),
    ],
    "headings at the side come before what they head": [
        region
        for top in (100, 220, 340)
        for region in (block(LEFT, top, 2, 120, "heading"), block(260, top, 5, 480))
    ],
    "nothing is guessed on a page with roles": [
        block(700, 60, 1, 40, "page-number"),
        block(LEFT, 100, 10, 640),
        block(LEFT, 320, 3, 640, size=14),
        block(LEFT, 380, 1, 80),
        block(760, 120, 3, 120, "marginal-note"),
    ],
    "a short heading over the gutter comes before both columns": [
        block(395, 60, 1, 52, "heading"),
        *COLUMNS,
    ],
    "an apparatus over a commentary is read where it stands": [
        block(LEFT, 40, 3, 640),
        block(LEFT, 110, 2, 640, "footnote"),
        *(block(left, 170) for left in (LEFT, RIGHT)),
    ],
    "and so do two": [block(395, 30, 1, 52, "heading"), block(380, 60, 1, 62, "heading"), *COLUMNS],
    "a salutation follows both sides of a letterhead": [
        *(block(left, 40, 3, 200) for left in (LEFT, RIGHT)),
        block(LEFT, 130, 1, 100),
        block(LEFT, 170, 8, 640),
    ],
    "a form's number follows both lines of its head": [
        *(block(LEFT, top, 1, 100, "heading") for top in (40, 80)),
        block(RIGHT, 45, 1, 300),
    ],
    "a stamp comes last": [
        *COLUMNS,
        block(LEFT, 320, 1, label="catchword"),
        shape("stamp", 50, 20, 500, 200),
    ],
    "a folio number comes first from halfway down the margin": [
        block(760, 160, 1, 40, "page-number"),
        block(LEFT, 100, 2, 640),
        block(LEFT, 160, 15, 640),
    ],
    "a page number at the foot": [*COLUMNS, block(LEFT, 320, 1, 40, "page-number")],
    "a date below the masthead": [
        block(LEFT, 0, 1, 640, "heading", size=50),
        block(LEFT, 60, 1, 640, "running-title"),
        *COLUMNS,
    ],
    "a heading is no running title": [block(LEFT, 100, 10), block(RIGHT, 70, 1, 80, "heading"), COLUMNS[1]],
    "a small list is no footnote": [COLUMNS[0], block(LEFT, 320, 2, label="list", size=14), COLUMNS[1]],
    "a small list is no marginal note": [block(60, 120, 3, 120, "list", size=14), block(200, 100, 10, 600)],
    "a heading below a picture is no caption": [
        block(LEFT, 100),
        block(RIGHT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(220, 410, 1, 400, "heading"),
        block(LEFT, 450),
        block(RIGHT, 450),
    ],
    "a caption follows its parent": [
        named(shape("chart", LEFT, 100, 300, 200), "a"),
        owned(block(RIGHT, 260, 2, label="caption"), "a"),
        block(LEFT, 400),
        block(RIGHT, 400),
    ],
    "or stands above it": [
        block(LEFT, 100),
        owned(block(LEFT, 220, 1, 640, "caption"), "a"),
        named(shape("picture", LEFT, 250, 640, 200), "a"),
        block(LEFT, 470),
        block(RIGHT, 100),
        block(RIGHT, 470),
    ],
    "a caption without a parent goes with the picture above it": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(RIGHT, 410, 1, label="caption"),
        block(LEFT, 450),
        block(RIGHT, 100),
        block(RIGHT, 450),
    ],
    "even if it is nearer to the one below": [
        block(LEFT, 100),
        shape("picture", LEFT, 220, 640, 180),
        block(RIGHT, 420, 1, label="caption"),
        block(LEFT, 450),
        block(RIGHT, 100),
        shape("picture", RIGHT, 445, 300, 100),
        block(RIGHT, 560),
    ],
    "a slide's title comes first, and its footer last": [
        block(600, 200, 2, label="title", size=40),
        block(LEFT, 100, 10, label="list"),
        block(LEFT, 500, 2, label="footer"),
        block(900, 510, 1, 30, "slide-number"),
    ],
    "a slide's number comes last from the top too": [
        block(LEFT, 100, 1, label="title"),
        block(LEFT, 200, label="bullet"),
        block(900, 20, 1, 30, "slide-number"),
    ],
    "a side bar is a header": [
        block(0, 200, 8, 80, "header"),
        block(LEFT, 100, 1, label="title"),
        block(LEFT, 200, label="list"),
    ],
    "further titles head their columns": [
        block(LEFT, 20, 1, 640, "title"),
        block(LEFT, 60, 1, 640, "subtitle"),
        *(
            region
            for left in (LEFT, RIGHT)
            for region in (block(left, 100, 1, label="title"), block(left, 130))
        ),
    ],
}
PAGES = BY_SHAPE | BY_ROLE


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
