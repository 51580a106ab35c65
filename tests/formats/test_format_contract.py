"""What every format promises, and finding the images that labels describe."""

import gc
import json
import re

import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.formats.labels import SLIDE_REGIONS
from docsynth.geometry import Box
from docsynth.labels import labels_on

each_format = pytest.mark.parametrize("to", FORMATS)
OUTLINE = [[10.0, 20.0], [110.0, 20.0], [110.0, 40.0], [10.0, 40.0]]


def one_line(text='Ærø <&> "ſ"'):
    return Page(200, 100, [Region("title", OUTLINE, [Line("title", text, OUTLINE)])], source="a.png")


def picture(path, size=(200, 100)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, (200, 30, 10)).save(path)


@each_format
def test_generated_lines_come_back(to, tmp_path):
    slides = docsynth.Generator("slides", seed=3)
    pages = [slides[index].page for index in range(4)]
    FORMATS[to].write([(f"deck/{n}.jpg", page) for n, page in enumerate(pages)], tmp_path, Options())
    read = read_labelled(tmp_path)
    assert [item.name for item in read] == [f"deck/{n}" for n in range(4)]
    for page, item in zip(pages, read, strict=True):
        assert [(li.label, li.text) for li in item.page.lines] == [(li.label, li.text) for li in page.lines]
        for ours, theirs in zip(page.lines, item.page.lines, strict=True):
            assert Box.around(theirs.polygon) == pytest.approx(Box.around(ours.polygon), abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("to", [name for name, format in FORMATS.items() if "level" not in format.options])
def test_what_generated_pages_know_comes_back(to, slide_dataset, print_dataset, tmp_path):
    def known(page):
        return [
            (
                (region.label, region.id, region.parent, [(cell.row, cell.column) for cell in region.cells]),
                [(li.text, li.cell, li.direction, li.language, li.font) for li in region.lines],
            )
            for region in sorted(page.regions, key=lambda region: region.id)
        ]

    pages = [sample.page for data in (slide_dataset, print_dataset) for sample in docsynth.open(data)]
    FORMATS[to].write([(f"{n:02d}.png", page) for n, page in enumerate(pages)], tmp_path, Options())
    assert [known(item.page) for item in read_labelled(tmp_path)] == [*map(known, pages)]


@each_format
def test_labels_follow_an_image_of_another_size(to, tmp_path):
    FORMATS[to].write([("a.png", one_line())], tmp_path, Options())
    picture(tmp_path / "a.png", (400, 200))
    [item] = read_labelled(tmp_path)
    assert item.image.shape == (200, 400, 3) and item.image[0, 0].tolist() == [200, 30, 10]
    assert Box.around(item.page.lines[0].polygon) == (20, 40, 220, 80)
    assert item.page.lines[0].text == one_line().lines[0].text


@each_format
def test_an_image_of_other_proportions_is_refused(to, tmp_path):
    FORMATS[to].write([("a.png", one_line())], tmp_path, Options())
    picture(tmp_path / "a.png", (100, 200))
    with pytest.raises(DocsynthError, match="cropped or turned"):
        _ = read_labelled(tmp_path)[0].page


@each_format
def test_a_cut_file_is_named(to, tmp_path):
    FORMATS[to].write([("a.png", one_line())], tmp_path, Options())
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(DocsynthError, match=file.name):
        read_labelled(tmp_path)


@each_format
def test_a_file_as_windows_saves_it_reads_the_same(to, tmp_path):
    FORMATS[to].write([("a.png", one_line())], tmp_path, Options())
    [file], clean = tmp_path.iterdir(), read_labelled(tmp_path)[0].page
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert read_labelled(tmp_path)[0].page == clean


@pytest.mark.parametrize(
    ("to", "labels", "named", "image"),
    [
        ("page", "book/page", "a.png", "book/a.png"),  # Transkribus
        ("page", "GT-PAGE", "a.tif", "OCR-D-IMG/a.tif"),
        ("page", "", "a.tif", "a.JPG"),  # converted since
        ("coco", "", "a.png", "images/a.png"),
        ("coco", "annotations", "a.png", "images/a.png"),  # CVAT
        ("coco", "", "images\\a.png", "images/a.png"),
        ("coco", "", "C:\\Users\\me\\a.png", "a.png"),
    ],
)
def test_images_are_found_where_tools_put_them(to, labels, named, image, tmp_path):
    root = tmp_path / "set"
    FORMATS[to].write([(named, one_line())], root / labels, Options())
    picture(root / image)
    assert read_labelled(root / labels)[0].image_path.samefile(root / image)


@each_format
@pytest.mark.parametrize("width", [b"0", b"NaN", b"2000000000"])
def test_an_impossible_size_is_refused(to, width, tmp_path):
    FORMATS[to].write([("a.png", one_line())], tmp_path, Options())
    [file] = tmp_path.iterdir()
    file.write_bytes(re.sub(rb'(?i)(idth"?[:=]"?)200', rb"\g<1>" + width, file.read_bytes()))
    with pytest.raises(DocsynthError, match=file.name):
        read_labelled(tmp_path)


def test_a_missing_image_fails_only_when_it_is_wanted(tmp_path):
    FORMATS["page"].write([("a.png", one_line())], tmp_path, Options())
    [item] = read_labelled(tmp_path / "a.xml")
    assert len(item.page.lines) == 1
    with pytest.raises(DocsynthError, match=r"cannot find the image 'a\.png'"):
        _ = item.image


def test_labels_describe_the_image_as_exif_turns_it(tmp_path):
    FORMATS["page"].write([("a.jpg", one_line())], tmp_path, Options())
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.zeros((200, 100, 3), np.uint8)).save(tmp_path / "a.jpg", exif=exif)
    [item] = read_labelled(tmp_path)
    assert item.image.shape[:2] == (item.page.height, item.page.width) == (100, 200)


def test_other_files_are_passed_over(tmp_path):
    (tmp_path / "mets.xml").write_text("<mets/>")
    (tmp_path / "metadata.json").write_text(json.dumps({"title": "x"}))
    (tmp_path / "._a.xml").write_bytes(b"\0\5")
    with pytest.raises(DocsynthError, match="no labelled pages"):
        read_labelled(tmp_path)
    FORMATS["page"].write([("a.png", one_line())], tmp_path, Options())
    assert [item.name for item in read_labelled(tmp_path)] == ["a"]


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_a_reader_leaves_no_cycles_since_none_are_collected_while_a_folder_is_read(name, tmp_path):
    FORMATS[name].write([("a.png", docsynth.Generator(size=256)[1].page)], tmp_path, Options())
    read_labelled(tmp_path)
    gc.collect()
    read_labelled(tmp_path)
    assert gc.collect() == 0


def test_the_class_ids_of_slides_cover_their_labels():
    assert sorted(SLIDE_REGIONS) == sorted([*labels_on("slides"), "slide"])
