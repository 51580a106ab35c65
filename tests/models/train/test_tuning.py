"""Tuning a trained model on a user's pages, with partial labels or with none."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image
from support.sketches import block, page_of, shape

import docsynth
from docsynth import Page, draw_mask
from docsynth.formats.common.inventory import inventory_of
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.omissions import Omissions
from docsynth.masks import IGNORE_ID, named_scheme
from docsynth.page import Region
from docsynth_models.train.data.photometric import degraded
from docsynth_models.train.data.sources import open_sources
from docsynth_models.train.settings import Settings
from docsynth_models.train.tuning.completing import Unlabelled
from docsynth_models.train.tuning.teacher import without_doubtful_rules, without_doubts

torch = pytest.importorskip("torch")
LAYOUT = named_scheme("historical-layout")
ILLUSTRATED = {"genre": "plate", "language": "english"}


def labels(page):
    return sorted((region.label, len(region.lines)) for region in page.regions)


def test_only_classes_that_no_page_labels_come_from_the_model():
    page = page_of(block(100, 100, 5), block(100, 20, 1))
    other = page_of(shape("stamp", 0, 0, 50, 50))
    predicted = page_of(
        block(100, 100, 3),
        block(100, 20, 1, label="running-title"),
        shape("picture", 100, 600, 300, 300),
        shape("stamp", 800, 800, 80, 80),
    )
    completed = Unlabelled.of(inventory_of([page, other]), LAYOUT).completed(page, predicted)
    assert labels(completed) == [("paragraph", 5), ("picture", 0), ("running-title", 0), ("running-title", 1)]


def test_pages_without_lines_take_the_models_own():
    page = page_of(shape("picture", 100, 600, 300, 300))
    predicted = page_of(block(100, 100, 3))
    completed = Unlabelled.of(inventory_of([page]), LAYOUT).completed(page, predicted)
    assert np.array_equal(draw_mask(completed, LAYOUT), draw_mask(predicted, LAYOUT))


def test_slides_whose_lines_are_all_text_keep_their_titles():
    true = docsynth.Generator("slides", 1, settings={"layout": "content"})[0].page
    plain = [replace(r, lines=[replace(line, label="text") for line in r.lines]) for r in true.regions]
    page = replace(true, regions=plain)
    completed = Unlabelled.of(inventory_of([page]), named_scheme("slides")).completed(page, true)
    assert "title" in [line.label for line in true.lines]
    assert [line.label for line in completed.lines] == [line.label for line in true.lines]


def test_doubtful_and_suspected_lines_are_neither_taught_nor_background():
    sure, doubtful, suspected = (block(100, top, 1) for top in (100, 300, 500))
    doubtful.lines[0].score = 0.72
    page = without_doubts(page_of(sure, doubtful), hints=page_of(sure, suspected))
    mask = draw_mask(page, LAYOUT)
    assert page.lines == sure.lines
    assert IGNORE_ID not in mask[:200]
    assert np.unique(mask[200:400]).tolist() == np.unique(mask[400:]).tolist() == [0, IGNORE_ID]


def test_a_suspected_frame_is_not_taught_as_paper_but_what_it_holds_is():
    outer, rule = Box(100, 100, 900, 900), shape("rule", 100, 20, 800, 8)
    frame = Region("frame", corners(outer), holes=[corners(outer.inset(20))])
    labelled = page_of(block(200, 200, 1))
    predicted = without_doubtful_rules(page_of(rule), hints=page_of(rule, frame))
    mask = draw_mask(Unlabelled.of(inventory_of([labelled]), LAYOUT).completed(labelled, predicted), LAYOUT)
    assert np.all(mask[500, 102:118] == IGNORE_ID)
    assert IGNORE_ID not in mask[:90] and IGNORE_ID not in mask[125:875, 125:875]


@pytest.mark.parametrize("seed", range(8))
def test_damage_leaves_the_ink_in_its_place(seed):
    image = np.full((128, 128, 3), 220, np.uint8)
    image[30:34, 10:50] = 20
    damaged = degraded(image, Random(seed))
    assert damaged.dtype == np.uint8
    assert damaged[31:33, 12:48].mean() < damaged[:, 70:].mean(axis=(1, 2)).min()


@pytest.fixture(scope="module")
def plates(tmp_path_factory):
    """Five illustrated pages, as bare scans and with labels of their lines alone."""
    folder = tmp_path_factory.mktemp("plates")
    for name in ("bare", "lines"):
        (folder / name).mkdir()
    for index in range(5):
        sample = docsynth.Generator("historical", 2, size=700, settings=ILLUSTRATED)[index]
        lines = [replace(region, label="paragraph") for region in sample.page.regions if region.lines]
        page = Page(sample.page.width, sample.page.height, lines)
        for name in ("bare", "lines"):
            Image.fromarray(sample.image).save(folder / name / f"{index}.jpg")
        (folder / "lines" / f"{index}.json").write_bytes(page.to_json())
    return folder


@pytest.mark.parametrize("data", ["lines", "bare"])
def test_pictures_are_taught_by_pages_that_never_label_them(data, plates):
    from docsynth_models.train.plan import make_plan

    settings = Settings(data=plates / data, init="historical")
    plan = make_plan(settings, open_sources(settings, Omissions()), torch.device("cpu"))
    [mixed] = plan.sources
    lessons = [mixed.lesson(ref, plan.config.scheme) for ref in mixed.source.first(2)]
    assert "picture" in {region.label for lesson in lessons for region in lesson.page.regions}
    assert plan.budget.seconds < 600
    assert plan.budget.steps == {"lines": 2000, "bare": 600}[data]


@pytest.mark.parametrize(("data", "least"), [("lines", (0.4, 0.7, 0.75)), ("bare", (0.5, 0.78, 0.88))])
def test_a_model_that_learns_real_labels_asks_less_of_its_lines(data, least, plates):
    from docsynth_models.train.plan import make_plan

    settings = Settings(data=plates / data, init="historical")
    plan = make_plan(settings, open_sources(settings, Omissions()), torch.device("cpu"))
    decoding = plan.config.decoding
    assert (decoding.threshold, decoding.min_score, decoding.min_short_score) == least


@pytest.mark.parametrize(
    ("new", "advice"), [(0.95, "Use it"), (0.9, "Use it"), (0.85, "Keep using historical")]
)
def test_a_model_that_got_worse_is_not_recommended(new, advice, capsys, tmp_path):
    from docsynth_models.cli.train import _print_result

    comparison = {"pages": 1, "real": True, "old": {"baseline F": 0.9}}
    record = {"steps": 1, "seconds": 1, "settings": {"init": "historical"}, "comparison": comparison}
    _print_result(record | {"validation": {"baseline F": new}}, tmp_path)
    assert capsys.readouterr().out.splitlines()[-1].startswith(advice)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "said"), [("lines", "on 1 of your pages"), ("bare", "on 2 generated pages")]
)
def test_a_run_ends_by_comparing_the_new_model_with_the_old(data, said, plates, program, tmp_path):
    options = ["--steps=2", "--crop=128", "--validation-pages=2", "--workers=0", "--out", tmp_path / "run"]
    status, output, _ = program("docsynth-train", plates / data, "--init=historical", *options)
    assert status == 0
    assert "The new model is " in output and said in output
    record = json.loads((tmp_path / "run/model.json").read_text())["training"]
    new, old = record["validation"]["baseline F"], record["comparison"]["old"]["baseline F"]
    assert f"its baseline F is {new:.3f} against {old:.3f}" in output


def test_validation_scores_no_class_that_its_pages_never_label(plates):
    from docsynth_models.config import ModelConfig, model_folder
    from docsynth_models.train.validation import Validation

    sources = open_sources(Settings(data=plates / "lines"), Omissions()).training
    folder = model_folder("historical")
    scores = Validation(sources, ModelConfig.read(folder), 2).comparison(folder)["old"]
    assert [name for name in scores if name.endswith("IoU")] == ["paragraph IoU"]


def test_bare_scans_need_a_model_to_start_from(plates, train, tmp_path):
    status, error = train(plates / "bare", "--out", tmp_path / "run")
    assert status and "name it with --init" in error
