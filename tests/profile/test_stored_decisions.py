"""A page's `decision` holds the values that it used, and no others."""

import json
import pickle
from dataclasses import dataclass, field, replace

import pytest
from PIL import Image

import docsynth
from docsynth import Layout


def stored(sample):
    return json.loads(sample.page.decision)


def test_a_slide_names_a_figures_decisions_only_if_it_has_that_figure():
    settings = {"content": ["chart", "table", "diagram", "list"], "theme.background": ["white", "gradient"]}
    settings |= {"layout": ["content", "title", "two-columns"], "paired": False}
    met = set()
    for sample in docsynth.Generator(size=200, settings=settings)[:60]:
        page = stored(sample)["page"]
        labels = {region.label for region in sample.page.regions}
        for table in ("chart", "table", "diagram", "code", "list"):
            assert (table in page) == (table in labels)
        assert ("dark" in page["theme"]) == (page["theme"]["background"] == "gradient")
        assert ("title_font" in page["theme"]) == page["theme"]["paired"]
        met |= labels
    assert met >= {"chart", "table", "diagram", "list"}


@pytest.mark.parametrize("profile", ["slides", "historical"])
def test_what_is_left_out_could_have_been_anything(profile):
    def mixed(used, own, other):
        """The used values, and another page's for the rest."""
        values = {
            name: mixed(value, getattr(own, name), getattr(other, name)) if isinstance(value, dict) else value
            for name, value in used.items()
        }
        return replace(other, **values)

    generator = docsynth.Generator(profile, size=200)
    for index in range(6):
        decision = generator.decide(index)
        page = mixed(stored(generator[index])["page"], decision.page, generator.decide(index + 100).page)
        assert page != decision.page
        changed = replace(decision, page=page)
        assert generator.render(generator.lay_out(changed), changed).files() == generator[index].files()


def test_an_effect_that_left_the_page_alone_is_not_named(tmp_path):
    Image.new("RGB", (300, 400), "ivory").save(tmp_path / "paper.png")
    settings = {f"effects.{name}.chance": 1 for name in ("backgrounds", "tone", "colour")}
    settings |= {"effects.colour.mode": "grey", "genre": "blank"}
    made_up, scanned = (
        stored(docsynth.Generator("historical", size=200, settings=settings, backgrounds=paths)[0])["effects"]
        for paths in ((), tmp_path)
    )
    assert "tone" in made_up and "backgrounds" not in made_up
    assert "backgrounds" in scanned and "tone" not in scanned
    assert made_up["colour"] == {"mode": "grey"}


@dataclass(frozen=True)
class Border:
    width: float = 2


@dataclass(frozen=True)
class Card:
    framed: bool = False
    border: Border = field(default_factory=Border)

    def lay_out(self, aspect, assets, rng):
        return Layout(100 + self.border.width if self.framed else 100, 100)


@dataclass
class Prepared:
    height: float = 50

    def __post_init__(self):
        self.twice = 2 * self.height

    def lay_out(self, aspect, assets, rng):
        return Layout(100, self.twice)


def test_a_users_kind_records_what_it_read(tmp_path):
    (profile := tmp_path / "bare.toml").write_text("size = 64")

    def page(**settings):
        return stored(docsynth.Generator(profile, settings=settings)[0])["page"]

    assert page(kind=Card) == {"framed": False}
    assert page(kind=Card, framed=True) == {"framed": True, "border": {"width": 2}}
    assert page(kind=Prepared) == {"height": 50}


def test_the_record_survives_editing_and_pickling_the_layout():
    generator = docsynth.Generator(size=200)
    decision = generator.decide(3)
    layout = pickle.loads(pickle.dumps(replace(generator.lay_out(decision), pasted=[])))
    assert generator.render(layout, decision).page.decision == generator[3].page.decision
