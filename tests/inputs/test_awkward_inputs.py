"""One table of awkward inputs, against every command that reads pages.

Each row adds files to a folder that holds one ordinary labelled scan, and says what every command must find.
"""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin
from support.tiny_scans import scan, write_labels, write_scan

from docsynth.formats import read_labelled


class Expected(NamedTuple):
    pages: list[str]
    """In order, after the ordinary one."""
    counted: str = ""
    damaged_image: str = ""
    damaged_labels: str = ""


def unusual_suffixes():
    write_scan("in/b.jfif", labelled=True, format="JPEG")
    write_scan("in/c.avif", labelled=True, quality=100, speed=10)
    write_scan("in/d.JP2", labelled=True)
    return Expected(["b", "c", "d"])


def linked_folder_and_a_loop():
    write_scan("elsewhere/b.png", labelled=True)
    Path("in/linked").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    return Expected(["linked/b"], counted="links back to a listed folder passed over: 1")


def other_files():
    """Only a model of slides looks into a video."""
    for name in ("notes.docx", "more.DOCX", "talk.mp4", "Thumbs.db", "._a.jpg"):
        Path("in", name).write_bytes(b"no page")
    return Expected([], counted=".docx files passed over: 2")


def thumbnail_before_the_page():
    with TiffImagePlugin.AppendingTiffWriter("in/b.tif", new=True) as tiff:
        for image, kind in (scan().reduce(4), 1), (scan(), 0):
            image.save(tiff, "TIFF", tiffinfo={254: kind})
            tiff.newFrame()
    write_labels("in/b.xml", "b.tif")
    return Expected(["b"])


def iiif_manifest():
    Path("in/manifest.json").write_text('{"type": "Manifest", "items": []}')
    return Expected([], counted="files passed over: ")


def deep_samples():
    grey = np.asarray(scan().convert("L"))
    write_scan("in/b.tif", labelled=True, image=Image.fromarray(grey.astype(np.uint16) * 16), quality=None)
    write_scan("in/c.tif", labelled=True, image=Image.fromarray(grey.astype(np.float32)), quality=None)
    return Expected(["b", "c"])


def stored_turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    write_scan("in/b.jpg", labelled=True, image=scan().rotate(90, expand=True), exif=exif)
    return Expected(["b"])


def numbers_in_names():
    for number in (10, 2, 1):
        write_scan(f"in/page{number}.jpg", labelled=True)
    return Expected(["page1", "page2", "page10"])


def name_in_latin_1():
    try:
        write_scan(os.fsdecode(b"in/caf\xe9.jpg"), labelled=True)
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    return Expected(["caf%E9"])


def cut_image():
    path = write_scan("in/b.jpg", labelled=True)
    path.write_bytes(path.read_bytes()[:9000])
    write_scan("in/c.jpg", labelled=True)
    return Expected(["c"], damaged_image="b.jpg")


def empty_image():
    write_scan("in/b.png", labelled=True).write_bytes(b"")
    return Expected([], damaged_image="b.png")


def malformed_labels():
    Path("in/b.xml").write_bytes(Path("in/a.xml").read_bytes()[:300])
    write_scan("in/c.jpg", labelled=True)
    return Expected(["c"], damaged_labels="b.xml")


ROWS = [
    unusual_suffixes,
    linked_folder_and_a_loop,
    other_files,
    thumbnail_before_the_page,
    iiif_manifest,
    deep_samples,
    stored_turned,
    numbers_in_names,
    name_in_latin_1,
    cut_image,
    empty_image,
    malformed_labels,
]


def read_back(output):
    """The pages in `out`, each of which must have lines, and an upright image that shows them."""
    pages = read_labelled("out")
    for page in pages:
        assert page.page.regions and page.image.shape == (400, 300, 3)
        assert np.ptp(page.image) > 120
    return [page.name for page in pages]


def files(pattern):
    return lambda output: {
        re.sub(pattern, "", path.relative_to("out").as_posix())
        for path in Path("out").rglob("[!.]*")
        if re.search(pattern, path.name)
    }


def gallery(output):
    return [
        json.loads(key)
        for key in re.findall(r'class="page">\{"key":(".*?")', Path("out.html").read_text("utf-8"))
    ]


def number(pattern, file=None):
    return lambda output: int(re.search(pattern, Path(file).read_text("utf-8") if file else output)[1])


class Command(NamedTuple):
    line: str
    seen: object
    """From its output: the names of its pages in order, or as a set, or their number; or None."""
    reads_labels: bool = True
    reads_pixels: bool = True


COMMANDS = {
    "segment": Command("docsynth-segment in --model MODEL --out out", read_back, reads_labels=False),
    "segment-coco": Command(
        "docsynth-segment in --model MODEL --to coco --out out", read_back, reads_labels=False
    ),
    "ocr": Command(
        "docsynth-ocr in --model MODEL --lang eng --out out", files(r"\.txt$"), reads_labels=False
    ),
    "ocr-lines": Command("docsynth-ocr in --lang eng --out out", files(r"\.txt$")),
    "backgrounds": Command(
        "docsynth backgrounds in --workers 1 --out out", files(r"\.jpg$"), reads_labels=False
    ),
    "export": Command("docsynth export in --to page --out out", read_back),
    "export-lines": Command("docsynth export in --to lines --workers 1 --out out", files(r"-\d+\.gt\.txt$")),
    "export-text": Command("docsynth export in --to text --out out", files(r"\.txt$"), reads_pixels=False),
    "export-crops": Command(
        "docsynth export in --to crops --classes paragraph --workers 1 --out out", files(r"-\d+\.png$")
    ),
    "preview": Command("docsynth preview in --out out.html", gallery),
    "stats": Command("docsynth stats in --out out.png", number(r"pages measured +(\d+)"), reads_pixels=False),
    "resemble": Command(
        "docsynth resemble in --out out", number(r"resemble (\d+) scans", "out/profile.toml")
    ),
    "eval": Command("docsynth-eval in --model MODEL --json", number(r'"pages": (\d+)')),
    "train": Command(
        "docsynth-train in --steps 1 --crop 64 --threads 1 --workers 0 --device cpu --out out", None
    ),
}
SLOW = ("ocr", "ocr-lines", "train", "backgrounds", "resemble")


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] if name in SLOW else []) for name in COMMANDS]
)
def test_every_command_takes_a_file_alike(name, row, program, small_model, request):
    if name.startswith("ocr"):
        request.getfixturevalue("english")
    command = COMMANDS[name]
    write_scan("in/a.jpg", labelled=True)
    expected = row()
    status, output, errors = program(*command.line.replace("MODEL", str(small_model)).split())

    pages = ["a", *expected.pages]
    damaged = expected.damaged_labels if command.reads_labels else ""
    if command.reads_pixels:
        damaged = damaged or expected.damaged_image
    elif expected.damaged_image:
        pages.append(Path(expected.damaged_image).stem)
    skips = [line for line in errors.splitlines() if line.startswith("skipped: ")]
    assert status == (1 if damaged else 0), errors
    assert [damaged in line for line in skips] == ([True] if damaged else [])
    assert expected.counted in errors
    if command.seen:
        seen = command.seen(output)
        assert seen == {list: pages, set: set(pages), int: len(pages)}[type(seen)]
    else:
        assert Path("out/model.onnx").is_file()
