"""What only a real card can show. `make gpu-check` runs these."""

import gc

import numpy as np
import pytest
import torch
from support.training import learner, losses

from docsynth_models import Segmenter
from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.learner import Learner

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")]
CASES = [("stsn", "paper", "cuda:0", "slides"), ("slim-layout", "default", "cuda:0", "slides-layout")]
NAMES = [name for name, *_ in CASES]
SMALL = 2, 64, 128
SLIDES = 8, 480, 768  # as in benchmarks/training.py, so that both find the same code in the compiler's cache
STEPS = range(8)


@pytest.fixture
def fallbacks(caplog):
    """Gives what has been done without so far. An old card's lack of bfloat16 is no fault."""
    return lambda: [
        record.message
        for record in caplog.records
        if record.name.startswith("docsynth") and "no bfloat16" not in record.message
    ]


def first_kernel(taught):
    return next(taught.network.parameters()).detach().flatten().clone()


def assert_trains_as_the_plain_path(fast, case, shape):
    """The losses agree, and the first kernel, which every gradient passes through, moves the same way."""
    plain = learner(*case, fast=False)
    start = first_kernel(plain)
    assert losses(fast, STEPS, shape) == pytest.approx(losses(plain, STEPS, shape), rel=0.03)
    likeness = torch.cosine_similarity(first_kernel(fast) - start, first_kernel(plain) - start, 0)
    assert likeness > 0.2  # chance gives 0.02, and bfloat16 alone brings STSN down to 0.4


@pytest.mark.parametrize("case", CASES, ids=NAMES)
def test_the_fast_path_follows_the_plain_one(case, fallbacks):
    assert_trains_as_the_plain_path(learner(*case), case, SMALL)
    assert fallbacks() == []


@pytest.mark.parametrize("case", CASES, ids=NAMES)
def test_the_compiled_path_follows_the_plain_one(case, fallbacks):
    assert_trains_as_the_plain_path(learner(*case, compiled=True), case, SLIDES)
    assert [line for line in fallbacks() if "too little memory" not in line] == []


@pytest.mark.parametrize("case", CASES, ids=NAMES)
def test_a_resumed_run_goes_on_as_the_unbroken_one(case, fallbacks, tmp_path):
    first, second = learner(*case), learner(*case)
    losses(first, STEPS, SMALL)
    write_tensors(tmp_path / "state", first.state())
    second.restore(read_tensors(tmp_path / "state"))
    assert losses(second, range(8, 16), SMALL) == pytest.approx(losses(first, range(8, 16), SMALL), rel=0.01)
    assert fallbacks() == []


def test_segmenting_takes_the_card_and_agrees_with_the_cpu(large_slides, fallbacks):
    on_gpu, on_cpu = (Segmenter("slides", name).predict(large_slides[0].image) for name in ("cuda", "cpu"))
    assert np.abs(on_gpu["mask"] - on_cpu["mask"]).max() < 0.05
    assert fallbacks() == []


def test_a_small_card_takes_a_batch_in_parts(fallbacks):
    gc.collect()
    torch.cuda.empty_cache()
    _, total = torch.cuda.mem_get_info()
    torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + 1e9) / total)
    try:
        assert np.isfinite(losses(learner(*CASES[0]), range(6), SLIDES)).all()
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert "too little memory for 8 crops" in fallbacks()[0]


def test_training_goes_on_after_a_spoilt_capture(fallbacks, monkeypatch):
    """It comes last, since torch may be unable to capture again."""
    batch_loss = Learner.batch_loss

    def waiting_for_the_host(*arguments):
        loss = batch_loss(*arguments)
        loss.item()
        return loss

    monkeypatch.setattr(Learner, "batch_loss", waiting_for_the_host)
    assert_trains_as_the_plain_path(learner(*CASES[1]), CASES[1], SMALL)
    [line] = fallbacks()
    assert line.endswith("training without CUDA graphs")
    assert torch.cuda.current_stream() == torch.cuda.default_stream()
    assert torch.rand(1, device="cuda").item() < 1
