"""A profile is measured from pages whose settings are known."""

import statistics

import pytest
from PIL import Image

import docsynth
from docsynth.files import read_toml

PLAIN = {"frame": False, "marginal_notes": False, "footnotes": False, "pictures": 0, "ending": False}
BOOK = {
    "genre": "book",
    "aspect": 0.8,
    "columns": 2,
    "type.size": 1.8,
    "type.line_distance": 1.3,
    "margins": {"inner": 6, "outer": 20, "top": 12, "bottom": 5},
    "effects.colour.mode": "colour",
    "effects.surround.chance": 0,
}
NEWSPAPER = {
    "genre": "newspaper",
    "columns": 4,
    "effects.colour.mode": "bitonal",
    "effects.surround": {"chance": 1, "bed": "dark", "width": 40},
}


def scans(folder, settings, to="page"):
    generator = docsynth.Generator("historical", size=800, settings=PLAIN | settings)
    docsynth.generate(generator, folder / "made", 3, workers=1)
    docsynth.export_pages(folder / "made", folder / "scans", to, workers=1)
    return folder / "scans"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return scans(tmp_path_factory.mktemp("book"), BOOK)


@pytest.mark.slow
def test_a_books_proportions_type_margins_and_paper_carry_over(book, tmp_path):
    generator = docsynth.Generator(docsynth.resemble(book, tmp_path), size=200, settings={"genre": "book"})
    decisions = [generator.decide(index) for index in range(40)]

    def typical(measure):
        return statistics.median(measure(decision.page) for decision in decisions)

    assert all(0.76 < decision.aspect < 0.84 and decision.page.columns == 2 for decision in decisions)
    assert typical(lambda page: page.type.size * page.type.line_distance) == pytest.approx(1.8 * 1.3, rel=0.1)
    assert typical(lambda page: page.type.size) == pytest.approx(1.8, rel=0.2)
    for side, wanted in BOOK["margins"].items():
        assert typical(lambda page, side=side: getattr(page.margins, side)) == pytest.approx(wanted, abs=3)
    assert generator.assets.backgrounds and generator[0].page.lines


@pytest.mark.slow
def test_bitonal_newspapers_on_a_dark_bed_give_no_paper(tmp_path):
    profile = docsynth.resemble(scans(tmp_path, NEWSPAPER, "alto"), tmp_path / "mine")
    keys = read_toml(profile)
    assert keys["genre"].keys() == {"newspaper", "adverts"} and "assets" not in keys
    assert (keys["effects"]["colour"]["mode"], keys["effects"]["surround"]["chance"]) == ({"bitonal": 3}, 1)
    assert docsynth.Generator(profile).decide(0).page.columns == 4


@pytest.mark.slow
def test_it_can_be_run_again_but_never_replaces_an_edited_profile(book, tmp_path):
    profile = docsynth.resemble(book, tmp_path)
    assert docsynth.resemble(book, tmp_path) == profile
    profile.write_text('extends = "historical"\n')
    with pytest.raises(docsynth.DocsynthError, match="holds another profile"):
        docsynth.resemble(book, tmp_path)
    assert profile.read_text() == 'extends = "historical"\n'


def test_pages_without_lines_are_refused(command, tmp_path):
    (tmp_path / "bare").mkdir()
    Image.new("RGB", (300, 400)).save(tmp_path / "bare/a.png")
    status, _, errors = command("resemble", "bare", "--out", "mine")
    assert status == 1 and "docsynth-segment" in errors
    (tmp_path / "bare/a.json").write_bytes(docsynth.Page(300, 400).to_json())
    status, _, errors = command("resemble", "bare", "--out", "mine")
    assert status == 1 and "8 lines" in errors and not (tmp_path / "mine").exists()


def test_slides_are_refused(slide_dataset, tmp_path):
    docsynth.export_pages(slide_dataset, tmp_path / "coco", "coco", workers=1)
    for slides in (slide_dataset, tmp_path / "coco"):
        with pytest.raises(docsynth.DocsynthError, match="holds slides"):
            docsynth.resemble(slides, tmp_path / "mine")
    assert not (tmp_path / "mine").exists()


@pytest.mark.slow
def test_handwritten_pages_give_a_manuscript_with_as_many_lines(tmp_path):
    written = {"genre": "minutes", "writing.script": "cursive", "writing.lines": 30, "writing.x_height": 0.3}
    whole = {"document.part": "middle", "double_page": False, "effects.surround.chance": 0}
    generator = docsynth.Generator("manuscript", size=800, settings=written | whole)
    docsynth.generate(generator, tmp_path / "made", 3, workers=1)
    profile = docsynth.resemble(tmp_path / "made", tmp_path / "mine")
    measured = read_toml(profile)
    assert measured["extends"] == "manuscript"
    assert measured["writing"]["lines"][1] == pytest.approx(30, rel=0.15)
    assert measured["writing"]["x_height"][1] == pytest.approx(0.3, rel=0.25)
    assert docsynth.Generator(profile, size=400, settings={"genre": "letter"})[0].page.lines
    as_print = docsynth.resemble(tmp_path / "made", tmp_path / "print", kind="historical")
    assert read_toml(as_print)["extends"] == "historical"
