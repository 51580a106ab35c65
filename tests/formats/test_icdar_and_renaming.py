import json

import pytest
from PIL import Image
from support.training import open_data

from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats import FORMATS, WRITERS, Options, Renaming, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.page_set import PageSet
from docsynth_models.cli.evaluate import evaluate

OUTLINE = corners(Box(10, 20, 110, 40))


@pytest.mark.parametrize(
    "rows",
    [
        '10, 20, 109, 39, "1,2,3,4 \\"x\\""\r\n0, 0, 4, 4, "###"\r\n',
        '10 20 109 39 "1,2,3,4 \\"x\\""\n\n0 0 4 4 ###',
        '\ufeff10,20,110,20,110,40,10,40,1,2,3,4 "x"\r\n0,0,5,0,5,5,0,5,###\r\n',
    ],
    ids=["2011", "2013", "2015"],
)
def test_each_year_reads_the_same(rows, tmp_path):
    for split, size in {"training": (200, 100), "test": (300, 300)}.items():
        (tmp_path / f"ch4_{split}_images").mkdir()
        Image.new("RGB", size).save(tmp_path / f"ch4_{split}_images/img_1.jpg")
    (tmp_path / "ch4_training_gt").mkdir()
    (tmp_path / "ch4_training_gt/gt_img_1.txt").write_bytes(rows.encode())
    (tmp_path / "ch4_training_gt/readme.txt").write_text("hello")
    [item] = read_labelled(tmp_path / "ch4_training_gt")
    assert (item.name, item.page.width, item.page.height) == ("img_1", 200, 100)
    assert [region.label for region in item.page.regions] == ["text", "ignore"]
    assert [(line.text, line.polygon) for line in item.page.lines] == [('1,2,3,4 "x"', OUTLINE)]


@pytest.mark.parametrize(
    "row", ["1,2,3,4,5,6", '1 2 3 4 "cut', '1,2,3,4," ""a"""', "1,2,3,4,-5,6", "nan,2,3,4"]
)
def test_a_broken_row_is_named(row, tmp_path):
    (tmp_path / "gt_a.txt").write_text(f"1,2,3,4\n{row}")
    with pytest.raises(DocsynthError, match=r"gt_a\.txt, line 2"):
        read_labelled(tmp_path)


def test_corners_start_at_the_top_left_as_the_text_reads(tmp_path):
    upwards = Line("text", "a,\nb", OUTLINE, [[100, 40], [100, 20]])
    page = Page(200, 100, [Region("chart", OUTLINE, [upwards]), Region("ignore", OUTLINE)])
    WRITERS["icdar"].write([("a.png", page)], tmp_path, Options())
    rows = ["10,40,10,20,110,20,110,40,a, b", "10,20,110,20,110,40,10,40,###"]
    assert (tmp_path / "gt_a.txt").read_text().splitlines() == rows


def test_results_without_an_image_are_not_scaled(tmp_path, capsys):
    for name, rows in {
        "truth/gt_a.txt": '10,20,109,39,"a"\n0,90,9,99,"###"',
        "found/res_a.txt": "10,20,109,39",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(rows)
    arguments = [tmp_path / "truth", "--predictions", tmp_path / "found", "--json"]
    evaluate.main([*map(str, arguments)], standalone_mode=False)
    assert json.loads(capsys.readouterr().out)["deteval"]["all"]["H"] == 1


def theirs(folder, to="coco"):
    regions = [Region(name, OUTLINE, [Line(name, "a", OUTLINE)]) for name in ("Head", "Smudge", "Junk")]
    FORMATS[to].write([("a.png", Page(200, 100, regions, "a.png"))], folder, Options())
    Image.new("RGB", (200, 100)).save(folder / "a.png")
    return folder


@pytest.mark.parametrize("to", FORMATS)
def test_labels_are_renamed_ignored_or_left_out(to, tmp_path):
    [item] = read_labelled(theirs(tmp_path, to), {"Head": "title", "Smudge": "ignore", "Junk": ""})
    assert [(r.label, [line.label for line in r.lines]) for r in item.page.regions] == [
        ("title", ["title"]),
        ("ignore", []),
    ]


def test_a_coco_class_renamed_to_a_picture_is_no_line(tmp_path):
    (tmp_path / "x.json").write_text(
        (theirs(tmp_path) / "annotations.json").read_text().replace('"line"', "null")
    )
    [item] = read_labelled(tmp_path / "x.json", {"Head": "picture"})
    assert (item.page.regions[0].label, item.page.regions[0].lines) == ("picture", [])


@pytest.mark.parametrize("to", ["page", "alto"])
@pytest.mark.parametrize("name", ["NumberingZone:page", "NumberingZone", "page-number"])
def test_a_zone_answers_to_each_of_its_names(to, name, tmp_path):
    page = Page(200, 100, [Region("page-number", OUTLINE)])
    FORMATS[to].write([("a.png", page)], tmp_path, Options(dialect="segmonto"))
    assert read_labelled(tmp_path, {name: "folio"})[0].page.regions[0].label == "folio"


def test_a_name_that_nothing_has_is_refused(tmp_path, slide_dataset):
    with pytest.raises(DocsynthError, match="did you mean 'Head'"):
        read_labelled(theirs(tmp_path), {"head": "title"})
    with pytest.raises(DocsynthError, match="real pages"):
        PageSet(slide_dataset, labels={"title": "text"})
    with pytest.raises(DocsynthError, match="THEIRS=OURS"):
        Renaming.parse(["title"])


def test_training_sees_the_new_names(tmp_path):
    source, *_ = open_data(theirs(tmp_path), labels={"Head": "title"})
    assert source.pages[0].page.lines[0].label == "title"


@pytest.mark.parametrize("out", ["a.png", "a.html"])
def test_real_pages_are_previewed(out, command, tmp_path):
    (tmp_path / "real").mkdir()
    status, _, errors = command(
        "preview", theirs(tmp_path / "real", "alto"), "--label", "Head=title", "--out", out
    )
    assert (status, errors) == (0, "")
    data = (tmp_path / out).read_bytes()
    assert data.startswith(b"\x89PNG") or (b'"label":"title"' in data and b'"label":"Head"' not in data)
