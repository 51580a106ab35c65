"""Reading images and PDFs as a viewer shows them."""

from pathlib import Path

import cv2
import numpy as np
import pypdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.tiny_decks import text, write_deck

from docsynth.io.documents import pages_of
from docsynth.io.listing import as_text, natural_key

RAMP = np.tile(np.arange(0, 240, 4, dtype=np.uint8), (40, 1))
COLOURS = np.dstack([RAMP, RAMP[:, ::-1], RAMP // 2])


def read(path, area=np.inf):
    [page] = pages_of(path)
    return page.scan(area).pixels


@pytest.mark.parametrize("suffix", ["tif", "png"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("pixels", [RAMP, COLOURS], ids=["grey", "colour"])
def test_any_depth_in_16_bits_reads_as_the_8_bit_image(pixels, bits, suffix, tmp_path):
    deep = (pixels / 255 * (2**bits - 1)).round().astype(np.uint16)
    cv2.imwrite(str(path := tmp_path / f"a.{suffix}"), deep[..., ::-1] if deep.ndim == 3 else deep)
    assert np.abs(read(path).astype(int) - np.atleast_3d(pixels)).max() <= 1
    [page] = pages_of(path)
    assert np.array_equal(
        cv2.imdecode(np.frombuffer(page.encoded, np.uint8), cv2.IMREAD_COLOR_RGB), read(path)
    )


@pytest.mark.parametrize("white", [1, 255, 65535])
def test_floats_of_any_range_read_alike(white, tmp_path):
    Image.fromarray(np.float32(RAMP / 255 * white)).save(path := tmp_path / "a.tif")
    assert np.abs(read(path)[..., 0].astype(int) - RAMP).max() <= 1


def test_a_dark_strip_of_a_deep_scan_is_not_brightened_by_itself(tmp_path):
    deep = np.full((1200, 200), 60_000, np.uint16)
    deep[:600] = 900
    Image.fromarray(deep).save(path := tmp_path / "a.tif")
    assert read(path, 600 * 100)[[0, -1], 0, 0].tolist() == [4, 233]


def test_a_deep_tiff_in_which_zero_is_white(tmp_path):
    Image.fromarray((255 - RAMP).astype(np.uint16) * 257).save(path := tmp_path / "a.tif", tiffinfo={262: 0})
    assert np.array_equal(read(path)[..., 0], RAMP)


def test_a_pdfs_user_unit_scales_its_page_and_its_words(tmp_path):
    writer = pypdf.PdfWriter(clone_from=with_index(write_deck(tmp_path / "plain.pdf", text(60, 85, "Word"))))
    writer.pages[0][pypdf.generic.NameObject("/UserUnit")] = pypdf.generic.FloatObject(0.5)
    writer.write(tmp_path / "half.pdf")
    plain, half = (pages_of(tmp_path / name)[0].scan(1e5, words=True) for name in ("plain.pdf", "half.pdf"))
    assert (plain.size, half.size) == ((4000, 2250), (2000, 1125))
    assert half.words[0].ink == pytest.approx(plain.words[0].ink.scaled(0.5), abs=0.1)


def with_index(path):
    """Saved again by pdfium, which adds the table of objects that other libraries demand."""
    pypdfium2.PdfDocument(Path(path).read_bytes()).save(path)
    return path


def test_the_filled_field_of_a_form_is_drawn(tmp_path):
    field = (
        "<< /Type /Annot /Subtype /Widget /FT /Tx /T (name) /V (Filled in) /Rect [100 200 800 340] /F 4 >>"
    )
    path = write_deck(tmp_path / "a.pdf", "", page="/MediaBox [0 0 960 540] /Annots [9 0 R]")
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    form = (
        f"/Type /Catalog /AcroForm << /Fields [9 0 R] /NeedAppearances true /DA (/F 90 Tf 0 g) /DR {font} >>"
    )
    source = (
        path.read_text()
        .replace("/Type /Catalog", form)
        .replace("trailer", f"9 0 obj\n{field}\nendobj\ntrailer")
    )
    path.write_text(source)
    pixels = read(path, 960 * 540)
    assert (pixels[200:340, 100:800] < 100).mean() > 0.03
    assert (pixels[200:340, 700:800] == 255).all()  # and is not highlighted


@settings(derandomize=True, max_examples=50)
@given(
    st.lists(st.integers(0, 10**12), unique=True), st.sampled_from(["page{}.jpg", "{}", "V2_f{:03d}r.TIF"])
)
def test_names_sort_by_their_numbers(numbers, pattern):
    assert sorted(map(pattern.format, numbers), key=natural_key) == [*map(pattern.format, sorted(numbers))]


@settings(derandomize=True, max_examples=100)
@given(st.binary())
def test_any_name_becomes_text(name):
    stated = as_text(name.decode(errors="surrogateescape"))
    assert stated.encode().decode() == as_text(stated) == stated


@pytest.mark.parametrize(("suffix", "channels"), [("tif", 4), ("png", 4), ("jp2", 3), ("ppm", 3), ("tif", 1)])
def test_12_bits_are_found_in_any_container_and_beside_a_white_margin(suffix, channels, tmp_path):
    deep = (np.dstack([RAMP] * channels) / 255 * 4095).round().astype(np.uint16)
    deep[:4] = deep[..., 3:] = 65535
    cv2.imwrite(str(path := tmp_path / f"a.{suffix}"), deep, [cv2.IMWRITE_JPEG2000_COMPRESSION_X1000, 1000])
    assert np.abs(read(path)[4:, :, 0].astype(int) - RAMP[4:]).max() <= 1
    assert read(path)[:4].min() == 255


def test_exif_after_a_pngs_pixels_turns_neither_them_nor_its_size(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    Image.fromarray(RAMP).save(path := tmp_path / "a.png", exif=exif)
    data = path.read_bytes()
    start, end = data.index(b"eXIf") - 4, data.index(b"IDAT") - 4
    path.write_bytes(data[:start] + data[end:-12] + data[start:end] + data[-12:])
    [page] = pages_of(path)
    assert page.image.shape[1::-1] == page.size == (60, 40)
