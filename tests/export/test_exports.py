"""Exports, against the programs that read them."""

import json
import shutil
import tarfile

import numpy as np
import pytest
import shapely
import webdataset
import yaml
from PIL import Image
from pycocotools.coco import COCO

import docsynth
from docsynth import DocsynthError, Line, Page, Region
from docsynth.export.huggingface import huggingface_features
from docsynth.export.writing import export_pages
from docsynth.formats import FORMATS, WRITERS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth_models.batch import options_for
from docsynth_models.config import ModelConfig, Task

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
OUTLINE = corners(Box(10, 20, 110, 40))


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def parts(page, level):
    """The label and outline of each."""
    if level == "words":
        return [(line.label, word.polygon) for line in page.lines for word in line.words]
    return [(item.label, item.polygon) for item in getattr(page, level)]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["regions", "lines", "words"])
def test_pycocotools_finds_every_object_and_image(level, slide_dataset, tmp_path):
    export_pages(slide_dataset, tmp_path, "coco", level=level)
    coco, val = COCO(tmp_path / "annotations.json"), COCO(tmp_path / "annotations_val.json")
    assert (
        val.cats == coco.cats
        and [image["file_name"][:11] for image in val.imgs.values()] == ["images/val/"] * 3
    )
    for image, sample in zip(coco.imgs.values(), docsynth.open(slide_dataset), strict=True):
        assert (tmp_path / image["file_name"]).read_bytes() == sample.encoded
        for item, (label, polygon) in zip(
            coco.imgToAnns[image["id"]], parts(sample.page, level), strict=True
        ):
            assert coco.cats[item["category_id"]]["name"] == label
            assert Box.at(*item["bbox"]) == pytest.approx(Box.around(polygon), abs=0.02)
            assert coco.annToMask(item).sum() == pytest.approx(
                item["area"], abs=shapely.Polygon(polygon).length / 2
            )


@pytest.mark.parametrize("task", ["detect", "segment", "oriented"])
@pytest.mark.parametrize(("kind", "level"), [("slide_dataset", "lines"), ("print_dataset", "regions")])
def test_yolo_rows_cover_their_objects(task, kind, level, request, tmp_path):
    data = request.getfixturevalue(kind)
    export_pages(data, tmp_path, "yolo", task=task)
    described = yaml.safe_load((tmp_path / "data.yaml").read_bytes())
    assert "path" not in described and (tmp_path / described["val"]).is_dir()
    images = sorted((tmp_path / described["train"]).iterdir())
    for image, sample in zip(images, docsynth.open(data, "train"), strict=True):
        rows = (tmp_path / "labels/train" / image.with_suffix(".txt").name).read_text().splitlines()
        expected = [part for part in parts(sample.page, level) if part[0] != "ignore"]
        for row, (label, polygon) in zip(rows, expected, strict=True):
            number, *values = row.split()
            shares = np.array(values, float).reshape(-1, 2)
            assert described["names"][int(number)] == label and shares.min() >= 0 and shares.max() <= 1
            points = shares * Image.open(image).size
            if task == "oriented":
                assert len(points) == 4 and shapely.Polygon(points).buffer(2).contains(
                    shapely.Polygon(polygon)
                )
            else:
                box = Box.centred(*points.flat) if task == "detect" else Box.around(points)
                assert box == pytest.approx(Box.around(polygon), abs=0.01)


@pytest.mark.parametrize("to", [*FORMATS, "icdar"])
def test_an_export_reads_back_with_its_images(to, slide_dataset, tmp_path):
    export_pages(slide_dataset, tmp_path, to, split="val", **({"level": "lines"} if to == "icdar" else {}))
    for item, sample in zip(read_labelled(tmp_path), docsynth.open(slide_dataset, "val"), strict=True):
        assert item.image_path.read_bytes() == sample.encoded
        texts = [line.text for line in sample.page.lines if line.text or to != "icdar"]  # there it is ###
        assert [line.text for line in item.page.lines] == texts


@pytest.mark.slow
@pytest.mark.parametrize("to", [*WRITERS, "lines"])
def test_workers_change_nothing_and_all_classes_are_recorded(to, slide_dataset, tmp_path):
    for workers in (1, 2):
        export_pages(slide_dataset, tmp_path / str(workers), to, split="val", workers=workers)
    assert files(tmp_path / "1") == files(tmp_path / "2")
    assert json.loads(files(tmp_path / "1")["export.json"])["classes"]["lines"] == ["text", "title", "bullet"]


def real(folder, *names):
    page = Page(200, 100, [Region("title", OUTLINE, [Line("title", "a", OUTLINE)])])
    FORMATS["coco"].write([(name, page) for name in names], folder, Options())
    return folder


def test_real_slides_get_the_ids_of_generated_ones(tmp_path):
    data = real(tmp_path / "in", "images/a.png")
    assert export_pages(data, tmp_path / "a", "yolo", images=False).classes["lines"] == (
        "text",
        "title",
        "bullet",
    )
    assert files(tmp_path / "a")["labels/train/a.txt"] == b"1 0.300000 0.300000 0.500000 0.200000\n"
    export_pages(data, tmp_path / "b", "yolo", images=False, classes=["x", "y"])
    assert files(tmp_path / "b")["labels/train/a.txt"].startswith(b"2 ")


