"""What a format leaves optional may be absent, shapes stay as they are, and what is lost is counted."""

import json

import numpy as np
import pytest
import shapely
from PIL import Image
from pycocotools import mask as coco_masks

from docsynth import DocsynthError, Line, Page, Region, Word
from docsynth.formats import FORMATS, WRITERS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners, shape_of
from docsynth.io.omissions import Omissions

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def box(*edges):
    return corners(Box(*edges))


def read_with_losses(path, labels=None):
    omissions = Omissions()
    return read_labelled(path, labels, omissions=omissions)[0].page, +omissions.counts


def coco_file(folder, *annotations, image=None, name="picture"):
    items = [{"image_id": 1, "category_id": 1} | fields for fields in annotations]
    image = {"id": 1, "file_name": "a.png"} | ({"width": 40, "height": 30} if image is None else image)
    data = {"images": [image], "categories": [{"id": 1, "name": name}], "annotations": items}
    (folder / "in.json").write_text(json.dumps(data))
    return folder / "in.json"


def as_coco(page, folder):
    FORMATS["coco"].write([("a.png", page)], folder, Options(level="regions"))
    return json.loads((folder / "annotations.json").read_text())["annotations"]


@pytest.mark.parametrize("seed", range(12))
def test_a_mask_keeps_every_pixel_whatever_its_holes_and_islands(seed, tmp_path):
    mask = (np.random.default_rng(seed).random((6, 8)) < 0.2 + 0.05 * seed).repeat(5, 0).repeat(5, 1)
    counts = coco_masks.encode(np.asfortranarray(mask, np.uint8))["counts"].decode()
    file = coco_file(tmp_path, {"iscrowd": 1, "segmentation": {"size": [30, 40], "counts": counts}})
    page, lost = read_with_losses(file)
    [region] = page.regions
    rows, columns = np.mgrid[:30, :40] + 0.5
    assert np.array_equal(shapely.contains_xy(shape_of(region.polygon, region.holes), columns, rows), mask)
    assert (region.label, lost) == ("picture", {"masks marked iscrowd read as single objects": 1})
    [written] = as_coco(page, tmp_path)
    drawn = coco_masks.decode(coco_masks.merge(coco_masks.frPyObjects(written["segmentation"], 30, 40)))
    assert written["area"] == mask.sum() and np.array_equal(drawn, mask)


def test_plain_runs_are_read_and_damaged_ones_named(tmp_path):
    file = coco_file(tmp_path, {"segmentation": {"size": [30, 40], "counts": [300, 90, 810]}})
    assert Box.around(read_labelled(file)[0].page.regions[0].polygon) == (10, 0, 13, 30)
    with pytest.raises(DocsynthError, match=r"annotations\.0 has a damaged shape"):
        read_labelled(coco_file(tmp_path, {"segmentation": {"size": [30, 40], "counts": [300, 9000]}}))


def test_an_object_in_two_parts_stays_one_object_of_two_parts(tmp_path):
    parts = [[0, 0, 10, 0, 10, 10, 0, 10], [25, 15, 25, 25, 40, 25, 40, 15]]
    page, _ = read_with_losses(coco_file(tmp_path, {"bbox": [0, 0, 40, 25], "segmentation": parts}))
    [written] = as_coco(page, tmp_path)
    assert (written["area"], len(written["segmentation"])) == (250, 2)
    assert WRITERS["page"].losses(page, Options()) == {"regions in several parts joined by thin bridges": 1}
    assert WRITERS["yolo"].losses(page, Options(level="regions")) == {"outlines made boxes": 1}


def test_coco_needs_no_box_and_no_size(tmp_path):
    Image.new("RGB", (64, 48)).save(tmp_path / "a.png")
    triangle = {"bbox": [], "segmentation": [[1, 1, 9, 1, 9, 9]], "score": None}
    turned = {"bbox": [10, 20, 20, 4], "attributes": {"rotation": 90}}
    page, lost = read_with_losses(coco_file(tmp_path, triangle, turned, {}, image={}))
    assert (page.width, page.height, lost) == (64, 48, {"annotations without a shape left out": 1})
    assert [Box.around(region.polygon) for region in page.regions] == [(1, 1, 9, 9), (18, 12, 22, 32)]


