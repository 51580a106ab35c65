"""A model's results never take the place of the ground truth that they lie among."""

import shutil
from pathlib import Path

import pytest
from support.tiny_scans import write_labels, write_scan

from docsynth import DocsynthError
from docsynth.formats import read_labelled
from docsynth_models import segment_files


@pytest.fixture
def segment(small_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_scan("real/a.jpg")
    return lambda out, **options: segment_files("real/a.jpg", out, small_model, **options)


def files(purpose):
    return [page.file.as_posix() for page in read_labelled("real", purpose=purpose)]


@pytest.mark.parametrize(("true", "found"), [("alto", "page"), ("page", "alto")])
def test_a_result_is_no_copy_of_the_truth_nor_the_reverse(segment, true, found):
    Path("real", true).mkdir()
    write_labels(f"real/{true}/a.xml", "a.jpg")
    segment(f"real/{found}", to=found, images=False)
    assert files("truth") == [f"real/{true}/a.xml"]
    assert len(files("all")) == 2


def test_a_copied_coco_result_does_not_hide_page_files(segment):
    write_labels("real/a.xml", "a.jpg")
    segment("found", to="coco")
    shutil.copy("found/annotations.json", "real")
    with pytest.raises(DocsynthError, match=r"both label a\.jpg"):
        files("truth")
    Path("real/annotations.json").write_text('{"title": "something else"}')
    assert files("truth") == ["real/a.xml"]


@pytest.mark.parametrize("to", ["page", "coco"])
def test_a_result_with_its_own_copy_of_the_scan_is_still_of_that_scan(segment, to):
    write_labels("real/a.xml", "a.jpg")
    segment("real/found", to=to)
    assert files("show") == ["real/a.xml"]


@pytest.mark.parametrize("truth", ["a.hocr", "a.xml"])
def test_truth_that_cannot_be_read_is_not_replaced_by_a_result(segment, truth):
    segment("real")
    assert files("truth") == ["real/a.json"]
    Path("real", truth).write_text("<html><body")
    with pytest.raises(DocsynthError, match=rf"no ground truth: .*{truth}"):
        files("truth")
