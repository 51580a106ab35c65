"""A double page is two pages of one book, whose labels stay on their ink."""

import numpy as np
import pytest

from docsynth import Generator
from docsynth.layout.joining import side_by_side
from docsynth.render.pipeline import render

DOUBLE = {"double_page": True, "blank_facing": False, "genre": "book"}


def layout_of(generator, index=0):
    return generator.lay_out(generator.decide(index))


def sides(layout):
    """For each line in order, whether it is on the right page."""
    return [line.left > layout.width / 2 for block in layout.blocks for line in block.lines if line.label]


@pytest.mark.parametrize("index", range(3))
def test_both_pages_have_one_type_and_different_text_and_the_left_comes_first(index):
    layout = layout_of(Generator("historical", settings=DOUBLE | {"pictures": 0}), index)
    assert sides(layout) == sorted(sides(layout))
    lines = [line for block in layout.blocks if block.label == "paragraph" for line in block.lines]
    pages = [[line for line in lines if (line.left > layout.width / 2) == right] for right in (False, True)]
    assert pages[0][0].text != pages[1][0].text
    for page in pages:
        assert np.mean([run.style.face == layout.body.face for line in page for run in line.runs]) > 0.5


@pytest.mark.parametrize("language", ["arabic", "hebrew"])
@pytest.mark.parametrize(
    "profile, genre",
    [("historical", "book"), ("historical", "chapter"), ("historical", "table"), ("manuscript", "accounts")],
)
def test_the_right_page_comes_first_in_a_book_that_reads_from_the_right(profile, genre, language):
    """Even where ornaments and figures, which read from the left, outnumber its lines of words."""
    generator = Generator(profile, settings=DOUBLE | {"genre": genre, "language": language})
    for index in range(4):
        order = sides(layout_of(generator, index))
        assert order == sorted(order, reverse=True) != sorted(order)


def test_one_page_may_be_blank():
    assert len(set(sides(layout_of(Generator("historical", settings=DOUBLE | {"blank_facing": True}))))) == 1


def test_an_upright_sheet_holds_one_page():
    assert layout_of(Generator("historical", size="600x800", settings=DOUBLE)).spine != "middle"


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["plate", "table"])
def test_a_page_keeps_its_ink_and_labels_when_it_moves_to_the_right(genre):
    generator = Generator("historical", settings={"genre": genre, "double_page": False, "aspect": 0.7})
    page = layout_of(generator)
    alone = render(page, (350, 500), {}, generator.assets)
    both = render(side_by_side(page, page), (700, 500), {}, generator.assets)
    assert np.abs(both.pixels[:, 350:].astype(int) - alone.pixels).mean() < 0.5
    count = len(alone.page.regions)
    for moved, region in zip(both.page.regions[count:], alone.page.regions, strict=True):
        assert np.allclose(np.subtract(moved.polygon, (350, 0)), region.polygon, atol=1)
        assert not moved.parent or int(moved.parent[1:]) > count
        for moved_cell, cell in zip(moved.cells, region.cells, strict=True):
            assert np.allclose(np.subtract(moved_cell.polygon, (350, 0)), cell.polygon, atol=0.1)
