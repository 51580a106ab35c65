"""What a generated Page says beyond outlines: ids, parents, cells, and how each line is written."""

from itertools import product

import pytest
import shapely
from support.tiny_fonts import HEBREW, build

import docsynth
from docsynth import Block, Box, Layout, Shape, Style, set_paragraph
from docsynth.assets import Assets
from docsynth.effects import EFFECTS
from docsynth.render.pipeline import render

ASSETS = Assets.load()
STYLE = Style(ASSETS.fonts.text[0].regular, 5)
ALONE = {"layout": "content", "paired": False, "body.anchor": 0.5}


def lines_of(layout, text, box):
    return set_paragraph(layout, [(text, STYLE)], box, "text").lines


def regions(page, label):
    return [region for region in page.regions if region.label == label]


def test_regions_are_numbered_in_order_and_find_their_parents():
    layout = Layout(100, 100, language="de")
    first, second = (lines_of(layout, "Wort", Box(10, top, 90, top + 10)) for top in (60, 80))
    second[0].language = "la"
    second[0].handwritten = second[0].right_to_left = True
    layout.blocks = [
        Block("paragraph", id="empty"),
        Block("caption", first, parent="figure"),
        Block("picture", outline=Box(10, 10, 90, 50).corners, id="figure"),
        Block("caption", second, parent="empty"),
    ]
    page = render(layout, 400, {}, ASSETS).page
    assert [(region.id, region.parent) for region in page.regions] == [("r1", "r2"), ("r2", ""), ("r3", "")]
    written = [(line.language, line.direction, line.handwritten) for line in page.lines]
    assert written == [("de", "ltr", False), ("la", "rtl", True)]
    assert all(line.font.startswith("Docsynth ") for line in page.lines)


@pytest.mark.parametrize("warp", ["none", "skew", "curl"])
def test_a_table_keeps_every_cell_round_its_lines(warp):
    settings = ALONE | {"content": "table", "table.empty_cells": 0.3, "table.rows": 4, "table.columns": 3}
    settings |= {"table.merged": False}
    settings |= {f"effects.{name}.chance": name == warp for name in EFFECTS} | {"effects.skew.angle": 10}
    empty = 0
    for sample in docsynth.Generator(settings=settings)[:6]:
        [table] = regions(sample.page, "table")
        assert [(cell.row, cell.column) for cell in table.cells] == list(product(range(4), range(3)))
        shapes = [shapely.Polygon(cell.polygon) for cell in table.cells]
        assert shapely.area(shapes).sum() == pytest.approx(shapely.Polygon(table.polygon).area, rel=0.03)
        for line in table.lines:
            assert line.cell >= 0 and shapes[line.cell].buffer(2).covers(shapely.Polygon(line.polygon))
        empty += sum(not table.lines_in(cell) for cell in range(12))
    assert empty > 5


def test_a_hebrew_tables_first_column_is_on_the_right(tmp_path):
    build(tmp_path / "hebrew.ttf", HEBREW)
    (tmp_path / "text.txt").write_text("אבג דה גדה בא", "utf-8")
    settings = ALONE | {"content": "table", "table.columns": 3}
    page = docsynth.Generator(settings=settings, fonts=tmp_path, text=tmp_path)[0].page
    [table] = regions(page, "table")
    lefts = [Box.around(cell.polygon).left for cell in table.cells[:3]]
    assert [cell.column for cell in table.cells[:3]] == [0, 1, 2] and lefts == sorted(lefts, reverse=True)
    assert {line.direction for line in table.lines_in(0)} == {"rtl"}


def test_a_caption_belongs_to_the_figure_above_it():
    settings = {"layout": ["content", "two-columns", "picture"], "figure.caption": True}
    settings |= {key: ["chart", "diagram", "picture", "window"] for key in ("content", "second")}
    captions = 0
    for sample in docsynth.Generator(size=300, settings=settings)[:25]:
        by_id = {region.id: region for region in sample.page.regions}
        for caption in regions(sample.page, "caption"):
            captions += 1
            parent = by_id[caption.parent]
            assert parent.label in ("chart", "diagram", "picture", "screenshot")
            above = Box.around(parent.polygon)
            assert above.left < Box.around(caption.polygon).centre[0] < above.right
            assert above.bottom < Box.around(caption.polygon).bottom
    assert captions > 20


@pytest.mark.parametrize("picture", [Box(60, 30, 89.5, 50), Box(40, 30, 60, 50)], ids=["side", "middle"])
def test_a_paragraph_never_covers_the_picture_that_it_avoids(picture):
    layout = Layout(100, 100)
    lines = [
        line
        for top in (20, 52)
        for line in set_paragraph(
            layout, [("mm " * 30, STYLE)], Box(10, top, 90, top + 7), "text", "justify"
        ).lines
    ]
    layout.blocks = [Block("paragraph", lines, avoids=[picture])]
    [region] = render(layout, 1000, {}, ASSETS).page.regions
    shape = shapely.Polygon(region.polygon, region.holes)
    assert shape.bounds[2] > picture.right * 10
    assert shape.intersection(shapely.box(*picture.scaled(10))).area < 1
    assert bool(region.holes) == (picture.right < 80)


def test_every_copy_of_a_shape_of_ink_is_printed():
    layout = Layout(100, 100, ink=[Shape(Box(10, 10, 20, 20).corners, (0, 0, 0), offsets=[(0, 0), (60, 60)])])
    pixels = render(layout, 100, {}, ASSETS).pixels
    assert pixels[15, 15].max() == pixels[75, 75].max() == 0
