"""Blank paper from scans."""

import cv2
import numpy as np
import pytest
from PIL import Image

from docsynth import Generator
from docsynth.backgrounds import extract_backgrounds
from docsynth.errors import DocsynthError

PAPER = (222, 204, 170)


@pytest.fixture(scope="module")
def scan():
    """Grainy paper with text, show-through and a flat grey picture, in a black border."""
    page = np.clip(PAPER + np.random.default_rng(0).normal(0, 3, (800, 540, 1)), 0, 255).astype(np.uint8)
    for y in range(300, 720, 20):
        colour = (30, 25, 20) if y < 560 else (204, 187, 156)
        cv2.putText(
            page, "Lorem ipsum dolor sit amet, consectetur elit", (70, y), 0, 0.55, colour, 1, cv2.LINE_AA
        )
    page[90:260, 120:420] = 150
    return Image.fromarray(cv2.copyMakeBorder(page, 40, 60, 30, 70, cv2.BORDER_CONSTANT, value=(15, 15, 18)))


def assert_blank(path, colour=PAPER):
    pixels = np.asarray(Image.open(path), np.float32)
    assert 700 < pixels.shape[0] <= 800
    assert 460 < pixels.shape[1] <= 540
    assert np.abs(cv2.blur(pixels, (7, 7)) - colour).max() < 5  # no ink, ghost, picture or border
    assert 2 < pixels[300:500, 100:400, 1].std() < 4  # and where the text was, the paper's grain


def test_ink_pictures_and_border_go_and_the_grain_stays(scan, tmp_path):
    scan.save(tmp_path / "a.png")
    made = extract_backgrounds(tmp_path / "a.png", tmp_path / "out")
    assert made.written == [tmp_path / "out/a.jpg"]
    assert_blank(made.written[0])
    settings = {"effects.colour.mode": "colour", "genre": "blank", "effects.marbling.chance": 0}
    image = Generator("historical", size=300, settings=settings, backgrounds=tmp_path / "out")[0].image
    red, _, blue = np.median(image[100:200, 60:120], (0, 1))
    assert blue / red == pytest.approx(PAPER[2] / PAPER[0], abs=0.05)


@pytest.mark.slow
def test_scans_as_users_save_them(scan, tmp_path):
    (scans := tmp_path / "scans" / "vol 1").mkdir(parents=True)
    exif = Image.Exif()
    exif[0x0112] = 6
    scan.rotate(90, expand=True).save(scans / "turned.JPG", exif=exif, quality=98)
    scan.convert("CMYK").save(scans / "cmyk.tif")
    scan.convert("RGBA").save(scans / "alpha.png")
    scan.save(scans / "book.tif", save_all=True, append_images=[scan.convert("1", dither=0), scan])
    cv2.imwrite(str(scans / "deep.png"), np.asarray(scan, np.uint16)[..., ::-1] * 257)
    Image.fromarray(np.asarray(scan.convert("L"), np.uint16) * 257).save(scans / "grey.tif")
    made = extract_backgrounds(tmp_path / "scans", tmp_path / "out", workers=2)
    names = ["alpha", "book-0001", "book-0003", "cmyk", "deep", "grey", "turned"]
    assert made.written == [tmp_path / "out" / "vol 1" / f"{name}.jpg" for name in names]
    for path in made.written:
        assert_blank(path, 205.5 if path.stem == "grey" else PAPER)
    assert len(made.skipped) == 1
    assert made.skipped[0].startswith(f"page 2 of {scans / 'book.tif'} has flat paper")


def test_the_command_names_what_it_skips_and_overwrites_nothing(scan, tmp_path, command):
    out = tmp_path / "out"
    out.mkdir()
    (out / "old.jpg").write_bytes(b"mine")
    for name in ("good.jpg", "old.jpg"):
        scan.save(tmp_path / name, quality=98)
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:9000])
    (tmp_path / "empty.png").touch()
    scan.resize((60, 90)).save(tmp_path / "tiny.png")
    Image.new("RGB", (400, 600), (40, 20, 10)).save(tmp_path / "cover.png")
    status, _, errors = command("backgrounds", tmp_path, "--out", out, "--workers", 1)
    assert status == 1
    for reason in (
        "cut.jpg: image file is truncated",
        "empty.png is not a readable",
        "tiny.png is too small",
        "cover.png is too dark",
    ):
        assert reason in errors
    assert sorted(path.name for path in out.glob("[!.]*")) == ["good.jpg", "old.jpg"]
    assert (out / "old.jpg").read_bytes() == b"mine"


def test_bad_input_is_refused_before_anything_is_written(scan, tmp_path):
    (scans := tmp_path / "scans").mkdir()
    with pytest.raises(DocsynthError, match="no images or PDFs"):
        extract_backgrounds(scans, tmp_path / "out")
    with pytest.raises(DocsynthError, match="no such file"):
        extract_backgrounds(tmp_path / "missing", tmp_path / "out")
    scan.save(scans / "a.png")
    with pytest.raises(DocsynthError, match="a folder of their own"):
        extract_backgrounds(scans, scans)
    with pytest.raises(DocsynthError, match="cannot write"):
        extract_backgrounds(scans, scans / "a.png" / "out")
    scan.save(scans / "a.tif")
    with pytest.raises(DocsynthError, match="would both be written"):
        extract_backgrounds(scans, tmp_path / "out")
    assert not (tmp_path / "out").exists()