@pytest.mark.parametrize("space", ["", 'HPOS="10" VPOS="10" WIDTH="80" HEIGHT="40"'])
def test_alto_needs_no_size_and_a_line_no_place_of_its_own(space, tmp_path):
    Image.new("RGB", (100, 60)).save(tmp_path / "a.png")
    (tmp_path / "a.xml").write_text(
        "<alto><Description><MeasurementUnit>pixel</MeasurementUnit></Description>"
        f"<Layout><Page><PrintSpace {space}><TextBlock><TextLine>"
        '<String CONTENT="quay" HPOS="20" VPOS="30" WIDTH="50" HEIGHT="10"/></TextLine></TextBlock>'
        '<Illustration><Shape><Circle HPOS="50" VPOS="15" RADIUS="5"/></Shape></Illustration>'
        "</PrintSpace></Page></Layout></alto>"
    )
    page = read_labelled(tmp_path)[0].page
    assert (page.width, page.height, page.lines[0].polygon) == (100, 60, box(20, 30, 70, 40))
    assert Box.around(page.regions[1].polygon) == pytest.approx((45, 10, 55, 20))


@pytest.mark.parametrize("far", ["900000000", "-9" + "0" * 200], ids=["right", "left"])
@pytest.mark.parametrize("to", FORMATS)
def test_a_far_off_point_is_cut_at_the_edge(to, far, tmp_path):
    outline = box(10, 20, 77, 40)
    page = Page(200, 100, [Region("text", outline, [Line("text", "a", outline, [[10, 35], [77, 35]])])])
    FORMATS[to].write([("a.png", page)], tmp_path, Options())
    [file] = tmp_path.iterdir()
    file.write_text(file.read_text().replace("77", far))
    read, lost = read_with_losses(file)
    ends = (10, 200) if far[0] != "-" else (0, 10)
    assert Box.around(read.lines[0].polygon) == (ends[0], 20, ends[1], 40)
    assert Box.around(read.lines[0].baseline) == (ends[0], 35, ends[1], 35)
    assert lost == {"far-off shapes cut at the edge of their page": 3}


def test_what_reading_page_loses_is_counted(tmp_path):
    coords = '<Coords points="0,0 9,0 9,9"/>'
    text = "<TextEquiv><Unicode>a</Unicode></TextEquiv>"
    (tmp_path / "a.xml").write_text(
        f'<PcGts><Page imageWidth="50" imageHeight="50"><TextRegion type="credit">{coords}{text}</TextRegion>'
        f'<TextRegion type="heading">{coords}<TextLine>{coords}{text}{text}</TextLine></TextRegion>'
        f"<SeparatorRegion>{coords}</SeparatorRegion><ImageRegion/></Page></PcGts>"
    )
    assert read_with_losses(tmp_path, {"rule": ""})[1] == {
        "regions of the type credit read as paragraph": 1,
        "transcriptions of whole regions left out": 1,
        "lines whose alternative readings are left out": 1,
        "regions left out by --label": 1,
        "regions without a place left out": 1,
    }


@pytest.mark.parametrize("to", ["page", "alto", "hocr"])
def test_the_lines_of_a_region_without_an_outline_are_written(to, tmp_path):
    lines = [Line("text", "kept", box(10, 20, 70, 40)), Line("text", "nowhere", [])]
    page = Page(200, 100, [Region("paragraph", [], lines)])
    WRITERS[to].write([("a.png", page)], tmp_path, Options())
    assert "kept" in next(tmp_path.iterdir()).read_text()
    assert WRITERS[to].losses(page, Options())["regions or lines without a place left out"] == 1


def test_icdar_truth_without_text_has_its_last_comma_and_results_have_none(tmp_path):
    page = Page(200, 100, [Region("text", box(1, 2, 30, 40), [Line("text", "", box(1, 2, 30, 40))])])
    for format in (WRITERS["icdar"], WRITERS["icdar"].for_predictions()):
        format.write([("a.png", page)], tmp_path, Options())
    assert (tmp_path / "gt_a.txt").read_text() == "1,2,30,2,30,40,1,40,\n"
    assert (tmp_path / "res_a.txt").read_text() == "1,2,30,2,30,40,1,40\n"


