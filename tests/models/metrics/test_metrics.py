import csv
import json
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from support.places import REFERENCE

from docsynth import Line, Page, Region
from docsynth.formats import FORMATS, Options, read_labelled
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models import Segmenter
from docsynth_models.config import bundled_models
from docsynth_models.metrics import Scores
from docsynth_models.metrics.cbad import cbad
from docsynth_models.metrics.deteval import deteval

A, LEFT, RIGHT, LOW = (0, 0, 99, 19), (0, 0, 49, 19), (50, 0, 99, 19), (0, 50, 99, 69)


def exclusive(boxes):
    return np.array(boxes, float).reshape(-1, 4) + np.array([0, 0, 1, 1])


@pytest.mark.parametrize(
    ("truth", "ignored", "found", "expected"),
    [
        ([A], [], [A], (1, 1)),
        ([A], [], [(0, 0, 79, 19)], (1, 1)),
        ([A], [], [(0, 0, 78, 19)], (0, 0)),
        ([A], [], [(0, 0, 249, 19)], (1, 1)),
        ([A], [], [(0, 0, 250, 19)], (0, 0)),
        ([A], [], [LEFT, RIGHT], (0.8, 0.8)),
        ([LEFT, RIGHT], [], [A], (1, 1)),
        ([A], [], [A, A], (0.8, 0.8)),
        ([A], [LOW], [A, LOW], (1, 1)),
        ([A], [(0, 50, 39, 69)], [A, LOW], (1, 0.5)),
        ([A, (0, 20, 99, 39)], [], [(0, 0, 99, 20)], (0.5, 1)),
        ([A], [], [], (0, 0)),
    ],
)
def test_deteval_gives_what_the_competitions_script_gives(truth, ignored, found, expected):
    boxes = exclusive(truth), exclusive(found), exclusive(ignored)
    credit, wolf = deteval(*boxes, icdar=True), deteval(*boxes)
    assert (credit.recall, credit.precision) == pytest.approx(expected)
    assert (wolf.recall, wolf.precision) == pytest.approx((0.8, 0.8) if wolf.merges else expected)
    assert wolf.merges == (truth == [LEFT, RIGHT])


def rows(*ys, left=0, right=200):
    return [[[left, y], [right, y]] for y in ys]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (rows(110, 150), (1, 1)),  # the tolerance is a quarter of the pitch
        (rows(80, 160), (0.5, 0.5)),
        (rows(100), (0.5, 1)),
        (rows(100, 140, right=100) + rows(100, 140, left=100), (1, 0.5)),
        ([], (0, 1)),
    ],
)
def test_cbad(found, expected):
    assert cbad(rows(100, 140), found) == pytest.approx(expected)


def test_pixels_and_boxes_leave_out_ignored_areas():
    def page(*regions):
        return Page(100, 100, [Region(label, corners(Box(*box))) for label, box in regions])

    scores = Scores(named_scheme("historical"))
    truth = page(("picture", (0, 0, 50, 40)), ("ignore", (0, 80, 100, 100)))
    page_score = scores.add(truth, page(("picture", (0, 0, 50, 30)), ("picture", (0, 85, 50, 95))))
    result = json.loads(json.dumps(scores.result()))
    ious = {"background": 0.9231, "image": 0.75}
    assert result["pixels"]["mask"] == {"accuracy": 0.9375, "mIoU": 0.8365, "IoU": ious}
    assert result["regions"] == {"image": {"IoU": 0.75}}
    assert (result["boxes"]["mAP50"], result["boxes"]["mAP80"]) == (1, 0)
    assert page_score == scores.headline() == pytest.approx((2 + 0.75) / 3)


def test_finding_nothing_scores_nothing():
    line, scores = Line("title", "", corners(Box(0, 0, 50, 20))), Scores(named_scheme("slides"))
    scores.add(Page(100, 100, [Region("title", line.polygon, [line])]), Page(100, 100))
    assert scores.headline() == scores.result()["boxes"]["mAP50"] == 0


