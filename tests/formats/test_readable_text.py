"""Text and books, in which the sentences read on past all that stands round them."""

from dataclasses import replace

import pytest
from support.sketches import block, page_of, shape

from docsynth import Region
from docsynth.formats.book import book_of
from docsynth.formats.text import text_of
from docsynth.page import Cell


def saying(text, left, top, label="paragraph", width=300):
    """A block with a line for each part of the text. A part that ends in `~` is a short line."""
    lines = []
    for row, words in enumerate(text.split("/")):
        [line] = block(left, top + 20 * row, 1, width / 3 if words.endswith("~") else width).lines
        lines.append(replace(line, text=words.removesuffix("~")))
    return replace(block(left, top, len(lines), width, label), lines=lines)


VERSO = page_of(
    saying("12", 100, 40, "page-number", 30),
    saying("THE HARBOUR", 300, 40, "running-title"),
    saying("The boats lay still./At dawn the mas-", 100, 100),
    shape("picture", 100, 160, 300, 100),
    saying("A ketch.", 100, 270, "caption"),
    saying("ter came down to/them.~/He sailed for Nord-/Amerika with all the pas-", 440, 100),
    saying("In the/year 1790.", 760, 100, "marginal-note", 100),
    saying("sengers", 660, 300, "catchword", 80),
)
RECTO = page_of(saying("13", 700, 40, "page-number", 30), saying("sengers that he had/found.~", 100, 100))


def test_a_page_keeps_its_lines_and_sets_the_rest_apart():
    assert text_of(VERSO).split("\n\n") == [
        "[12]\n[THE HARBOUR]",
        "The boats lay still.\nAt dawn the mas-\nter came down to\nthem.\n"
        "He sailed for Nord-\nAmerika with all the pas-",
        "A ketch.",
        "[In the year 1790.]\n[sengers]\n",
    ]


@pytest.mark.parametrize("turned", [False, True])
def test_a_book_reads_on_over_columns_and_pages(turned):
    pages = [VERSO, RECTO]
    if turned:
        pages = [
            page.moved(lambda points: [[y, 1000 - x] for x, y in points], (1000, 1000), 1) for page in pages
        ]
    assert book_of(pages).split("\n\n") == [
        "[12]\n[THE HARBOUR]",
        "The boats lay still. At dawn the master came down to them.",
        "A ketch.",
        "He sailed for Nord-Amerika with all the passengers that he had found.",
        "[In the year 1790.]\n[sengers]\n[13]\n",
    ]


def test_a_sentence_runs_past_an_advert_but_not_past_a_heading():
    start, end = saying("They came at last/to the town of", 100, 100), saying("Leeds by night.", 440, 100)
    advert = [shape("frame", 90, 190, 660, 60), saying("Buy soap", 100, 200)]
    assert book_of([page_of(start, *advert, end)]).startswith(
        "They came at last to the town of Leeds by night.\n"
    )
    assert book_of([page_of(start, saying("II", 440, 60, "heading"), end)]).count("\n\n") == 2


def test_verse_keeps_its_lines_and_stanzas():
    stanzas = [saying("The sea,~/The sky,~/And nothing more beside", 100, top) for top in (100, 180)]
    assert book_of([page_of(*stanzas)]) == "\n".join(2 * ["The sea,\nThe sky,\nAnd nothing more beside\n"])


def test_an_initial_begins_its_word_in_the_middle_of_a_block():
    before, beside = saying("So it ended.", 100, 100), saying("He night/was long.", 150, 120, width=250)
    initial = replace(shape("initial", 100, 122, 45, 38), lines=saying("T", 100, 130, width=45).lines)
    column = Region("paragraph", [], before.lines + beside.lines)
    assert text_of(page_of(initial, column)) == "So it ended.\nTHe night\nwas long.\n"


@pytest.mark.parametrize("text", ["The night", "he night"])
def test_an_initial_comes_once_if_its_line_takes_it_in(text):
    initial = replace(shape("initial", 100, 82, 45, 38), lines=saying("T", 100, 100, width=45).lines)
    assert text_of(page_of(initial, saying(text, 100, 100))) == "The night\n"


def test_a_gloss_stands_after_its_sentence():
    text = saying("arma virumque/id est Aenean/cano.", 100, 100)
    text.lines[1].label = "interlinear"
    assert text_of(page_of(text)) == "arma virumque\ncano.\n\n[id est Aenean]\n"


def test_a_table_comes_out_by_rows_and_cells():
    places = {(0, 0): "Name", (0, 1): "Age", (0, 2): "Born", (1, 0): "Ann/Lee", (1, 2): "1801"}
    cells = [Cell(row, column, []) for row in (0, 1) for column in (0, 1, 2)]
    lines = [
        replace(line, cell=3 * row + column)
        for (row, column), text in places.items()
        for line in saying(text, 100 + 120 * column, 100 + 40 * row, width=100).lines
    ]
    assert text_of(page_of(Region("table", [], lines, cells=cells))) == "Name\tAge\tBorn\nAnn Lee\t\t1801\n"
    unruled = Region("table", [], [replace(line, cell=-1) for line in lines if line.text != "Lee"])
    assert text_of(page_of(unruled)) == "Name\tAge\tBorn\nAnn\t1801\n"


def test_a_numbered_list_keeps_its_numbers():
    listed = saying("Mix/Bake/Serve", 100, 100, "list")
    for line, sign in zip(listed.lines, ["1.", "2.", "•"], strict=True):
        line.label, line.marker_text = "bullet", sign
        line.marker = shape("", 70, line.polygon[0][1], 20, 20).polygon
    assert text_of(page_of(listed)) == "1. Mix\n2. Bake\n- Serve\n"
