"""With a text that reads leftwards, parts that stand side by side are read from the right."""

from itertools import pairwise

import pytest
from support.tiny_fonts import HEBREW, build

import docsynth
from docsynth.geometry import Box

ALONE = {"layout": "content", "paired": False, "body.notes": False, "theme.style": "office"}
FOOTER = {"footer.date": True, "footer.text": True, "footer.number": True, "theme.logo": False}
PLAIN_BOOK = {"pictures": 0, "type.size": 1.6, "ending": False, "paragraph.headings": 0, "initial": "none"}
DIAGRAMS = ["flow", "chevrons", "timeline", "tree", "graph", "cells"]


@pytest.fixture(scope="module")
def hebrew(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hebrew")
    build(folder / "hebrew.ttf", HEBREW)
    (folder / "text.txt").write_text("אבג דה גדה בא", "utf-8")
    return {"fonts": folder / "hebrew.ttf", "text": folder / "text.txt"}


def steps(profile, settings, labels, own):
    """For each two lines that follow one another and stand side by side, whether the second is leftwards."""
    generator, found = docsynth.Generator(profile, settings=settings, **own), []
    for index in range(4):
        blocks = generator.lay_out(generator.decide(index)).blocks
        lines = [line for block in blocks if block.label in labels for line in block.lines]
        found += [b.left < a.left for a, b in pairwise(lines) if b.y < a.y + 0.1 * a.size]
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("profile", "settings", "labels"),
    [
        ("slides", {"layout": "two-columns", "content": "list", "second": "list"}, ["list"]),
        ("slides", {"layout": "comparison", "content": "list"}, ["heading"]),
        ("slides", {"layout": "cards"}, ["heading"]),
        ("slides", ALONE | {"content": "table", "table.columns": 3}, ["table"]),
        (
            "slides",
            ALONE | {"content": "table", "body.notes": True, "body.callout": False},
            ["table", "paragraph"],
        ),
        ("slides", ALONE | {"content": "window"}, ["screenshot"]),
        ("slides", ALONE | FOOTER, ["footer", "slide-number"]),
        ("historical", PLAIN_BOOK | {"genre": "book", "columns": 3}, ["paragraph"]),
        ("historical", PLAIN_BOOK | {"genre": "index", "columns": 2}, ["paragraph"]),
        ("historical", {"genre": "table", "type.skew": 0, "type.size": 2.5, "double_page": False}, ["table"]),
        ("historical", {"genre": "plate", "pictures": 4, "picture.caption": True}, ["caption"]),
        ("historical", {"genre": "newspaper", "masthead": True, "type.size": 2.2}, ["running-title"]),
    ],
)
def test_side_by_side_parts_follow_the_text(hebrew, profile, settings, labels):
    leftwards = steps(profile, settings, labels, hebrew)
    rightwards = steps(profile, settings | {"language": "english"}, labels, {})
    assert leftwards and all(leftwards)
    assert rightwards and not any(rightwards)


@pytest.mark.slow
@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_a_diagram_starts_on_the_side_where_its_text_does(hebrew, diagram):
    """Only the first step counts: a flow turns back on its second row, and remarks stand anywhere."""
    settings = ALONE | {"content": "diagram", "diagram.type": diagram}
    assert steps("slides", settings, ["diagram"], hebrew)[0]
    assert not steps("slides", settings | {"language": "english"}, ["diagram"], {})[0]


def test_the_columns_of_a_printed_table_count_from_the_right(hebrew):
    generator = docsynth.Generator("historical", size=400, settings={"genre": "table"}, **hebrew)
    table = next(region for region in generator[0].page.regions if region.label == "table")
    lefts = [Box.around(cell.polygon).left for cell in table.cells if cell.row == 0]
    assert len(lefts) > 1 and lefts == sorted(lefts, reverse=True)


def test_a_picture_is_read_with_its_own_column(hebrew):
    settings = PLAIN_BOOK | {"genre": "book", "columns": 3, "pictures": 1, "picture.border": "box"}
    generator = docsynth.Generator("historical", size=500, settings=settings, **hebrew)
    for sample in generator[:6]:
        regions = [region for region in sample.page.regions if region.label in ("paragraph", "picture")]
        for a, b in pairwise(Box.around(region.polygon) for region in regions):
            assert b.left < a.right  # reading never goes back to a column on the right
