"""Whole runs of `docsynth-train` on machines where something is amiss."""

import json
import pickle
import shutil
import time
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from support.pretend_gpu import NAME
from support.training import Tiny

from docsynth import Page
from docsynth.masks import named_scheme
from docsynth_models.config import ModelConfig
from docsynth_models.networks import NETWORKS
from docsynth_models.train.data import shuffle_buffer, workers
from docsynth_models.train.data.crops import CropSampler
from docsynth_models.train.data.loader import CropStream, WeightedSource
from docsynth_models.train.data.shuffle_buffer import ShuffleBuffer
from docsynth_models.train.data.sources import PageSource
from docsynth_models.train.engine.distributed import process_group
from docsynth_models.train.engine.resources import should_compile
from docsynth_models.train.output.log import Log
from docsynth_models.train.settings import Machine
from docsynth_models.train.validation import Validation

CPU, CUDA = torch.device("cpu"), torch.device("cuda:0")


@pytest.fixture
def run(program, real, monkeypatch):
    """Trains a tiny network for five steps on the default device; gives the status, output and errors."""
    monkeypatch.setitem(NETWORKS, "tiny", Tiny)
    monkeypatch.setattr(Log, "draw", lambda log: None)
    options = "--model", "tiny", "--steps", 5, "--batch", 2, "--threads", 1, "--workers", 0
    return lambda *more: program("docsynth-train", real, *options, *more)


@pytest.mark.slow
def test_a_default_run_takes_the_gpu_and_says_so(run, gpu, tmp_path):
    status, output, errors = run()
    assert (status, errors) == (0, "") and output.startswith(f"Training on {NAME}\n")
    assert ModelConfig.read(tmp_path / "run").training["device"] == NAME
    assert [graph.replays for graph in gpu.graphs] == [2, 2]


@pytest.mark.slow
def test_the_log_says_how_often_crops_were_shown(run, monkeypatch, tmp_path):
    fresh = ShuffleBuffer._fresh
    monkeypatch.setattr(ShuffleBuffer, "_fresh", lambda one: [] if one.crops_loaded >= 4 else fresh(one))
    assert run()[0] == 0
    first, *_ = (tmp_path / "run" / "metrics.jsonl").read_text().splitlines()
    assert json.loads(first)["showings"] == 10 / 4


@pytest.mark.slow
def test_a_card_without_kernels_is_passed_over_unless_it_was_named(run, gpu, monkeypatch):
    def without_kernels(*sides, device=None, ones=torch.ones, **options):
        if str(device).startswith("cuda"):
            raise RuntimeError("CUDA error: no kernel image is available\nFor debugging consider passing")
        return ones(*sides, device=device, **options)

    monkeypatch.setattr(torch, "ones", without_kernels)
    problem = "torch cannot use the GPU (CUDA error: no kernel image is available)"
    assert run("--device", "cuda") == (1, "", f"docsynth-train: {problem}\n")
    status, output, errors = run()
    assert (status, errors) == (0, f"{problem}; using the CPU\n") and output.startswith("Training on cpu\n")


@pytest.mark.slow
def test_mps_is_used_when_it_is_named(run, gpu, monkeypatch):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    status, output, errors = run("--device", "mps")
    assert (status, errors) == (0, "") and output.startswith("Training on mps\n")
    assert gpu.asked_for == {"mps"} and not gpu.graphs


@pytest.mark.slow
def test_a_crop_that_does_not_fit_is_one_line_that_names_the_options(run, gpu):
    gpu.most_pixels = 1000
    status, _, errors = run()
    assert status == 1 and errors.count("\n") == 1 and "too little memory" in errors and "--crop" in errors


@pytest.mark.slow
def test_pages_that_do_not_fit_are_validated_on_the_cpu(run, real, gpu, monkeypatch):
    models, validate = [], Validation.run

    def full_at_first(validation, model):
        models.append(model)
        if model is models[0]:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return validate(validation, model)

    monkeypatch.setattr(Validation, "run", full_at_first)
    status, output, errors = run("--validation", real, "--validation-pages", 1)
    assert (status, errors) == (0, "the GPU has too little memory for whole pages; validating on the CPU\n")
    assert "Validation: score" in output