@pytest.mark.parametrize(("others", "decision"), [(["quay"], ""), ([], "{}")], ids=["real", "generated"])
def test_an_unreadable_line_is_no_empty_transcription(others, decision, tmp_path):
    outline = box(1, 2, 30, 40)
    lines = [Line("text", text, outline, words=[Word(text, outline)]) for text in ["", *others]]
    page = Page(200, 100, [Region("text", outline, lines)], decision=decision)
    for to in ("icdar", "coco", "page"):
        WRITERS[to].write([("a.png", page)], tmp_path, Options(level="words"))
    assert [row.split(",")[8] for row in (tmp_path / "gt_a.txt").read_text().split()] == ["###", *others]
    annotations = json.loads((tmp_path / "annotations.json").read_text())["annotations"]
    assert [item.get("text") for item in annotations] == [None, *others]
    assert (tmp_path / "a.xml").read_text().count("<Unicode") == 2 * len(others)
    marked = "lines without a text marked ###"
    assert WRITERS["icdar"].losses(page, Options())[marked] == 1
    assert marked not in WRITERS["icdar"].for_predictions().losses(page, Options())
    assert WRITERS["hocr"].losses(page, Options())["words without a text left out"] == 1


@pytest.mark.parametrize("name", ["chart", "formula", "Table", "figure", " picture "])
def test_a_figure_in_coco_is_no_line_of_text(name, tmp_path):
    page, _ = read_with_losses(coco_file(tmp_path, {"bbox": [1, 1, 20, 20]}, name=name))
    assert [(region.label, region.lines) for region in page.regions] == [(name.strip(), [])]


def test_what_other_tools_add_to_coco_is_read_or_counted(tmp_path):
    plain = {"bbox": [1, 1, 20, 20], "ignore": 0, "attributes": {"occluded": False, "text": "quay"}}
    file = coco_file(tmp_path, plain, plain | {"ignore": 1, "attributes": {"occluded": True}}, name="word")
    page, lost = read_with_losses(file)
    assert [region.label for region in page.regions] == ["word", "ignore"]
    assert (page.lines[0].text, lost) == ("quay", {"objects whose attributes are left out": 1})


def test_transkribus_s_order_of_lines_is_kept_and_its_tags_are_counted(tmp_path):
    def line(custom, text):
        reading = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
        return f'<TextLine custom="{custom}"><Coords points="0,0 9,0 9,9"/>{reading}</TextLine>'

    lines = line("readingOrder {index:10;} unclear {offset:0; length:1;}", "b")
    lines += line("readingOrder {index:9;}", "a")
    (tmp_path / "a.xml").write_text(
        f'<PcGts><Page imageWidth="50" imageHeight="50"><TextRegion>{lines}</TextRegion></Page></PcGts>'
    )
    page, lost = read_with_losses(tmp_path)
    assert [line.text for line in page.lines] == ["a", "b"]
    assert lost == {"lines whose tags on parts of the text are left out": 1}


def test_a_line_that_has_only_a_baseline_is_no_background_to_a_detector(tmp_path):
    line = Line("text", "quay", [], [[10, 50], [90, 50]], x_height=10)
    page = Page(200, 100, [Region("paragraph", box(0, 0, 99, 99), [line])])
    WRITERS["icdar"].write([("a.png", page)], tmp_path, Options())
    assert (tmp_path / "gt_a.txt").read_text() == "10,31,90,31,90,57,10,57,quay\n"
    assert WRITERS["icdar"].losses(page, Options())["lines given an estimated outline"] == 1


@pytest.mark.parametrize(("stated", "dpi"), [(400, 400), (72, 300)])
def test_alto_in_millimetres_without_a_size_follows_its_image_s_resolution(stated, dpi, tmp_path):
    Image.new("L", (900, 900)).save(tmp_path / "a.png", dpi=(stated, stated))
    (tmp_path / "a.xml").write_text(
        "<alto><Description><MeasurementUnit>mm10</MeasurementUnit></Description><Layout><Page><PrintSpace>"
        '<Illustration HPOS="254" VPOS="254" WIDTH="254" HEIGHT="254"/></PrintSpace></Page></Layout></alto>'
    )
    page, lost = read_with_losses(tmp_path)
    assert Box.around(page.regions[0].polygon) == (dpi, dpi, 2 * dpi, 2 * dpi)
    assert bool(lost) == (stated != dpi)
