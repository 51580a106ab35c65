"""Ids, parents, cells, direction, language, handwriting, fonts and orientation, in every format."""

import io
from dataclasses import replace

import pytest
from lxml import etree, html
from support.schemas import assert_valid

from docsynth import Line, Page, Region, Word, draw_mask
from docsynth.formats import FORMATS, WRITERS, Options, read_labelled
from docsynth.formats.common.languages import LANGUAGE_NAMES, SCRIPT_NAMES
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import IGNORE_ID, named_scheme, with_stand_ins
from docsynth.page import Cell

DIALECTS = [(to, dialect) for to in ("page", "alto") for dialect in ("default", "segmonto", "nested")]
each_dialect = pytest.mark.parametrize(("to", "dialect"), DIALECTS)
each_full_format = pytest.mark.parametrize(
    ("to", "dialect"), [("json", "default"), ("page", "default"), ("page", "nested"), ("alto", "default")]
)


def box(*edges):
    return corners(Box(*edges))


def line(text, top, left=10, **fields):
    baseline = [[left, top + 15.0], [left + 80.0, top + 15.0]]
    return Line("text", text, box(left, top, left + 80, top + 20), baseline, **fields)


def rich_page():
    cells = [
        Cell(0, 0, box(10, 10, 210, 40), column_span=2),
        Cell(1, 0, box(10, 40, 110, 100), row_span=2),
        Cell(1, 1, box(110, 40, 210, 70)),
        Cell(2, 1, box(110, 70, 210, 100)),
    ]
    in_cells = [
        line("head", 12, cell=0),
        line("a", 42, cell=1),
        line("b", 72, cell=1),
        line("c", 72, 112, cell=3),
    ]
    foreign = [
        line("שלום", 130, direction="rtl", language="he", handwritten=True),
        line("سلام", 155, direction="rtl", language="und-Arab", font="Amiri Regular"),
        line("Grüezi", 180, direction="ltr", language="gsw-CH"),
        line("縦", 205, direction="ttb", language="ja-Jpan"),
    ]
    regions = [
        Region("table", box(10, 10, 210, 100), in_cells, id="prices", cells=cells),
        Region("caption", box(10, 102, 210, 125), [line("Prices", 103)], id="below", parent="prices"),
        Region("paragraph", box(10, 130, 210, 230), foreign, id="r1"),
        Region("chart", box(10, 240, 210, 290), [line("axis", 260)], id="order"),
    ]
    return Page(300, 300, regions, orientation=-1.5)


def dumped(to, page, **options):
    file = io.BytesIO()
    WRITERS[to].dump([("a.png", page)], file, Options(**options))
    return file.getvalue()


def reread(to, page, folder, labels=None, **options):
    FORMATS[to].write([("a.png", page)], folder, Options(**options))
    return read_labelled(folder, labels)[0].page


def described(page):
    regions = [(r.label, r.id, r.parent, r.cells, len(r.lines)) for r in page.regions]
    lines = [(li.text, li.cell, li.direction, li.language, li.handwritten, li.font) for li in page.lines]
    return regions, lines, page.orientation


def lines_that_kraken_and_escriptorium_see(data):
    """Both read only lines with a baseline, in the text blocks that lie directly on the page."""
    root = etree.fromstring(data)
    of_page = root.findall("{*}Page/{*}TextRegion/{*}TextLine[{*}Baseline]")
    return of_page + root.findall("{*}Layout/{*}Page/{*}PrintSpace/{*}TextBlock/{*}TextLine[@BASELINE]")


@each_full_format
def test_the_fields_come_back(to, dialect, tmp_path):
    assert described(reread(to, rich_page(), tmp_path, dialect=dialect)) == described(rich_page())


@pytest.mark.parametrize("to", WRITERS)
def test_a_format_keeps_cells_and_parents_or_counts_them(to, tmp_path):
    losses = WRITERS[to].losses
    lost = losses(rich_page(), Options()) if losses else {}
    if "table cells left out" in lost:
        assert (lost["table cells left out"], lost["links between regions left out"]) == (4, 1)
    else:
        assert not lost and described(reread(to, rich_page(), tmp_path)) == described(rich_page())


@each_dialect
@pytest.mark.parametrize("orientation", [0, 270])
def test_the_fields_pass_the_schema(to, dialect, orientation):
    assert_valid(dumped(to, replace(rich_page(), orientation=orientation), dialect=dialect))


def test_every_language_and_script_is_one_that_page_knows():
    tags = [*LANGUAGE_NAMES, *(f"und-{script}" for script in SCRIPT_NAMES), "not a tag"]
    page = Page(300, 300, [Region("paragraph", box(0, 0, 99, 99), [line("a", 9, language=t) for t in tags])])
    assert_valid(dumped("page", page))
    assert_valid(dumped("alto", page))


@each_dialect
def test_ids_are_made_legal_and_unique(to, dialect, tmp_path):
    names = ["1 a", "r1_a", "x", "x", "xl1", "", "page", "t1", "é:"]
    regions = [Region("paragraph", box(0, 0, 99, 99), [line("a", 9)], id=name) for name in names]
    regions[2].parent = "1 a"
    regions[3].parent = "gone"
    read = reread(to, Page(300, 300, regions), tmp_path, dialect=dialect).regions
    assert len({region.id for region in read}) == len(names)
    assert (read[1].id, read[2].id, read[2].parent, read[3].parent) == ("r1_a", "x", read[0].id, "")
    assert_valid((tmp_path / "a.xml").read_bytes())


