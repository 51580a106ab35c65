"""The scores of roles and of text."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from support.sketches import block, page_of, shape
from support.tiny_scans import TEXT, write_scan

from docsynth.masks import named_scheme
from docsynth_models.metrics import Scores


def result_of(truth, found):
    scores = Scores(named_scheme("historical"))
    scores.add(truth, found)
    return scores.result()


def saying(text, top, label="paragraph"):
    region = block(100, top, 1, label=label)
    return replace(region, lines=[replace(region.lines[0], text=text)])


def test_each_true_role_is_scored_however_its_regions_are_divided():
    truth = page_of(
        shape("marginal-note", 10, 100, 80, 200),
        shape("marginal-note", 10, 600, 80, 50),
        shape("stamp", 500, 800, 90, 90),
        shape("table", 200, 100, 400, 400),
        shape("ignore", 700, 100, 200, 200),
    )
    found = page_of(
        *(
            shape("marginal-note", left, top, 70, 90)
            for left, top in [(12, 100), (12, 200), (800, 500), (750, 150)]
        ),
        shape("heading", 10, 600, 80, 50),
        shape("table", 200, 100, 400, 300),
    )
    roles = result_of(truth, found)["roles"]
    assert roles["classes"] == {
        "marginal-note": pytest.approx({"R": 1 / 2, "P": 2 / 3, "F": 4 / 7, "true": 2, "found": 3}, abs=1e-4),
        "table": {"R": 1, "P": 1, "F": 1, "true": 1, "found": 1, "IoU": 0.75},
        "stamp": {"R": 0, "P": 0, "F": 0, "true": 1, "found": 0},
    }
    assert roles["mean F"] == pytest.approx((4 / 7 + 1) / 3, abs=1e-4)


def test_errors_are_counted_in_the_text_and_not_in_its_markup_or_where_it_is_unknown():
    truth = page_of(saying("12", 50, "page-number"), saying("the café", 100), saying("", 150))
    found = page_of(saying("12", 50), saying("tbe cafe\u0301s", 100), saying("anything", 150))
    assert result_of(truth, found)["text"] == {"CER": 0.1818, "WER": 0.6667, "characters": 11, "pages": 1}


def test_lines_that_were_not_read_have_no_error_rate():
    assert "text" not in result_of(page_of(saying("words", 100)), page_of(saying("", 100)))


def test_a_folder_of_text_files_is_scored(cli):
    write_scan("truth/a.png", labelled=True)
    Path("read").mkdir()
    Path("read/a.txt").write_text(f"{TEXT}\r\n" * 8 + TEXT.replace("row", "raw"), "utf-8-sig", newline="")
    status, output, _ = cli("eval", "truth", "--predictions", "read", "--json", "--worst", "worst.png")
    assert (status, json.loads(output)["text"]["CER"]) == (0, round(1 / (9 * len(TEXT) + 8), 4))
    assert "error rates  0.005" in cli("eval", "truth", "--predictions", "read")[1]


def test_true_lines_without_text_are_counted_beside_a_text_file(cli):
    labels = write_scan("truth/a.png", labelled=True).with_suffix(".xml")
    labels.write_text(labels.read_text().replace(TEXT, "", 2))
    Path("read").mkdir()
    Path("read/a.txt").write_text(f"{TEXT}\n" * 9)
    counts = cli("eval", "truth", "--predictions", "read")[2]
    assert counts == "true lines have no text, so whatever was read there counts as errors: 2\n"


@pytest.mark.slow
def test_a_models_lines_are_read_and_scored(cli, english):
    write_scan("truth/a.png", labelled=True)
    output = cli("eval", "truth", "--model", "historical", "--lang", "eng", "--json")[1]
    assert json.loads(output)["text"]["CER"] < 0.2
