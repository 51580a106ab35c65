import json
import subprocess
import sys
import time

import numpy as np
import pytest
import torch

import docsynth
from docsynth.formats import FORMATS, Options
from docsynth_models import train_model
from docsynth_models.config import PAPER_DECODING, ModelConfig
from docsynth_models.networks import load_predictor
from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.folder import claim
from docsynth_models.train.learner import Learner
from docsynth_models.train.settings import Settings

QUICK = ["--device", "cpu", "--threads", "1", "--workers", "0", "--validation-pages", "2"]
MODULE = ["-m", "docsynth_models.cli.train"]
LARGE_TYPE = {"layout": "content", "content": "list", "body.size": [7, 9], "title.size": [10, 12]}


@pytest.fixture
def train(program):
    """Runs `docsynth-train`; gives its exit status and standard error."""
    return lambda *arguments: program("docsynth-train", *QUICK, *arguments)[::2]


@pytest.fixture(scope="module")
def slides():
    return docsynth.Generator("slides", size="192x128", settings=LARGE_TYPE)


@pytest.fixture(scope="module")
def shard(slides, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shard")
    docsynth.generate(slides, folder, 200, workers=1)
    return folder


def records(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


def test_a_short_run_learns_to_find_lines_on_new_slides(network_name, train, shard, slides, tmp_path):
    steps = 360 if network_name == "vgg-like" else 120  # its cells are as high as a line, and its steps quick
    options = "--model", network_name, "--steps", steps, "--rate", 0.006, "--no-pretrained"
    assert train(shard, *options) == (0, "")
    unseen = [slides[index] for index in range(1000, 1016)]
    maps = load_predictor(tmp_path / "run", "cpu")(np.stack([sample.image for sample in unseen]))
    found, truth = maps["mask"].argmax(1) > 0, np.stack([sample.mask for sample in unseen]) > 0
    assert (found & truth).sum() / (found | truth).sum() > 0.6
    assert any(key.startswith("validation/") for key in records(tmp_path / "run")[-1])
    assert {"curves.png", "predictions.png", "model.onnx", "tensorboard"} < {
        path.name for path in (tmp_path / "run").iterdir()
    }


def test_the_papers_recipe_is_recorded_with_its_decoding(train, shard, tmp_path):
    assert train(shard, "--recipe", "paper", "--steps", 2) == (0, "")
    config = ModelConfig.read(tmp_path / "run")
    assert (config.network, config.levels, config.decoding) == ("stsn", 6, PAPER_DECODING)
    assert (config.training["batch"], config.preprocessing.area) == (8, 192 * 128)
    assert records(tmp_path / "run")[0]["rate"] == 1e-3


def test_a_budget_in_minutes_trains_both_layers_straight_from_the_generator(train, tmp_path):
    options = "--set", "size=400", "--scheme", "historical-rich", "--crop", "96x64", "--minutes", 0.02
    assert train("--profile", "historical", *options) == (0, "")
    config = ModelConfig.read(tmp_path / "run")
    assert config.training["finished"] and config.training["seconds"] >= 1.2
    assert [layer.name for layer in config.scheme.layers] == ["mask", "blocks"]


def test_a_killed_run_is_a_model_and_resumes(train, shard, tmp_path):
    run, options = tmp_path / "run", [str(shard), "--steps", "60"]
    with subprocess.Popen([sys.executable, *MODULE, *QUICK, *options, "--check-every", "0.01"]) as process:
        while not (run / "model.json").exists() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    reached = ModelConfig.read(run).training
    assert not reached["finished"]
    assert load_predictor(run, "cpu")(np.zeros((1, 9, 9, 3), np.uint8))["mask"].shape == (1, 5, 9, 9)
    assert train(*options) == (0, "")
    steps = [record["step"] for record in records(run) if "loss" in record]
    assert steps == sorted(set(steps)) and steps[0] <= reached["steps"] and steps[-1] == 60

    weights = (run / "model.safetensors").read_bytes()
    assert train(*options) == (0, "")
    status, message = train(shard, "--steps", 61)
    assert status == 1 and "steps = 60, not 61" in message
    assert (run / "model.safetensors").read_bytes() == weights


def test_a_nan_stops_the_run_and_keeps_the_last_good_checkpoint(train, shard, tmp_path, monkeypatch):
    step = Learner.step
    monkeypatch.setattr(
        Learner, "step", lambda self, batch, rate: step(self, batch, np.nan if self.steps > 5 else rate)
    )
    status, message = train(shard, "--steps", 20, "--check-every", 1e-6, "--validation-pages", 0)
    assert status == 1 and "not a number" in message and message.count("\n") == 1
    assert ModelConfig.read(tmp_path / "run").training["steps"] <= 6
    for name in "model", "state":
        assert all(t.isfinite().all() for t in read_tensors(tmp_path / f"run/{name}.safetensors").values())


def test_fine_tuning_on_real_pages_keeps_the_features_for_other_classes(train, shard, slides, tmp_path):
    def write(folder, format, label=None):
        (tmp_path / folder).mkdir()
        samples = {f"{index}.{slides[index].suffix}": slides[index] for index in range(12)}
        for name, sample in samples.items():
            (tmp_path / folder / name).write_bytes(sample.encoded)
            for line in sample.page.lines:
                line.label = label or line.label
        FORMATS[format].write([(name, s.page) for name, s in samples.items()], tmp_path / folder, Options())

    write("real", "coco")
    write("menus", "coco", "dish")
    write("scans", "page")
    assert train(shard, "--steps", 3, "--seed", 1) == (0, "")
    tune = "--init", "run", "--steps", 2, "--rate", 1e-5
    assert train("real", shard, "--weights", "3,1", *tune, "--out", "mixed") == (0, "")
    assert train("menus", *tune, "--crop", 64, "--rotate", 15, "--out", "other") == (0, "")
    assert train("scans", *tune, "--out", "paged") == (0, "")
    assert ModelConfig.read(tmp_path / "mixed").training["total_steps"] == 5
    assert ModelConfig.read(tmp_path / "other").scheme.layer().classes == ("background", "dish", "border")
    start, mixed, other = (
        read_tensors(tmp_path / run / "model.safetensors") for run in ("run", "mixed", "other")
    )
    torch.testing.assert_close(mixed, start, atol=1e-3, rtol=0)
    assert len(other.pop("head.weight")) == len(other.pop("head.bias")) == 3 * 16
    torch.testing.assert_close(other, {name: start[name] for name in other}, atol=1e-3, rtol=0)


SCRIPT = """
import pathlib, sys, torch, docsynth_models
with open("starts", "a") as file:
    file.write("once")
torch.set_num_threads(3)
model = docsynth_models.train_model(
    sys.argv[1], pathlib.Path("run"), profile="slides", settings={"size": 128, "layout": {"cards": 1}},
    steps=2, crop=64, device="cpu", threads=1, workers=1, validation_pages=0,
)
print(model.training["steps"], torch.get_num_threads())
"""


def test_a_plain_script_trains_with_workers_and_keeps_its_threads(shard, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, "script.py", shard], cwd=tmp_path, timeout=240)
    assert (printed.split(), (tmp_path / "starts").read_text()) == ([b"2", b"3"], "once")


def test_a_wrong_keyword_or_label_is_named(shard, tmp_path):
    with pytest.raises(docsynth.DocsynthError, match="did you mean 'batch'"):
        train_model(shard, tmp_path, batches=2)
    with pytest.raises(docsynth.DocsynthError, match="unknown option 'profile_settings'"):
        train_model(out=tmp_path, profile="slides", profile_settings={"size": 64}, steps=1)
    with pytest.raises(docsynth.DocsynthError, match="real pages"):
        train_model(shard, tmp_path, labels={"Head": "title"})


def test_the_settings_of_a_run_of_format_1_are_understood(tmp_path):
    place = {"path": "real", "labels": {"Head": "title"}}
    stored = {"format": 1, "data": [place], "validation": place, "profile_settings": ["size=400"], "steps": 9}
    (tmp_path / "run.json").write_text(json.dumps(stored))
    write_tensors(tmp_path / "state.safetensors", {"steps": torch.tensor(5)})
    same = Settings(
        data="real", validation="real", labels=place["labels"], profile_settings={"size": 400}, steps=9
    )
    assert claim(tmp_path, same)["steps"] == 5
    with pytest.raises(docsynth.DocsynthError, match="labels = "):
        claim(tmp_path, same.model_copy(update={"labels": {}}))


TEAM = """
import sys, torch
from docsynth_models.cli import train
from docsynth_models.train.learner import Learner

def step(self, batch, rate, step=Learner.step):
    step(self, batch, rate)
    torch.save((self.steps, batch[0], list(self.network.parameters())), f"rank{self.team.rank}.pt")

Learner.step = step
train.main()
"""


def test_two_processes_share_one_shard_and_keep_the_same_weights(shard, tmp_path):
    (tmp_path / "team.py").write_text(TEAM)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    torchrun += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    options = [*QUICK, shard, "--minutes", "0.02", "--check-every", "0.5"]
    subprocess.run([*torchrun, "team.py", *options], cwd=tmp_path, check=True, timeout=240)
    first, second = (torch.load(tmp_path / f"rank{rank}.pt") for rank in range(2))
    record = ModelConfig.read(tmp_path / "run").training
    assert first[0] == second[0] == record["steps"] and record["batch"] == 4
    assert not torch.equal(first[1], second[1])
    torch.testing.assert_close(first[2], second[2], rtol=0, atol=0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name the data"),
        (["nowhere"], "nowhere"),
        (["--profile", "slides", "--model", "slin"], "did you mean 'slim'"),
        (["--profile", "slides", "--recipe", "papr"], "did you mean 'paper'"),
        (["--profile", "slides", "--steps", 0], "--steps"),
        (["--profile", "slides", "--minutes", "nan"], "--minutes"),
        (["--profile", "slides", "--crop", "100x100"], "multiple of 32"),
        (["--profile", "slides", "--weights", "1,2"], "2 numbers for 1"),
        (["--profile", "slides", "--init", "nowhere"], "no model"),
        (["--profile", "slides", "--out", "."], "holds other files"),
        (["--profile", "slides", "--out", "notes.txt"], "cannot write"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(arguments, cause, train, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    status, message = train(*arguments)
    assert status == 1 and cause in message and message.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_without_torch_one_line_says_what_to_install(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert train("--profile", "slides") == (
        1,
        "docsynth-train: training needs torch: in the clone, run pip install '.[train]'\n",
    )


def test_a_run_resumes_with_its_own_classes_or_not_at_all(tmp_path):
    docsynth.generate(docsynth.Generator("slides", size="96x64"), tmp_path / "made", 2, workers=1)
    docsynth.export_pages(tmp_path / "made", tmp_path / "real", "coco", workers=1)
    file, run = tmp_path / "real/annotations.json", tmp_path / "run"
    coco = json.loads(file.read_bytes())
    options = {"steps": 1, "device": "cpu", "threads": 1, "workers": 0, "validation_pages": 0}
    first = train_model(file, run, **options)

    def resume_with(category):
        first.model_copy(update={"training": first.training | {"finished": False}}).write(run)
        more = {
            "categories": [category | {"id": 9}],
            "annotations": [coco["annotations"][0] | {"category_id": 9}],
        }
        file.write_text(json.dumps(coco | {key: coco[key] + own for key, own in more.items()}))
        return train_model(file, run, **options)

    assert resume_with({"name": "picture"}).scheme == first.scheme
    with pytest.raises(docsynth.DocsynthError, match="classes have changed"):
        resume_with({"name": "price"})
