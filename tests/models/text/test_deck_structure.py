"""Tables, code and figures of PDF decks. A stand-in for the model finds what each test tells it to."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.tiny_decks import item, text, write_deck

from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats.outline import UNREAD, Item, markdown, outline_of
from docsynth.formats.shapes import resized
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.documents import pages_of
from docsynth_models import Segmenter, read_deck, segment_files
from docsynth_models.decode.grid import with_grid
from docsynth_models.inference.pose import Pose
from docsynth_models.inference.segmenter import Pass
from docsynth_models.ocr import Reader
from docsynth_models.order import order_page
from docsynth_models.text.pdf_text import with_text_layer

TITLE = text(60, 85, "Results", 42)
STRIPES = "".join(f"{x} {y} 5 5 re f " for x in range(0, 300, 10) for y in range(0, 40, 10))
LISTING = """\
def area(shape):
    if shape.kind == "disc":
        return 3.14 * shape.r ** 2   # roughly

    ...
    return sum(
                        side.length for side in shape
    )"""


def found(label, *box):
    return Region(label, corners(Box(*box)))


def found_line(label, *box):
    return Region(label, corners(Box(*box)), [Line(label, "", corners(Box(*box)))])


def lettering(x, y):
    """Shapes that a model may take for a line of 300 by 35 points."""
    return f"q 1 0 0 1 {x} {540 - y} cm {STRIPES}Q\n"


def typed(x, y, words):
    return text(x, y, words, 20).replace("/F ", "/M ")


@pytest.fixture
def read(tmp_path):
    """The slide of this content, on which a model has found a title and these regions."""

    def read(content, *regions):
        scan = pages_of(write_deck(tmp_path / "a.pdf", TITLE + content))[0].scan(1e6, words=True)
        page = resized(Page(960, 540, [found_line("title", 60, 52, 205, 88), *regions]), *scan.size)
        return outline_of([order_page(with_text_layer(page, scan))])[0]

    return read


def test_a_table_drawn_column_by_column_is_read_row_by_row(read):
    rows = [["Fruit", "Crates", "Note"], ["Late apples", "12", "a | b"], ["Pears", "", "- none"]]
    cells = (text(100 + 220 * c, 200 + 50 * r, rows[r][c]) for c in range(3) for r in range(3))
    [table] = read("".join(cells), found("table", 90, 170, 800, 320)).items
    assert table.rows == rows


def test_a_line_that_a_listing_takes_from_a_table_leaves_its_cell(read):
    pictured = found_line("text", 300, 300, 500, 322).lines + found_line("text", 300, 340, 500, 362).lines
    table = with_grid(replace(found("table", 290, 290, 510, 370), lines=pictured))
    rows = ["longest = measure(every, shape, upon, this, page)", *["total += shape"] * 8]
    content = "".join(typed(60, 150 + 28 * number, row) for number, row in enumerate(rows))
    assert read(content, table, found("code", 50, 130, 280, 200)).items[0].kind == "code"


@pytest.mark.parametrize(
    "regions", [[found("code", 90, 130, 800, 370)], [found("code", 200, 160, 500, 215)], []]
)
def test_code_is_whole_however_much_of_it_the_model_finds(read, regions):
    # Word by word from the end, as no space is drawn and a highlighter may take any order.
    words = [
        typed(100 + 12 * len(" ".join([*row.split(" ")[:place], ""])), 150 + 26 * number, word)
        for number, row in enumerate(LISTING.splitlines())
        for place, word in enumerate(row.split(" "))
        if word
    ]
    assert read("".join(reversed(words)), *regions).items == [Item(LISTING, kind="code")]


def test_a_link_that_is_drawn_last_stays_in_its_sentence(read):
    content = text(100, 200, "See the") + text(280, 200, ", then ask.") + text(196, 200, "manual")
    assert read(content).items == [Item("See the manual, then ask.")]


def test_a_marker_is_never_doubled(read):
    content = text(100, 200, "•Joined") + text(100, 250, "\N{EN DASH} Dashed") + text(100, 300, "2. Counted")
    lines = [found_line("bullet", 100, top, 240, top + 22) for top in (180, 230, 280)]
    items = read(content, *lines).items
    assert [(each.marker, each.text) for each in items] == [
        ("-", "Joined"),
        ("-", "Dashed"),
        ("2.", "Counted"),
    ]


def test_a_title_is_all_that_is_set_with_it(read):
    slide = read(text(60, 133, "of the year", 42) + text(60, 170, "A subtitle"))
    assert (slide.title, slide.items) == ("Results of the year", [Item("A subtitle")])


def test_the_largest_type_heads_a_slide_on_which_no_title_is_found(tmp_path):
    def title(content):
        scan = pages_of(write_deck(tmp_path / "a.pdf", content))[0].scan(1e6, words=True)
        return outline_of([order_page(with_text_layer(Page(*scan.size), scan))])[0].title

    assert title(text(60, 20, "Part one", 12) + TITLE + text(60, 170, "A sentence")) == "Results"
    assert title(text(60, 85, "A sentence") + text(60, 300, "Large words", 42)) == ""


def test_an_ellipsis_before_a_found_item_is_text(read):
    slide = read(text(100, 200, "... and so on"), found_line("bullet", 128, 180, 245, 202))
    assert [each.text for each in slide.items] == ["... and so on"]


@pytest.mark.parametrize(
    "cover",
    [
        "q 1 g 90 330 320 50 re f Q " + lettering(100, 208),
        "q 1 g 90 330 320 50 re f Q " + text(100, 200, "Something different"),
    ],
    ids=["artwork", "other text"],
)
def test_covered_text_is_left_out_whatever_covers_it(read, cover):
    written = markdown([read(text(100, 200, "Secret salary") + cover + text(100, 300, "Open"))])
    assert "Secret" not in written and "salary" not in written and "Open" in written
    assert ("Something different" in written) == ("Tj" in cover)


def test_clear_text_over_its_own_picture_is_read(read):
    assert read(lettering(100, 205) + text(100, 200, "Glowing", style="/Clear gs")).items == [Item("Glowing")]


def test_what_the_text_layer_lacks_is_marked_in_its_place(read):
    content = item(100, 200, "•", "Partly") + lettering(190, 208) + text(68, 290, "•") + lettering(100, 298)
    slide = read(content, found_line("bullet", 100, 175, 490, 208), found_line("bullet", 100, 263, 400, 298))
    assert slide.items == [Item(f"Partly {UNREAD}", 0, "-"), Item(UNREAD, 0, "-")] and slide.unread == 2


def test_text_that_is_taken_for_code_keeps_its_spaces(read):
    content = text(150, 200, "Upper Orchard") + text(100, 230, "Lower Orchard by the River")
    [code] = read(content, found("code", 90, 170, 500, 240)).items
    assert code.text.split() == ["Upper", "Orchard", "Lower", "Orchard", "by", "the", "River"]


def framed(x, y, title):
    return (
        f"{x} {540 - y - 180} 320 180 re S " + text(x + 20, y + 40, title) + text(x + 20, y + 90, "Point", 14)
    )


@pytest.mark.parametrize(
    ("box", "content", "slides"),
    [
        ("0 -302 595 540", framed(130, 400, "Two") + framed(130, 80, "One"), ["One Point", "Two Point"]),
        ("0 -55 842 540", framed(450, 80, "Two") + framed(60, 80, "One"), ["One Point", "Two Point"]),
        ("0 -55 842 540", TITLE + framed(60, 200, "A") + framed(450, 200, "B"), ["Results A B Point Point"]),
    ],
    ids=["tall handout", "wide handout", "one slide with panels"],
)
def test_frames_on_paper_are_slides_to_any_model(box, content, slides, tmp_path):
    scan = pages_of(write_deck(tmp_path / "a.pdf", content, page=f"/MediaBox [{box}]"))[0].scan(1e6, True)
    read = outline_of([order_page(with_text_layer(Page(*scan.size), scan))])
    assert [" ".join([each.title, *(item.text for item in each.items)]).strip() for each in read] == slides


@pytest.fixture
def charts(monkeypatch):
    """The regions that the model finds on every slide."""
    regions = [found("chart", 100, 200, 400, 400), found("picture", 500, 200, 800, 400)]

    def best_pass(self, scan):
        page = Page(960, 540, regions, scan.source, scan.number)
        return Pass(resized(page, *scan.size), {}, Pose())

    monkeypatch.setattr(Segmenter, "best_pass", best_pass)
    return regions


def write_charts(count, name="my talk.pdf"):
    slides = [f"{text(120, 250, f'Bar {n}')} 1 0 0 rg 100 140 300 100 re f" for n in "abc"[:count]]
    return write_deck(name, *slides)


def figures():
    return sorted(path.name for path in Path("out/my talk-figures").iterdir())


def test_figures_are_files_that_the_outline_links(cli, charts):
    cli("segment", write_charts(1), "--model", "slides", "--to", "outline", "--out", "out")
    written = Path("out/my talk.md").read_text("utf-8")
    assert (
        "![chart: Bar a](my%20talk-figures/0001-1.png)\n\n![picture](my%20talk-figures/0001-2.jpg)" in written
    )
    [slide] = read_deck("my talk.pdf")
    assert markdown([slide]) == written
    assert all(Path("out", each.file).read_bytes() == each.image for each in slide.figures)
    is_red = (np.array(Image.open(io.BytesIO(slide.figures[0].image))) == (255, 0, 0)).all(2)
    assert is_red.mean() == pytest.approx(0.5, abs=0.03) and not is_red[: len(is_red) // 3].any()


def test_figures_follow_the_rules_of_the_folder(cli, charts):
    def run(**options):
        return segment_files(".", "out", "slides", to="outline", workers=1, **options)

    write_charts(2)
    run()
    first = Path("out/my talk-figures/0001-1.png")
    first.unlink()
    Path("out/my talk.md").write_text("corrected")
    assert (run().pages, first.exists(), Path("out/my talk.md").read_text()) == (2, True, "corrected")
    Path("out/my talk.md").unlink()
    write_charts(1)
    run()
    assert figures() == ["0001-1.png", "0001-2.jpg"]
    first.write_bytes(b"retouched")
    write_charts(3)
    with pytest.raises(DocsynthError, match=r"0001-1\.png exists and is not an unchanged result"):
        run()
    first.unlink()
    assert run(images=False).counts["figures named without an image"] == 6
    assert not figures() and r"\[chart: Bar c]" in Path("out/my talk.md").read_text()


@pytest.fixture
def reader():
    try:
        return Reader("eng", "slides", threads=1)
    except DocsynthError as error:
        pytest.skip(str(error))


@pytest.mark.slow
def test_ocr_invents_no_latin_for_a_line_that_the_pdf_has_in_hebrew(reader, charts, tmp_path):
    charts[:] = [found_line("text", 100, 180, 320, 206)]
    scan = pages_of(write_deck(tmp_path / "a.pdf", text(100, 200, "Hire two engineers")))[0].scan(1e6, True)
    hebrew = replace(scan, words=[replace(word, text="שלום") for word in scan.words])
    assert [reader.read(each).lines[0].text for each in (replace(scan, words=[]), hebrew)] == [
        "Hire two engineers", ""
    ]  # fmt: skip


@pytest.mark.slow
def test_ocr_reads_the_numbers_of_items(reader, tmp_path):
    content = item(100, 200, "7.", "Hire two engineers") + item(100, 260, "•", "Move the billing service")
    pixels = pages_of(write_deck(tmp_path / "a.pdf", content))[0].scan(1920 * 1080).pixels
    lines = [found_line("bullet", 100, 180, 320, 206), found_line("bullet", 100, 240, 380, 266)]
    [slide] = outline_of([reader.read(pixels, resized(Page(960, 540, lines), 1920, 1080))])
    assert slide.items == [Item("Hire two engineers", 0, "7."), Item("Move the billing service", 0, "-")]
