"""An export drops nothing in silence, and teaches nothing wrong."""

import csv
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from lxml import etree
from PIL import Image

from docsynth import Line, Page, Region, export_pages
from docsynth.formats import FORMATS, Options
from docsynth.geometry import Box
from docsynth.geometry.polygons import area, corners


def box(*edges):
    return corners(Box(*edges))


def labelled(folder, regions, *names):
    """Our own JSON beside images of stripes."""
    for name in names or ["a.png"]:
        FORMATS["json"].write([(name, Page(120, 80, regions, name.rpartition("/")[2]))], folder, Options())
        Image.fromarray(np.tile(np.uint8([0, 255]), (80, 60))).save(folder / name)
    return folder


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_coco_with_classes_of_lines_and_of_regions_keeps_every_object(tmp_path):
    names = ["bullet", "footnote", "ornament"]
    data = {
        "images": [{"id": 1, "file_name": "a.png", "width": 120, "height": 80}],
        "categories": [{"id": n, "name": name} for n, name in enumerate(names)],
        "annotations": [{"image_id": 1, "category_id": n, "bbox": [5, 20 * n, 50, 15]} for n in range(3)],
    }
    (tmp_path / "in.json").write_text(json.dumps(data))
    done = export_pages(tmp_path / "in.json", tmp_path / "out", "yolo", images=False)
    rows = (tmp_path / "out/labels/train/a.txt").read_text().splitlines()
    assert [done.classes["regions"][int(row.split()[0])] for row in rows] == names and not done.counts


@pytest.mark.parametrize("images", [True, False])
def test_yolo_sees_no_ignored_area_but_still_the_lines_on_it(images, tmp_path):
    line = Line("title", "", box(20, 20, 60, 30))
    data = labelled(
        tmp_path / "in", [Region("ignore", box(10, 10, 100, 50)), Region("title", line.polygon, [line])]
    )
    done = export_pages(data, tmp_path / "out", "yolo", images=images)
    image = np.asarray(Image.open(tmp_path / "out/images/train/a.png").convert("L"))
    assert np.ptp(image[30:50, 10:100]) == 0 and np.ptp(image[20:30, 20:60]) == np.ptp(image[50:]) == 255
    assert done.counts == {"images written with their ignore areas covered": 1}


@pytest.mark.parametrize("to", ["page", "alto", "hocr"])
@pytest.mark.parametrize(("decision", "images"), [("{}", True), ("{}", False), ("", True)])
def test_an_ignored_area_is_covered_on_a_generated_page_and_else_counted(to, decision, images, tmp_path):
    data = labelled(tmp_path / "in", [Region("ignore", box(10, 10, 100, 50))])
    [file] = data.glob("*.json")
    file.write_bytes(replace(Page.from_json(file.read_bytes()), decision=decision).to_json())
    done = export_pages(data, tmp_path / "out", to, images=images)
    covers = bool(decision) and images
    if images:
        image = np.asarray(Image.open(tmp_path / "out/a.png").convert("L"))
        assert np.ptp(image[10:50, 10:100]) == (0 if covers else 255)
    assert any("left uncovered" in phrase for phrase in done.counts) != covers


def test_what_reading_and_writing_lose_is_on_the_screen(command, tmp_path):
    frame = Region("frame", box(0, 0, 120, 80), holes=[box(5, 5, 115, 75)])
    data = labelled(tmp_path / "in", [frame, Region("rule", box(10, 10, 100, 12))])
    status, _, errors = command("export", data, "--to", "alto", "--label", "rule=", "--out", "out")
    assert (status, errors) == (0, "regions left out by --label: 1\nholes in regions filled: 1\n")


@pytest.mark.parametrize(("second", "warned"), [("valid", False), ("test", True)])
def test_real_pages_have_a_validation_split_if_a_folder_is_named_so(second, warned, command, tmp_path):
    data = labelled(tmp_path / "in", [Region("rule", box(10, 10, 100, 12))], "train/a.png", f"{second}/a.png")
    assert ("no val split" in command("export", data, "--to", "yolo", "--out", "out")[1]) == warned


def test_the_pages_of_a_book_are_numbered_in_alto(tmp_path):
    data = labelled(tmp_path / "in", [], "one/a.png", "one/b.png", "two/a.png")
    export_pages(data, tmp_path / "out", "alto")
    pages = [etree.parse(path).find(".//{*}Page") for path in sorted((tmp_path / "out").rglob("*.xml"))]
    assert [page.get("PHYSICAL_IMG_NR") for page in pages] == ["1", "2", "1"]


