"""A user's kind of page, in its own words and script."""

from dataclasses import dataclass

import pytest
from support.tiny_fonts import ARABIC, build

import docsynth
from docsynth import DocsynthError, Layout, Style, add_text


@dataclass(frozen=True)
class Notice:
    words: str = "Closed"
    label: str = "title"
    align: str = "start"
    group: str = "sans"

    def lay_out(self, aspect, assets, rng):
        layout, style = Layout(100 * aspect, 100), Style(assets.fonts.pick(rng, self.group).regular, 8)
        y = add_text(layout, "title", self.words, style, layout.box.inset(5), self.align)
        add_text(layout, self.label, "12:30", style, layout.box.inset(5).below(y))
        return layout


def generator(settings, **options):
    return docsynth.Generator("notice.toml", size=200, settings={"kind": Notice} | settings, **options)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notice.toml").touch()


@pytest.mark.parametrize("corpus", [False, True])
def test_fonts_are_matched_to_the_kinds_own_words(tmp_path, corpus):
    (text := tmp_path / "text.txt").write_text("بب", "utf-8")
    own = {"fonts": build(tmp_path / "arabic.ttf", ARABIC), "text": text if corpus else ()}
    for sample in generator({"words": "بلا 5 €"}, **own)[:3]:
        assert [line.text for line in sample.page.lines] == ["بلا 5 €", "12:30"]


def test_words_drawn_in_capitals_are_transcribed_in_them():
    pages = generator({"group": "display"})
    lines = [pages.lay_out(pages.decide(index)).blocks[0].lines[0] for index in range(30)]
    drawn = {("capitals" in line.runs[0].style.face.path.name, line.text) for line in lines}
    assert drawn == {(True, "CLOSED"), (False, "Closed")}


def test_bundled_faces_that_have_the_kinds_script_are_chosen():
    assert {sample.page.lines[0].text for sample in generator({"words": "Закрыто"})[:12]} == {"Закрыто"}


def test_a_newline_starts_a_line_of_the_same_region():
    region, _ = generator({"words": "one\ntwo\n\nthree"})[0].page.regions
    one, two, three = (line.baseline[0][1] for line in region.lines)
    assert (two - one, three - two) == pytest.approx((19.2, 38.4), abs=1)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"words": "ไทย"}, r"U\+0E44"),
        ({"label": "time"}, r"no class for 'time'; set masks.scheme = \['title', 'time'\]"),
        ({"align": "center"}, "did you mean 'centre'"),
    ],
)
def test_mistakes_are_named_before_the_run(settings, message):
    with pytest.raises(DocsynthError, match=message):
        generator(settings)


def test_a_field_cannot_take_the_images_size():
    @dataclass(frozen=True)
    class Sized(Notice):
        size: float = 8

    with pytest.raises(DocsynthError, match="size is a key of every profile"):
        generator({"kind": Sized})


def test_unknown_prose_is_named():
    assets = docsynth.Assets.load()
    with pytest.raises(DocsynthError, match="unknown bundled language 'welsh'"):
        assets.prose("welsh")
    with pytest.raises(DocsynthError, match="did you mean 'heading'"):
        assets.prose().make(None, "headline")
