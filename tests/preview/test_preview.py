"""Overlays, contact sheets and the preview command."""

import math
import sys
import weakref
from itertools import combinations, repeat

import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth import DocsynthError, Line, Page, Region, Sample
from docsynth.cli import main
from docsynth.colour import luma
from docsynth.geometry import Box
from docsynth.io.encoding import encode_png
from docsynth.limits import MAX_PREVIEW_PAGES
from docsynth.masks import named_scheme
from docsynth.preview import write_preview
from docsynth.preview.overlay import draw_overlay
from docsynth.preview.palette import Palette
from docsynth.preview.sheet import contact_sheet


@pytest.fixture
def command(program):
    return lambda *arguments: program("docsynth", "preview", *arguments)


def box(*edges):
    return [list(corner) for corner in Box(*edges).corners]


def blank(width=400, height=300, level=255):
    return np.full((height, width, 3), level, np.uint8)


def page_of(*lines):
    return Page(400, 300, [Region("paragraph", [], list(lines))])


def nearest(pixels, colour):
    return np.linalg.norm(pixels.astype(float) - colour, axis=-1).min()


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for split, storage in (("train", "shards"), ("val", "folder")):
        docsynth.generate(docsynth.Generator(split=split, size=256), folder, 2, storage=storage, workers=1)
    return folder


@pytest.mark.parametrize("level", [0, 255])
@pytest.mark.parametrize("longest", [None, 200, 800])
def test_a_line_is_outlined_where_it_lies_on_light_and_dark_pages(level, longest):
    image = blank(level=level)
    drawn = draw_overlay(image, page_of(Line("title", "", box(100, 60, 300, 100))), longest)
    scale = (longest or 400) / 400
    assert drawn.shape == (300 * scale, 400 * scale, 3)
    assert (image == level).all()
    rows, columns = np.nonzero(np.abs(drawn.astype(int) - level).max(-1) > 100)
    found = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    assert found == pytest.approx(np.multiply((100, 60, 300, 100), scale), abs=3)
    assert nearest(drawn, Palette()["title"]) < 40


def test_text_keeps_its_contrast_out_to_the_edges_of_its_line():
    page = page_of(Line("text", "", box(100, 60, 300, 72)))
    light, dark = (draw_overlay(blank(level=level), page)[60:72, 100:300].astype(int) for level in (255, 0))
    assert (light - dark).min() > 0.8 * 255


def test_a_baseline_follows_its_curve():
    curve = [[x, 150 + 40 * math.sin(x / 60)] for x in range(20, 381, 10)]
    drawn = draw_overlay(blank(), page_of(Line("text", "", [], curve)))
    for x, y in curve:
        assert nearest(drawn[int(y) - 1 : int(y) + 3, x - 1 : x + 2], Palette()["baseline"]) < 90


def test_outlines_do_not_cover_small_tight_print():
    tops = range(50, 150, 10)
    page = page_of(*(Line("text", "", box(50, y, 350, y + 10), [[50, y + 8], [350, y + 8]]) for y in tops))
    light, dark = (draw_overlay(blank(level=level), page).astype(int) for level in (255, 0))
    assert min((light - dark)[y + 1 : y + 7, 50:350].min() for y in tops) > 0.8 * 255


def test_a_hole_is_outlined_and_left_unhatched():
    ring = Region("ignore", box(20, 20, 380, 280), holes=[box(100, 100, 300, 200)])
    changed = (draw_overlay(blank(), Page(400, 300, [ring])) != 255).any(-1)
    assert 0.15 < changed[30:90, 30:370].mean() < 0.4
    assert changed[102:106, 110:290].any()
    assert not changed[110:190, 110:290].any()


@pytest.mark.parametrize(
    "polygon",
    [[], [[5, 5]], [[5, 5]] * 4, [[0, 0], [90, 90], [90, 0], [0, 90]], box(-500, -500, 900, 900)],
)
def test_odd_predicted_outlines_are_drawn_without_failing(polygon):
    line = Line("text", "", polygon, polygon, marker=polygon)
    drawn = draw_overlay(blank(), Page(400, 300, [Region("frame", polygon, [line], [polygon])]))
    assert (drawn != 255).any() == (len(polygon) > 1)


def test_any_labels_get_colours_that_differ_and_show():
    palette = Palette()
    colours = [palette[label] for label in ("title", "text", "frame", "border", *"abcdefgh", "漢字", "")]
    assert min(math.dist(a, b) for a, b in combinations(colours, 2)) > 30
    assert all(70 < luma(colour) < 190 for colour in colours)
    assert palette["a"] == colours[4]


def test_a_colour_does_not_depend_on_the_order_of_the_labels():
    labels = ["picture", "table", "chart", "list", "paragraph", "heading", "frame", "ornament", "stamp"]
    forward, backward = Palette(), Palette()
    assert {label: forward[label] for label in labels} == {label: backward[label] for label in labels[::-1]}


