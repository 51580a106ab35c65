"""What is a title on a designed slide and what is only large, and where its furniture stands."""

from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

import docsynth
from docsynth.geometry import Box
from docsynth.layout.typesetting import extent
from docsynth.render.pipeline import render

BARE = {"theme.style": "office", "theme.background": "white", "theme.art": "none", "keep_aspect": False}
BARE |= {"theme.logo": False, "footer.header": "none", "footer.text": False, "footer.date": False}
BARE |= {"footer.number": False}


def layouts(count, settings):
    generator = docsynth.Generator("slides", settings=settings)
    return [generator.lay_out(generator.decide(index)) for index in range(count)]


def largest(layout):
    """The block with the largest labelled type."""
    worded = [block for block in layout.blocks if block.lines and block.lines[0].label]
    return max(worded, key=lambda block: block.lines[0].size)


def test_a_statement_is_a_title_up_to_three_lines():
    said = [largest(layout) for layout in layouts(80, BARE | {"layout": "statement"})]
    found = {(len(b.lines) <= 3, b.label, line.label) for b in said if b.label != "logo" for line in b.lines}
    assert found == {(True, "title", "title"), (False, "paragraph", "text")}


@pytest.mark.parametrize(
    "layout, region", [("numbers", "paragraph"), ("logos", "logo"), ("message", "paragraph")]
)
def test_type_that_is_larger_than_the_title_is_still_text(layout, region):
    slides = layouts(40, BARE | {"layout": layout, "title.shown": True})
    assert all([block.label for block in slide.blocks].count("title") == 1 for slide in slides)
    larger = [block for block in map(largest, slides) if block.label != "title"]
    assert sum(block.label == region for block in larger) >= 5
    assert {line.label for block in larger for line in block.lines} == {"text"}


def test_the_regions_of_logos_hold_all_their_ink_and_little_else():
    generator = docsynth.Generator("slides", settings=BARE | {"layout": "logos", "title.shown": False})
    filled = []
    for index in range(12):
        done = render(
            generator.lay_out(generator.decide(index)), generator.profile.size, {}, generator.assets
        )
        ink = done.pixels.min(axis=2) < 180  # the outline of a tile is paler
        for region in done.page.regions:
            rows, columns = np.nonzero(ink[Box.around(region.polygon).window(768, 480)])
            box = Box.around(region.polygon)
            filled += [(np.ptp(rows) + 1) * (np.ptp(columns) + 1) / (box.width * box.height)]
            ink[box.inset(-2).window(768, 480)] = False
        assert not ink.any()
    assert min(filled) > 0.4 and fmean(filled) > 0.85


@pytest.mark.parametrize("header", ["none", "line", "corner", "tabs", "sidebar", "banner"])
def test_furniture_keeps_clear_of_the_title_and_of_itself(header):
    settings = {"layout": ["content", "section", "side-title"], "content": "list", "theme.style": "office"}
    settings |= {"paired": False, "footer.header": header, "theme.logo": True, "footer.number_above": 0.5}
    settings |= {"footer.number": True, "footer.text": True, "footer.date": True, "figure.bleed": False}
    for slide in layouts(40, settings):
        blocks = [block for block in slide.blocks if block.label]
        boxes = [Box.around(b.outline) if b.outline else extent(b.lines).inset(0.2) for b in blocks]
        assert {"title", "logo", "slide-number"} <= {block.label for block in blocks}
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_short_list_can_fill_its_room():
    def reach(fills):
        settings = BARE | {"layout": "content", "content": "list", "paired": False, "body.anchor": 0}
        slides = layouts(30, settings | {"list.items": 4, "list.fills": fills, "body.callout": False})
        return [extent(block.lines).bottom for one in slides for block in one.blocks if block.label == "list"]

    assert fmean(reach(True)) > fmean(reach(False)) + 15
    assert max(reach(True)) <= 100
