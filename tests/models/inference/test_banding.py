"""A large view is seen in bands, and gives what it would whole."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docsynth import Generator
from docsynth_models import Segmenter
from docsynth_models.decode.targets import as_probabilities
from docsynth_models.inference import segmenter
from docsynth_models.inference.banding import predict_in_bands


def blurring(images):
    """A network that sees 40 pixels each way, with outputs of three sizes."""
    [image] = images
    maps = cv2.blur(image / np.float32(255), (81, 81)).transpose(2, 0, 1)[None]
    return {"fine": maps, "coarse": maps[:, :, ::4, ::4], "coarsest": maps[:, :, ::32, ::32]}


@given(height=st.integers(160, 1500), width=st.integers(160, 300), area=st.integers(10_000, 200_000))
def test_bands_give_the_maps_of_the_whole(height, width, area):
    coarse = np.random.default_rng(0).integers(0, 256, (20, 4, 3), np.uint8)
    view = cv2.resize(coarse, (width, height))
    banded = predict_in_bands(blurring, view, area)
    for name, [whole] in blurring(view[None]).items():
        np.testing.assert_allclose(as_probabilities(banded[name]), whole, atol=0.5001 / 255)


def test_small_type_is_found_in_bands_as_it_is_whole(monkeypatch):
    page = Generator("historical", 0, size=(1100, 1600))[0].image
    sheet = np.tile(page, (2, 2, 1))
    model = Segmenter("historical")
    areas = []

    def watched(images):
        areas.append(images[0, :, :, 0].size)
        return network(images)

    network, model._predictor = model._predictor, watched
    banded = model.segment(sheet)
    assert len(areas) > 2
    assert max(areas) < 1.1 * model.config.preprocessing.area
    monkeypatch.setattr(segmenter, "MOST_AREAS", 100)
    assert len(banded.lines) == pytest.approx(len(model.segment(sheet).lines), rel=0.03)
    assert max(areas) > 2 * model.config.preprocessing.area
