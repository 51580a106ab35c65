"""Outlines of Pages, read back by a CommonMark parser."""

import io
import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from docsynth import Generator
from docsynth.formats.outline import UNREAD, Item, Slide, markdown, outline_of
from docsynth.formats.outline.listings import listing_of
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Cell, Line, Page, Region

PARSER = MarkdownIt().enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_{}[]()#+-.!|<>~=&$:\"' \t",
    *["**", "__", "~~", "```", "~~~", "---", "===", "1.", "2)", "<b>", "<!--", "-->", "&amp;", "&#35;"],
    *["](x)", "![", "]:", "[ ]", "<a@b.c>", "a", "word", "7", "語", " ", " ", UNREAD],
]


def line(text, left, top, label="text", height=20, width=300, **fields):
    return Line(label, text, corners(Box.at(left, top, width, height)), **fields)


def region(label, *lines, **fields):
    return Region(label, corners(Box.around(p for each in lines for p in each.polygon)), [*lines], **fields)


def slide(title, *regions):
    return Page(1000, 600, [region("title", line(title, 50, 90, "title", 40)), *regions])


def texts(pages):
    return [[item.text for item in each.items] for each in outline_of(pages)]


def parsed(text):
    """Each block as its kind, its depth in lists, its number and its text. Any inline markup fails."""
    blocks, lists, kind, number = [], [], "", None
    for token in PARSER.parse(text):
        if token.type.endswith("_list_open"):
            lists.append(token.attrs.get("start", 1) if token.type.startswith("ordered") else None)
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "list_item_open":
            kind, number = "item", lists[-1]
            lists[-1] = None if number is None else number + 1
        elif token.type in ("heading_open", "th_open", "td_open"):
            kind = "title" if token.tag == "h1" else "cell"
        elif token.type in ("inline", "fence"):
            parts = token.children or []
            if [part.type for part in parts] == ["image"]:
                kind, parts = parts[0].attrs["src"], parts[0].children
            assert {part.type for part in parts} <= {"text", "text_special"}, text
            content = "".join(part.content for part in parts) if token.type == "inline" else token.content
            blocks.append((kind or token.type, len(lists), number, content))
            kind, number = "", None
    return blocks


def test_any_text_stays_text_in_its_place():
    rng = random.Random(0)

    def junk():
        return " ".join("".join(rng.choices(PIECES, k=rng.randint(1, 5))).split()) or "x"

    for _ in range(300):
        title, items, depth = junk(), [], 0
        expected = [("title", 0, None, title)]
        for kind in rng.choices(["item", "item", "item", "text", "table", "code", "chart"], k=6):
            text, depth = junk(), rng.randint(0, depth)
            if kind == "item":
                number = rng.choice([None, None, 1, 2, 3, 10])
                items.append(Item(text, depth, f"{number}." if number else "-"))
                depth += 1
                expected.append(("item", depth, number, text))
            elif kind == "table":
                rows = [[junk(), ""], [junk(), junk()]]
                items.append(Item("", depth, kind=kind, rows=rows))
                expected += [("cell", depth, None, cell) for row in rows for cell in row]
            elif kind == "code":
                items.append(Item(f"  {text}\n\n{junk()}", depth, kind=kind))
                expected.append(("fence", depth, None, items[-1].text + "\n"))
            elif kind == "chart":
                items.append(Item(text, depth, kind=kind, file="a (b)#/1.png"))
                expected.append(("a%20%28b%29%23/1.png", depth, None, f"chart: {text}"))
            else:
                items.append(Item(text, depth))
                expected.append(("inline", depth, None, text))
        assert parsed(markdown([Slide(1, title, items)])) == expected


@pytest.fixture(scope="module")
def generated():
    return [Generator(seed=3)[index].page for index in range(12)]


