import io

import pytest
from lxml import etree, html
from support.places import REFERENCE
from support.schemas import assert_valid

import docsynth
from docsynth import DocsynthError, Line, Page, Region, Word
from docsynth.formats import WRITERS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.labels import LABELS

REAL = REFERENCE / "real/formats"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="the reference folder of real files is absent")
OUTLINE = corners(Box(10, 20, 110, 40))


def dumped(to, page, **options):
    file = io.BytesIO()
    WRITERS[to].dump([('scans/a "b".png', page)], file, Options(**options))
    return file.getvalue()


def reread(page, folder, **options):
    (folder / "a.xml").write_bytes(dumped("alto", page, **options))
    return read_labelled(folder)[0].page


def one_line(text, words, baseline=([10, 36], [110, 38])):
    line = Line("text", text, OUTLINE, list(baseline), [Word(word, OUTLINE, 0.5) for word in words])
    return Page(200, 100, [Region("rule", OUTLINE), Region("paragraph", OUTLINE, [line])])


@needs_real
@pytest.mark.parametrize(
    ("name", "counts"),
    {
        "alto4_escriptorium_segmonto": (4, 14, 14),
        "alto4_escriptorium_no_block_outline": (14, 14, 14),
        "alto4_transkribus": (1, 29, 29),
        "alto2_inch1200": (13, 94, 0),
        "alto3_mm10": (31, 360, 0),
    }.items(),
)
def test_real_files_give_their_counts(name, counts):
    regions = [region for item in read_labelled(REAL / f"{name}.xml") for region in item.page.regions]
    lines = [line for region in regions for line in region.lines]
    assert (len(regions), len(lines), sum(bool(line.baseline) for line in lines)) == counts


@needs_real
def test_physical_units_become_the_pixels_of_the_scan():
    page = read_labelled(REAL / "alto2_inch1200.xml")[0].page
    assert (page.width, page.height) == (2287, 2732)
    assert Box.around(page.regions[0].polygon) == (112, 152, 2013, 594)


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["default", "segmonto"])
def test_output_passes_the_official_schema(dialect, slide_dataset, print_dataset):
    real = read_labelled(REAL) if REAL.is_dir() else []
    pages = [item.page for item in [*docsynth.open(slide_dataset), *docsynth.open(print_dataset), *real]]
    for page in [*pages, one_line("a\x0cb", ["a\x0cb"]), one_line("", [])]:
        assert_valid(dumped("alto", page, dialect=dialect))


def test_every_region_keeps_its_label(tmp_path):
    labels = [*LABELS, "my <logo>", "marginalia"]
    page = Page(200, 100, [Region(label, OUTLINE) for label in labels])
    assert [region.label for region in reread(page, tmp_path).regions] == labels


def test_escriptorium_gets_only_text_blocks_and_points_without_commas():
    root = etree.fromstring(dumped("alto", one_line("a b", "ab"), dialect="segmonto"))
    zones = {tag.get("ID"): tag.get("LABEL") for tag in root.iter("{*}OtherTag")}
    blocks = root.findall(".//{*}PrintSpace/{*}TextBlock")
    assert [zones[block.get("TAGREFS")] for block in blocks] == ["GraphicZone:ornamentation", "MainZone"]
    assert root.find(".//{*}TextLine").get("BASELINE") == "10 36 110 38"


@pytest.mark.parametrize(
    ("text", "words"),
    [("a <b>", ["a", "<b>"]), ("漢字です", ["漢字", "です"]), ("all of it", []), ("a, b", ["a", "b"])],
)
def test_the_words_spell_the_line(text, words, tmp_path):
    assert reread(one_line(text, words), tmp_path).lines[0].text == text
    [line] = html.fromstring(dumped("hocr", one_line(text, words))).find_class("ocr_line")
    assert line.text_content() == text


@pytest.mark.parametrize("to", ["json", "page", "alto"])
def test_words_keep_their_confidence(to, tmp_path):
    WRITERS[to].write([("a.png", one_line("a b", "ab"))], tmp_path, Options())
    assert [word.score for word in read_labelled(tmp_path)[0].page.lines[0].words] == [0.5, 0.5]


def test_an_older_file_has_a_level_baseline_hyphens_and_no_spaces(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<alto><Layout><Page WIDTH="254" HEIGHT="254"><TopMargin><ComposedBlock TYPE="Table"><TextBlock>'
        '<TextLine HPOS="0" VPOS="0" WIDTH="127" HEIGHT="254" BASELINE="127">'
        '<String CONTENT="a"/><String CONTENT="b"/><HYP CONTENT="-"/></TextLine>'
        "</TextBlock></ComposedBlock></TopMargin></Page></Layout></alto>"
    )
    [region] = read_labelled(tmp_path)[0].page.regions
    assert (region.label, region.lines[0].text) == ("table", "a b-")
    assert region.lines[0].baseline == [[0, 150], [150, 150]]


def test_an_external_entity_is_never_loaded(tmp_path):
    (tmp_path / "other.txt").write_text("pixel")
    head = f'<!DOCTYPE alto [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    (tmp_path / "a.xml").write_text(f"{head}<alto><Description>&e;</Description></alto>")
    with pytest.raises(DocsynthError, match="Entity 'e' not defined"):
        read_labelled(tmp_path)


def test_a_page_that_transkribus_exported_twice_is_read_once(tmp_path):
    for to in ("page", "alto"):
        WRITERS[to].write([(f"{to}/a.png", one_line("a", "a"))], tmp_path, Options())
    assert [item.name for item in read_labelled(tmp_path)] == ["page/a"]
    assert [item.name for item in read_labelled(tmp_path / "alto")] == ["a"]


@pytest.mark.parametrize("parse", [html.fromstring, etree.fromstring])
def test_hocr_is_the_same_as_html_and_as_xml(parse):
    page = parse(dumped("hocr", one_line("<script> é", ["<script>", "é"]))).find(".//*[@class='ocr_page']")
    assert page.get("title") == r'image "a \"b\".png"; bbox 0 0 200 100; ppageno 0'
    assert [block.get("class") for block in page] == ["ocr_separator", "ocr_carea"]
    line = page.find(".//*[@class='ocr_line']")
    assert line.get("title") == "bbox 10 20 110 40; baseline 0.0200 -4"
    assert [word.text for word in line] == ["<script>", "é"]
    assert line[0].get("title") == "bbox 10 20 110 40; x_wconf 50"
