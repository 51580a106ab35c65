"""Batches that are stopped, repeated, moved, or run on a cluster."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.clusters import dask, scheduler
from support.tiny_decks import text, write_deck
from support.tiny_scans import write_book, write_scan

from docsynth import DocsynthError
from docsynth.files import sha256
from docsynth.formats import read_labelled
from docsynth_models import evaluate, segment_files
from docsynth_models.ocr import read_files


@pytest.fixture(autouse=True)
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in (1, 2, 3):
        write_scan(f"scans/{number}.jpg", seed=number)


@pytest.fixture
def segment(small_model):
    return lambda inputs="scans", out="out", **options: segment_files(inputs, out, small_model, **options)


def names(folder="out"):
    return [page.name for page in read_labelled(folder)]


def results(tree, folder):
    return {name: digest for name, digest in tree(folder).items() if not name.startswith(".")}


@pytest.mark.slow
@pytest.mark.parametrize("to", ["json", "page", "coco", "yolo"])
def test_only_new_and_changed_pages_are_done(to, segment, tree):
    segment(to=to)
    write_scan("scans/2.jpg", seed=7)
    write_scan("scans/10.jpg", seed=8)
    os.utime("scans/1.jpg", (0, 0))  # a new date alone changes nothing
    report = segment(to=to)
    assert (report.pages, report.earlier) == (4, 2)
    segment(out="fresh", to=to)
    assert results(tree, "out") == results(tree, "fresh")
    assert segment(to=to, decoding={"threshold": 0.4}).earlier == 0


def test_scans_and_results_can_be_moved_between_runs(segment):
    segment(to="page")
    shutil.move("scans", "renamed")
    Path("deeper").mkdir()
    shutil.move("out", "deeper/out")
    assert segment("renamed", "deeper/out", to="page").earlier == 3


@pytest.mark.slow
@pytest.mark.parametrize("to", ["json", "page", "coco"])
@pytest.mark.parametrize("out", ["out", "books"])
@pytest.mark.parametrize("suffix", ["pdf", "tif"])
def test_a_shortened_document_leaves_no_stale_result(suffix, out, to, segment):
    Path("books").mkdir()
    write_book(f"books/b.{suffix}", 4)
    segment("books", out, to=to, overlays=True)
    write_book(f"books/b.{suffix}", 2)
    assert segment("books", out, to=to, overlays=True).pages == 2
    assert names(out) == ["b-0001", "b-0002"] and not list(Path(out).glob("b-000[34]*"))


def test_the_corrected_result_of_a_page_that_is_gone_is_kept_and_counted(segment):
    write_book("b.tif", 3)
    segment("b.tif")
    Path("out/b-0003.json").write_text("corrected")
    write_book("b.tif", 2)
    assert segment("b.tif").counts["corrected results kept, although their pages are gone"] == 1
    assert Path("out/b-0003.json").read_text() == "corrected"


def test_coco_never_loses_the_pages_of_an_earlier_run(segment):
    segment("scans/1.jpg", to="coco")
    with pytest.raises(DocsynthError, match=r"holds results of other inputs, such as 1\.jpg"):
        segment("scans/2.jpg", to="coco")
    assert segment(["scans/1.jpg", "scans/2.jpg"], to="coco").earlier == 1
    assert names() == ["1", "2"]


def test_yolos_ids_never_change_under_earlier_results(segment):
    segment("scans/1.jpg", to="yolo")
    with pytest.raises(DocsynthError, match="class ids of another model"):
        segment_files("scans/2.jpg", "out", "slides", to="yolo")


def test_an_outline_is_of_one_deck_and_a_correction_lasts():
    for folder in ("a", "b"):
        Path(folder).mkdir()
        write_deck(f"{folder}/deck.pdf", text(60, 85, f"The plan of team {folder}", 42))
    segment_files("a", "out", "slides", to="outline")
    with pytest.raises(DocsynthError, match=r"deck\.md is the result of another input"):
        segment_files("b", "out", "slides", to="outline")
    Path("out/deck.md").write_text("corrected")
    assert segment_files("a", "out", "slides", to="outline").earlier == 1
    assert Path("out/deck.md").read_text() == "corrected"
    Path("out/deck.md").unlink()
    segment_files("a", "out", "slides", to="outline")
    assert "The plan of team a" in Path("out/deck.md").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("to", ["json", "coco", "icdar"])
@pytest.mark.parametrize("out", ["real", "real/found"])
def test_predictions_are_never_taken_for_the_truth_beside_them(out, to, segment):
    for number in (1, 2):
        write_scan(f"real/{number}.jpg", seed=number, labelled=True)
    write_scan("real/bare.jpg")
    segment("real", "apart", to=to)
    apart = evaluate("real", predictions="apart").result
    segment("real", out, to=to)
    beside = evaluate("real", predictions=out)
    assert beside.result == apart and apart["pages"] == 2 and apart["headline"] < 1
    assert beside.counts["uncorrected predictions passed over"] == 3
    if out == "real":
        assert sorted(names("real")) == ["1", "2", "bare"]


def test_two_sets_of_labels_that_no_ledger_tells_apart_are_refused(segment):
    write_scan("real/1.jpg", labelled=True)
    segment("real", "real")
    Path("real/.docsynth-written").unlink()
    with pytest.raises(DocsynthError, match=r"both label 1\.jpg"):
        evaluate("real", predictions="real")


def test_the_folder_of_a_ledger_of_format_2_is_carried_on(segment):
    write_book("scans/b.tif", 2)
    segment(out="scans", to="page")
    written = [*Path("scans").glob("*.xml"), *Path("scans").glob("b-*.jpg")]
    rows = [hashlib.sha256(f"{sha256(file)} {file.name}".encode()).hexdigest() for file in written]
    Path("scans/.docsynth-written").write_text("\n".join(["# format 2: ...", *rows, ""]))
    assert [segment(out="scans", to="page").earlier for _ in range(2)] == [0, 5]


def test_a_newer_ledger_is_refused(segment):
    Path("out").mkdir()
    Path("out/.docsynth-written").write_text("# format 99\n")
    with pytest.raises(DocsynthError, match="needs a newer docsynth"):
        segment()


def test_a_row_that_was_cut_short_costs_nothing_else(segment):
    segment("scans/1.jpg")
    with Path("out/.docsynth-written").open("a") as ledger:
        ledger.write('["2.json","12ab')
    assert [segment().earlier for _ in range(2)] == [1, 3]


@pytest.mark.slow
@pytest.mark.parametrize(("stop", "to"), [("SIGKILL", "page"), ("SIGKILL", "coco"), ("SIGINT", "json")])
def test_a_stopped_run_resumes(stop, to, segment, small_model, until, tree):
    for number in range(4, 9):
        write_scan(f"scans/{number}.jpg", seed=number)
    code = """
