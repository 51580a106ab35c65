"""Each page is found once, whatever links, copies and names lie about."""

import shutil
from pathlib import Path

import pytest
from support.tiny_scans import write_book, write_scan

import docsynth
from docsynth.inputs.finding import find_pages
from docsynth.io.omissions import Omissions
from docsynth_models import segment_files


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(*inputs):
    return [page.name for page in find_pages(inputs, Omissions())]


def link(path, target):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).symlink_to(Path(target).absolute())


def test_two_links_to_one_image_are_two_pages_and_one_file_named_twice_is_one():
    write_scan("b/3.jpg")
    link("a/1.jpg", write_scan("elsewhere.jpg"))
    link("a/2.jpg", "elsewhere.jpg")
    assert names("a", "b", "b/../b/3.jpg") == ["1", "2", "3"]


def test_links_that_overlap_or_loop_give_every_folder_once():
    write_scan("store/one/1.jpg")
    write_scan("store/two/2.jpg")
    link("scans/a", "store/one")
    link("scans/b", "store")
    link("store/two/up", "store")
    link("scans/self", "scans")
    assert names("scans") == ["a/1", "b/two/2"]


def test_a_copy_is_a_page_once_its_original_is_gone(small_model):
    Path("in").mkdir()
    write_book("in/book.tif", 2)
    segment_files("in", "in/pages", small_model, to="page")
    assert names("in") == ["book-0001", "book-0002"]
    shutil.move("in/book.tif", ".")
    assert names("in") == ["pages/book-0001", "pages/book-0002"]


def test_the_copies_of_linked_scans_are_no_input_to_the_next_run(small_model):
    write_scan("store/a.jpg")
    link("in/volume", "store")
    assert [segment_files("in", "in/out", small_model, to="page").pages for _ in range(2)] == [1, 1]


def test_only_a_generated_page_has_masks():
    docsynth.generate(docsynth.Generator(size=64), "data", 1, storage="folder", workers=1)
    write_scan("scans/000000001.recto.png")
    Path("scans/000000001.json").write_bytes(docsynth.Page(1, 1).to_json())
    assert names("data/train", "scans") == ["000000000", "000000001.recto"]


def test_a_dataset_that_is_named_twice_is_read_once(slide_dataset):
    assert names(slide_dataset, slide_dataset) == names(slide_dataset)


def test_a_name_may_begin_with_a_tilde():
    write_scan("~scan.jpg")
    assert names(".") == names("~scan.jpg") == ["~scan"]
