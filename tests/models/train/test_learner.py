"""The step."""

import numpy as np
import pytest
import torch
from support.training import learner, losses

from docsynth.masks import named_scheme
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.engine.muon import orthogonalised
from docsynth_models.train.recipes import RECIPES

CASES = [("slim", "default"), ("stsn", "paper")]


def learnt_iou(taught):
    """Trains on two images with dark bars, and gives the IoU with which the model then finds the bars."""
    bars = np.zeros((2, 64, 64), bool)
    bars[0, 8:24, 8:56] = bars[0, 40:56, 8:32] = bars[1, 24:40, 24:64] = True
    images = np.random.default_rng(0).integers(200, 256, (2, 64, 64, 3), np.uint8)
    images[bars] //= 4
    for step in range(60):
        taught.step(
            [torch.tensor(images), torch.tensor(bars[:, None], dtype=torch.uint8)], 3e-3 * (1 - step / 60)
        )
    found = InferenceModel(taught.model, named_scheme("slides")).predict(images)["mask"].argmax(1) == 1
    return (found & bars).sum() / (found | bars).sum()


@pytest.mark.slow
def test_every_network_learns_where_the_lines_are(network_name):
    recipe = "historical-paper" if network_name == "dhsegment" else "default"
    assert learnt_iou(learner(network_name, recipe)) > 0.7


@pytest.mark.slow
def test_the_papers_recipe_learns_where_the_lines_are():
    assert learnt_iou(learner("stsn", "paper")) > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_restored_learner_goes_on_exactly(case, tmp_path):
    first, second = learner(*case), learner(*case)
    losses(first, range(2))
    write_tensors(tmp_path / "state", first.state())
    second.restore(read_tensors(tmp_path / "state"))
    assert losses(first, range(2, 5)) == losses(second, range(2, 5))
    torch.testing.assert_close(first.state(), second.state(), rtol=0, atol=0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["slim", "stsn"])
def test_the_compiler_takes_the_packed_loss_as_one_graph(name):
    packed = learner(name, "paper" if name == "stsn" else "default", compiled=True)
    packed.network.pack()
    batch = torch.randint(256, (2, 32, 64, 3), dtype=torch.uint8), torch.ones(2, 1, 32, 64, dtype=torch.uint8)
    compiled = torch.compile(packed.batch_loss, fullgraph=True, dynamic=False, backend="eager")
    torch.testing.assert_close(compiled(*batch), packed.batch_loss(*batch))


@pytest.mark.parametrize("shape", [(3, 16, 72), (1, 72, 16)])
def test_muon_evens_out_the_singular_values(shape):
    matrices = torch.randn(shape, generator=torch.manual_seed(0)) * torch.logspace(-7, -6, shape[2])
    values = torch.linalg.svdvals(orthogonalised(matrices, torch.float32))
    assert values.min() > 0.6 and values.max() < 1.25


def test_the_rate_warms_up_follows_its_power_law_and_ends_at_zero():
    rates = [RECIPES["default"].rate_at(step, step / 20_000) for step in (0, 99, 1000, 4000, 12_000, 20_000)]
    assert rates == pytest.approx([2e-5, 2e-3, 2e-3, 2e-3 * 4**-0.3, 1e-3 * 12**-0.3, 0])


def test_the_model_is_a_moving_average_over_the_last_fiftieth_of_the_steps():
    averaging = learner("slim", "default")
    before = averaging.model.head.bias.clone()
    averaging.steps = 499
    losses(averaging, [0])
    moved = averaging.network.head.bias.detach() - before
    assert moved.any()
    torch.testing.assert_close(averaging.model.head.bias - before, moved / 10, rtol=0, atol=1e-7)
