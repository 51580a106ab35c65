"""Listings, formulas and tables on slides: they are whole, and their regions end where their ink does."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from support.tables import assert_cells_make_a_grid

import docsynth
from docsynth.geometry import Box
from docsynth.kinds.slides.content import code
from docsynth.layout.elements import Shape
from docsynth.layout.typesetting import extent
from docsynth.render.pipeline import render

ALONE = {"layout": "no-title", "paired": False, "keep_aspect": False, "figure.bleed": False}
ALONE |= {"theme.style": "office", "theme.background": ["white", "dark"], "theme.art": "none"}
ALONE |= {"theme.logo": False, "footer.text": False, "footer.date": False, "footer.number": False}
ALONE |= {"body.notes": False, "body.callout": False, "body.explained": False}
ALONE |= {"footer.header": "none", "code.count": 1, "formula.count": 1, "formula.numbered": False}


def layouts(count, content, more=None):
    generator = docsynth.Generator("slides", settings=ALONE | {"content": content} | (more or {}))
    return [generator.lay_out(generator.decide(index)) for index in range(count)]


def blocks(layout, label):
    return [block for block in layout.blocks if block.label == label]


@pytest.mark.parametrize("content, slack", [("code", 6), ("formula", 7), ("table", 14)])
def test_a_region_lies_round_its_panel_or_its_ink(content, slack):
    generator = docsynth.Generator("slides", settings=ALONE | {"content": content})
    for index in range(30):
        layout = replace(generator.lay_out(generator.decide(index)), pasted=[])
        done = render(layout, generator.profile.size, {}, generator.assets)
        [region] = [region for region in done.page.regions if region.label == content]
        rows, columns = np.nonzero((done.pixels != done.pixels[0, 0]).any(axis=2))
        ink = (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
        assert tuple(Box.around(region.polygon)) == pytest.approx(ink, abs=slack), index


@pytest.mark.parametrize("proportional", [False, True])
def test_a_listing_shows_all_of_its_text_and_closes_its_brackets(proportional, monkeypatch):
    written = []
    listing = code.listing
    monkeypatch.setattr(code, "listing", lambda *given: written.append(listing(*given)) or written[-1])
    more = {"code.proportional": proportional, "code.numbered": False, "code.panel": "none"}
    for layout, texts in zip(layouts(60, content="code", more=more), written, strict=True):
        [block] = blocks(layout, "code")
        shown = "".join(line.text for line in block.lines).replace(" ", "")
        assert shown.lower() == "".join(texts).replace(" ", "").lower()
        assert all(shown.count(opening) == shown.count(closing) for opening, closing in ("()", "[]", "{}"))
        assert extent(block.lines).right < layout.width


def test_the_listings_of_a_slide_have_one_look():
    more = {"code.count": 3, "code.lines": 6, "code.panel": "light", "body.size": 3}
    for layout in layouts(10, content="code", more=more):
        panels = [Box.around(block.outline) for block in blocks(layout, "code")]
        shapes = [shape for shape in layout.ground if isinstance(shape, Shape)]
        fills = [one.fill for one in shapes for panel in panels if np.allclose(Box.around(one.points), panel)]
        assert len(fills) == 3 and len(set(fills)) == 1


def test_a_formula_has_lines_or_else_is_ignored():
    stacked = Counter()
    for layout in layouts(60, content="formula"):
        [formula] = blocks(layout, "formula")
        ignored = [block.outline for block in blocks(layout, "ignore")]
        assert ignored in ([], [formula.outline])
        assert {line.label for line in formula.lines} == {"" if ignored else "text"}
        stacked[bool(ignored)] += 1
    assert min(stacked[True], stacked[False]) > 5


def test_words_stand_between_the_formulas_of_a_slide():
    for layout in layouts(20, content="formula", more={"formula.count": 3, "body.size": 3}):
        labels = [block.label for block in layout.blocks if block.label != "ignore"]
        assert labels.count("formula") > 1
        assert ("formula", "formula") not in pairwise(labels)


def test_code_and_mathematics_within_a_sentence_are_no_regions():
    more = {"body.emphasis": 1, "list.snippets": False, "list.formulas": False}
    made = [block for layout in layouts(20, content="list", more=more) for block in layout.blocks]
    assert any(" = " in line.text for block in made for line in block.lines)
    assert {block.label for block in made} == {"list"}


def test_merged_cells_cover_every_square_of_a_table_once():
    spans = set()
    for layout in layouts(60, content="table", more={"table.merged": True}):
        [table] = blocks(layout, "table")
        assert_cells_make_a_grid(table)
        for line in table.lines:
            cell = table.cells[line.cell].box.inset(-1e-6)
            assert Box.union([cell, extent([line])]) == cell
        spans |= {(cell.row_span > 1, cell.column_span > 1) for cell in table.cells}
    assert spans == {(False, False), (True, False), (False, True)}


def test_terms_in_columns_are_lists():
    for layout in layouts(5, content="terms", more={"body.size": 3}):
        assert len(layout.blocks) > 1
        assert {(block.label, line.label) for block in layout.blocks for line in block.lines} == {
            ("list", "bullet")
        }
