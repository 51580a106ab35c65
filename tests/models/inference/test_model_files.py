"""A model's folder: what it states, and that its files belong together."""

import json
import shutil

import pytest
from support.tiny_decks import shipped, write_deck

from docsynth import DocsynthError
from docsynth_models import Segmenter
from docsynth_models.config import ModelConfig, bundled_models, model_folder


def copy(name, tmp_path, edit=lambda config: None):
    folder = shutil.copytree(model_folder(name), tmp_path / name)
    config = json.loads((folder / "model.json").read_bytes())
    edit(config)
    (folder / "model.json").write_text(json.dumps(config))
    return folder


def as_format_1(config):
    del config["task"], config["sha256"]
    config["format"] = 1


@pytest.mark.parametrize("name", bundled_models())
def test_a_model_of_format_1_gets_the_task_that_it_had(name, tmp_path):
    assert Segmenter(copy(name, tmp_path, as_format_1)).task == ModelConfig.read(model_folder(name)).task


def test_overwritten_weights_are_refused(tmp_path):
    with (copy("slides", tmp_path) / "model.onnx").open("r+b") as file:
        file.seek(500_000)
        file.write(bytes(4096))
    with pytest.raises(DocsynthError, match=r"model\.onnx is damaged"):
        Segmenter(tmp_path / "slides")


@pytest.mark.parametrize("edit", [lambda config: None, as_format_1])
def test_another_models_graph_is_refused(edit, tmp_path):
    shutil.copy(model_folder("historical") / "model.onnx", copy("slides", tmp_path, edit))
    with pytest.raises(DocsynthError, match=r"model\.onnx"):
        Segmenter(tmp_path / "slides")


def test_the_stated_task_decides_on_the_text_layer_and_the_class_names_do_not(tmp_path):
    def rename_a_class(config):
        config["scheme"]["layers"][0]["paint"][2]["labels"] = ["code"]

    def state_another_task(config):
        config["task"]["material"] = "other"

    deck = write_deck(tmp_path / "deck.pdf", shipped())
    renamed = Segmenter(copy("slides", tmp_path / "a", rename_a_class)).segment(deck)
    other = Segmenter(copy("slides", tmp_path / "b", state_another_task)).segment(deck)
    assert renamed.lines[0].text == "What shipped in März"
    assert other.lines and not any(line.text for line in other.lines)
