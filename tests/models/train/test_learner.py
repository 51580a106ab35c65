"""The step, and as much of its GPU form as a CPU can run."""

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from docsynth.masks import named_scheme
from docsynth_models.networks import build
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.weights import read_tensors, write_tensors
from docsynth_models.train.engine.cuda_graphs import WARM_UP
from docsynth_models.train.engine.distributed import ProcessGroup
from docsynth_models.train.engine.muon import orthogonalised
from docsynth_models.train.learner import Learner
from docsynth_models.train.recipes import RECIPES

CASES = [("slim", "default"), ("stsn", "paper")]


def learner(name, recipe, device="cpu", fast=True):
    torch.manual_seed(0)
    network = build(name, named_scheme("slides"))
    return Learner(
        network,
        named_scheme("slides"),
        RECIPES[recipe],
        ProcessGroup(torch.device(device)),
        fast,
        compiled=False,
    )


def losses(learner, steps):
    """Each step has a batch and a rate of its packed."""
    seen = []
    for step in steps:
        images = torch.randint(256, (2, 32, 64, 3), generator=torch.manual_seed(step), dtype=torch.uint8)
        batch = [part.to(learner.group.device) for part in (images, images[:, None, ..., 0] // 52)]
        learner.step(batch, 1e-3 / (1 + step))
        seen.append(learner.loss.item())
    return seen


def learnt_iou(taught):
    """Trains on two images with dark bars, and gives the IoU with which the model then finds the bars."""
    bars = np.zeros((2, 64, 64), bool)
    bars[0, 8:24, 8:56] = bars[0, 40:56, 8:32] = bars[1, 24:40, 24:64] = True
    images = np.random.default_rng(0).integers(200, 256, (2, 64, 64, 3), np.uint8)
    images[bars] //= 4
    for _ in range(40):
        taught.step([torch.tensor(images), torch.tensor(bars[:, None], dtype=torch.uint8)], 3e-3)
    found = InferenceModel(taught.model, named_scheme("slides")).predict(images)["mask"].argmax(1) == 1
    return (found & bars).sum() / (found | bars).sum()


@pytest.mark.slow
def test_every_network_learns_where_the_lines_are(network_name):
    recipe = "historical-paper" if network_name == "dhsegment" else "default"
    assert learnt_iou(learner(network_name, recipe)) > 0.7


@pytest.mark.slow
def test_the_papers_recipe_learns_where_the_lines_are():
    assert learnt_iou(learner("stsn", "paper")) > 0.7


class Replayed(TorchDispatchMode):
    """Like a CUDA graph: once warm, no Python runs, and the same operations meet the same memory."""

    def __init__(self, function):
        super().__init__()
        self.function, self.calls, self.tape = function, 0, []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        assert operation != torch.ops.aten._local_scalar_dense.default, "a graph cannot read a value"
        result = operation(*args, **kwargs or {})
        if operation.namespace == "aten" and not operation.is_view:
            self.tape.append((operation, args, kwargs or {}, result))
        return result

    def __call__(self):
        self.calls += 1
        if self.calls <= WARM_UP:
            return self.function()
        if not self.tape:
            with self:
                return self.function()
        with torch.no_grad():
            for operation, args, kwargs, result in self.tape:
                for old, new in zip(
                    tree_leaves(result), tree_leaves(operation(*args, **kwargs)), strict=True
                ):
                    if torch.is_tensor(old):
                        old.copy_(new)
        return None


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_replaying_the_recorded_step_trains_as_running_it_does(case):
    running, replaying = learner(*case), learner(*case)
    for each in running, replaying:
        each.network.pack()
    replaying.phases = [Replayed(phase) for phase in replaying.phases]
    assert losses(running, range(7)) == losses(replaying, range(7))
    torch.testing.assert_close(running.model.state_dict(), replaying.model.state_dict(), rtol=0, atol=0)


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
    packed = learner(name, "paper" if name == "stsn" else "default")
    packed.network.pack()
    batch = torch.randint(256, (2, 32, 64, 3), dtype=torch.uint8), torch.ones(2, 1, 32, 64, dtype=torch.uint8)
    compiled = torch.compile(packed.batch_loss, fullgraph=True, dynamic=False, backend="eager")
    torch.testing.assert_close(compiled(*batch), packed.batch_loss(*batch))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("case", CASES)
def test_the_fast_path_on_a_gpu_follows_the_plain_one(case):
    fast, plain = (losses(learner(*case, "cuda:0", fast), range(10)) for fast in (True, False))
    assert fast == pytest.approx(plain, rel=0.03)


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
