"""torchvision's SSD, fed by our COCO export."""

import json
import runpy
from pathlib import Path

import pytest
from support.places import ROOT

import docsynth

pytest.importorskip("torchvision")
import torch
from safetensors.torch import load_file

pytestmark = [pytest.mark.vision, pytest.mark.slow]
ssd = runpy.run_path(str(ROOT / "examples/ssd.py"))


@pytest.fixture
def coco(command, tmp_path):
    settings = "--set", "frame=true", "--set", "pictures=1", "--set", "columns=1"
    options = "--profile", "historical-paper", "--size", 400, "--count", 1, "--workers", 1
    assert command("generate", *options, *settings, "--out", "pages")[0] == 0
    docsynth.export_pages("pages", "coco", to="coco", level="regions")
    return tmp_path / "coco"


def test_it_learns_the_page_that_it_is_shown(coco):
    pages = ssd["read"](coco)
    models = [ssd["train"](pages, epochs, 1, pretrained=False) for epochs in (0, 56)]
    with torch.no_grad():
        before, after = (ssd["batch_loss"](model.train(), pages) for model in models)
    assert after < 0.65 * before
    untrained, trained = (ssd["score"](model, pages) for model in models)
    assert list(trained) == ["text block", "frame", "picture"]
    assert sum(trained[name]["AP50"] - untrained[name]["AP50"] for name in trained) > 0.5


def test_true_boxes_score_one_and_what_is_found_in_an_ignored_area_does_not_count(coco):
    file = coco / "annotations.json"
    labels, pages = json.loads(file.read_bytes()), ssd["read"](coco)
    labels["annotations"][-1]["iscrowd"] = 1
    file.write_text(json.dumps(labels))

    class Oracle(torch.nn.Module):
        def forward(self, images):
            page = pages.pop(0)
            sure = torch.arange(len(page.labels)) / 100  # surest of the one that is now ignored
            return [{"boxes": page.boxes, "labels": page.labels, "scores": sure}]

    assert len(ssd["read"](coco)[-1].ignored) == 1
    scores = ssd["score"](Oracle(), ssd["read"](coco))
    assert [value for own in scores.values() for value in own.values()] == pytest.approx([1] * 6)


def test_the_command_saves_weights_and_never_overwrites_them(coco, program):
    arguments = ROOT / "examples/ssd.py", "coco", "coco", "--epochs", 1, "--no-pretrained"
    status, printed, _ = program(*arguments)
    assert status == 0 and "mean" in printed
    status, _, error = program(*arguments)
    assert status == 1 and "--out must be a new file" in error
    assert "backbone.scale_weight" in load_file("ssd.safetensors")


def test_an_export_of_lines_is_refused(coco):
    docsynth.export_pages("pages", "lines", to="coco", level="lines")
    with pytest.raises(docsynth.DocsynthError, match="--level regions"):
        ssd["read"](Path("lines"))


@pytest.mark.parametrize("width", [float("nan"), -5])
def test_an_impossible_box_is_refused(coco, width):
    labels = json.loads((coco / "annotations.json").read_bytes())
    labels["annotations"][0]["bbox"][2] = width
    (coco / "annotations.json").write_text(json.dumps(labels))
    with pytest.raises(docsynth.DocsynthError, match="annotation 1 has the box"):
        ssd["read"](coco)


def test_weights_that_cannot_be_fetched_are_told_of_in_one_line(monkeypatch):
    def refuse(*_):
        raise RuntimeError("the proxy refused\nand said more")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    with pytest.raises(docsynth.DocsynthError, match=r"--no-pretrained does without\): the proxy refused$"):
        ssd["build"](pretrained=True)
