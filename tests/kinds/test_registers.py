"""Registers, account books and forms."""

from itertools import pairwise

import numpy as np
import pytest
import shapely
from support.tables import assert_cells_make_a_grid

import docsynth
from docsynth.effects import EFFECTS
from docsynth.geometry import Box
from docsynth.masks import fill

CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"double_page": False, "page_number": False}
NO_ADDITIONS = {"additions": {"folio": False, "shelf_mark": False, "notes": 0}}
REGISTER = {"genre": "register", "language": "french", "register.filled": 1, "writing.lines": 30}


def generator(settings):
    return docsynth.Generator("manuscript", size=900, settings=CLEAN | NO_ADDITIONS | settings)


def layouts(count, settings):
    pages = generator(settings)
    return [pages.lay_out(pages.decide(index)) for index in range(count)]


def tables(layout):
    return [block for block in layout.blocks if block.label == "table"]


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["register", "accounts"])
def test_a_register_is_one_table_whose_lines_lie_in_their_cells(genre):
    for sample in generator(REGISTER | {"genre": genre})[:3]:
        [table] = [region for region in sample.page.regions if region.label == "table"]
        assert_cells_make_a_grid(table)
        assert len(table.lines) > 20
        assert [line.cell for line in table.lines] == sorted(line.cell for line in table.lines)
        for line in table.lines:
            middle = shapely.LineString(line.baseline).centroid
            assert shapely.Polygon(table.cells[line.cell].polygon).distance(middle) < 3, line.text


@pytest.mark.parametrize("overrun", [0, 1])
def test_writing_may_overrun_a_rule_but_never_reaches_the_next_cells(overrun):
    furthest = 0
    for layout in layouts(5, REGISTER | {"register": {"overrun": overrun, "head": "none", "rules": "ink"}}):
        [table] = tables(layout)
        furthest = max(furthest, *(line.right - table.cells[line.cell].box.right for line in table.lines))
        for line in table.lines:
            beside = [other for other in table.lines if other is not line and abs(other.y - line.y) < 0.5]
            assert not any(other.left < line.right and line.left < other.right for other in beside)
    assert (furthest > 0.8) == bool(overrun)


@pytest.mark.slow
def test_a_word_that_stands_flush_with_the_end_of_its_cell_does_not_slip_into_the_next():
    settings = REGISTER | {"register.sort": "census", "register.overrun": 1, "writing.lines": 12}
    for layout in layouts(12, settings | {"language": "hebrew"}):
        [table] = tables(layout)
        for line in (line for line in table.lines if line.hand):
            cell = table.cells[line.cell].box
            assert cell.left < (line.left + line.right) / 2 < cell.right, line.text


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["printed", "ink"])
def test_the_ink_of_an_empty_register_is_in_its_rules(rules):
    empty = {"filled": 0, "head": "none", "rules": rules, "grid": True, "writing_lines": "none"}
    for sample in generator(REGISTER | {"register": empty})[:2]:
        ink = sample.image.min(2) < 215
        labelled = np.zeros(ink.shape, np.uint8)
        for region in sample.page.regions:
            if region.label != "table":
                assert ink[Box.around(region.polygon).window(*ink.shape[::-1])].any()
                fill(labelled, region.polygon, 1)
        assert labelled[ink].mean() > 0.85  # the rest is a stroke that cancels the page
        assert labelled.mean() < 0.25


def test_no_rule_crosses_a_heading_that_spans():
    spanning = 0
    for layout in layouts(5, REGISTER | {"register": {"head": "printed", "rules": "printed", "filled": 0}}):
        rules = [Box.around(block.outline) for block in layout.blocks if block.label == "rule"]
        for cell in tables(layout)[0].cells:
            spanning += cell.column_span > 1
            assert not any(map(cell.box.inset(0.7).overlaps, rules))
    assert spanning


def test_facing_pages_have_the_same_columns():
    settings = REGISTER | {"double_page": True, "blank_facing": False, "aspect": 1.4, "register.head": "none"}
    for layout in layouts(2, settings):
        left, right = ([cell.box.width for cell in table.cells if not cell.row] for table in tables(layout))
        assert left == pytest.approx(right)


@pytest.mark.slow
def test_a_forms_print_and_the_writing_in_it_are_one_line():
    acts = {"genre": "form", "language": "english", "writing.script": "cursive"}
    pages = generator(acts | {"form": {"sort": "acts", "filled": 1}})
    decision = pages.decide(0)
    layout = pages.lay_out(decision)
    pieces = [line for block in layout.blocks for line in block.lines]
    lines = pages.render(layout, decision).page.lines
    mixed = [(a, b) for a, b in pairwise(pieces) if b.continues and a.hand is None and b.hand]
    assert mixed and len(lines) == sum(not piece.continues for piece in pieces)
    assert sum(len(line.words) for line in lines) == sum(len(piece.text.split()) for piece in pieces)
    for line in lines:
        outline = shapely.Polygon(line.polygon).buffer(1)
        assert all(outline.contains(shapely.Polygon(word.polygon).centroid) for word in line.words)
        assert all(left < right for (left, _), (right, _) in pairwise(line.baseline))
        assert np.ptp([y for _, y in line.baseline]) < 12
