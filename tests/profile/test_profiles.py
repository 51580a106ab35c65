"""Profiles: how values are written, laid over each other and checked."""

from collections import Counter
from operator import attrgetter
from statistics import median

import pytest

import docsynth
from docsynth.profile.sources import bundled_profiles, parse_setting

CARD = """
from dataclasses import dataclass

from docsynth.layout.elements import Block, Layout, Style
from docsynth.layout.typesetting import set_paragraph


@dataclass(frozen=True)
class Card:
    type_size: float = 9

    def lay_out(self, aspect, assets, rng):
        layout = Layout(100 * aspect, 100)
        style = Style(assets.fonts.pick(rng, "sans").regular, self.type_size)
        name = assets.prose("english").make(rng, "brand")
        lines = set_paragraph(layout, [(name, style)], layout.box.inset(10), "title").lines
        layout.blocks.append(Block("name", lines))
        return layout
"""


def drawn(key, profile="slides", *settings):
    generator = docsynth.Generator(profile, settings=dict(map(parse_setting, settings)))
    return [attrgetter(key)(generator.decide(index).page) for index in range(600)]


def test_fixed_values_ranges_weights_and_probabilities():
    assert set(drawn("title.size", "slides", "title.size=7")) == {7}
    assert set(drawn("parts", "slides", "parts=[2, 4]")) == {2, 3, 4}
    sizes = drawn("title.size", "slides", "title.size=[4, 5, 12]")
    assert min(sizes) >= 4 and max(sizes) <= 12 and median(sizes) == pytest.approx(5, abs=0.3)
    layouts = Counter(drawn("layout", "slides", "layout={cards = 3, title = 1, empty = 0}"))
    assert layouts.keys() == {"cards", "title"} and layouts["cards"] == pytest.approx(450, abs=40)
    assert sum(drawn("paired", "slides", "paired=0.25")) == pytest.approx(150, abs=40)


def test_one_weight_can_be_set():
    assert set(drawn("layout")) - set(drawn("layout", "slides", "layout.empty=0")) == {"empty"}


@pytest.mark.parametrize(
    "layout, setting, share",
    [
        ("content", "content.code=1e9", 1),
        ("comparison", "content.code=1e9", 1),
        ("comparison", "content.code=0", 0),
        ("figure", "content.code=1e9", 0),
        ("cards", "content.code=1e9", 0),
    ],
)
def test_one_weight_changes_only_the_cases_that_offer_the_choice(layout, setting, share):
    contents = drawn("content", "slides", f"layout={layout}", setting)
    assert contents.count("code") / len(contents) == share


