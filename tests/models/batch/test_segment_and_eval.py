import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.formats.shapes import resized
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.documents import pages_of
from docsynth.masks import named_scheme
from docsynth_models import Segmenter

LINES = [Line("title", "", corners(Box(20, 10, 300, 45))), Line("bullet", "", corners(Box(40, 80, 200, 105)))]
SLIDE = Page(320, 200, [Region(line.label, line.polygon, [line]) for line in LINES])


@pytest.fixture(scope="module")
def model(colour_model):
    return colour_model()


@pytest.fixture
def save(painted, tmp_path):
    def write(name, pages=1):
        image, path = Image.fromarray(painted(SLIDE)).convert("P"), tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, **({"save_all": True, "append_images": [image] * (pages - 1)} if pages > 1 else {}))
        return path

    return write


def assert_is_the_slide(page):
    lines = resized(page, 320, 200).lines
    assert [line.label for line in lines] == ["title", "bullet"]
    assert np.array([line.polygon for line in lines]) == pytest.approx(
        np.array([li.polygon for li in LINES]), abs=2
    )


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("[!.]*") if p.is_file())


def test_python_takes_paths_and_pixels_of_any_size(model, painted, save):
    segmenter, large = Segmenter(model), painted(resized(SLIDE, 1280, 800))
    for image in (save("a.png"), large, Image.fromarray(large).convert("RGBA")):
        assert_is_the_slide(segmenter.segment(image))
    assert (segmenter.segment(large).width, segmenter.segment(large[..., 0]).height) == (1280, 800)
    with pytest.raises(DocsynthError, match="float64"):
        segmenter.segment(large / 255)
    with pytest.raises(DocsynthError, match="2 pages; segment_pages"):
        segmenter.segment(save("b.pdf", 2))
    assert [page.number for page in segmenter.segment_pages(save("b.pdf", 2))] == [1, 2]


@pytest.mark.parametrize("scale", [1, 9])
@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        ("1", "tif"),
        ("I;16", "tif"),
        ("CMYK", "jpg"),
        ("LA", "png"),
        ("P", "png"),
        ("L", "webp"),
        ("L", "tif"),
    ],
)
def test_every_kind_of_image_reads_upright(mode, suffix, scale, tmp_path):
    upright = np.full((40 * scale, 60 * scale), 255, np.uint8)
    upright[: 20 * scale, : 20 * scale] = 0
    stored, exif = np.rot90(upright), Image.Exif()
    image = Image.fromarray(stored.astype(np.uint16) * 257 if mode == "I;16" else stored).convert(mode)
    if mode == "LA":
        image = Image.fromarray(np.dstack([stored * 0, 255 - stored]))
    exif[0x0112] = 6
    image.save(path := tmp_path / f"a.{suffix}", exif=exif)
    scan = pages_of(path)[0].scan(40 * 60)
    assert scan.size == (60 * scale, 40 * scale) and scan.pixels.size < 3 * 4 * 40 * 60
    corners = scan.pixels[np.ix_([2, -3], [2, -3])].mean(2)
    assert corners == pytest.approx(np.array([[0, 255], [255, 255]]), abs=12)


@pytest.mark.parametrize(("x_height", "zoom"), [(10, None), (3, 6), (40, 1 / 9)])
def test_a_baseline_model_chooses_its_own_scale(x_height, zoom, colour_model, painted):
    scheme = named_scheme("historical-rich")
    scheme = scheme.model_copy(update={"layers": scheme.layers[:1]})
    segmenter, zooms, size = Segmenter(colour_model(scheme, area=400 * 400)), [], 3 * x_height
    lines = [Line("text", "", [], [[100, y], [1100, y]], x_height=size) for y in range(201, 1100, 3 * size)]
    image = painted(
        Page(1200, 1200, [Region("paragraph", [], lines)]),
        scheme.model_copy(update={"baseline_width": 6 if x_height < 40 else 24}),
    )
    predict = segmenter._predictor
    segmenter._predictor = lambda images: zooms.append((images.shape[2] / 400) ** 2) or predict(images)
    found = segmenter.segment(image).lines
    passes = list(dict.fromkeys(zooms))  # a large one comes in bands of the same width
    assert passes == pytest.approx([1, zoom] if zoom else [1], rel=0.01)
    assert len(found) == len(lines) and found[0].x_height == pytest.approx(size, rel=0.3)


