"""Segmenting where there is a GPU, which may be of no use."""

import shutil
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from PIL import Image
from support.pretend_gpu import NAME

from docsynth import DocsynthError
from docsynth_models import Segmenter
from docsynth_models.networks.inference import InferenceModel

IMAGE = np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)
OLD_DRIVER = "The NVIDIA driver on your system is too old (found version 11040)"


@pytest.fixture(autouse=True)
def _driver(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: name if name == "nvidia-smi" else which(name))


def maps(segmenter, zoom=0.02):
    return segmenter.predict(IMAGE, zoom)["mask"]


@pytest.fixture(scope="module")
def on_cpu():
    return Segmenter("slides", "cpu", threads=1)


def test_the_command_takes_the_gpu_and_says_so(cli, small_model, gpu):
    Image.new("RGB", (64, 64), "white").save("page.png")
    status, output, errors = cli(
        "segment", "page.png", "--model", small_model, "--out", "found", "--workers", 1
    )
    assert (status, errors) == (0, "") and output.startswith(f"Segmenting on {NAME}\n")


def test_a_card_that_fails_a_convolution_is_passed_over_unless_it_was_named(on_cpu, gpu, caplog):
    gpu.convolution_error = f"{OLD_DRIVER}. Please update your GPU driver."
    assert (maps(Segmenter("slides", threads=1)) == maps(on_cpu)).all()
    assert caplog.messages == [f"torch cannot use the GPU ({OLD_DRIVER}); using the CPU"]
    with pytest.raises(DocsynthError, match="too old"):
        Segmenter("slides", "cuda")


def test_a_driver_that_lists_no_card_is_quoted(gpu, caplog, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: warnings.warn(OLD_DRIVER, stacklevel=1) or 0)
    Segmenter("slides", threads=1)
    assert caplog.messages == [f"torch cannot use the GPU ({OLD_DRIVER}); using the CPU"]


def test_a_torch_that_cannot_be_imported_is_done_without(on_cpu, caplog, monkeypatch):
    monkeypatch.setitem(sys.modules, "docsynth_models.networks.devices", None)
    assert (maps(Segmenter("slides", threads=1)) == maps(on_cpu)).all()
    assert caplog.text.endswith("using the CPU\n")


def test_a_model_that_only_onnx_can_run_needs_no_option(colour_model, gpu, caplog):
    assert maps(Segmenter(colour_model(), threads=1)).shape[0] == 5
    assert caplog.text.endswith("using the CPU\n")


def test_only_the_pages_that_do_not_fit_go_to_the_cpu(on_cpu, gpu, caplog):
    segmenter = Segmenter("slides", threads=1)
    gpu.most_pixels = 24 * 24
    assert all((maps(segmenter, 0.1) == maps(on_cpu, 0.1)).all() for _ in range(2))
    assert 0 < abs(maps(segmenter) - maps(on_cpu)).max() < 1e-3  # by torch, which rounds otherwise
    assert caplog.messages == ["a page failed on the GPU (CUDA out of memory); using the CPU for such pages"]


def test_threads_put_one_page_at_a_time_on_the_card(gpu, monkeypatch):
    present = []

    def predict(model, images):
        present.append(images)
        time.sleep(0.02)
        count = len(present)
        present.pop()
        return {"mask": [count]}

    monkeypatch.setattr(InferenceModel, "predict", predict)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(maps, [Segmenter("slides")] * 4)) == {1}