@pytest.mark.parametrize("wrong", [False, True], ids=["true labels", "labels dealt at random"])
def test_no_letter_of_a_generated_slide_is_lost_or_added(generated, wrong):
    def letters(text):
        return Counter(filter(str.isalpha, text.replace(UNREAD, "")))

    rng = random.Random(1)
    labels = ["table", "code", "diagram", "logo", "header", "footer", "caption", "title", "list"]

    def mislabelled(own):
        lines = [replace(each, label=rng.choice(["text", "title", "bullet"])) for each in own.lines]
        return replace(own, label=rng.choice(labels), lines=lines)

    for page in generated:
        page = replace(page, regions=[*map(mislabelled, page.regions)]) if wrong else page
        [made] = outline_of([page])
        shown = letters("".join(each.text for each in page.lines))
        markers = letters("".join(each.marker_text for each in page.lines))
        written = letters(made.title + "".join(item.text for item in made.items))
        assert shown <= written <= shown + markers


def test_a_table_keeps_spans_unread_cells_and_stray_lines():
    cells = [Cell(0, 0, [], column_span=2), Cell(1, 0, []), Cell(1, 1, [])]
    lines = [
        line("Both", 50, 200, cell=0),
        line("two", 50, 240, cell=1),
        line("lines", 50, 260, cell=1, wrapped=True),
        line("", 400, 240, cell=2),
        line("Stray", 50, 400),
    ]
    [made] = outline_of([slide("Table", region("table", *lines, cells=cells))])
    assert [item.rows or item.text for item in made.items] == [[["Both", ""], ["two lines", UNREAD]], "Stray"]
    assert made.unread == 1
    assert texts([slide("Column", region("table", *lines[:2], cells=cells))]) == [["Both", "two"]]


def test_lines_without_words_keep_their_indents_and_blank_lines():
    rows = {0: "if ready:", 1: "    start(now)", 3: "    wait(long)", 4: "finish()"}
    lines = [
        line(text.strip(), 12 * (len(text) - len(text.strip())), 24 * row, width=12 * len(text.strip()) - 3)
        for row, text in rows.items()
    ]
    assert listing_of(lines) == "if ready:\n    start(now)\n\n    wait(long)\nfinish()"


def test_only_what_truly_repeats_is_left_out():
    def made(number):
        return slide(
            f"Trial {number}",
            region("title", line("Growers' Day", 650, 20, "title", 40)),
            region("paragraph", line("Findings", 50, 200)),
            region("list", line("As before", 70, 230, "bullet"), line(f"Plot {number}", 70, 260, "bullet")),
            region("paragraph", line("Not for print", 600, 300 + 30 * number)),
            region("footer", line(f"Yield: {60 + 7 * number}%", 50, 560)),
            region("footer", line(f"Page {number + 4} of 30", 650, 560)),
        )

    slides = outline_of(map(made, range(1, 5)))
    assert [(each.title, each.repeats) for each in slides] == [(f"Trial {n}", 3) for n in range(1, 5)]
    assert [item.text for item in slides[1].items] == ["Findings", "As before", "Plot 2", "Yield: 74%"]


def test_a_slide_that_builds_up_keeps_its_title_and_text():
    steps = [region("paragraph", line(f"Step {step}", 50, 100 + 100 * step)) for step in (1, 2, 3)]
    slides = outline_of(slide("Method", *steps[:count]) for count in (1, 2, 3))
    assert [(each.title, len(each.items)) for each in slides] == [("Method", 1), ("Method", 2), ("Method", 3)]


def test_the_header_of_a_section_stays_once():
    pages = [slide(f"Topic {name}") for name in "abcdefg"]
    for page in pages[1:4]:
        page.regions.append(region("header", line("Part one", 50, 10)))
    assert texts(pages) == [[], ["Part one"], [], [], [], [], []]


def test_large_type_elsewhere_does_not_join_the_title():
    second = region("title", line("of the year", 50, 135, "title", 40))
    [made] = outline_of([slide("Numbers", second, region("title", line("9,500", 50, 400, "title", 60)))])
    assert (made.title, made.items) == ("Numbers of the year", [Item("9,500")])


def test_logos_are_compared_by_their_pixels():
    corner, middle = Box(900, 10, 980, 60), Box(880, 500, 980, 560)
    pages = [slide(name, *(Region("logo", corners(box)) for box in (corner, middle))) for name in "abc"]

    def image_of(index):
        pixels = np.full((600, 1000, 3), 255, np.uint8)
        pixels[20:50, 910:970] = 0
        pixels[510:550, 890 : 910 + 20 * index] = 0
        return pixels

    slides = outline_of(pages, image_of)
    assert [[figure.file for figure in each.figures] for each in slides] == [
        [f"figures/000{number}-1.png"] for number in (1, 2, 3)
    ]
    inks = [(np.array(Image.open(io.BytesIO(each.figures[0].image))) == 0).sum() for each in slides]
    assert inks == [3 * 40 * width for width in (20, 40, 60)]