@pytest.mark.parametrize("kind", ["slide_dataset", "print_dataset"])
def test_predictions_get_the_ids_of_an_export(kind, request, tmp_path):
    data = request.getfixturevalue(kind)
    scheme = docsynth.open(data).scheme
    options = options_for(ModelConfig(network="slim", task=Task.of_format_1(scheme), scheme=scheme))
    assert export_pages(data, tmp_path, "yolo", images=False).classes == {options.level: options.labels}


def test_an_image_that_is_stored_turned_is_written_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (100, 200)).save(real(tmp_path / "in", "a.jpg") / "a.jpg", exif=exif)
    export_pages(tmp_path / "in", tmp_path / "out", "page")
    assert Image.open(tmp_path / "out/a.png").size == (200, 100)
    assert b'imageFilename="a.png"' in files(tmp_path / "out")["a.xml"]


def test_no_name_in_an_annotation_leads_out_of_the_folder(tmp_path):
    data = real(
        tmp_path / "in", "../a.png", "x/../../../b.png", "..\\c.png", str(tmp_path / "d.png"), "C:\\e.png"
    )
    assert export_pages(data, tmp_path / "out", "page").missing_images == 5
    written = {"export.json", "a.xml", "x/b.xml", "c.xml", "d.xml", "e.xml"}
    assert set(files(tmp_path)) == {"in/annotations.json", *(f"out/{name}" for name in written)}


def test_a_shard_with_other_names_in_it_is_refused_and_leaves_nothing(slide_dataset, tmp_path):
    data = shutil.copytree(slide_dataset, tmp_path / "in")
    with tarfile.open(data / "val-000000.tar", "a") as tar:
        tar.addfile(tarfile.TarInfo("../a.json"))
    with pytest.raises(DocsynthError, match=r"val-000000\.tar"):
        export_pages(data, tmp_path / "out", "page", workers=2)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@pytest.mark.parametrize(
    ("names", "arguments", "cause"),
    [
        (["a.png"], "--to cocoa", "did you mean 'coco'"),
        (["a.png"], "--to page --task segment", "--task is for yolo"),
        (["a.png"], "--to lines --height 0", "--height is from 8"),
        (["a.png"], "--to lines", "cannot find the image 'a.png'"),
        (["a.png"], "--to page --out in", "already holds annotations.json"),
        (["a.png"], "--to page --split val", "has no splits"),
        (["a.png", "A.jpg"], "--to page", "would both be written"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(names, arguments, cause, command, tmp_path):
    status, _, errors = command(
        "export", real(tmp_path / "in", *names).name, "--out", "out", *arguments.split()
    )
    assert status == 1 and cause in errors and errors.count("\n") == 1
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "annotations.json"]


def test_webdataset_loads_every_field(slide_dataset):
    shards = webdataset.WebDataset(str(slide_dataset / "train-000000.tar"), shardshuffle=False).decode("pil")
    for row, sample in zip(shards, docsynth.open(slide_dataset, "train"), strict=True):
        assert row["json"] == json.loads(sample.page.to_json())
        assert np.array_equal(np.asarray(row["mask.png"])[..., 0], sample.mask)
        assert row[sample.suffix].size == (sample.page.width, sample.page.height)


class BlankAtFirst(docsynth.Generator):
    def render(self, layout, decision):
        sample = super().render(layout, decision)
        if decision.index < 6:
            sample.page.regions = []
        return sample


@pytest.mark.slow
def test_hugging_face_loses_and_retypes_nothing(print_dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    docsynth.generate(BlankAtFirst("slides", settings={"masks.ink": True}), tmp_path / "data", 9, workers=1)
    assert [bool(sample.page.regions) for sample in docsynth.open(tmp_path / "data")] == [False] * 6 + [
        True
    ] * 3
    for data in (tmp_path / "data", print_dataset):
        loaded = datasets.load_dataset(
            "webdataset",
            data_files={"train": str(data / "train-*.tar")},
            features=huggingface_features(data),
            cache_dir=str(tmp_path / "cache"),
        )
        for row, sample in zip(loaded["train"], docsynth.open(data), strict=True):
            assert set(row) == {"__key__", "__url__", *sample.files()} and row["__key__"] == sample.key
            assert json.dumps(row["json"]) == json.dumps(json.loads(sample.page.to_json()))
            assert np.array_equal(row["mask.png"], sample.mask)


def test_the_ids_of_printed_lines_do_not_depend_on_the_pages(print_dataset, tmp_path):
    export_pages(print_dataset, tmp_path / "real", "page", images=False, workers=1)
    for name, data in {"a": print_dataset, "b": tmp_path / "real"}.items():
        done = export_pages(data, tmp_path / name, "coco", level="lines", images=False, workers=1)
        assert done.classes["lines"] == (
            *("text", "paragraph", "heading", "running-title", "page-number", "footnote", "marginal-note"),
            *("caption", "catchword", "table", "initial", "interlinear"),
        )
