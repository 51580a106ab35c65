"""The bundled model of scans takes a page however it lay, and answers in the image's own coordinates."""

import cv2
import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth.effects import EFFECTS
from docsynth.formats.shapes import resized
from docsynth_models import Segmenter
from docsynth_models.config import model_folder
from docsynth_models.inference import runtime
from docsynth_models.inference.pose import Pose
from docsynth_models.metrics.cbad import cbad

pytestmark = pytest.mark.slow
CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"genre": "book", "language": "english"}


@pytest.fixture(scope="module")
def sample():
    return docsynth.Generator("historical", 3, size=1100, settings=CLEAN | {"type.size": 2.2})[0]


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter("historical", "cpu", threads=1)


def assert_same_lines(found, true):
    assert min(cbad(*([line.baseline for line in page.lines] for page in (true, found)))) > 0.9


@pytest.mark.parametrize("pose", [Pose(degrees=d) for d in (90, 180, 270, 14, 260)] + [Pose(negative=True)])
def test_a_turned_skewed_or_negative_page_gives_the_same_lines(pose, sample, segmenter):
    scan = pose.view(sample.image)
    found = segmenter.segment(scan)
    assert (found.height, found.width) == scan.shape[:2]
    assert (found.orientation + pose.degrees + 180) % 360 == pytest.approx(180, abs=1)
    assert_same_lines(pose.in_scan(found, (sample.page.width, sample.page.height)), sample.page)


def test_a_fax_gives_the_same_lines(sample, segmenter, tmp_path):
    squat = cv2.resize(sample.image, None, fx=1, fy=0.5, interpolation=cv2.INTER_AREA)
    Image.fromarray(squat).save(tmp_path / "fax.tif", dpi=(200, 100))
    found = segmenter.segment(tmp_path / "fax.tif")
    assert_same_lines(resized(found, sample.page.width, sample.page.height), sample.page)


def test_an_ordinary_page_takes_one_run(sample, segmenter):
    network = runtime.load(model_folder("historical"), segmenter.config, "cpu", 1)
    shapes = []
    Segmenter("historical", predictor=lambda images: shapes.append(images.shape) or network(images)).segment(
        sample.image
    )
    assert len(shapes) == 1


def test_a_cutting_of_one_word_is_one_line(segmenter):
    cutting = cv2.putText(
        np.full((50, 140), 235, np.uint8), "Lantern", (12, 34), cv2.FONT_HERSHEY_COMPLEX, 0.9, 20
    )
    assert len(segmenter.segment(cutting).lines) == 1