@each_full_format
@pytest.mark.parametrize("ours", ["", "ignore"])
def test_renaming_leaves_no_dangling_parent_or_cell(to, dialect, ours, tmp_path):
    page = reread(to, rich_page(), tmp_path, {"table": ours}, dialect=dialect)
    [caption] = [region for region in page.regions if region.label == "caption"]
    assert caption.parent == ("prices" if ours else "")
    assert not any(region.cells for region in page.regions) and len(page.lines) == 6


@pytest.mark.parametrize(("to", "dialect"), [pair for pair in DIALECTS if pair[1] != "nested"])
def test_kraken_and_escriptorium_see_every_line(to, dialect, tmp_path):
    page = rich_page()
    page.lines[-1].baseline = []
    assert len(lines_that_kraken_and_escriptorium_see(dumped(to, page, dialect=dialect))) == len(page.lines)
    assert WRITERS[to].losses(page, Options())["lines given an estimated baseline"] == 1
    assert reread(to, page, tmp_path, dialect=dialect).lines[-1].baseline == []


def test_nested_cells_lie_in_their_table():
    table = etree.fromstring(dumped("page", rich_page(), dialect="nested")).find(".//{*}TableRegion")
    roles = table.findall("{*}TextRegion/{*}Roles/{*}TableCellRole")
    assert [role.get("rowIndex") + role.get("columnIndex") for role in roles] == ["00", "10", "11", "21"]


def test_what_other_tools_write_in_page(tmp_path):
    coords = '<Coords points="0,0 9,0 9,9"/>'
    (tmp_path / "a.xml").write_text(
        '<PcGts><Page imageWidth="50" imageHeight="50" primaryLanguage="Yiddish"><Relations>'
        '<Relation type="link"><RegionRef regionRef="c"/><RegionRef regionRef="t"/></Relation></Relations>'
        f'<TableRegion id="t">{coords}<TableCell row="0" col="0" colSpan="2">{coords}</TableCell>'
        f'<TableCell row="1" col="1">{coords}<TextLine>{coords}</TextLine></TableCell></TableRegion>'
        f'<TextRegion id="c" type="caption" readingDirection="right-to-left" '
        'production="medieval-manuscript">'
        f'{coords}<ImageRegion id="c">{coords}</ImageRegion><TextLine>{coords}</TextLine></TextRegion>'
        "</Page></PcGts>"
    )
    table, caption, picture = read_labelled(tmp_path)[0].page.regions
    assert [(cell.row, cell.column, cell.column_span) for cell in table.cells] == [(0, 0, 2), (1, 1, 1)]
    assert (table.lines[0].cell, caption.parent, picture.parent) == (1, "t", "c") and picture.id != "c"
    assert [(li.direction, li.language, li.handwritten) for li in caption.lines] == [("rtl", "yi", True)]


def test_hocr_states_direction_and_language():
    lines = html.fromstring(dumped("hocr", rich_page())).find_class("ocr_line")
    assert [(li.get("dir"), li.get("lang")) for li in lines[4:6]] == [("auto", None), ("rtl", "he")]


@pytest.mark.parametrize(
    ("label", "tag", "value"),
    [("music", "MusicRegion", IGNORE_ID), ("formula", "MathsRegion", IGNORE_ID), ("chart", "ChartRegion", 1)],
)
def test_figures_have_their_elements_and_are_no_background_to_a_model_of_print(label, tag, value, tmp_path):
    page = reread("page", Page(50, 50, [Region(label, box(10, 10, 40, 40))]), tmp_path)
    assert f"<{tag} " in (tmp_path / "a.xml").read_text() and page.regions[0].label == label
    assert draw_mask(with_stand_ins(page, named_scheme("historical")), "historical")[20, 20] == value


@each_dialect
def test_japanese_gets_no_spaces_in_escriptorium(to, dialect):
    words = [
        Word(text, box(10 + 20 * n, 10, 30 + 20 * n, 30)) for n, text in enumerate(["東京", "です", "OK"])
    ]
    page = Page(300, 300, [Region("paragraph", box(0, 0, 99, 99), [line("東京です OK", 10, words=words)])])
    root = etree.fromstring(dumped(to, page, dialect=dialect))
    texts = [
        word.get("CONTENT") or word.findtext(".//{*}Unicode") for word in root.iter("{*}String", "{*}Word")
    ]
    assert " ".join(texts) == "東京です OK"


def test_the_alto_files_of_a_book_state_their_numbers_language_and_maker(tmp_path):
    page = Page(300, 300, [Region("paragraph", box(0, 0, 99, 99), [line("a", 9, language="de")])])
    WRITERS["alto"].write([(f"{name}.png", page) for name in ("v1/a", "v1/b", "v2/a")], tmp_path, Options())
    roots = [etree.parse(path) for path in sorted(tmp_path.rglob("*.xml"))]
    assert [root.find(".//{*}Page").get("PHYSICAL_IMG_NR") for root in roots] == ["1", "2", "1"]
    assert roots[0].findtext(".//{*}Processing//{*}softwareName") == "docsynth"
    assert roots[0].find(".//{*}TextBlock").get("LANG") == "de"
