"""Training reads pages as every other command does."""

import pytest
from support.training import QUICK

from docsynth.page_set import PageSet
from docsynth_models import train_model
from docsynth_models.config import ModelConfig
from docsynth_models.train.data.crops import CropSampler

pytestmark = pytest.mark.slow


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-200])
    return file.name


def test_damaged_files_are_named_once_and_the_rest_is_learnt(train, real, tmp_path):
    image = cut_short(sorted(real.rglob("*.jpg"))[0])
    labels = cut_short(sorted(real.rglob("*.xml"))[1])
    (real / "notes.docx").write_text("mine")
    status, told = train("real", "--validation", "real", "--steps", 4)
    assert status == 1 and (told.count(image), told.count(labels), told.count("skipped: ")) == (1, 1, 2)
    assert ".docx files passed over: 1" in told
    assert ModelConfig.read(tmp_path / "run").training["finished"]


def test_the_python_call_warns_of_a_damaged_image(real, tmp_path):
    image = cut_short(sorted(real.rglob("*.jpg"))[-1])
    with pytest.warns(UserWarning, match=f"skipped: .*{image}"):
        assert train_model(real, tmp_path / "run", steps=2, **QUICK).training["finished"]


def test_pages_of_which_none_can_be_read_are_refused(train, real, tmp_path):
    for image in real.rglob("*.jpg"):
        image.unlink()
    status, told = train("real", "--steps", 1)
    assert status == 1 and "cannot find the image" in told and told.count("\n") == 1
    assert not (tmp_path / "run").exists()


def test_predictions_beside_the_truth_are_not_learnt(train, program, real, monkeypatch):
    truth = [labelled.page for labelled in PageSet(real).pages]
    learnt = []
    crops = CropSampler.crops

    def recorded(self, image, page, *others):
        learnt.append(page)
        return crops(self, image, page, *others)

    monkeypatch.setattr(CropSampler, "crops", recorded)
    assert program("docsynth-segment", "real", "--model", "slides", "--out", "real", "--workers", 1)[0] == 0
    status, told = train("real", "--steps", 4)
    assert status == 0 and "predictions passed over: 4" in told
    assert len(learnt) == 8 and all(page in truth for page in learnt)