import pathlib, time
from docsynth_models import Segmenter
from docsynth_models.cli.segment import main

def stalling(self, page, segment=Segmenter.segment):
    while int(page.name) > 4 and not pathlib.Path("stopped").exists():
        segment(self, page)
    return segment(self, page)

Segmenter.segment = stalling
main()
"""
    options = ["scans", "--model", small_model, "--to", to, "--workers", "2", "--no-images", "--out", "out"]
    process = subprocess.Popen([sys.executable, "-c", code, *options], stderr=subprocess.PIPE, text=True)
    ledger = Path("out/.docsynth-written")
    until(lambda: ledger.exists() and ledger.read_text().count("\n") == 5)
    process.send_signal(getattr(signal, stop))
    Path("stopped").touch()
    errors = process.communicate(timeout=60)[1]
    if stop == "SIGINT":
        assert (process.returncode, errors.strip()) == (130, "docsynth-segment: interrupted")
    report = segment(to=to, images=False)
    assert report.pages == 8 and 3 <= report.earlier < 8
    segment(out="fresh", to=to, images=False)
    assert results(tree, "out") == results(tree, "fresh")


@pytest.mark.slow
def test_a_cluster_gives_the_same_results(segment, small_model, english, tmp_path_factory, until, tree):
    write_book("scans/b.pdf", 2)
    Path("scans/cut.jpg").write_bytes(Path("scans/1.jpg").read_bytes()[:9000])
    elsewhere = tmp_path_factory.mktemp("cluster")
    with (
        scheduler(elsewhere, until) as address,
        dask(elsewhere, "worker", address, "--nthreads", 2, "--local-directory", elsewhere),
    ):
        report = segment(to="page", scheduler=address)
        read = read_files("scans", "out", "eng", small_model, scheduler=address)
        assert segment(to="page", scheduler=address).earlier == 5
    assert (report.pages, read.pages) == (5, 5) and "cut.jpg" in report.skipped[0]
    segment(out="here", to="page")
    read_files("scans", "here", "eng", small_model)
    assert results(tree, "out") == results(tree, "here") and "words" in Path("out/1.txt").read_text()


def test_a_page_keeps_its_number_in_alto_when_it_is_done_later(segment):
    segment(to="alto")
    Path("out/2.xml").unlink()
    assert segment(to="alto").earlier == 2
    for number in (1, 2, 3):
        assert f'PHYSICAL_IMG_NR="{number}"' in Path(f"out/{number}.xml").read_text()