def test_a_figure_takes_in_its_lines_and_hides_no_list():
    label, item = line("Axis", 380, 300, width=100), line("A point", 120, 220, "bullet", width=100)
    chart = Region("chart", corners(Box(100, 200, 400, 400)), [label, item])
    unread = region("paragraph", line("", 150, 350, width=100))
    page = slide("Chart", chart, unread, region("caption", line("Figure 1", 100, 420)))
    [made] = outline_of([page], lambda index: np.zeros((600, 1000, 3), np.uint8))
    assert [(item.kind, item.text) for item in made.items] == [
        ("chart", "Axis"), ("text", "A point"), ("caption", "Figure 1")
    ]  # fmt: skip
    assert Image.open(io.BytesIO(made.figures[0].image)).size == (386, 206) and not made.unread


def test_a_handout_gives_its_slides_in_order_with_their_own_figures():
    def framed(title, top):
        return [
            Region("slide", corners(Box.at(100, top, 800, 450))),
            region("title", line(title, 150, top + 70, "title", 40)),
            Region("chart", corners(Box.at(200, top + 150, 400, 200))),
        ]

    notes = region("paragraph", line("Say this", 100, 1300))
    sheets = [Page(1000, 1400, [*framed(b, 700), notes, *framed(a, 100)], number=n) for n, a, b in
              [(1, "One", "Two"), (2, "Three", "Four")]]  # fmt: skip
    sheets[1].regions.remove(notes)
    pixels = np.zeros((1400, 1000, 3), np.uint8)
    pixels[650:] = 200
    slides = outline_of(sheets, lambda index: pixels)
    assert re.findall(r"slide (\d) -->\n# (\w+)", markdown(slides)) == [
        ("1", "One"), ("2", "Two"), ("3", "Three"), ("4", "Four")
    ]  # fmt: skip
    assert [np.mean(Image.open(io.BytesIO(each.figures[0].image))) for each in slides] == [0, 200, 0, 200]
    assert "Say this" in [item.text for item in slides[1].items]


@pytest.mark.parametrize(("count", "texts"), [(5, [*"abcde", "Far"]), (8, ["a b c d e f g h", "Far"])])
def test_a_wall_of_logos_is_one_image(count, texts):
    def logo(name, left, top):
        return Region(
            "logo", corners(Box.at(left, top, 150, 60)), [line(name, left + 10, top + 10, width=50)]
        )

    wall = [logo("abcdefgh"[n], 50 + 200 * (n % 4), 200 + 100 * (n // 4)) for n in range(count)]
    [made] = outline_of(
        [slide("Members", *wall, logo("Far", 840, 520))], lambda _: np.zeros((600, 1000, 3), "u1")
    )
    assert [figure.text for figure in made.figures] == texts
    width, height = Image.open(io.BytesIO(made.figures[0].image)).size
    assert (width, height) == ((156, 66) if count == 5 else (756, 166))


def test_one_mark_stands_for_a_run_of_unread_paragraphs_and_all_are_counted():
    said = ["", "", "", "Read", "Read", ""]
    paragraphs = [
        region("paragraph", line(text, 50, 150 + 50 * row, width=90)) for row, text in enumerate(said)
    ]
    listed = region("list", *(line("", 70, top, "bullet", width=90) for top in (470, 510)))
    [made] = outline_of([slide("Scan", *paragraphs, listed)])
    assert [item.text for item in made.items] == [UNREAD, "Read", "Read", UNREAD, UNREAD, UNREAD]
    assert made.unread == 6


def test_the_labels_of_a_figure_stay_apart_in_a_script_without_spaces():
    labels = [line("入力", 50, 200), line("隠れ", 400, 200), line("層", 400, 225, wrapped=True)]
    assert texts([slide("構造", region("diagram", *labels))]) == [["入力 隠れ層"]]
