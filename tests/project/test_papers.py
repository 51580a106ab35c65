"""The commands that repeat the papers, on a few tiny pages."""

import json
from pathlib import Path

import pytest
from support.places import ROOT
from support.training import LARGE_TYPE

import docsynth
from docsynth_models import evaluate
from docsynth_models.config import ModelConfig

EXAMPLES = ROOT / "examples"
pytestmark = pytest.mark.slow


@pytest.fixture
def example(program, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return lambda name, *arguments: program(EXAMPLES / name, *arguments, "--out", "out", "--cores", "1")


def exported(folder, to, count, profile="slides", **options):
    docsynth.generate(docsynth.Generator(profile, split=folder.name, **options), folder, count, workers=1)
    docsynth.export_pages(folder, folder.with_suffix(f".{to}"), to, workers=1)
    return folder.with_suffix(f".{to}")


def test_five_networks_are_compared_and_no_source_is_both_tuned_and_tested_on(example, tmp_path):
    file = exported(tmp_path / "real", "coco", 6, size="96x64") / "annotations.json"
    options = file, "--steps", 1, "--tuning-steps", 1, "--batch", 1, "--size", "96x64", "--test-slides", 2
    status, _, error = example("stsn_paper.py", *options)
    assert status == 1 and "has no source.repo" in error

    coco = json.loads(file.read_bytes())
    for image, repo in zip(coco["images"], "abacab", strict=True):
        image["source"] = {"repo": repo}
    file.write_text(json.dumps(coco))
    status, printed, _ = example("stsn_paper.py", *options)
    assert status == 0 and printed.count("multi-unet") == 3 and "P6" in printed
    halves = [json.loads((tmp_path / f"out/real-{half}.json").read_bytes()) for half in ("tuning", "test")]
    assert [{image["source"]["repo"] for image in half["images"]} for half in halves] == [{"a"}, {"b", "c"}]
    assert sum(len(half["annotations"]) for half in halves) == len(coco["annotations"])
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert [networks["unet"]["pages"] for networks in results.values()] == [2, 3, 3]
    assert ModelConfig.read(tmp_path / "out/stsn-p1-tuned").training["total_steps"] == 2


def test_the_text_only_recipe_trains_on_slides_and_icdar_files_and_is_scored(example, tmp_path, monkeypatch):
    made = {"size": "384x240", "settings": LARGE_TYPE}
    folders = [exported(tmp_path / name, "icdar", 3, **made) for name in ("first", "second")]
    options = "--steps", 2, "--tuning-steps", 1, "--batch", 2, "--size", "96x64", "--crop", 64
    status, _, _ = example("stsn_icdar.py", *folders, *options)
    config = ModelConfig.read(tmp_path / "out/fine-tuned")
    assert status == 0 and config.scheme.layer().classes == ("background", "text", "border")
    assert (config.training["total_steps"], config.training["settings"]["rotate"]) == (3, 15)
    assert config.training["settings"]["data"] == [str(folders[0])]

    # So short a run finds no line, so the table is checked with a model that does.
    monkeypatch.setattr(
        "docsynth_models.evaluate", lambda data, _, **rules: evaluate(data, "slides", **rules)
    )
    status, printed, _ = example("stsn_icdar.py", *folders, *options)
    expected = evaluate(folders[1], "slides", icdar=True, workers=1).result["deteval"]["all"]
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert status == 0 and results["fine-tuned"] == {key: expected[key] for key in "RPH"}
    assert expected["H"] > 0.5 and f"{expected['H']:.3f}" in printed


@pytest.mark.vision
def test_ssd_and_dhsegment_are_scored_on_generated_and_real_pages(example, tmp_path):
    pytest.importorskip("torchvision")
    real = exported(tmp_path / "real", "page", 2, "historical-paper", size=400)
    options = "--pages=4", "--dhsegment-epochs=1", "--ssd-epochs=1", "--batch=2", "--crop=64", "--size=320"
    status, printed, _ = example("historical_paper.py", real, *options, "--no-pretrained")
    assert status == 0 and all(f"Table {number}" in printed for number in (1, 2, 3))
    results = json.loads((tmp_path / "out/results.json").read_bytes())
    assert {"accuracy", "mIoU", "IoU baseline"} < set(results["dhsegment"]["real"])
    assert set(results["ssd"]["real"]["text block"]) == {"AP50", "AP80"}
    assert ModelConfig.read(tmp_path / "out/dhsegment").scheme.baseline_width == 10


def test_bad_real_pages_are_refused_before_any_training(example, tmp_path):
    real = exported(tmp_path / "real", "icdar", 2, size="96x64")
    next(real.glob("*.jpg")).unlink()
    status, _, error = example("stsn_icdar.py", tmp_path / "real", real, "--steps", 1, "--size", "96x64")
    assert status == 1 and "cannot find the image" in error and not Path("out").exists()
    Path("other.json").write_text('{"regions": [], "width": 9, "height": 9}')
    status, _, error = example("stsn_paper.py", "other.json", "--size", "96x64", "--test-slides", 1)
    assert status == 1 and "is not a COCO file" in error