def test_without_triton_a_long_run_says_that_it_does_not_compile(gpu, caplog, monkeypatch):
    monkeypatch.setattr("docsynth_models.train.engine.resources.find_spec", lambda name: None)
    assert not should_compile(Machine(), CUDA, 100, 10) and not caplog.messages
    assert not should_compile(Machine(), CUDA, 50_000, 3600)
    assert caplog.messages == ["Triton is missing or does not serve this GPU; training without compiling"]


def test_under_torchrun_a_process_tries_only_its_own_gpu(gpu, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setenv("LOCAL_RANK", "1")
    with process_group(None) as group:
        assert gpu.asked_for == {str(group.device)} == {"cuda:1"}


def crops(image_of=lambda: np.full((64, 64, 3), 200, np.uint8)):
    class Blank:
        page = Page(64, 64)
        image = property(lambda self: image_of())

    sampler = CropSampler((64, 64), 64 * 64, full_page=True, vary=False)
    source = WeightedSource(PageSource("blank", [Blank()], range(1), None), 1, sampler)
    return CropStream([source], named_scheme("slides"), 2, "key")


def test_the_buffer_leaves_most_of_a_small_card_free(gpu):
    gpu.free_bytes = 2e6
    buffer = ShuffleBuffer(crops(), CUDA, 0)
    next(buffer)
    assert 1e5 < sum(stored.nbytes for stored in buffer._buffer) <= 2e5


@pytest.mark.slow
def test_batches_that_shared_memory_refuses_come_through_pipes(caplog):
    resource = pytest.importorskip("resource")

    def image_under_a_limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))  # in the worker, and for shared memory too
        return np.full((64, 64, 3), 200, np.uint8)

    with closing(ShuffleBuffer(crops(image_under_a_limit), CPU, 1)) as buffer:
        assert all((next(buffer)[0] == 200).all() for _ in range(12))
    [line] = caplog.messages
    assert line.startswith("shared memory cannot be used") and line.endswith("passing batches through pipes")


@pytest.mark.slow
def test_workers_that_use_their_shared_memory_again_spoil_no_batch():
    shades = iter(range(256))  # each worker gets a copy

    def counting_image():
        return np.full((64, 64, 3), next(shades), np.uint8)

    received = []
    for images, _ in islice(workers.start_workers(crops(counting_image), 2, pin_memory=False), 24):
        received.append(images)
        time.sleep(0.01)  # the workers get as far ahead as they may
    expected = [[first, first + 1] for first in range(0, 24, 2) for _ in range(2)]
    assert [images[:, 0, 0, 0].tolist() for images in received] == expected


def test_a_worker_keeps_to_three_blocks_of_shared_memory():
    send = workers._Sender(1)
    batches = [pickle.loads(send(batch).pickled) for batch in islice(crops(), 9)]
    assert len({images.data_ptr() for images, _ in batches}) == 3


def test_a_nearly_full_dev_shm_is_not_written_to(caplog, monkeypatch, tmp_path):
    batch = next(iter(crops()))
    monkeypatch.setattr(workers, "_SHARED_MEMORY", tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * batch[0].nbytes))
    [received] = workers._received(iter([workers._Sender(4)(batch)]))
    torch.testing.assert_close(received, batch)
    assert not batch[0].is_shared() and "--shm-size" in caplog.text


def test_pages_are_loaded_between_steps_if_no_worker_can_start(caplog, monkeypatch):
    def refuse(*_, **__):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(shuffle_buffer, "start_workers", refuse)
    with closing(ShuffleBuffer(crops(), CPU, 2)) as buffer:
        assert (next(buffer)[0] == 200).all()
    assert caplog.text.endswith("loading pages between steps\n")
