"""Exports of any pages' text and figures."""

import csv
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.sketches import block, shape

from docsynth import Page, export_pages
from docsynth.errors import DocsynthError
from docsynth.formats import FORMATS, Options
from docsynth.formats.shapes import resized

FIGURE = np.kron(
    np.random.default_rng(0).integers(0, 255, (3, 4, 3), np.uint8), np.ones((30, 30, 1), np.uint8)
)


def saying(text, top, label="paragraph"):
    region = block(60, top, 1, 200, label)
    region.lines[0].text = text
    return region


def illustrated():
    image = np.full((400, 400, 3), 255, np.uint8)
    image[100:190, 140:260] = FIGURE
    regions = [
        shape("picture", 140, 100, 120, 90),
        saying("A quilt.", 200, "caption"),
        shape("stamp", 90, 250, 50, 50),
    ]
    return Image.fromarray(image), Page(400, 400, regions)


def store(name, page, image=None, **options):
    Path(name).parent.mkdir(exist_ok=True)
    Path(f"{name}.json").write_bytes(page.to_json())
    if image:
        image.save(f"{name}.png", **options)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def index():
    return list(csv.DictReader(Path("out/index.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize(("orientation", "tolerance"), [(0, 0), (90, 0), (180, 0), (12, 8), (-100, 8)])
def test_a_crop_is_the_figure_upright(orientation, tolerance):
    image, page = illustrated()
    cos, sin = math.cos(math.radians(orientation)), math.sin(math.radians(orientation))

    def turn(points):
        return [
            [200 + (x - 200) * cos + (y - 200) * sin, 200 + (y - 200) * cos - (x - 200) * sin]
            for x, y in points
        ]

    turned = replace(page.moved(turn, (400, 400), 1), orientation=orientation)
    store("in/a", turned, image.rotate(orientation, Image.Resampling.BICUBIC))
    assert export_pages("in", "out", "crops").crops == 1
    [row] = index()
    assert (row["page"], row["label"], row["caption"]) == ("a", "picture", "A quilt.")
    assert np.abs(np.asarray(Image.open(Path("out", row["file"])), int) - FIGURE).mean() <= tolerance


def test_a_crop_of_a_fax_has_its_true_shape_and_the_files_own_box():
    image, page = illustrated()
    store("in/a", resized(page, 400, 200), image.resize((400, 200)), dpi=(200, 100))
    export_pages("in", "out", "crops")
    [row] = index()
    assert Image.open(Path("out", row["file"])).size == (120, 90)
    assert [row[edge] for edge in ("left", "top", "right", "bottom")] == ["140", "50", "260", "95"]


def test_other_classes_are_cropped_on_request():
    image, page = illustrated()
    store("in/a", page, image)
    export_pages("in", "out", "crops", classes=["stamp"])
    assert [row["label"] for row in index()] == ["stamp"]


def test_text_needs_no_images_and_a_book_is_a_folder_or_a_document():
    for name, number, text in [("2", 0, "har-"), ("10", 0, "bour."), ("tract-0001", 1, "Other.")]:
        store(f"in/{name}", Page(400, 400, [saying(text, 100)], number=number))
    export_pages("in", "pages", "text")
    export_pages("in", "books", "book")
    texts = {file.as_posix(): file.read_text() for file in Path().glob("*/*.txt")}
    assert texts == {
        "pages/2.txt": "har-\n",
        "pages/10.txt": "bour.\n",
        "pages/tract-0001.txt": "Other.\n",
        "books/book.txt": "harbour.\n",
        "books/tract.txt": "Other.\n",
    }


@pytest.mark.parametrize("to", ["page", "alto"])
def test_a_gloss_stays_out_of_its_sentence_by_way_of_escriptorium(to):
    lines = [saying(text, 100 + 20 * row).lines[0] for row, text in enumerate(["arma", "id est", "cano."])]
    lines[1].label = "interlinear"
    page = Page(1000, 1000, [replace(block(100, 100, 3), lines=lines)])
    FORMATS[to].write([("a.png", page)], Path("corrected"), Options(dialect="segmonto"))
    export_pages("corrected", "out", "text")
    assert Path("out/a.txt").read_text("utf-8") == "arma\ncano.\n\n[id est]\n"


def test_pages_without_any_text_are_refused():
    store("in/a", Page(400, 400, [saying("", 100)]))
    with pytest.raises(DocsynthError, match="docsynth-ocr reads them"):
        export_pages("in", "out", "text")
