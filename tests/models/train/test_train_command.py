import json
import re
import subprocess
import sys

import numpy as np
import pytest
import torch
from support.training import QUICK, QUICK_OPTIONS

import docsynth
from docsynth.formats import FORMATS, Options
from docsynth_models import evaluate, train_model
from docsynth_models.config import PAPER_DECODING, ModelConfig
from docsynth_models.networks import NETWORKS, load_predictor
from docsynth_models.networks.weights import read_tensors
from docsynth_models.train.learner import Learner
from docsynth_models.train.settings import Machine, Settings


def records(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


@pytest.mark.slow
def test_a_short_run_learns_to_find_lines_on_new_slides(train, shard, large_slides, tmp_path):
    assert train(shard, "--steps", 200, "--rate", 0.006) == (0, "")
    unseen = large_slides[1000:1008]
    maps = load_predictor(tmp_path / "run", "cpu")(np.stack([sample.image for sample in unseen]))
    found = maps["mask"].argmax(1) > 0
    truth = np.stack([sample.mask for sample in unseen]) > 0
    assert (found & truth).sum() / (found | truth).sum() > 0.6
    assert any(key.startswith("validation/") for key in records(tmp_path / "run")[-1])
    written = {path.name for path in (tmp_path / "run").iterdir()}
    assert {"curves.png", "predictions.png", "model.onnx", "tensorboard"} < written


@pytest.mark.slow
def test_validation_scores_small_type_as_docsynth_eval_does(train, tmp_path):
    """At this working area the type is too small, so only a second, larger pass finds its lines."""
    generator = docsynth.Generator("historical", size=700, split="val", settings={"genre": "book"})
    docsynth.generate(generator, "made", 1, workers=1)
    options = "--init", "historical", "--megapixels", 0.06, "--steps", 1, "--rate", 1e-9, "--crop", 64
    assert train("--profile", "historical", "--set", "size=200", "--validation", "made", *options) == (0, "")
    validated = ModelConfig.read(tmp_path / "run").training["validation"]["baseline F"]
    assert validated == pytest.approx(evaluate("made", "run", workers=1).result["baseline"]["F"], abs=0.01)
    assert validated > 0.9


@pytest.mark.slow
def test_the_papers_recipe_is_recorded_with_its_decoding(train, shard, tmp_path):
    assert train(shard, "--recipe", "paper", "--steps", 2) == (0, "")
    config = ModelConfig.read(tmp_path / "run")
    assert (config.network, config.levels, config.decoding) == ("stsn", 6, PAPER_DECODING)
    assert (config.training["batch"], config.preprocessing.area) == (8, 192 * 128)
    assert records(tmp_path / "run")[0]["rate"] == 1e-3


@pytest.mark.slow
def test_a_budget_in_minutes_trains_both_layers_straight_from_the_generator(train, tmp_path):
    options = "--set", "size=400", "--scheme", "historical-rich", "--crop", "96x64", "--minutes", 0.02
    assert train("--profile", "historical", *options) == (0, "")
    config = ModelConfig.read(tmp_path / "run")
    assert config.training["finished"] and config.training["seconds"] >= 1.2
    assert [layer.name for layer in config.scheme.layers] == ["mask", "blocks"]


@pytest.mark.slow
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


@pytest.mark.slow
def test_fine_tuning_on_real_pages_keeps_the_features_for_other_classes(train, shard, large_slides, tmp_path):
    def write(folder, format, label=None):
        (tmp_path / folder).mkdir()
        samples = {f"{index}.{large_slides[index].suffix}": large_slides[index] for index in range(12)}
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
import ctypes, gc, pathlib, signal, sys, warnings
import cv2, torch, docsynth_models.train.run
from PIL import Image

def process():
    return (
        torch.get_num_threads(), cv2.getNumThreads(), torch.get_rng_state().tolist(), list(warnings.filters),
        torch.backends.cudnn.benchmark, Image.MAX_IMAGE_PIXELS, gc.get_threshold(),
        signal.getsignal(signal.SIGINT),
    )

def watch(event, arguments):
    assert not (event == "ctypes.dlsym" and arguments[1] == "mallopt"), "the allocator was changed"
    assert sys.modules["__main__"] is script

with open("starts", "a") as file:
    file.write("once")
script = sys.modules["__main__"]
sys.addaudithook(watch)
torch.set_num_threads(3)
cv2.setNumThreads(3)
torch.backends.cudnn.benchmark = True
before = process()
model = docsynth_models.train_model(
    sys.argv[1], pathlib.Path("run"), profile="slides", settings={"size": 128, "layout": {"cards": 1}},
    steps=2, crop=64, device="cpu", threads=1, workers=1, validation_pages=1,
)
assert model.training["steps"] == 2
assert process() == before
"""


@pytest.mark.slow
def test_a_plain_script_trains_with_workers_and_keeps_its_process_as_it_was(shard, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    ended = subprocess.run(
        [sys.executable, "script.py", shard], cwd=tmp_path, capture_output=True, timeout=240
    )
    assert (ended.returncode, ended.stderr.decode()) == (0, "")
    assert (tmp_path / "starts").read_text() == "once"


@pytest.mark.slow
def test_a_seed_decides_the_weights_whatever_the_caller_drew_before(real, tmp_path):
    def weights(folder, seed):
        torch.rand(1)
        model = train_model(real, tmp_path / folder, steps=2, seed=seed, **QUICK)
        return model.sha256["model.safetensors"]

    assert weights("first", 1) == weights("again", 1) != weights("other", 2)


def test_help_lists_every_network_without_loading_torch():
    script = "import sys; sys.modules['torch'] = None; from docsynth_models.cli.train import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", script, "--help"], text=True)
    assert ",".join(NETWORKS) in "".join(printed.split())


def test_the_docstring_names_every_keyword():
    keywords = {*Settings.model_fields, *Machine.model_fields} - {"profile_settings"}
    assert keywords <= set(re.findall(r"(\w+)[:,]", train_model.__doc__))


def test_a_wrong_keyword_or_label_is_named(shard, tmp_path):
    with pytest.raises(docsynth.DocsynthError, match="did you mean 'batch'"):
        train_model(shard, tmp_path, batches=2)
    with pytest.raises(docsynth.DocsynthError, match="unknown option 'profile_settings'"):
        train_model(out=tmp_path, profile="slides", profile_settings={"size": 64}, steps=1)
    with pytest.raises(docsynth.DocsynthError, match="real pages"):
        train_model(shard, tmp_path, labels={"Head": "title"})


TWO_RANKS = """
import pathlib, sys, pytest, torch
from docsynth import DocsynthError
from docsynth.io.locking import locked
from docsynth_models.cli import train
from docsynth_models.train.learner import Learner

def step(self, batch, rate, step=Learner.step):
    with pytest.raises(DocsynthError, match="another run"), locked(pathlib.Path("run")):
        pass
    step(self, batch, rate)
    torch.save((self.steps, batch[0], list(self.network.parameters())), f"rank{self.group.rank}.pt")

Learner.step = step
train.main()
"""


@pytest.mark.slow
def test_two_processes_share_one_shard_and_one_lock_and_keep_the_same_weights(shard, tmp_path):
    (tmp_path / "ranks.py").write_text(TWO_RANKS)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    torchrun += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    options = [*QUICK_OPTIONS, shard, "--minutes", "0.02", "--check-every", "0.5"]
    subprocess.run([*torchrun, "ranks.py", *options], cwd=tmp_path, check=True, timeout=240)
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
        (["--profile", "slides", "--material", "paper"], "--material: input should be 'slides'"),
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