def test_line_images_have_an_index_and_a_count_of_their_characters(tmp_path):
    lines = [
        Line("text", '"fuͤr, uns"', box(10, 10, 100, 25), font="Some Fraktur"),
        Line("text", "", box(10, 30, 100, 45)),
        Line("text", "uns", box(10, 50, 100, 65)),
    ]
    data = labelled(tmp_path / "in", [Region("paragraph", box(10, 10, 100, 65), lines)], "book/a.png")
    export_pages(data, tmp_path / "out", "lines")
    rows = table(tmp_path / "out/index.csv")
    assert [list(row.values()) for row in rows] == [
        ["book/a-0001.png", "book/a", "Some Fraktur", '"fuͤr, uns"'],
        ["book/a-0003.png", "book/a", "", "uns"],
    ]
    assert all((tmp_path / "out" / row["file"]).is_file() for row in rows)
    counts = {row["character"]: int(row["count"]) for row in table(tmp_path / "out/characters.csv")}
    assert counts == Counter('"fuͤr, uns"uns')


@pytest.mark.parametrize(
    ("file", "folder", "stated"),
    [
        ("annotations/instances_{}.json", "images/{}", "a.png"),
        ("{}.json", "{}", "a.png"),
        ("{}/_annotations.coco.json", "{}", "a.png"),
        ("of-{}.json", "images/{}", "images/{}/a.png"),
    ],
    ids=["CVAT", "PubLayNet", "Roboflow", "paths"],
)
@pytest.mark.parametrize(("train", "val"), [("Train", "Val"), ("train2017", "val2017")])
def test_validation_pages_stay_out_of_training(file, folder, stated, train, val, tmp_path):
    for split, tone in ((train, 0), (val, 255)):
        image = tmp_path / "in" / folder.format(split) / "a.png"
        labels = tmp_path / "in" / file.format(split)
        for path in (image, labels):
            path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (40, 30), tone).save(image)
        labels.write_text(json.dumps({"images": [{"id": 1, "file_name": stated.format(split)}]}))
    export_pages(tmp_path / "in", tmp_path / "out", "yolo")
    assert 'val: "images/val"\n' in (tmp_path / "out/data.yaml").read_text()
    assert [np.min(Image.open(tmp_path / f"out/images/{name}/a.png")) for name in ("train", "val")] == [
        0,
        255,
    ]


@pytest.mark.parametrize(
    ("to", "file", "mark"),
    [
        ("coco", "annotations.json", '"iscrowd":1'),
        ("icdar", "gt_a.txt", ",###"),
        ("page", "a.xml", "<UnknownRegion"),
        ("alto", "a.xml", 'LABEL="ignore"'),
        ("hocr", "a.hocr", 'class="ocr_noise"'),
    ],
)
def test_a_format_that_can_mark_an_ignored_area_does(to, file, mark, tmp_path):
    export_pages(labelled(tmp_path / "in", [Region("ignore", box(10, 10, 100, 50))]), tmp_path / "out", to)
    assert mark in (tmp_path / "out" / file).read_text()


def test_a_mask_becomes_a_polygon_of_its_area_in_yolo(tmp_path):
    ring = np.zeros((80, 120), bool)
    ring[10:70, 20:100] = True
    ring[30:50, 40:80] = False
    changes = np.flatnonzero(np.diff(ring.ravel("F"))) + 1
    mask = {"size": [80, 120], "counts": np.diff([0, *changes, ring.size]).tolist()}
    data = {
        "images": [{"id": 1, "file_name": "a.png", "width": 120, "height": 80}],
        "categories": [{"id": 1, "name": "ornament"}],
        "annotations": [
            {"image_id": 1, "category_id": 1, "bbox": [20, 10, 80, 60], "iscrowd": 1, "segmentation": mask}
        ],
    }
    (tmp_path / "in.json").write_text(json.dumps(data))
    export_pages(tmp_path / "in.json", tmp_path / "out", "yolo", task="segment", images=False)
    [row] = (tmp_path / "out/labels/train/a.txt").read_text().splitlines()
    points = np.array(row.split()[1:], float).reshape(-1, 2) * (120, 80)
    assert area(points.tolist()) == pytest.approx(ring.sum(), abs=1)


@pytest.mark.parametrize("images", [True, False])
def test_coco_marks_an_ignored_area_and_covers_it_in_the_images_that_it_writes(images, tmp_path):
    line = Line("title", "", box(20, 20, 60, 30))
    regions = [Region("ignore", box(10, 10, 100, 50)), Region("title", line.polygon, [line])]
    export_pages(labelled(tmp_path / "in", regions), tmp_path / "out", "coco", images=images)
    items = json.loads((tmp_path / "out/annotations.json").read_bytes())["annotations"]
    assert sorted(item["iscrowd"] for item in items) == [0, 1]
    written = [np.asarray(Image.open(path).convert("L")) for path in (tmp_path / "out").rglob("*.png")]
    spreads = [(np.ptp(image[30:50, 10:100]), np.ptp(image[20:30, 20:60])) for image in written]
    assert spreads == ([(0, 255)] if images else [])
