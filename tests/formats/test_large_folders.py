"""A large folder is read on several processes and waits in a temporary file, and nothing else changes."""

import gc
import pickle
import tempfile
import tracemalloc

import pytest

from docsynth import DocsynthError, Line, Page, Region, Word
from docsynth.formats import WRITERS, Options, read_labelled
from docsynth.formats.common import packing, reading
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.omissions import Omissions


def page_of(words, label="paragraph"):
    boxes = [corners(Box.at(10 + 9 * place, 10, 8, 12)) for place in range(words)]
    outline = corners(Box(10, 10, 10 + 9 * words, 22))
    line = Line("text", " ".join("a" * words), outline, words=[Word("a", box) for box in boxes])
    return Page(2000, 100, [Region(label, outline, [line], id="r1")])


def write(folder, to, pages):
    entries = [(f"{to}{number}.png", page) for number, page in enumerate(pages)]
    WRITERS[to].write(entries, folder, Options())


@pytest.fixture
def spooling(monkeypatch):
    monkeypatch.setattr(packing, "_IN_MEMORY", 0)


def test_workers_give_the_same_pages_counts_and_warnings(tmp_path, monkeypatch):
    for to in "page", "alto", "json", "icdar":
        write(tmp_path / to, to, [page_of(2), page_of(3, "caption")])
    (tmp_path / "cut.xml").write_text("<PcGts>")
    (tmp_path / "mets.xml").write_text("<mets/>")

    def read(workers):
        omissions = Omissions()
        pages = read_labelled(tmp_path, {"caption": ""}, omissions=omissions, workers=workers)
        return [(page.name, page.labels) for page in pages], omissions

    pages, omissions = alone = read(1)
    assert len(pages) == 8
    assert omissions.counts == {"regions left out by --label": 3, ".xml files passed over": 1}
    assert ["cut.xml is not well-formed" in reason for reason in omissions.skipped] == [True]
    monkeypatch.setattr(reading, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(packing, "_IN_MEMORY", 0)
    assert read(2) == alone


def test_a_page_in_the_temporary_file_is_whole_here_and_in_another_process(tmp_path, spooling):
    written = [page_of(words) for words in (1, 5, 3)]
    write(tmp_path, "json", written)
    pages = read_labelled(tmp_path)
    assert [page.labels.regions for page in pages] == [page.regions for page in written]
    assert pickle.loads(pickle.dumps(pages[1])).labels.regions == written[1].regions


def test_pages_that_were_looked_at_do_not_stay_in_memory(tmp_path, spooling):
    write(tmp_path, "json", [page_of(100)] * 30)
    read_labelled(tmp_path, most=1)  # loads whatever is loaded only once
    tracemalloc.start()
    try:
        pages = read_labelled(tmp_path)
        assert sum(len(page.page.lines[0].words) for page in pages) == 3000
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held / len(pages) < 5000  # such a Page takes over 50,000 bytes


def test_a_missing_temporary_folder_is_named_as_the_cause(tmp_path, spooling, monkeypatch):
    write(tmp_path, "json", [page_of(1)])
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(DocsynthError, match="TMPDIR names its folder"):
        read_labelled(tmp_path)
