"""A run's folder: who may write to it, what resumes in it, and what a kill leaves there."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from support.training import QUICK, QUICK_OPTIONS

import docsynth
from docsynth.io.locking import locked
from docsynth_models import Segmenter, segment_files, train_model
from docsynth_models.config import GRAPH, WEIGHTS, ModelConfig
from docsynth_models.networks import load_predictor
from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.learner import Learner
from docsynth_models.train.output.run_file import RunFile
from docsynth_models.train.settings import Settings

pytestmark = pytest.mark.slow
OLD_RUN = Path(__file__).with_name("run_of_0_2_0")
ONE_STEP = ("--steps", 1, "--validation-pages", 0)
BLANK = np.zeros((1, 9, 9, 3), np.uint8)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def set_finished(run, finished):
    stored = json.loads((run / "model.json").read_bytes())
    stored["training"]["finished"] = finished
    (run / "model.json").write_text(json.dumps(stored))


def replace_text(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def assert_refused(train, arguments, cause, run):
    before = contents(run)
    status, told = train(*arguments)
    assert status == 1 and cause in told and "--init run" in told and told.count("\n") == 1
    assert contents(run) == before


KILLED = """
import os, signal
from docsynth_models.cli import train
from docsynth_models.train.learner import Learner

def step(self, batch, rate, step=Learner.step):
    if os.path.exists("run/model.json"):
        os.kill(os.getpid(), signal.SIGKILL)
    step(self, batch, rate)

Learner.step = step
train.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="has no SIGKILL")
def test_a_killed_run_is_a_model_and_resumes(train, shard, tmp_path):
    run = tmp_path / "run"
    arguments = [shard, "--steps=9"]
    killed = subprocess.run([sys.executable, "-c", KILLED, *QUICK_OPTIONS, *arguments, "--check-every=1e-9"])
    assert killed.returncode == -signal.SIGKILL
    reached = ModelConfig.read(run).training
    assert not reached["finished"] and 0 < reached["steps"] < 9
    assert load_predictor(run, "cpu")(BLANK)["mask"].shape == (1, 5, 9, 9)

    (run / ".0123.partial").write_text("of a checkpoint")
    assert train(*arguments) == (0, "")
    records = map(json.loads, (run / "metrics.jsonl").read_text().splitlines())
    assert [record["step"] for record in records if "loss" in record] == [reached["steps"], 9]
    assert not list(run.glob(".*"))

    finished = contents(run)
    assert train(*arguments) == (0, "") and contents(run) == finished
    assert_refused(train, [shard, "--steps=10"], "steps = 9, not 10", run)


def test_the_folder_is_a_checked_model_after_every_write_of_a_checkpoint(train, real, tmp_path, monkeypatch):
    run = tmp_path / "run"
    configs = []
    rename = Path.replace

    def rename_and_load(partial, path):
        rename(partial, path)
        if path.name.startswith("model.") and (run / "model.json").exists():
            configs.append(ModelConfig.read(run))
            for config in configs[0], configs[-1]:  # a reader may have been slow
                assert config.sha256.keys() == {WEIGHTS, GRAPH}
                assert config.read_checked(run / WEIGHTS) and config.read_checked(run / GRAPH)

    monkeypatch.setattr(Path, "replace", rename_and_load)
    assert train("real", "--steps", 6, "--check-every", 1e-9, "--validation-pages", 0) == (0, "")
    assert [len({*config.sha256[GRAPH]}) for config in configs] == [1, 2, 2, 2, 1]

    for name, load in {WEIGHTS: load_predictor, GRAPH: Segmenter}.items():
        (run / name).write_bytes((run / name).read_bytes()[:-400] + bytes(400))
        with pytest.raises(docsynth.DocsynthError, match=f"{name} is damaged, or is another model's"):
            load(run, "cpu")


def test_a_folder_that_is_being_written_to_is_refused(train, real, tmp_path):
    with locked(tmp_path / "run"):
        status, told = train("real", *ONE_STEP)
    assert status == 1 and "another run is writing to run" in told
    assert not (tmp_path / "run").exists()


def test_no_other_command_writes_to_a_run_that_is_training(real, tmp_path, monkeypatch):
    run = tmp_path / "run"
    step = Learner.step

    def intrude(learner, batch, rate):
        with pytest.raises(docsynth.DocsynthError, match="another run is writing"):
            train_model(real, run, steps=1, **QUICK)
        with pytest.raises(docsynth.DocsynthError, match="another run is writing"):
            docsynth.export_pages(real, run, "coco", workers=1)
        with pytest.raises(docsynth.DocsynthError, match="another run is writing"):
            segment_files(real, run, "slides", workers=1)
        step(learner, batch, rate)

    monkeypatch.setattr(Learner, "step", intrude)
    assert train_model(real, run, steps=1, **QUICK).training["steps"] == 1


def add_a_page(real):
    labels = sorted(real.rglob("*.xml"))[0]
    shutil.copy2(labels.with_suffix(".jpg"), labels.with_name("new.jpg"))
    labels.with_name("new.xml").write_text(labels.read_text().replace(f"{labels.stem}.jpg", "new.jpg"))


def remove_a_page(real):
    sorted(real.rglob("*.xml"))[0].unlink()


