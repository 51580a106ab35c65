"""`docsynth-ocr` as users run it."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import html
from PIL import Image
from support.tiny_scans import TEXT, write_scan
from support.tiny_scans import page as tiny_page

from docsynth import Page, Region
from docsynth.errors import DocsynthError
from docsynth.formats import WRITERS, Options, read_labelled
from docsynth.formats.text import text_of
from docsynth_models import Segmenter
from docsynth_models.cli.segment import segment
from docsynth_models.ocr import languages
from docsynth_models.ocr.languages import find_languages

READ = ("scans", "--lang", "eng", "--out", "out", "--workers", 2)


@pytest.fixture
def scan(english, printed, tmp_path):
    """Writes a small page to scans/a.png, and gives its text."""
    sample = printed({"margins.bottom": 35, "margins.top": 30})
    (tmp_path / "scans").mkdir()
    Image.fromarray(sample.image).save(tmp_path / "scans/a.png")
    return text_of(sample.page)


@pytest.mark.slow
def test_images_folders_and_pdfs_are_read_past_a_damaged_file(ocr_command, scan, word_f1):
    Path("scans/Band 1").mkdir()
    with Image.open("scans/a.png") as image:
        blank = Image.new("RGB", image.size, "white")
        image.save("scans/Band 1/bü.pdf", save_all=True, append_images=[blank], resolution=200)
    Path("scans/c.jpg").write_text("not a picture")
    status, output, errors = ocr_command(*READ)
    assert (status, output) == (1, "3 pages are in out; 1 could not be read\n")
    assert errors == f"skipped: {Path('scans/c.jpg')} is not a readable image\n"
    for name in "a.txt", "Band 1/bü-0001.txt":
        assert word_f1(scan, Path("out", name).read_text("utf-8")) > 0.85
    assert Path("out/Band 1/bü-0002.txt").read_text() == ""


@pytest.mark.slow
@pytest.mark.parametrize("to", ["page", "alto", "json"])
def test_words_come_with_boxes_and_confidences(ocr_command, scan, word_f1, to):
    assert ocr_command(*READ, "--to", to)[:2] == (0, "1 page is in out\n")
    [page] = read_labelled("out")
    words = [word for line in page.labels.lines for word in line.words]
    assert word_f1(scan, " ".join(word.text for word in words)) > 0.85
    assert all(len(word.polygon) > 2 and 0 <= word.score < 1 for word in words)


@pytest.mark.slow
def test_hocr_is_read_by_an_html_parser(ocr_command, scan, word_f1):
    ocr_command(*READ, "--to", "hocr")
    words = html.parse("out/a.hocr").getroot().find_class("ocrx_word")
    assert word_f1(scan, " ".join(word.text for word in words)) > 0.85
    assert all("bbox" in word.get("title") and "x_wconf" in word.get("title") for word in words)


@pytest.mark.slow
def test_a_page_is_read_again_only_if_its_result_is_gone_or_stale(ocr_command, scan):
    fresh, kept = "1 page is in out\n", "1 page is in out; 1 done before\n"
    assert [ocr_command(*READ)[1] for _ in range(2)] == [fresh, kept]
    assert ocr_command(*READ, "--binarise")[1] == fresh
    assert ocr_command(*READ)[1] == fresh
    Path("out/a.txt").unlink()
    assert ocr_command(*READ)[1] == fresh
    Image.new("L", (60, 80), 255).save("scans/a.png")
    assert ocr_command(*READ)[1] == fresh
    assert Path("out/a.txt").read_text() == ""


@pytest.mark.slow
def test_a_corrected_result_counts_as_done_and_is_never_replaced(ocr_command, scan):
    ocr_command(*READ)
    Path("out/a.txt").write_text("corrected")
    shutil.copy("scans/a.png", "scans/b.png")
    assert ocr_command(*READ)[:2] == (0, "2 pages are in out; 1 done before\n")
    status, _, errors = ocr_command(*READ, "--binarise")
    assert status == 1 and "a.txt exists and is not an unchanged result" in errors
    assert Path("out/a.txt").read_text() == "corrected"


@pytest.mark.slow
def test_lines_without_text_do_not_count_as_done(ocr_command, scan):
    segment.main(["scans", "--model", "historical", "--to", "page", "--out", "out"], standalone_mode=False)
    assert ocr_command(*READ, "--to", "page")[1].endswith("1 page is in out\n")
    assert "<Word" in Path("out/a.xml").read_text("utf-8")


def correct(to="page", folder="scans"):
    """Writes scans/a.png with a label file that has two of its lines, the lower one first."""
    write_scan("scans/a.png")
    lines = [replace(line, text="") for line in tiny_page().lines]
    regions = [
        Region(label, lines[row].polygon, [lines[row]], id=name)
        for label, row, name in [("heading", 3, "mine"), ("footnote", 0, "note")]
    ]
    WRITERS[to].write([("a.png", replace(tiny_page(), regions=regions))], Path(folder), Options())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("to", "folder", "given"),
    [
        ("page", "scans", "scans"),
        ("alto", "scans", "scans/a.xml"),
        ("page", "scans/page", "scans"),
        ("page", "scans/page", "scans/page"),
    ],
)
def test_corrected_lines_are_read_as_they_are(ocr_command, english, monkeypatch, to, folder, given):
    monkeypatch.setattr(Segmenter, "segment", None)
    correct(to, folder)
    status, _, errors = ocr_command(given, *READ[1:], "--to", "json")
    assert (status, errors) == (0, "pages read along the lines of their PAGE or ALTO files: 1\n")
    regions = Page.from_json(Path("out/a.json").read_bytes()).regions
    read = [(region.id, region.label, [line.text for line in region.lines]) for region in regions]
    assert read == [("mine", "heading", [TEXT]), ("note", "footnote", [TEXT])]


@pytest.mark.slow
def test_a_page_is_read_again_when_its_lines_are_corrected(ocr_command, english):
    write_scan("scans/a.png", labelled=True)
    assert [ocr_command(*READ)[1].count("done before") for _ in range(2)] == [0, 1]
    correct()
    ocr_command(*READ)
    assert Path("out/a.txt").read_text() == f"{TEXT}\n\n[{TEXT}]\n"
    Path("scans/a.png").unlink()
    status, _, errors = ocr_command(*READ)
    assert status == 1 and "cannot find the image 'a.png'" in errors


@pytest.mark.slow
def test_a_folder_is_one_book_that_grows_and_is_never_replaced_by_another(ocr_command, english):
    for count in 1, 2:
        write_scan(f"scans/{count}.png", count, labelled=True)
        assert ocr_command(*READ, "--to", "book")[0] == 0
        assert Path("out/book.txt").read_text().count("words") == count * len(tiny_page().lines)
    write_scan("other/3.png", labelled=True)
    status, _, errors = ocr_command("other", *READ[1:], "--to", "book")
    assert status == 1 and "book.txt is the result of another input" in errors


@pytest.mark.parametrize(
    ("lang", "message"),
    [
        ("eng+chi_sim", "no language 'chi_sim' in data: apt install tesseract-ocr-chi-sim, or brew"),
        ("Fraktur", "apt install tesseract-ocr-script-frak,"),
        ("ENG", "did you mean 'eng'?"),
        ("eng+", "is no language"),
        ("osd", "is no language"),
        ("eng+bad", "bad.traineddata is damaged"),
        ("bad", "bad.traineddata is damaged"),
    ],
)
def test_a_wrong_language_gets_one_line(ocr_command, scan, english, monkeypatch, lang, message):
    Path("data").mkdir()
    shutil.copy(english.files[0], "data")
    Path("data/bad.traineddata").write_text("<html>a page, saved in place of the file</html>")
    monkeypatch.setenv("TESSDATA_PREFIX", "data")
    status, _, errors = ocr_command("scans", "--lang", lang, "--out", "out")
    assert status == 1 and message in errors and errors.count("\n") == 1
    assert not Path("out").exists()


def test_a_missing_binding_is_named(ocr_command, scan, monkeypatch):
    monkeypatch.setattr("docsynth_models.ocr.engine.find_spec", lambda name: None)
    assert (
        ocr_command(*READ)[2] == "docsynth-ocr: OCR needs tesserocr: in the clone, run pip install '.[ocr]'\n"
    )


@pytest.fixture
def prefix(tmp_path, monkeypatch):
    """An empty folder as the only place where programs are installed."""
    monkeypatch.delenv("TESSDATA_PREFIX", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(languages, "_PREFIXES", [tmp_path])
    return tmp_path


@pytest.mark.parametrize("asked", ["Fraktur", "script/Fraktur"])
@pytest.mark.parametrize(
    ("folder", "name", "variable"),
    [
        ("share/tesseract-ocr/5/tessdata", "Fraktur", ""),
        ("share/tessdata", "script/Fraktur", ""),
        ("own/best", "script/Fraktur", "own/best"),
        ("own/tessdata", "Fraktur", "own"),
    ],
)
def test_languages_are_found_where_installers_put_them(prefix, monkeypatch, asked, folder, name, variable):
    file = prefix / folder / f"{name}.traineddata"
    file.parent.mkdir(parents=True)
    file.touch()
    if variable:
        monkeypatch.setenv("TESSDATA_PREFIX", str(prefix / variable))
    found = find_languages(asked)
    assert (found.folder, found.files) == (prefix / folder, [file])


def test_a_missing_tesseract_is_named(prefix, monkeypatch):
    with pytest.raises(DocsynthError, match="apt install tesseract-ocr tesseract-ocr-script-frak, or brew"):
        find_languages("Fraktur")
    monkeypatch.setenv("TESSDATA_PREFIX", str(prefix))
    with pytest.raises(DocsynthError, match=r"TESSDATA_PREFIX is .* correct or unset it"):
        find_languages("Fraktur")
