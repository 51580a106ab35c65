"""Which pages of a folder a gallery holds, and what becomes of their images."""

import base64
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from docsynth import Line, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners

SCORES = {"a": 0.9, "b": 0.7, "c": None, "d": 0.6, "e": 0.8}
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8))


def write_labels(path, score=1.0, source="", size=(80, 60)):
    lines = [] if score is None else [Line("text", "", corners(Box(10, 10, 70, 20)), score=score)]
    regions = [Region("text", line.polygon, [line]) for line in lines]
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(Page(*size, regions, source=source).to_json())


def entries(kind, path="preview.html"):
    return [*map(json.loads, re.findall(rf'class="{kind}">(.*)</script>', Path(path).read_text("utf-8")))]


def embedded_image():
    [contents] = entries("contents")
    return base64.b64decode(contents["image"].partition(",")[2])


@pytest.fixture
def preview(program):
    for name, score in SCORES.items():
        write_labels(f"truth/{name}.json")
        write_labels(f"found/{name}.json", score)
    return lambda arguments: program("docsynth", "preview", "--out", "preview.html", *arguments.split())


@pytest.mark.parametrize(
    ("arguments", "numbers", "extent", "next_start"),
    [
        ("found", [1, 2, 3, 4, 5], "5 pages", None),
        ("found --start 2 --count 2", [2, 3], "2 of 5 pages (from place 2)", 4),
        ("found --start 4", [4, 5], "2 of 5 pages (from place 4)", None),
        ("found --sort doubt", [4, 2, 5, 1, 3], "5 pages (least sure first)", None),
        ("truth --predictions found --sort doubt --count 2", [4, 2], "2 of 5 pages (least sure first)", 3),
        (
            "truth --predictions found --sort differences --count 1",
            [3],
            "1 of 5 pages (most differences first)",
            2,
        ),
        ("--size 64 --start 1000 --count 1", [1000], "1 page (from place 1,000)", None),
    ],
)
def test_any_part_can_be_shown_and_both_command_and_gallery_say_which(
    preview, arguments, numbers, extent, next_start
):
    status, output, _ = preview(arguments)
    hint = f"For the next pages, give --start {next_start}\n" if next_start else ""
    assert (status, output) == (0, f"A preview of {extent} is in preview.html\n{hint}")
    assert [page["number"] for page in entries("page")] == numbers
    assert entries("settings")[0]["extent"] == extent


def test_pages_without_a_prediction_are_counted_and_damaged_ones_named(preview):
    Path("found/a.json").unlink()
    Path("found/b.json").write_text('{"regions": [')
    status, _, errors = preview("truth --predictions found")
    assert status == 1 and "b.json" in errors and "pages without a prediction passed over: 2" in errors
    assert [(page["key"], page["differences"]) for page in entries("page")] == [("c", 1), ("d", 0), ("e", 0)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("found --start 6", "has 5 pages to show"),
        ("found --start 0", "numbered from 1"),
        ("truth --sort doubt", "only a model's results have doubt"),
        ("found --sort differences", "give some with --predictions"),
        ("truth --predictions found --out a.png", "must end in .html"),
        ("truth/a.json --predictions found/b.json", "no prediction for any page"),
        ("--predictions found", "new pages have no predictions"),
    ],
)
def test_what_cannot_be_shown_is_refused_in_one_line(preview, arguments, cause):
    status, output, errors = preview(arguments)
    assert status and not output and cause in errors and errors.count("\n") == 1
    assert not Path("preview.html").exists()


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_scan_is_embedded_byte_for_byte(preview, suffix):
    write_labels("scans/a.json", size=(2600, 60))
    NOISE.resize((2600, 60)).save(f"scans/a.{suffix}")
    assert preview("scans")[::2] == (0, "")
    assert embedded_image() == Path(f"scans/a.{suffix}").read_bytes()


@pytest.mark.parametrize(("suffix", "orientation"), [("tif", 1), ("png", 3)])
def test_a_scan_that_browsers_would_not_show_alike_keeps_its_pixels(preview, suffix, orientation):
    write_labels("scans/a.json")
    exif = Image.Exif()
    exif[0x0112] = orientation
    NOISE.rotate(180 if orientation == 3 else 0).save(f"scans/a.{suffix}", exif=exif)
    preview("scans")
    with Image.open(io.BytesIO(embedded_image())) as image:
        assert image.format == "PNG" and np.array_equal(image, NOISE)


def test_a_large_scan_is_reduced_and_counted(preview, monkeypatch):
    monkeypatch.setattr("docsynth.preview.gallery.images.MAX_GALLERY_BYTES", 1000)
    write_labels("scans/a.json", size=(4800, 60))
    NOISE.resize((4800, 60)).save("scans/a.jpg")
    assert preview("scans")[2] == "large images shown as JPEG copies of at most 2400 pixels: 1\n"
    with Image.open(io.BytesIO(embedded_image())) as image:
        assert image.size == (2400, 30)
    assert entries("contents")[0]["note"] == "image reduced"