def test_a_profile_extends_another_and_set_wins(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "slides"\nlayout = "cards"\nparts = 2\ntitle.size = 5')
    (profile := tmp_path / "mine.toml").write_text('extends = "base.toml"\nparts = 3')
    key = attrgetter("layout", "parts", "title.size")
    assert key(docsynth.Generator(profile).decide(0).page) == ("cards", 3, 5)
    assert key(docsynth.Generator(profile, settings={"parts": 4}).decide(0).page) == ("cards", 4, 5)


def test_a_later_case_wins(tmp_path):
    (profile := tmp_path / "mine.toml").write_text(
        'extends = "slides"\nparts = 2\n[[case]]\nwhen = { layout = ["cards", "title"] }\nparts = 5\n'
        '[[case]]\nwhen = { layout = "title" }\nparts = 6'
    )
    for layout, parts in zip(drawn("layout", profile), drawn("parts", profile), strict=True):
        assert parts == {"cards": 5, "title": 6}.get(layout, 2)


def test_a_pinned_value_replaces_inherited_cases():
    assert set(drawn("theme.art", "slides", "theme.style=beamer", "theme.art=dots")) == {"dots"}


@pytest.mark.parametrize(
    "text, message",
    [
        ("[title]\nsise = 5", "did you mean 'title.size'"),
        ("[titel]", "unknown key 'titel'"),
        ('layout = "crads"', "did you mean 'cards'"),
        ("title.size = [9, 5]", "rising"),
        ("title.size = 500", "less than or equal to 20"),
        ("title.size = nan", "title.size"),
        ("title.size = true", "title.size"),
        ("title = 5", "is a table"),
        ("paired = 30", "probability"),
        ("layout = { cards = 0 }", "no weight above 0"),
        ("layout = { cards = -1 }", "0 or more"),
        ("layout = []", "layout"),
        ("layout = ", "not valid TOML"),
        ('[[case]]\nwhen = { title.align = "left" }\nlayout = "cards"', "in a circle"),
        ('[[case]]\nwhen = { size = 500 }\nlayout = "cards"', "cannot depend on size"),
        ('[[case]]\nwhen = { layout = "cards" }\nsize = 500', "same for every page"),
        ('kind = "nowhere.py:Card"', "no such Python file"),
    ],
)
def test_a_wrong_profile_is_refused(tmp_path, text, message):
    (profile := tmp_path / "mine.toml").write_text(f'extends = "slides"\n{text}')
    with pytest.raises(docsynth.DocsynthError, match=message):
        docsynth.Generator(profile)


def test_all_problems_are_reported_at_once_in_one_line(command, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "slides"\ntitle.size = 500\npaired = 30\nsize = 3\nbody.sise = 4\nlayuot = "cards"\n'
        '[[case]]\nwhen = { layout = "cards" }\neffects.blur.sigma = -1'
    )
    status, _, errors = command("generate", "--profile", "mine.toml", "--set", "parts=99", "--count", 1)
    assert status and len(errors.splitlines()) == 1
    for key in ("title.size", "paired", "size =", "body.sise", "layuot", "effects.blur.sigma", "parts"):
        assert key in errors
    assert "7 problems" in errors


def test_a_profile_cannot_extend_itself(tmp_path):
    (profile := tmp_path / "mine.toml").write_text('extends = "mine.toml"')
    with pytest.raises(docsynth.DocsynthError, match="extends itself"):
        docsynth.Generator(profile)


@pytest.mark.slow
def test_a_users_kind_runs_in_workers_and_is_not_needed_for_reading(tmp_path):
    (tmp_path / "cards.py").write_text(CARD)
    (tmp_path / "cards.toml").write_text(
        'kind = "cards.py:Card"\naspect = 1.75\nsize = 350\ntype_size = [8, 12]'
    )
    generator = docsynth.Generator(tmp_path / "cards.toml")
    split = docsynth.generate(generator, tmp_path / "data", 6, workers=2)
    (tmp_path / "cards.py").unlink()
    assert split.settings["kind"].startswith("cards.py:Card sha256:")
    assert split.labels["title"] >= 6
    assert [s.files() for s in docsynth.open(tmp_path / "data")] == [generator[i].files() for i in range(6)]


def test_an_edited_layout_can_be_rendered():
    generator = docsynth.Generator(settings={"layout": "content"})
    layout = generator.lay_out(decision := generator.decide(0))
    layout.blocks = [block for block in layout.blocks if block.label == "title"]
    assert {line.label for line in generator.render(layout, decision).page.lines} == {"title"}


@pytest.mark.parametrize("name", bundled_profiles())
def test_a_printed_profile_is_a_starting_point(command, tmp_path, name):
    assert name in command("profiles")[1]
    (tmp_path / "mine.toml").write_text(printed := command("profiles", name)[1], "utf-8")
    assert printed.startswith("#")
    assert docsynth.Generator("mine.toml").profile.settings() == docsynth.Generator(name).profile.settings()


def test_a_fault_in_a_users_file_names_its_line(tmp_path):
    (tmp_path / "cards.py").write_text("x = 1\nnothing")
    with pytest.raises(docsynth.DocsynthError, match=r"cards\.py, line 2: NameError"):
        docsynth.Generator(settings={"kind": f"{tmp_path}/cards.py:Card"})
