import json

import pytest
from pycocotools.coco import COCO

from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def box(*edges):
    return corners(Box(*edges))


def written(page, folder, **options):
    FORMATS["coco"].write([("a.png", page)], folder, Options(**options))
    return COCO(folder / "annotations.json")


def test_every_class_is_listed_even_if_no_page_has_it(tmp_path):
    line = Line("title", "é", box(10, 20, 110, 40), score=0.75)
    coco = written(
        Page(200, 100, [Region("title", line.polygon, [line])]), tmp_path, labels=("text", "title")
    )
    assert {c["id"]: c["name"] for c in coco.cats.values()} == {1: "text", 2: "title"}
    [item] = coco.anns.values()
    assert (item["bbox"], item["category_id"], item["score"]) == ([10, 20, 100, 20], 2, 0.75)
    assert coco.annToMask(item).sum() == item["area"] == 2000


def test_a_frame_stays_hollow(tmp_path):
    frame = Region("frame", box(10, 10, 190, 90), holes=[box(20, 20, 180, 80)])
    coco = written(Page(200, 100, [frame]), tmp_path, level="regions")
    [item] = coco.anns.values()
    assert coco.annToMask(item).sum() == item["area"] == 180 * 80 - 160 * 60
    [read] = read_labelled(tmp_path)[0].page.regions
    assert (read.label, read.lines, [*map(Box.around, read.holes)]) == ("frame", [], [(20, 20, 180, 80)])


def foreign(folder, **changes):
    item = {"id": 1, "image_id": 7, "category_id": 0, "bbox": [1, 2, 30, 10]} | changes
    image = {"id": 7, "file_name": "../../a.b.png", "width": 50, "height": 40}
    data = {"images": [image], "categories": [{"id": 0, "name": "name"}], "annotations": [item]}
    (folder / "x.json").write_text(json.dumps(data))
    return read_labelled(folder / "x.json")[0]


@pytest.mark.parametrize("segmentation", [None, [], [[]], {}, [[1, 2, 3, 4]]])
def test_the_box_stands_in_for_a_missing_outline(segmentation, tmp_path):
    item = foreign(tmp_path, segmentation=segmentation)
    assert item.name == "a.b"
    assert [(line.label, line.polygon) for line in item.page.lines] == [("name", box(1, 2, 31, 12))]


def test_a_crowd_has_no_ground_truth(tmp_path):
    assert [(r.label, r.lines) for r in foreign(tmp_path, iscrowd=1).page.regions] == [("ignore", [])]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"image_id": 8}, "image 8"), ({"category_id": 3}, "category 3"), ({"bbox": [1, 2]}, "0.bbox")],
)
def test_a_broken_annotation_is_named(change, cause, tmp_path):
    with pytest.raises(DocsynthError, match=cause):
        foreign(tmp_path, **change)
