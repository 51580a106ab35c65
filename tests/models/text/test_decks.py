"""PDF decks with a text layer, and the outlines that they give."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from support.tiny_decks import item, shipped, text, write_deck

from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats.outline import Item, Slide, markdown, outline_of
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.documents import pages_of
from docsynth_models import Segmenter, read_deck
from docsynth_models.ocr import read_files
from docsynth_models.ocr.languages import find_languages
from docsynth_models.text.pdf_text import with_text_layer

SHIPPED = [
    Item("Search answers most queries at once, thanks to a state-of-the-art index", 0, "-"),
    Item("Filters are cached, first in the staging cluster and then everywhere", 1, "-"),
    Item("Results come in pages", 1, "-"),
    Item("Single sign-on for all customers", 0, "-"),
]
STEPS = (
    text(60, 85, "Next steps", 42)
    + item(100, 160, "1.", "Hire two engineers")
    + item(100, 205, "2.", "Move the billing service")
    + item(150, 250, "a)", "Copy the data first", size=22)
    + item(100, 300, "3.", "Retire the old interface")
)


@pytest.mark.parametrize("marker", ["•", "\N{EN DASH}", ""])
def test_items_are_joined_and_nested(marker, tmp_path):
    assert read_deck(write_deck(tmp_path / "a.pdf", shipped(marker))) == [
        Slide(1, "What shipped in März", SHIPPED)
    ]


@pytest.mark.parametrize(
    ("page", "matrix"),
    [
        ("/MediaBox [0 0 540 960] /Rotate 90", "0 1 -1 0 540 0"),
        ("/MediaBox [0 0 960 540] /Rotate 180", "-1 0 0 -1 960 540"),
        ("/MediaBox [-50 20 1200 1400] /CropBox [100 300 1060 840]", "1 0 0 1 100 300"),
        ("/MediaBox [0 0 900 1400] /CropBox [200 100 740 1060] /Rotate 270", "0 -1 1 0 200 1060"),
    ],
)
def test_turned_and_cropped_pages_read_as_they_are_shown(page, matrix, tmp_path):
    slide = shipped() + text(60, 600, "A note below the slide")
    [read] = read_deck(write_deck(tmp_path / "a.pdf", slide, page=page, matrix=matrix))
    assert read.items == SHIPPED


def test_words_lie_on_their_ink(tmp_path):
    path = write_deck(tmp_path / "a.pdf", STEPS)
    page, ink = Segmenter("slides").segment(path), pages_of(path)[0].scan(np.inf).pixels[..., 0] < 128
    assert ink.shape == (page.height, page.width) == (2250, 4000)
    for outline in [o for line in page.lines for o in (line.marker, *(w.polygon for w in line.words)) if o]:
        box = Box.around(outline)
        rows, columns = np.nonzero(own := ink[box.inset(-3).window(4000, 2250)])
        assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((box.width, box.height), abs=6)
        own[:] = False
    assert not ink.any()


def test_text_that_nobody_sees_is_left_out(tmp_path):
    unseen = (
        text(100, 400, "White on white", style="1 g")
        + text(100, 440, "Under a panel")
        + "q 0.8 g 80 80 400 60 re f Q\n"
        + text(100, 355, "An earlier reading by OCR", style="3 Tr")
        + text(63, 88, "What shipped in März", 42, "0.7 g")
    )
    [read] = read_deck(write_deck(tmp_path / "a.pdf", unseen + shipped()))
    assert (read.title, read.items) == ("What shipped in März", SHIPPED)


def test_the_command_writes_one_outline_for_each_deck(cli):
    footers = [text(60, 520, "Internal", 12) + text(880, 520, str(number), 12) for number in (1, 2)]
    write_deck("talk.pdf", STEPS + footers[0], shipped() + footers[1], "")
    status, said, counts = cli("segment", "talk.pdf", "--model", "slides", "--to", "outline", "--out", "out")
    assert status == 0 and said.endswith("3 pages are in out/talk.md\n")
    assert counts == "repeated headers, footers, numbers and logos left out: 4\n"
    written = Path("out/talk.md").read_text("utf-8")
    assert written == markdown(read_deck("talk.pdf")) and "Internal" not in written
    assert written.startswith(
        "<!-- slide 1 -->\n# Next steps\n\n1. Hire two engineers\n2. Move the billing service\n"
        "   - a) Copy the data first\n3. Retire the old interface\n\n<!-- slide 2 -->\n# What shipped"
    )


@pytest.fixture
def mixed(tmp_path):
    """A slide of text, and a picture of one, which is also pictures.pdf."""
    picture = pages_of(write_deck(tmp_path / "steps.pdf", STEPS))[0].scan(1280 * 720).pixels
    Image.fromarray(picture).save(tmp_path / "pictures.pdf")
    deck = pypdfium2.PdfDocument(write_deck(tmp_path / "first.pdf", shipped()))
    deck.import_pages(pypdfium2.PdfDocument(tmp_path / "pictures.pdf"))
    deck.save(tmp_path / "mixed.pdf")
    return tmp_path / "mixed.pdf"


def test_slides_that_are_pictures_are_named(cli, mixed):
    arguments = "--model", "slides", "--to", "outline", "--out", "out"
    status, _, errors = cli("segment", "pictures.pdf", *arguments)
    assert status == 1 and "no text layer" in errors and not Path("out").exists()
    assert cli("segment", "mixed.pdf", *arguments)[2].startswith(
        "no text for page 2 of mixed.pdf; docsynth-ocr"
    )
    with pytest.raises(DocsynthError, match="lang='eng'"):
        read_deck("pictures.pdf")
    with pytest.warns(UserWarning, match=r"slides \[2\] of .* only in pictures"):
        assert read_deck(mixed)[0].items == SHIPPED


@pytest.mark.slow
def test_ocr_reads_only_what_the_text_layer_lacks(mixed, tmp_path):
    try:
        find_languages("eng")
    except DocsynthError as error:
        pytest.skip(str(error))
    first, second = read_deck(mixed, "eng")
    assert first == Slide(1, "What shipped in März", SHIPPED), "English Tesseract has no ä"
    assert (second.title, [item.level for item in second.bullets]) == ("Next steps", [0, 0, 1, 0])
    out = tmp_path / "out"
    assert [read_files(mixed, out, "eng", "slides", to="outline").earlier for _ in range(2)] == [0, 2]
    assert (out / "mixed.md").read_text("utf-8") == markdown([first, second])
    assert read_files(mixed, out, "eng", "slides", to="outline", text_layer=False).earlier == 0
    assert "März" not in (out / "mixed.md").read_text("utf-8")


def test_a_deck_and_an_image_cannot_share_an_outline(cli):
    write_deck("a.pdf", STEPS)
    Image.new("L", (60, 40)).save("a.png")
    assert (
        "both be written as a.md;"
        in cli("segment", ".", "--model", "slides", "--to", "outline", "--out", "o")[2]
    )


def test_a_slides_text_stays_text_in_markdown():
    texts = ["<b>&amp; *a* _b_ snake_case [c](d)", "# one", "1. two", "- three", "-1.5 & 2.5"]
    assert markdown([Slide(1, "1. `A`", [Item(text) for text in texts])]).split("\n\n") == [
        "<!-- slide 1 -->\n# 1. \\`A\\`",
        r"\<b>\&amp; \*a\* \_b\_ snake_case \[c](d)",
        r"\# one",
        r"1\. two",
        r"\- three",
        "-1.5 & 2.5\n",
    ]


def test_columns_paragraphs_and_scripts_without_spaces():
    def line(label, text, left, row, marked=False):
        marker = corners(Box.at(left - 15, 30 * row + 5, 8, 8)) if marked else []
        return Line(label, text, corners(Box.at(left, 30 * row, 200, 20)), marker=marker)

    lines = [
        line("bullet", "日本", 20, 2, True),
        line("bullet", "語", 20, 3),
        line("text", "a paragraph of the", 25, 5),
        line("text", "item", 25, 6),
        line("bullet", "next column", 400, 2, True),
    ]
    [slide] = outline_of([Page(700, 300, [Region("bullet", [], lines)])])
    assert slide.items == [
        Item("日本語", 0, "-"),
        Item("a paragraph of the item", 1),
        Item("next column", 0, "-"),
    ]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.pptx", "export it as PDF"), ("a.pdf", "is damaged, or is no PDF")]
)
def test_a_file_that_is_no_pdf_gets_its_cause(name, cause, tmp_path):
    (tmp_path / name).write_bytes(b"PK\x03\x04")
    with pytest.raises(DocsynthError, match=cause):
        read_deck(tmp_path / name)


def test_the_pictures_that_a_model_finds_stay_beside_the_text_layer(tmp_path):
    scan = pages_of(write_deck(tmp_path / "a.pdf", STEPS))[0].scan(1e6, words=True)
    picture = Region("picture", corners(Box(2500, 1400, 3500, 2000)))
    page = with_text_layer(Page(*scan.size, [picture]), scan)
    assert picture in page.regions and page.lines[0].text == "Next steps"


def test_a_scrap_that_is_found_between_two_words_is_no_unread_line(tmp_path):
    scan = pages_of(write_deck(tmp_path / "a.pdf", STEPS))[0].scan(1e6, words=True)
    read = with_text_layer(Page(*scan.size), scan).lines
    first, second = (Box.around(word.polygon) for word in read[0].words)
    scrap = Line(
        "text", "", corners(Box(first.right + 5, first.bottom - 40, second.left - 5, first.bottom - 20))
    )
    assert (
        with_text_layer(Page(*scan.size, [Region("paragraph", scrap.polygon, [scrap])]), scan).lines == read
    )


def test_each_unreadable_pdf_is_given_its_own_cause(tmp_path):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /Root".encode()
    locked = write_deck(tmp_path / "locked.pdf", STEPS)
    locked.write_bytes(locked.read_bytes().replace(b"/Root", lock))
    (tmp_path / "text.pdf").write_text("hello")
    pypdfium2.PdfDocument.new().save(tmp_path / "empty.pdf")
    causes = {"locked": "needs a password", "empty": "has no pages", "text": "no PDF", "gone": "No such file"}
    for name, cause in causes.items():
        with pytest.raises(DocsynthError, match=cause):
            pages_of(tmp_path / f"{name}.pdf")
