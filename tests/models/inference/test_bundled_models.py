"""The bundled models work at once, and decoding gives users the shapes that they expect."""

import cv2
import numpy as np
import pytest
import shapely

import docsynth
from docsynth import Line, Page, Region, draw_mask
from docsynth.effects import EFFECTS
from docsynth.geometry import Box
from docsynth.masks import named_scheme
from docsynth_models import Segmenter
from docsynth_models.config import Decoding, bundled_models, model_folder
from docsynth_models.decode import decode
from docsynth_models.metrics import Scores
from docsynth_models.networks import load_predictor

RICH = named_scheme("historical-rich")


def test_they_fit_their_budget():
    assert bundled_models() == ["historical", "slides"]
    assert (
        sum(file.stat().st_size for name in bundled_models() for file in model_folder(name).iterdir()) < 8e6
    )


@pytest.mark.slow
@pytest.mark.parametrize("name, count, least", [("slides", 30, 0.94), ("historical", 10, 0.88)])
def test_they_find_what_the_generator_labels(name, count, least):
    segmenter, generator = Segmenter(name), docsynth.Generator(name, split="test")
    scores = Scores(segmenter.scheme)
    for index in range(count):
        sample = generator[index]
        scores.add(sample.page, segmenter.segment(sample.image))
    result = scores.result()
    assert (result["baseline"]["F"] if name == "historical" else result["deteval"]["all"]["H"]) > least
    assert result["headline"] > 0.75


@pytest.mark.slow
def test_the_scale_of_a_scan_does_not_matter():
    segmenter = Segmenter("historical")
    sample = docsynth.Generator("historical", size=3600, settings={"genre": "book"})[0]
    for image in (
        sample.image,
        cv2.resize(sample.image, None, fx=0.28, fy=0.28, interpolation=cv2.INTER_AREA),
    ):
        assert len(segmenter.segment(image).lines) == pytest.approx(len(sample.page.lines), abs=2)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_models())
def test_torch_loads_their_weights_from_the_graph(name):
    image = docsynth.Generator(name, size=320)[0].image
    by_torch = Segmenter(name, predictor=load_predictor(model_folder(name), "cpu")).predict(image, 0.1)
    for layer, found in Segmenter(name, "cpu").predict(image, 0.1).items():
        np.testing.assert_allclose(by_torch[layer], found, atol=0.01)


def outline(*edges):
    return [list(corner) for corner in Box(*edges).corners]


def decoded(page, **settings):
    maps = {
        layer.name: np.eye(len(layer.classes), dtype=np.float32)[:, draw_mask(page, RICH, layer.name)]
        for layer in RICH.layers
    }
    return decode(maps, RICH, Decoding(**settings), (page.width, page.height)).regions


def test_four_rules_that_close_are_a_frame():
    sides = [(50, 50, 350, 54), (50, 246, 350, 250), (50, 50, 54, 250), (346, 50, 350, 250)]
    regions = decoded(Page(400, 300, [Region("rule", outline(*side)) for side in sides]))
    assert [(region.label, len(region.holes)) for region in regions] == [("frame", 1)]


def test_a_block_is_drawn_round_its_lines():
    lines = [
        Line("paragraph", "", outline(60, y - 15, 340, y + 5), [[60, y], [340, y]], x_height=10)
        for y in (100, 122, 144)
    ]
    page = Page(400, 300, [Region("paragraph", outline(30, 50, 370, 200), lines)])
    [close], [loose] = decoded(page), decoded(page, blocks="outline")
    assert len(close.lines) == len(loose.lines) == 3
    assert shapely.Polygon(close.polygon).bounds == pytest.approx((60, 85, 340, 149), abs=5)
    assert shapely.Polygon(loose.polygon).bounds == pytest.approx((30, 50, 370, 200), abs=2)


@pytest.mark.slow
def test_faint_print_is_found_and_show_through_is_not():
    clean = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"genre": "book"}
    sample = docsynth.Generator("historical", size=1000, settings=clean)[0]
    count = pytest.approx(len(sample.page.lines), abs=3)

    def faded(image, depth):
        return (220 - depth + image * (depth / 255)).astype(np.uint8)

    def lines(image, **decoding):
        return len(Segmenter("historical", decoding=decoding, threads=1).segment(image).lines)

    assert lines(faded(sample.image, np.linspace(60, 20, 1000)[:, None, None])) == count
    assert lines(cv2.GaussianBlur(faded(sample.image, 25)[:, ::-1], (0, 0), 1)) == 0
    assert lines(faded(sample.image, 18), min_seen=0) == count
