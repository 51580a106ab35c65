"""Which stored prediction is scored against which true page."""

from pathlib import Path

import pytest
from support.tiny_scans import write_labels, write_scan

from docsynth import DocsynthError
from docsynth_models import evaluate, segment_files


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def label(path, image="a.jpg"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    write_labels(path, image)


@pytest.mark.parametrize("split", ["val", "valid", "validation", "dev", "test", "valid/images"])
@pytest.mark.parametrize("whole", [True, False])
def test_no_prediction_comes_from_another_split(split, whole):
    label(f"real/{split}/a.xml")
    label("found/train/a.xml")
    with pytest.raises(DocsynthError, match="no prediction for 1 of 1"):
        evaluate("real" if whole else f"real/{split.partition('/')[0]}", predictions="found")


def test_the_names_of_the_validation_split_are_one():
    label("real/valid/a.xml")
    label("found/val/a.xml")
    assert evaluate("real", predictions="found").result["baseline"]["F"] == 1


@pytest.mark.parametrize(("true", "found"), [("f13", "f13.tif"), ("f13.tif", "f13"), ("0001_p", "f13")])
def test_files_that_name_one_image_are_paired(true, found):
    label(f"real/{true}.xml", "f13.tif")
    label(f"found/{found}.xml", "f13.tif")
    label("found/other.xml", "f14.tif")
    assert evaluate("real", predictions="found").result["baseline"]["F"] == 1


def test_a_page_that_the_segmenter_skipped_is_skipped_too(small_model):
    for name in "ab":
        path = write_scan(f"real/{name}.jpg", labelled=True)
    path.write_bytes(path.read_bytes()[:9000])
    segment_files("real", "found", small_model)
    with pytest.warns(UserWarning, match=r"b\.jpg"):
        assert evaluate("real", predictions="found").result["pages"] == 1


def test_a_damaged_prediction_is_named_and_the_rest_are_scored(program):
    for path in ("real/a", "real/b", "found/a", "found/b"):
        label(f"{path}.xml", f"{path[-1]}.jpg")
    Path("found/b.xml").write_text("<PcGts")
    status, output, errors = program("docsynth-eval", "real", "--predictions", "found")
    assert status == 1 and "1 page" in output and "b.xml is not well-formed" in errors


def test_a_like_name_in_another_volume_is_another_page():
    write_scan("real/vol1/a.jpg", seed=1, labelled=True)
    write_scan("found/vol2/a.jpg", seed=2, labelled=True)
    with pytest.raises(DocsynthError, match="no prediction for 1 of 1"):
        evaluate("real", predictions="found")
    write_scan("found/vol2/a.jpg", seed=1)
    assert evaluate("real", predictions="found").result["pages"] == 1