def correct_a_label(real):
    replace_text(sorted(real.rglob("*.xml"))[0], 'points="', 'points="1,1 ')


def replace_an_image(real):
    Image.new("RGB", (96, 64)).save(sorted(real.rglob("*.jpg"))[0])


CHANGES = [add_a_page, remove_a_page, correct_a_label, replace_an_image]


def test_changed_pages_are_noticed_and_a_copy_of_the_same_is_not(train, real, tmp_path):
    run = tmp_path / "run"
    arguments = ["real", *ONE_STEP]
    original = shutil.copytree(real, tmp_path / "original")
    assert train(*arguments) == (0, "")
    for finished in True, False:
        set_finished(run, finished)
        for change in CHANGES:
            change(real)
            assert_refused(train, arguments, "the data in real has changed since run began", run)
            shutil.rmtree(real)
            shutil.copytree(original, real, copy_function=shutil.copy)
        assert train(*arguments) == (0, "")


def test_a_changed_dataset_profile_asset_or_first_model_is_noticed(train, tmp_path):
    def generate(seed):
        shutil.rmtree("made", ignore_errors=True)
        docsynth.generate(docsynth.Generator("slides", seed, size="96x64"), "made", 2, workers=1)

    run = tmp_path / "run"
    words = tmp_path / "words.txt"
    base = tmp_path / "base.toml"
    generate(0)
    words.write_text("The quick brown fox jumps over the lazy dog. " * 50)
    base.write_text('extends = "slides"\nsize = 96\nassets.text = "words.txt"\n')
    Path("mine.toml").write_text('extends = "base.toml"\n')
    assert train("made", *ONE_STEP, "--out", "first") == (0, "")
    arguments = ["made", "--profile", "mine.toml", "--init", "first", *ONE_STEP]
    assert train(*arguments) == (0, "")

    generate(1)
    assert_refused(train, arguments, "the data in made has changed", run)
    generate(0)
    for file, old, new in (base, "96", "128"), (words, "quick", "slow"):
        replace_text(file, old, new)
        assert_refused(train, arguments, "the profile mine.toml or one of its files has changed", run)
        replace_text(file, new, old)
    replace_text(base, "\n", "  # a comment changes no page\n")
    assert train(*arguments) == (0, "")

    shutil.rmtree("first")
    assert train("made", *ONE_STEP, "--out", "first", "--seed", 1) == (0, "")
    assert_refused(train, arguments, "the model first has changed", run)


@pytest.fixture
def old_run(tmp_path):
    """A run that 0.2.0 wrote and was killed in at step 1 of 9. Its state has the names and shapes it had."""
    run = shutil.copytree(OLD_RUN, tmp_path / "run")
    shapes = json.loads((run / "state_shapes.json").read_bytes())
    state = {
        name: torch.full(shape, 1.0 if name.endswith("step") else 1e-3) for name, shape in shapes.items()
    }
    write_tensors(run / "state.safetensors", state | {"steps": torch.tensor(1)})
    return run


def test_an_unfinished_run_of_0_2_0_resumes_and_then_notices_changes(train, real, old_run):
    assert train("real", "--steps", 9) == (0, "")
    config = ModelConfig.read(old_run)
    assert config.training["finished"] and config.task.material == "slides"
    state = read_tensors(old_run / "state.safetensors")
    assert state.keys() == json.loads((OLD_RUN / "state_shapes.json").read_bytes()).keys()
    assert state["steps"] == state["adam/0/step"] == 9
    assert state["network/down.0.0.0.weight"].abs().max() < 0.02  # it did not start afresh
    correct_a_label(real)
    assert_refused(train, ["real", "--steps", 9], "has changed since run began", old_run)


def test_a_run_of_0_2_0_does_not_resume_with_other_classes(train, real, old_run):
    replace_text(sorted(real.rglob("*.xml"))[0], "{type:bullet;}", "{type:price;}")
    assert_refused(train, ["real", "--steps", 9], "classes have changed", old_run)


@pytest.mark.parametrize("change", CHANGES)
def test_a_finished_run_of_0_2_0_is_compared_with_its_data_by_date(change, train, real, old_run):
    set_finished(old_run, True)
    for path in [real, *real.rglob("*"), *old_run.iterdir()]:
        os.utime(path, (1e9, 1e9))
    assert train("real", "--steps", 9) == (0, "")
    change(real)
    assert_refused(train, ["real", "--steps", 9], "has changed since run ended", old_run)


def test_the_settings_of_a_run_of_format_1_are_understood(tmp_path):
    place = {"path": "real", "labels": {"Head": "title"}}
    stored = {"format": 1, "data": [place], "validation": place, "profile_settings": ["size=400"], "steps": 9}
    (tmp_path / "run.json").write_text(json.dumps(stored))
    same = Settings(
        data="real", validation="real", labels=place["labels"], profile_settings={"size": 400}, steps=9
    )
    assert RunFile.read(tmp_path) == RunFile(same, fingerprints=None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 4}', "newer docsynth"), ("{}", "not written by docsynth"), ("{", "damaged")],
)
def test_a_run_file_that_is_not_understood_is_left_alone(text, cause, train, real, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/run.json").write_text(text)
    status, told = train("real", *ONE_STEP)
    assert status == 1 and cause in told and (tmp_path / "run/run.json").read_text() == text
