"""Generated pages, read by the bundled segmenters and Tesseract."""

from dataclasses import replace
from difflib import SequenceMatcher

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image

from docsynth.effects import EFFECTS
from docsynth.errors import DocsynthError
from docsynth.formats.shapes import resized
from docsynth.formats.text import text_of
from docsynth.generator import Generator
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page import Line, Page, Region
from docsynth_models.ocr import Reader
from docsynth_models.order import order_page
from docsynth_models.text.markers import find_marker

TOUCHING = {
    "type.line_distance": 0.88,
    "effects.skew.chance": 1,
    "effects.skew.angle": 3,
    "effects.waves.chance": 1,
}


def faded(image, depth, border=130):
    pale = (220 - depth + image * (depth / 255)).astype(np.uint8)
    return np.pad(pale, ((border, border), (border, border), (0, 0)), constant_values=8)


def words(page):
    return [word for line in page.lines for word in line.words]


def share_in_place(truth, page):
    """Of the true words, those that are read, with an outline that mostly coincides."""

    def fits(true, read):
        a, b = shapely.Polygon(true.polygon), shapely.Polygon(read.polygon).buffer(0)
        return (a & b).area > 0.5 * (a | b).area

    read = words(page)
    return np.mean([any(fits(w, own) for own in read if own.text == w.text) for w in words(truth)])


@pytest.mark.slow
@pytest.mark.parametrize("depth", [30, 70])
def test_faint_text_inside_a_wide_black_border_is_read(reader, printed, word_f1, depth):
    sample = printed()
    image = faded(sample.image, depth)
    threshold, _ = cv2.threshold(image[..., 0].copy(), 0, 255, cv2.THRESH_OTSU)
    assert threshold < 220 - depth, "one threshold for the page would not erase this text"
    assert word_f1(text_of(sample.page), text_of(reader.read(image))) > 0.85


def test_a_line_states_the_script_and_direction_of_what_was_read(reader, printed):
    lines = [line for line in reader.read(printed().image).lines if any(map(str.isalpha, line.text))]
    assert {(line.language, line.direction) for line in lines} == {("und-Latn", "ltr")}


@pytest.mark.slow
def test_the_letters_that_are_read_correct_the_order_of_the_columns(reader, printed, monkeypatch):
    sample = printed({"columns": 2})
    true = sample.page
    mistaken = order_page(
        true.with_regions(
            replace(region, lines=[replace(line, text="", direction="rtl") for line in region.lines[:2]])
            for region in true.regions
        )
    )
    monkeypatch.setattr(reader.segmenter, "segment", lambda scan: mistaken)
    assert mistaken.lines[0].baseline[0][0] > true.width / 2
    assert reader.read(sample.image).lines[0].baseline[0][0] < true.width / 2


def test_show_through_on_a_blank_page_is_not_read(reader, printed):
    assert len(text_of(reader.read(faded(printed().image[:, ::-1], 20)))) < 20


@pytest.mark.slow
@pytest.mark.parametrize(("border", "index"), [("flowers", 0), ("scrolls", 1), ("flowers", 2)])
def test_an_ornamental_frame_yields_no_characters(reader, printed, word_f1, border, index):
    sample = printed({"frame": True, "border": border}, index)
    [frame] = [region for region in sample.page.regions if region.label == "frame"]
    inside = shapely.Polygon(frame.holes[0])
    page = reader.read(sample.image)
    assert [w.text for w in words(page) if not inside.contains(shapely.MultiPoint(w.polygon).centroid)] == []
    assert word_f1(text_of(sample.page), text_of(page)) > 0.85


@pytest.mark.slow
@pytest.mark.parametrize("index", [0, 1])
def test_skewed_lines_that_touch_come_out_whole_and_in_order(reader, printed, index):
    sample = printed(TOUCHING, index)
    outlines = [shapely.Polygon(line.polygon) for line in sample.page.lines]
    assert shapely.intersects(outlines[:-1], outlines[1:]).mean() > 0.5
    read = [line.text for line in reader.read(sample.image).lines if line.text]
    for true, text in zip(sample.page.lines, read, strict=True):
        assert SequenceMatcher(None, true.text, text).ratio() >= 0.75


@pytest.mark.slow
@pytest.mark.parametrize("binarise", [False, True])
def test_words_lie_where_they_are_on_the_scan(english, printed, binarise):
    sample = printed(TOUCHING | {"type.line_distance": 1.2})
    page = Reader("eng", binarise=binarise, threads=2).read(sample.image, sample.page)
    assert share_in_place(sample.page, page) > 0.8
    scores = [word.score for word in words(page)]
    assert 0 <= min(scores) < max(scores) <= 1 and np.median(scores) > 0.8


@pytest.mark.slow
def test_a_scan_that_is_reduced_keeps_its_own_coordinates(reader, printed, tmp_path, monkeypatch):
    monkeypatch.setattr("docsynth_models.ocr.reader._AREA", 600_000)
    sample = printed(size=1800)
    Image.fromarray(sample.image).save(tmp_path / "large.png")
    page = reader.read(tmp_path / "large.png")
    assert (page.width, page.height) == (sample.page.width, sample.page.height)
    assert share_in_place(sample.page, page) > 0.8


def test_lines_that_run_up_the_page_and_light_ones_on_dark_are_read(reader, printed, word_f1):
    sample = printed()

    def turned(points):
        return [[y, sample.page.width - x] for x, y in points]

    lines = [
        replace(x, polygon=turned(x.polygon), baseline=turned(x.baseline)) for x in sample.page.lines[:5]
    ]
    given = Page(sample.page.height, sample.page.width, [Region("paragraph", [], lines)])
    page = reader.read(255 - np.rot90(sample.image), given)
    assert word_f1(text_of(given), text_of(page)) > 0.85