@pytest.mark.parametrize("to", FORMATS)
def test_outputs_mirror_the_inputs(to, cli, model, save):
    for name, pages in {"in/é b.PNG": 1, "in/v.1/a.png": 1, "in/deck.pdf": 2, "in/book.tif": 2}.items():
        save(name, pages)
    Path("in/Thumbs.db").write_bytes(b"x")
    Path("in/._a.png").write_bytes(b"x")
    status, said, _ = cli("segment", "in", "--model", model, "--to", to, "--out", "out", "--overlays")
    assert (status, said) == (0, f"6 pages are in {'out/annotations.json' if to == 'coco' else 'out'}\n")
    names = ["book-0001", "book-0002", "deck-0001", "deck-0002", "v.1/a", "é b"]
    results = ["annotations.json"] if to == "coco" else [name + FORMATS[to].suffix for name in names]
    images = [f"{name}.jpg" for name in names[:4]] + ["v.1/a.png", "é b.PNG"] * (to != "json")
    assert files("out") == sorted([*results, *images, *(f"{name}.overlay.jpg" for name in names)])
    assert [item.name for item in read_labelled("out")] == names
    for item in read_labelled("out"):
        assert_is_the_slide(item.page)
        assert item.image.shape[1::-1] == (item.labels.width, item.labels.height)


def test_the_masks_of_a_generated_folder_are_not_pages(cli, model, save):
    generator = docsynth.Generator("slides", settings={"masks.ink": True})
    docsynth.generate(generator, Path("data"), 1, storage="folder", workers=1)
    save("data/scans/000000000.verso.png")
    assert cli("segment", "data", "--model", model, "--out", "out")[0] == 0
    assert files("out") == ["scans/000000000.verso.json", "train/000000000.json"]


@pytest.mark.parametrize(("to", "out"), [("json", "results/found"), *((to, "in") for to in FORMATS)])
def test_results_lead_back_to_their_images(to, out, cli, model, save):
    images = [save("in/v1/a.png"), save("in/v2/a.png")]
    cli("segment", "in", "--model", model, "--to", to, "--out", out)
    assert [item.image_path and item.image_path.resolve() for item in read_labelled(out)] == images


def test_unreadable_files_are_named_and_skipped(cli, model, save):
    whole = save("in/good.png").read_bytes()
    for name, data in {"empty.jpg": b"", "cut.png": whole[:-60], "text.pdf": b"hello"}.items():
        Path("in", name).write_bytes(data)
    status, out, errors = cli("segment", "in", "--model", model, "--out", "out")
    assert (status, files("out"), out) == (1, ["good.json"], "1 page is in out; 3 could not be read\n")
    assert all(name in errors for name in ("empty.jpg", "cut.png", "text.pdf")) and errors.count("\n") == 3


def test_only_unchanged_results_are_replaced(cli, model, save):
    save("in/a.png")
    arguments = "segment", "in", "--model", model, "--to", "page", "--out", "in", "--overlays"
    assert cli(*arguments)[0] == cli(*arguments)[0] == 0
    assert files("in") == ["a.overlay.jpg", "a.png", "a.xml"]
    Path("in/a.xml").write_text(corrected := Path("in/a.xml").read_text().replace("title", "text"))
    save("in/b.png")
    status, _, errors = cli(*arguments, "--set", "threshold=0.4")
    assert status == 1 and "a.xml exists" in errors
    assert Path("in/a.xml").read_text() == corrected and not Path("in/b.xml").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.png", "A.tif"], "would both be written"),
        (["deck.pdf", "deck-0001.png"], "would both be written"),
        (["nowhere"], "no such file"),
        (["a.png", "--model", "nothing"], "no model 'nothing'"),
        (["a.png", "--model", "."], "no model.json"),
        (["a.png", "--to", "cocoa"], "did you mean 'coco'"),
        (["a.png", "--set", "treshold=0.2"], "did you mean 'threshold'"),
        (["a.png", "--set", "threshold=2"], "less than or equal to 1"),
        (["a.png", "--out", "A.tif"], "not a folder"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(arguments, cause, cli, model, save):
    for name in ("a.png", "A.tif", "deck.pdf", "deck-0001.png"):
        save(name)
    status, _, errors = cli("segment", "--model", model, "--out", "out", *arguments)
    assert status == 1 and cause in errors and errors.count("\n") == 1 and not Path("out").exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("model.onnx", b"Conv", b"Cxnv", "damaged"),
        ("model.json", b'"format": 2', b'"format": 3', "newer docsynth"),
        ("model.json", b'"background",', b'"background", "more",', "6 classes"),
    ],
)
def test_a_damaged_model_is_named(name, old, new, cause, colour_model):
    path = colour_model() / name
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(DocsynthError, match=cause):
        Segmenter(path.parent)