def test_a_sheet_keeps_the_proportions_of_mixed_pages():
    sizes = {201: (1600, 900), 202: (1100, 1600), 203: (64, 320), 204: (2000, 400)}
    sheet = contact_sheet(
        (blank(*size, (level, 0, 0)), Page(*size), "漢\n" + "long " * 99) for level, size in sizes.items()
    )
    for level, (width, height) in sizes.items():
        rows, columns = np.nonzero((sheet == (level, 0, 0)).all(-1))
        across, down = np.ptp(columns) + 1, np.ptp(rows) + 1
        assert len(rows) == across * down
        assert across / down == pytest.approx(width / height, rel=0.01)


def test_the_legend_shows_the_colour_of_every_label():
    labels = ["title", "stamp", "signature"]
    lines = [Line(label, "", box(50, 50 * n, 200, 50 * n + 20)) for n, label in enumerate(labels, 1)]
    tiles = [(blank(), page_of(*lines), "")]
    sheet, bare = contact_sheet(tiles), contact_sheet(tiles, labels=False)
    legend, palette = sheet[: len(sheet) - len(bare)], Palette()
    assert all(nearest(legend, palette[label]) < 10 for label in sorted(labels))
    assert np.ptp(bare, axis=-1).max() < 10


def test_a_sheet_lets_go_of_each_full_size_page():
    held = []

    def tiles():
        for _ in range(5):
            assert sum(page() is not None for page in held) <= 1
            image = blank()
            held.append(weakref.ref(image))
            yield image, Page(400, 300), ""

    contact_sheet(tiles())
    assert len(held) == 5


@pytest.mark.parametrize(("scheme", "drawn"), [("slides", False), ("historical", True)])
def test_baselines_show_where_the_scheme_uses_them(tmp_path, scheme, drawn):
    page = page_of(Line("text", "", box(50, 50, 300, 80), [[50, 74], [300, 74]]))
    write_preview([Sample("0", named_scheme(scheme), {"png": encode_png(blank())}, page)], tmp_path / "a.png")
    assert (nearest(np.array(Image.open(tmp_path / "a.png")), Palette()["baseline"]) < 40) == drawn


def test_no_pages_or_too_many_leave_an_earlier_preview_alone(tmp_path):
    sample = Sample("0", named_scheme("slides"), {"png": encode_png(blank(64, 16))}, Page(64, 16))
    out = tmp_path / "a.html"
    write_preview([sample], out)
    earlier = out.read_bytes()
    for samples in ([], iter([]), [sample] * (MAX_PREVIEW_PAGES + 1), repeat(sample), docsynth.Generator()):
        with pytest.raises(DocsynthError, match=r"from 1 to 200|no end"):
            write_preview(samples, out)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_alone_the_command_previews_slides(command, tmp_path):
    assert command() == (0, "A preview of 12 pages is in preview.png\n", "")
    with Image.open(tmp_path / "preview.png") as sheet:
        assert nearest(np.array(sheet), Palette()["title"]) < 10


@pytest.mark.parametrize("labels", [[], ["--no-labels"]])
@pytest.mark.parametrize("split", ["train", "val"])
def test_a_dataset_looks_like_the_profile_that_made_it(command, data, tmp_path, split, labels):
    assert command(data, "--split", split, "--out", "a.png", *labels)[:2] == (
        0,
        "A preview of 2 pages is in a.png\n",
    )
    command("--split", split, "--size", 256, "--count", 2, "--out", "new/b.PNG", *labels)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "new/b.PNG").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--out a.gif", "must end in .png or .html"),
        ("--out {data}/manifest.json", "must end in .png or .html"),
        ("--out {data}/manifest.json/a.png", "is not a folder"),
        (f"--out {'a' * 300}.png", "cannot write"),
        ("--count 0", "from 1 to 200"),
        ("--count 201", "from 1 to 200"),
        ("--profile slids", "did you mean 'slides'"),
        ("nowhere", "no such"),
        (".", "not a docsynth dataset"),
        ("{data} --split vall", "did you mean 'val'"),
        ("{data} --seed 0", "--seed is for new pages"),
        ("{data} --profile slides", "--profile is for new pages"),
        ("{data} --set layout=cards", "--set is for new pages"),
        ("{data} --out {data}/val/000000000.mask.png", "no preview that docsynth made"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(command, data, tmp_path, arguments, cause):
    before = {path: path.stat().st_mtime_ns for path in data.rglob("*")}
    status, output, errors = command(*(word.format(data=data) for word in arguments.split()))
    assert status and not output
    assert cause in errors and errors.count("\n") == 1
    assert not list(tmp_path.iterdir())
    assert {path: path.stat().st_mtime_ns for path in data.rglob("*")} == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "preview --count 1 --out a.png",
        "preview --count 1 --out a.html",
        "stats --count 1 --out a.png",
        "fonts --out a.png",
    ],
)
def test_a_picture_replaces_an_earlier_one_and_no_file_of_the_users(tmp_path, monkeypatch, capsys, arguments):
    def run():
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["docsynth", *arguments.split()])
    out = tmp_path / arguments.split()[-1]
    out.touch()
    assert [run(), run()] == [0, 0]
    if out.suffix == ".png":
        with Image.open(out) as picture:
            assert picture.text == {"Software": "docsynth"}
    out.write_bytes(own := encode_png(blank()) if out.suffix == ".png" else b"<p>On docsynth preview")
    assert run() == 1
    assert "no preview that docsynth made" in capsys.readouterr().err
    assert out.read_bytes() == own
