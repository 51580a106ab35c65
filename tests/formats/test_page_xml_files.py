import io
import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from support.places import REFERENCE
from support.schemas import assert_valid

import docsynth
from docsynth import DocsynthError, Line, Page, Region, Word
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.labels import LABELS

REAL = REFERENCE / "real/formats"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="the reference folder of real files is absent")


def tree(page, **options):
    file = io.BytesIO()
    FORMATS["page"].dump([("scans/a.png", page)], file, Options(**options))
    return etree.fromstring(file.getvalue())


def reread(page, folder, **options):
    FORMATS["page"].write([("a.png", page)], folder, Options(**options))
    return read_labelled(folder)[0].page


def points(element):
    return [tuple(map(int, pair.split(","))) for pair in element.get("points").split(" ")]


def every_label():
    page = Page(300, 2000)
    for row, label in enumerate([*LABELS, "my logo;}"]):
        outline, baseline = (
            corners(Box.at(10, 50 * row, 200, 30)),
            [[10, 50 * row + 25], [210, 50 * row + 25]],
        )
        lines = [Line("text", "a\x0cb", outline, baseline, x_height=12, score=0.5)] * (label in TEXT_BLOCKS)
        page.regions.append(Region(label, outline, lines))
    return page


@needs_real
@pytest.mark.parametrize(
    ("name", "counts"),
    {
        "page2010_point_children": (20, 0, 0),
        "page2010_all_region_types": (12, 4, 0),
        "page2013_transkribus": (11, 44, 44),
        "page2013_empty_baselines": (3, 34, 0),
        "page2013_https_namespace": (4, 97, 97),
        "page2019_no_baselines": (8, 9, 0),
        "page2019_empty_page": (0, 0, 0),
    }.items(),
)
def test_real_files_give_their_counts(name, counts):
    page = read_labelled(REAL / f"{name}.xml")[0].page
    assert (len(page.regions), len(page.lines), sum(bool(line.baseline) for line in page.lines)) == counts


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["default", "segmonto", "nested"])
def test_output_passes_the_official_schema(dialect):
    generated = [docsynth.Generator(kind, seed=1, size=500)[0].page for kind in ("slides", "historical")]
    real = [read_labelled(file)[0].page for file in sorted(REAL.glob("page*.xml"))]
    for page in [every_label(), *generated, *real]:
        assert_valid(etree.tostring(tree(page, dialect=dialect)))


def test_every_region_keeps_its_label_and_lines(tmp_path):
    page, read = every_label(), reread(every_label(), tmp_path)
    assert [(r.label, len(r.lines)) for r in read.regions] == [(r.label, len(r.lines)) for r in page.regions]
    assert {(line.text, line.x_height, line.score) for line in read.lines} == {("a\ufffdb", 12, 0.5)}


def test_segmonto_has_only_text_regions_without_a_type(tmp_path):
    regions = tree(every_label(), dialect="segmonto").findall("{*}Page/{*}TextRegion")
    assert len(regions) == len(every_label().regions) and not any(r.get("type") for r in regions)
    assert regions[1].get("custom") == "structure {type:MainZone;}"
    assert regions[1].find("{*}TextLine").get("custom") == "structure {type:HeadingLine;}"
    labels = {region.label for region in reread(every_label(), tmp_path, dialect="segmonto").regions}
    assert {"paragraph", "picture", "ornament", "initial", "page-number", "stamp", "ignore"} < labels


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.floats(-2, 14), st.floats(-2, 14)), min_size=2, max_size=8))
def test_any_outline_is_simple_and_on_the_image_after_rounding(path):
    path = [list(point) for point in path]
    root = tree(Page(12, 12, [Region("paragraph", path, [Line("text", "", path, path[:2])])]))
    for coords in root.iter("{*}Coords"):
        assert shapely.Polygon(points(coords)).is_valid
    baseline = points(root.find(".//{*}Baseline"))
    assert math.dist(baseline[0], baseline[-1]) >= 5
    assert all(0 <= v < 12 for e in root.iterfind(".//*[@points]") for point in points(e) for v in point)