@pytest.mark.slow
def test_the_cpu_needs_no_torch(model, save):
    code = "import sys, docsynth_models.evaluation, docsynth_models.batch, docsynth_models as m; "
    code += "m.Segmenter(sys.argv[1], 'cpu').segment(sys.argv[2]); print('torch' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code, model, save("a.png")], text=True).strip()
        == "False"
    )


def test_eval_scores_a_model_and_its_stored_predictions_alike(cli, colour_model, save):
    model, missed = colour_model(levels=2), Line("text", "", corners(Box(40, 150, 200, 170)))
    harder = Page(320, 200, [*SLIDE.regions, Region("text", missed.polygon, [missed])])
    save("real/images/a.png"), save("real/images/b.png")
    FORMATS["coco"].write([("images/a.png", SLIDE), ("images/b.png", harder)], Path("real"), Options())
    direct = json.loads(cli("eval", "real", "--model", model, "--json")[1])
    assert (direct["deteval"]["all"]["R"], direct["deteval"]["all"]["P"]) == (0.8, 1)
    assert [level["deteval"]["title"]["H"] for level in direct.pop("levels").values()] == [1, 1]
    cli("segment", "real/images", "--model", model, "--out", "found")
    assert json.loads(cli("eval", "real", "--predictions", "found", "--json")[1]) == direct
    table = cli("eval", "real", "--model", model, "--worst", "worst.png")[1]
    assert table.splitlines()[1].split()[:4] == ["all", "0.800", "1.000", "0.889"] and "by level" in table
    assert Image.open("worst.png").width > 640

    Path("found/b.json").unlink()
    assert (
        "no prediction for 1 of 2 pages, such as images/b" in cli("eval", "real", "--predictions", "found")[2]
    )
    assert "either --model or --predictions" in cli("eval", "real")[2]


def test_eval_reads_generated_datasets(cli):
    docsynth.generate(docsynth.Generator("historical", split="val", size=1000), Path("data"), 3, workers=1)
    entries = [(f"{sample.key}.jpg", sample.page) for sample in docsynth.open("data")]
    FORMATS["page"].write(entries, Path("found"), Options())
    result = json.loads(cli("eval", "data", "--split", "val", "--predictions", "found", "--json")[1])
    assert result["pages"] == 3 and result["baseline"]["F"] > 0.99


def test_eval_pairs_the_splits_of_a_dataset_with_those_of_its_coco_export(cli):
    for split in ("train", "val"):
        docsynth.generate(docsynth.Generator("slides", split=split), Path("data"), 2, workers=1)
    docsynth.export_pages("data", "coco", to="coco", workers=1)
    for truth, found, *options in [("data", "coco"), ("coco", "data"), ("data", "coco", "--split", "val")]:
        result = json.loads(cli("eval", truth, "--predictions", found, "--json", *options)[1])
        assert result["deteval"]["all"]["H"] == 1


def test_eval_takes_no_prediction_from_another_split(cli):
    FORMATS["json"].write([("val/a.png", SLIDE)], Path("real"), Options())
    FORMATS["json"].write([("train/a.png", SLIDE)], Path("found"), Options())
    assert "no prediction for 1 of 1 pages, such as val/a" in cli("eval", "real", "--predictions", "found")[2]


def test_eval_scores_a_users_own_classes(cli):
    line = Line("company", "", LINES[0].polygon)
    FORMATS["coco"].write(
        [("a.png", Page(320, 200, [Region("company", line.polygon, [line])]))], Path(), Options()
    )
    assert json.loads(cli("eval", ".", "--predictions", ".", "--json")[1])["deteval"]["company"]["H"] == 1
