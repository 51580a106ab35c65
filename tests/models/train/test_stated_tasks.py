"""A model states its task, and training says where that comes from."""

import json
from pathlib import Path

import pytest
import torch
from support.places import ROOT
from support.tiny_decks import text, write_deck

import docsynth
from docsynth.io.omissions import Omissions
from docsynth_models.config import ModelConfig, Task, model_folder
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.plan import make_plan
from docsynth_models.train.settings import Settings

CARDS = ROOT / "examples/business_card.toml"


def task_for(**options):
    settings = Settings(profile_settings={"size": 128} if "profile" in options else {}, **options)
    task = make_plan(settings, open_sources(settings, Omissions()), torch.device("cpu")).config.task
    return task.material, task.lines, task.direction


def relabel(real, old, new):
    for file in real.rglob("*.xml"):
        file.write_text(file.read_text().replace(f"{{type:{old};}}", f"{{type:{new};}}", 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "task"),
    [
        ({"profile": "slides", "scheme": "text"}, ("slides", "boxes", "ltr")),
        ({"profile": "historical", "direction": "rtl"}, ("print", "baselines", "rtl")),
        ({"profile": "historical", "scheme": "text", "init": "slides"}, ("print", "boxes", "ltr")),
        ({"profile": "slides", "material": "other"}, ("other", "boxes", "ltr")),
        ({"profile": CARDS}, ("other", "boxes", "ltr")),
        ({"profile": CARDS, "init": "slides"}, ("slides", "boxes", "ltr")),
        ({"profile": CARDS, "init": "historical"}, ("other", "boxes", "ltr")),
    ],
)
def test_the_task_comes_from_the_options_the_kind_or_the_first_model(options, task):
    assert task_for(**options) == task


def test_a_dataset_tells_its_kind(shard):
    assert task_for(data=shard, scheme="text") == ("slides", "boxes", "ltr")


def test_real_pages_alone_have_the_task_of_their_bundled_scheme(real):
    assert task_for(data=real) == ("slides", "boxes", "ltr")
    assert task_for(data=real, labels={"title": "text", "bullet": "text"}) == ("print", "baselines", "ltr")
    relabel(real, "bullet", "code")
    assert task_for(data=real) == ("other", "boxes", "ltr")
    assert task_for(data=real, material="slides") == ("slides", "boxes", "ltr")


@pytest.mark.slow
def test_slides_with_another_class_of_line_keep_their_text_layer(train, program, real, tmp_path):
    relabel(real, "bullet", "code")
    assert train("real", "--init", "slides", "--direction", "rtl", "--steps", 1, "--crop", 64) == (0, "")
    assert "code" in ModelConfig.read(tmp_path / "run").scheme.layer().classes
    assert task_for(data=real, init="run") == ("slides", "boxes", "rtl")

    write_deck("deck.pdf", text(60, 85, "Planting the orchard", 42))
    assert (
        program("docsynth-segment", "deck.pdf", "--model", "run", "--to", "outline", "--out", "out")[0] == 0
    )
    assert "Planting the orchard" in Path("out/deck.md").read_text()


def test_only_a_model_of_format_1_may_leave_its_task_out(tmp_path):
    stored = json.loads((model_folder("slides") / "model.json").read_bytes())
    del stored["task"]
    (tmp_path / "model.json").write_text(json.dumps(stored | {"format": 1}))
    assert ModelConfig.read(tmp_path).task == Task(material="slides", lines="boxes")
    (tmp_path / "model.json").write_text(json.dumps(stored))
    with pytest.raises(docsynth.DocsynthError, match="task Field required"):
        ModelConfig.read(tmp_path)
