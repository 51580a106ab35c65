"""What `segment_files` takes, and the images that it puts beside its results."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

import docsynth
from docsynth import DocsynthError
from docsynth.files import sha256
from docsynth.formats import read_labelled
from docsynth.io.documents import pages_of
from docsynth.parallel import Threads
from docsynth_models import Segmenter, segment_files

PAPER = Image.new("RGB", (90, 60), "white")


@pytest.fixture(scope="module")
def model(colour_model):
    return colour_model()


@pytest.fixture(autouse=True)
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scans").mkdir()
    PAPER.save("scans/a.png")
    PAPER.save("scans/book.pdf", save_all=True, append_images=[PAPER])


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("[!.]*") if p.is_file())


@pytest.mark.parametrize("to", ["page", "alto", "coco", "icdar"])
def test_results_can_be_moved_and_exported(to, model):
    segment_files("scans", "found", model, to=to)
    shutil.rmtree("scans")
    docsynth.export_pages(shutil.move("found", "moved"), "export", to="page", workers=1)
    assert {"a.png", "book-0001.jpg", "book-0002.jpg"} < {*files("export")}


def test_yolo_has_its_images_apart_and_they_can_be_left_out(model):
    segment_files("scans/a.png", "yolo", model, to="yolo")
    assert files("yolo") == ["data.yaml", "images/a.png", "labels/a.txt"]
    segment_files("scans", "bare", model, to="page", images=False)
    assert files("bare") == ["a.xml", "book-0001.xml", "book-0002.xml"]


@pytest.mark.parametrize("out", ["scans", "scans/found", "."])
def test_a_second_run_takes_no_image_of_the_first_for_a_page(out, model):
    assert [segment_files("scans", out, model, to="page").pages for _ in range(2)] == [3, 3]


def test_someone_elses_image_is_never_replaced(model):
    Path("out").mkdir()
    shutil.copy("scans/a.png", "out")
    assert segment_files("scans/a.png", "out", model, to="page").pages == 1
    Path("out/a.png").write_bytes(b"another")
    with pytest.raises(DocsynthError, match=r"a\.png exists"):
        segment_files("scans/a.png", "out", model, to="page")
    assert Path("out/a.png").read_bytes() == b"another"


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png", "webp"])
def test_an_image_that_is_stored_turned_comes_out_upright(suffix, model):
    exif = Image.Exif()
    exif[0x0112] = 6
    PAPER.save(f"turned.{suffix}", exif=exif)
    segment_files(f"turned.{suffix}", "out", model, to="page")
    [found] = read_labelled("out")
    with Image.open(f"out/turned.{suffix}") as image:
        assert image.size == (found.labels.width, found.labels.height) == (60, 90)
        assert image.getexif().get(0x0112, 1) == 1


def test_shards_give_what_their_samples_give():
    for split in ("train", "val"):
        docsynth.generate(docsynth.Generator(split=split), Path("data"), 2, shard_size=1, workers=1)
    assert segment_files("data", "all", "slides", images=False).pages == 4
    segment_files("data", "out", "slides", split="val")
    found, sample = read_labelled("out")[1], docsynth.open("data", "val")[1]
    assert found.name == "val/000000001" and found.encoded == sample.encoded
    assert found.page.regions == Segmenter("slides").segment(sample.image).regions != []
    with pytest.raises(DocsynthError, match="is a shard; name its dataset"):
        segment_files("data/val-000000.tar", "out", "slides")


def test_another_tools_manifest_makes_no_dataset(model):
    Path("scans/manifest.json").write_text('{"type": "Manifest"}')
    assert segment_files("scans", "out", model).pages == 3


def test_a_tiffs_thumbnail_is_no_page():
    with TiffImagePlugin.AppendingTiffWriter("scan.tif", new=True) as tiff:
        for image, kind in (PAPER, 0), (PAPER.reduce(4), 1):
            image.save(tiff, "TIFF", tiffinfo={254: kind})
            tiff.newFrame()
    assert [page.name for page in pages_of("scan.tif")] == ["scan"]


def test_a_pdf_page_of_one_point_a_pixel_is_not_blown_up():
    Image.new("1", (5000, 7000)).save("huge.pdf")
    width, height = pages_of("huge.pdf")[0].scan(100).size
    assert width * height == pytest.approx(64e6, rel=0.001) and width / height == pytest.approx(
        5 / 7, abs=0.001
    )


def test_threads_can_read_pdfs_side_by_side():
    noise = np.random.default_rng(0).integers(0, 255, (8, 60, 90, 3), np.uint8)
    first, *rest = map(Image.fromarray, noise)
    first.save("noise.pdf", save_all=True, append_images=rest)
    pages = pages_of("noise.pdf") * 10

    def read(page):
        return page.scan(5000, words=True).pixels.tobytes()

    with Threads(8) as pool:
        assert list(pool.map(read, pages, len(pages))) == list(map(read, pages))


def test_a_scan_does_not_become_replaceable_by_having_been_copied(model):
    for folder, colour in {"project/v1": "white", "more/v1": "red"}.items():
        Path(folder).mkdir(parents=True)
        Image.new("RGB", (90, 60), colour).save(f"{folder}/a.png")
    original = Path("project/v1/a.png").read_bytes()
    segment_files("project/v1", "project", model, to="page")
    with pytest.raises(DocsynthError, match=r"a\.png exists"):
        segment_files("more", "project", model, to="page")
    assert Path("project/v1/a.png").read_bytes() == original


@pytest.mark.parametrize("option", [{"task": "seg"}, {"dialect": "SegmOnto"}])
def test_a_misspelt_choice_is_refused(option, model):
    with pytest.raises(DocsynthError, match=f"unknown {min(option)}"):
        segment_files("scans", "out", model, to="yolo", **option)
    assert not Path("out").exists()


def test_a_result_in_a_ledger_of_format_1_is_replaced(model):
    Path("out").mkdir()
    Path("out/a.json").write_text("earlier")
    Path("out/.docsynth-written").write_text(f"# format 1\n{sha256(Path('out/a.json'))}\n")
    segment_files("scans/a.png", "out", model)
    assert read_labelled("out")[0].labels.width == 90


def test_a_run_names_the_pages_that_it_is_least_sure_of(model, cli):
    for number in range(7):  # the darker its red, the less sure the model is of a line
        page = PAPER.copy()
        page.paste((255 - 21 * number, 0, 0), (10, 20, 80, 40))
        page.save(f"scans/{number}.png")
    status, output, _ = cli("segment", "scans", "--model", model, "--out", "found", "--set", "min_score=0")
    named = [Path(row.split()[1]).stem for row in output.splitlines() if row.startswith("  ")]
    assert status == 0
    assert named and named == sorted(named, reverse=True) and named[0] == "6"
