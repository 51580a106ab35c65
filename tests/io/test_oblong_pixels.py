"""Scans whose pixels are not square, such as faxes."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from docsynth.io.documents import pages_of
from docsynth.io.pages import Scan

FAX = {"dpi": (204, 98)}


def squashed_disc():
    """A disc as a fax has it: 204 pixels wide and 98 high."""
    image = Image.new("L", (408, 196), 255)
    ImageDraw.Draw(image).ellipse((102, 49, 305, 146), 0)
    return image


def is_round(scan):
    square = scan.squared()
    rows, columns = np.nonzero(square.pixels[..., 0] < 128)
    return square.pixels.shape[1::-1] == square.size and abs(np.ptp(rows) - np.ptp(columns)) < 4


def tagged(**tags):
    exif = Image.Exif()
    for name, value in tags.items():
        exif[Image.ExifTags.Base[name]] = value
    return exif


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, FAX) for name in ("a.tif", "a.jpg", "a.png", "a.bmp")),
        ("a.tif", {"resolution_unit": 1, "x_resolution": 204, "y_resolution": 98}),
        ("a.jpg", {"exif": tagged(XResolution=204, YResolution=98)}),
        ("a.jpg", FAX | {"exif": tagged(Orientation=6)}),
        ("a.tif", FAX | {"exif": tagged(Orientation=6)}),
        ("a.tif", FAX | {"save_all": True, "append_images": [squashed_disc()]}),
    ],
)
def test_a_scan_and_its_copies_know_the_shape_of_their_pixels(tmp_path, name, options):
    squashed_disc().save(tmp_path / name, **options)
    page = pages_of(tmp_path / name)[-1]
    assert sorted(page.scan().size) == [196, 408]
    assert is_round(page.scan())
    for copy in page.encoded, page.copy():
        assert is_round(Scan.of(Image.open(io.BytesIO(copy))))


@pytest.mark.parametrize("dpi", [(300, 300), (300, 299), (72, 0), (0, 0), (300, 1)])
@pytest.mark.parametrize("name", ["a.tif", "a.jpg", "a.png"])
def test_a_resolution_that_is_square_or_absurd_changes_nothing(tmp_path, name, dpi):
    squashed_disc().save(tmp_path / name, dpi=dpi)
    scan = pages_of(tmp_path / name)[0].scan()
    assert scan.squared() is scan