def perturbed(item):
    """Lines moved, halved, doubled, renamed and lost, on a page of another size."""
    rng, page = np.random.default_rng(len(item.page.lines)), item.page

    def variants(line):
        shift, fate = rng.normal(0, 4, 2) * (1, 0.6), rng.random()
        moved = replace(line, label=line.label if rng.random() < 0.9 else "text")
        moved.polygon, moved.baseline = (
            [list(p + shift) for p in path] for path in (moved.polygon, moved.baseline)
        )
        if fate < 0.15 and moved.polygon:
            halves = Box.around(moved.polygon).columns(2)
            return [replace(moved, polygon=corners(h), baseline=corners(h)[:1:-1]) for h in halves]
        return [moved] * (0 if fate < 0.2 else 2 if fate < 0.25 else 1)

    regions = [replace(r, lines=[v for line in r.lines for v in variants(line)]) for r in page.regions]
    return replace(page, regions=[region for region in regions if region.label != "ignore"])


def reference_and_ours(kind, source, folder, wanted=None):
    if not (REFERENCE / "score.py").is_file() or not find_spec("scipy"):
        pytest.skip("needs scipy, and the real pages and their scorer in ../shared")
    if source == "model" and kind not in bundled_models():
        pytest.skip(f"no {kind} model is bundled")
    segmenter = Segmenter(kind, "cpu") if source == "model" else None
    truth, slides = read_labelled(REFERENCE / "real" / kind), kind == "slides"
    found = ((f"{t.name}.png", segmenter.segment(t.image) if segmenter else perturbed(t)) for t in truth)
    FORMATS["coco" if slides else "page"].write(found, folder, Options())
    command = [sys.executable, REFERENCE / "score.py", kind, REFERENCE / "real" / kind]
    output = subprocess.check_output([*command, folder / "annotations.json" if slides else folder])
    scores, stored = Scores(named_scheme(kind)), {item.name: item.page for item in read_labelled(folder)}
    for item in truth:
        if wanted is None or item.name in wanted():
            scores.add(item.page, stored[item.name])
    return json.loads(output), scores.result()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["perturbed", "model"])
def test_deteval_agrees_with_the_reference(source, tmp_path):
    theirs, ours = reference_and_ours("slides", source, tmp_path)
    assert 0.3 < theirs["text"]["H"] < 1
    for their_row, our_row in {"text": "all", "title": "title", "bullet": "bullet"}.items():
        for key in "RPH":
            assert ours["deteval"][our_row][key] == pytest.approx(theirs[their_row][key], abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["perturbed", "model"])
def test_cbad_agrees_with_the_reference(source, tmp_path):
    def complete():
        index = csv.DictReader(
            (REFERENCE / "real/historical/index.tsv").read_text().splitlines(), delimiter="\t"
        )
        return {
            Path(r["file"]).stem for r in index if r["baselines"] == "yes" and "manuscript" not in r["tags"]
        }

    theirs, ours = reference_and_ours("historical", source, tmp_path, complete)
    assert 0.3 < theirs["baseline"]["F"] < 1
    for key in "RPF":
        assert ours["baseline"][key] == pytest.approx(theirs["baseline"][key], abs=0.005)


@pytest.mark.parametrize(("label", "found"), [("chart", ["chart"]), ("music", []), ("music", ["chart"])])
def test_on_print_a_chart_is_scored_as_a_picture_and_music_not_at_all(label, found):
    picture, other = corners(Box(0, 0, 50, 50)), corners(Box(60, 0, 110, 50))
    scores = Scores(named_scheme("historical"))
    scores.add(
        Page(120, 60, [Region("picture", picture), Region(label, other)]),
        Page(120, 60, [Region("picture", picture), *(Region("picture", other) for _ in found)]),
    )
    assert [row["IoU"] for row in scores.result()["regions"].values()] == [1]