@pytest.mark.slow
@pytest.mark.parametrize(("degrees", "negative"), [(0, False), (102, True)])
def test_an_initial_is_read_and_begins_its_word(reader, printed, degrees, negative):
    sample = printed({"genre": "chapter", "initial": "plain", "headpiece": False})
    [initial, *_] = (region for region in sample.page.regions if region.label == "initial")
    paragraph = sample.page.regions[sample.page.regions.index(initial) + 1]
    given = sample.page.with_regions(
        [replace(initial, lines=[]), replace(paragraph, lines=paragraph.lines[:3])]
    )
    turn = cv2.getRotationMatrix2D((450, 450), degrees, 1) + np.array([[0, 0, 100], [0, 0, 100]])
    image = cv2.warpAffine(sample.image, turn, (1100, 1100), borderMode=cv2.BORDER_REPLICATE)
    given = given.moved(lambda points: [(turn @ (x, y, 1)).tolist() for x, y in points], (1100, 1100), 1)
    read = text_of(reader.read(255 - image if negative else image, given))
    assert read.split()[0] == initial.lines[0].text + paragraph.lines[0].words[0].text


@pytest.mark.slow
def test_a_fax_is_read_in_its_own_pixels(reader, printed, tmp_path):
    sample = printed({"margins.bottom": 35, "margins.top": 30}, size=1200)
    size = sample.page.width, sample.page.height * 98 // 204
    Image.fromarray(sample.image).resize(size).save(tmp_path / "fax.tif", dpi=(204, 98))
    page = reader.read(tmp_path / "fax.tif")
    assert (page.width, page.height) == size
    assert share_in_place(resized(sample.page, *size), page) > 0.8


def test_a_line_without_sure_text_keeps_its_outline_only(english, printed):
    sample = printed()
    given = resized(sample.page, 720, 900)
    page = Reader("eng", min_confidence=1, threads=1).read(sample.image, given)
    assert [line.polygon for line in page.lines] == [line.polygon for line in given.lines]
    assert not text_of(page) and not words(page)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (400, 300, 3)])
def test_bare_paper_has_no_text(reader, shape):
    assert text_of(reader.read(np.full(shape, 230, np.uint8))) == ""


def test_a_document_is_read_page_by_page(reader, tmp_path):
    blank = Image.new("L", (60, 80), 255)
    blank.save(tmp_path / "two.tif", save_all=True, append_images=[blank])
    with pytest.raises(DocsynthError, match="has 2 pages; read_pages"):
        reader.read(tmp_path / "two.tif")
    assert [page.number for page in reader.read_pages(tmp_path / "two.tif")] == [1, 2]


def test_only_the_first_line_of_an_item_has_a_marker():
    slides, right = Generator("slides", seed=3, size=1024), []
    for sample in map(slides.__getitem__, range(30)):
        grey = cv2.cvtColor(sample.image, cv2.COLOR_RGB2GRAY)
        bullets = [line for line in sample.page.lines if line.label == "bullet"]
        right += [bool(find_marker(grey, line.polygon)) == bool(line.marker) for line in bullets]
    assert len(right) > 40 and np.mean(right) > 0.93


@pytest.mark.slow
def test_slides_become_outlines(english, word_f1):
    clean = {f"effects.{name}.chance": 0 for name in EFFECTS}
    slides = Generator("slides", size=1024, settings=clean)
    listed = [s for s in map(slides.__getitem__, range(30)) if text_of(s.page).count("\n- ") > 2][:6]
    reader = Reader("eng", "slides", threads=1)
    true, read = [text_of(s.page) for s in listed], [text_of(reader.read(s.image)) for s in listed]
    for sign in "#-":
        rows = [
            [r for t in texts for r in t.splitlines() if r.lstrip()[:1] == sign] for texts in (true, read)
        ]
        assert word_f1(*map(" ".join, rows)) > 0.6


def test_a_washed_out_slide_is_read(english):
    slide = np.full((480, 768, 3), 235, np.uint8)
    for row, words in enumerate(["Annual report", "Sales have risen", "Costs have fallen"]):
        cv2.putText(
            slide, words, (60, 90 + 110 * row), cv2.FONT_HERSHEY_DUPLEX, 1.5, (160,) * 3, 2, cv2.LINE_AA
        )
    assert "Sales have risen" in text_of(Reader("eng", "slides", threads=1).read(slide))


def test_text_has_blocks_titles_and_nested_items():
    def line(label, text, left, row, marked=False):
        marker = corners(Box.at(left - 15, 30 * row + 5, 8, 8)) if marked else []
        return Line(label, text, corners(Box.at(left, 30 * row, 200, 20)), marker=marker)

    blocks = [
        [line("title", "Two", 0, 0), line("title", "rows", 0, 1)],
        [line("bullet", "one", 20, 2, True), line("bullet", "wrapped", 20, 3)],
        [line("bullet", "inner", 50, 4, True), line("bullet", "two", 22, 5, True)],
        [line("bullet", "next column", 400, 2, True)],
        [line("text", "", 0, 6)],
        [line("text", "Stra-", 0, 7), line("text", "ße <&>", 0, 8)],
    ]
    page = Page(700, 300, [Region(lines[0].label, [], lines) for lines in blocks])
    assert text_of(page) == "# Two rows\n\n- one wrapped\n  - inner\n- two\n- next column\n\nStra-\nße <&>\n"