def test_text_in_a_frame_is_not_labelled_as_frame(tmp_path):
    frame, text = corners(Box(10, 10, 190, 190)), corners(Box(30, 30, 170, 170))
    page = reread(Page(200, 200, [Region("frame", frame), Region("paragraph", text)]), tmp_path)
    mask = docsynth.draw_mask(page, "historical")
    assert (mask[15, 100], mask[100, 100]) == (2, 0)


def test_x_heights_are_estimated_from_outlines(tmp_path):
    page = docsynth.Generator("historical", seed=2, size=1200, settings={"genre": "book"})[0].page
    true = [line.x_height for line in page.lines]
    for line in page.lines:
        line.x_height = 0
    estimated = [line.x_height for line in reread(page, tmp_path).lines]
    assert np.median(np.divide(estimated, true)) == pytest.approx(1, abs=0.3)


def parse(folder, body, head=""):
    text = f'{head}<PcGts xmlns="x"><Page imageWidth="50" imageHeight="50">{body}</Page></PcGts>'
    (folder / "a.xml").write_text(text)
    return read_labelled(folder)[0].page


def region(name, text, outline="0,0 9,0 9,9"):
    line = f"<TextLine><TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
    return f'<TextRegion id="{name}"><Coords points="{outline}"/>{line}</TextRegion>'


def test_the_stated_reading_order_wins(tmp_path):
    refs = '<RegionRefIndexed index="10" regionRef="a"/><RegionRefIndexed index="9" regionRef="b"/>'
    order = f"<ReadingOrder><OrderedGroup>{refs}</OrderedGroup></ReadingOrder>"
    assert [line.text for line in parse(tmp_path, order + region("a", 1) + region("b", 2)).lines] == [
        "2",
        "1",
    ]


def test_an_external_entity_is_never_loaded(tmp_path):
    (tmp_path / "other.txt").write_text("not for the labels")
    head = f'<!DOCTYPE PcGts [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(DocsynthError, match="Entity 'e' not defined"):
        parse(tmp_path, region("a", "&e;"), head)


@pytest.mark.parametrize("outline", ["0,0 9,x 9,9", "0,0 9", "0,0 nan,1 9,9"])
def test_bad_points_are_named(outline, tmp_path):
    with pytest.raises(DocsynthError, match=r"a\.xml is not valid PAGE: line 1"):
        parse(tmp_path, region("a", "", outline))


@pytest.mark.parametrize(("gap", "regions"), [(25, 1), (300, 2)])
def test_lines_in_a_region_without_an_outline_are_one_block_only_if_they_lie_together(gap, regions, tmp_path):
    lines = [Line("text", "a", corners(Box.at(10, top, 200, 20))) for top in (10, 10 + gap)]
    root = tree(Page(300, 400, [Region("paragraph", lines[0].polygon, lines)]))
    root.find(".//{*}TextRegion").remove(root.find(".//{*}TextRegion/{*}Coords"))
    (tmp_path / "a.xml").write_bytes(etree.tostring(root))
    page = read_labelled(tmp_path)[0].page
    assert (len(page.regions), len(page.lines)) == (regions, 2)


@pytest.mark.parametrize(("text", "words"), [("of old", 2), ("ofold", 1), ("of very old", 0)])
def test_escriptorium_gets_words_only_where_they_spell_the_line(text, words):
    outline = corners(Box(10, 10, 200, 40))
    line = Line("text", text, outline, words=[Word("of", outline), Word("old", outline)])
    root = tree(Page(300, 50, [Region("paragraph", outline, [line])]), dialect="segmonto")
    assert len(root.findall(".//{*}Word")) == words


def test_a_sample_of_a_folder_is_spread_over_it_and_leaves_the_rest_unread(tmp_path):
    FORMATS["page"].write([(f"{n:02d}.png", Page(9, 9)) for n in range(40)], tmp_path, Options())
    (tmp_path / "01.xml").write_text("<broken")
    assert [item.name for item in read_labelled(tmp_path, most=4)] == ["00", "10", "20", "30"]
    (tmp_path / "01.xml").unlink()
    for number in range(400):
        (tmp_path / f"notes-{number}.txt").touch()
    assert len(read_labelled(tmp_path, most=4)) == 4
