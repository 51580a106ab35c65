"""The examples, run as a user would run them."""

import json
import runpy
import subprocess
import sys

import numpy as np
import pytest
from support.places import ROOT
from support.training import QUICK

import docsynth
from docsynth_models import train_model
from docsynth_models.config import ModelConfig

EXAMPLES = ROOT / "examples"
CARDS = EXAMPLES / "business_card.toml"
LABELS = ["name", "company", "position", "contact"]


def loss_on_cards(model):
    """The cross-entropy of a model on cards that it has not seen."""
    from docsynth_models.networks import load_predictor

    predict = load_predictor(model, "cpu")
    losses = []
    for card in docsynth.Generator(CARDS, size=128, split="test")[:4]:
        [probabilities] = predict(card.image[None])["mask"]
        losses.append(-np.log(np.take_along_axis(probabilities, card.mask[None], 0)).mean())
    return np.mean(losses)


@pytest.mark.slow
def test_cards_generate_preview_export_train_and_fine_tune(command, program, tmp_path, monkeypatch):
    options = "--profile", CARDS, "--size", 128, "--count", 12
    assert command("generate", *options, "--workers", 2, "--out", "cards")[0] == 0
    for sample in docsynth.open("cards"):
        assert {line.label for line in sample.page.lines} == set(LABELS)
        assert set(np.unique(sample.mask)) == set(range(6))
    assert command("preview", "cards", "--out", "cards.png")[0] == 0
    assert command("export", "cards", "--to", "coco", "--out", "coco")[0] == 0
    categories = json.loads((tmp_path / "coco/annotations.json").read_bytes())["categories"]
    assert set(LABELS) <= {category["name"] for category in categories}

    pytest.importorskip("torch")
    model = train_model("cards", "run", steps=2, **QUICK)
    assert model.scheme.layer().classes == ("background", *LABELS, "border")
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)  # one thread
    assert program(EXAMPLES / "fine_tuning.py", "coco", "run", "tuned", 25)[0] == 0
    tuned = ModelConfig.read(tmp_path / "tuned")
    assert (tuned.scheme, tuned.training["total_steps"]) == (model.scheme, 27)
    assert loss_on_cards(tmp_path / "tuned") < 0.9 * loss_on_cards(tmp_path / "run")


def test_a_kind_whose_labels_no_mask_class_takes_is_refused():
    with pytest.raises(docsynth.DocsynthError, match=r"masks\.scheme = \['company', 'name'"):
        docsynth.Generator(CARDS, settings={"masks.scheme": "slides"})


@pytest.mark.slow
def test_a_custom_effect_changes_pixels_and_no_label(program, tmp_path):
    assert program(EXAMPLES / "custom_effect.py", "out")[0] == 0
    pairs = list(zip(docsynth.open(tmp_path / "out"), docsynth.Generator()[:8], strict=True))
    assert all(streaked.page.regions == plain.page.regions for streaked, plain in pairs)
    assert sum(streaked.image.mean() < plain.image.mean() for streaked, plain in pairs) >= 4


@pytest.mark.slow
def test_the_training_loop_learns(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    pytest.importorskip("torch")
    out = subprocess.check_output([sys.executable, EXAMPLES / "training_loop.py", "12"], text=True)
    losses = [float(line.split()[-1]) for line in out.splitlines()]
    assert len(losses) == 12 and losses[-1] < losses[0]


@pytest.mark.slow
def test_spawned_workers_make_the_same_samples_of_a_users_kind():
    torch = pytest.importorskip("torch")
    cards = docsynth.Generator(CARDS, size=128)
    loader = torch.utils.data.DataLoader(
        cards[2:6], batch_size=2, collate_fn=docsynth.collate, num_workers=1, multiprocessing_context="spawn"
    )
    images, masks = list(loader)[1]
    height, width = cards[5].mask.shape
    assert (images[1, :height, :width] == cards[5].image).all()
    assert (masks[1, :height, :width] == cards[5].mask).all() and (masks[1, height:] == 255).all()


@pytest.mark.slow
def test_a_detectors_boxes_labels_and_masks_agree_with_the_pages(capsys):
    pytest.importorskip("torch")
    example = runpy.run_path(EXAMPLES / "detector_data.py")
    framed = docsynth.Generator("historical", size=320, settings={"genre": "book", "frame": True})[0]
    blank = docsynth.Generator("historical", size=320, settings={"genre": "blank", "frame": False})[0]
    image, target = example["Regions"]([framed])[0]

    assert (image.permute(1, 2, 0) * 255).round().tolist() == framed.image.tolist()
    names = [example["CLASSES"][label] for label in target["labels"]]
    assert names == [region.label for region in framed.page.regions if region.label in example["CLASSES"]]
    for box, mask in zip(target["boxes"].tolist(), target["masks"].numpy(), strict=True):
        rows, columns = mask.nonzero()
        assert box == pytest.approx([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=1.5)
    frame, paragraph = (target["masks"][names.index(name)] for name in ("frame", "paragraph"))
    assert not (frame & paragraph).any()  # the frame's mask has its hole
    assert example["Regions"]([blank])[0][1]["boxes"].shape == (0, 4)

    example["main"]([framed, blank])
    assert capsys.readouterr().out == f"2 pages, {len(names)} objects\n"
