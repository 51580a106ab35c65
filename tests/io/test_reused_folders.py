"""A folder of results that meets other options, other commands and changed inputs."""

import hashlib
import shutil
from pathlib import Path

import pytest
from support.tiny_scans import write_book, write_scan

from docsynth import DocsynthError, extract_backgrounds
from docsynth.files import sha256
from docsynth_models import segment_files
from docsynth_models.ocr import read_files

ASIDE = Path("out/.docsynth-replaced")


@pytest.fixture
def segment(small_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scan("scans/a.jpg", seed=1)
    return lambda inputs="scans", out="out", **options: segment_files(inputs, out, small_model, **options)


def correct(path):
    Path(path).write_bytes(Path(path).read_bytes() + b"\n")
    return Path(path).read_bytes()


def test_another_format_under_the_same_name_is_written(segment):
    segment(to="page")
    assert segment(to="alto").earlier == 0
    assert b"<alto" in Path("out/a.xml").read_bytes()


def test_blank_paper_does_not_replace_the_copy_of_a_scan(segment):
    segment(to="page")
    with pytest.raises(DocsynthError, match="background would replace the copy of the scan"):
        extract_backgrounds("scans", "out", workers=1)


@pytest.mark.slow
def test_text_replaces_a_segmentation_but_is_not_replaced_by_one(segment, small_model, english):
    segment(to="page")
    read_files("scans", "out", "eng", small_model, to="page")
    with pytest.raises(DocsynthError, match="segmentation would replace the transcription"):
        segment(to="page")
    assert b"plain words" in Path("out/a.xml").read_bytes()


def test_the_results_of_an_inbox_that_is_filled_again_are_set_aside(segment):
    segment(to="page")
    first = {name: sha256(Path("out", name)) for name in ("a.xml", "a.jpg")}
    write_scan("scans/a.jpg", seed=2)
    assert (
        segment(to="page").counts[f"files of pages that are gone or have changed, moved to {ASIDE.name}"] == 2
    )
    assert {name: sha256(ASIDE / name) for name in first} == first


def test_a_result_whose_ledger_names_no_input_is_set_aside(segment):
    Path("out").mkdir()
    Path("out/a.json").write_text("of another volume")
    row = hashlib.sha256(f"{sha256(Path('out/a.json'))} a.json".encode()).hexdigest()
    Path("out/.docsynth-written").write_text(f"# format 2\n{row}\n")
    assert sum(segment().counts.values()) == 1
    assert (ASIDE / "a.json").read_text() == "of another volume"


def test_a_corrected_page_that_is_gone_keeps_its_image(segment):
    write_book("book.tif", 4)
    segment("book.tif", to="page")
    correct("out/book-0004.xml")
    write_book("book.tif", 2)
    segment("book.tif", to="page")
    assert sorted(path.name for path in Path("out").glob("*-000[34].*")) == ["book-0004.jpg", "book-0004.xml"]


def test_the_image_and_overlay_of_an_earlier_scan_do_not_stay_beside_a_new_result(segment):
    segment(to="page", overlays=True)
    write_scan("scans/a.jpg", seed=2)
    segment(to="page", images=False)
    assert [path.name for path in Path("out").glob("a.*")] == ["a.xml"]
    segment(to="page")
    assert sha256(Path("out/a.jpg")) == sha256(Path("scans/a.jpg"))


def test_a_corrected_result_can_get_its_image_and_overlay_later(segment):
    segment(to="page", images=False)
    corrected = correct("out/a.xml")
    segment(to="page", overlays=True)
    assert sorted(path.name for path in Path("out").glob("a.*")) == ["a.jpg", "a.overlay.jpg", "a.xml"]
    assert Path("out/a.xml").read_bytes() == corrected


def test_a_moved_input_is_done_and_is_known_at_its_new_place(segment):
    segment()
    assert segment(Path("scans").absolute()).earlier == 1
    shutil.move("scans", "moved")
    assert segment("moved").earlier == 1
    write_scan("moved/a.jpg", seed=2)
    assert (segment("moved").pages, (ASIDE / "a.json").exists()) == (1, True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_run_into_a_subfolder_counts_for_the_whole_and_the_reverse(segment, order):
    write_scan("all/one/a.jpg")
    first, second = [("all/one", "out/one"), ("all", "out")][::order]
    segment(*first)
    assert segment(*second).earlier == 1
