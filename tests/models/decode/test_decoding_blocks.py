"""Blocks of text whose extent or role the network has wrong."""

from dataclasses import replace

import numpy as np
import pytest
from support.sketches import block, page_of, rule, shape

from docsynth.masks import named_scheme
from docsynth_models.config import Decoding
from docsynth_models.decode import assign_lines, decode
from docsynth_models.decode.blocks import fit_to_lines
from docsynth_models.order import order_page

LAYOUT = named_scheme("historical-layout")
ROLES = LAYOUT.layer("roles").classes
ONE_BLOCK = shape("paragraph", 90, 90, 700, 500)


def read(true, predicted):
    """The blocks that the true ones' lines fall into, each as the numbers of the true ones that it has."""
    numbers = {id(line): number for number, region in enumerate(true) for line in region.lines}
    regions = assign_lines([line for region in true for line in region.lines], predicted)
    page = order_page(page_of(*(part for region in regions for part in fit_to_lines(region, (1000, 1000)))))
    return [sorted({numbers[id(line)] for line in region.lines}) for region in page.regions if region.lines]


@pytest.mark.parametrize(("width", "lines"), [(300, 4), (80, 12)])
def test_a_block_over_three_columns_and_their_heading_is_divided(width, lines):
    columns = [block(100 + (width + 15) * number, 140, lines, width) for number in range(3)]
    true = [block(100, 100, 2, 3 * width + 30), *columns]
    assert read(true, [shape("paragraph", 90, 90, 1000, 500)]) == [[0], [1], [2], [3]]


def test_a_block_that_runs_on_under_another_column_is_divided():
    true = [block(100, 100, 10), block(440, 100, 10), block(100, 305, 2, 640)]
    assert read(true, [replace(true[0], lines=[]), ONE_BLOCK]) == [[0], [1], [2]]


@pytest.mark.parametrize(("level", "blocks"), [(203, [[0], [1]]), (196, [[0, 1]])])
def test_a_rule_divides_a_block_but_an_underline_does_not(level, blocks):
    assert read([block(100, 100), block(100, 208)], [ONE_BLOCK, rule(100, level, 120)]) == blocks


def test_an_index_keeps_its_numbers():
    assert read(
        [block(100, 100, 8, 200), block(400, 100, 8, 30)], [shape("paragraph", 90, 90, 350, 180)]
    ) == [[0, 1]]


@pytest.mark.parametrize(
    ("true", "mistaken"),
    [
        (block(350, 280, 1, 200, "heading"), "running-title"),
        (block(600, 280, 1, 60, "heading"), "catchword"),
        (block(60, 200, 1, 40, "marginal-note"), "page-number"),
        (block(60, 200, 3, 120, "marginal-note"), "paragraph"),
        (block(200, 280, 2, 100, "marginal-note"), "catchword"),
        (block(660, 50, 1, 40, "page-number"), "heading"),
        (block(300, 50, 1, 300, "running-title"), "page-number"),
    ],
)
def test_a_role_that_is_out_of_place_gives_way_to_the_next_likeliest(true, mistaken, true_maps):
    maps = true_maps(page_of(block(200, 100, 8, 500), true, block(200, 340, 8, 500)), LAYOUT)
    roles = maps["roles"]
    right = roles[ROLES.index(true.label)]
    roles[ROLES.index(mistaken)] += 0.7 * right
    right *= np.float32(0.3)
    found = decode(maps, LAYOUT, Decoding(), (1000, 1000))
    assert sorted(region.label for region in found.regions) == sorted(["paragraph", "paragraph", true.label])
